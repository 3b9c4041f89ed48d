import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { worded } from "../../base/diagnostics/wording.js";
import type { Budget } from "../../base/values/budget.js";
import { isContainer } from "../../base/values/data.js";
import { Literal, plain } from "../../base/values/literal.js";
import { compilePattern } from "../../base/values/pattern.js";
import { asRemoved, madeOf, type Removed } from "../../base/values/removed.js";
import { checkLength, ELEMENT_STEPS, occurrences, splitText } from "../../base/values/text.js";
import { isIn } from "../compare.js";
import { defineFunction, type Example, type LanguageFunction } from "../define.js";
import { describe, NULL_HINT, toLength, typeError } from "../kinds.js";
import { keepingSpelling, notNull, P } from "../parameters.js";
import { elementOf, T } from "../types.js";

/** For writing out a time, a duration or a fraction. */
export const PRINT_STEPS = 32;

/** A scalar as text. A removed one gives what stands in its place, so the caller has to look out for it. */
export function toText(value: unknown): string {
  if (typeof value === "string") return value;
  if (value == null) throw typeError("null has no text", NULL_HINT);
  if (isContainer(value)) throw typeError(worded`${describe(value)} has no text`, "use `toJson`");
  return String(value);
}

function textOperand(operand: unknown, budget: Budget): string {
  return operand instanceof Literal && operand.isQuoted ? operand.spelling : P.text.convert(plain(operand), budget);
}

function transform(name: string, doc: string, example: Example, change: (text: string) => string): LanguageFunction {
  return defineFunction({
    name,
    doc,
    input: P.text,
    returns: T.text,
    examples: [example],
    run(text, budget) {
      budget.buildText(text.length);
      return change(text);
    },
  });
}

/** Each part of a joined text is linked to those before it, and to the separator. */
const LINK_STEPS = 4;

