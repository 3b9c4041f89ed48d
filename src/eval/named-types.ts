// The types that a library declares by name: `text`, `version`, `Pod`.
import { shown, withArticle, worded } from "../base/diagnostics/wording.js";
import { digText } from "../base/values/data.js";
import { Literal } from "../base/values/literal.js";
import { Bound, Build } from "../base/values/range.js";
import type { Version } from "../base/values/version.js";
import type { Parameter } from "./define.js";
import { typeError } from "./kinds.js";
import { P } from "./parameters.js";
import { declaredField, narrowed, T, type KindTypes, type Type, type ValueKind } from "./types.js";

export const VALUE_TYPES = ["text", "number", "boolean", "version", "duration", "time", "list", "map", "any"] as const;

type ValueType = (typeof VALUE_TYPES)[number];

/** Any other name is a Kubernetes kind's, with or without its group. */
export const isValueType = (name: string): name is ValueType => VALUE_TYPES.includes(name as ValueType);

const withoutGroup = (name: string): string => name.split(".")[0]!;

export function typeNamed(name: string, kinds: KindTypes): Type {
  return isValueType(name) ? { kind: name } : T.object(name)(kinds);
}

const VERSION: Parameter<Version> = {
  ...P.version,
  convert(value, budget) {
    const version = value instanceof Literal && !value.isQuoted ? value.version : undefined;
    if (!version || version instanceof Build) return P.version.convert(value, budget);
    return new Bound(version.spelling, version.numbers, version.preRelease, version.suffix, version.isSeries);
  },
};

/** How a value is checked and converted when it is given for one of this type. */
export function parameterNamed(name: string): Parameter {
  if (isValueType(name)) return name === "version" ? VERSION : P[name];
  return {
    ...P.object,
    label: name,
    convert(value, budget) {
      const kind = digText(P.object.convert(value, budget), "kind");
      if (kind === undefined || kind === withoutGroup(name)) return value;
      throw typeError(worded`expected ${withArticle(name)}, but this has the kind ${shown(kind)}`);
    },
  };
}

/** What a function's body knows of a value of the `given` type, which may say more than the declared one. */
export function typeWithin(name: string | undefined, given: Type, kinds: KindTypes): Type {
  if (name === undefined || name === "any") return given;
  const saysMore = name === "list" || name === "map" || name === "text";
  return (saysMore ? narrowed(given, name as ValueKind) : undefined) ?? typeNamed(name, kinds);
}

/** Whether a map is known to be no object of this kind. A part with no other fields, as a Pod's template, will do. */
export function isOtherThan(name: string, given: Type, kinds: KindTypes): boolean {
  const { origins, fields } = given;
  if (isValueType(name) || !origins) return false;
  if (origins.every(({ path }) => path === "")) return origins.every(({ kind }) => kind !== withoutGroup(name));
  const wanted = typeNamed(name, kinds);
  const isClosed = wanted.fields !== undefined && !wanted.open;
  return (
    isClosed &&
    origins.every(({ path }) => path !== "") &&
    Object.keys(fields ?? {}).some((key) => !declaredField(wanted, key))
  );
}
