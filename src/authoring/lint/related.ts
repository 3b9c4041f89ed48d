import { isError, type Diagnostic } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { groupBy } from "../../base/values/group-by.js";
import type { RuleFile } from "../../rules/load.js";
import type { Tool } from "../../rules/tool.js";

export interface LintedTool extends Tool {
  /** What shows in some files only beside the others, as a class's paths do beside its templates. */
  review?(files: readonly RuleFile[], limits: Limits): Diagnostic[];
}

/** For each file, its part of what the tools' reviews find. */
export function findRelated(
  tools: readonly LintedTool[],
  files: readonly RuleFile[],
  limits: Limits,
): Map<RuleFile, Diagnostic[]> {
  const reviewed = tools.flatMap((tool) => tool.review?.(files, limits) ?? []);
  const byName = groupBy(reviewed, ({ span }) => span!.source.name);
  return new Map(
    files.map((file) => {
      const found = byName.get(file.source.name) ?? [];
      // What is refused in a file with unfilled placeholders may be no more than those.
      return [file, file.problems.some(isError) ? found.filter((one) => !isError(one)) : found];
    }),
  );
}
