// The data that this worker has open.
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { digText, type DataMap } from "../../src/base/values/data.js";
import { lazy } from "../../src/base/values/memo.js";
import { parseJson } from "../../src/base/yaml/parse.js";
import { openBlobs, withDocuments, type Documents, type InputFile } from "../../src/browser/sources.js";
import { SERVER_VERSION_FILE } from "../../src/eval/documents.js";
import { decodeSource } from "../../src/sources/decode.js";
import { DATA_FILE, isPassedOver } from "../../src/sources/input-file.js";
import type { DataFile, DataInput, DataSummary, ObjectAddress, Problem } from "../protocol.js";

export interface OpenData {
  readonly name: string;
  readonly documents: Documents;
  /** The YAML and JSON files that were given, unless they are a bundle's. */
  manifests(): Promise<InputFile[]>;
  /** It holds objects that are in none of those. */
  readonly hasOtherObjects: boolean;
}

let current: OpenData | undefined;

export const currentData = (): OpenData | undefined => current;

export function requireData(): OpenData {
  if (current) return current;
  throw new KwhenError("no-data", "there is no data yet");
}

const isInFolder = ({ name }: DataFile): boolean => name.includes("/");
const isManifest = ({ name }: DataFile): boolean =>
  DATA_FILE.test(name) && !name.split("/").slice(1).some(isPassedOver);

async function toInputFile(file: DataFile): Promise<InputFile> {
  return { ...decodeSource(file.name, new Uint8Array(await file.blob.arrayBuffer())), inFolder: isInFolder(file) };
}

/** A broken file is the error of the rule that reads it. */
function versionOf(documents: Documents): string | undefined {
  const version = attempt(() => {
    const source = documents.file(SERVER_VERSION_FILE);
    return source && digText(parseJson(source), "info", "gitVersion");
  });
  return version instanceof KwhenError ? undefined : version;
}

export async function openData(
  { name, files }: DataInput,
  onProgress: (fraction: number) => void,
): Promise<DataSummary> {
  const documents = await openBlobs(files, { onProgress });
  const kubernetes = await withDocuments(documents, () => versionOf(documents));
  const { sourceType } = documents;
  const isBundle = sourceType === "bundle";
  current = {
    name,
    documents,
    manifests: lazy(() => Promise.all(isBundle ? [] : files.filter(isManifest).map(toInputFile))),
    hasOtherObjects: isBundle || files.some((file) => !isInFolder(file) && !isManifest(file)),
  };
  return { sourceType, kubernetes };
}

export function closeData(): void {
  current = undefined;
}

const NOT_READ: Problem = {
  code: "not-read",
  message: "The objects in a bundle or an archive were not checked: these rules take YAML and JSON files",
  hint: "Paste the objects, or open their files.",
};

/** For the tools that take files, where the others take `Documents`. */
export async function manifestsOfData(): Promise<{ sources: InputFile[]; notes: Problem[] }> {
  return { sources: (await current?.manifests()) ?? [], notes: current?.hasOtherObjects ? [NOT_READ] : [] };
}

export function objectAt({ kind, batch, index }: ObjectAddress): Promise<DataMap> {
  const { documents } = requireData();
  return withDocuments(documents, () => documents.collection(kind).batches[batch]!.read()[index]!);
}
