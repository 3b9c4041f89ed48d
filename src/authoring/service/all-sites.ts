// Lint passes over an expression that a template of the file's writes a part of. An editor has use for the other parts.
import { fileSpan, wholeSpan } from "../../base/diagnostics/source.js";
import { perObject } from "../../base/values/memo.js";
import type { ExpressionSite, Site } from "../../rules/sites.js";
import { openFile, type OpenFile } from "./open-file.js";

/** A site, with the reading of the file that has it. That may have other text, but only where a template is. */
export interface SiteIn<Kind = Site> {
  readonly file: OpenFile;
  readonly site: Kind;
}

/** An action that writes a value. */
const VALUE_ACTION = /(?:repl)?\{\{(?!(?:repl|kurl)?-? *(?:if|else|end|range|with)\b)[^{}\n]*\}\}/g;
/** A line whose action may write any YAML. */
const HOLDS_LINES = /^\s*(?:repl)?\{\{|\bnindent\b/;

const startOf = ({ source }: Site): number => fileSpan(wholeSpan(source)).start;

/** The expressions that there are with a number in the place of each such action. No value of theirs would be right. */
export const partlyTemplated = perObject(({ source, workspace, rules }: OpenFile): SiteIn<ExpressionSite>[] => {
  if (rules.documents.every(({ masks }) => masks.isEmpty)) return [];
  const withNumbers = (line: string): string => line.replaceAll(VALUE_ACTION, (action) => "1".padEnd(action.length));
  const text = source.text.replaceAll(/^.*/gm, (line) => (HOLDS_LINES.test(line) ? line : withNumbers(line)));
  if (text === source.text) return [];
  const file = openFile({ name: source.name, text }, { ...workspace, documents: undefined });
  const known = new Set(rules.sites().flatMap((site) => (site.node ? startOf(site) : [])));
  return file.rules
    .sites()
    .flatMap((site) => (site.kind === "expression" && !known.has(startOf(site)) ? { file, site } : []));
});

/** Templates over the whole file come first. */
export const allSites = (file: OpenFile): SiteIn[] => [
  ...file.rules.sites().map((site) => ({ file, site })),
  ...partlyTemplated(file),
];
