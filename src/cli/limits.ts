// `--limit NAME=VALUE`.
import { KwhenError } from "../base/diagnostics/error.js";
import { DEFAULT_LIMITS, limitsOf, type Limits } from "../base/diagnostics/limits.js";
import { suggestChoice } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { parseQuantity } from "../base/values/quantity.js";

export const LIMIT_NAMES = Object.keys(DEFAULT_LIMITS);

/** A Kubernetes quantity, which may also have groups of digits, as messages do, and a `B` after its unit. */
function parseAmount(written: string): number | undefined {
  const quantity = written.replaceAll(/(?<=\d)[_,](?=\d{3}(?!\d))/g, "").replace(/(?<=[kMGT]|i)B$/, "");
  // A small `m` is a thousandth, but is meant as a million.
  const amount = quantity.endsWith("m") ? undefined : parseQuantity(quantity);
  return typeof amount === "number" && Number.isSafeInteger(amount) && amount > 0 ? amount : undefined;
}

/** The limits of a run. Every command gets its own from here. */
export function readLimits(assignments: readonly string[] = []): Limits {
  const limits: Record<string, number> = {};
  for (const assignment of assignments) {
    const [, name = "", written] = /^([^=]*)(?:=([^]*))?$/.exec(assignment)!;
    if (!LIMIT_NAMES.includes(name)) {
      throw new KwhenError("usage", `there is no limit ${quote(name)}`, { hint: suggestChoice(name, LIMIT_NAMES) });
    }
    if (name in limits) {
      throw new KwhenError("usage", `--limit ${name} is given twice`, { hint: "a limit has one value: leave one out" });
    }
    const amount = parseAmount(written ?? "");
    if (amount === undefined) {
      throw new KwhenError("usage", `${quote(`--limit ${assignment}`)} does not give a whole number above 0`, {
        hint: `write it like \`${name}=100_000\`, \`${name}=1e9\`, \`${name}=500M\` or \`${name}=2Gi\``,
      });
    }
    limits[name] = amount;
  }
  return limitsOf({ limits });
}
