import { throwFirstError } from "../../../base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../../../base/diagnostics/limits.js";
import { Reader } from "../../../rules/reader.js";
import { readExclude } from "../check.js";
import type { Spec } from "../spec.js";

/** What these save is saved as far as an analyzer reads it. */
const FOLLOW_ANALYZERS = ["clusterInfo", "clusterResources", "secret", "configMap"];

export interface Collectors {
  readonly wantInstaller: boolean;
  /** Those that only Troubleshoot can run. */
  readonly foreign: readonly string[];
}

export function readCollectors(specs: readonly Spec[]): Collectors {
  const all = specs
    .flatMap(({ collectors }) => [...collectors.cluster, ...collectors.host])
    .flatMap((item) => item.fields());
  const reader = new Reader({ limits: DEFAULT_LIMITS });
  const wantInstaller = all.some((node) => node.key === "kurlSpec" && !readExclude(node, "cluster", reader));
  throwFirstError(reader.problems);
  const foreign = all
    .map(({ key }) => String(key))
    .filter((kind) => kind !== "kurlSpec" && !FOLLOW_ANALYZERS.includes(kind));
  return { wantInstaller, foreign: [...new Set(foreign)] };
}
