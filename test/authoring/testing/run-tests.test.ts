import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { locate } from "../../../src/base/diagnostics/source.js";
import { noPaint } from "../../../src/report/terminal.js";
import { formatTests, formatTestsJunit } from "../../../src/report/tests.js";
import { runTests } from "../../../src/authoring/testing/on-disk.js";
import { folderWith, kwhen, ROOT } from "../../support/cli.js";
import { thrownBy } from "../../support/errors.js";

const SPEC = `apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
spec:
  analyzers:
    - clusterVersion:
        checkName: Version
        outcomes:
          - fail: {when: "< 1.27.0", message: Too old}
          - warn: {when: "< 1.29.0", message: "1.30"}
          - pass: {message: Fine}
`;

const VERSION_FILE = "cluster-info/cluster_version.json";
const on = (version) => ({ files: { [VERSION_FILE]: { string: version } } });
const ruleTest = (tests, rules = ["rules.yaml"]) => ({ apiVersion: "kwhen/v1", kind: "RuleTest", rules, tests });

function run(tests, { files = { "rules.yaml": SPEC }, ...options } = {}) {
  const text = typeof tests === "string" ? tests : JSON.stringify(ruleTest(tests), null, 1);
  return runTests([{ name: path.join(folderWith(files), "a.test.yaml"), text }], options);
}

const messageOf = async (body, options) => (await run([{ name: "t", ...body }], options)).tests[0].message;

describe("files", () => {
  const withAnalyzer = (item) => ({ files: { "rules.yaml": `${SPEC.split("    - ")[0]}    - ${item}` } });

  test("one that no rule read fails the test, at its path", async () => {
    const files = { [VERSION_FILE]: { string: "v1.30.0" }, "cluster-info/cluster-version.json": {} };
    const [result] = (await run([{ name: "t", files, expect: [{ status: "pass" }] }])).tests;
    expect(result.message).toBe(`no rule read cluster-info/cluster-version.json: did you mean \`${VERSION_FILE}\`?`);
    expect(result.mismatches[0].line).toBeGreaterThan(result.line + 2);
  });

  test.each([
    ["deploymentStatus: {}", { "./cluster-resources/deployments/a.json": { items: [] } }, "unmatched"],
    ["textAnalyze: {fileName: '*.log', excludeFiles: [a.log], regex: x}", { "a.log": "x" }, "warn"],
    ["sysctl: {}", { "sysctl/a": "", "cluster-resources/nodes.json": [{ metadata: { name: "b" } }] }, "unchecked"],
  ])("%s reads them all", async (item, files, status) => {
    expect(await messageOf({ files, expect: [{ status }] }, withAnalyzer(item))).toBe("");
  });
});

test.each([
  ["v1beta2", "{{kurl if .IsJoin }}", "{{kurl end }}"],
  ["v1beta3", "{{- if .Values.on }}", "{{- end }}"],
])("coverage counts a branch of a %s spec that no test renders", async (version, opening, end) => {
  const branch = "    - clusterVersion: {outcomes: [{warn: {when: '< 1.0.0'}}]}";
  const files = { "rules.yaml": `${SPEC.replace("v1beta2", version)}${opening}\n${branch}\n${end}\n` };
  const body = { name: "t", ...on("v1.30.0"), values: {}, expect: [{ status: "pass" }] };
  for (const more of [{}, { vars: { IsJoin: true }, values: { on: true } }]) {
    const { coverage } = await run([{ ...body, ...more }], { files });
    expect([coverage.total, coverage.missed.at(-1).outcome]).toEqual([4, "warn when < 1.0.0"]);
  }
});