export const textFunctions = [
  defineFunction({
    name: "regex",
    doc: "The first group of the first match, or the whole match if the pattern has no group. Null if nothing matches.",
    input: P.text,
    params: [["pattern", P.capturingPattern]],
    returns: T.optional(T.text),
    examples: [
      ["'replicated/ekco:v0.19.0' | regex('ekco:(.*)')", "v0.19.0"],
      ["'nginx' | regex('\\d+')", null],
    ],
    run: (text, pattern, budget) => pattern.match(text, budget)?.[pattern.groupCount > 0 ? 1 : 0] ?? null,
  }),
  defineFunction({
    name: "captures",
    doc: "The named groups of the first match, as a map. Null if nothing matches.",
    input: P.text,
    params: [["pattern", P.capturingPattern]],
    returns(_, [pattern]) {
      const compiled = pattern!.literals?.length === 1 && attempt(() => compilePattern(pattern!.literals![0]!));
      if (!compiled || compiled instanceof KwhenError) return T.optional(T.map());
      return T.optional(
        T.map(Object.fromEntries([...compiled.groupNames.keys()].map((name) => [name, T.optional(T.text)]))),
      );
    },
    examples: [["'v1.29' | captures('(?P<major>\\d+)\\.(?P<minor>\\d+)')", { major: "1", minor: "29" }]],
    run(text, pattern, budget) {
      budget.charge(pattern.groupCount * ELEMENT_STEPS);
      const groups = pattern.match(text, budget);
      return groups && Object.fromEntries([...pattern.groupNames].map(([name, at]) => [name, groups[at] ?? null]));
    },
  }),
  defineFunction({
    name: "matches",
    doc: "Whether the pattern matches anywhere in the text.",
    input: P.text,
    params: [["pattern", P.pattern]],
    returns: T.boolean,
    examples: [["'ERROR: disk full' | matches('(?i)^error')", true]],
    run: (text, pattern, budget) => pattern.test(text, budget),
  }),
  defineFunction({
    name: "contains",
    doc: "Whether text holds some other text, or a list holds an element.",
    input: keepingSpelling(P.oneOf("text", "list")),
    params: [["part", keepingSpelling(P.any)]],
    returns(whole, _, call) {
      if (whole.kind === "list" && elementOf(whole).origins) call.expectEqual(elementOf(whole), 0);
      return T.boolean;
    },
    examples: [
      ["'kube-system' | contains('sys')", true],
      ["[80, 443] | contains(22)", false],
    ],
    run(whole, part, budget) {
      if (Array.isArray(whole)) return isIn(part, whole, budget);
      const [text, wanted] = [textOperand(whole, budget), textOperand(part, budget)];
      budget.searchText(text, wanted);
      return text.includes(wanted);
    },
  }),
  defineFunction({
    name: "startsWith",
    doc: "Whether the text starts with the prefix.",
    input: P.text,
    params: [["prefix", P.text]],
    returns: T.boolean,
    examples: [["'kube-system' | startsWith('kube-')", true]],
    run(text, prefix, budget) {
      budget.scanText(prefix.length);
      return text.startsWith(prefix);
    },
  }),
  defineFunction({
    name: "endsWith",
    doc: "Whether the text ends with the suffix.",
    input: P.text,
    params: [["suffix", P.text]],
    returns: T.boolean,
    examples: [["'nginx:latest' | endsWith(':latest')", true]],
    run(text, suffix, budget) {
      budget.scanText(suffix.length);
      return text.endsWith(suffix);
    },
  }),
  transform("lower", "The text in lower case.", ["'Ready' | lower", "ready"], (text) => text.toLowerCase()),
  transform("upper", "The text in upper case.", ["'Ready' | upper", "READY"], (text) => text.toUpperCase()),
  transform("trim", "The text without blanks at its ends.", ["' 3 ' | trim", "3"], (text) => text.trim()),
  defineFunction({
    name: "split",
    doc: "The pieces between separators. An empty separator gives the characters.",
    input: P.text,
    params: [["separator", P.text]],
    returns: T.list(T.text),
    examples: [["'a,b' | split(',')", ["a", "b"]]],
    run: splitText,
  }),
  defineFunction({
    name: "join",
    doc: "A list's elements as one text, with the separator between them.",
    input: notNull(P.list),
    params: [["separator", P.text]],
    returns: T.text,
    examples: [["['a', 1] | join('-')", "a-1"]],
    run(list, separator, budget) {
      budget.charge(list.length * LINK_STEPS);
      let joined = "";
      let removed: Removed | undefined;
      for (let index = 0; index < list.length; index++) {
        const element = list[index];
        if (typeof element !== "string") budget.charge(PRINT_STEPS);
        removed ??= asRemoved(element, budget);
        // Adding only links the parts, so the length is checked before the text takes its memory.
        joined = index === 0 ? toText(element) : joined + separator + toText(element);
        checkLength(joined.length, budget);
      }
      budget.buildText(joined.length);
      return madeOf(joined, removed);
    },
  }),
  defineFunction({
    name: "replace",
    doc: "The text with every `old` replaced by `new`. Neither is a pattern.",
    input: P.text,
    params: [
      ["old", P.text],
      ["new", P.text],
    ],
    returns: T.text,
    examples: [["'1.29.3' | replace('.', '-')", "1-29-3"]],
    run(text, old, replacement, budget) {
      budget.buildText(text.length + occurrences(text, old, budget) * (replacement.length - old.length));
      const pieces = splitText(text, old, budget);
      return (old === "" ? ["", ...pieces, ""] : pieces).join(replacement);
    },
  }),
  defineFunction({
    name: "lines",
    doc: "The lines of the text, without their line breaks.",
    input: P.text,
    returns: T.list(T.text),
    examples: [['"a\\r\\nb\\n" | lines', ["a", "b"]]],
    run(text, budget) {
      const lines = splitText(text, "\n", budget);
      if (lines.at(-1) === "") lines.pop();
      return lines.map((line) => (line.endsWith("\r") ? line.slice(0, -1) : line));
    },
  }),
  defineFunction({
    name: "length",
    doc: "How many characters, elements or keys there are. 0 for null.",
    input: P.oneOf("text", "list", "map", "null"),
    returns: T.count,
    examples: [
      ["'né' | length", 2],
      ["length({a: 1})", 1],
    ],
    run: toLength,
  }),
];
