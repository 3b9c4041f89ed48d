import { listSome } from "../base/diagnostics/wording.js";
import type { ExplainedPart } from "../eval/explanation.js";
import type { Explanation } from "../eval/program.js";
import { printableLine, type Paint } from "./terminal.js";

function formatPart({ expression, value, parts }: ExplainedPart, margin: string, paint: Paint): string[] {
  const shown = value === undefined ? paint("red", "error") : paint("cyan", printableLine(value));
  const line =
    expression === undefined
      ? `${paint("dim", "for")} ${shown}`
      : `${printableLine(expression)} ${paint("dim", "→")} ${shown}`;
  return [margin + line, ...formatParts(parts, `${margin}  `, paint)];
}

/** Each part with its value, and under it the parts that it was made from. */
export function formatParts(parts: readonly ExplainedPart[], margin: string, paint: Paint): string[] {
  return parts.flatMap((part) => formatPart(part, margin, paint));
}

export const MOST_ORIGINS = 5;

/** The files that were read, and then the parts. */
export function formatExplanation({ origins, parts }: Pick<Explanation, "origins" | "parts">, paint: Paint): string[] {
  const from = origins.length > 0 ? [paint("dim", `from ${printableLine(listSome(origins, MOST_ORIGINS))}`)] : [];
  return [...from, ...formatParts(parts, "", paint)];
}
