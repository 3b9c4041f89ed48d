import { groupBy } from "../../src/base/values/group-by.js";
import { STYLES } from "../../src/report/analysis.js";
import { WORST_FIRST, type Status } from "../../src/tools/troubleshoot/result.js";
import type { Result } from "../protocol.js";

export interface Count {
  readonly status: Status;
  readonly results: readonly Result[];
  /** `2 failed` */
  readonly phrase: string;
}

/** The worst first. */
export function countsOf(all: readonly Result[]): Count[] {
  const byStatus = groupBy(all, ({ status }) => status);
  return WORST_FIRST.flatMap((status) => {
    const results = byStatus.get(status);
    return results ? { status, results, phrase: STYLES[status].count(results.length) } : [];
  });
}
