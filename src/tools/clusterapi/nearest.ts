// Which of several objects of one name a reference means. A provider's flavours, or two releases, may all be given.
import type { KwhenError } from "../../base/diagnostics/error.js";
import { fileAndLine } from "../../base/diagnostics/source.js";
import { listSome } from "../../base/diagnostics/wording.js";
import { groupBy } from "../../base/values/group-by.js";
import { sameData } from "../../base/values/identity.js";
import { perObject } from "../../base/values/memo.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { describeObject, identityOf, namespaceOf } from "../../kubernetes/object-name.js";

const MOST_PLACES = 4;

export const fileOf = ({ source }: YamlNode): string => source.name;
const folderOf = (node: YamlNode): string => fileOf(node).replace(/[^/\\]*$/, "");

const placed = perObject((objects: readonly YamlNode[]) => ({
  byFile: groupBy(objects, fileOf),
  byFolder: groupBy(objects, folderOf),
}));

/** Those in the file of `from`, or else in its folder, or else all. */
export function closestTo(objects: readonly YamlNode[], from: YamlNode): readonly YamlNode[] {
  if (objects.length < 2) return objects;
  const { byFile, byFolder } = placed(objects);
  return byFile.get(fileOf(from)) ?? byFolder.get(folderOf(from)) ?? objects;
}

export const areAlike = perObject((objects: readonly YamlNode[]): boolean =>
  objects.every(({ value }) => sameData(value, objects[0]!.value)),
);

/** Undefined if there is none, or if the closest ones differ. */
export function nearestOf(objects: readonly YamlNode[], from: YamlNode): YamlNode | undefined {
  const closest = closestTo(objects, from);
  return areAlike(closest) ? closest[0] : undefined;
}

/** `ClusterClass default/metal is at a.yaml:1, b.yaml:1` */
export const describePlaces = perObject((objects: readonly YamlNode[]): string => {
  const { value } = objects[0]!;
  const places = objects.map(({ span }) => fileAndLine(span));
  return `${describeObject({ ...identityOf(value), namespace: namespaceOf(value) })} is at ${listSome(places, MOST_PLACES)}`;
});

export function undecided(objects: readonly YamlNode[], reference: YamlNode, what = "they"): KwhenError {
  const hint = "name only the files that belong together, or keep those in a file or a folder of their own";
  return reference.error("duplicate-object", `${describePlaces(objects)}, and ${what} differ`, hint);
}
