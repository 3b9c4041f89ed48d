// Finds secrets inside a longer text, such as a command line, a URL or a file of settings.
import { decodeBase64 } from "../values/base64.js";
import { SECRET_FORMS } from "./forms.js";
import type { Finder, Stretch } from "./named-values.js";
import { holdsSecretManifest } from "./secret-manifest.js";
import { HIDDEN } from "./secrets.js";

/** Every form has one of these, and most names and numbers have none. */
const MAY_HOLD_SECRET = /[:=<$\s]|[\w-]{20}|\.com\//;

/** A shorter secret would be found everywhere, and the words around it would give it away. */
const LEAST_KNOWN_LENGTH = 4;

function findKnown(text: string, secret: string): Stretch[] {
  const found: Stretch[] = [];
  if (secret.length < LEAST_KNOWN_LENGTH) return found;
  for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) {
    found.push([at, at + secret.length]);
  }
  return found;
}

const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{24}[A-Za-z\d+/]*={0,2}/g;
const PRINTABLE = /^[\t\n\r -~]*$/;

/** Base64 of a text that has a secret. Its start tells text from a digest or a certificate. */
function findEncoded(text: string): Stretch[] {
  return Array.from(text.matchAll(BASE64)).flatMap(({ index, 0: encoded }): Stretch[] => {
    const decoded = PRINTABLE.test(atob(encoded.slice(0, 16))) && decodeBase64(encoded);
    const isSecret = decoded && (holdsSecretManifest(decoded) || findSecrets(decoded).length > 0);
    return isSecret ? [[index, index + encoded.length]] : [];
  });
}

const FINDERS: readonly Finder[] = [...SECRET_FORMS.map(({ find }) => find), findEncoded];

/** In order, and apart. The `known` ones need nothing to mark them. */
export function findSecrets(text: string, known: readonly string[] = []): Stretch[] {
  const mayHoldMarked = MAY_HOLD_SECRET.test(text);
  if (!mayHoldMarked && known.length === 0) return [];
  const marked = mayHoldMarked ? FINDERS.flatMap((find) => find(text)) : [];
  const merged: Stretch[] = [];
  for (const [start, end] of marked.concat(known.flatMap((one) => findKnown(text, one))).sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

export function hideSecretsInText(text: string, known: readonly string[] = []): string {
  let result = "";
  let copied = 0;
  for (const [start, end] of findSecrets(text, known)) {
    result += text.slice(copied, start) + HIDDEN;
    copied = end;
  }
  return result + text.slice(copied);
}
