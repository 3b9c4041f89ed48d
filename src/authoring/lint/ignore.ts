import { lineText, locate, type Source } from "../../base/diagnostics/source.js";
import { findComments } from "../../base/yaml/lexemes.js";

const DIRECTIVE = /(?:^|\s)# *kwhen-ignore:? +([\w, -]+)/;

/** By line: the codes that `# kwhen-ignore` names on it, or in the comments right above it. */
export function findIgnored(source: Source): Map<number, ReadonlySet<string>> {
  const ignored = new Map<number, Set<string>>();
  if (!source.text.includes("kwhen-ignore")) return ignored;
  for (const { text, start } of findComments(source.text)) {
    const { line } = locate({ source, start, end: start });
    const codes = ignored.get(line) ?? new Set();
    for (const code of DIRECTIVE.exec(text)?.[1]!.split(/[ ,]+/) ?? []) codes.add(code);
    ignored.set(line, codes);
    if (lineText(source, line).trim() === text.trim()) ignored.set(line + 1, codes);
  }
  return ignored;
}
