import { KwhenError } from "../base/diagnostics/error.js";
import { quote } from "../base/diagnostics/wording.js";
import { parseDuration, SECOND } from "../base/values/duration.js";
import type { Documents } from "../eval/documents.js";
import { openCluster } from "../sources/cluster/open.js";
import { sourceFlag, type ClusterFlags } from "./options.js";
import { startProgress } from "./progress.js";

/** As in kubectl, a bare number is seconds, and 0 is no limit. */
function secondsOf(written: string): number {
  const duration = parseDuration(/^\d+$/.test(written) ? `${written}s` : written);
  if (duration && duration.nanoseconds >= 0n) return Number(duration.nanoseconds) / Number(SECOND) || Infinity;
  throw new KwhenError("usage", `${quote(written)} is not a timeout`, { hint: "write it like 10s or 2m" });
}

export async function openLiveSource(options: ClusterFlags): Promise<Documents> {
  const { cluster, kubeconfig, context, requestTimeout, limits } = options;
  if (!cluster) {
    const flag = sourceFlag(options);
    throw new KwhenError("usage", flag ? `${flag} goes with --cluster` : "there is no cluster to read", {
      hint: "add --cluster: no cluster is contacted without it",
    });
  }
  const progress = startProgress();
  return openCluster({
    kubeconfig,
    context,
    limits,
    requestTimeout: requestTimeout === undefined ? undefined : secondsOf(requestTimeout),
    onProgress: (activity) => (activity ? progress.update(`Reading ${activity}`) : progress.clear()),
  });
}
