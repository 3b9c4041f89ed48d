export { runTests, type MemoryTestOptions as TestOptions } from "../authoring/testing/in-memory.js";
export type { TestRun } from "../authoring/testing/result.js";
