// Each proof against real runs: no value may reach what lint calls dead, and its example must really get no verdict.
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { defineAnalyzer } from "../../../src/tools/troubleshoot/declaration.js";
import { firstMatch, worstMatch } from "../../../src/tools/troubleshoot/selection.js";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { T } from "../../../src/eval/types.js";
import { parseDuration } from "../../../src/base/values/duration.js";
import { Literal } from "../../../src/base/values/literal.js";
import { analyzerOf, findings } from "./support.js";

const words = (text) => text.split(" ");
const VERSIONS = words(
  "0.9.0 1 1.0.0 1.8.7 1.9.0-rc.1 1.9.0 1.9.0.1 1.9.1-alpha 1.9.1 1.9.5 1.10.0-beta 1.10.0 v1.10.3-gke.1 1.11.0 2.0.0-rc.1 2.0.0 2.1.0 3.0.0 1.9.x",
);
const BUILDS = words("-gke.4 -gke.5 -gke.5.1 -gke.5.3 -gke.6 -gke.8 -gke.9 -gke.10 -gke -eks-a +k3s1 +k3s2 +k3s3");
const RANGES = ["1.9 - 1.10", "1.9.x", "^1.9.1", "~1.10", "v1.10+"];

/** Each subject with the literals that conditions compare it with, and the values that runs give it. */
const SUBJECTS = {
  n: { type: T.count, literals: words("0 1 2 3 1.5 1k"), values: [0, 1, 2, 3, 4, 999, 1000, 1001] },
  q: {
    type: T.optional(T.number),
    literals: words("-1 0 500m 1 1Ki 50% null"),
    values: [null, -2, -1, -0.5, 0, 0.2, 0.5, 0.7, 1, 7, 1024, 2000],
  },
  d: {
    type: T.duration,
    literals: words("0 30s 5m 1h"),
    values: words("-1s 0 1s 30s 1m 5m 6m 1h 2h").map((text) => parseDuration(text)),
  },
  v: {
    type: T.optional(T.version),
    literals: words("1.9 1.10 1.9.1 2 1.9.0-rc.1 'latest' '1.9'"),
    ranges: RANGES,
    isCondition: true,
    values: [null, "latest", ...VERSIONS],
  },
  k: {
    type: T.version,
    literals: words("1.9.1 1.9 1.9.1-gke.5 1.9.1-gke.5.2 1.9.1-gke.9 1.9.1-gke 1.9.1+k3s2 v1.9-gke.5"),
    ranges: ["1.9.1-gke.5 - 1.9.1-gke.9", "~1.9.1-gke.9", "v1.9.1+k3s2+"],
    values: [...VERSIONS, ...BUILDS.flatMap((suffix) => [`1.9.0${suffix}`, `1.9.1${suffix}`])],
  },
  w: { type: T.word(["a", "b", "c"]), literals: words("'a' 'b' 'c'"), isWord: true, values: ["a", "b", "c"] },
  b: { type: T.boolean, literals: ["true"], isWord: true, isCondition: true, values: [true, false] },
  t: {
    type: T.text,
    literals: words("'a' '1' 1 2 1.9 1.10 1.9.1"),
    values: [...words("a b 1 1.0 01 1.5 1.10 1.9 1.95 2 2.0 3 1500m"), ...VERSIONS],
  },
  x: {
    type: T.any,
    literals: words("1 2 1.9 1.10 1.9.1 5m 30s 50% 'a' '1' null true"),
    ranges: RANGES,
    isCondition: true,
    values: [
      null,
      true,
      false,
      [],
      -1,
      0,
      0.005,
      0.5,
      1,
      1.05,
      1.1,
      1.5,
      1.9,
      2,
      3,
      ...words("a 1 1.0 1.5 1.9 1.10 1.11 2 2.0 1m 5m 10m 10s 30s 2h 50% 70%"),
      ...VERSIONS,
    ],
  },
};

