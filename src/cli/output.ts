import { formatData } from "../report/values.js";
import { print } from "./terminal.js";

/** Prints a result for `-o json` or `-o yaml`. */
export function printData(value: unknown, format: "json" | "yaml"): void {
  print(formatData(value, format));
}
