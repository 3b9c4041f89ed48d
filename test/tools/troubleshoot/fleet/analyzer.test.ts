import { expect, test } from "vitest";
import { goInt } from "../../../../src/dialects/template/index.js";
import { analyze, analyzeFleet, defineAnalyzer, KwhenError } from "../../../../src/index.js";
import { shareOf } from "../../../../src/tools/troubleshoot/fleet/shard.js";
import { specOf } from "../support.js";
import { atLeast, outcomes, sourceOf, SOURCES } from "./support.js";

const statusesOf = ({ sources }) =>
  sources.map(({ results, error }) => error?.code ?? results.map(({ status }) => status).join());

const withInstaller = (name, version) =>
  sourceOf(name, {
    "cluster-resources/custom-resources/installers.cluster.kurl.sh/default.json": [
      {
        apiVersion: "cluster.kurl.sh/v1beta1",
        kind: "Installer",
        metadata: { name: "a" },
        spec: { kubernetes: { version } },
      },
    ],
  });

test("both specs are compiled once, and each source is opened once", async () => {
  const calls = [];
  const counting = defineAnalyzer({
    kind: "counting",
    scope: "any",
    doc: "",
    title: () => (calls.push("compile"), "Counting"),
    subjects: () => ({ status: "pass", message: "" }),
  });
  const sources = SOURCES.map(({ name, open }) => ({ name, open: () => (calls.push(name), open()) }));
  const spec = specOf([{ counting: {} }, atLeast(2)]);
  await analyzeFleet(spec, sources.toReversed(), { baseline: spec, analyzers: [counting] });
  expect(calls).toEqual(["compile", "compile", "has-1", "has-2", "has-3"]);
});

test("a template that reads the source is rendered for each, and fails for that one alone", async () => {
  const spec = specOf(`- expression:
    value: "'{{kurl .Installer.Spec.Kubernetes.Version }}'"
    outcomes: [{ fail: { when: ". == '1.27.0'", message: Old } }, { pass: { message: Fine } }]`);
  let opened = 0;
  const sources = [withInstaller("a", "1.27.0"), SOURCES[0], withInstaller("z", "1.30.0")].map(({ name, open }) => ({
    name,
    open: () => (opened++, open()),
  }));
  expect(statusesOf(await analyzeFleet(spec, sources, { baseline: spec }))).toEqual(["fail", "not-collected", "pass"]);
  expect(opened).toBe(3);
});

test("the types that one source gives do not reach the next", async () => {
  const nodeWith = (name, spec) => sourceOf(name, { "cluster-resources/nodes.json": [{ metadata: { name }, spec }] });
  const sources = [nodeWith("a", { future: true }), nodeWith("b", {}), nodeWith("c", { future: true })];
  const spec = specOf([
    { expression: { value: "resources('Node')", outcomes: outcomes("any(.spec.future == true)") } },
  ]);
  const alone = await Promise.all(sources.map(({ open }) => analyze(spec, open())));
  expect(statusesOf({ sources: alone })).toEqual(["fail", "error", "fail"]);
  expect(statusesOf(await analyzeFleet(spec, sources))).toEqual(["fail", "error", "fail"]);
});

test("a source that cannot be opened is its own error, and unusable specs are the run's", async () => {
  const broken = { name: "broken", open: () => Promise.reject(new KwhenError("archive", "it is cut off")) };
  expect(statusesOf(await analyzeFleet(specOf([atLeast(2)]), [broken, SOURCES[1]]))).toEqual(["archive", "pass"]);
  await expect(analyzeFleet(specOf([atLeast(2)]), SOURCES, { baseline: "a: 1" })).rejects.toThrow("no analyzer");
  await expect(analyzeFleet(specOf([atLeast(2)]), [])).rejects.toThrow("no source");
});

test("the summary counts each source once for a check, and has the commonest message first", async () => {
  const each = { each: "resources('Node')", outcomes: outcomes("true", "{{ .Value.status.capacity.cpu }} cores") };
  const { checks } = await analyzeFleet(specOf([{ expression: each }]), [
    ...SOURCES,
    { ...SOURCES[2], name: "has-3b" },
  ]);
  expect(checks[0].counts).toEqual({ fail: 4 });
  expect(checks[0].messages.map(({ message, count }) => `${message}: ${count}`)).toEqual([
    "8 cores: 3",
    "2 cores: 2",
    "4 cores: 2",
  ]);
});

const showing = (text) => `- expression:
    checkName: "${text}"
    value: "'${text}'"
    subject: .
    outcomes: [{ fail: { message: "${text}", uri: "${text}" } }]
- expression: { checkName: "${text}", value: "1 + '${text}'", outcomes: [{ fail: { message: a } }] }`;
const v1beta3 = (text) => specOf(showing(text)).replace("v1beta2", "v1beta3");
const kots = (kind, spec) => JSON.stringify({ apiVersion: "kots.io/v1beta1", kind, spec });
const KOTS_PASSWORD = [
  kots("Config", { groups: [{ name: "a", items: [{ name: "pw", type: "password" }] }] }),
  kots("ConfigValues", { values: { pw: { valuePlaintext: "x7654321" } } }),
];

test.each([
  [
    "a variable",
    [specOf([{ expression: { value: "1", outcomes: [{ fail: { messageExpression: "token" } }] } }])],
    { variables: { token: "x7654321" } },
  ],
  ["a value", [v1beta3("{{ .Values.db.password }}")], { values: { db: { password: "x7654321" } } }],
  ["a number of `--set`", [v1beta3("x{{ .Values.password }}")], { values: { password: goInt(7654321, "int64") } }],
  ["a KOTS password", [specOf(showing("repl{{ ConfigOption `pw` }}")), ...KOTS_PASSWORD], {}],
])("%s is in no result and no change", async (_, specs, options) => {
  const fleet = await analyzeFleet(specs, SOURCES, { ...options, baseline: specOf([atLeast(1)]) });
  expect(fleet.sources[0].results[0].status).toBe("fail");
  expect(JSON.stringify(fleet)).toContain("***HIDDEN***");
  expect(JSON.stringify(fleet)).not.toContain("7654321");
});

test("a failure that moves between subjects which a password hides is a change", async () => {
  const failing = (index) => [
    specOf(`- expression:
    each: "[resources('Node')[${index}]]"
    outcomes: [{ fail: { when: ".kind != 'repl{{ ConfigOption \`pw\` }}'", message: Bad } }]`),
    ...KOTS_PASSWORD,
  ];
  const { changes } = await analyzeFleet(failing(1), [SOURCES[1]], { baseline: failing(0) });
  expect(changes).toMatchObject([
    { subject: "***HIDDEN***", before: null, after: "fail" },
    { subject: "***HIDDEN***", before: "fail", after: null },
  ]);
});

test.each([2, 3, 16])("%i shards share the sources evenly, and a source keeps its shard when others go", (count) => {
  const all = Array.from({ length: 3200 }, (_, index) => ({ name: `bundles/customer-${index}` }));
  const shares = Array.from({ length: count }, (_, index) => shareOf(all, { index, count }));
  expect(new Set(shares.flat()).size).toBe(all.length);
  expect(shares.flat()).toHaveLength(all.length);
  for (const { length } of shares) expect(Math.abs((length * count) / all.length - 1)).toBeLessThan(0.2);
  const fewer = all.slice(1000);
  expect(shareOf(fewer, { index: 1, count })).toEqual(shares[1].filter((source) => fewer.includes(source)));
});
