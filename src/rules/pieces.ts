// The documents of a file that need not be YAML, told apart by its lines of `---`.
import { joinSegments } from "../base/diagnostics/rewrite.js";
import type { Source } from "../base/diagnostics/source.js";
import { mentionsAny } from "./identify.js";
import type { Tool } from "./tool.js";

export function splitDocuments(source: Source): Source[] {
  const { text } = source;
  const starts = [0, ...Array.from(text.matchAll(/(?<=\n)---(?=\s)/g), ({ index }) => index), text.length];
  return starts.slice(1).map((end, index) => {
    const start = starts[index]!;
    return joinSegments(source, [{ text: text.slice(start, end), start, end, isCopy: true }]);
  });
}

/** The same text, which knows where it has a document of a kind that holds secrets. */
export function markSecrets(source: Source, tools: readonly Tool[]): Source {
  const kinds = tools.flatMap((tool) => tool.kinds).filter(({ holdsSecrets }) => holdsSecrets);
  if (!mentionsAny(source, kinds)) return source;
  const secret = splitDocuments(source).filter((piece) => mentionsAny(piece, kinds));
  const spans = secret.map(({ origin, text }) => origin!(0, text.length));
  const holdsSecret = (start: number, end: number): boolean =>
    spans.some((span) => span.start <= end && start < span.end) || (source.holdsSecret?.(start, end) ?? false);
  return { ...source, holdsSecret };
}
