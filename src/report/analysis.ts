// The results of `analyze`, for a person.
import { counted, listSome } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import type { AnalysisResult, ExplainedOutcome, ResultExplanation, Status } from "../tools/troubleshoot/result.js";
import { formatDiagnostic, formatLocation } from "./diagnostics.js";
import { formatExplanation, formatParts } from "./explanation.js";
import { indent, noPaint, printable, printableLine, type Color, type Paint } from "./terminal.js";

export const STYLES: Record<
  Status,
  { readonly label: string; readonly color: Color; readonly count: (count: number) => string }
> = {
  pass: { label: "PASS", color: "green", count: (count) => counted(count, "passed", "passed") },
  warn: { label: "WARN", color: "yellow", count: (count) => counted(count, "warning") },
  fail: { label: "FAIL", color: "red", count: (count) => counted(count, "failed", "failed") },
  error: { label: "ERROR", color: "magenta", count: (count) => counted(count, "error") },
  unchecked: { label: "NODATA", color: "yellow", count: (count) => counted(count, "unchecked", "unchecked") },
  unmatched: { label: "NONE", color: "dim", count: (count) => counted(count, "unmatched", "unmatched") },
  excluded: { label: "SKIP", color: "dim", count: (count) => counted(count, "excluded", "excluded") },
};

export const MARGIN = " ".repeat(7);

/** As wide as the margin. */
export const labelOf = (status: Status, paint: Paint): string =>
  paint(STYLES[status].color, STYLES[status].label.padEnd(MARGIN.length));

/** A result with no title of its own goes by its analyzer. */
export const titleOf = ({ title, analyzer }: AnalysisResult): string => title.trim() || analyzer;

export const fullTitle = (result: AnalysisResult): string =>
  titleOf(result) + (result.subject ? ` (${result.subject})` : "");

/** Its title says which object it is about. */
export const namesObject = ({ title, involvedObject }: AnalysisResult): boolean =>
  involvedObject?.name !== undefined && title.includes(`${involvedObject.namespace}/${involvedObject.name} `);

/** `2 passed, 1 failed` */
export function describeCounts(counts: Partial<Record<Status, number>>, paint: Paint = noPaint): string {
  const parts = Object.entries(STYLES).flatMap(([status, { color, count }]) => {
    const amount = counts[status as Status];
    return amount ? paint(color, count(amount)) : [];
  });
  return parts.join(", ");
}

export function summarize(results: readonly AnalysisResult[], paint: Paint = noPaint): string {
  const counts: Partial<Record<Status, number>> = {};
  for (const { status } of results) counts[status] = (counts[status] ?? 0) + 1;
  return describeCounts(counts, paint);
}

/** The outcome's own line says all that a lone outermost part would. */
export function partsUnder({ when, implied, parts }: ExplainedOutcome): ExplainedOutcome["parts"] {
  return parts.length === 1 && parts[0]!.expression === (implied ?? when.trim()) ? parts[0]!.parts : parts;
}

function formatOutcome(outcome: ExplainedOutcome, paint: Paint): string[] {
  const { verdict, when, line, implied, rendered, holds } = outcome;
  const answer = holds === undefined ? paint("red", "error") : holds ? paint("bold", "holds") : "does not hold";
  const written = when
    ? ` when ${printableLine(when.trim().replaceAll(/\s+/g, (blanks) => (blanks.includes("\n") ? " " : blanks)))}`
    : " without `when`";
  const condition = implied ? ` when ${implied} ${paint("dim", "(built in)")}` : written;
  return [
    `${paint("dim", line ? `line ${line}:` : "default:")} ${verdict}${condition} ${paint("dim", "→")} ${answer}`,
    ...(rendered === undefined ? [] : [`  rendered as ${paint("cyan", printableLine(JSON.stringify(rendered)))}`]),
    ...formatParts(partsUnder(outcome), "  ", paint),
  ];
}

function formatReasons(explanation: ResultExplanation, paint: Paint): string[] {
  const outcomes = explanation.outcomes.flatMap((outcome) => formatOutcome(outcome, paint));
  return [...formatExplanation(explanation, paint), ...outcomes];
}

function formatDetails(result: AnalysisResult, paint: Paint): string[] {
  const { status, message, uri, error } = result;
  if (error?.span) return [formatDiagnostic(error, paint)];
  if (error) return [`${paint("bold", formatLocation(result))}: ${formatDiagnostic(error, paint)}`];
  const text = printable(message.trimEnd());
  if (status === "unchecked") return [`${text} ${paint("dim", `(${formatLocation(result)})`)}`];
  if (status === "unmatched" || status === "excluded") return [paint("dim", `${text} (${formatLocation(result)})`)];
  return [text, uri && paint("cyan", printableLine(uri))].filter((line) => line) as string[];
}

/** Results that differ only in their subjects. */
type Entry = [AnalysisResult, ...AnalysisResult[]];

function formatEntry(entry: Entry, paint: Paint): string {
  const [result] = entry;
  // What needs attention is named in full.
  const isListed = entry.length > 1 && result.status !== "pass" && result.status !== "unmatched";
  const subjects = entry.map(({ subject }) => printableLine(subject ?? ""));
  const isInTitle = entry.length === 1 && namesObject(result);
  const about = isListed ? `${entry.length} times` : listSome(subjects, 1);
  const heading = labelOf(result.status, paint) + paint("bold", printableLine(titleOf(result)));
  const lines = [
    ...formatDetails(result, paint),
    ...(isListed ? subjects.map((subject) => paint("dim", `- ${subject}`)) : []),
    ...(result.explanation ? formatReasons(result.explanation, paint) : []).map(
      (line) => `${paint("dim", "│")} ${line}`,
    ),
  ];
  return [
    heading + (about && !isInTitle ? paint("dim", ` (${about})`) : ""),
    ...lines.map((text) => indent(text, MARGIN)),
  ].join("\n");
}

export function formatResults(results: readonly AnalysisResult[], paint: Paint): string {
  // One outcome that says the same of many objects or files is one entry.
  const textOf = ({ status, title, message }: AnalysisResult): string => JSON.stringify([status, title, message]);
  const alike = groupBy(results, textOf);
  const entries = groupBy(results, (result) => {
    const text = textOf(result);
    // To find a line takes a second parse of the spec.
    const isAlone = !result.subject || result.explanation || alike.get(text)!.length === 1;
    return isAlone ? result : JSON.stringify([text, result.file, result.line, result.column]);
  });
  return Array.from(entries.values(), (entry) => formatEntry(entry as Entry, paint)).join("\n");
}

export function formatAnalysis(results: readonly AnalysisResult[], paint: Paint): string {
  return `${formatResults(results, paint)}\n\n${summarize(results, paint)}`;
}