describe("expectations", () => {
  test.each([
    [{ ...on("v1.26.1"), expect: [{ title: "Version", status: "fail", message: "Too old" }] }, ""],
    [{ ...on("v1.30.0"), expect: [{ status: "fail" }] }, 'status is "pass", not "fail"'],
    [{ ...on("v1.30.0"), expect: [{ title: "Other" }] }, 'title is "Version", not "Other"'],
    [{ ...on("v1.30.0"), expect: [{ uri: "https://example.com" }] }, "uri is nothing"],
    [{ ...on("v1.30.0"), expect: [{ error: true }] }, "there is no error"],
    [{ expect: [{ title: "Version" }] }, "an error was not expected (Version)"],
    [{ assert: [".results | count == 1"] }, "an error was not expected"],
    [{ expect: [{ status: "error" }] }, ""],
    [{ expect: [{ error: "cluster_version.json" }] }, ""],
    [{ expect: [{ error: "something else" }] }, "the error is"],
    [{ ...on("v1.30.0"), assert: [".results | all(.status == 'pass')"] }, ""],
    [{ ...on("v1.30.0"), assert: [".results | count > 1"] }, "`.results | count > 1` does not hold"],
    [{ ...on("v1.30.0"), assert: [".results[0].missing"] }, "does not hold"],
    [{ ...on("v1.30.0"), assert: [".results[0].missing > 1"] }, "cannot be evaluated"],
  ])("%j", async (body, wanted) => {
    const message = await messageOf(body);
    if (wanted) expect(message).toContain(wanted);
    else expect(message).toBe("");
  });

  test("text goes by its spelling", async () => {
    const text = `{apiVersion: kwhen/v1, kind: RuleTest, rules: [rules.yaml], tests: [{name: t,
      files: {${VERSION_FILE}: {string: v1.28.0}}, expect: [{message: 1.30}]}]}`;
    expect((await run(text)).tests[0].passed).toBe(true);
  });

  test("a test passes just when it expects the verdict that is given", () =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 24, max: 32 }),
        fc.constantFrom("pass", "warn", "fail"),
        async (minor, status) => {
          const { tests } = await run([{ name: "t", ...on(`v1.${minor}.0`), expect: [{ status }] }]);
          expect(tests[0].passed).toBe(status === (minor < 27 ? "fail" : minor < 29 ? "warn" : "pass"));
        },
      ),
      { numRuns: 30 },
    ));

  test("files and objects are laid over `from`, for one test only", async () => {
    const files = { "rules.yaml": SPEC, [`bundle/${VERSION_FILE}`]: { string: "v1.30.0" } };
    const tests = [
      { name: "over", from: "bundle", ...on("v1.20.0"), expect: [{ status: "fail" }] },
      { name: "as it is", from: "bundle", expect: [{ status: "pass" }] },
    ];
    expect((await run(tests, { files })).tests.map(({ passed }) => passed)).toEqual([true, true]);
  });

  test("`vars` and `values` render a templated spec, whose outcomes are counted once", async () => {
    const rules = SPEC.replace("v1beta2", "v1beta3")
      .replace("< 1.27.0", "< {{ .Values.least }}")
      .replace("Too old", '"{{kurl .IsJoin }}"');
    const tests = ["1.27.0", "1.100.0"].map((least) => ({
      name: least,
      ...on("v1.20.0"),
      vars: { IsJoin: true },
      values: { least },
      expect: [{ status: "fail", message: "true" }],
    }));
    const { tests: results, coverage } = await run(tests, { files: { "rules.yaml": rules } });
    expect(results.map(({ message }) => message)).toEqual(["", ""]);
    expect(coverage).toMatchObject({ total: 3, reached: 1 });
  });

  test("`collectedAt` is what `age` counts from", async () => {
    const rules = SPEC.replace(
      /- clusterVersion[^]*/,
      `- expression: {value: "age('2024-01-01')", outcomes: [{pass: {when: == 24h}}]}`,
    );
    const body = { collectedAt: "2024-01-02T00:00:00Z", expect: [{ status: "pass" }] };
    expect(await messageOf(body, { files: { "rules.yaml": rules } })).toBe("");
  });
});

