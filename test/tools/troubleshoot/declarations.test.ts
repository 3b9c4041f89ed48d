// What holds for every analyzer, tried on the example in its declaration.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { filesRead, itemsOf, loadSpecs } from "../../../src/tools/troubleshoot/analyze.js";
import { ANALYZERS } from "../../../src/tools/troubleshoot/analyzers/index.js";
import { bundleWith, run, specOf, yaml } from "./support.js";
import { FILES } from "./bundle.js";

const CASES = ANALYZERS.map(({ kind, scope, example }) => ({
  kind,
  scope,
  name: scope === "host" ? `host ${kind}` : kind,
  body: yaml(example),
}));
const STATUSES = ["pass", "warn", "fail", "error", "unchecked", "unmatched"];

/** These have an answer of their own for a missing file. */
const ANSWERS_MISSING = {
  nodeResources: "warn",
  textAnalyze: "warn",
  imagePullSecret: "fail",
  clusterResource: "fail",
  filesystemPerformance: "warn",
  subnetContainsIP: "pass",
};

/** To these, an empty file is data like any other. */
const TAKES_EMPTY_FILES = ["textAnalyze"];

const EMPTY_SOURCES = [
  ["an empty bundle", memoryDocuments({ files: { "version.yaml": "" } })],
  ["no manifests", memoryDocuments()],
];

async function originsOf({ name, body }) {
  const results = await run(name, body, { explain: true });
  return [...new Set(results.flatMap(({ explanation }) => explanation.origins))];
}

const WORDS =
  `== != < >= = && || ! ( ) [ ] , . $ | - * % ' " and or not in null true 0 1.29 1.29.x 8Gi 80% 10ms count() count
  min(cpuCapacity) statusCode version Running absent error a,b {{ }} {{kurl .Name x* \\ used/total supports`.split(
    /\s+/,
  );
const soup = fc
  .tuple(fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }), fc.constantFrom(" ", ""))
  .map(([words, blank]) => words.join(blank));

const ODD = [null, "", "x", -1, 1.5, 1e300, true, [], [null], [[]], {}, { toString: 1, valueOf: 1 }];

/** Each way to put one odd value in place of a part of the data. */
function* damaged(data) {
  yield* ODD;
  for (const key of typeof data === "object" && data ? Object.keys(data) : []) {
    for (const part of damaged(data[key])) yield Array.isArray(data) ? data.with(key, part) : { ...data, [key]: part };
  }
}

test("there are 38 analyzers for clusters, 27 for hosts, and two more", () => {
  const count = (scope) => ANALYZERS.filter((analyzer) => analyzer.scope === scope).length;
  // `clusterResource` is one of Troubleshoot's, and works in either list.
  expect([count("cluster") + 1, count("host"), count("any") - 1]).toEqual([38, 27, 2]);
});

