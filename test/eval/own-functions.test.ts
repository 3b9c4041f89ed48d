import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { compile, Program } from "../../src/eval/program.js";
import { parse } from "../../src/parser/parse.js";
import { print } from "../../src/parser/print.js";
import { compile as compileTyped } from "../../src/rules/compile.js";
import { data, tree } from "../parser/arbitraries.js";
import { failure } from "../support/errors.js";
import { asJson, cases, fails } from "./support.js";

const chain = (length, link) =>
  Array.from({ length }, (_, index) => `let f${index + 1}() = ${link(`f${index}()`)};`).join(" ");

describe("let f(x)", () => {
  cases([
    ["let between(a, b) = >= a and <= b; filter(between(2, 4))", [1, 2, 5], [2]],
    ["let half() = . / 2; [half(.n), .n.half(), .n | half]", { n: 8 }, [4, 4, 4]],
    ["let pair(a, b) = [a, b]; let a = 1; let b = 2; pair(b, a)", [2, 1]],
    ["let add(n) = . + n; 1 | add(2 | add(3 | add(4)))", 10],
    ["let get() = size; let size = 1; get()", { size: 7 }, 7],
    ["let count() = 'mine'; [1] | count", "mine"],
    ["let f() = 1; let f() = f() + 1; f()", 2],
    ["let outer(n) = let inner() = . * n; map(inner()); outer(3)", [1, 2], [3, 6]],
    ["let old(least) = < least; old(1.30)", "v1.4.0", true],
    ["let least() = 1.30; . == least()", "v1.30.6", true],
    ["let f() = f(); 1", fails("unknown-function", "not itself", "f")],
    ["let f() = g(); let g() = 1; f()", fails("unknown-function", "", "g")],
    ["let twice() = . * 2; 1 | twise", fails("unknown-function", "`twice`")],
    ["let twice() = . * 2; 1 | (twice)", fails("unknown-name", "twice()")],
    ["let f(a) = a; f(1, 2)", fails("type", "f(a)", "f(1, 2)")],
    ["let f(a, a) = a; 1", fails("syntax", "two parameters")],
    ["let half() = 1 / .; 0 | half", fails("arithmetic", "in `half`, called at (expression):1:25", "1 / .")],
  ]);

  test("definitions that double meet a limit, called or not, and so does a long chain", () => {
    const doubling = `let f0() = 1; ${chain(60, (call) => `${call} + ${call}`)}`;
    for (const text of [`${doubling} f60()`, `${doubling} 1`, `let f0() = 1; ${chain(700, (call) => call)} f700()`]) {
      expect(failure(() => compile(text)).code).toBe("limit");
    }
  });

  test("types flow in and out, and a slip is reported for the call", () => {
    const slip = (text) => failure(() => compileTyped(text));
    expect(slip("let on() = .spec.hostNetwrok; resources('Pod') | any(on())")).toMatchObject({
      at: ".hostNetwrok",
      message: expect.stringContaining("in `on`"),
    });
    expect(slip("let pods() = resources('Pod'); pods() | any(.status.phase == 'failed')").code).toBe("unknown-value");
  });

  test("it reads the input only if its body does", () => {
    const reads = (text) => compile(text).readsInput;
    expect(["let f() = 1; f()", "let f() = . + 1; 1 | f", "let f() = . + 1; f()"].map(reads)).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("an explanation goes inside", () => {
    const flat = ({ expression, value, parts }) => [`${expression} = ${value}`, ...parts.flatMap(flat)];
    expect(compile("let big(n) = .size > n; big(.least)").explain({ size: 3, least: 5 }).parts.flatMap(flat)).toEqual(
      expect.arrayContaining(["big(.least) = false", ".size > n = false", ".size = 3"]),
    );
  });

  test("a call gives what its body would in its place", () => {
    const outcome = (text, input) => {
      const result = attempt(() => asJson(new Program(parse({ name: "", text })).evaluate(input)));
      return result instanceof KwhenError ? "error" : result;
    };
    const property = fc.property(tree, data, (body, input) => {
      const want = outcome(`let a = 1.30; ${print(body)}`, input);
      expect(outcome(`let own(a) = ${print(body)}; let b = 0; let a = 0; own(1.30)`, input)).toEqual(want);
    });
    fc.assert(property, { seed: 5, numRuns: 400 });
  });
});

describe("values in text", () => {
  cases([
    [String.raw`"\(1)\(true) \(null) \(90s) \(v1.30) \(8Ki)"`, "1true null 1m30s v1.30 8192"],
    [String.raw`"a \("b \(.c | join(")")) d") \"e\" \\(f)"`, { c: ["x", "y"] }, String.raw`a b x)y d "e" \(f)`],
    [String.raw`("\((1 + 2) * 3)#" | length) + (1)`, 3],
    [String.raw`.n > 1 and "\(< 5)" == 'true'`, { n: 2 }, fails("type", "order")],
    [String.raw`"\([1])"`, fails("type", "join", "[1]")],
    [String.raw`"at \(.)"`, { a: 1 }, fails("type", "toJson", ".")],
    [String.raw`"\(1) \q"`, fails("syntax", "escape", String.raw`\q`)],
    [String.raw`"\(1) more`, fails("syntax", '`"`')],
    [String.raw`"\()"`, fails("syntax", "a value")],
    [String.raw`"\(.):80"`, "***HIDDEN***", "***HIDDEN***:80"],
    [String.raw`"\(.):80" | startsWith('10.')`, "***HIDDEN***", fails("removed-value")],
  ]);

  test("text that doubles meets a limit", () => {
    const text = `let a = 'ab'; ${String.raw`let a = "\(a)\(a)"; `.repeat(40)} a`;
    expect(failure(() => compile(text).evaluate()).code).toBe("limit");
  });
});
