import type { Source } from "../base/diagnostics/source.js";
import { nameMatcher } from "./glob.js";

/** A file that is given to a command. Its name is its path. */
export interface InputFile extends Source {
  /** It was found in a folder, and not named itself, so it may be anything that a repository holds. */
  readonly inFolder?: boolean | undefined;
}

export const DATA_FILE = /\.(?:ya?ml|json)$/i;

/** A file or a folder that is not looked at when a folder is searched. */
export const isPassedOver = (name: string): boolean => name.startsWith(".") || name === "node_modules";

const namesOf = (path: string): string[] => path.split("/").filter((name) => name !== "" && name !== ".");

/** Whether a glob, in which `**` is any number of folders, matches a path or a folder above it. */
function globMatcher(glob: readonly string[]): (names: readonly string[]) => boolean {
  const matchers = glob.map((part) => (part === "**" ? undefined : nameMatcher(part)));
  return (names) => {
    // How many of the names the glob so far may have taken, in rising order.
    let taken = [0];
    for (const matches of matchers) {
      const [least = Infinity] = taken;
      taken = matches
        ? taken.filter((count) => count < names.length && matches(names[count]!)).map((count) => count + 1)
        : [...names.keys(), names.length].filter((count) => count >= least);
    }
    return taken.length > 0;
  };
}

/** Tests a path that is given from a folder, and the path of that folder. Both have `/` between their names. */
export type Exclusion = (path: string, folder: string) => boolean;

/** A glob without a `/` is a name at any depth. Any other starts at the folder, or where the folder's own path does. */
export function exclusionOf(globs: readonly string[]): Exclusion {
  const tests = globs.filter(Boolean).map((glob): Exclusion => {
    const parts = [...(/\/./.test(glob) ? [] : ["**"]), ...namesOf(glob)];
    const matches = globMatcher(parts);
    const mayNameFolder = parts[0] !== "**";
    return (path, folder) => matches(namesOf(path)) || (mayNameFolder && matches(namesOf(`${folder}/${path}`)));
  });
  return (path, folder) => tests.some((test) => test(path, folder));
}

/** For a message that says what some files lack. */
export function describeFiles(files: readonly { readonly name: string }[]): string {
  if (files.length === 0) return "the input, which has no YAML or JSON file";
  return files.length === 1 ? files[0]!.name : `the ${files.length} files`;
}
