// Data as text, for the command and the REPL.
import type { Limits } from "../base/diagnostics/limits.js";
import { Budget } from "../base/values/budget.js";
import { isContainer } from "../base/values/data.js";
import { writeJson } from "../base/values/json.js";
import { printable } from "./terminal.js";
import { formatYaml } from "./yaml.js";

export type ValueFormat = "text" | "json" | "yaml";

export function formatData(value: unknown, format: "json" | "yaml", budget?: Budget): string {
  // What `printable` escapes, it escapes as JSON does.
  return format === "json" ? printable(writeJson(value, { pretty: true, budget })) : formatYaml(value, budget);
}

export const isBare = (value: unknown, format: ValueFormat): boolean => format === "text" && !isContainer(value);

/**
 * As text, a scalar is bare and the rest is YAML. The budget is for a value that holds the same part many times over,
 * which is small in memory but huge in print.
 */
export function formatValue(value: unknown, format: ValueFormat, limits?: Limits): string {
  if (isBare(value, format)) return printable(String(value));
  return formatData(value, format === "json" ? "json" : "yaml", new Budget(limits));
}
