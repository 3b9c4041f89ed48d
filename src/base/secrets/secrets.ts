// The names that mark a secret, and what stands in its place.
import { isMark } from "../values/removed.js";

/** Troubleshoot's mark for a redacted value. */
export const HIDDEN = "***HIDDEN***";

/** A rule may ask whether a value is hidden, by comparing it with the mark. That mark stands for any token too. */
export function isAskedFor(removed: unknown, written: unknown): boolean {
  return isMark(String(removed)) && (written === HIDDEN || written === String(removed));
}

const CREDENTIAL = new RegExp(
  [
    "pass(?:word|wd|phrase|code)|secret|token|credential|(?:creds|authorization)$",
    String.raw`(?:^|[^a-z]|db|pg|sql|redis|smtp|require|master|admin|root|user|bind|store|key)(?:pass|pwd?|auth)\d*$`,
    "(?:^|[^a-z])(?:cookie|salt|pepper|psk)$",
    "[-_.]key$|(?:api|access|account|private|cert|license|encryption|signing|master|client|ssh|tls)[-_.]?key",
    "(?:auth|app|admin|root|shared|session|hmac|service|storage|unseal)key$",
  ].join("|"),
  "i",
);
/** `adminPass` and `DB_PASS_PROD`, but not `bypass` or `pass_max_days`. */
const CREDENTIAL_BY_CASE = /[a-z](?:Pass|Pwd?|Cookie|Salt|Psk)$|_(?:PASS|PWD?)_(?!THR)/;
const POINTER = /(?:name|namespace|ref|path|file|dir|ttl|seconds|enabled)$/i;
/** These name a Secret, or say how a credential is made or kept. */
const ABOUT_CREDENTIAL =
  /^existing\w{0,40}Secret(?:\w{0,40}Key)?$|PullSecrets$|(?:type|length|policy|provider|backend)$/i;

/** `secretName` and `tokenFile` say where a credential is, not what it is. */
export const namesPointer = (name: string): boolean => POINTER.test(name);

export function namesCredential(name: string): boolean {
  return (
    (CREDENTIAL.test(name) || CREDENTIAL_BY_CASE.test(name)) && !namesPointer(name) && !ABOUT_CREDENTIAL.test(name)
  );
}
