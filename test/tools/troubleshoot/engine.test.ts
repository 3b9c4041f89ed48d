import { describe, expect, test } from "vitest";
import { analyze, defineAnalyzer, F, memoryDocuments, shorthand, T } from "../../../src/index.js";
import { brief, bundleWith, holds, run, specOf, titled } from "./support.js";

const results = async (spec, options, documents = bundleWith()) => (await analyze(spec, documents, options)).results;
const PASSES = "- clusterVersion: {outcomes: [{pass: {message: P}}]}";
const SPEC = specOf(PASSES);
const indented = (text) => text.replaceAll(/^/gm, "    ");

describe("specs", () => {
  const both =
    "spec:\n  hostAnalyzers: [{memory: {outcomes: [{warn: {message: H}}]}}]\n  analyzers:\n" + indented(PASSES);
  test.each([
    ["an old API version", SPEC.replace("troubleshoot.sh/v1beta2", "troubleshoot.replicated.com/v1beta1"), ["pass: P"]],
    ["a docString", specOf(PASSES.replace("- ", "- docString: why\n  ")).replace("v1beta2", "v1beta3"), ["pass: P"]],
    [
      "host analyzers last",
      `apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\n${both}`,
      ["pass: P", "warn: H"],
    ],
    ["several documents", `${SPEC}--- # note\napiVersion: v1\nkind: Pod\n---\n---\n${SPEC}`, ["pass: P", "pass: P"]],
    ["several files", [SPEC, { name: "b.yaml", text: SPEC }], ["pass: P", "pass: P"]],
    ["a byte order mark and CRLF", `\ufeff${SPEC.replaceAll("\n", "\r\n")}`, ["pass: P"]],
    [
      "a Secret's text",
      `apiVersion: v1\nkind: Secret\nstringData:\n  preflight.yaml: |\n${indented(SPEC)}`,
      ["pass: P"],
    ],
    ["a Secret's base64", `apiVersion: v1\nkind: Secret\ndata: {support-bundle-spec: ${btoa(SPEC)}}`, ["pass: P"]],
    [
      "a List of ConfigMaps",
      JSON.stringify({
        apiVersion: "v1",
        kind: "List",
        items: [{ apiVersion: "v1", kind: "ConfigMap", data: { "preflight-spec": SPEC } }],
      }),
      ["pass: P"],
    ],
  ])("reads %s", async (_, spec, want) => expect(brief(await results(spec))).toEqual(want));

  test.each([
    ["", /is empty/],
    ["# none yet", /no analyzer in/],
    [["apiVersion: troubleshoot.sh/v1beta2\nkind: Redactor", "# none yet"], /no analyzer in the 2 files/],
    [SPEC.replace("Preflight", "Prefight"), /no kind "Prefight"/],
    [SPEC.replace("troubleshoot.sh", "trobleshoot.sh"), /cannot have the API version/],
    ["apiVersion: v1\nkind: Secret\ndata: {preflight.yaml: '*'}", /not base64/],
    [specOf("a: b"), /must be a list/],
  ])("refuses %j", (spec, reason) => expect(results(spec)).rejects.toThrow(reason));
});

