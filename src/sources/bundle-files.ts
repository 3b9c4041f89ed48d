import { attempt, hintOf, KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { worded } from "../base/diagnostics/wording.js";
import { joinApiVersion } from "../base/values/api-version.js";
import { digText, isMap, own, type DataMap } from "../base/values/data.js";
import { isBlank, isPage } from "../base/yaml/objects.js";
import { parseDocuments, parseJson } from "../base/yaml/parse.js";
import { fullName, resolveKind } from "../kubernetes/kinds.js";
import type { KindInfo } from "../kubernetes/known-kinds.js";
import type { FileTree } from "./tree.js";

// Where a support bundle keeps things, and the shapes of its files.

export const RESOURCES = "cluster-resources";
export const CUSTOM_RESOURCES = `${RESOURCES}/custom-resources`;
/** Only in a bundle that `kwhen collect` made. */
export const RECORD_FILE = "kwhen-collection.json";

const EXTENSIONS = [".json", ".yaml"];

/** A kind's paths without an extension: a folder if it is namespaced, and else a file. */
export function pathsOf(kind: KindInfo): string[] {
  // The name comes from the bundle's own discovery, and must stay one name.
  const customName = fullName(kind).replaceAll("/", "_");
  return kind.bundleNames?.map((name) => `${RESOURCES}/${name}`) ?? [`${CUSTOM_RESOURCES}/${customName}`];
}

/** Globs of the files that may hold a kind's objects, for use before the bundle can say what the name means. */
export function globsOfKind(name: string, namespace = "*"): string[] {
  const kind = attempt(() => resolveKind(name, []));
  const stems =
    kind instanceof KwhenError ? [`${CUSTOM_RESOURCES}/${name.toLowerCase().replace(/y$/, "")}*`] : pathsOf(kind);
  return stems.flatMap((stem) => EXTENSIONS.flatMap((end) => [stem + end, `${stem}/${namespace}${end}`]));
}

export function withoutExtension(path: string): string {
  return path.replace(/\.(?:json|yaml)$/, "");
}

/** The `.json`, or failing that the `.yaml`: where there are both, they hold the same objects. */
export function findDataFile(tree: FileTree, stem: string): string | undefined {
  return EXTENSIONS.map((extension) => stem + extension).find((path) => tree.fileEntry(path));
}

/** From each namespace to its file in a kind's folder. */
export function filesByNamespace(tree: FileTree, folder: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const name of tree.names(folder)) {
    const namespace = withoutExtension(name);
    const path = name.startsWith(".") ? undefined : findDataFile(tree, `${folder}/${namespace}`);
    if (path) files.set(namespace, path);
  }
  return files;
}

function corrupt(source: Source, problem: string): KwhenError {
  return new KwhenError("corrupt-file", `${source.name} ${problem}`, { hint: "collect the bundle again" });
}

/** A result may show an error's message without its span, so the message has to name the file in the span's stead. */
export function namingFile<Parsed>({ name }: Source, parse: () => Parsed): Parsed {
  const parsed = attempt(parse);
  if (!(parsed instanceof KwhenError)) return parsed;
  const details = { span: parsed.span, hint: hintOf(parsed), namesFile: true };
  throw parsed.span ? new KwhenError(parsed.code, worded`${name}: ${parsed.wording}`, details) : parsed;
}

export function parseDataFile(source: Source, limits: Limits): unknown[] {
  if (isBlank(source)) throw corrupt(source, "is empty");
  const isJson = source.name.endsWith(".json");
  return namingFile(source, () => (isJson ? [parseJson(source, limits)] : parseDocuments(source, limits).documents));
}

/** A list, a bare array, or the one object that a collector was asked for. Go writes an empty array as `null`. */
function itemsOf(document: unknown): unknown {
  if (!isMap(document)) return document ?? [];
  if (digText(document, "metadata", "name")) return [document];
  const isList = Object.hasOwn(document, "items") || digText(document, "kind")?.endsWith("List");
  return isList ? (own(document, "items") ?? []) : undefined;
}

/** The objects of a kind's file, each given its `kind` and `apiVersion`. */
export function parseObjects(source: Source, kind: KindInfo, limits: Limits): DataMap[] {
  return parseDataFile(source, limits).flatMap((document) => {
    const items = itemsOf(document);
    if (!Array.isArray(items) || !items.every(isMap)) throw corrupt(source, `is not a list of ${fullName(kind)}`);
    if (isPage(document)) throw corrupt(source, "holds only one page of a list");
    const listVersion = digText(document, "kind") === "List" ? undefined : digText(document, "apiVersion");
    for (const item of items) {
      item.kind ||= kind.kind;
      item.apiVersion ||= listVersion || joinApiVersion(kind);
    }
    return items;
  });
}
