import { FAILSAFE_SCHEMA, loadAll, Type, YAMLException, type EventType, type Schema, type State } from "js-yaml";
import type { KwhenError } from "../diagnostics/error.js";
import { bytesOf, hasRoom, reserve, reserveEntry, VALUE_BYTES } from "../diagnostics/heap.js";
import type { Limits } from "../diagnostics/limits.js";
import type { Source } from "../diagnostics/source.js";
import { decodeBase64 } from "../values/base64.js";
import { isNumeric } from "../values/number.js";
import { occurrences } from "../values/text.js";
import { yamlError } from "./errors.js";
import { KeyCheck, MERGE_TAG } from "./key-check.js";
import { lex } from "./lexemes.js";
import { resolvePlainScalar } from "./scalars.js";
import { SpellingCheck } from "./spelling-check.js";
import { REFUSED_IN_FILE, REFUSED_IN_TEXT, type Refusal } from "./spellings.js";
import { withApostrophes } from "./stand-ins.js";

function scalarType(name: string, accepts: (value: unknown) => boolean): Type {
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: "scalar",
    resolve: (text: string | null) => accepts(resolvePlainScalar(text ?? "")),
    construct: (text: string | null) => resolvePlainScalar(text ?? ""),
  });
}

const kubernetesSchema = (): Schema =>
  FAILSAFE_SCHEMA.extend({
    implicit: [
      scalarType("plain", (value) => typeof value !== "string"),
      new Type(MERGE_TAG, { kind: "scalar", resolve: (text) => text === "<<" }),
    ],
    explicit: [
      scalarType("null", (value) => value === null),
      scalarType("bool", (value) => typeof value === "boolean"),
      scalarType("int", isNumeric),
      scalarType("float", isNumeric),
      new Type("tag:yaml.org,2002:binary", {
        kind: "scalar",
        resolve: (text) => decodeBase64(text) !== undefined,
        construct: decodeBase64,
      }),
      // Go ignores a tag that it does not know.
      new Type("", { kind: "scalar", multi: true, construct: (text: string | null) => text ?? "" }),
      ...(["sequence", "mapping"] as const).map((kind) => new Type("", { kind, multi: true })),
    ],
  });

/** Made on first use, so that a run without YAML does not load the library. */
let schema: Schema | undefined;

export interface Loaded {
  /** Empty documents are left out. */
  readonly documents: unknown[];
  /** What Kubernetes would not take, though it could be read. In order. */
  readonly refusals: KwhenError[];
  /** Undefined after `JSON.parse`, which does not tell. */
  readonly hasDuplicateKeys?: boolean;
}

/** What the library gives, which is not yet a plain tree. */
export interface Parsed extends Loaded {
  readonly hasStandIns: boolean;
  readonly hasAliases: boolean;
}

/** A `file` is read as kubectl reads one, and a `text` as Go's library reads it by itself. */
export type Scope = "file" | "text";

const MOST_REFUSALS = 20;

function parse(source: Source, limits: Limits, text: string, scope: Scope, hasDuplicateKeys: boolean): Parsed {
  const refusals: KwhenError[] = [];
  const refuse = (refusal: Refusal, at: number): void => {
    if (refusals.length < MOST_REFUSALS) refusals.push(refusal(source, at));
  };
  const spellings = new SpellingCheck(text, scope === "file" ? REFUSED_IN_FILE : REFUSED_IN_TEXT, refuse);
  const keys = new KeyCheck(text, scope === "file", refuse);
  let hasAliases = false;
  // Of each node that is open, which may be a map with two for each entry.
  const children = [0];
  const listener = (event: EventType, state: State): void => {
    if (event === "open") {
      reserveEntry("map", Math.ceil(++children[children.length - 1]! / 2), source.name);
      children.push(0);
      spellings.open(state);
      keys.open(state);
    } else {
      children.pop();
      // Only an alias gives a value without being of any kind.
      hasAliases ||= !state.kind && state.result !== null;
      spellings.close(state);
      keys.close(state);
    }
  };
  // The library counts a level for a scalar too, and one more when it tries the scalar as a key.
  const bounds = { maxDepth: limits.documentDepth + 2, maxTotalMergeKeys: limits.aliasNodes };
  const options = { schema: (schema ??= kubernetesSchema()), listener, json: hasDuplicateKeys, ...bounds };
  const documents = loadAll(text, null, options).filter((document) => document != null);
  spellings.end();
  return { documents, refusals, hasDuplicateKeys, hasAliases, hasStandIns: keys.mayMerge || text !== source.text };
}

/** Only a lexer can tell which `\\'` is an escape, and it is too slow to ask before the library has met one. */
function withEscapedApostrophes(text: string): string {
  let [result, copied] = ["", 0];
  lex(text, ({ type, start, text: written }) => {
    if (type !== "double-quoted-scalar") return;
    result += text.slice(copied, start) + withApostrophes(written);
    copied = start + written.length;
  });
  return result + text.slice(copied);
}

/** The library copies the text, and builds a scalar from a new part for each line and escape. */
function reserveForText(text: string, name: string): void {
  if (hasRoom(text.length * VALUE_BYTES)) return;
  const parts = ["\n", "\r", "\\", "''"].reduce((count, mark) => count + occurrences(text, mark), 0);
  reserve(bytesOf(text) + parts * VALUE_BYTES, name);
}

/** The one call for values. `text` is the source with its stand-ins. Of two equal keys the last wins, as with kubectl. */
export function loadYaml(source: Source, limits: Limits, text: string, scope: Scope = "text"): Parsed {
  let hasDuplicateKeys = false;
  let mayEscapeApostrophes = text.includes("\\'");
  reserveForText(text, source.name);
  for (;;) {
    try {
      return parse(source, limits, text, scope, hasDuplicateKeys);
    } catch (error) {
      const reason = error instanceof YAMLException && error.reason;
      if (reason === "duplicated mapping key") hasDuplicateKeys = true;
      else if (reason === "unknown escape sequence" && mayEscapeApostrophes) {
        [text, mayEscapeApostrophes] = [withEscapedApostrophes(text), false];
      } else throw yamlError(error, source, limits, text);
    }
  }
}
