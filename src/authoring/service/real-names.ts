// The kinds, the namespaces, the names and the labels that a source has.
import { unlessUnreadable } from "../../base/diagnostics/unless-unreadable.js";
import { dig, digText, isMap, type DataMap } from "../../base/values/data.js";
import { isMark } from "../../base/values/removed.js";
import type { Documents } from "../../eval/documents.js";
import { BUILT_IN_KINDS } from "../../kubernetes/known-kinds.js";
import type { KindRead } from "../../tools/troubleshoot/declaration.js";

/** After a first letter in lower case, the plurals. */
export function kindNames(documents: Documents | undefined, typed: string): string[] {
  const kinds = [...(unlessUnreadable(() => documents?.kinds()) ?? []), ...BUILT_IN_KINDS];
  return kinds.map(({ kind, plural }) => (/^[a-z]/.test(typed) ? plural : kind));
}

export function objectsOf(documents: Documents | undefined, kinds: readonly KindRead[]): DataMap[] {
  const batches = kinds.flatMap(
    ({ kind, namespace }) => unlessUnreadable(() => documents?.collection(kind, namespace))?.batches ?? [],
  );
  return batches.flatMap((batch) => unlessUnreadable(() => batch.read()) ?? []);
}

export const metadataOf = (objects: readonly unknown[], field: "name" | "namespace"): string[] =>
  objects.flatMap((object) => unlessUnreadable(() => digText(object, "metadata", field)) ?? []);

export function labelsOf(objects: readonly unknown[]): [key: string, value: string][] {
  const maps = objects.map((object) => unlessUnreadable(() => dig(object, "metadata", "labels"))).filter(isMap);
  return maps
    .flatMap((labels) => Object.entries(labels))
    .filter((label): label is [string, string] => typeof label[1] === "string" && !isMark(label[1]));
}
