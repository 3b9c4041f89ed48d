// JSONPath as kubectl and Troubleshoot have it. It looks like RFC 9535's, but reads brackets and filters in its own way,
// and fails where that finds nothing.
import { KwhenError } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { lookalikeError } from "../../base/diagnostics/lookalikes.js";
import { spanText, wholeSpan, type Source, type Span } from "../../base/diagnostics/source.js";
import { counted, quote } from "../../base/diagnostics/wording.js";
import type { Budget } from "../../base/values/budget.js";
import { isEquality, MIRRORED, orderHolds, type Comparison } from "../../base/values/comparison.js";
import { isContainer, isMap, own } from "../../base/values/data.js";
import { lazy } from "../../base/values/memo.js";
import { compareNumbers, isNumeric } from "../../base/values/number.js";
import { compareText, ELEMENT_STEPS, skip } from "../../base/values/text.js";
import { unescape } from "../../dialects/go/quote.js";

/** What a part of a path finds in one value. */
type Step = (value: unknown, budget: Budget) => unknown[];

const syntaxError = (span: Span, message: string, hint: string): KwhenError =>
  new KwhenError("syntax", message, { span, hint });

const misfit = (span: Span, message: string): KwhenError =>
  new KwhenError("bad-path", message, { span, hint: "check the `jsonPath` against the collected file" });

/** A part of a span, from its start and back from its end. */
const inner = (span: Span, front: number, back = 0): Span => ({
  ...span,
  start: span.start + front,
  end: span.end - back,
});

const children: Step = (value, budget) => {
  const found = isContainer(value) ? Object.values(value) : [];
  budget.charge(found.length * ELEMENT_STEPS);
  return found;
};

/** kubectl leaves out what is empty, and counts text as a list of bytes. */
const descendants: Step = (root, budget) => {
  const found: unknown[] = [];
  const visit = (value: unknown): void => {
    const below = children(value, budget);
    if (below.length > 0 || (typeof value === "string" && value !== "")) found.push(value);
    below.forEach(visit);
  };
  visit(root);
  return found;
};

function key(written: string): Step {
  if (written === "*") return children;
  const name = written.replaceAll("\\", "");
  return (value) => (isMap(value) && Object.hasOwn(value, name) ? [own(value, name)] : []);
}

function listAt(span: Span, value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw misfit(span, `\`${spanText(span)}\` needs a list, and is given something else`);
}

function slice(span: Span): Step {
  const written = spanText(span) === "*" ? ":" : spanText(span);
  const [isSlice, first, colon, last, every] = /^(-?\d+)?(?:(:)(-?\d+)?(?::(0*[1-9]\d*)?)?)?$/.exec(written) ?? [];
  if (isSlice === undefined) {
    throw syntaxError(
      span,
      "this is no index, slice or key",
      "write `[0]`, `[1:3]`, `[*]`, `['key']` or `[?(@.a == 'b')]`",
    );
  }
  const brackets = inner(span, -1, -1);
  return (value, budget) => {
    if (value === null) return [];
    const list = listAt(brackets, value);
    const position = (index: number): number => (index < 0 ? index + list.length : index);
    const start = position(Number(first ?? 0));
    const end = colon ? position(Number(last ?? list.length)) : start + 1;
    if (start !== end && (start < 0 || start > end || end > list.length)) {
      throw misfit(brackets, `\`${spanText(brackets)}\` is outside a list of ${counted(list.length, "element")}`);
    }
    budget.charge((end - start) * ELEMENT_STEPS);
    return list.slice(start, end).filter((_, index) => index % Number(every ?? 1) === 0);
  };
}

/** What is in quotes is a path again, so `['a.b']` is two keys. */
function union(span: Span): Step {
  const parts = [...spanText(span).matchAll(/(?<=^|,)[^,]*/g)];
  const steps = parts.map(({ index, 0: written }) => {
    const part = parts.length > 1 ? written.trim() : written;
    const start = span.start + index + written.indexOf(part);
    const partSpan = { ...span, start, end: start + part.length };
    return /^'[^']*'$/.test(part) ? path(inner(partSpan, 1, 1), ".") : slice(partSpan);
  });
  return (value, budget) => {
    budget.charge(steps.length);
    return steps.flatMap((step) => step(value, budget));
  };
}

function compare(span: Span, operator: Comparison, a: unknown, b: unknown, budget: Budget): boolean {
  if (isNumeric(a) && isNumeric(b)) return orderHolds(operator, compareNumbers(a, b));
  if (typeof a === "boolean" && typeof b === "boolean" && isEquality(operator))
    return (a === b) === (operator === "==");
  if (typeof a !== "string" || typeof b !== "string") {
    throw misfit(
      span,
      "a filter compares two texts, two numbers or two booleans for equality, and is given something else",
    );
  }
  budget.scanText(Math.min(a.length, b.length));
  return orderHolds(operator, compareText(a, b));
}