describe("a test that cannot be used is refused, with its place", () => {
  const good = { name: "t", expect: [{ status: "pass" }] };
  test.each([
    [[{ name: "t" }], "expects nothing"],
    [[{ name: "t", expect: [], assert: [] }], "expects nothing"],
    [[{ name: "t", expect: [{}] }], "expects nothing"],
    [[{ expect: [{ status: "pass" }] }], "`name` is missing"],
    [[{ ...good, expects: [] }], 'no field "expects"'],
    [[{ name: "t", expect: [{ staus: "pass" }] }], 'no field "staus"'],
    [[{ name: "t", expect: ["pass"] }], "must be a map"],
    [[{ name: "t", expect: { status: "pass" } }], "must be a list"],
    [[{ name: "t", assert: [".results |"] }], "expected a function"],
    [[{ name: "t", assert: [".results | count"] }], "must be true or false"],
    [[{ ...good, files: [] }], "must be a map"],
    [[{ ...good, from: "nowhere" }], "no such file"],
    [[{ ...good, from: "" }], "`from` is empty"],
    [[{ ...good, objects: [{ metadata: {} }] }], "has no `kind`"],
    [[{ ...good, files: { "../x": "" } }], "outside"],
    [[], "has no `tests`"],
    [JSON.stringify(ruleTest([good], [])), "has no `rules`"],
    [JSON.stringify(ruleTest([good], ["other.yaml"])), "no such file"],
    [JSON.stringify({ ...ruleTest([good]), kind: "RuleTests" }), 'has no kind "RuleTests"'],
    [JSON.stringify(ruleTest([good])).replace('"expect"', '"expect":[{"status":"fail"}],"expect"'), "is here twice"],
  ])("%j", async (tests, wanted) => {
    const error = await thrownBy(run(tests));
    expect(error.message).toContain(wanted);
    expect(locate(error.span).file).toMatch(/a\.test\.yaml$/);
  });

  test("as is a run that selects no test", async () => {
    await expect(run([good], { filter: "other" })).rejects.toThrow('no test has "other" in its name');
    await expect(runTests([])).rejects.toThrow("there is no test to run");
    await expect(run("# nothing")).rejects.toThrow("is empty");
  });
});

describe("coverage", () => {
  const tests = [
    { name: "Old", ...on("v1.20.0"), expect: [{ status: "fail" }] },
    { name: "new", ...on("v1.30.0"), expect: [{ status: "warn" }] },
  ];

  test("names the outcomes that no test reached", async () => {
    const { coverage } = await run(tests);
    expect(coverage).toMatchObject({
      total: 3,
      reached: 2,
      percent: 66.6,
      missed: [{ line: 9, outcome: "warn when < 1.29.0" }],
    });
  });

  test("follows the filter", async () => {
    expect((await run(tests, { filter: "old" })).coverage.reached).toBe(1);
  });

  test("the reports show wanted against got, and why", async () => {
    const result = await run(tests);
    const text = formatTests(result, noPaint);
    expect(text).toContain('wanted {"status":"warn"}');
    expect(text).toContain("version → v1.30.0");
    expect(text).toContain("1 passed, 1 failed\n2 of 3 outcomes reached (66.6%)");
    expect(formatTestsJunit(result)).toContain('tests="2" failures="1"');
  });

  test("the report shows only the results that a mismatch is about", async () => {
    const other = SPEC.slice(SPEC.indexOf("    - clusterVersion")).replace("checkName: Version", "checkName: Ver");
    const wrong = { name: "t", ...on("v1.30.0"), expect: [{ title: "Version", status: "fail" }] };
    const text = formatTests(await run([wrong], { files: { "rules.yaml": SPEC + other } }), noPaint);
    expect(text.match(/PASS +Ver.*/g)).toEqual(["PASS   Version"]);
  });
});

describe("the command", () => {
  const files = {
    "checks/rules.yaml": SPEC,
    "checks/a.test.yaml": ruleTest([{ name: "old", ...on("v1.20.0"), expect: [{ status: "fail" }] }]),
    "more/b.test.yaml": ruleTest([{ name: "new", ...on("v1.30.0"), expect: [{ status: "pass" }] }], ["../checks"]),
  };

  test("finds tests below the current folder, and counts a shared spec once", () => {
    const { status, stdout } = kwhen(["test", "-o", "json"], { files });
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      tests: [{ file: path.join("checks", "a.test.yaml"), name: "old", passed: true, message: "" }, { name: "new" }],
      coverage: { total: 3, reached: 2 },
    });
  });

  test.each([
    [["--min-coverage", "66"], 0],
    [["--min-coverage", "67"], 3],
    [["--min-coverage", "most"], 2],
    [["--filter", "none"], 2],
  ])("%j exits with %i", (args, status) => expect(kwhen(["test", ...args], { files }).status).toBe(status));

  test("a failing test exits with 3, and no test with 2", () => {
    expect(
      kwhen(["test"], { files: { ...files, "checks/rules.yaml": SPEC.replace("< 1.27.0", "< 1.0.0") } }).status,
    ).toBe(3);
    expect(kwhen(["test"]).status).toBe(2);
  });
});

