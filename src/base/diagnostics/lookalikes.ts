// Characters that come along from a web page or a word processor, and pass for plain ones or for nothing at all.
import { KwhenError } from "./error.js";
import type { Source } from "./source.js";
import { respell, type Hint } from "./suggest.js";

/** The first that matches wins. A quote has no replacement of its own, as its partner has to change with it. */
const LOOKALIKES: readonly (readonly [pattern: RegExp, name: string, plain?: string])[] = [
  [/[\u00a0\u202f]/, "a no-break space", " "],
  [/[\u2000-\u200a\u205f\u3000]/, "a typographic space", " "],
  [/[\u200b\ufeff]/, "a zero-width space", ""],
  [/\u00ad/, "a soft hyphen", ""],
  [/[\u200c-\u200f\u2028-\u202e\u2060-\u2069]|\ufe0f/, "an invisible character", ""],
  [/[\u2010-\u2012]/, "a typographic hyphen", "-"],
  [/\u2013/, "an en dash", "-"],
  [/[\u2014\u2015]/, "an em dash", "-"],
  [/\u2212/, "a typographic minus", "-"],
  [/\u2260/, "a not-equal sign", "!="],
  [/\u2264/, "a less-or-equal sign", "<="],
  [/\u2265/, "a greater-or-equal sign", ">="],
  [/[\u2018-\u201f]/, "a curly quote"],
];

const CURLY_PAIR = /^[\u2018-\u201f]([^\u2018-\u201f'"\\\n]*)[\u2018-\u201f]/;

function quotesHint(rest: string): Hint {
  const hint = "text goes in straight quotes";
  const [pair, inside] = CURLY_PAIR.exec(rest) ?? [];
  return pair ? respell(pair, `'${inside}'`, hint) : hint;
}

function hintFor(character: string, plain: string): Hint {
  const advice = plain === "" ? "delete it" : plain === " " ? "type a plain space" : `type \`${plain}\``;
  return respell(character, plain, `${advice}; it was probably pasted from a web page`);
}

/** The error that names the character at an offset, if it is one of these. */
export function lookalikeError(source: Source, start: number): KwhenError | undefined {
  const character = source.text.charAt(start);
  const [, name, plain] = LOOKALIKES.find(([pattern]) => pattern.test(character)) ?? [];
  if (!name) return undefined;
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  const hint = plain === undefined ? quotesHint(source.text.slice(start)) : hintFor(character, plain);
  const details = { span: { source, start, end: start + 1 }, hint };
  return new KwhenError("syntax", `${name} (U+${code}) has no meaning here`, details);
}
