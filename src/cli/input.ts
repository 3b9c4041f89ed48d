// The file that `eval` and `repl` take for `.`.
import { KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { digText } from "../base/values/data.js";
import { requireWhole } from "../base/yaml/objects.js";
import { parseDocuments } from "../base/yaml/parse.js";
import { readSources } from "../sources/node/inputs.js";

/** The one document of a file, or a list of them if there are several. */
export async function readInput(file: string, limits: Limits): Promise<unknown> {
  const sources = await readSources([file], limits);
  const documents = sources.flatMap((source) => {
    const found = parseDocuments(source, limits).documents;
    // Other data may have `items` too.
    requireWhole(
      source,
      found.filter((document) => digText(document, "apiVersion")),
    );
    return found;
  });
  if (documents.length > 0) return documents.length === 1 ? documents[0] : documents;
  // Taking nothing for null would let `all(...)` pass when the command before the pipe has failed.
  throw new KwhenError("empty", `${sources[0]?.name ?? file} holds no YAML or JSON`, {
    hint: "check what was meant to write it",
  });
}
