// What keeps a Secret's values out of a result.
import type { Diagnostic } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { fileSpan, type Source } from "../../base/diagnostics/source.js";
import { HIDDEN } from "../../base/secrets/secrets.js";
import { Budget } from "../../base/values/budget.js";
import { dig, isContainer, isMap, setOwn, type DataMap } from "../../base/values/data.js";
import { perObject } from "../../base/values/memo.js";
import { isNumeric } from "../../base/values/number.js";
import { showValue } from "../../dialects/go/wording.js";
import type { Fault } from "./faults.js";

export const isSecret = (object: unknown): boolean => dig(object, "kind") === "Secret";

const asSecret = perObject((source: Source): Source => ({ ...source, holdsSecret: () => true }));

/** Any line of a Secret may hold one of its values, if a key is misspelled or out of place. */
export function withoutExcerpt<Problem extends Diagnostic>(problem: Problem): Problem {
  const span = fileSpan(problem.span!);
  return { ...problem, span: { ...span, source: asSecret(span.source) } };
}

/** The `data` and `stringData` of the whole Secrets that a custom resource carries to another cluster. */
function secretDataWithin(value: unknown, found: DataMap[] = []): DataMap[] {
  if (!isContainer(value)) return found;
  if (isSecret(value)) found.push(...[dig(value, "data"), dig(value, "stringData")].filter(isMap));
  for (const part of Object.values(value)) secretDataWithin(part, found);
  return found;
}

/** In place. */
export function hideSecretsWithin(value: unknown): void {
  for (const data of secretDataWithin(value)) {
    for (const key of Object.keys(data)) setOwn(data, key, HIDDEN);
  }
}

/** A shorter text would be found inside the message's own words. */
const TELLING_LENGTH = 4;

/** The server quotes a value that it refuses, and a rule's own message may hold one as it is. */
export function withoutSecretValues(faults: Fault[], resources: readonly unknown[], limits: Limits): Fault[] {
  const values = faults.length > 0 ? secretDataWithin(resources).flatMap((data) => Object.values(data)) : [];
  const spellings = values
    .flatMap((value) =>
      typeof value === "string" ? [showValue(value), value] : isNumeric(value) ? showValue(value) : [],
    )
    .filter((text) => text.length >= TELLING_LENGTH)
    .sort((a, b) => b.length - a.length);
  if (spellings.length === 0) return faults;
  const budget = new Budget(limits);
  const hide = (message: string): string => {
    budget.scanText(spellings.length * message.length);
    return spellings.reduce((text, secret) => text.replaceAll(secret, HIDDEN), message);
  };
  return faults.map((fault) => ({
    ...fault,
    message: hide(fault.message),
    hint: typeof fault.hint === "string" ? hide(fault.hint) : fault.hint,
  }));
}
