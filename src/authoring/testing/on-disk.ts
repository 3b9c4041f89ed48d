import path from "node:path";
import type { Source } from "../../base/diagnostics/source.js";
import { listFiles, readInputFile } from "../../sources/node/inputs.js";
import { openDocuments } from "../../sources/node/open.js";
import { filesInMemory, type MemoryTestOptions } from "./in-memory.js";
import type { FileSystem } from "./inputs.js";
import type { TestRun } from "./result.js";
import { runTestsIn } from "./run-tests.js";

const DISK: FileSystem = {
  resolve: (name, from) => (path.isAbsolute(name) ? name : path.join(path.dirname(from), name)),
  list: (name) => listFiles(name),
  read: (file, limits) => readInputFile(file, limits, path.relative(".", file)),
  open: (name, limits) => openDocuments(name, { limits }),
};

/** Runs files of RuleTests. The paths in each start from the folder in its `name`, on disk unless `files` are given. */
export function runTests(tests: readonly Source[], options: MemoryTestOptions = {}): Promise<TestRun> {
  return runTestsIn(options.files ? filesInMemory(options.files) : DISK, tests, options);
}
