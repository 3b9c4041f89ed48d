// The checks of a file, as an editor lists them.
import { fileSpan, type Span } from "../../base/diagnostics/source.js";
import { shorten } from "../../base/diagnostics/wording.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { RuleDocument } from "../../rules/document.js";
import { identify } from "../../tools/troubleshoot/check.js";
import { specIn } from "../lint/model.js";
import type { OpenFile } from "./open-file.js";
import type { Range } from "./range.js";

export interface OutlineEntry extends Range {
  readonly name: string;
  readonly kind: "document" | "check" | "outcome" | "function" | "variable";
  readonly detail: string;
  /** Where its name is, inside it. */
  readonly selection: Range;
  readonly children: readonly OutlineEntry[];
}

function entry(whole: Span, named: Span, about: Omit<OutlineEntry, keyof Range | "selection">): OutlineEntry {
  const [outer, inner] = [fileSpan(whole), fileSpan(named)];
  const [start, end] = [Math.min(outer.start, inner.start), Math.max(outer.end, inner.end)];
  const name = shorten(about.name.replaceAll(/\s+/g, " ").trim()) || about.kind;
  return { ...about, name, start, end, selection: { start: inner.start, end: inner.end } };
}

/** The lists of named things, outside a spec of Troubleshoot's. */
const NAMED_LISTS: Readonly<Record<string, OutlineEntry["kind"]>> = {
  functions: "function",
  variables: "variable",
  analyzers: "check",
  patches: "check",
  tests: "check",
};

function namedIn(list: YamlNode, kind: OutlineEntry["kind"]): OutlineEntry[] {
  return list.items().map((item) => {
    const { spelling: name, span } = item.get("name");
    return entry(item.span, span, { name, kind, detail: "", children: [] });
  });
}

function entriesIn(document: RuleDocument): OutlineEntry[] {
  const { node } = document;
  const spec = specIn(document);
  if (!spec)
    return Object.entries(NAMED_LISTS).flatMap(([key, kind]) =>
      [node, node.get("spec")].flatMap((map) => namedIn(map.get(key), kind)),
    );
  return spec.items.map((item) => {
    const { node: settings, kind, title } = identify(item);
    const children = (item.check?.settings.outcomes ?? []).map(({ node: outcome, verdict, when }) =>
      entry(outcome!.span, outcome!.keySpan, {
        name: verdict,
        kind: "outcome",
        detail: shorten(when.replaceAll(/\s+/g, " ").trim()),
        children: [],
      }),
    );
    return entry(item.node.span, settings.keySpan, { name: title, kind: "check", detail: kind, children });
  });
}

/** A templated file has its documents once for each branch, and their entries are put together. */
export function outlineOf({ rules }: OpenFile): OutlineEntry[] {
  const byPlace = new Map<number, OutlineEntry>();
  for (const document of rules.documents.filter(({ kind }) => !kind.holdsNoRules)) {
    const { node, kind } = document;
    const name = node.get("metadata", "name").spelling || kind.kind;
    const own = entry(node.span, node.get("kind").span, { name, kind: "document", detail: kind.kind, children: [] });
    const known = byPlace.get(own.selection.start) ?? own;
    const children = new Map([...known.children, ...entriesIn(document)].map((child) => [child.start, child]));
    byPlace.set(own.selection.start, {
      ...own,
      end: Math.max(own.end, known.end),
      children: [...children.values()].sort((a, b) => a.start - b.start),
    });
  }
  return [...byPlace.values()];
}
