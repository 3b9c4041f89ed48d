export { withDocuments, type Documents } from "../eval/documents.js";
export { openBlobs, type GivenFile } from "../sources/blobs.js";
export type { InputFile } from "../sources/input-file.js";
export { memoryDocuments, type MemoryOptions } from "../sources/memory.js";
export type { OpenOptions } from "../sources/open.js";
