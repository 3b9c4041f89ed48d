import { basename, join } from "pathe";
import { KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { compareText } from "../base/values/text.js";
import { parseTime, Time } from "../base/values/time.js";
import { requireWhole } from "../base/yaml/objects.js";
import { parseDocuments } from "../base/yaml/parse.js";
import type { Documents } from "../eval/documents.js";
import { namingFile, RECORD_FILE } from "./bundle-files.js";
import { BundleLayout } from "./bundle.js";
import { DATA_FILE } from "./input-file.js";
import { ManifestLayout } from "./manifests.js";
import { savedDocuments, type ManifestFile } from "./saved.js";
import { NOTHING_TO_LOAD, type FolderEntry, type Loader } from "./store.js";
import { FileTree } from "./tree.js";

export interface Store {
  readonly name: string;
  readonly top: FolderEntry;
  readonly loader?: Loader;
  /** A lone folder at the top is only the wrapping, as is usual in an archive. */
  readonly isWrapped: boolean;
}

interface Root {
  /** Its name below the top, or `""` for the top itself. */
  readonly name: string;
  readonly folder: FolderEntry;
}

export const VERSION_FILE = "version.yaml";
const BUNDLE_FOLDERS = ["cluster-resources", "cluster-info", "host-collectors"];

export function isBundle({ folder }: Pick<Root, "folder">): boolean {
  const children = folder.children();
  if (BUNDLE_FOLDERS.some((name) => children.has(name) && children.get(name)!.type !== "file")) return true;
  // Manifests may have a version.yaml of their own.
  const version = children.get(VERSION_FILE);
  return version?.type === "file" && /troubleshoot\.(?:sh|replicated\.com)\//.test(version.read(VERSION_FILE).text);
}

function findRoot({ name, top, isWrapped }: Store): Root {
  const whole = { name: "", folder: top };
  if (isBundle(whole)) return whole;
  const visible = [...top.children()].filter(([child]) => !child.startsWith("."));
  const folders = visible.flatMap(([child, entry]) => (entry.type === "folder" ? { name: child, folder: entry } : []));
  const bundles = folders.filter(isBundle);
  if (bundles.length > 1) {
    const names = bundles.map((bundle) => bundle.name).sort(compareText);
    throw new KwhenError("ambiguous-source", `${name} holds several bundles: ${names.join(", ")}`, {
      hint: "give one of them",
    });
  }
  return bundles[0] ?? (isWrapped && visible.length === 1 ? folders[0] : undefined) ?? whole;
}

function checkNotEmpty(name: string, tree: FileTree): void {
  let archive: string | undefined;
  for (const file of tree.walk()) {
    if (!/\.(?:tar\.gz|tgz)$/.test(file)) return;
    archive = file;
  }
  throw new KwhenError("empty-source", `${name} ${archive ? "holds nothing but archives" : "is empty"}`, {
    hint: archive ? `give the archive itself: ${join(name, archive)}` : "give a support bundle, or manifests",
  });
}

function manifestsIn(name: string, tree: FileTree, limits: Limits): ManifestLayout {
  const parse = (file: string): ManifestFile => {
    const origin = join(name, file);
    const source = tree.file(file, origin);
    if (!source) return { origin, documents: [] };
    const { documents } = namingFile(source, () => parseDocuments(source, limits));
    requireWhole(source, documents);
    return { origin, documents };
  };
  const readAll = (): ManifestFile[] => {
    const files = [...tree.walk()].filter((file) => DATA_FILE.test(file)).sort(compareText);
    tree.expect(files);
    return files.map(parse);
  };
  return new ManifestLayout(name, readAll, () => parse("version.json").documents[0]);
}

/** Troubleshoot names a bundle after the collector's clock, without its zone. Files may have been copied since. */
function timeByNameOrFiles(names: string, tree: FileTree): Time {
  const [stamp] = /\d{4}-\d\d-\d\dT\d\d_\d\d_\d\d/.exec(names) ?? [];
  const named = stamp && parseTime(`${stamp.replaceAll("_", ":")}Z`);
  if (named) return named;
  let newest = 0;
  for (const file of tree.walk()) newest = Math.max(newest, tree.fileEntry(file)?.modified?.()?.getTime() || 0);
  return Time.fromDate(newest ? new Date(newest) : new Date());
}

/** Finds the root in a folder or an archive, and reads it as a bundle if it looks like one and else as manifests. */
export async function storeDocuments(store: Store, limits: Limits): Promise<Documents> {
  const { name, loader = NOTHING_TO_LOAD } = store;
  const root = findRoot(store);
  const tree = new FileTree(root.folder, limits);
  checkNotEmpty(name, tree);
  if (tree.fileEntry(RECORD_FILE)) {
    const { CollectedDocuments } = await import("./collected.js");
    return new CollectedDocuments(name, tree, loader, limits);
  }
  const layout = isBundle(root) ? new BundleLayout(tree, limits) : manifestsIn(name, tree, limits);
  const fallbackTime = (): Time => timeByNameOrFiles(`${root.name}/${basename(name)}`, tree);
  return savedDocuments({ name, tree, layout, loader, fallbackTime });
}
