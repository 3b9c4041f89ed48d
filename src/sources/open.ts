// Decides what a file is as a source, wherever its bytes come from.
import { KwhenError } from "../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { digText } from "../base/values/data.js";
import { Time } from "../base/values/time.js";
import { listItems, requireWhole } from "../base/yaml/objects.js";
import { parseDocuments } from "../base/yaml/parse.js";
import type { Documents } from "../eval/documents.js";
import type { ArchiveContents, PassOptions } from "./archive/archive.js";
import { ARCHIVE_NAME, archiveFormat, isReadable, unreadableArchive } from "./archive/formats.js";
import type { ArchiveInput } from "./archive/scan.js";
import type { Zlib } from "./archive/zlib.js";
import { ManifestLayout } from "./manifests.js";
import { savedDocuments } from "./saved.js";
import { MemoryFolder } from "./store.js";
import { FileTree } from "./tree.js";

export type OpenOptions = LimitOptions & PassOptions;

/** A file on disk or in a browser, or what a pipe gave. */
export interface Input extends ArchiveInput {
  /** Its first bytes, which tell an archive from text. */
  readonly head: Uint8Array;
  readonly modified: Date;
  text(): Source | Promise<Source>;
}

async function openManifestFile({ name, text, modified }: Input, limits: Limits): Promise<Documents> {
  const source = await text();
  const { documents } = parseDocuments(source, limits);
  if (documents.length > 0) requireWhole(source, documents);
  const hasKind = (document: unknown): boolean =>
    Boolean(digText(document, "kind") || listItems(document)?.some(hasKind));
  if (!documents.some(hasKind)) {
    throw new KwhenError(
      "empty-source",
      `${name} ${documents.length > 0 ? "holds no Kubernetes object" : "is empty"}`,
      {
        hint: "give a support bundle, or manifests such as `kubectl get -o yaml` writes",
      },
    );
  }
  const layout = new ManifestLayout(name, () => [{ origin: name, documents }]);
  const tree = new FileTree(new MemoryFolder(), limits);
  return savedDocuments({ name, tree, layout, fallbackTime: () => Time.fromDate(modified) });
}

export async function openInput(input: Input, loadZlib: () => Promise<Zlib>, options: OpenOptions): Promise<Documents> {
  const { name, size, head } = input;
  const limits = limitsOf(options);
  const format = archiveFormat(head);
  if (format && !isReadable(format)) throw unreadableArchive(name, format);
  if (format) {
    const [{ openArchive }, { scanArchive }, zlib] = await Promise.all([
      import("./archive/archive.js"),
      import("./archive/scan.js"),
      loadZlib(),
    ]);
    const scan: ArchiveContents["scan"] = (wants, advance) => scanArchive(input, zlib, limits, wants, advance);
    return openArchive({ name, zlib, scan }, limits, options);
  }
  if (size > 0 && ARCHIVE_NAME.test(name)) {
    throw new KwhenError("archive", `${name} is not a .tar.gz archive`, {
      hint: "if its download failed, fetch it again; if it is in another format, unpack it and give the folder",
    });
  }
  return openManifestFile(input, limits);
}