test("the examples are tested, with every outcome reached", async () => {
  const folder = path.join(ROOT, "examples");
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".test.yaml"));
  const files = names.map((name) => ({
    name: path.join(folder, name),
    text: fs.readFileSync(path.join(folder, name), "utf8"),
  }));
  const { tests, coverage } = await runTests(files);
  expect(tests.filter(({ passed }) => !passed).map(({ name, message }) => `${name}: ${message}`)).toEqual([]);
  expect(coverage.missed).toEqual([]);
});

describe("classes and proxies", () => {
  const example = (name) => path.join(ROOT, "examples", name);
  const [proxies, clusters] = [example("chart-versions/proxies.yaml"), example("chart-versions/clusters.yaml")];
  const classFiles = ["class.yaml", "templates.yaml"].map((name) => example(`patch-preview/${name}`));
  const runOn = (rules, body) => run(JSON.stringify(ruleTest([{ name: "t", ...body }], rules)));
  const cluster = (topology) => ({
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "Cluster",
    metadata: { name: "shop" },
    spec: { topology: { classRef: { name: "metal" }, version: "v1.33.2", ...topology } },
  });

  test("each of several Clusters has its own results and errors", async () => {
    const at = (name, value) => ({ ...cluster({ variables: [{ name: "site", value }] }), metadata: { name } });
    const objects = [at("shop", "oslo"), at("lab", "lyon"), at("bad", "rome")];
    const site = (name) => ({ cluster: `default/${name}`, spec: { template: { spec: { site: "lyon" } } } });
    const refused = { cluster: "default/bad", error: "rome" };
    const messageOf = async (...wanted) => (await runOn(classFiles, { objects, expect: wanted })).tests[0].message;
    expect(await messageOf(site("lab"), refused)).toBe("");
    expect(await messageOf(site("shop"), refused)).toContain('site is "oslo", not "lyon"');
    expect(await messageOf(site("lab"))).toContain("an error was not expected (default/bad)");
  });

  test("a wrong release shows the difference and the rule that chose it", async () => {
    const wanted = { cluster: "default/lab", proxy: "autoscaler", values: { clusterName: "shop" } };
    const text = formatTests(await runOn([proxies], { from: clusters, expect: [wanted] }), noPaint);
    expect(text).toContain('values.clusterName is "lab", not "shop"');
    expect(text).toContain("from `versionMap`");
  });

  test("an object replaces its namesake, and a release that fails was not expected", async () => {
    const body = { from: clusters, objects: [cluster({ version: "v1.20.0" })], assert: ["true"] };
    const { tests, coverage } = await runOn([proxies], body);
    expect(tests[0].message).toContain("an error was not expected (default/shop, autoscaler)");
    expect(coverage.missed.map(({ outcome }) => outcome)).toEqual(["3.1.0 for v1.32+", "versionExpression"]);
  });

  test("an operation that is never applied is not covered", async () => {
    const wanted = { kind: "MetalClusterTemplate", spec: { template: { spec: { site: "oslo" } } } };
    const result = await runOn(classFiles, {
      objects: [cluster({ variables: [{ name: "site", value: "lyon" }] })],
      expect: [wanted],
    });
    expect(formatTests(result, noPaint)).toContain("applied site");
    expect(result.tests[0].message).toContain('spec.template.spec.site is "lyon", not "oslo"');
    expect(result.coverage).toMatchObject({ total: 3, reached: 2 });
  });

  test("a Cluster that the class refuses fails a test that does not expect it", async () => {
    const { tests } = await runOn(classFiles, { objects: [cluster({})], assert: [".items | count == 0"] });
    expect(tests[0].message).toContain("an error was not expected");
  });
});
