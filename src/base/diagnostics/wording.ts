/** "1,000". `toLocaleString` first loads its locale, which takes as long as half of Node's start. */
export function groupDigits(whole: number | string): string {
  return String(whole).replaceAll(/\B(?=(?:\d{3})+$)/g, ",");
}

/** "1 result", "2 results". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${groupDigits(count)} ${count === 1 ? singular : plural}`;
}

/** "a, b, c and 2 more" */
export function listSome(names: readonly string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

export function shorten(text: string, width = 80): string {
  return text.length > width ? `${text.slice(0, width - 3).toWellFormed()}...` : text;
}

/** A user's text inside a message: quoted, on one line, and short. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text));
}

/** Words in a message that may give a secret away. */
export interface Shown {
  readonly text: string;
  /** The value that they show. Absent if others chose the words, which may then repeat any value. */
  readonly value?: string;
}

/** A message in parts, so that the secrets among its values can be hidden once they are known. */
export class Wording {
  readonly parts: readonly (string | Shown)[];

  constructor(parts: Wording["parts"]) {
    this.parts = parts;
  }

  toString(): string {
    return this.parts.map((part) => (typeof part === "string" ? part : part.text)).join("");
  }
}

export type Message = string | Wording;

const partsOf = (message: Message): Wording["parts"] => (typeof message === "string" ? [message] : message.parts);

/** The tag of a message with `shown` or `relayed` parts. A plain template literal would make mere text of them. */
export function worded(texts: TemplateStringsArray, ...inserted: Message[]): Wording {
  return new Wording(texts.flatMap((text, at) => [text, ...partsOf(inserted[at] ?? "")]));
}

/** `quote`, for text that a rule or a template came by while it ran. `text` may be a piece of it instead. */
export const shown = (value: string, text = quote(value)): Wording => new Wording([{ text, value }]);

/** What a library, a source, a host or a template's author said. */
export const relayed = (message: Message): Wording =>
  new Wording(partsOf(message).map((part) => (typeof part === "string" ? { text: part } : part)));

/** "a Pod", "an Ingress" */
export const withArticle = (noun: string): string => `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun}`;
