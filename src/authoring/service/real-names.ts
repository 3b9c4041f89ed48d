// The kinds, the namespaces, the names and the labels that a source has.
import { dig, digText, isMap, isMark, type DataMap } from "../../base/values/data.js";
import type { Documents } from "../../eval/documents.js";
import { BUILT_IN_KINDS } from "../../kubernetes/known-kinds.js";
import type { KindRead } from "../../tools/troubleshoot/declaration.js";
import { unlessFailing } from "./focus.js";

/** After a first letter in lower case, the plurals. */
export function kindNames(documents: Documents | undefined, typed: string): string[] {
  const kinds = [...(unlessFailing(() => documents?.kinds()) ?? []), ...BUILT_IN_KINDS];
  return kinds.map(({ kind, plural }) => (/^[a-z]/.test(typed) ? plural : kind));
}

export function objectsOf(documents: Documents | undefined, kinds: readonly KindRead[]): DataMap[] {
  const batches = kinds.flatMap(
    ({ kind, namespace }) => unlessFailing(() => documents?.collection(kind, namespace))?.batches ?? [],
  );
  return batches.flatMap((batch) => unlessFailing(() => batch.read()) ?? []);
}

export const metadataOf = (objects: readonly unknown[], field: "name" | "namespace"): string[] =>
  objects.flatMap((object) => unlessFailing(() => digText(object, "metadata", field)) ?? []);

export function labelsOf(objects: readonly unknown[]): [key: string, value: string][] {
  const maps = objects.map((object) => unlessFailing(() => dig(object, "metadata", "labels"))).filter(isMap);
  return maps
    .flatMap((labels) => Object.entries(labels))
    .filter((label): label is [string, string] => typeof label[1] === "string" && !isMark(label[1]));
}
