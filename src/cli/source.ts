import type { Documents } from "../eval/documents.js";
import { sourceFlag, type SourceOptions } from "./options.js";
import { startProgress } from "./terminal.js";

/** The documents that a command's options name, if they name any. `expect` has globs of files that will be read. */
export async function openSource(options: SourceOptions, expect?: readonly string[]): Promise<Documents | undefined> {
  const { from, ...others } = options;
  if (sourceFlag(others)) return (await import("./cluster.js")).openLiveSource(options);
  if (from === undefined) return undefined;
  // Reading bundles takes code that a run without one should not have to load.
  const { openDocuments } = await import("../sources/node/open.js");
  const progress = startProgress();
  const onProgress = (fraction: number): void => {
    if (fraction < 1) progress.update(`Reading ${from}: ${Math.floor(fraction * 100)}%`);
    else progress.clear();
  };
  return openDocuments(from, { expect, onProgress });
}
