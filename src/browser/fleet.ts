export { formatFleet, type FleetFormat } from "../report/fleet.js";
export type { FleetSource } from "../tools/troubleshoot/fleet/analyzer.js";
export { analyzeFleet, mergeFleet, type Fleet, type FleetOptions } from "../tools/troubleshoot/fleet/index.js";
