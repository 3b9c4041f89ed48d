// The exit status of the commands that run analyzers.
import type { Status } from "../tools/troubleshoot/result.js";
import { EXIT, type ExitStatus } from "./exit.js";

export interface FailingFlags {
  readonly failOn?: readonly Status[];
  readonly allowWarnings?: boolean;
}

export function failingStatuses({ failOn = [] }: FailingFlags): Status[] {
  return ["fail", "error", ...failOn, ...(failOn.includes("unmatched") ? ["unchecked" as const] : [])];
}

export function exitStatusOf(found: ReadonlySet<Status>, flags: FailingFlags): ExitStatus {
  if (failingStatuses(flags).some((status) => found.has(status))) return EXIT.no;
  return found.has("unchecked") || (found.has("warn") && !flags.allowWarnings) ? EXIT.warnings : EXIT.ok;
}
