import type { Source } from "../../base/diagnostics/source.js";

const DIRECTIVE = /(?:^|\s)# *kwhen-ignore:? +([\w, -]+)/;

/** By line: the codes that `# kwhen-ignore` names on it, or in the comments right above it. */
export function findIgnored({ text }: Source): Map<number, ReadonlySet<string>> {
  const ignored = new Map<number, ReadonlySet<string>>();
  if (!text.includes("kwhen-ignore")) return ignored;
  let codes = new Set<string>();
  for (const [index, line] of text.split("\n").entries()) {
    for (const code of DIRECTIVE.exec(line)?.[1]!.split(/[ ,]+/) ?? []) codes.add(code);
    if (codes.size === 0) continue;
    ignored.set(index + 1, codes);
    if (!line.trimStart().startsWith("#")) codes = new Set();
  }
  return ignored;
}
