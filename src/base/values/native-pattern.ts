/**
 * `RegExp` is many times faster than RE2 in JavaScript, and safe for a small class of patterns: those that repeat only
 * single characters. There both engines prefer the same match, and the ways to try one starting place can be counted.
 * So the most that a search can cost is known before it starts.
 */
export interface NativePattern {
  readonly expression: RegExp;
  /** The most characters that one starting place compares, were each `*` and `+` to take just one. */
  readonly comparisons: number;
  /** Each `*` and `+` may multiply that by the length of the text. */
  readonly loops: number;
}

const MOST_WAYS = 32;
const LONGEST_PATTERN = 200;

const PUNCTUATION = String.raw`[!-/:-@\[-^\x60{-~]`;
const CLASS_MEMBER = String.raw`[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d|(?:\\[dwnt]|\\${PUNCTUATION}|[\w .,:;/+*=@"'])(?!-[^\]])`;
const ATOM = String.raw`\[\^?(?:${CLASS_MEMBER})+-?\]|\\[dwsnt]|\\${PUNCTUATION}|[\w .,:;/=@"'<>!#%&~-]`;
const PIECE = new RegExp(String.raw`(${ATOM})(?:([*+?])\??)?|\((?:\?:|\?P?<\w+>)?|[)|^$]`, "y");

function translateAtom(atom: string): string {
  if (atom === ".") return String.raw`[^\n]`;
  if (atom === String.raw`\s`) return String.raw`[\t\n\f\r ]`;
  // With the `u` flag, most punctuation may not be escaped by a backslash.
  return atom.replaceAll(/\\(\W)/g, (_, mark: string) => `\\x${mark.charCodeAt(0).toString(16)}`);
}

/** `source` is known to be valid RE2. Undefined if it is outside the safe class. */
export function toNativePattern(source: string): NativePattern | undefined {
  if (source.length > LONGEST_PATTERN) return undefined;
  const ignoresCase = source.startsWith("(?i)");
  let translated = "";
  // The ways to reach this piece, and for each open group those into it and those out of its earlier alternatives.
  let ways = 1;
  const groups = [{ into: 1, out: 0 }];
  let [comparisons, loops] = [0, 0];
  for (let at = ignoresCase ? 4 : 0; at < source.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const [piece, atom, repeat] = PIECE.exec(source) ?? [];
    if (piece === undefined) return undefined;
    comparisons += ignoresCase ? 2 * ways : ways;
    if (piece.startsWith("(")) groups.push({ into: ways, out: 0 });
    else if (piece === ")") ways += groups.pop()!.out;
    else if (piece === "|") {
      groups.at(-1)!.out += ways;
      ways = groups.at(-1)!.into;
    } else if (repeat === "?") ways *= 2;
    else if (repeat) loops++;
    if (ways > MOST_WAYS) return undefined;
    translated += atom ? translateAtom(atom) + piece.slice(atom.length) : piece.replace(/\?P?<\w+>/, "");
  }
  return { expression: new RegExp(translated, ignoresCase ? "iu" : "u"), comparisons, loops };
}
