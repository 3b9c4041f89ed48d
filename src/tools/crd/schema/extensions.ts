// Checks a value against the keywords that Kubernetes adds, other than rules.
import { isMap } from "../../../base/values/data.js";
import { dataKey } from "../../../base/values/identity.js";
import { propertyOf, valuesOf, type Schema } from "../../../dialects/openapi/schema.js";
import { addAll, duplicate, invalid, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import { checkEmbedded } from "../metadata.js";
import { listKeyOf } from "./change.js";

type PartVisitor = (value: unknown, schema: Schema, path: FieldPath, key: string | number) => void;

/** The items or fields of a value that its schema describes. From here on the server puts a map's keys in brackets. */
export function visitParts(parent: unknown, schema: Schema, path: FieldPath, visit: PartVisitor): void {
  const { items } = schema;
  if (Array.isArray(parent) && items) parent.forEach((item, index) => visit(item, items, path.key(index), index));
  if (!isMap(parent)) return;
  const values = valuesOf(schema);
  for (const key of Object.keys(parent)) {
    const property = propertyOf(schema, key);
    if (property) visit(parent[key], property, path.child(key), key);
    else if (values) visit(parent[key], values, path.key(key), key);
  }
}

type NodeCheck = (value: unknown, schema: Schema, path: FieldPath) => Iterable<Fault>;

function everywhere(check: NodeCheck): (...args: Parameters<NodeCheck>) => Fault[] {
  return (...root) => {
    const faults: Fault[] = [];
    const visit = (value: unknown, schema: Schema, path: FieldPath): void => {
      if (typeof value !== "object") return;
      addAll(faults, check(value, schema, path));
      visitParts(value, schema, path, visit);
    };
    visit(...root);
    return faults;
  };
}

export const checkEmbeddedResources = everywhere((value, schema, path) =>
  schema["x-kubernetes-embedded-resource"] && isMap(value) ? checkEmbedded(value, path) : [],
);

/** A repeated value is reported once, where it comes for the second time. */
export const checkListTypes = everywhere((list, schema, path) => {
  const listType = schema["x-kubernetes-list-type"];
  if (!Array.isArray(list) || (listType !== "set" && listType !== "map")) return [];
  const stray = listType === "map" ? list.findIndex((item) => item !== null && !isMap(item)) : -1;
  if (stray >= 0) return [invalid(path.key(stray), list[stray], "must be an object for an array of list-type map")];
  const counts = new Map<string, number>();
  return list.flatMap((item, index) => {
    const identity = listType === "map" ? listKeyOf(item, schema) : item;
    const key = dataKey(identity);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return counts.get(key) === 2 ? duplicate(path.key(index), identity) : [];
  });
});