/** An element that lacks a side of the comparison is left out, whatever the operator. */
function filter(span: Span): Step {
  const [, before = "", operator] = /^([^!<>=]+)([!<>=]+)./.exec(spanText(span)) ?? [];
  if (operator && !Object.hasOwn(MIRRORED, operator)) {
    throw syntaxError(span, `a filter has no operator \`${operator}\``, "use `==`, `!=`, `<`, `<=`, `>` or `>=`");
  }
  const left = path(operator ? { ...span, end: span.start + before.length } : span);
  const right = operator && path(inner(span, before.length + operator.length));
  const holds = (element: unknown, budget: Budget): boolean => {
    budget.charge(ELEMENT_STEPS);
    const lefts = left(element, budget);
    if (!right || lefts.length === 0) return lefts.length > 0;
    const rights = right(element, budget);
    if (lefts.length > 1 || rights.length > 1) throw misfit(span, "a side of the filter gives more than one value");
    return rights.length > 0 && compare(span, operator as Comparison, lefts[0], rights[0], budget);
  };
  return (value, budget) => listAt(inner(span, -3, -2), value).filter((element) => holds(element, budget));
}

function literal(span: Span): Step {
  const written = spanText(span);
  const refuse = (escape: string): KwhenError =>
    syntaxError(span, `Go has no escape ${quote(escape)}`, "double the backslash");
  const value = /^["']/.test(written)
    ? unescape(written.slice(1, -1), `\\${written[0]}xuU`, String.fromCharCode, refuse)
    : /^[tf]/.test(written)
      ? written === "true"
      : Number(written);
  return () => [value];
}

const KEY = String.raw`(?:\\.|[^\s\\.,[\]$@{}])*`;
const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;

/** The first that matches wins. `$` and `@` both stand for the value that has been reached. */
const STEPS: readonly (readonly [pattern: string, read: (span: Span) => Step[]])[] = [
  ["[ $@]+", () => []],
  [String.raw`\.\.(?=[\p{L}\d_])${KEY}`, (span) => [descendants, key(spanText(span).slice(2))]],
  [String.raw`\.\.(?!\.\.)`, () => [descendants]],
  [String.raw`\.(?!\.)${KEY}`, (span) => [key(spanText(span).slice(1))]],
  [String.raw`\[\?\((?:${QUOTED}|[^"')])*\)\]`, (span) => [filter(inner(span, 3, 2))]],
  [String.raw`\[[^\]]*\]`, (span) => [union(inner(span, 1, 1))]],
  [String.raw`${QUOTED}|(?:true|false)\b|[+-]?\d+(?:\.\d*)?(?![\d.])`, (span) => [literal(span)]],
];

const PATTERNS = lazy(() => STEPS.map(([pattern]) => new RegExp(pattern, "uy")));

/** `dot` is read as if it stood in the place of the character before the span. */
function path(span: Span, dot = ""): Step {
  const text = dot + spanText(span);
  const offset = span.start - dot.length;
  const steps: Step[] = [];
  for (let at = 0; at < text.length;) {
    const found = PATTERNS().findIndex((pattern) => skip(pattern, text, at) > at);
    const start = offset + at;
    if (found < 0) {
      const hint =
        "start a key with `.`, and put `\\` before a dot or a space in it; a filter has one test, and no `&&`";
      throw (
        lookalikeError(span.source, start) ??
        syntaxError({ ...span, start }, "kubectl's JSONPath cannot go on from here", hint)
      );
    }
    at = PATTERNS()[found]!.lastIndex;
    steps.push(...STEPS[found]![1]({ ...span, start, end: offset + at }));
  }
  return (root, budget) =>
    steps.reduce(
      (values, step) => {
        budget.charge(values.length);
        return values.flatMap((value) => step(value, budget));
      },
      [root],
    );
}

/** A JSONPath in kubectl's braces. It gives its one result, or else the list of them. */
export function readKubectlPath(source: Source, limits: Limits): (document: unknown, budget: Budget) => unknown {
  const whole = wholeSpan(source);
  const { length } = source.text.trimEnd();
  if (length > limits.expressionSize) throw limitError(limits, "expressionSize", "the path is too long", whole);
  if (!source.text.startsWith("{") || source.text[length - 1] !== "}") {
    throw syntaxError(whole, "a `jsonPath` is one path in braces", "write it like `{$.items[0].name}`");
  }
  const find = path({ source, start: 1, end: length - 1 });
  return (document, budget) => {
    const found = find(document, budget);
    return found.length === 1 ? found[0] : found;
  };
}
