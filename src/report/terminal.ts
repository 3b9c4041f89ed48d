import { unicodeEscape } from "../base/values/text.js";

export type Color = "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "bold" | "dim";

/** Colours text for a terminal, or leaves it as it is. */
export type Paint = (color: Color, text: string) => string;

export const noPaint: Paint = (_, text) => text;

const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** GitHub Actions obeys these in a job's log: `::name` after any indentation, and the older `##[name]` anywhere. */
const WORKFLOW_COMMAND =
  /:(?<=^[^\S\n]*:)(?=:[a-z][a-z-]*(?: |::))|#(?=#\[(?:error|warning|notice|debug|echo|(?:end)?group|[a-z]{3,6}-[a-z]{3,8})[ \]])/gim;

/** For collected text in a report: control characters are shown, not obeyed. Line feeds and tabs stay. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replaceAll(UNSAFE, unicodeEscape);
}

/** For whole lines, as the pieces of one may be a command only together. JSON reads the escapes back. */
export function escapeWorkflowCommands(text: string): string {
  return text.replaceAll(WORKFLOW_COMMAND, unicodeEscape);
}

/** As `printable`, where a line break could forge a line of the report. */
export function printableLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n");
}

export function indent(text: string, margin: string): string {
  return text.replaceAll(/^(?=.)/gm, margin);
}
