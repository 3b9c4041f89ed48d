// Whether `analyze` will give the cluster's results on the bundle.
import { fileAndLine } from "../../../base/diagnostics/source.js";
import type { Documents } from "../../../eval/documents.js";
import { runItems, type AnalyzeOptions } from "../analyze.js";
import type { SpecItem } from "../check.js";
import type { AnalysisResult } from "../result.js";

export interface Stages {
  readonly cluster: Documents;
  /** The cluster without its secrets. */
  readonly recorded: Documents;
  readonly bundle: Documents;
}

/** The verdict, and the outcome that gave it. A message may well differ, where it shows a secret. */
const verdictOf = ({ status, line, column }: AnalysisResult): unknown[] => [status, line, column];

/** An error's message names the source. */
const allOf = (result: AnalysisResult): unknown[] => [
  ...verdictOf(result),
  result.subject,
  result.title,
  result.error ? "" : result.message,
];

/** Why the bundle does not give an item's results. Undefined if it does. */
export async function findDifference(
  item: SpecItem,
  stages: Stages,
  options: AnalyzeOptions,
): Promise<string | undefined> {
  const resultsOn = async (documents: Documents): Promise<readonly AnalysisResult[]> =>
    (await runItems([item], documents, options)).results;
  const recorded = await resultsOn(stages.recorded);
  const differs = async (documents: Documents, aspect: typeof verdictOf): Promise<boolean> =>
    JSON.stringify((await resultsOn(documents)).map(aspect)) !== JSON.stringify(recorded.map(aspect));
  const analyzer = `the analyzer at ${fileAndLine(item.node.span)}`;
  if (await differs(stages.cluster, verdictOf))
    return `the verdict of ${analyzer} depends on a secret, which is not saved`;
  return (await differs(stages.bundle, allOf))
    ? `${analyzer} gives other results on the bundle than on the cluster`
    : undefined;
}
