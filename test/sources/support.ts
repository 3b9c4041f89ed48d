import path from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar/header";
import { folderWith } from "../support/cli.js";

export const object = (name, namespace, rest = {}) => ({ metadata: { name, namespace }, ...rest });
export const list = (...items) => ({ items });

/** Paths from `cluster-resources/`. */
export const resources = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, content]) => [`cluster-resources/${file}`, content]));

/** The names in a collection, then its gap's code if it has one. */
export function summary(documents, kind, namespace) {
  const { batches, gap } = documents.collection(kind, namespace);
  const names = batches.flatMap((batch) => batch.read()).map(({ metadata }) => metadata.name);
  return [...names, ...(gap ? [`<${gap.code}>`] : [])].join(" ");
}

/** A tar file of `[path, content]` pairs. Content of `{tar: {...}}` is header fields, for links and the like. */
export function tarOf(entries) {
  const blocks = entries.flatMap(([name, content]) => {
    const body = Buffer.from(content.tar ? "" : typeof content === "string" ? content : JSON.stringify(content));
    const header = new Header({ path: name, type: "File", size: body.length, mtime: new Date(1e12), ...content.tar });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const link = (linkpath) => ({ tar: { type: "SymbolicLink", linkpath } });

export const saved = (bytes, name = "bundle.tar.gz") => path.join(folderWith({ [name]: bytes }), name);
export const archiveOf = (entries) => saved(gzipSync(tarOf(entries), { level: 1 }));
