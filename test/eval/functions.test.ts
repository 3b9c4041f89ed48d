import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { defineFunction } from "../../src/eval/define.js";
import { BUILT_IN_FUNCTIONS } from "../../src/eval/functions/index.js";
import { P } from "../../src/eval/parameters.js";
import { compile } from "../../src/eval/program.js";
import { shop } from "./documents.js";
import { asJson, cases, expectOutcome, fails } from "./support.js";

const inShop = (expression) => () => compile(expression).evaluate(null, {}, shop());

describe.each([...BUILT_IN_FUNCTIONS])("%s", (name, { examples = [], input, params = [] }) => {
  test("gives what its examples say", () => {
    expect(examples.length).toBeGreaterThan(0);
    for (const [expression, want] of examples) expectOutcome(inShop(expression), want);
  });

  const takesNull =
    /^(?:map|filter|find|all|any|none|count|sum|min|max|sort|groupBy|unique|flatten|first|last|concat|reverse|take|takeWhile|drop|keys|values|entries|length|exists)$/;
  if (!input) return;
  test("takes null only if it is for lists or maps", () => {
    const samples = { range: "'1.x'", JSONPath: "'$'", list: "[]", number: "1", CIDR: "'::/0'", condition: "true" };
    const call = () => compile(`${name}(${params.map(([, { label }]) => samples[label] ?? "'a'")})`).evaluate(null);
    if (takesNull.test(name)) expect(call).not.toThrow();
    else expectOutcome(call, fails("type", "null"));
  });
});

describe("text", () =>
  cases([
    ["regex('b+')", "abbc", "bb"],
    ["regex('(x)?b')", "ab", null],
    ["regex('=(.*?)')", "a=bc", "bc"],
    ["regex('=(.+?)')", "a=bc", "bc"],
    ["regex('=(.*?)c')", "a=bcc", "b"],
    ["regex('(a\\*?)')", "a**", "a*"],
    ["regex('(\\pL+)')", "1né", "né"],
    ["captures('(?P<a>x)|(?P<b>y)')", "y", { a: null, b: "y" }],
    ["captures('(?P<a>x)')", "y", null],
    ["captures('(?P<__proto__>x)') | keys", "x", ["__proto__"]],
    ["matches('^b$')", "a\nb", false],
    ["matches(.)", "(", fails("bad-pattern")],
    ["contains('a')", 1, fails("type", "the number 1")],
    ["contains(1)", "1", fails("type")],
    ["split('')", "a😀", ["a", "😀"]],
    ["replace('', '-')", "a😀", "-a-😀-"],
    ["replace('a', '$$')", "aa", "$$$$"],
    ["lines()", "", []],
    ["lines()", "\n\na", ["", "", "a"]],
    ["join(',')", [1, true], "1,true"],
    ["join(',')", [null], fails("type")],
    ["text()", {}, fails("type")],
    ["length()", 3, fails("type")],
    [".a | upper", { a: 1 }, fails("type", "`.a` is the number 1", ".a")],
  ]));

describe("lists", () =>
  cases([
    [
      "[all(.), any(.), none(.), count(), sum(), min(), find(.), first(), last()]",
      [],
      [true, false, true, 0, 0, null, null, null, null],
    ],
    ["all(. > 1)", [1, "x"], false],
    ["filter(.)", [1], fails("type", "condition")],
    ["count()", {}, fails("type", "needs a list")],
    ["sum()", ["1Ki", 1, null], 1025],
    ["sum()", ["1m", "30s", null], "1m30s"],
    ["sum()", ["x"], fails("type", "cannot add up")],
    ["max()", ["900m", null, 1], 1],
    ["max()", ["1.20", "1.10"], "1.20"],
    ["max()", ["1.9", "1.10"], fails("ambiguous")],
    ["max()", ["1.9", 1.22], fails("ambiguous")],
    ["max()", ["1.9", "500m"], 1.9],
    ["max()", ["1.9", "1.10.0"], "1.10.0"],
    ["min()", ["2025-01-02", "2025-01-01T10:00:00Z"], "2025-01-01T10:00:00Z"],
    ["min()", ["2h", "90s"], "1m30s"],
    ["min()", ["b", "a"], fails("type", "cannot order")],
    ["min()", [1, "a"], fails("type", "against")],
    ["sort()", ["v1.10.0", "v1.9.0"], ["v1.9.0", "v1.10.0"]],
    ["sort()", [1, null], fails("type", "??")],
    [
      "sort(.[0])",
      [
        [2, "a"],
        [1, "b"],
        [2, "c"],
      ],
      [
        [1, "b"],
        [2, "a"],
        [2, "c"],
      ],
    ],
    ["groupBy(.) | keys", ["__proto__", "constructor"], ["__proto__", "constructor"]],
    ["groupBy(.a)", [{}], fails("type", "??")],
    ["unique()", [{ a: 1, b: 2 }, { b: 2, a: 1 }, 1, "1"], [{ a: 1, b: 2 }, 1, "1"]],
    ["flatten()", [[[1]], 2], [[1], 2]],
    ["concat(null)", [1], [1]],
    ["keys()", [], fails("type")],
  ]));

