// Analyzes each source whose name it is sent. A bug ends the thread, and so becomes that source's error.
import { workerData } from "node:worker_threads";
import type { Diagnostic } from "../../base/diagnostics/error.js";
import { perObject } from "../../base/values/memo.js";
import { formatDiagnostic } from "../../report/diagnostics.js";
import { bundleAt } from "../../sources/node/bundles.js";
import { analyzerFor, type FleetInputs } from "../fleet/inputs.js";
import type { Reply } from "../fleet/pool.js";
import { takeJobs } from "../threads/take-jobs.js";

const inputs = workerData as FleetInputs;
const analyzer = analyzerFor(inputs);
const formatNote = perObject((note: Diagnostic) => formatDiagnostic(note));

takeJobs(async (name: string): Promise<Reply> => {
  const { results, notes } = await analyzer.analyze(bundleAt(name, { limits: inputs.options.limits }));
  return { results, notes: notes.map(formatNote) };
});
