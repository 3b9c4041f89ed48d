// The options that several commands take, as their actions receive them.
import type { Limits } from "../base/diagnostics/limits.js";
import type { ExitStatus } from "./exit.js";

/** What a command does. It lives in `actions/` and is loaded only when the command runs. */
export type Action<Options> = (operands: string[], options: Options) => Promise<ExitStatus>;

export interface OutputOptions<Extra extends string = never> {
  readonly output: "text" | "json" | "yaml" | Extra;
}

/** The defaults, with those of `--limit`. */
export interface RunLimits {
  readonly limits: Limits;
}

export interface ClusterFlags extends RunLimits {
  readonly cluster?: boolean;
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly requestTimeout?: string;
}

/** The options that say where a cluster's documents come from. */
export interface SourceOptions extends ClusterFlags {
  readonly from?: readonly string[] | undefined;
}

/** The first of those options that was given, as it is written. */
export function sourceFlag({ from, cluster, kubeconfig, context, requestTimeout }: SourceOptions): string | undefined {
  const flags = { from, cluster, kubeconfig, context, "request-timeout": requestTimeout };
  const given = Object.entries(flags).find(([, value]) => value !== undefined);
  return given && `--${given[0]}`;
}

export interface LibraryFlag extends RunLimits {
  readonly library?: readonly string[];
}

export interface VariableFlag extends RunLimits {
  readonly var?: readonly string[] | undefined;
}

/** What specs are read with. */
export interface SpecInputOptions extends LibraryFlag, VariableFlag {
  readonly values?: string[];
  readonly set?: string[];
  readonly namespace?: string;
}