describe("items", () => {
  test.each([
    ["- clusterVerson: {}", /^error: there is no analyzer called/],
    ["- memory: {}", /^error: `memory` is a host analyzer/],
    ["- clusterVersion", /^error: an item of `analyzers` must be a map/],
    ["- clusterVersion: [1]", /^error: `clusterVersion` must be a map/],
    ["- longhorn:", /^pass: Longhorn is healthy/],
    ["- {storageClass: {}, clusterVersion: {}}", /^unmatched: it has no outcomes/],
    ["- clusterVersion: {exclude: yes, outcomes: 1}", /^excluded/],
    ["- clusterVersion: {exclude: 'T'}", /^excluded/],
    ["- clusterVersion: {exclude: ''}", /^unmatched/],
    ["- clusterVersion: {exclude: maybe}", /^error: `exclude` must be true or false/],
    ["- clusterVersion: {outcomes: [x]}", /^error: an item of `outcomes` must be a map/],
    ["- clusterVersion: {outcomes: [{pass: x}]}", /^error: `pass` must be a map/],
    ["- clusterVersion: {outcomes: [{pass: {when: [1]}}]}", /^error: `when` must be text/],
    ["- clusterVersion: {outcomes: [{error: {}}, {fail: }, {pass: {message: P}, warn: {message: W}}]}", /^warn: W/],
    ["- clusterVersion: {outcomes: [{pass: {message: P}}, {fail: {when: '(('}}]}", /^pass: P/],
    ["- clusterVersion: {outcomes: [{pass: {when: 1.30, message: P}}]}", /^unmatched: no outcome holds/],
    ["- nodeResources: {ignoreIfNoFiles: 1}", /^error: `ignoreIfNoFiles` must be true or false/],
    ["- clusterContainerStatuses: {restartCount: many}", /^error: `restartCount` must be a number/],
  ])("%s", async (item, want) => {
    expect(brief(await results(specOf(`${item}\n${PASSES}`)))).toEqual([expect.stringMatching(want), "pass: P"]);
  });

  test("in a host's list, odd text does not exclude, and a cluster's analyzer is misplaced", async () => {
    const spec = specOf(`- memory: {exclude: maybe, outcomes: [{pass: {message: M}}]}\n${PASSES}`, "host");
    expect(brief(await results(spec))).toEqual(["pass: M", expect.stringMatching(/an in-cluster analyzer/)]);
  });

  test("a result has the place of its outcome, and an error that of its cause", async () => {
    const spec = specOf(`- clusterResource:
    kind: Node
    name: a
    strict: "true"
    outcomes:
      - fail: {when: "false"}
      - pass: {message: P, uri: "https://example.com"}
- clusterVersion:
    outcomes:
      - fail:
          when: >
            >= 1.2 and
            verson < 2`);
    const [passed, failed] = await results(spec);
    expect(passed).toMatchObject({
      line: 11,
      column: 13,
      strict: true,
      uri: "https://example.com",
      subject: "Node a",
      involvedObject: { kind: "Node", name: "a" },
    });
    expect(failed).toMatchObject({ line: 12, error: { code: "unknown-name", hint: "did you mean `version`?" } });
  });
});

