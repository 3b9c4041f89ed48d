// What each analyzer of a file answers on the source, to be shown beside it.
import { fileSpan, locate, type Span } from "../../base/diagnostics/source.js";
import { counted, listSome, shorten } from "../../base/diagnostics/wording.js";
import { groupBy } from "../../base/values/group-by.js";
import { itemsOf, renderSpecs, resultsByItem } from "../../tools/troubleshoot/analyze.js";
import { identify } from "../../tools/troubleshoot/check.js";
import { isVerdict } from "../../tools/troubleshoot/outcome.js";
import { WORST_FIRST, type AnalysisResult, type Status } from "../../tools/troubleshoot/result.js";
import { specIn } from "../lint/model.js";
import { type OpenFile } from "./open-file.js";
import { endOfLine, rangeOf } from "./range.js";
import { companionsOf, librariesOf } from "./workspace.js";

export interface VerdictHint {
  /** The end of the line that it is about: an analyzer's first, or that of an outcome which was chosen. */
  readonly offset: number;
  /** The worst. */
  readonly status: Status;
  readonly label: string;
  /** Plain text. */
  readonly tooltip?: string | undefined;
}

function subjectsOf(results: readonly AnalysisResult[]): string | undefined {
  return (
    listSome(
      results.flatMap(({ subject }) => subject ?? []),
      10,
    ) || undefined
  );
}

/** A verdict's own message is left out: a rule may print anything, and a screen is often shared. */
function summary(results: readonly AnalysisResult[]): Omit<VerdictHint, "offset"> {
  const byStatus = groupBy(results, ({ status }) => status);
  const statuses = WORST_FIRST.filter((status) => byStatus.has(status));
  const status = statuses[0]!;
  const worst = byStatus.get(status)!;
  const counts =
    results.length === 1 ? status : statuses.map((one) => `${byStatus.get(one)!.length} ${one}`).join(", ");
  if (isVerdict(status)) return { status, label: counts, tooltip: subjectsOf(worst) };
  const { message, error } = worst[0]!;
  return { status, label: `${counts}: ${shorten(message)}`, tooltip: [message, error?.hint ?? []].flat().join("\n") };
}

/** None without a source. It throws a `KwhenError` if the file cannot be run at all, as when its YAML is broken. */
export async function verdictsOf(file: OpenFile): Promise<VerdictHint[]> {
  const { source, workspace, rules } = file;
  const { documents } = workspace;
  if (!documents || !rules.documents.some((document) => specIn(document)?.items.length)) return [];
  const options = { ...workspace, libraries: librariesOf(workspace, source), source: () => documents };
  const items = itemsOf(await renderSpecs([source, ...companionsOf(workspace, source)], () => documents, options));
  const results = await resultsByItem(items, documents, options);
  const hints = new Map<number, VerdictHint>();
  const show = (span: Span, hint: Omit<VerdictHint, "offset">): void => {
    const { start } = fileSpan(span);
    hints.set(start, { ...hint, offset: endOfLine(source.text, start) });
  };
  for (const [index, item] of items.entries()) {
    const [{ keySpan }, own] = [identify(item).node, results[index]!];
    if (fileSpan(keySpan).source.name !== source.name || !rangeOf(keySpan)) continue;
    show(keySpan, summary(own));
    for (const { node, verdict } of item.check?.settings.outcomes ?? []) {
      const { line, column } = locate(node!.keySpan);
      const chosen = own.filter(
        (result) => result.file === source.name && result.line === line && result.column === column,
      );
      const label = own.length > 1 ? `chosen for ${counted(chosen.length, "result")}` : "chosen";
      if (chosen.length > 0) show(node!.keySpan, { status: verdict, label, tooltip: subjectsOf(chosen) });
    }
  }
  return [...hints.values()].sort((a, b) => a.offset - b.offset);
}
