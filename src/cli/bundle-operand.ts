import { attempt, KwhenError } from "../base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../base/diagnostics/limits.js";
import { misplacedBundle } from "../sources/node/archive-formats.js";
import { diskFolder } from "../sources/node/folder.js";
import { isBundle } from "../sources/root.js";

/** The codes with which commands say that their operands hold nothing for them. */
const FOUND_NOTHING = ["nothing-to-check", "empty", "not-a-csv"];

/** An unpacked bundle may hold specs, so it is taken for a mistake only once the command has found nothing in it. */
export function blamingBundle(error: unknown, operands: readonly string[]): unknown {
  if (!(error instanceof KwhenError && FOUND_NOTHING.includes(error.code))) return error;
  const bundle = operands.find(
    (name) => attempt(() => isBundle({ folder: diskFolder(name, DEFAULT_LIMITS) })) === true,
  );
  return bundle === undefined ? error : misplacedBundle(bundle, "a support bundle");
}
