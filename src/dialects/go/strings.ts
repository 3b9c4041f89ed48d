// Pieces of Go's `strings` package that differ from JavaScript's.

const SPACE = /\p{White_Space}/u;

/** `strings.TrimSpace`. Unlike `trim`, it drops U+0085 and keeps a byte order mark. */
export function trimSpace(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text[start]!)) start++;
  while (end > start && SPACE.test(text[end - 1]!)) end--;
  return text.slice(start, end);
}

/** `strings.Cut`: the text before the first `separator`, and the text after it if there is one. */
export function cut(text: string, separator: string): [before: string, after?: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + separator.length)];
}

/** What `strings.SplitN` gives, from all the pieces: the last keeps the rest. A negative count is no limit. */
export function limitPieces(pieces: string[], count: number, separator: string): string[] {
  if (count < 0 || pieces.length <= count) return pieces;
  return count === 0 ? [] : [...pieces.slice(0, count - 1), pieces.slice(count - 1).join(separator)];
}