describe("conversion", () =>
  cases([
    ["number()", "x", fails("type")],
    ["duration()", "5", fails("type")],
    ["time()", "2025-02-30", fails("type")],
    ["version(1.30) | text", "1.30"],
    ["[round(-2.5), floor(-1 / 3), ceil(1 / 3), abs(-1h), abs(1h), abs('1k')]", [-3, -1, 1, "1h0m0s", "1h0m0s", 1000]],
    ["fromJson()", "yes", fails("json")],
    ["fromJson() | toJson", "[9007199254740993]", "[9007199254740993]"],
    ["fromYaml()", "a: 1\n b: 2", fails("yaml", "line 2 of the text", "fromYaml()")],
    ["base64Decode()", "d2***HIDDEN***", fails("type", "redacted")],
  ]));

describe("Kubernetes", () =>
  cases([
    [
      "[condition('A'), condition('B'), condition('C')]",
      {
        status: {
          conditions: [
            { type: "A", status: true },
            { type: "B", status: "Unknown" },
          ],
        },
      },
      [true, null, null],
    ],
    ["condition('A')", [], fails("type")],
    ["matchesLabels({matchLabels: {a: 'b'}})", { metadata: { labels: { a: "b" } } }, true],
    ["matchesLabels({a: 'b'})", {}, false],
    ["image()", "not an image", fails("type")],
    ["semverCompare(.)", "1.2.3", true],
  ]));

test.each([
  ["age('2025-05-31T23:00:00Z')", "1h0m0s"],
  ["resources('cm') | count", 2],
  ["resource('cm', 'blog', 'other')", null],
  ["resource('cm', 'settings')", fails("ambiguous", "namespace")],
  ["resources('Pod')", fails("not-collected")],
  ["file('none.log')", fails("not-collected")],
  ["files('*.txt')", fails("not-collected")],
])("documents: %s", (expression, want) => expectOutcome(inShop(expression), want));

describe("without documents", () => cases([["resources('Pod')", fails("no-documents", "--from")]]));

describe("a host's functions", () => {
  const declare = (name, run, params = []) =>
    defineFunction({ name, doc: "", input: P.text, params, returns: "text", run });
  const functions = [
    declare("shout", (text, isLoud) => (isLoud ? `${text}!` : text), [["loud", P.optional(P.boolean)]]),
    declare("upper", () => "mine"),
    declare("broken", () => JSON.parse("{")),
  ];
  cases(
    [
      ["'a' | shout(true) | shout", "a!"],
      ["'a' | shout(.)", 1, fails("type", "a boolean")],
      ["1 | shout", fails("type")],
      ["'a' | upper", "mine"],
      ["'a' | broken", fails("function", "`broken` failed")],
    ],
    { functions },
  );
});

describe("parts of a list", () =>
  cases([
    ["[take(0), take(9), drop(0), drop(9), take(1e30)]", [1, 2], [[], [1, 2], [1, 2], [], [1, 2]]],
    [
      "[reverse(), .]",
      [1, 2],
      [
        [2, 1],
        [1, 2],
      ],
    ],
    ["take(-1)", [1], fails("type", "not negative", "-1")],
    ["drop(0.5)", [1], fails("type", "whole number")],
    ["[1.9, 1.30, 2] | drop(1) | reverse | take(2) | any(. == version('1.30.2'))", true],
  ]));

describe("bytes", () => {
  cases([
    [
      "map(bytes())",
      [0, 1023, 1024, 1536, -1536, "1G", 0.001],
      ["0", "1023", "1Ki", "1.5Ki", "-1.5Ki", "953.67Mi", "0"],
    ],
    ["bytes(2048Ei)", "2048Ei"],
    ["bytes()", "much", fails("type", "a quantity")],
    ["bytes()", "***HIDDEN***", fails("removed-value")],
  ]);

  test("reads back as the amount, to half a hundredth of the largest unit that it fills", () => {
    const program = compile("[bytes(), bytes() | number]");
    const amounts = fc.tuple(fc.integer({ min: 1, max: 2 ** 22 }), fc.nat(30)).map(([n, shift]) => n * 2 ** shift);
    const property = fc.property(amounts, (amount) => {
      const [text, readBack] = asJson(program.evaluate(amount));
      const power = Math.floor((amount.toString(2).length - 1) / 10);
      expect(text).toMatch(new RegExp(`^\\d{1,4}(\\.\\d?[1-9])?${["", "Ki", "Mi", "Gi", "Ti", "Pi"][power]}$`));
      expect(Math.abs(readBack - amount) / 1024 ** power).toBeLessThan(0.00501);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe("a plain map of labels", () => {
  const web = { metadata: { labels: { app: "web", tier: "front" } } };
  cases([
    ["[matchesLabels({app: 'web'}), matchesLabels({app: 'web', tier: 'back'})]", web, [true, false]],
    [
      "[matchesLabels(null), matchesLabels(.absent), matchesLabels({}), matchesLabels('')]",
      web,
      [false, false, true, true],
    ],
    ["matchesLabels({matchLabels: {app: 'web'}, tier: 'back'})", web, fails("bad-selector", "both")],
    ["matchesLabels({matchLabel: {app: 'web'}})", web, fails("bad-selector", "`matchLabels`")],
    ["matchesLabels({app: 1})", web, fails("bad-selector", "quotes")],
    ["matchesLabels({app: '***HIDDEN***'})", web, fails("removed-value")],
  ]);
});

test("now is the moment that age counts from", () => {
  expectOutcome(inShop("now()"), "2025-06-01T00:00:00Z");
  const clock = vi.spyOn(Date.prototype, "getTime").mockReturnValueOnce(1000).mockReturnValue(2000);
  onTestFinished(() => clock.mockRestore());
  expectOutcome(() => compile("[now(), age(now())]").evaluate(null), ["1970-01-01T00:00:01Z", "0s"]);
});