function testOf(name) {
  const { literals, ranges = [], isWord, isCondition } = SUBJECTS[name];
  const literal = fc.constantFrom(...literals);
  const compared = fc
    .tuple(literal, fc.constantFrom("==", "!=", "<", "<=", ">", ">="), fc.boolean())
    .map(([value, operator, isMirrored]) => {
      const sign =
        operator.length === 1 || /^[<>]/.test(operator)
          ? isWord || /^(?:null|true|'[al])/.test(value)
            ? "=="
            : operator
          : operator;
      return isMirrored ? `${value} ${sign} ${name}` : `${name} ${sign} ${value}`;
    });
  const listed = fc
    .tuple(fc.constantFrom("in", "not in"), literal, literal)
    .map(([operator, a, b]) => `${name} ${operator} [${a}, ${b}]`);
  const others = [...ranges.map((range) => `${name} ${range}`), ...(isCondition ? [name] : []), `exists(${name})`];
  return fc.oneof({ weight: 6, arbitrary: compared }, listed, fc.constantFrom(...others));
}

function conditionOf(names, depth) {
  const simple = fc.oneof(...names.map(testOf));
  if (depth === 0) return simple;
  const part = conditionOf(names, depth - 1).map((text) => `(${text})`);
  return fc.oneof(
    { weight: 4, arbitrary: simple },
    { weight: 2, arbitrary: fc.tuple(part, fc.constantFrom("and", "or"), part).map((parts) => parts.join(" ")) },
    part.map((text) => `not ${text}`),
    fc.tuple(part, part, part).map(([a, b, c]) => `if ${a} then ${b} else ${c}`),
  );
}

const lists = fc.uniqueArray(fc.constantFrom(...Object.keys(SUBJECTS)), { minLength: 1, maxLength: 2 }).chain((names) =>
  fc.record({
    names: fc.constant(names),
    select: fc.constantFrom(firstMatch, firstMatch, worstMatch),
    outcomes: fc.array(
      fc.tuple(fc.constantFrom("pass", "warn", "fail"), conditionOf(names, 2)).map((parts) => parts.join(" ")),
      { minLength: 1, maxLength: 4 },
    ),
  }),
);

const combinations = (columns) =>
  Object.entries(columns).reduce(
    (rows, [name, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [name]: value }))),
    [{}],
  );

function probe(select, rows) {
  return defineAnalyzer({
    kind: "probe",
    scope: "cluster",
    doc: "",
    title: "",
    rules: {
      names: Object.fromEntries(Object.entries(SUBJECTS).map(([name, { type }]) => [name, type])),
      select,
      lint: { hasIndependentNames: true },
    },
    *subjects() {
      for (const names of rows) yield { facts: () => ({ names }), isIndependent: true };
    },
  });
}

const run = async (outcomes, select, rows) =>
  (await analyze(analyzerOf("probe", outcomes), memoryDocuments(), { analyzers: [probe(select, rows)] })).results;

/** The value that a message shows, as the subject would have it. */
function valueOf(name, shown) {
  if (shown.startsWith("not ")) return "another word";
  if (shown === "absent" || shown === "there") return shown === "there" ? "1.0.0" : null;
  if (/^(?:"|true|false)/.test(shown)) return JSON.parse(shown);
  const { number, duration } = new Literal(shown);
  const isDuration = name === "d" || (duration && number === undefined);
  return isDuration ? duration : name === "v" || name === "k" || number === undefined ? shown : number;
}

test("what lint proves, runs confirm", async () => {
  const seen = { "unreachable-outcome": 0, "never-true": 0, "uncovered-values": 0 };
  const property = fc.asyncProperty(lists, async ({ names, select, outcomes }) => {
    const found = findings(analyzerOf("probe", outcomes), { analyzers: [probe(select, [])] });
    fc.pre(found.every(({ severity }) => severity !== "error"));
    const samples = Object.fromEntries(names.map((name) => [name, SUBJECTS[name].values]));
    for (const { code, line, message } of found.filter((finding) => finding.code in seen)) {
      seen[code]++;
      if (code === "uncovered-values") {
        const given = Array.from(message.matchAll(/`(\w)` is (.+?)(?= and |$)/g), ([, name, shown]) => [
          name,
          [valueOf(name, shown)],
        ]);
        const results = await run(outcomes, select, combinations({ ...samples, ...Object.fromEntries(given) }));
        // A subject that the example leaves open may still have a value that is an error.
        const statuses = results.map(({ status }) => status).filter((status) => status !== "error");
        expect(new Set(statuses), message).toEqual(new Set(["unmatched"]));
      } else {
        const isAlone = code === "never-true";
        const results = await run(isAlone ? [outcomes[line - 6]] : outcomes, select, combinations(samples));
        expect(
          results.filter((result) => result.line === (isAlone ? 6 : line)),
          message,
        ).toEqual([]);
      }
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 400 });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(20);
}, 60_000);
