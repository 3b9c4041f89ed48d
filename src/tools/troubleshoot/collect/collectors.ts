import { KwhenError, throwFirstError } from "../../../base/diagnostics/error.js";
import type { Spec } from "../spec.js";

/** What these save is saved as far as an analyzer reads it. */
const FOLLOW_ANALYZERS = ["clusterInfo", "clusterResources", "secret", "configMap"];

export interface Collectors {
  readonly wantInstaller: boolean;
  /** Those that only Troubleshoot can run. */
  readonly foreign: readonly string[];
}

/** It is an error if the specs give `collect` nothing to save. */
export function readCollectors(specs: readonly Spec[]): Collectors {
  const all = specs.flatMap((spec) => spec.collectors()).filter(({ isExcluded }) => !isExcluded);
  const ofInstaller = all.filter(({ kind }) => kind === "kurlSpec");
  throwFirstError(ofInstaller.flatMap(({ problems }) => problems));
  const wantInstaller = ofInstaller.length > 0;
  if (specs.every(({ items }) => items.length === 0) && !wantInstaller) {
    throw new KwhenError("nothing-to-check", "the specs have no analyzer and no `kurlSpec` collector", {
      hint: "kwhen saves what analyzers read; other collectors need Troubleshoot's `support-bundle`",
    });
  }
  const foreign = all
    .filter(({ kind, declaration }) => !declaration.files && kind !== "kurlSpec" && !FOLLOW_ANALYZERS.includes(kind))
    .map(({ kind }) => kind);
  return { wantInstaller, foreign: [...new Set(foreign)] };
}
