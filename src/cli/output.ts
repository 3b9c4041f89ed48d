import { formatData, formatValue, isBare } from "../report/values.js";
import type { OutputOptions, RunLimits } from "./options.js";
import { isFile, print, printVerbatim } from "./terminal.js";

/** Prints a result for `-o json` or `-o yaml`. */
export function printData(value: unknown, format: "json" | "yaml"): void {
  print(formatData(value, format));
}

/** No reader takes an escape in bare text back, so a workflow command in it is escaped only where it may be obeyed. */
export function printValue(value: unknown, { output: format, limits }: OutputOptions & RunLimits): void {
  const mayBeObeyed = Boolean(process.env.GITHUB_ACTIONS) && !isFile(process.stdout);
  (isBare(value, format) && !mayBeObeyed ? printVerbatim : print)(formatValue(value, format, limits) || "\n");
}
