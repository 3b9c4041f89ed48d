import { KwhenError } from "../../base/diagnostics/error.js";

/** Enough of a file's start to tell its format. */
export const HEAD_SIZE = 512;

/** A file with such a name that is no archive is a failed download. */
export const ARCHIVE_NAME = /\.(?:tar\.\w+|tgz|tar|zip)$/i;

/** By their first bytes, read as Latin-1. */
const SIGNATURES = {
  gzip: /^\x1f\x8b/,
  xz: /^\xfd7zXZ\0/,
  zstd: /^\x28\xb5\x2f\xfd/,
  bzip2: /^BZh[1-9]1AY&SY/,
  lz4: /^\x04\x22\x4d\x18/,
  zip: /^PK(?:\x03\x04|\x05\x06)/,
  "7z": /^7z\xbc\xaf\x27\x1c/,
  rar: /^Rar!\x1a\x07/,
  tar: /^[^]{257}ustar(?:\0| {2}\0)/,
};

export type ArchiveFormat = keyof typeof SIGNATURES;

/** What the content says, whatever the file is called. */
export function archiveFormat(bytes: Uint8Array): ArchiveFormat | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_SIZE));
  return (Object.keys(SIGNATURES) as ArchiveFormat[]).find((format) => SIGNATURES[format].test(head));
}

export const isReadable = (format: ArchiveFormat): boolean => format === "gzip" || format === "tar";

export function unreadableArchive(name: string, format: ArchiveFormat): KwhenError {
  return new KwhenError("archive", `${name} is an archive in the ${format} format, which kwhen cannot read`, {
    hint: "unpack it and give the folder; a support bundle may also be a .tar.gz",
  });
}

/** `what` says what it is: "a support bundle". */
export function misplacedBundle(name: string, what: string): KwhenError {
  return new KwhenError("usage", `${name} is ${what}, but YAML or JSON files are expected here`, {
    hint: "a bundle goes after --from, as in `kwhen analyze spec.yaml --from bundle.tar.gz`",
  });
}
