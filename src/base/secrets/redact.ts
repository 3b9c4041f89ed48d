import { isContainer } from "../values/data.js";
import { secretKeysOf } from "./secrets-in-data.js";
import { hideSecretsInText } from "./secrets-in-text.js";
import { HIDDEN } from "./secrets.js";

/**
 * A copy without the secrets. Keys stay, so that a rule can still ask whether a Secret has one. The `known` secrets
 * need nothing to mark them.
 */
export function redact(value: unknown, known: readonly string[] = [], isSecret = false): unknown {
  if (isContainer(value)) {
    const isSecretKey = secretKeysOf(value);
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      redact(item, known, isSecret || isSecretKey(key)),
    ]);
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }
  if (value === null || value === "") return value;
  return isSecret ? HIDDEN : typeof value === "string" ? hideSecretsInText(value, known) : value;
}
