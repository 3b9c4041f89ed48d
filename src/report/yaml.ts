import type { Budget } from "../base/values/budget.js";
import { writeYaml } from "../base/yaml/write.js";
import { escapeWorkflowCommands, printable } from "./terminal.js";

const escaped = (text: string): string => escapeWorkflowCommands(printable(text));

/** YAML that is harmless on a terminal and in a CI log. Only in double quotes does an escape keep the value. */
export function formatYaml(value: unknown, budget?: Budget): string {
  return escaped(writeYaml(value, { budget, needsQuotes: (text) => escaped(text) !== text }));
}
