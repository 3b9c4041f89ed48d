import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { analyze, compile, lint, memoryDocuments, previewPatches, resolveCharts } from "../../src/index.js";
import { COMPARISONS } from "../base/values/arbitraries.js";
import { kwhen } from "../support/cli.js";
import { failure } from "../support/errors.js";
import { add, documents as patchDocuments, patch, toSources } from "../tools/clusterapi/patch/support.js";
import { brief, specOf } from "../tools/troubleshoot/support.js";

/** Each definition is one line. The first is line 5. */
function libraryOf({ functions = [], analyzers = [] }, name = "lib.yaml") {
  const list = (key, items) =>
    items.length > 0 ? `  ${key}:\n${items.map((item) => `    - ${item}\n`).join("")}` : "";
  return {
    name,
    text: `apiVersion: kwhen/v1\nkind: RuleLibrary\nspec:\n${list("functions", functions)}${list("analyzers", analyzers)}`,
  };
}

const pod = (name, spec) => ({ apiVersion: "v1", kind: "Pod", metadata: { name, namespace: "shop" }, spec });
const cluster = () => memoryDocuments({ objects: [pod("web", { hostNetwork: true }), pod("db", {})] });
const spec = (items, scope) => ({ name: "spec.yaml", text: specOf(items, scope) });
const run = async (items, definitions, scope) =>
  (await analyze([spec(items, scope), libraryOf(definitions)], cluster())).results;
const found = (files, options) =>
  lint(files, options)
    .toJSON()
    .diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);

const ON_HOST = "{name: onHost, input: Pod, body: .spec.hostNetwork == true}";
const HOST_PODS = String.raw`{name: hostPods, title: On the host, settings: [{name: except, type: list, default: []}], needs: [Pod], each: "resources('Pod') | filter(onHost() and .metadata.name not in except)", passIfEmpty: None, outcomes: [{warn: {messageExpression: '"\(.metadata.name) is on the host"'}}]}`;
const BOTH = { functions: [ON_HOST], analyzers: [HOST_PODS] };