describe.each(CASES)("$name", (one) => {
  const { kind, scope, name, body } = one;

  test("does not pass on a file that holds nothing", async () => {
    const saved = (await originsOf(one)).filter((path) => !path.startsWith("cluster-resources/"));
    const judged = { ...body, outcomes: body.outcomes && [...body.outcomes, { pass: {} }] };
    for (const nothing of TAKES_EMPTY_FILES.includes(kind) ? [] : ["", "null", "{}", "[]"]) {
      const files = Object.fromEntries(saved.map((path) => [path, nothing]));
      const results = saved.length > 0 ? await run(name, judged, { files }) : [];
      expect([nothing, results.filter(({ status }) => status === "pass")]).toEqual([nothing, []]);
    }
  });

  test("its example gives verdicts, with or without --explain", async () => {
    const [plain, explained] = [await run(name, body), await run(name, body, { explain: true })];
    expect(plain.filter(({ status }) => !["pass", "warn", "fail"].includes(status))).toEqual([]);
    expect(explained.map((result) => ({ ...result, explanation: undefined }))).toEqual(plain);
  });

  test.skipIf(kind === "expression")("it declares the files that it reads", async () => {
    const items = itemsOf(
      loadSpecs({ sources: [{ name: "spec", text: specOf([{ [kind]: body }], scope) }], notes: [] }),
    );
    const declared = filesRead(items).flatMap((glob) => bundleWith().glob(glob));
    expect(declared).toEqual(expect.arrayContaining(await originsOf(one)));
  });

  const analyzer = ANALYZERS.find((other) => other.kind === kind && other.scope === scope);
  if (analyzer.rulesDependOn)
    test("its rules read no other settings than it says", () => {
      const [{ check }] = itemsOf(
        loadSpecs({
          sources: [{ name: "spec", text: specOf([{ [kind]: { outcomes: [{ pass: { message: "P" } }] } }], scope) }],
          notes: [],
        }),
      );
      const read = new Set();
      const rules = analyzer.rules(
        new Proxy(check.settings, { get: (settings, name) => (read.add(name), settings[name]) }),
      );
      rules?.otherwise?.([]);
      expect([...analyzer.rulesDependOn, "outcomes"]).toEqual(expect.arrayContaining([...read]));
    });

  test.each(EMPTY_SOURCES)("on %s it has no verdict but its own for that", async (_, documents) => {
    const results = await run(name, body, { documents });
    const wanted = ANSWERS_MISSING[kind] ?? expect.stringMatching(/error|unchecked/);
    expect(results.map(({ status }) => status)).toEqual([wanted]);
    const [{ status, message }] = results;
    if (status !== "unchecked" || documents.sourceType !== "bundle") return;
    expect(message).toMatch(/ (was|were) not collected.*`\w+`( host)? collector/);
  });

  test.skipIf(kind === "subnetContainsIP").each(EMPTY_SOURCES)(
    "on %s no outcome makes it pass",
    async (_, documents) => {
      for (const when of ["", "true", "false", "absent", "fileNotCollected"]) {
        const results = await run(name, { ...body, outcomes: [{ pass: { when } }] }, { documents });
        expect(results.filter(({ status }) => status === "pass" || status === "unmatched")).toEqual([]);
      }
    },
  );

  test("a file that is cut off is an error that names it", async () => {
    const isParsed = (path) => /\.(json|yaml)$/.test(path) && kind !== "certificate";
    for (const path of (await originsOf(one)).filter(isParsed)) {
      const results = await run(name, body, { files: { [path]: '{"a": [' } });
      expect(results).toMatchObject([{ status: "error", message: expect.stringContaining(path) }]);
    }
  });

  test("odd data gives results, and never a crash", async () => {
    for (const path of await originsOf(one)) {
      const variants = [...damaged(FILES[path])];
      for (const data of fc.sample(fc.constantFrom(...variants), Number(process.env.FUZZ_RUNS ?? 15))) {
        const files = { [path]: JSON.stringify(data) };
        expect(STATUSES).toContain((await run(name, body, { files, explain: true }))[0].status);
      }
    }
  });

  test("any `when` gives results", () => {
    const documents = bundleWith();
    const property = fc.asyncProperty(
      fc.oneof({ weight: 4, arbitrary: soup }, { weight: 1, arbitrary: fc.string() }),
      async (when) => {
        const results = await run(
          name,
          { ...body, outcomes: [{ warn: { when } }] },
          { documents, explain: true },
        ).catch((error) => {
          // kURL's pass over the whole file comes before any analyzer.
          if (error.name === "KwhenError" && when.includes("{{kurl")) return [{ status: "error" }];
          throw error;
        });
        expect(STATUSES).toContain(results[0].status);
      },
    );
    return fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 15) });
  });
});

test.each([
  ["textAnalyze", { fileName: "../*", regex: "x" }],
  ["textAnalyze", { fileName: "logs/*", excludeFiles: ["../*"], regex: "x" }],
  ["jsonCompare", { collectorName: "a/../..", fileName: "x.json", value: "1" }],
  ["postgres", { collectorName: "../../x" }],
  ["secret", { namespace: "../..", secretName: "x" }],
  ["goldpinger", { filePath: "/../x.json" }],
  ["weaveReport", { reportFileGlob: "*/../../*" }],
  ["longhorn", { namespace: "../.." }],
  ["cephStatus", { namespace: ".." }],
  ["host http", { collectorName: "../../../x" }],
])("%s does not leave the bundle by %j", async (name, body) => {
  expect(await run(name, body)).toMatchObject([{ status: "error", error: { code: "outside-bundle" } }]);
});
