import { dirname, isAbsolute, join, normalize } from "pathe";
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { compareText } from "../../base/values/text.js";
import { openBlob, openFolder } from "../../sources/blobs.js";
import { DATA_FILE, isPassedOver } from "../../sources/input-file.js";
import type { FileSystem } from "./inputs.js";
import type { TestRun } from "./result.js";
import { runTestsIn, type TestOptions } from "./run-tests.js";

export interface MemoryTestOptions extends TestOptions {
  /** All that the tests' `rules` and `from` may name, by their paths. */
  readonly files?: readonly Source[] | undefined;
}

/** As a walk through folders gives them: `a/b` is before `a.yaml`. */
const inWalkOrder = (a: string, b: string): number => compareText(a.replaceAll("/", "\0"), b.replaceAll("/", "\0"));

export function filesInMemory(files: readonly Source[]): FileSystem {
  const texts = new Map(files.map(({ name, text }) => [normalize(name), text]));
  const read = (name: string): Source => ({ name, text: texts.get(name)!.replace(/^\ufeff/, "") });
  const pathsBelow = (folder: string): string[] => {
    const prefix = join(folder, "/").replace(/^\.\/$/, "");
    const paths = [...texts.keys()].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
    if (paths.length > 0) return paths.sort(inWalkOrder);
    throw new KwhenError("file", `cannot read ${folder}: there is no such file or folder`, { hint: "check the path" });
  };
  const isListed = (path: string): boolean => DATA_FILE.test(path) && !path.split("/").some(isPassedOver);
  return {
    resolve: (name, from) => (isAbsolute(name) ? normalize(name) : join(dirname(from), name)),
    list: (name) =>
      texts.has(name) ? [name] : pathsBelow(name).flatMap((path) => (isListed(path) ? join(name, path) : [])),
    read,
    open: (name, limits) => {
      if (texts.has(name)) return openBlob(read(name), { limits });
      const inside = pathsBelow(name).map((path) => ({ ...read(join(name, path)), name: path }));
      return openFolder(name, inside, { limits });
    },
  };
}

/** Runs files of RuleTests. The paths in each start from the folder in its `name`, and lead to `files`. */
export function runTests(tests: readonly Source[], options: MemoryTestOptions = {}): Promise<TestRun> {
  return runTestsIn(filesInMemory(options.files ?? []), tests, options);
}
