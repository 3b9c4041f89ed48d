// The files that the build made, which are in `dist/` or inside the executable. Only the built command can reach them.
import { Worker, type WorkerOptions } from "node:worker_threads";

/** scripts/launcher.cjs gives this to each chunk. */
declare const KWHEN_LAUNCHER: {
  has(name: string): boolean;
  read(name: string): Buffer;
  /** The text of a script that runs this chunk. */
  scriptFor(chunk: string): string;
};

/** A file by its path below `dist/`, such as `playground/index.html`. A path that could lead elsewhere names none. */
export function readBuiltFile(name: string): Buffer | undefined {
  const isPlain = name.split("/").every((part) => /^[\w@-][\w@.-]*$/.test(part));
  return isPlain && KWHEN_LAUNCHER.has(name) ? KWHEN_LAUNCHER.read(name) : undefined;
}

/** Runs `src/cli/workers/ENTRY.ts` in a new thread. */
export function startWorker(entry: string, options: Omit<WorkerOptions, "eval"> = {}): Worker {
  return new Worker(KWHEN_LAUNCHER.scriptFor(`worker-${entry}.js`), { ...options, eval: true });
}
