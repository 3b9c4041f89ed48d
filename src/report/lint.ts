import type { LintResult } from "../authoring/lint/lint.js";
import type { Severity } from "../base/diagnostics/error.js";
import { counted } from "../base/diagnostics/wording.js";
import { formatDiagnostic } from "./diagnostics.js";
import type { Color, Paint } from "./terminal.js";

const TALLIES: readonly (readonly [Severity, noun: string, Color])[] = [
  ["error", "error", "red"],
  ["warning", "warning", "yellow"],
  ["info", "note", "blue"],
];

export function formatLint({ diagnostics, files, skipped }: LintResult, paint: Paint): string {
  const tallies = TALLIES.flatMap(([wanted, noun, color]) => {
    const { length } = diagnostics.filter(({ severity }) => severity === wanted);
    return length > 0 ? paint(color, counted(length, noun)) : [];
  });
  const others = skipped.length > 0 ? ` Skipped ${counted(skipped.length, "other file")}.` : "";
  const summary = `Linted ${counted(files.length, "file")}: ${tallies.join(", ") || paint("green", "no problems")}.${others}`;
  return [...diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, paint)), summary].join("\n\n");
}
