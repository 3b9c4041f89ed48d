// Docs may come from a library or a CRD, and values from a bundle. None of it may become a link, an image or HTML.
import { printable } from "../../report/terminal.js";

/** No line of the text can close it. */
export function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${printable(text)}\n${fence}`;
}

const BLOCK = /^```\w*\n([^`]*)\n```$/m;
const CODE = /((?<!`)`[^`\n]+`(?!`))/;
/** All that could start markup, a table or a bare address. */
const MARKUP = /[\\`*_[\]<>&~|#$@]|:(?=[/-])|(?<=-):|(?<=www)\./gi;

/** The pattern's group is at the odd places. */
const alternately = (text: string, pattern: RegExp, ...maps: ((part: string) => string)[]): string =>
  text
    .split(pattern)
    .map((part, index) => maps[index % 2]!(part))
    .join("");

const escaped = (text: string): string => text.replaceAll(MARKUP, "\\$&");
const prose = (text: string): string => alternately(text, CODE, escaped, String);

/** Code stays code, and all else becomes plain text. */
export const harmless = (markdown: string): string => alternately(printable(markdown), BLOCK, prose, codeBlock);
