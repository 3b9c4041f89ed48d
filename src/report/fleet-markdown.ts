import type { Change } from "../tools/troubleshoot/fleet/result.js";
import type { FleetSummary } from "../tools/troubleshoot/fleet/summary.js";
import { WORST_FIRST } from "../tools/troubleshoot/result.js";
import {
  commonestMessages,
  describeCheck,
  describeError,
  describeStatus,
  describeTotals,
  transitionsByCheck,
} from "./fleet-words.js";
import { escapeMarkdown, markdownTable } from "./markdown.js";

/** Empty if there is no row. */
function table(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  const escaped = rows.map((cells) => cells.map(escapeMarkdown));
  return rows.length > 0 ? markdownTable(columns, escaped) : "";
}

function checkTables({ checks }: FleetSummary): string[] {
  const statuses = WORST_FIRST.filter((status) => checks.some(({ counts }) => counts[status]));
  const countRows = checks.map(({ check, counts }) => [
    describeCheck(check),
    ...statuses.map((status) => `${counts[status] ?? ""}`),
  ]);
  const messageRows = checks.flatMap(({ check, messages }) =>
    commonestMessages(messages).map(({ status, message, sources }) => [describeCheck(check), status, message, sources]),
  );
  return [table(["Check", ...statuses], countRows), table(["Check", "Status", "Message", "Sources"], messageRows)];
}

function changeTable(changes: readonly Change[]): string {
  const rows = transitionsByCheck(changes).flatMap(([check, transitions]) =>
    transitions.flatMap(({ before, after, messages }) =>
      messages.map(({ message, sources }) => [
        describeCheck(check),
        describeStatus(before),
        describeStatus(after),
        message,
        sources.join("\n"),
      ]),
    ),
  );
  return table(["Check", "Before", "After", "Message", "Sources"], rows);
}

/** Tables to paste into a pull request. */
export function formatFleetMarkdown(summary: FleetSummary): string {
  const errors = summary.unreadable.map(({ source, error }) => [source, describeError(error)]);
  const parts = [
    ...describeTotals(summary).map((line) => `**${line}**`),
    ...(summary.changes ? [changeTable(summary.changes)] : checkTables(summary)),
    table(["Unreadable source", "Error"], errors),
  ];
  return parts.filter(Boolean).join("\n\n");
}
