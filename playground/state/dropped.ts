// From what was dropped or chosen to files with their paths.
import type { DataFile } from "../protocol.js";

export const chosenFiles = (files: readonly File[]): DataFile[] =>
  files.map((file) => ({ name: file.webkitRelativePath || file.name, blob: file }));

async function filesUnder(entry: FileSystemEntry): Promise<DataFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ name: entry.fullPath.slice(1), blob: file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a folder's entries some at a time, and then none.
  for (let known = -1; known < children.length;) {
    known = children.length;
    children.push(...(await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))));
  }
  return (await Promise.all(children.map(filesUnder))).flat();
}

/** Call it during the drop, after which the browser empties the transfer. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<DataFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles([...files]);
  return (await Promise.all(entries.map(filesUnder))).flat();
}
