import { relaying } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import { worded } from "../base/diagnostics/wording.js";
import { parseAddress, parseNetwork, type Network } from "../base/values/address.js";
import type { Budget } from "../base/values/budget.js";
import { isMap, refuseRemovedWithin, type DataMap } from "../base/values/data.js";
import type { Duration } from "../base/values/duration.js";
import { plain } from "../base/values/literal.js";
import { compareNumbers, isWhole, toDouble, type Numeric } from "../base/values/number.js";
import { patternWithin, type Pattern } from "../base/values/pattern.js";
import { parseRange, type VersionRange } from "../base/values/range.js";
import { refuseRemoved } from "../base/values/removed.js";
import { parseSelector, readSelectorOrLabels, type Selector } from "../base/values/selector.js";
import type { Time } from "../base/values/time.js";
import type { JsonPath } from "../parser/jsonpath-ast.js";
import { parseJsonPath } from "../parser/jsonpath-grammar.js";
import type { Parameter, PerElement } from "./define.js";
import {
  asDuration,
  chargeReading,
  describe,
  NULL_HINT,
  readNumber,
  readTime,
  toSpelledVersion,
  typeError,
} from "./kinds.js";
import type { ValueKind } from "./types.js";

function misfit(wanted: string, value: unknown): never {
  throw typeError(worded`expected ${wanted}, but this is ${describe(value)}`, value === null ? NULL_HINT : undefined);
}

function toText(value: unknown, budget: Budget): string {
  refuseRemoved(value, budget);
  return typeof value === "string" ? value : misfit("text", value);
}

/** Parsing at run time, as in a loop over patterns from the data, costs this much for each character. */
const PARSE_STEPS = 20;
const PARSE_START_STEPS = 100;

type Parse<Value> = (text: string, budget: Budget, written?: Source) => Value;

function parsedText<Value>(label: string, parse: Parse<Value>): Parameter<Value> {
  return {
    label,
    kinds: ["text"],
    convert(value, budget, written) {
      const text = toText(value, budget);
      budget.charge(PARSE_START_STEPS + text.length * PARSE_STEPS);
      return parse(text, budget, written);
    },
  };
}

/** A lazy group at the very end would always capture as little as it may, so it runs on as if greedy. */
function greedyAtEnd(source: string): string {
  const isLazyAtEnd = /[*+]\?\)$/.test(source.replaceAll(/\\[^]/g, "x"));
  return isLazyAtEnd ? `${source.slice(0, -2)})` : source;
}

/** One kind of value, or text that is read as one. */
function readAs<Value>(kind: ValueKind, read: (value: unknown) => Value): Parameter<Value> {
  const convert = (value: unknown, budget: Budget): Value => {
    chargeReading(value, budget);
    return read(value);
  };
  return { label: kind, kinds: [kind, "text"], convert };
}

const toDuration = (value: unknown): Duration => asDuration(value) ?? misfit("a duration such as `90s`", plain(value));

function toCount(value: unknown): number {
  const number = readNumber(value);
  const isCount = number !== undefined && isWhole(number) && compareNumbers(number, 0) >= 0;
  return isCount ? toDouble(number) : misfit("a whole number that is not negative", value);
}

/** An address is the network of just itself. */
function toNetwork(text: string): Network {
  const address = parseAddress(text, "strict");
  if (address) return { ...address, prefixLength: address.bits };
  return parseNetwork(text, "strict") ?? misfit("an IP address or a range", text);
}

/** The core group has no name: `core/v1` would never be served. */
const API_VERSION = /^(?:v\d[a-z\d]*|(?!core\/)[a-z\d.-]+\/[a-z][a-z\d-]*)$/;

const NO_ELEMENTS: readonly unknown[] = [];
const unchanged = <Value>(value: unknown): Value => value as Value;

/** The same parameter, for a function that must not take a missing value for an empty one. */
export function notNull<Value>(parameter: Parameter<Value>): Parameter<Value> {
  return {
    ...parameter,
    kinds: parameter.kinds?.filter((kind) => kind !== "null"),
    convert: (value, budget) => (value === null ? misfit("a value", value) : parameter.convert(value, budget)),
  };
}