describe("conditions", () => {
  const memory = (when, options) => holds("host memory", {}, when, options);

  test("what a template prints is a boolean or a shorthand, and never the language", async () => {
    expect(await memory("{{ gt (int .total) 1 }}")).toBe(true);
    expect(await memory("{{ if false }}true{{ end }}")).toBe(false);
    expect(await memory('> {{ "8Gi" }}')).toBe(true);
    expect(await memory('{{ "> 1 or > 2" }}')).toMatch(/not a condition/);
  });

  test("variables are names, also where a shorthand would take them for words", async () => {
    const variables = { least: "8Gi", wanted: "docker", total: 0 };
    expect(await memory("total > least", { variables })).toBe(true);
    expect(await holds("containerRuntime", {}, "== wanted", { variables })).toBe(true);
    expect(await holds("expression", { value: "wanted" }, "== 'docker'", { variables })).toBe(true);
  });

  test.each([
    ["distribution", {}, "== eks or == kurl", "eks or kurl"],
    ["containerRuntime", {}, "== cri-o || == docker", "runtime == 'cri-o' || runtime == 'docker'"],
    [
      "clusterPodStatuses",
      {},
      "!= Healthy and != Pending",
      "not healthy and not (phase == 'Pending' or reason == 'Pending')",
    ],
    [
      "host tcpConnect",
      {},
      "connected or connection-refused",
      "status == 'connected' or status == 'connection-refused'",
    ],
    ["host sysctl", {}, "fs.file-max > 1 and net.ipv4.ip_forward = 1", undefined],
    ["host kernelModules", {}, "overlay == loaded,loadable or a == loaded", undefined],
    ["host hostOS", {}, "rhel >= 8 or ubuntu >= 22.04", undefined],
  ])("%s: joined shorthands are an error, with a translation that holds", async (name, settings, when, want) => {
    const [{ error }] = await run(name, { ...settings, outcomes: [{ pass: { when } }] });
    const [, translation] = /^shorthands cannot be joined; write `(.*)`$/.exec(error.hint);
    if (want) expect(translation).toBe(want);
    expect(await holds(name, settings, translation)).toBe(true);
  });

  test("an explanation has the files, and each outcome that was tried", async () => {
    const outcomes = [{ fail: { when: "{{ false }}" } }, { warn: { when: "< 8Gi" } }, { pass: {} }, { pass: {} }];
    const [{ explanation }] = await run("host memory", { outcomes }, { explain: true });
    expect(explanation).toMatchObject({
      origins: ["host-collectors/system/memory.json"],
      outcomes: [
        { rendered: "false", holds: false },
        { when: "< 8Gi", holds: false, parts: [{ expression: "total < 8Gi" }] },
        { verdict: "pass", holds: true },
      ],
    });
  });

  test("an explanation shows what was compared, unless it is a secret", async () => {
    const outcomes = [{ fail: {} }];
    const [{ explanation }] = await run(
      "jsonCompare",
      { fileName: "config/app.json", path: "server.port", value: "80", outcomes },
      { explain: true },
    );
    expect(explanation.parts).toMatchObject([
      { expression: ".", value: "8080" },
      { expression: "expected", value: "80" },
    ]);

    const documents = memoryDocuments({
      objects: [{ apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, data: { key: "c2VzYW1l" } }],
    });
    const body = { kind: "Secret", name: "a", yamlPath: "data.key", expectedValue: "x", outcomes };
    const found = await run("clusterResource", body, { documents, explain: true });
    expect(found[0].explanation.parts).toHaveLength(2);
    expect(JSON.stringify(found)).not.toContain("c2VzYW1l");
  });

  test("limits hold for each condition", async () => {
    expect(await holds("nodeResources", {}, "all(toJson() | length > 1)", { limits: { steps: 10 } })).toMatch(
      /steps|too much|limit/,
    );
  });
});

test("an error in a collected file names the file once, whatever words its message has", async () => {
  const [compared] = await run("jsonCompare", { fileName: "e", value: "1" }, { files: { e: "{" } });
  expect(compared.message).toMatch(/^e: (?!e: ).*e/);
  const [listed] = await run("nodeResources", {}, { files: { "cluster-resources/nodes.json": "{" } });
  expect(listed.message.match(/nodes\.json/g)).toHaveLength(1);
});

test("a host's own analyzer has fields, a shorthand and a selection", async () => {
  const queue = defineAnalyzer({
    kind: "queue",
    scope: "cluster",
    doc: "Judges the depth of queues.",
    fields: { names: F.list(F.text("The queues.")) },
    title: "Queues",
    reads: () => ["queues.json"],
    rules: {
      names: { depth: T.count },
      shorthand: shorthand("over n", String.raw`over (?<limit>\d+)`, ({ limit }, make) =>
        make.compare(make.name("depth"), ">", make.numeral(limit)),
      ),
      select: { doc: "The last that holds.", pick: (outcomes, holding) => [outcomes.findLast(holding)] },
      template: T.any,
    },
    subjects: ({ names }, context) =>
      names.map((name) => ({ about: name, facts: { names: { depth: context.saved().number(name) } } })),
  });
  const spec = specOf(`- queue:
    names: [mail, print]
    outcomes: [{pass: {message: P}}, {warn: {when: depth > 1 and depth < 5, message: W}}, {fail: {when: over 10, message: "{{ .depth }}"}}]`);
  const documents = bundleWith({ "queues.json": { mail: 12, print: 2 } });
  expect(titled(await results(spec, { analyzers: [queue] }, documents))).toEqual([
    "fail: Queues: 12",
    "warn: Queues: W",
  ]);
});
