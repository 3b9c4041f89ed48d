import { printable } from "./terminal.js";

/** Collected text must not become a link, an image, a mention or HTML where it is pasted. */
export function escapeMarkdown(text: string): string {
  return printable(text.trim())
    .replaceAll(/[\\`*_[\]|~$#!]|:(?=\/\/)|(?<=\bwww)\./gi, "\\$&")
    .replaceAll(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replaceAll("@", "@&#8203;")
    .replaceAll("\n", "<br>");
}

/** A link that shows its own address, if that is `http` or `https`. Anything else is text. */
export function markdownLink(uri: string): string {
  return /^https?:\/\/[^\s<>|\\]+$/.test(uri) && printable(uri) === uri ? `<${uri}>` : escapeMarkdown(uri);
}

/** The cells are Markdown already. */
export function markdownTable(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  return [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
