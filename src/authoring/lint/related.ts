import { isError, type Diagnostic } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { groupBy } from "../../base/values/data.js";
import type { RuleFile } from "../../rules/load.js";
import { reviewManifests } from "../../tools/clusterapi/patch/review.js";

/** For each file, what shows only beside the others, as a class's paths do beside its templates. */
export function findRelated(files: readonly RuleFile[], limits: Limits): Map<RuleFile, Diagnostic[]> {
  const byName = groupBy(reviewManifests(files, limits), ({ span }) => span!.source.name);
  return new Map(
    files.map((file) => {
      const found = byName.get(file.source.name) ?? [];
      // What is refused in a file with unfilled placeholders may be no more than those.
      return [file, file.problems.some(isError) ? found.filter((one) => !isError(one)) : found];
    }),
  );
}
