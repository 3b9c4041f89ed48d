// Analyzes each source whose name it is sent. A bug ends the thread, and so becomes that source's error.
import { parentPort, workerData } from "node:worker_threads";
import type { Diagnostic } from "../../base/diagnostics/error.js";
import { perObject } from "../../base/values/memo.js";
import { formatDiagnostic } from "../../report/diagnostics.js";
import { bundleAt } from "../../sources/node/bundles.js";
import { analyzerFor, type FleetInputs } from "../fleet/inputs.js";
import type { Reply } from "../fleet/pool.js";

const inputs = workerData as FleetInputs;
const analyzer = analyzerFor(inputs);
const formatNote = perObject((note: Diagnostic) => formatDiagnostic(note));

parentPort!.on("message", async (name: string) => {
  const { results, notes } = await analyzer.analyze(bundleAt(name, { limits: inputs.options.limits }));
  parentPort!.postMessage({ results, notes: notes.map(formatNote) } satisfies Reply);
});
