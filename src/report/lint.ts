import type { FixedFile } from "../authoring/lint/fix/fix.js";
import type { LintResult } from "../authoring/lint/lint.js";
import type { Severity } from "../base/diagnostics/error.js";
import { locate } from "../base/diagnostics/source.js";
import { counted } from "../base/diagnostics/wording.js";
import { formatDiagnostic, formatLocation } from "./diagnostics.js";
import { printableLine, type Color, type Paint } from "./terminal.js";

const TALLIES: readonly (readonly [Severity, noun: string, Color])[] = [
  ["error", "error", "red"],
  ["warning", "warning", "yellow"],
  ["info", "note", "blue"],
];

function tally({ diagnostics }: LintResult, paint: Paint): string {
  const tallies = TALLIES.flatMap(([wanted, noun, color]) => {
    const { length } = diagnostics.filter(({ severity }) => severity === wanted);
    return length > 0 ? paint(color, counted(length, noun)) : [];
  });
  return tallies.join(", ") || paint("green", "no problems");
}

export function formatLint(result: LintResult, paint: Paint): string {
  const { diagnostics, files, skipped } = result;
  const others = skipped.length > 0 ? ` Skipped ${counted(skipped.length, "other file")}.` : "";
  const summary = `Linted ${counted(files.length, "file")}: ${tally(result, paint)}.${others}`;
  return [...diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, paint)), summary].join("\n\n");
}

const countFixed = (changed: readonly FixedFile[]): string =>
  `${counted(changed.flatMap(({ fixed }) => fixed).length, "problem")} in ${counted(changed.length, "file")}`;

/** A line for each fix, with its place in the file as it was, and then what is left. */
export function formatFixed(changed: readonly FixedFile[], remaining: LintResult, paint: Paint): string {
  if (changed.length === 0) return formatLint(remaining, paint);
  const lines = changed
    .flatMap(({ fixed }) => fixed)
    .map(({ span, title, code }) => {
      const place = paint("bold", formatLocation(locate(span)));
      return `${place}: ${paint("green", "fixed")}: ${printableLine(title)} ${paint("dim", `[${code}]`)}`;
    });
  return [...lines, `Fixed ${countFixed(changed)}.`, "", formatLint(remaining, paint)].join("\n");
}

/** Beside a diff. What would be left is only counted, as its places are in texts that no file has yet. */
export function formatPending(changed: readonly FixedFile[], remaining: LintResult, paint: Paint): string {
  const mended = changed.length > 0 ? countFixed(changed) : "nothing";
  return `\`--fix\` would mend ${mended}, and leave ${tally(remaining, paint)}.`;
}

/** For `-o json`. */
export function fixedData(changed: readonly FixedFile[]): object[] {
  return changed.flatMap(({ fixed }) => fixed.map(({ span, ...facts }) => ({ ...locate(span), ...facts })));
}
