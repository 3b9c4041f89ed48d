import { KwhenError } from "../diagnostics/error.js";
import { startOf, type Source } from "../diagnostics/source.js";
import { dig, digList, digText, isMap } from "../values/data.js";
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

export const isBlank = ({ text }: Source): boolean => !/\S/.test(text);

/** The API server gives a token for the next page with each page of a list but the last. */
export const isPage = (list: unknown): boolean => Boolean(digText(list, "metadata", "continue"));

/** kubectl writes a list's `apiVersion`, then its `items` and then its `kind`, and YAML that stops early is still YAML. */
function isCutOff(document: unknown): boolean {
  const kind = digText(document, "kind") ?? "";
  if (!isMap(document) || !["", "L", "Li", "Lis"].includes(kind) || digText(document, "metadata", "name")) return false;
  if (!Object.hasOwn(document, "apiVersion")) return digText(digList(document, "items")[0], "apiVersion") !== undefined;
  return Object.hasOwn(document, "items") || Object.keys(document).length === 1;
}

/** The error for a document that holds only a part of the objects that it was meant to. */
export function partialListError(document: unknown, name: string): KwhenError | undefined {
  const items = listItems(document);
  if (items && isPage(document)) {
    return new KwhenError("corrupt-file", `${name} holds only one page of a list: it has \`metadata.continue\``, {
      hint: "save it with `kubectl get -o yaml`, which fetches every page, or remove `continue` if all pages are there",
    });
  }
  if (isCutOff(document)) {
    return new KwhenError("corrupt-file", `${name} looks cut off: its list of items has no \`kind: List\``, {
      hint: "save it again, or add `kind: List` if it is whole",
    });
  }
  let error: KwhenError | undefined;
  for (const item of items ?? []) error ??= partialListError(item, name);
  return error;
}

/** An export that fails leaves an empty file, and what it should hold is not known. */
export function refuseBlank(source: Source): void {
  // A template may well render as nothing.
  if (source.origin || !isBlank(source)) return;
  throw new KwhenError("empty", `${source.name} is empty`, {
    span: startOf(source),
    namesFile: true,
    hint: "check what was meant to write it; if it is meant to hold nothing, remove it or put a comment in it",
  });
}

/** For the documents of a file of objects, which must hold all that it was meant to. */
export function requireWhole(source: Source, documents: readonly unknown[]): void {
  refuseBlank(source);
  const error = partialListError(documents, source.name);
  if (error) throw error;
}
