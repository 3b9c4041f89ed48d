import { WORST_FIRST, type AnalysisResult } from "../tools/troubleshoot/result.js";
import { fullTitle, summarize } from "./analysis.js";
import { escapeMarkdown, markdownLink, markdownTable } from "./markdown.js";

function toRow(result: AnalysisResult): string[] {
  const { status, message, uri } = result;
  return [status, escapeMarkdown(fullTitle(result)), escapeMarkdown(message) + (uri ? ` ${markdownLink(uri)}` : "")];
}

/** A table to paste into a ticket, with what needs attention first. */
export function formatAnalysisMarkdown(results: readonly AnalysisResult[]): string {
  const worstFirst = results.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
  return `**${summarize(results)}**\n\n${markdownTable(["Status", "Check", "Message"], worstFirst.map(toRow))}`;
}
