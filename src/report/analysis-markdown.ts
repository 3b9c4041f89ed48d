import { WORST_FIRST, type AnalysisResult } from "../tools/troubleshoot/result.js";
import { fullTitle, summarize } from "./analysis.js";
import { noPaint, printable } from "./terminal.js";

/** Collected text must not become a link, an image, a mention or HTML where it is pasted. */
export function escapeMarkdown(text: string): string {
  return printable(text.trim())
    .replaceAll(/[\\`*_[\]|~$#!]|:(?=\/\/)|(?<=\bwww)\./gi, "\\$&")
    .replaceAll(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replaceAll("@", "@&#8203;")
    .replaceAll("\n", "<br>");
}

function markdownLink(uri: string | undefined): string {
  if (!uri) return "";
  return /^https?:\/\/[^\s<>|\\]+$/.test(uri) && printable(uri) === uri ? ` <${uri}>` : ` ${escapeMarkdown(uri)}`;
}

/** A table to paste into a ticket, with what needs attention first. */
export function formatAnalysisMarkdown(results: readonly AnalysisResult[]): string {
  const rows = results
    .toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status))
    .map(
      (result) =>
        `| ${result.status} | ${escapeMarkdown(fullTitle(result))} | ${escapeMarkdown(result.message)}${markdownLink(result.uri)} |`,
    );
  return [
    `**${summarize(results, noPaint)}**`,
    "",
    "| Status | Check | Message |",
    "| --- | --- | --- |",
    ...rows,
  ].join("\n");
}
