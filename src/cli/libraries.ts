import { KwhenError } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import { NO_OWN_FUNCTIONS, type OwnFunctions } from "../eval/own-functions.js";
import { mayHoldLibrary } from "../rules/library-text.js";
import { readSources } from "../sources/node/inputs.js";
import type { LibraryFlag } from "./options.js";

/** The files under each `--library` that may hold one. */
export async function readLibraries({ library = [], limits }: LibraryFlag): Promise<{ libraries: Source[] }> {
  const libraries: Source[] = [];
  for (const path of library) {
    const found = (await readSources([path], limits)).filter(mayHoldLibrary);
    if (found.length === 0) {
      const hint = "name a file with `apiVersion: kwhen/v1` and `kind: RuleLibrary`";
      throw new KwhenError("usage", `there is no RuleLibrary in ${path}`, { hint });
    }
    libraries.push(...found);
  }
  return { libraries };
}

/** For a command that reads no other rule file, and so loads the front end only for this. */
export async function readFunctions(options: LibraryFlag): Promise<OwnFunctions> {
  if (!options.library) return NO_OWN_FUNCTIONS;
  const { loadFunctions } = await import("../rules/compile.js");
  return loadFunctions({ ...(await readLibraries(options)), limits: options.limits });
}
