import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { locate } from "../../base/diagnostics/source.js";
import { relayed, worded } from "../../base/diagnostics/wording.js";
import { decodeBase64 } from "../../base/values/base64.js";
import type { Budget } from "../../base/values/budget.js";
import { removedWithin } from "../../base/values/data.js";
import { Duration } from "../../base/values/duration.js";
import { writeJson } from "../../base/values/json.js";
import { arithmeticSteps, ceil, compareNumbers, floor, negate, round, type Numeric } from "../../base/values/number.js";
import { formatBytes } from "../../base/values/quantity.js";
import { asRemoved, madeOf } from "../../base/values/removed.js";
import { Scalar } from "../../base/values/scalar.js";
import { checkLength } from "../../base/values/text.js";
import { parseWithin, type TextFormat } from "../../base/yaml/parse-within.js";
import { defineFunction, type Example, type LanguageFunction, type Parameter } from "../define.js";
import { typeOfJsonPath } from "../jsonpath-types.js";
import { runJsonPath } from "../jsonpath.js";
import { readPercentage, typeError } from "../kinds.js";
import { notNull, P } from "../parameters.js";
import { T, type Type } from "../types.js";
import { PRINT_STEPS, toText } from "./text.js";

function conversion(input: Parameter, returns: Type, doc: string, example: Example): LanguageFunction {
  return defineFunction({ name: returns.kind, doc, input, returns, examples: [example], run: (value) => value });
}

function rounding(name: string, doc: string, example: Example, run: (value: Numeric) => Numeric): LanguageFunction {
  return defineFunction({
    name,
    doc,
    input: P.number,
    returns: { kind: "number", whole: true },
    examples: [example],
    run(value, budget) {
      budget.charge(2 * arithmeticSteps(value));
      return run(value);
    },
  });
}

function parsing(format: TextFormat, name: string, doc: string, example: Example): LanguageFunction {
  const run = (text: string, budget: Budget): unknown => {
    const value = attempt(() => parseWithin(format, text, budget));
    if (!(value instanceof KwhenError)) return value;
    // The error is the expression's, so its place in the text goes into the message.
    const place = value.span ? ` (line ${locate(value.span).line} of the text)` : "";
    throw new KwhenError(value.code, worded`${relayed(value.wording)}${place}`, { hint: value.hint });
  };
  return defineFunction({ name, doc, input: P.text, returns: T.any, examples: [example], run });
}

const numberOrPercentage: Parameter = {
  ...P.number,
  convert: (value, budget) => readPercentage(value) ?? P.number.convert(value, budget),
};

export const conversionFunctions = [
  conversion(numberOrPercentage, T.number, "Text as a number. It may be a Kubernetes quantity or a percentage.", [
    "'1Ki' | number",
    1024,
  ]),
  conversion(P.version, T.version, "Text as a version.", ["version('v1.29.3+k3s1').minor", 29]),
  conversion(P.duration, T.duration, "Text as a duration.", ["duration('90s')", "1m30s"]),
  conversion(P.time, T.time, "An RFC 3339 time, or a date, as a time.", [
    "time('2024-03-01') + 36h",
    "2024-03-02T12:00:00Z",
  ]),
  defineFunction({
    name: "text",
    doc: "A number, boolean, duration, time or version as text.",
    input: P.oneOf("text", "number", "boolean", "duration", "time", "version"),
    returns: T.text,
    examples: [["'port ' + text(80)", "port 80"]],
    run(value, budget) {
      if (value instanceof Scalar) budget.charge(PRINT_STEPS);
      return asRemoved(value, budget) ?? toText(value);
    },
  }),
  rounding("round", "The nearest whole number. Halves go away from zero.", ["round(2.5)", 3], round),
  rounding("floor", "The whole number at or below it.", ["floor(2.9)", 2], floor),
  rounding("ceil", "The whole number at or above it.", ["'1500m' | ceil", 2], ceil),
  defineFunction({
    name: "abs",
    doc: "A number or a duration without its sign.",
    input: P.oneOf("number", "text", "duration"),
    returns: (input) => (input.kind === "number" ? T.number : T.any),
    examples: [["abs(-2)", 2]],
    run(value, budget) {
      if (value instanceof Duration) return value.nanoseconds < 0n ? new Duration(-value.nanoseconds) : value;
      const number = P.number.convert(value, budget);
      return compareNumbers(number, 0) < 0 ? negate(number) : number;
    },
  }),
  defineFunction({
    name: "bytes",
    doc: "An amount as text for people, in the largest binary unit that it fills, to at most two decimals.",
    input: P.number,
    returns: T.text,
    examples: [
      ["'16287804Ki' | bytes", "15.53Gi"],
      ["bytes(900)", "900"],
    ],
    run(amount, budget) {
      budget.charge(PRINT_STEPS + 2 * arithmeticSteps(amount));
      return formatBytes(amount);
    },
  }),
  parsing("json", "fromJson", "The value that JSON text holds.", [`'{"port": 5432}' | fromJson | .port`, 5432]),
  parsing("yaml", "fromYaml", "The first document of YAML text, read as Kubernetes reads it.", [
    "'debug: yes' | fromYaml",
    { debug: true },
  ]),
  defineFunction({
    name: "toJson",
    doc: "A value as JSON text.",
    input: notNull(P.any),
    returns: T.text,
    examples: [["{a: [1]} | toJson", '{"a":[1]}']],
    run(value, budget) {
      const json = writeJson(value, { budget });
      checkLength(json.length, budget);
      return madeOf(json, removedWithin(value, budget));
    },
  }),
  defineFunction({
    name: "base64Decode",
    doc: "The text that base64 stands for, as in a Secret's `data`.",
    input: P.text,
    returns: T.text,
    examples: [["'d2Vi' | base64Decode", "web"]],
    run(text, budget) {
      budget.buildText(32 + text.length);
      const decoded = decodeBase64(text);
      if (decoded === undefined) throw typeError("the text is not base64", "it may be decoded already, or redacted");
      return decoded;
    },
  }),
  defineFunction({
    name: "exists",
    doc: "Whether the value is not null.",
    input: P.any,
    returns: T.boolean,
    examples: [["{a: false} | .a | exists", true]],
    run: (value) => value !== null,
  }),
  defineFunction({
    name: "jsonpath",
    doc: "What an RFC 9535 JSONPath finds: one value or null if the path can name only one, and otherwise a list. It also takes kubectl's `.[0]`, and a final `.length()`.",
    input: notNull(P.any),
    params: [["path", P.jsonPath]],
    returns: (input, [path], call) => typeOfJsonPath(input, path!, call),
    examples: [
      ["{a: {image: 'web'}, b: [{image: 'db'}]} | jsonpath($..image)", ["web", "db"]],
      ["[1, 2] | jsonpath($.length())", 2],
    ],
    run: (value, path, budget) => runJsonPath(path, value, budget),
  }),
];