describe("functions", () => {
  const evaluate = (text, functions, input) =>
    compile(text, { libraries: [libraryOf({ functions })], variables: { size: "any" } }).evaluate(input, {
      size: "a variable",
    });

  test("they call each other in any order, and see no name of the rule", () => {
    const functions = ["{name: outer, body: inner() + $.more}", "{name: inner, body: size}"];
    expect(evaluate("let inner() = 0; let size = 0; .a | outer", functions, { a: { size: 2 }, more: 3 })).toBe(5);
  });

  test("declared types convert what is given", () => {
    const functions = [
      "{name: over, input: number, params: [{name: wait, type: duration}], body: '[. + 1, wait > 1min]'}",
    ];
    expect(evaluate("'1Ki' | over(5m)", functions)).toEqual([1025, true]);
  });

  test.each([
    ["resources('Node') | any(onHost())", undefined, "needs a Pod, but this is a Node"],
    ["resources('Pod') | any(.spec | onHost)", undefined, "but this is a Pod's `.spec`"],
    ["1 | onHost", undefined, "needs a map"],
    ["onHost()", { kind: "Node" }, "expected a Pod"],
    [".a | onHost", {}, "is null"],
  ])("%s is the wrong input", (text, input, says) => {
    expect(failure(() => evaluate(text, [ON_HOST], input))).toMatchObject({
      code: "type",
      message: expect.stringContaining(says),
    });
  });

  test("a Pod's template will do for a Pod", () => {
    const options = { libraries: [libraryOf(BOTH)] };
    expect(compile("resources('Deployment') | map(.spec.template | onHost)", options).type.element.kind).toBe(
      "boolean",
    );
  });

  test("one wins over a built-in function, but not in a shorthand", async () => {
    const outcomes = (when) => [{ pass: { when, message: "yes" } }, { fail: { message: "no" } }];
    const documents = memoryDocuments({ objects: [{ apiVersion: "v1", kind: "Node", metadata: { name: "a" } }] });
    const items = ["count() == 1", "(count()) == 99"].map((when) => ({ nodeResources: { outcomes: outcomes(when) } }));
    const { results } = await analyze(specOf(items), documents, {
      libraries: [libraryOf({ functions: ["{name: count, body: 99}"] })],
    });
    expect(brief(results)).toEqual(["pass: yes", "pass: yes"]);
  });

  test("they work in patches and in charts", () => {
    const libraries = [libraryOf({ functions: ["{name: answer, body: \"'4.2.0'\"}"] })];
    const sources = toSources(patchDocuments({ patches: [patch([add("size", { expression: "answer()" })])] }));
    expect(JSON.stringify(previewPatches(sources, { libraries }))).toContain('"size":"4.2.0"');
    const proxy = {
      clusterSelector: {},
      chartName: "a",
      repoURL: "https://charts.example",
      versionExpression: "answer()",
    };
    const inputs = toSources([
      { apiVersion: "addons.cluster.x-k8s.io/v1alpha1", kind: "HelmChartProxy", metadata: { name: "a" }, spec: proxy },
      { apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Cluster", metadata: { name: "c" }, spec: {} },
    ]);
    expect(resolveCharts([...inputs, ...libraries]).releases).toMatchObject([{ version: "4.2.0" }]);
  });
});

describe("analyzers", () => {
  test.each(["cluster", "host"])("one runs among the %s analyzers", async (scope) => {
    expect(await run("- hostPods: {}\n- hostPods: {except: [web], checkName: Mine}", BOTH, scope)).toMatchObject([
      {
        status: "warn",
        title: "On the host",
        message: "web is on the host",
        analyzer: "hostPods",
        involvedObject: { name: "web" },
      },
      { status: "pass", title: "Mine", message: "None" },
    ]);
  });

  test("a spec's outcomes take the place of its own, and see its settings", async () => {
    const items =
      "- hostPods: {except: [a], outcomes: [{fail: {when: \"'a' in except\", message: '{{ .Value.metadata.name }} {{ .except }}'}}]}";
    expect(brief(await run(items, BOTH))).toEqual(["fail: web [a]"]);
  });

  test("it does not pass without a kind that it needs", async () => {
    const { results } = await analyze(
      [spec("- hostPods: {}"), libraryOf(BOTH)],
      memoryDocuments({ files: { "version.yaml": "" } }),
    );
    expect(results).toMatchObject([
      { status: "unchecked", message: expect.stringContaining("pods were not collected") },
    ]);
  });

  test("`subject` names each result, and the object stays", async () => {
    const items = String.raw`- expression: {each: "resources('Pod') | take(1)", subject: '"pod \(.metadata.name)"', outcomes: [{pass: {message: a}}]}`;
    expect(await run(items, BOTH)).toMatchObject([{ subject: "pod web", involvedObject: { kind: "Pod" } }]);
  });

  const showing = (setting) => ({
    analyzers: [
      `{name: show, settings: [{name: given, ${setting}}], value: given, outcomes: [{pass: {messageExpression: "if . == null then 'null' else toJson()"}}]}`,
    ],
  });

  test.each([
    ["type: text", "{given: 1.30}", 'pass: "1.30"'],
    ["type: number", "{given: 1Ki}", "pass: 1024"],
    ["type: duration", "{given: 5m}", 'pass: "5m0s"'],
    ["type: version", "{given: 1.30}", 'pass: "1.30"'],
    ["type: boolean, default: false", "{}", "pass: false"],
    ["type: text, default: null", "{}", "pass: null"],
    ["type: text", "{}", "error: `given` is missing"],
    ["type: text, default: a", "{other: 1}", 'error: there is no field "other" here'],
    ["type: number", "{given: many}", "error: `given` must be a number, not text"],
    ["type: boolean", "{given: 'no'}", "error: `given` must be a boolean, not text"],
    ["type: version", "{given: latest}", "error: `given` must be a version, not text"],
    ["type: list", "{given: a}", "error: `given` must be a list, not text"],
  ])("a setting with %s, given %s", async (setting, given, want) => {
    expect(brief(await run(`- show: ${given}`, showing(setting)))).toEqual([want]);
  });

  test("a version compares as its literal would", async () => {
    const property = fc.asyncProperty(
      fc.constantFrom("1.30", "1.4", "v1.30", "1.30.6", "1.30.x", "1.30.6-gke.10"),
      fc.constantFrom(...COMPARISONS),
      fc.constantFrom("v1.30.6", "v1.30.0-rc.1", "v1.4.0", "v1.31.0", "v1.30.6-gke.9"),
      async (least, operator, version) => {
        const want = attempt(() => compile(`. ${operator} ${least}`).evaluate(version));
        const analyzer = `{name: test, settings: [{name: least, type: version}], value: "'${version}' | (lower() ${operator} least)", outcomes: [{pass: {messageExpression: .}}]}`;
        const [{ status, message }] = await run(`- test: {least: ${least}}`, { analyzers: [analyzer] });
        expect(status === "error" ? status : message).toBe(want instanceof KwhenError ? "error" : String(want));
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 120 });
  });
});

describe("mistakes", () => {
  test.each([
    [{ functions: ["{name: a, body: b()}", "{name: b, body: a()}"] }, ["lib.yaml:5 circle", "lib.yaml:6 circle"]],
    [{ functions: ["{name: a, body: 1}", "{name: a, body: 2}"] }, ["lib.yaml:6 duplicate-name"]],
    [{ functions: ["{name: a-b, body: 1}"] }, ["lib.yaml:5 spec"]],
    [{ functions: ["{name: a}"] }, ["lib.yaml:5 missing-field"]],
    [{ functions: ["{name: a, body: 1 +}"] }, ["lib.yaml:5 syntax"]],
    [{ functions: ["{name: a, input: Pdo, body: 1}"] }, ["lib.yaml:5 unknown-name"]],
    [{ functions: ["{name: a, params: [{name: b, type: string}], body: b}"] }, ["lib.yaml:5 unknown-name"]],
    [{ analyzers: ["{name: clusterVersion, value: 1}"] }, ["lib.yaml:5 duplicate-name"]],
    [{ analyzers: ["{name: a}"] }, ["lib.yaml:5 spec"]],
    [{ analyzers: ["{name: a, value: 1, settings: [{name: strict, type: text}]}"] }, ["lib.yaml:5 duplicate-name"]],
    [{ analyzers: ["{name: a, value: 1, settings: [{name: b, type: number, default: x}]}"] }, ["lib.yaml:5 type"]],
  ])("%j stops a run, and lint finds it", async (definitions, want) => {
    expect(found([libraryOf(definitions)])).toEqual(want);
    await expect(run("- expression: {value: 1}", definitions)).rejects.toMatchObject({ code: want[0].split(" ")[1] });
  });

  test.each(["logs/web.log", "logs/*.log"])("an analyzer that needs %s is unchecked without it", async (need) => {
    const analyzer = `{name: log, needs: [Pod, ${need}], value: "file('logs/web.log')", outcomes: [{pass: {messageExpression: .}}]}`;
    const resultsWith = async (files) => {
      const documents = memoryDocuments({ objects: [pod("web", {})], files });
      return brief((await analyze([spec("- log: {}"), libraryOf({ analyzers: [analyzer] })], documents)).results);
    };
    expect(await resultsWith({})).toEqual([`unchecked: ${need} was not collected`]);
    expect(await resultsWith({ "logs/web.log": "started" })).toEqual(["pass: started"]);
  });

  test("a slip in a kind that is needed", () => {
    expect(found([libraryOf({ analyzers: ["{name: a, needs: [Pdo, Widget, deploy], value: 1}"] })])).toEqual([
      "lib.yaml:5 unknown-name",
    ]);
  });

  test.each([String.raw`"\(.) pods"`, String.raw`'\(.) pods'`])(
    "the message %s gets a hint about its quotes",
    (message) => {
      const analyzer = `{name: a, value: 1, outcomes: [{pass: {messageExpression: ${message}}}]}`;
      expect(lint([libraryOf({ analyzers: [analyzer] })]).diagnostics).toMatchObject([
        { hint: expect.stringContaining(`'"\\(`) },
      ]);
    },
  );

  test("a name in two libraries is an error, and one library that is given twice is none", () => {
    const [a, b] = [libraryOf(BOTH, "a.yaml"), libraryOf({ functions: [ON_HOST] }, "b.yaml")];
    expect(lint([a, b]).diagnostics).toMatchObject([{ message: "the function `onHost` is also defined at a.yaml:5" }]);
    expect(found([a, { ...a, name: "copy.yaml" }], { libraries: [a] })).toEqual([]);
  });

  test("a slip in a body is told once, and fails only the rules that call it", async () => {
    const definitions = { functions: [ON_HOST.replace("hostNetwork", "hostNetwrok")], analyzers: [HOST_PODS] };
    const items =
      "- clusterResource: {kind: Pod, name: db, namespace: shop, outcomes: [{warn: {when: onHost(), message: a}}]}\n- expression: {value: 1, outcomes: [{pass: {message: b}}]}";
    expect(found([spec(items), libraryOf(definitions)])).toEqual(["lib.yaml:5 unknown-name"]);
    expect(brief(await run(items, definitions))).toEqual([
      expect.stringMatching(/^error: lib.yaml: .*`onHost`, called at spec.yaml:5:/),
      "pass: b",
    ]);
  });

  test("proofs see inside functions, and into a library's own outcomes", () => {
    const functions = ["{name: below, params: [{name: most}], body: < most}"];
    const outcomes = (first) =>
      `[{warn: {when: "${first}", message: a}}, {fail: {when: ". < 2", message: b}}, {pass: {message: c}}]`;
    const analyzer = (first) =>
      libraryOf({
        functions,
        analyzers: [`{name: a, value: "resources('Pod') | count", outcomes: ${outcomes(first)}}`],
      });
    for (const first of ["below(4)", ". | below(4)", "let small() = below(3); small()"])
      expect(found([analyzer(first)]), first).toEqual(["lib.yaml:7 unreachable-outcome"]);
    for (const first of ["below(1)", "(. + 3) | below(4)"]) expect(found([analyzer(first)]), first).toEqual([]);
  });

  test("what stock Troubleshoot would not understand", () => {
    const items = "- hostPods: {}\n- clusterVersion: {outcomes: [{pass: {messageExpression: \"'a'\"}}]}";
    expect(found([spec(items)], { libraries: [libraryOf(BOTH)], target: "troubleshoot" })).toEqual([
      "spec.yaml:5 troubleshoot-rejects",
      "spec.yaml:6 troubleshoot-rejects",
    ]);
  });
});

describe("the command", () => {
  const unused = "{name: unused, value: 1, outcomes: [{pass: {message: a}}]}";
  const ruleTest = (rules) => ({
    apiVersion: "kwhen/v1",
    kind: "RuleTest",
    rules,
    tests: [{ name: "a", objects: [pod("web", { hostNetwork: true })], expect: [{ status: "warn" }] }],
  });
  const files = {
    "lib/lib.yaml": libraryOf({ functions: [ON_HOST], analyzers: [HOST_PODS, unused] }).text,
    "lib/other.yaml": specOf("- expression: {value: 1, outcomes: [{fail: {message: RuleLibrary}}]}"),
    "spec.yaml": specOf("- hostPods: {}"),
    "pod.yaml": pod("db", {}),
    "alone.test.yaml": ruleTest(["spec.yaml"]),
    "both.test.yaml": ruleTest(["spec.yaml", "lib/lib.yaml"]),
  };

  test("--library takes only the libraries in a folder, and must find one", () => {
    expect(kwhen(["analyze", "spec.yaml", "--library", "lib", "--from", "pod.yaml"], { files })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("None"),
    });
    expect(kwhen(["eval", "1", "--library", "spec.yaml"], { files })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no RuleLibrary"),
    });
  });

  test("coverage has all the outcomes of a library under test, and only the used ones of another", () => {
    const coverage = (...args) => JSON.parse(kwhen(["test", ...args, "-o", "json"], { files }).stdout).coverage;
    expect(coverage("both.test.yaml")).toMatchObject({ total: 2, reached: 1 });
    expect(coverage("alone.test.yaml", "--library", "lib")).toMatchObject({ total: 1, reached: 1 });
  });

  test("an assertion may call the functions of a library among the rules", () => {
    const asserting = {
      ...files["both.test.yaml"],
      tests: [{ name: "a", objects: [pod("db", {})], assert: ["not ({spec: {}} | onHost)"] }],
    };
    expect(kwhen(["test", "a.test.yaml"], { files: { ...files, "a.test.yaml": asserting } })).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  test("a --var that may be a version keeps its last zero", () => {
    expect(
      kwhen(["eval", "[k, k >= v1.4, n + 1]", "--var", "k=1.30", "--var", "n=0.50", "-o", "json"]).stdout.replaceAll(
        /\s/g,
        "",
      ),
    ).toBe('["1.30",true,1.5]');
  });
});
