// Node's heap, for `watchHeap` in each thread. Its modules are loaded on first use, as a short run needs none of them.
import type { Heap } from "../base/diagnostics/heap.js";
import { lazy } from "../base/values/memo.js";

const MEBIBYTE = 2 ** 20;

/** Garbage included. Past this share of the heap it is collected. */
const MOST_USED = 0.9;
/** V8 gives up once several collections in a row leave 80% in use. */
const MOST_KEPT = 0.78;
/** Node's own choice of a heap is never smaller. */
const SMALLEST_DEFAULT = 64 * MEBIBYTE;

const optionsVariable = (): string => (process.getBuiltinModule("node:sea").isSea() ? "KWHEN_NODEJS" : "NODE_OPTIONS");

/** V8 tells its limit only with that for new objects added, which differs from one release to the next. */
const givenSize = lazy((): number | undefined => {
  const options = [process.env[optionsVariable()], ...process.execArgv].join(" ");
  const given = [...options.matchAll(/--max[-_]old[-_]space[-_]size=([1-9]\d*)/g)].at(-1)?.[1];
  return given === undefined ? undefined : Number(given) * MEBIBYTE;
});

const defaultSize = lazy((): number => {
  const ofWorker = process.getBuiltinModule("node:worker_threads").resourceLimits.maxOldGenerationSizeMb;
  return ofWorker ? ofWorker * MEBIBYTE : 0.9 * process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
});

const size = (): number => givenSize() ?? defaultSize();

function fits(bytes: number, share: number): boolean {
  const needed = (process.getBuiltinModule("node:v8").getHeapStatistics().used_heap_size + bytes) / share;
  return needed <= (givenSize() ?? SMALLEST_DEFAULT) || needed <= size();
}

const collector = lazy((): ((options?: { type: "minor" }) => void) => {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  // Else V8 may allocate what is made for each object among the old ones, where it keeps that object's file alive.
  setFlagsFromString("--no-allocation-site-pretenuring");
  setFlagsFromString("--expose-gc");
  return process.getBuiltinModule("node:vm").runInNewContext("gc");
});

/** After a change of V8's flags, the code cache serves no further chunk, which a short run would feel. */
const PARSED_IN_A_SHORT_RUN = 8 * MEBIBYTE;
let parsedCharacters = 0;

export const NODE_HEAP: Heap = {
  hasRoom: (bytes) => fits(bytes, MOST_USED),
  makeRoom(bytes) {
    collector()();
    return fits(bytes, MOST_KEPT);
  },
  beforeLargeParse(characters) {
    if ((parsedCharacters += characters) > PARSED_IN_A_SHORT_RUN) collector()({ type: "minor" });
  },
  get hint() {
    const mebibytes = Math.round(size() / MEBIBYTE);
    const larger = `${optionsVariable()}=--max-old-space-size=${4 * mebibytes}`;
    return `give Node a heap of more than ${mebibytes} MiB, as with \`${larger}\`, or make the input or the rule smaller`;
  },
};