export function keepingSpelling<Value>(parameter: Parameter<Value>): Parameter<Value> {
  return { ...parameter, keepsSpelling: true };
}

/** The kinds of parameter. Each gives the body a checked value of the matching TypeScript type. */
export const P = {
  any: { label: "any", convert: unchanged } as Parameter<unknown>,
  text: { label: "text", kinds: ["text"], convert: toText } as Parameter<string>,
  boolean: {
    label: "boolean",
    kinds: ["boolean"],
    convert: (value) => (typeof value === "boolean" ? value : misfit("true or false", value)),
  } as Parameter<boolean>,
  /** Exact: a plain number, or an `Exact` where a double would lose digits. Text is read as a quantity. */
  number: readAs<Numeric>("number", (value) => readNumber(value) ?? misfit("a number or a quantity", value)),
  /** A whole number, from zero up. */
  count: readAs<number>("number", toCount),
  duration: keepingSpelling(readAs("duration", toDuration)),
  time: readAs<Time>("time", (value) => readTime(value) ?? misfit("an RFC 3339 time or a date", value)),
  version: keepingSpelling(readAs("version", toSpelledVersion)),
  /** Null is the empty list. */
  list: {
    label: "list",
    kinds: ["list", "null"],
    convert: (value) => (Array.isArray(value) ? value : value === null ? NO_ELEMENTS : misfit("a list", value)),
  } as Parameter<readonly unknown[]>,
  /** Null is the empty map. */
  map: {
    label: "map",
    kinds: ["map", "null"],
    convert: (value) => (isMap(value) ? value : value === null ? {} : misfit("a map", value)),
  } as Parameter<DataMap>,
  /** An object that must be there. */
  object: {
    label: "object",
    kinds: ["map"],
    convert: (value) => (isMap(value) ? value : misfit("an object", value)),
  } as Parameter<DataMap>,
  pattern: parsedText<Pattern>("pattern", patternWithin),
  capturingPattern: parsedText<Pattern>("pattern", (text, budget) => patternWithin(greedyAtEnd(text), budget)),
  range: parsedText<VersionRange>("range", parseRange),
  jsonPath: parsedText<JsonPath>("JSONPath", (text, { limits }, written) =>
    relaying(() => parseJsonPath(written ?? { name: "(JSONPath)", text }, limits)),
  ),
  cidr: parsedText<Network>(
    "CIDR",
    (text) => parseNetwork(text, "strict") ?? misfit("a range such as `10.0.0.0/8`", text),
  ),
  addressOrCidr: parsedText<Network>("address", toNetwork),
  apiVersion: parsedText<string>("text", (text) =>
    API_VERSION.test(text) ? text : misfit("an API version such as `v1` or `batch/v1`", text),
  ),
  /** Null selects nothing. */
  selector: {
    label: "selector",
    kinds: ["text", "map", "null"],
    convert(value, budget) {
      if (value === null) return null;
      refuseRemovedWithin(value, budget);
      if (typeof value === "string") budget.scanText(value.length);
      const selector = typeof value === "string" ? parseSelector(value) : readSelectorOrLabels(value);
      budget.charge(selector.reduce((steps, { values }) => steps + PARSE_STEPS + values.length, 0));
      return selector;
    },
  } as Parameter<Selector | null>,
  each: { label: "expression", perElement: "value", convert: unchanged } as Parameter<PerElement<unknown>>,
  test: { label: "condition", perElement: "condition", convert: unchanged } as Parameter<PerElement<boolean>>,

  optional: <Value>(parameter: Parameter<Value>): Parameter<Value | undefined> => ({ ...parameter, optional: true }),
  /** One of several kinds, which the body tells apart and checks itself. */
  oneOf: (...kinds: ValueKind[]): Parameter<unknown> => ({
    label: kinds.filter((kind) => kind !== "null").join(" or "),
    kinds,
    convert: unchanged,
  }),
};
