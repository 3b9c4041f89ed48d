// Finds secrets inside a longer text, such as a command line, a URL or a file of settings.
import { SECRET_FORMS } from "./forms.js";
import type { Stretch } from "./named-values.js";
import { HIDDEN } from "./secrets.js";

/** Every form has one of these, and most names and numbers have none. */
const MAY_HOLD_SECRET = /[:=<\s]|[\w-]{20}|\.com\//;

/** In order, and apart. */
export function findSecrets(text: string): Stretch[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const merged: Stretch[] = [];
  for (const [start, end] of SECRET_FORMS.flatMap(({ find }) => find(text)).sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

export function hideSecretsInText(text: string): string {
  let result = "";
  let copied = 0;
  for (const [start, end] of findSecrets(text)) {
    result += text.slice(copied, start) + HIDDEN;
    copied = end;
  }
  return result + text.slice(copied);
}
