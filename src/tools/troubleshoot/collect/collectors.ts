import { throwFirstError } from "../../../base/diagnostics/error.js";
import type { Spec } from "../spec.js";

/** What these save is saved as far as an analyzer reads it. */
const FOLLOW_ANALYZERS = ["clusterInfo", "clusterResources", "secret", "configMap"];

export interface Collectors {
  readonly wantInstaller: boolean;
  /** Those that only Troubleshoot can run. */
  readonly foreign: readonly string[];
}

export function readCollectors(specs: readonly Spec[]): Collectors {
  const all = specs.flatMap((spec) => spec.collectors()).filter(({ isExcluded }) => !isExcluded);
  const ofInstaller = all.filter(({ kind }) => kind === "kurlSpec");
  throwFirstError(ofInstaller.flatMap(({ problems }) => problems));
  const foreign = all
    .filter(({ kind, declaration }) => !declaration.files && kind !== "kurlSpec" && !FOLLOW_ANALYZERS.includes(kind))
    .map(({ kind }) => kind);
  return { wantInstaller: ofInstaller.length > 0, foreign: [...new Set(foreign)] };
}
