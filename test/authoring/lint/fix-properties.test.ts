import fc from "fast-check";
import { expect, test } from "vitest";
import { lintAndFix } from "../../../src/authoring/lint/fix/fix.js";
import { analyze, memoryDocuments } from "../../../src/index.js";
import { assertSoundFix, flawedSpec } from "./flawed-specs.js";
import { analyzerOf } from "./support.js";

const target = "troubleshoot";

test("a fixed file loads, keeps its comments and line breaks, and is not changed by a second run", () => {
  let changed = 0;
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const property = fc.property(flawedSpec, fc.constantFrom({}, { target }), (text, options) => {
    const fixed = assertSoundFix(text, options);
    changed += Number(fixed !== text);
    expect(count(fixed, /# no?t?e?/g)).toBeGreaterThanOrEqual(count(text, /# no?t?e?/g));
    expect(count(fixed, text.includes("\r") ? /(?<!\r)\n/g : /\r/g)).toBe(0);
  });
  fc.assert(property, { numRuns: 200 });
  expect(changed).toBeGreaterThan(100);
});

const operator = fc.constantFrom("<", "<=", ">", ">=", "==", "!=");
const joined = (term) =>
  fc.oneof(
    term,
    fc.tuple(term, fc.constantFrom("or", "and", "or not"), term).map((parts) => parts.join(" ")),
  );
const bound = fc.constantFrom("1", "1.26", "v1.27", "1.27.x", "1.27.1", "1.28.0");
const SUBJECTS = {
  clusterVersion: {
    conditions: fc.oneof(
      joined(fc.tuple(operator, bound).map(([sign, value]) => `version ${sign} ${value}`)),
      fc.tuple(fc.oneof(operator, fc.constantFrom("^", "~", "1.26 - ")), bound).map((parts) => parts.join("")),
    ),
    sources: [
      "0.9.0",
      "1.25.9",
      "1.26.0",
      "1.26.4",
      "1.27.0",
      "1.27.1-gke.3",
      "1.27.2",
      "1.28.0",
      "1.29.1",
      "2.0.0",
    ].map((version) =>
      memoryDocuments({ files: { "cluster-info/cluster_version.json": JSON.stringify({ string: `v${version}` }) } }),
    ),
  },
  nodeResources: {
    conditions: joined(fc.tuple(operator, fc.nat(3)).map(([sign, value]) => `count()${sign}${value}`)),
    sources: [1, 2, 3, 4].map((length) => {
      const node = (_, index) => ({ apiVersion: "v1", kind: "Node", metadata: { name: `n${index}` } });
      return memoryDocuments({ objects: Array.from({ length }, node) });
    }),
  },
};

test.each(Object.keys(SUBJECTS))("a rewrite of %s for Troubleshoot changes no verdict", async (kind) => {
  const { conditions, sources } = SUBJECTS[kind];
  const verdicts = (text) =>
    Promise.all(
      sources.map(async (source) => (await analyze(text, source)).results.map(({ status }) => status).join()),
    );
  const seen = new Set();
  const property = fc.asyncProperty(conditions, conditions, async (first, second) => {
    const text = analyzerOf(kind, [`fail ${first}`, `warn ${second}`, "pass"]);
    const [file] = lintAndFix(text, { target }).changed;
    if (!file) return;
    const before = await verdicts(text);
    for (const verdict of before) seen.add(verdict);
    expect(await verdicts(file.text)).toEqual(before);
  });
  await fc.assert(property, { numRuns: 60 });
  expect([...seen].sort()).toEqual(["fail", "pass", "warn"]);
});

test("an outcome that cannot be written back is not split", () => {
  const text = `apiVersion: v1
kind: Secret
stringData:
  preflight.yaml: |
    apiVersion: troubleshoot.sh/v1beta2
    kind: Preflight
    spec:
      analyzers:
        - distribution:
            outcomes:
            - warn:
                message: |
                  Wrong

    \t        when: "== eks or == aks"
        - nodeResources:
            outcomes:
            - {warn: {when: "count() < 2 or count() > 3", message: 404}} # note
`;
  expect(assertSoundFix(text, { target: "troubleshoot" })).toContain('when: "== eks or == aks"');
});
