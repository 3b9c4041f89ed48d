// Takes a file's own templates out of it, so that the rest can be read as YAML in its true places.
import { joinSegments, type Segment } from "../base/diagnostics/rewrite.js";
import { fileSpan, type Source } from "../base/diagnostics/source.js";
import { Masks, NO_MASKS, type Mask, type MaskKind } from "./masks.js";

export interface Masked {
  readonly source: Source;
  readonly masks: Masks;
}

interface Action {
  readonly start: number;
  readonly end: number;
  /** What is between its delimiters. */
  readonly body: string;
}

/** The closing delimiter, or what may hide one. A quote that is not closed on its line hides nothing. */
const INSIDE_ACTION = /\}\}|\\.|"(?:[^"\\\n]|\\.){0,2000}"|`[^`]{0,20000}`/g;

const HELM_DATA = /[\s({$]\.(?:Values|Release|Chart|Capabilities)\.|\{\{-? *(?:include|define) "/;

/** Whether a text has actions that only Helm could render. */
export const isChartTemplate = (text: string): boolean => text.includes("{{") && HELM_DATA.test(text);

const PLACEHOLDER = "TEMPLATE";
/** Branches beyond this many in one `if` are not linted. */
const MOST_BRANCHES = 4;

function findActions(text: string, opening: RegExp): Action[] {
  const actions: Action[] = [];
  for (let opened; (opened = opening.exec(text));) {
    const from = opening.lastIndex;
    const isComment = /^(?:- )?\/\*/.test(text.slice(from, from + 4));
    INSIDE_ACTION.lastIndex = isComment ? text.indexOf("*/", from) + 1 || text.length : from;
    let found;
    do found = INSIDE_ACTION.exec(text);
    while (found && found[0] !== "}}");
    if (!found) break;
    opening.lastIndex = INSIDE_ACTION.lastIndex;
    const body = text.slice(from, found.index).replace(/^-\s/, "").trim();
    actions.push({ start: opened.index, end: opening.lastIndex, body });
  }
  return actions;
}

/** For each action, whether its line holds nothing but actions. */
function findLoners(text: string, actions: readonly Action[]): boolean[] {
  const gap = (index: number): string => text.slice(actions[index - 1]?.end ?? 0, actions[index]?.start);
  const startsLine: boolean[] = [];
  const endsLine: boolean[] = [];
  for (let index = 0; index < actions.length; index++) {
    const lines = gap(index).split("\n");
    startsLine[index] = lines.at(-1)!.trim() === "" && (lines.length > 1 || (startsLine[index - 1] ?? true));
  }
  for (let index = actions.length - 1; index >= 0; index--) {
    const lines = gap(index + 1).split("\n", 2);
    endsLine[index] = lines[0]!.trim() === "" && (lines.length > 1 || (endsLine[index + 1] ?? true));
  }
  return startsLine.map((starts, index) => starts && endsLine[index]!);
}

const keywordOf = ({ body }: Action): string | undefined =>
  /^(?:if|with|range|define|block|else|end)\b/.exec(body)?.[0];

/** For each action that opens a block, its `else`s and its `end`. */
function findBlocks(actions: readonly Action[]): Map<Action, Action[]> {
  const blocks = new Map<Action, Action[]>();
  const open: Action[][] = [];
  for (const action of actions) {
    const keyword = keywordOf(action);
    if (keyword === "else") open.at(-1)?.push(action);
    else if (keyword === "end") {
      const parts = open.pop();
      if (parts) blocks.set(parts[0]!, [...parts, action]);
    } else if (keyword) open.push([action]);
  }
  return blocks;
}

/** Keeps one branch of each block: the one of that index, or else the last. */
function maskBranch(source: Source, actions: readonly Action[], branch: number): Masked {
  const { text } = source;
  const [loners, blocks] = [findLoners(text, actions), findBlocks(actions)];
  const segments: Segment[] = [];
  const masks: Mask[] = [];
  /** The blocks around the place reached, each with the action at which its kept branch ends. */
  const around: { readonly id: number; readonly until: Action; readonly end: number; readonly mark: string }[] = [];
  let copied = 0;
  const copyTo = (end: number): unknown =>
    segments.push({ text: text.slice(copied, end), start: copied, end, isCopy: true });
  const mask = (kind: MaskKind, start: number, end: number, replacement = ""): void => {
    copyTo(start);
    segments.push({ text: replacement, start, end, isCopy: false });
    copied = end;
    const place = fileSpan({ source, start, end });
    masks.push({ kind, start: place.start, end: place.end, block: around.at(-1)?.id ?? 0 });
  };

  for (const [index, action] of actions.entries()) {
    const { start, end, body } = action;
    if (start < copied) continue;
    const parts = blocks.get(action);
    if (parts) {
      const kept = Math.min(branch, parts.length - 2);
      // Charts often define a whole spec, and include it in a Secret.
      const mark = keywordOf(action) === "define" ? "\n---\n" : "";
      around.push({ id: index + 1, until: parts[kept + 1]!, end: parts.at(-1)!.end, mark });
      mask(kept > 0 ? "lines" : "control", start, parts[kept]!.end, mark);
    } else if (action === around.at(-1)?.until) {
      const block = around.pop()!;
      mask(end < block.end ? "lines" : "control", start, block.end, block.mark);
    } else if (keywordOf(action) || /^(?:\/\*|\$\w* *:?=)/.test(body)) mask("control", start, end);
    else if (loners[index] || /\bnindent\b/.test(body)) mask("lines", start, end);
    else mask("value", start, end, PLACEHOLDER);
  }
  copyTo(text.length);
  return { source: joinSegments(source, segments), masks: new Masks(masks) };
}

/** The file without the actions that start with these, once for each branch that its blocks have. */
export function maskTemplates(source: Source, openings: readonly RegExp[]): Masked[] {
  const opening = new RegExp(openings.map((one) => one.source).join("|"), "g");
  const actions = openings.length > 0 ? findActions(source.text, opening) : [];
  if (actions.length === 0) return [{ source, masks: NO_MASKS }];
  const branches = [...findBlocks(actions).values()].reduce((most, { length }) => Math.max(most, length - 1), 1);
  return Array.from({ length: Math.min(branches, MOST_BRANCHES) }, (_, branch) => maskBranch(source, actions, branch));
}
