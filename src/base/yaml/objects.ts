import { dig, digText } from "../values/data.js";
import type { YamlNode } from "./node.js";

/** The items of a `List`, a `PodList` or a bare array. Undefined for anything else. */
export function listItems(document: unknown): unknown[] | undefined {
  if (Array.isArray(document)) return document;
  const items = dig(document, "items");
  // A kind of the user's own may end in "List" too, but its objects have names.
  const isList = digText(document, "kind")?.endsWith("List") && !digText(document, "metadata", "name");
  return isList && (items === null || Array.isArray(items)) ? (items ?? []) : undefined;
}

/** The objects that documents hold: a list stands for its items. */
export function expandLists(documents: readonly YamlNode[]): YamlNode[] {
  return documents.flatMap((node) => {
    if (!listItems(node.value)) return [node];
    return expandLists((Array.isArray(node.value) ? node : node.get("items")).items());
  });
}
