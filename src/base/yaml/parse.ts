import { KwhenError } from "../diagnostics/error.js";
import { DEFAULT_LIMITS, limitError, type Limits } from "../diagnostics/limits.js";
import { startOf, type Source } from "../diagnostics/source.js";
import { skip } from "../values/text.js";
import { leadingObjects, tryJson } from "./json.js";
import { parseLargeFile } from "./large-file.js";
import { loadYaml, type Loaded, type Scope } from "./load.js";
import { refusal, type Refusal } from "./spellings.js";
import { withStandIns } from "./stand-ins.js";
import { toTree } from "./tree.js";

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

/** `text` is the source with its stand-ins, if the caller has made them. */
export function loadDocuments(source: Source, limits: Limits, text?: string, scope: Scope = "file"): Loaded {
  checkSize(source, limits);
  const mayBeJson = /^\s*[{[]/.test(source.text);
  const json = mayBeJson ? tryJson(source, limits) : undefined;
  if (json !== undefined) return { documents: [json], refusals: [] };
  const large = scope === "file" && !mayBeJson && parseLargeFile(source, limits, text);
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
