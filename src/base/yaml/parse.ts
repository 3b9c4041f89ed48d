import { attempt, KwhenError } from "../diagnostics/error.js";
import { DEFAULT_LIMITS, limitError, type Limits } from "../diagnostics/limits.js";
import { startOf, type Source } from "../diagnostics/source.js";
import { isContainer } from "../values/data.js";
import { Exact } from "../values/number.js";
import { skip } from "../values/text.js";
import { leadingObjects, tryJson } from "./json.js";
import { loadYaml, type Loaded, type Scope } from "./load.js";
import { refusal, type Refusal } from "./spellings.js";
import { withStandIns } from "./stand-ins.js";
import { toTree } from "./tree.js";
import { readInPieces } from "./yaml-pieces.js";

function checkSize(source: Source, limits: Limits): void {
  if (source.text.length > limits.documentSize) throw limitError(limits, "documentSize", `${source.name} is too large`);
}

function parseSlowly(source: Source, limits: Limits, text: string, scope: Scope): Loaded {
  const parsed = loadYaml(source, limits, text, scope);
  return { ...parsed, documents: toTree(parsed, source, limits, text) };
}

const AFTER_JSON_OBJECTS: Refusal = refusal(
  "after JSON objects that follow one another, kubectl takes only more of them",
  "put a line of `---` between each two documents",
);

/** kubectl takes JSON objects back to back, or one of them and then YAML. */
function parseFile(source: Source, limits: Limits, text: string): Loaded {
  const { objects, end } = leadingObjects(source, limits);
  const next = skip(/\s*/y, text, end);
  if (objects.length > 0 && next === text.length) return { documents: objects, refusals: [] };
  // Other text on the last one's line is a mistake, and no document of its own.
  if (objects.length === 0 || !/[\n#{]/.test(text.slice(end, next + 1)))
    return parseSlowly(source, limits, text, "file");
  const { documents, refusals } = parseSlowly(source, limits, "\n".repeat(end) + text.slice(end), "file");
  if (objects.length > 1) refusals.unshift(AFTER_JSON_OBJECTS(source, next));
  return { documents: [...objects, ...documents], refusals };
}

function survivesJson(value: unknown): boolean {
  if (isContainer(value)) return (Array.isArray(value) ? value : Object.values(value)).every(survivesJson);
  return !(value instanceof Exact) && !Object.is(value, -0);
}

/** A shorter file is read whole, which is quicker. */
const LARGE_YAML = 2 ** 21;

/** Undefined if it has to be read whole: for the place of a mistake, or to count what all its aliases expand to. */
function parseLargeFile({ name, text }: Source, limits: Limits): Loaded | undefined {
  let hasDuplicateKeys = false;
  const parsePiece = (piece: string): unknown[] | undefined => {
    const [source, marked] = [{ name, text: piece }, withStandIns(piece)];
    const parsed = loadYaml(source, limits, marked, "file");
    if (parsed.refusals.length > 0 || parsed.hasAliases) return undefined;
    hasDuplicateKeys ||= parsed.hasDuplicateKeys === true;
    const documents = toTree(parsed, source, limits, marked);
    // `JSON.parse` makes the smallest objects, and its texts do not keep the piece alive.
    return piece.length <= LARGE_YAML && survivesJson(documents) ? JSON.parse(JSON.stringify(documents)) : documents;
  };
  const documents = attempt(() => readInPieces(text, parsePiece));
  return Array.isArray(documents) ? { documents, refusals: [], hasDuplicateKeys } : undefined;
}

/** `text` is the source with its stand-ins, if the caller has made them. */
export function loadDocuments(source: Source, limits: Limits, text?: string, scope: Scope = "file"): Loaded {
  checkSize(source, limits);
  const mayBeJson = /^\s*[{[]/.test(source.text);
  const json = mayBeJson ? tryJson(source, limits) : undefined;
  if (json !== undefined) return { documents: [json], refusals: [] };
  const mayBeCut = scope === "file" && !mayBeJson && (text ?? source.text) === source.text;
  const large = mayBeCut && source.text.length > LARGE_YAML && parseLargeFile(source, limits);
  if (large) return large;
  text ??= withStandIns(source.text);
  return scope === "file" ? parseFile(source, limits, text) : parseSlowly(source, limits, text, scope);
}

function accepted(loaded: Loaded): Loaded {
  if (loaded.refusals[0]) throw loaded.refusals[0];
  return loaded;
}

/** The documents of a YAML or JSON file as kubectl reads them, without the empty ones. */
export function parseDocuments(source: Source, limits: Limits = DEFAULT_LIMITS, text?: string): Loaded {
  return accepted(loadDocuments(source, limits, text));
}

/** The first document of a YAML or JSON text as Go reads it, or null if there is none. */
export function parseYaml(source: Source, limits: Limits = DEFAULT_LIMITS): unknown {
  return accepted(loadDocuments(source, limits, undefined, "text")).documents[0] ?? null;
}

/** For text that must be JSON, where YAML would take a stray word for a value. */
export function parseJson(source: Source, limits: Limits = DEFAULT_LIMITS): unknown {
  checkSize(source, limits);
  const value = tryJson(source, limits);
  if (value !== undefined) return value;
  // The YAML parser finds the place of most mistakes, which `JSON.parse` does not always give.
  loadYaml(source, limits, withStandIns(source.text));
  throw new KwhenError("json", source.text.trim() ? "not valid JSON" : "not valid JSON: it is empty", {
    span: startOf(source),
    hint: "JSON needs double quotes around texts and keys, and allows no comment or final comma",
  });
}
