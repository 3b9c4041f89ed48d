// What Cluster API's kinds have in common.
import type { DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { identityOf } from "../../kubernetes/object-name.js";
import { mapOf, record, refuseSlips, required, text, type Field } from "../../rules/fields.js";

export type TextMap = Readonly<Record<string, string>>;

export interface Metadata {
  readonly labels: TextMap;
  readonly annotations: TextMap;
}

export const API_VERSIONS = ["v1beta1", "v1beta2"];

export const isV1beta1 = (object: YamlNode): boolean => identityOf(object.value).version === "v1beta1";

/** As the API server would give an object that was applied there. */
export function inNamespace(object: DataMap, namespace: string): DataMap {
  return { ...object, metadata: { ...(object.metadata as DataMap), namespace } };
}

export const requiredText = required(text);

const LABELS = { labels: mapOf(text), annotations: mapOf(text) };
/** Of the objects that a template makes. */
export const METADATA: Field<Metadata> = record(LABELS, refuseSlips);
export const OWN_METADATA = record({ name: requiredText, ...LABELS }, refuseSlips);
