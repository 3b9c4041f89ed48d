// What keeps a Secret's values out of a result.
import { fileSpan, type Source } from "../../base/diagnostics/source.js";
import type { Diagnostic } from "../../base/diagnostics/error.js";
import { HIDDEN } from "../../base/secrets/secrets.js";
import { dig, isContainer, isMap, setOwn } from "../../base/values/data.js";
import { perObject } from "../../base/values/memo.js";

export const isSecret = (object: unknown): boolean => dig(object, "kind") === "Secret";

const asSecret = perObject((source: Source): Source => ({ ...source, holdsSecret: () => true }));

/** Any line of a Secret may hold one of its values, if a key is misspelled or out of place. */
export function withoutExcerpt<Problem extends Diagnostic>(problem: Problem): Problem {
  const span = fileSpan(problem.span!);
  return { ...problem, span: { ...span, source: asSecret(span.source) } };
}

/** In place, for a custom resource that carries whole Secrets to another cluster. */
export function hideSecretsWithin(value: unknown): void {
  for (const data of isSecret(value) ? [dig(value, "data"), dig(value, "stringData")].filter(isMap) : []) {
    for (const key of Object.keys(data)) setOwn(data, key, HIDDEN);
  }
  if (isContainer(value)) Object.values(value).forEach(hideSecretsWithin);
}
