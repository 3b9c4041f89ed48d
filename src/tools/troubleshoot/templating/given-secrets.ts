// The secrets among the values and the variables of a run, which their names or their forms give away.
import { Previewer } from "../../../base/secrets/preview.js";
import { redact } from "../../../base/secrets/redact.js";
import { findSecrets } from "../../../base/secrets/secrets-in-text.js";
import { HIDDEN } from "../../../base/secrets/secrets.js";
import { encodeBase64 } from "../../../base/values/base64.js";
import { isContainer, own, type DataMap } from "../../../base/values/data.js";
import { goInt, Int } from "../../../dialects/template/values/types.js";

export type Hide = (text: string) => string;

/** `--set password=123456` gives one of Go's integers, which is one value, though it is an object. */
const hasParts = (value: unknown): value is DataMap => isContainer(value) && !(value instanceof Int);

function mapParts(container: DataMap, change: (part: unknown, key: string) => unknown): unknown {
  const entries = Object.entries(container).map(([key, part]) => [key, change(part, key)]);
  return Array.isArray(container) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
}

const asPlainData = (value: unknown): unknown =>
  hasParts(value) ? mapParts(value, asPlainData) : value instanceof Int ? String(value) : value;

/** `masked` has something else of the same type for each secret, so that a template can still work with it. */
export function maskSecrets(given: DataMap = {}): { masked: DataMap; secrets: string[] } {
  const secrets: string[] = [];
  const mask = (value: unknown, redacted: unknown): unknown => {
    if (hasParts(value)) return mapParts(value, (part, key) => mask(part, own(redacted as DataMap, key)));
    const text = String(value);
    if (typeof value === "boolean" || String(redacted) === text) return value;
    if (redacted === HIDDEN) secrets.push(text);
    else for (const stretch of findSecrets(text)) secrets.push(text.slice(...stretch));
    return value instanceof Int ? goInt(1, value.type) : typeof value === "number" ? 1 : redacted;
  };
  return { masked: mask(given, redact(asPlainData(given))) as DataMap, secrets };
}

export function previewerOf(secrets: readonly string[]): Previewer {
  const previewer = new Previewer();
  previewer.learn(secrets, true);
  return previewer;
}

/**
 * Any condition or message may read a variable as it runs, so its secrets are looked for in the texts that come out.
 * Undefined if there are none.
 */
export function hidingSecretVariables(variables: DataMap | undefined): Hide | undefined {
  const { secrets } = maskSecrets(variables);
  const previewer = previewerOf([...secrets, ...secrets.map(encodeBase64)]);
  return secrets.length > 0 ? (text) => previewer.showPart({ text }) : undefined;
}
