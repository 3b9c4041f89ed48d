// What a source's API discovery says that the cluster serves.
import { digList, digText } from "../base/values/data.js";
import { groupBy } from "../base/values/group-by.js";

/** From each group and version to its resources, subresources too. Several sources may each list some of them. */
export function resourcesByApiVersion(resourceLists: readonly unknown[]): ReadonlyMap<string, readonly unknown[]> {
  const grouped = groupBy(resourceLists, (list) => digText(list, "groupVersion") ?? "");
  return new Map([...grouped].map(([name, lists]) => [name, lists.flatMap((list) => digList(list, "resources"))]));
}
