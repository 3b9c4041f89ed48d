// The names that mark a secret, and what stands in its place.
import { isMark } from "../values/data.js";

/** Troubleshoot's mark for a redacted value. */
export const HIDDEN = "***HIDDEN***";

/** A rule may ask whether a value is hidden, by comparing it with the mark. That mark stands for any token too. */
export function isAskedFor(removed: unknown, written: unknown): boolean {
  return isMark(String(removed)) && (written === HIDDEN || written === String(removed));
}

const CREDENTIAL =
  /pass(?:word|wd|phrase)|(?:^|[^a-z]|db|pg|require|master)(?:pass|pwd?|auth)$|secret|token|credential|authorization$|[-_.]key$|(?:api|access|account|private|cert|license|encryption|signing|master|client|ssh|tls)[-_.]?key/i;
/** `adminPass`, but not `bypass`. */
const CAMEL_CASE_CREDENTIAL = /[a-z](?:Pass|Pwd?)$/;
const POINTER = /(?:name|namespace|ref|path|file|dir|ttl|seconds|enabled)$/i;

/** `secretName` and `tokenFile` say where a credential is, not what it is. */
export const namesPointer = (name: string): boolean => POINTER.test(name);

export function namesCredential(name: string): boolean {
  return (CREDENTIAL.test(name) || CAMEL_CASE_CREDENTIAL.test(name)) && !namesPointer(name);
}
