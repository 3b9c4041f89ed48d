// Which argument of which call the cursor is at.
import type { Source } from "../../base/diagnostics/source.js";
import { DEFAULT_DIALECT } from "../../dialects/template/dialects.js";
import type { ExpressionSite, TemplateSite } from "../../rules/sites.js";
import { allSites } from "./all-sites.js";
import { openBrackets } from "./brackets.js";
import { calledFunction } from "./called-function.js";
import { MARK } from "./candidates.js";
import { inClosedAction, nodesOf } from "./complete-template.js";
import { findNode } from "./focus.js";
import { openFile } from "./open-file.js";
import { type Range } from "./range.js";
import type { WorkspaceWithTools } from "./workspace.js";

export interface SignatureHelp {
  readonly label: string;
  readonly doc?: string | undefined;
  /** Where each is in the label. */
  readonly parameters: readonly Range[];
  readonly active: number;
}

/** `pattern` finds the parameters in what follows `from` in the label. */
function help(label: string, doc: string | undefined, from: number, pattern: RegExp, active: number): SignatureHelp {
  const parameters = Array.from(label.slice(from).matchAll(pattern), ({ 0: text, index }) => ({
    start: from + index,
    end: from + index + text.length,
  }));
  return { label, doc, parameters, active: Math.max(0, Math.min(active, parameters.length - 1)) };
}

/** It goes by tokens, since the parser skips to the next argument after a mistake in one. */
function inExpression({ source, environment, tree }: ExpressionSite): SignatureHelp | undefined {
  const open = openBrackets(source.text.split(MARK)[0]!).filter(({ bracket }) => bracket === "(");
  for (const { word: name, commas } of open.toReversed()) {
    const way = findNode(tree, (node) => node.type === "define" && node.name === name) ?? [];
    const called = calledFunction(name, way, environment);
    if (!called) continue;
    const { usage, doc } = called;
    return help(usage, doc, usage.includes("(") ? usage.indexOf("(") : usage.length, /\w[^,)]*/g, commas);
  }
  return undefined;
}

function inTemplate(written: TemplateSite): SignatureHelp | undefined {
  const site = inClosedAction(written);
  if (!site) return undefined;
  const at = site.source.text.indexOf(MARK);
  const { functions } = site.environment.dialect ?? DEFAULT_DIALECT;
  for (const node of nodesOf(site).toReversed()) {
    if (node.kind !== "command" || node.head.kind !== "function" || at <= node.head.span.end || at > node.span.end)
      continue;
    const declared = functions.get(node.head.name);
    const active = node.args.filter(({ span }) => span.end < at).length;
    if (declared) return help(declared.usage, declared.doc, declared.name.length, /\S+/g, active);
  }
  return undefined;
}

export function signatureAt(
  { name, text }: Source,
  offset: number,
  workspace: WorkspaceWithTools,
): SignatureHelp | undefined {
  const file = openFile({ name, text: text.slice(0, offset) + MARK + text.slice(offset) }, workspace);
  const sites = allSites(file).flatMap(({ site }) => (site.source.text.includes(MARK) ? site : []));
  return sites.flatMap((site) => (site.kind === "template" ? inTemplate(site) : inExpression(site)) ?? []).at(-1);
}
