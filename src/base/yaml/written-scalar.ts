// Between a scalar's value and the way that it is written: offsets, and edits.
import { attempt } from "../diagnostics/error.js";
import type { Edit } from "../diagnostics/source.js";
import { dig } from "../values/data.js";
import { skip } from "../values/text.js";
import type { YamlText } from "./file.js";
import { parseDocuments } from "./parse.js";
import type { Place } from "./places.js";
import { resolvePlainScalar } from "./scalars.js";
import { withStandIns } from "./stand-ins.js";
import { doubleQuoted, inlineText } from "./write-text.js";

const WORD = /^[\w.+-]+$/;
const NO_SYNTAX = /^[^\s:#?,[\]{}]+$/;
const ASCII = /^[!-~]+$/;
const BLANKS = /\s*/y;
const QUOTED_BLANKS = /(?:\s|\\[\snrtvf_LP])*/y;
const ONE_BLANK = /(?<![ \t])[ \t]*\r?\n[ \t]*|\s/y;
const ONE_QUOTED_BLANK = /(?:\\\r?\n[ \t]*)?(?:(?<![ \t])[ \t]*\r?\n[ \t]*|\s|\\(?:x\w\w|u\w{4}|.))/y;
const ESCAPE = /\\(?:x\w\w|u[dD][89abAB]\w\w\\u\w{4}|u\w{4}|U\w{8}|.)/y;
const BLANK_LINES = /(?:[ \t]*\r?\n)*/y;

export class WrittenScalar {
  /** For each character of the value, and for its end, where it was written. */
  readonly offsets: readonly number[];
  private readonly file: YamlText;
  private readonly place: Place;
  private readonly value: string;
  /** Its quote or its block's header, unless it is plain. */
  private readonly style: string;
  /** The indentation of a block's lines. */
  private readonly margin: string | undefined;

  constructor(file: YamlText, place: Place, value: string) {
    const written = file.text.slice(place.start, place.end);
    this.file = file;
    this.place = place;
    this.value = value;
    this.style = written.charAt(0);
    const [header, digit, indentation = ""] = /^[|>][+-]?(\d?).*(?:\s*\n( *))?/.exec(written) ?? [];
    this.margin = header && (digit ? " ".repeat((place.indent ?? 0) + Number(digit)) : indentation);
    this.offsets = this.findOffsets();
  }

  private findOffsets(): number[] {
    const { style, margin, place } = this;
    const { text } = this.file;
    const [blanks, oneBlank] =
      style === '"'
        ? [QUOTED_BLANKS, ONE_QUOTED_BLANK]
        : [BLANKS, margin === undefined ? ONE_BLANK : new RegExp(`\\r?\\n {0,${margin.length}}|\\s`, "y")];
    let at = `"'`.includes(style) ? place.start + 1 : place.start;
    if (margin !== undefined) at = skip(oneBlank, text, skip(/.*/y, text, at));
    const offsets: number[] = [];
    for (const character of this.value) {
      // Folding drops some blanks, so each other character starts after all that are left.
      const isBlank = /\s/.test(character);
      if (!isBlank) at = skip(blanks, text, at);
      for (let unit = 0; unit < character.length; unit++) offsets.push(Math.min(at, place.end));
      if (isBlank) at = skip(oneBlank, text, at);
      else if (style === '"' && text[at] === "\\") at = skip(ESCAPE, text, at);
      else at += style === "'" && character === "'" ? 2 : character.length;
    }
    return [...offsets, Math.min(at, place.end)];
  }

  /** The ways to write some new text in this scalar's style. */
  private encode(text: string): string[] {
    if (this.style === '"') return [JSON.stringify(text).slice(1, -1)];
    if (this.margin === undefined && text.includes("\n")) return [];
    if (this.margin === undefined) return [this.style === "'" ? text.replaceAll("'", "''") : text];
    const lineBreak = this.file.text.includes("\r\n") ? "\r\n" : "\n";
    // Between folded lines, it takes an empty line to make a line break.
    return ["", lineBreak].map((empty) =>
      text.replace(/\n+/g, (run) => empty + lineBreak.repeat(run.length) + this.margin),
    );
  }

  /** Whether neither the old text nor the new can be syntax, whatever stands beside it. */
  private isSafeToReplace(start: number, end: number, text: string): boolean {
    // An unquoted scalar is told by its start, and without a space it may turn into a number.
    const staysText = `"'|>`.includes(this.style) || (start > 0 && this.value.includes(" "));
    return staysText && NO_SYNTAX.test(this.value.slice(start, end)) && NO_SYNTAX.test(text) && ASCII.test(text);
  }

  /** What the scalar is after an edit, read apart from the rest of the file. */
  private readEdited(key: string, { span, text }: Edit): unknown {
    const { source, limits, textKeys } = this.file;
    const { start, end, indent } = this.place;
    const written = source.text.slice(start, span.start) + text + source.text.slice(span.end, end);
    const name = textKeys?.has(key) ? key : "key";
    const lineEnds = source.text.slice(end, skip(BLANK_LINES, source.text, end));
    const entry =
      indent === undefined ? `{${name}: ${written}}` : `${" ".repeat(indent)}${name}: ${written}${lineEnds}`;
    const read = (): unknown =>
      parseDocuments({ name, text: entry }, limits, withStandIns(entry, textKeys)).documents[0];
    return dig(attempt(read), name);
  }

  /** The edit in the file that makes an edit of the value. Where its style cannot hold that, it is written anew. */
  edit(key: string, isText: boolean, { span: { start, end }, text }: Edit): Edit {
    const wanted = this.value.slice(0, start) + text + this.value.slice(end);
    // A block's last line break is past its end, so new lines go in before it.
    if (this.margin !== undefined && start === this.value.length && this.value.endsWith("\n") && text.endsWith("\n")) {
      [start, end, text] = [start - 1, end - 1, `\n${text.slice(0, -1)}`];
    }
    const { source } = this.file;
    const part = { source, start: this.offsets[start]!, end: this.offsets[end]! };
    // A scalar may be a whole spec, which is too long to read again for each word that is mended.
    if (isText && this.isSafeToReplace(start, end, text)) return { span: part, text: this.encode(text)[0]! };
    const whole = { source, start: this.place.start, end: this.place.end };
    const staysPlain = !isText && WORD.test(wanted) && resolvePlainScalar(wanted) !== null;
    const meant = staysPlain ? resolvePlainScalar(wanted) : wanted;
    // In brackets the file may be JSON, where text needs its quotes.
    if (!isText && meant === wanted && this.place.indent === undefined)
      return { span: whole, text: doubleQuoted(wanted) };
    const givesMeant = (edit: Edit): boolean => this.readEdited(key, edit) === meant;
    const inPlace = this.encode(text)
      .map((encoded) => ({ span: part, text: encoded }))
      .find(givesMeant);
    if (inPlace) return inPlace;
    const rewritten = { span: whole, text: inlineText(wanted) };
    return givesMeant(rewritten) ? rewritten : { span: whole, text: doubleQuoted(wanted) };
  }
}
