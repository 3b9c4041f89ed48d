import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { Header } from "tar/header";
import { Pax } from "tar/pax";
import { KwhenError } from "../../../base/diagnostics/error.js";
import { fileError } from "../../../sources/node/inputs.js";

const BLOCK = 512;
const OWNER_ONLY = 0o600;

/** Finds out before the cluster is read that the archive could not be written, or would replace something else. */
export function checkDestination(to: string): void {
  if (!/\.(?:tar\.gz|tgz)$/i.test(to)) {
    throw new KwhenError("usage", `${to} is not the name of an archive`, { hint: "give one that ends in .tar.gz" });
  }
  try {
    fs.accessSync(path.dirname(to), fs.constants.W_OK);
  } catch (error) {
    throw fileError(error, to, "write");
  }
}

function entryOf(name: string, text: string, linkpath: string | undefined, mtime: Date): Buffer[] {
  const content = Buffer.from(linkpath ? "" : text);
  const names = { path: name, ...(linkpath && { linkpath }) };
  const type = linkpath ? "SymbolicLink" : "File";
  const header = new Header({ ...names, type, mode: OWNER_ONLY, size: content.length, mtime });
  const longName = header.encode() ? [new Pax(names).encode()] : [];
  return [...longName, header.block!, content, Buffer.alloc(-content.length & (BLOCK - 1))];
}

/** Writes a `.tar.gz` with one top folder, whole or not at all, for its owner only. */
export async function writeArchive(
  to: string,
  files: ReadonlyMap<string, string>,
  links: ReadonlyMap<string, string>,
  time: Date,
): Promise<void> {
  const top = `support-bundle-${time.toISOString().slice(0, 19).replaceAll(":", "_")}`;
  const entries = [...files].flatMap(([name, text]) => entryOf(`${top}/${name}`, text, links.get(name), time));
  const bytes = await promisify(gzip)(Buffer.concat([...entries, Buffer.alloc(2 * BLOCK)]));
  const draft = path.join(path.dirname(to), `.kwhen-${randomUUID()}`);
  try {
    fs.writeFileSync(draft, bytes, { mode: OWNER_ONLY, flag: "wx", flush: true });
    fs.renameSync(draft, to);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw fileError(error, to, "write");
  }
}
