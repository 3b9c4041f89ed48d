/**
 * `RegExp` is many times faster than RE2 in JavaScript, and safe for a small class of patterns: those that repeat only
 * single characters. There both engines prefer the same match, and the ways to try one starting place can be counted.
 * While that count stays under a constant, a search takes time in proportion to the text.
 */
export interface NativePattern {
  readonly expression: RegExp;
  /** The longest text for which the count of ways stays under the constant. */
  readonly longestText: number;
}

const MOST_WAYS = 1024;
const MOST_WAYS_ON_ANY_TEXT = 32;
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
  let fixedWays = 1;
  let loops = 0;
  for (let at = ignoresCase ? 4 : 0; at < source.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const [piece, atom, repeat] = PIECE.exec(source) ?? [];
    if (piece === undefined) return undefined;
    if (piece === "|" || repeat === "?") fixedWays *= 2;
    else if (repeat) loops++;
    translated += atom ? translateAtom(atom) + piece.slice(atom.length) : piece.replace(/\?P?<\w+>/, "");
  }
  if (fixedWays > MOST_WAYS_ON_ANY_TEXT) return undefined;
  return {
    expression: new RegExp(translated, ignoresCase ? "iu" : "u"),
    longestText: loops === 0 ? Infinity : (MOST_WAYS / fixedWays) ** (1 / loops) - 1,
  };
}
