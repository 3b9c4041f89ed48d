// A fleet's results for other programs. Each format gives whole lines, as soon as a source is done.
import type { StorableRun } from "../tools/troubleshoot/fleet/merge.js";
import type { Change, FleetRun, SourceResults } from "../tools/troubleshoot/fleet/result.js";
import { firstLine, lastLine } from "../tools/troubleshoot/fleet/stored.js";
import { escapeWorkflowCommands, indent, printable, printableLine } from "./terminal.js";
import { formatData } from "./values.js";
import { formatYaml } from "./yaml.js";

/** What these escape, they escape as JSON does. */
export const formatStoredLine = (value: object): string => escapeWorkflowCommands(printable(JSON.stringify(value)));

export async function* formatStoredRun({ heading, sources }: StorableRun): AsyncGenerator<string> {
  yield formatStoredLine(firstLine(heading()));
  let count = 0;
  for await (const source of sources) {
    count++;
    yield formatStoredLine(source);
  }
  yield formatStoredLine(lastLine(count));
}

type List = readonly [key: string, items: Iterable<object> | AsyncIterable<object>];

/** `changes` fills up as `sources` is read. */
function listsOf({ sources, hasBaseline }: FleetRun): List[] {
  const changes: Change[] = [];
  async function* withoutChanges(): AsyncGenerator<SourceResults> {
    for await (const { changes: own = [], ...source } of sources) {
      for (const change of own) changes.push(change);
      yield source;
    }
  }
  return [["sources", withoutChanges()], ...(hasBaseline ? [["changes", changes] as const] : [])];
}

export async function* formatFleetJson(fleet: FleetRun): AsyncGenerator<string> {
  const lists = listsOf(fleet);
  yield "{";
  for (const [index, [key, items]] of lists.entries()) {
    yield `  "${key}": [`;
    // Only the next item shows that a comma is due.
    let held: string | undefined;
    for await (const item of items) {
      if (held) yield `${held},`;
      held = indent(formatData(item, "json"), "    ");
    }
    if (held) yield held;
    yield index < lists.length - 1 ? "  ]," : "  ]";
  }
  yield "}";
}

export async function* formatFleetYaml(fleet: FleetRun): AsyncGenerator<string> {
  for (const [key, items] of listsOf(fleet)) {
    let isEmpty = true;
    for await (const item of items) {
      if (isEmpty) yield `${key}:`;
      isEmpty = false;
      yield formatYaml([item]).replace(/\n$/, "");
    }
    if (isEmpty) yield `${key}: []`;
  }
}

/** A spreadsheet may also start a cell after a semicolon or a comma, whatever the quotes say, and may trim it. */
const BEFORE_FORMULA = /(?:^|[,;])[\s"]*(?=[=+\-@＝＋－＠])/g;

function csvCell(text: string | null | undefined): string {
  const cell = printableLine(text ?? "")
    .replaceAll("\t", " ")
    .replaceAll(BEFORE_FORMULA, "$&'");
  return /[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** A row for each result, or with a baseline for each change. A source that could not be read has one without a check. */
export async function* formatFleetCsv({ sources, hasBaseline }: FleetRun): AsyncGenerator<string> {
  const statuses = hasBaseline ? ["before", "after"] : ["status"];
  const columns = ["source", "check", "title", "subject", ...statuses, "message"];
  yield columns.join();
  for await (const { source, results, changes, error } of sources) {
    const rows = error ? [{ status: "error", after: "error", message: error.message }] : (changes ?? results);
    const lines = rows.map((row) => {
      const cells: Record<string, unknown> = { ...row, source };
      return columns.map((column) => csvCell(cells[column] as string | undefined)).join();
    });
    if (lines.length > 0) yield lines.join("\n");
  }
}
