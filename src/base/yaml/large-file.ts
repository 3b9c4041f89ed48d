import { attempt } from "../diagnostics/error.js";
import { hasRoom } from "../diagnostics/heap.js";
import type { Limits } from "../diagnostics/limits.js";
import type { Source } from "../diagnostics/source.js";
import { isContainer } from "../values/data.js";
import { Exact } from "../values/number.js";
import { loadYaml, type Loaded } from "./load.js";
import { withStandIns } from "./stand-ins.js";
import { toTree } from "./tree.js";
import { readInPieces } from "./yaml-pieces.js";

/** A shorter file is read whole, which is quicker. */
const LARGE_YAML = 2 ** 21;
/** With less room than this, the values are worth the time to make them smaller. */
const AMPLE_BYTES_PER_CHARACTER = 16;

function survivesJson(value: unknown): boolean {
  if (isContainer(value)) return (Array.isArray(value) ? value : Object.values(value)).every(survivesJson);
  return !(value instanceof Exact) && !Object.is(value, -0);
}

/** `JSON.parse` makes the smallest objects, and its texts do not keep the YAML alive. */
const compacted = (documents: unknown[]): unknown[] =>
  survivesJson(documents) ? JSON.parse(JSON.stringify(documents)) : documents;

/**
 * Reads a large YAML file in pieces. Undefined if it is small, or has to be read whole: for the place of a mistake, or to
 * count what all its aliases expand to. `given` is the source with its stand-ins, if the caller has made them.
 */
export function parseLargeFile({ name, text }: Source, limits: Limits, given?: string): Loaded | undefined {
  if (text.length <= LARGE_YAML) return undefined;
  const isTight = !hasRoom(text.length * AMPLE_BYTES_PER_CHARACTER);
  const isMarked = given !== undefined && given !== text;
  let hasDuplicateKeys = false;
  const parsePiece = (piece: string): unknown[] | undefined => {
    const [source, marked] = [{ name, text: piece }, given === undefined ? withStandIns(piece) : piece];
    const parsed = loadYaml(source, limits, marked, "file");
    if (parsed.refusals.length > 0 || parsed.hasAliases) return undefined;
    hasDuplicateKeys ||= parsed.hasDuplicateKeys === true;
    const documents = toTree({ ...parsed, hasStandIns: parsed.hasStandIns || isMarked }, source, limits, marked);
    return isTight && piece.length <= LARGE_YAML ? compacted(documents) : documents;
  };
  const documents = attempt(() => readInPieces(given ?? text, parsePiece));
  return Array.isArray(documents) ? { documents, refusals: [], hasDuplicateKeys } : undefined;
}
