import { HIDDEN } from "../../../../base/secrets/secrets.js";
import { digText } from "../../../../base/values/data.js";
import type { Context } from "../../context.js";

/** The files of a collector that saves one for each node, whose name is the `*` of the analyzer's glob. */
export function nodeFiles(context: Context): readonly string[] {
  const paths = context.glob(context.savedPath);
  const saved = new Set(paths);
  for (const node of (paths.length > 0 && context.evidence("Node")) || []) {
    const name = digText(node, "metadata", "name") ?? HIDDEN;
    const path = context.savedPath.replace("*", () => name);
    // Redaction hides a node's name in the list, and not in a file's name.
    if (!saved.has(path) && !name.includes(HIDDEN)) context.documents.noteMissing(path);
  }
  return paths;
}
