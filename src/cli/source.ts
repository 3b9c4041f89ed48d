import type { Documents } from "../eval/documents.js";
import { sourceFlag, type SourceOptions } from "./options.js";
import { startProgress } from "./progress.js";

/** The documents that a command's options name, if they name any. `expect` has globs of files that will be read. */
export async function openSource(options: SourceOptions, expect?: readonly string[]): Promise<Documents | undefined> {
  const { from, ...others } = options;
  const cluster = sourceFlag(others) ? await (await import("./cluster.js")).openLiveSource(others) : undefined;
  if (from === undefined) return cluster;
  // Reading bundles takes code that a run without one should not have to load.
  const { openDocuments } = await import("../sources/node/open.js");
  const progress = startProgress();
  const onProgress = (fraction: number, name: string): void => {
    if (fraction < 1) progress.update(`Reading ${name}: ${Math.floor(fraction * 100)}%`);
    else progress.clear();
  };
  return openDocuments(cluster ? [cluster, ...from] : from, { expect, onProgress, limits: options.limits });
}
