// Which parts of a map or a list are secret. `--explain` and error messages hide them, and `collect` does not save them.
import { dig, digList, isContainer, isMap, own, type Container, type DataMap } from "../values/data.js";
import { holdsSecretManifest } from "./secret-manifest.js";
import { findSecrets } from "./secrets-in-text.js";
import { namesCredential, namesPointer } from "./secrets.js";

/** Annotations in which tools keep a copy of the whole object. */
const OBJECT_COPY = /(?:last-applied-configuration|last-applied|k14s\.io\/original(?:-diff)?|cattle\.io\/applied)$/;

/** A text or a number that says more than yes or no. */
function isPlain(value: unknown): boolean {
  if (typeof value === "string") return value !== "" && value !== "true" && value !== "false";
  return value != null && typeof value !== "boolean" && !isContainer(value);
}

/**
 * A map under a credential's name holds none if it only points to one, as a volume's `secret` does, or describes one,
 * as a schema does. Its `value` or its `data` is one whatever stands beside it.
 */
function holdsCredential(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(holdsCredential);
  if (!isMap(value)) return isPlain(value);
  const data = own(value, "data");
  if (isPlain(own(value, "value")) || (isMap(data) && Object.values(data).some(isPlain))) return true;
  const pointsElsewhere = Object.keys(value).some(
    (key) => namesPointer(key) || key === "type" || key === "description",
  );
  return !pointsElsewhere && Object.values(value).some(isPlain);
}

/** Helm can keep a release, with its values and its Secrets, in a ConfigMap. */
function isHelmRelease(object: DataMap): boolean {
  const labels = dig(object, "metadata", "labels");
  return own(object, "kind") === "ConfigMap" && (dig(labels, "owner") === "helm" || dig(labels, "OWNER") === "TILLER");
}

/** The indexes of the arguments that those before them mark as secret, as `--password` does the next. */
function secretArguments(list: readonly unknown[]): Set<number> {
  // Each is made one plain word, which does not reach into the next. A secret inside one is found there.
  const words = list.map((item) =>
    typeof item === "string" && findSecrets(item).length === 0 ? item.replaceAll(/[^\w:=.-]|[:=]$/g, "_") : "_",
  );
  const stretches = findSecrets(words.join(" ")).reverse();
  const found = new Set<number>();
  let start = 0;
  for (const [index, word] of words.entries()) {
    while (stretches.length > 0 && stretches.at(-1)![1] <= start) stretches.pop();
    const [from = Infinity] = stretches.at(-1) ?? [];
    if (from < start + word.length) found.add(index);
    start += word.length + 1;
  }
  return found;
}

/** A container's `args` go on from its `command`. */
function commandMarksArguments(container: DataMap): boolean {
  const [command, args] = [digList(container, "command"), digList(container, "args")];
  const count = (list: unknown[]): number => secretArguments(list).size;
  return command.length > 0 && count([...command, ...args]) > count(command) + count(args);
}

/** An environment variable is `{name, value}`, and settings and patches are much like it. A taint's `key` names none. */
function namesOfValue(map: DataMap): unknown[] {
  const isTaint = Object.hasOwn(map, "effect") || Object.hasOwn(map, "operator");
  return [own(map, "name"), isTaint || own(map, "key"), Object.hasOwn(map, "op") && own(map, "path")];
}

const marksSecret = (name: unknown): boolean =>
  typeof name === "string" && (namesCredential(name) || OBJECT_COPY.test(name));

function isSecretField(map: DataMap, key: string): boolean {
  if (key === "data") return own(map, "kind") === "Secret" || isHelmRelease(map);
  // Only a Secret and its templates have the first. Nobody can tell what is in the second, and it is often a key store.
  if (key === "stringData" || key === "binaryData") return true;
  if (key === "args") return commandMarksArguments(map);
  const isMarked = key === "value" || key === "default" ? namesOfValue(map).some(marksSecret) : marksSecret(key);
  return isMarked && holdsCredential(map[key]);
}

/** Tells of a key or an index whether all that is under it is secret. */
export function secretKeysOf(container: Container): (key: string) => boolean {
  const isManifest = (value: unknown): boolean => typeof value === "string" && holdsSecretManifest(value);
  if (!Array.isArray(container)) return (key) => isSecretField(container, key) || isManifest(container[key]);
  const indexes =
    container.some((item) => typeof item === "string" && item.startsWith("-")) && secretArguments(container);
  return (key) => (indexes && indexes.has(Number(key))) || isManifest(container[Number(key)]);
}
