import { FAILSAFE_SCHEMA, loadAll, Type, YAMLException, type Schema } from "js-yaml";
import type { Limits } from "../diagnostics/limits.js";
import type { Source } from "../diagnostics/source.js";
import { decodeBase64 } from "../values/base64.js";
import { isNumeric } from "../values/number.js";
import { yamlError } from "./errors.js";
import { resolvePlainScalar } from "./scalars.js";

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
      new Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" }),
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
      ...(["scalar", "sequence", "mapping"] as const).map((kind) => new Type("", { kind, multi: true })),
    ],
  });

/** Made on first use, so that a run without YAML does not load the library. */
let schema: Schema | undefined;

export interface Loaded {
  /** Empty documents are left out. */
  readonly documents: unknown[];
  /** Undefined after `JSON.parse`, which does not tell. */
  readonly hasDuplicateKeys?: boolean;
}

/** The one call for values. `text` is the source with its stand-ins. Of two equal keys the last wins, as with kubectl. */
export function loadYaml(source: Source, limits: Limits, text: string): Loaded {
  schema ??= kubernetesSchema();
  // The library counts a level for a scalar too, and one more when it tries the scalar as a key.
  const bounds = { maxDepth: limits.documentDepth + 2, maxTotalMergeKeys: limits.aliasNodes };
  const load = (allowDuplicates: boolean): unknown[] =>
    loadAll(text, null, { schema, json: allowDuplicates, ...bounds }).filter((document) => document != null);
  try {
    try {
      return { documents: load(false), hasDuplicateKeys: false };
    } catch (error) {
      if (!(error instanceof YAMLException && error.reason === "duplicated mapping key")) throw error;
      return { documents: load(true), hasDuplicateKeys: true };
    }
  } catch (error) {
    throw yamlError(error, source, limits);
  }
}
