// Finds the support bundles among and below some paths.
import fs from "node:fs";
import path from "node:path";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../../base/diagnostics/limits.js";
import { listSome } from "../../base/diagnostics/wording.js";
import type { Documents } from "../../eval/documents.js";
import { isBundle } from "../root.js";
import { ARCHIVE_NAME, archiveFormat } from "../archive/formats.js";
import { diskFolder } from "./folder.js";
import { headOf, onDisk } from "./inputs.js";
import { openDocuments } from "./open.js";

export interface BundleOnDisk {
  readonly name: string;
  open(expect: readonly string[]): Promise<Documents>;
}

export interface FindOptions extends LimitOptions {
  /** Is told of each hidden file or folder, which is left out. */
  readonly onHidden?: ((name: string) => void) | undefined;
}

/** A pipe or a device is never opened, as it could block for ever. */
function mayBeBundle(name: string, limits: Limits): boolean {
  return onDisk(name, () => {
    const stats = fs.statSync(name);
    if (stats.isDirectory()) return isBundle({ folder: diskFolder(name, limits) });
    return stats.isFile() && (ARCHIVE_NAME.test(name) || archiveFormat(headOf(name)) !== undefined);
  });
}

/** Unlike `openDocuments`, it takes no manifests: a stray YAML file is not a cluster to judge. */
export function bundleAt(name: string, options: LimitOptions = {}): BundleOnDisk {
  const open = async (expect: readonly string[]): Promise<Documents> => {
    const isOne = mayBeBundle(name, limitsOf(options));
    const documents = isOne ? await openDocuments(name, { ...options, expect }) : undefined;
    if (documents?.sourceType === "bundle") return documents;
    throw new KwhenError("not-a-bundle", `${name} is not a support bundle`, {
      hint: "move it out of the folder, or name only the bundles",
    });
  };
  return { name, open };
}

/**
 * A bundle stands for itself, and any other folder for all that is in it, at any depth. What is no bundle is among them
 * too, and fails to open: a folder with none in it counts as one such thing.
 */
export function findBundles(paths: readonly string[], options: FindOptions = {}): BundleOnDisk[] {
  const limits = limitsOf(options);
  const visit = (name: string, mayEnter: boolean): { names: string[]; hasBundle: boolean } => {
    const hasBundle = attempt(() => mayBeBundle(name, limits)) === true;
    // Opening a folder that cannot be listed will give the reason.
    const entries =
      mayEnter && !hasBundle && attempt(() => onDisk(name, () => fs.readdirSync(name, { withFileTypes: true })));
    const below = (Array.isArray(entries) ? entries : []).flatMap((entry) => {
      const inner = path.join(name, entry.name);
      if (!entry.name.startsWith(".") && entry.name !== "lost+found") return visit(inner, entry.isDirectory());
      options.onHidden?.(inner);
      return [];
    });
    if (!below.some((found) => found.hasBundle)) return { names: [name], hasBundle };
    return { names: below.flatMap(({ names }) => names), hasBundle: true };
  };
  const found = paths.map((name) => {
    const stats = onDisk(name, () => fs.statSync(name));
    return visit(path.join(name, "."), stats.isDirectory());
  });
  if (!found.some(({ hasBundle }) => hasBundle)) {
    // One that cannot be read may be a bundle.
    for (const name of paths) mayBeBundle(name, limits);
    throw new KwhenError("no-bundle", `there is no support bundle in ${listSome(paths, 3)}`, {
      hint: "name bundles, as folders or .tar.gz files, or a folder that holds some",
    });
  }
  const distinct = new Map(found.flatMap(({ names }) => names).map((name) => [path.resolve(name), name]));
  return Array.from(distinct.values(), (name) => bundleAt(name, options));
}
