// The exit status of the commands that run analyzers.
import type { Status } from "../tools/troubleshoot/result.js";
import { EXIT, type ExitStatus } from "./exit.js";

/** With those of `--fail-on`. */
export function failingStatuses(failOn: readonly Status[] = []): Status[] {
  return ["fail", "error", ...failOn, ...(failOn.includes("unmatched") ? ["unchecked" as const] : [])];
}

export function exitStatusOf(found: ReadonlySet<Status>, failing: readonly Status[]): ExitStatus {
  if (failing.some((status) => found.has(status))) return EXIT.no;
  return found.has("warn") || found.has("unchecked") ? EXIT.warnings : EXIT.ok;
}
