// What counts as a secret. `--explain` and error messages hide it, and `collect` does not save it.
import { dig, isContainer, isMap, own, type DataMap } from "../values/data.js";

/** Troubleshoot's mark for a redacted value. */
export const HIDDEN = "***HIDDEN***";

const CREDENTIAL =
  /pass(?:word|wd|phrase)|(?:^|[^a-z]|db|pg)(?:pass|pwd|auth)$|secret|token|credential|authorization$|[-_.]key$|(?:api|access|account|private|cert|license|encryption|signing|master|client|ssh|tls)[-_.]?key/i;
/** `adminPass`, but not `bypass`. */
const CAMEL_CASE_CREDENTIAL = /[a-z](?:Pass|Pwd)$/;
/** `secretName` and `tokenFile` say where a credential is, not what it is. */
const POINTER = /(?:name|namespace|ref|path|file|dir|ttl|seconds|enabled)$/i;
/** Annotations in which tools keep a copy of the whole object. */
const OBJECT_COPY = /(?:last-applied-configuration|last-applied|k14s\.io\/original(?:-diff)?|cattle\.io\/applied)$/;

export function namesCredential(name: string): boolean {
  return (CREDENTIAL.test(name) || CAMEL_CASE_CREDENTIAL.test(name)) && !POINTER.test(name);
}

/** A text or a number that says more than yes or no. */
function isPlain(value: unknown): boolean {
  if (typeof value === "string") return value !== "" && value !== "true" && value !== "false";
  return value != null && typeof value !== "boolean" && !isContainer(value);
}

/**
 * A map under a credential's name holds none if it only points to one, as a volume's `secret` does, or describes one,
 * as a schema does.
 */
function holdsCredential(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isPlain);
  if (!isMap(value)) return isPlain(value);
  const pointsElsewhere = Object.keys(value).some(
    (key) => POINTER.test(key) || key === "type" || key === "description",
  );
  return !pointsElsewhere && Object.values(value).some(isPlain);
}

/** Helm can keep a release, with its values and its Secrets, in a ConfigMap. */
function isHelmRelease(object: DataMap): boolean {
  const labels = dig(object, "metadata", "labels");
  return own(object, "kind") === "ConfigMap" && (dig(labels, "owner") === "helm" || dig(labels, "OWNER") === "TILLER");
}

/** Whether all that a map holds under this key is secret. */
export function isSecretField(map: DataMap, key: string): boolean {
  if (key === "data" || key === "stringData") return own(map, "kind") === "Secret" || isHelmRelease(map);
  // Nobody can tell what is in it, and it is often a key store.
  if (key === "binaryData") return true;
  // An environment variable or a header is `{name, value}`.
  const name = key === "value" ? own(map, "name") : key;
  return typeof name === "string" && (namesCredential(name) || OBJECT_COPY.test(name)) && holdsCredential(map[key]);
}

/** Whether an element of a list is secret, as the argument after `--password` is. */
export function isSecretElement(list: readonly unknown[], index: number): boolean {
  const [flag, value] = [list[index - 1], list[index]];
  const isFlag = typeof flag === "string" && /^--?[\w.-]{1,100}$/.test(flag) && namesCredential(flag);
  return isFlag && typeof value === "string" && !value.startsWith("--");
}
