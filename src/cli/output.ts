import type { Budget } from "../base/values/budget.js";
import { writeJson } from "../base/values/json.js";
import { printable } from "../report/terminal.js";
import { formatYaml } from "../report/yaml.js";
import { print } from "./terminal.js";

export function formatData(value: unknown, format: "json" | "yaml", budget?: Budget): string {
  // What `printable` escapes, it escapes as JSON does.
  return format === "json" ? printable(writeJson(value, { pretty: true, budget })) : formatYaml(value, budget);
}

/** Prints a result for `-o json` or `-o yaml`. */
export function printData(value: unknown, format: "json" | "yaml"): void {
  print(formatData(value, format));
}
