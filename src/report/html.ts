// HTML in which whatever is inserted is only ever text.
import { unicodeEscape } from "../base/values/text.js";
import { printable } from "./terminal.js";

/** What `markup` gives. Nothing else is inserted as it is. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}
export type { Markup };

/** `undefined` and `false` are nothing. */
export type Content = Markup | string | number | undefined | false | readonly Content[];

/** The marks of direction that `printable` lets through, as a terminal ignores them. */
const DIRECTION_MARKS = /[\u061c\u200e\u200f]/g;

const visible = (text: string): string => printable(text.toWellFormed()).replaceAll(DIRECTION_MARKS, unicodeEscape);

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === undefined || content === false) return "";
  if (typeof content === "object") return content.map(render).join("");
  // Line feeds too, so that text cannot start a line of a log that the page is written to.
  return visible(String(content)).replaceAll(/[&<>"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag. Insert between tags, or in an attribute that is quoted and is no address: for those, use `link`. */
export function markup(pieces: TemplateStringsArray, ...inserted: Content[]): Markup {
  return new Markup(pieces.map((piece, index) => piece.replaceAll(/\n +/g, "\n") + render(inserted[index])).join(""));
}

/** A link that shows its own address, if that is `http` or `https`. Anything else is text. */
export function link(uri: string): Markup {
  const isWeb = /^https?:\/\/[^\s\\]+$/i.test(uri) && visible(uri) === uri;
  return isWeb ? markup`<a href="${uri}" rel="noreferrer">${uri}</a>` : markup`<span>${uri}</span>`;
}
