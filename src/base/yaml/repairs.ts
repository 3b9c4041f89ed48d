// What may have gone wrong near a YAML error. A repair writes over it at equal length, so that every offset stays true.
import { lex } from "./lexemes.js";
import { asPlainScalar, NOTHING } from "./stand-ins.js";

/** A part of the source that could not be read: a `value` is one scalar that was guessed, and `lines` were left out. */
export interface Gap {
  readonly start: number;
  readonly end: number;
  readonly kind: "value" | "lines";
}

/** One that is neither blank nor a comment. */
interface Line {
  readonly start: number;
  readonly end: number;
  readonly indent: number;
  /** The column after its dashes. */
  readonly column: number;
  /** What follows them. */
  readonly entry: string;
}

const LINE = /^([ \t]*)(?=[^ \t\r\n#])((?:-(?:[ \t]+|$))*)(.*)/gm;
const KEY = /^(?:"[^"]*"|'[^']*'|[^\s"'{[](?:(?! #).)*?):(?:[ \t]+(?:&\S+ +)?|$)/;
const DOCUMENT_MARK = /^(?:---|\.\.\.)(?:\s|$)/;
/** What starts as a map or a list in brackets is no scalar, unlike `{{ .name }} nodes` and `[note] it is old`. */
const COLLECTION = /^(?:\{(?!\{)|\[(?![^,[\]"']*\][ \t]*[^\s#]))/;
/** A value that starts on its key's line, and is all there. */
const INLINE_VALUE = /^[^#|>].*(?<![[{])$/;

/** Without its colon, or the space after it, a key runs on into the next line. */
const HALF_TYPED_KEY = /^[\w.-]+(?::\S.*)?$/;
const MOST_BLOCKS_AROUND = 8;

function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(LINE), ({ index, 0: line, 1: blanks, 2: dashes, 3: entry }) => {
    const indent = blanks!.length;
    const column = indent + dashes!.length;
    // To `trimEnd`, more characters are blank than to YAML, and a line may have no others.
    const end = index + Math.max(line.trimEnd().length, indent + 1);
    return { start: index, end, indent, column, entry: entry! };
  });
}

const isItem = ({ indent, column }: Line): boolean => column > indent;
const hasInlineValue = ({ entry }: Line): boolean => KEY.test(entry) && INLINE_VALUE.test(entry.replace(KEY, ""));

/** The last line of what starts at a column of a line. A key's list, and a closing bracket, need not be indented. */
function lastLineOf(lines: readonly Line[], index: number, column: number): number {
  const takesItems = column === lines[index]!.column && !hasInlineValue(lines[index]!);
  const belongs = (line: Line): boolean =>
    line.indent > column || (line.indent === column && (isItem(line) ? takesItems : /^[\]}]/.test(line.entry)));
  let last = index;
  while (lines[last + 1] && belongs(lines[last + 1]!)) last++;
  return last;
}

function valueGap(text: string, lines: readonly Line[], index: number): Gap[] {
  const line = lines[index]!;
  const key = KEY.exec(line.entry)?.[0] ?? "";
  const value = line.entry.slice(key.length);
  // Without a key, it is a value only in a list, or in quotes under its key.
  if (!(key || isItem(line) || /^["']/.test(value)) || /^(?:#|$)/.test(value) || COLLECTION.test(value)) return [];
  const start = line.start + line.column + key.length;
  const parentColumn = key ? line.column : isItem(line) ? line.indent : line.indent - 1;
  const written = text.slice(start, lines[lastLineOf(lines, index, parentColumn)]!.end);
  return [{ start, end: start + written.replace(/[ \t]#[^"'\n#]*$/, "").trimEnd().length, kind: "value" }];
}

/** Smallest first: the line alone, the first entry of its item, and the line with all that is under it. */
function linesGaps(lines: readonly Line[], index: number): Gap[] {
  const line = lines[index]!;
  if (line.indent === 0 && DOCUMENT_MARK.test(line.entry)) return [];
  const leaveOut = (column: number, last: number): Gap => ({
    start: line.start + column,
    end: lines[last]!.end,
    kind: "lines",
  });
  const [lastOfEntry, last] = [lastLineOf(lines, index, line.column), lastLineOf(lines, index, line.indent)];
  const standsAlone = !isItem(line) && hasInlineValue(line);
  const gaps = [
    ...(standsAlone && last > index ? [leaveOut(line.indent, index)] : []),
    ...(lastOfEntry < last && KEY.test(lines[lastOfEntry + 1]!.entry) ? [leaveOut(line.column, lastOfEntry)] : []),
    leaveOut(line.indent, last),
  ];
  // After a dash with only blanks behind it, the entry would start past the line's end.
  return gaps.filter(({ start, end }) => start < end);
}

const gapsAt = (text: string, lines: readonly Line[], index: number): Gap[] =>
  index < 0 ? [] : [...valueGap(text, lines, index), ...linesGaps(lines, index)];

/** Where things start that the parser was still in the middle of, at the end of some text. */
function findUnfinished(text: string): { quote?: number; bracket?: number; plain?: number } {
  const found: { quote?: number; bracket?: number; plain?: number } = {};
  const opened = lex(text, ({ type, start, text: written }) => {
    if (type === "scalar") found.plain = start;
    if (type !== "single-quoted-scalar" && type !== "double-quoted-scalar") return;
    // An open quote ends at the next one, which opens another text.
    if (written.includes("\n") && /[^\s,\]}]/.test(text.charAt(start + written.length))) found.quote ??= start;
  });
  if (opened !== undefined) found[/["']/.test(text[opened]!) ? "quote" : "bracket"] ??= opened;
  return found;
}

/** The first of a block's lines, if it is one space off the others: the parser takes the second for the wrong one. */
function misindentedBefore(lines: readonly Line[], index: number): Gap[] {
  const { indent } = lines[index]!;
  const before = lines.findLastIndex((other, at) => at < index && other.indent <= indent + 1);
  const line = lines[before];
  if (!line || indent % 2 === 1) return [];
  if (Math.abs(line.indent - indent) === 1)
    return [{ start: line.start + line.indent, end: lines[index - 1]!.end, kind: "lines" }];
  return Math.abs(line.column - indent) === 1 ? linesGaps(lines, before).slice(-1) : [];
}

/** The gaps to try for an error at an offset: the near ones with the likeliest first, and the blocks around them. */
export function suspectGaps(text: string, at: number): { near: Gap[]; around: Gap[] } {
  const lines = linesOf(text);
  const indexAt = (offset = -1): number => lines.findLastIndex(({ start }) => start <= offset);
  let index = indexAt(at);
  if (index < 0) return { near: [], around: [] };
  const unfinished = findUnfinished(text.slice(0, lines[index]!.start));
  const [quote, bracket, plain] = [indexAt(unfinished.quote), indexAt(unfinished.bracket), indexAt(unfinished.plain)];
  let near: Gap[];
  if (quote >= 0) near = gapsAt(text, lines, (index = quote));
  else if (bracket >= 0 && lastLineOf(lines, bracket, lines[bracket]!.column) < index) {
    near = gapsAt(text, lines, (index = bracket));
  } else {
    near = [
      ...valueGap(text, lines, index),
      ...(HALF_TYPED_KEY.test(lines[plain]?.entry ?? "") ? linesGaps(lines, plain) : []),
      ...misindentedBefore(lines, index),
      ...linesGaps(lines, index),
      ...gapsAt(text, lines, index - 1),
    ];
  }
  const around: Gap[] = [];
  for (let { indent } = lines[index]!; --index >= 0 && around.length < MOST_BLOCKS_AROUND;) {
    if (lines[index]!.indent >= indent) continue;
    indent = lines[index]!.indent;
    around.push(...linesGaps(lines, index).slice(-1));
  }
  return { near, around };
}

/** Its quotes were not meant as part of it. */
function guessValue(written: string): string {
  const quote = /^["']/.exec(written)?.[0];
  if (!quote) return asPlainScalar(written);
  const rest = written.slice(1);
  return asPlainScalar(NOTHING + (rest.endsWith(quote) ? rest.slice(0, -1) + NOTHING : rest));
}

export function repair(text: string, { start, end, kind }: Gap): string {
  const written = text.slice(start, end);
  const repaired = kind === "value" ? guessValue(written) : written.replace(/[^\r\n]/g, " ");
  return text.slice(0, start) + repaired + text.slice(end);
}
