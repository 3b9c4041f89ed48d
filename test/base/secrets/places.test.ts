import { describe, expect, test } from "vitest";
import { attempt } from "../../../src/base/diagnostics/error.js";
import { parseDocuments } from "../../../src/base/yaml/parse.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { readHelmValues } from "../../../src/cli/helm-values.js";
import { readVariables } from "../../../src/cli/values.js";
import { analyze, lint, memoryDocuments } from "../../../src/index.js";
import { formatDiagnostic } from "../../../src/report/diagnostics.js";
import { kwhen } from "../../support/cli.js";

const printed = (work) => formatDiagnostic(attempt(work));
const yamlError = (text, name = "a.yaml") => printed(() => parseDocuments({ name, text }));
const SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n";

test.each([
  `${SECRET}stringData:\n  a: hunter2: x`,
  `${SECRET}data:\n  a: *hunter2`,
  `${SECRET}data:\n  a: !hunter2!x y`,
  `${SECRET}data:\n  a: !<hunter2%zz> y`,
  `${SECRET}data\n  a: hunter2`,
  `${SECRET}data:\n  a: |\n    b\n-----hunter2\n  c: d: e`,
  "kind: ConfigMap\n---\ndata:\n  a: @hunter2\nkind: Secret",
  'apiVersion: v1\nitems:\n- kind: Pod\n- apiVersion: v1\n  data:\n    a: "hunter2',
  '{"kind": "SecretList", "items": [{"data": {"a": "hunter2" "b"}}]}',
  "db:\n  password: hunter2: x",
  "secret: {password: hunter2}}",
  "- name: DB_PASSWORD\n  value: @hunter2",
  "uri: postgres://app:hunter2@db: x",
])("the YAML error in %j gives the place alone", (text) => {
  expect(yamlError(text)).toMatch(/^a\.yaml:\d+:\d+: error: not valid YAML/);
  expect(yamlError(text)).not.toContain("hunter2");
});

test.each([
  `${SECRET}data: {a: b}\n---\nkind: ConfigMap\ndata:\n  a: plain: x`,
  `${SECRET}type: plain: x\ndata: {a: b}`,
  "kind: Secret\nyamlPath: data.a\nname: plain: x",
  "password: x\nname: *plain",
  "password: {{ plain }} x",
  "pass: {when: plain}}",
  "pass:\n  when: '{{ plain }}' x",
])("the one in %j shows its line", (text) => expect(yamlError(text)).toMatch(/\d \| .*plain/));

test.each([
  [() => readHelmValues([{ name: "prod.yaml", text: "a:\n  b: @hunter2" }], [], DEFAULT_LIMITS), "prod.yaml:2:6"],
  [() => readHelmValues([{ name: "prod.yaml", text: "hunter2" }], [], DEFAULT_LIMITS), "a map of values, not text"],
  [() => readHelmValues([], ["a=1", "a=x,hunter2"], DEFAULT_LIMITS), "--set number 2, from its character 5 on"],
  [() => readVariables({ var: ["token=@hunter2"] }), "--var token:1:1"],
  [() => readVariables({ var: ["db-token=hunter2"] }), "--var db-token=..."],
  [() => parseDocuments({ name: "chart/values-prod.yaml", text: "a: @hunter2" }), "values-prod.yaml:1:4"],
  [() => parseDocuments({ name: "secrets/shop/db.json", text: '{"value": "hunter2"' }), "db.json:1:"],
])("values are not shown: %#", (work, place) => {
  expect(printed(work)).toContain(place);
  expect(printed(work)).not.toContain("hunter2");
});

const specWith = (analyzer, version = "v1beta3") =>
  `apiVersion: troubleshoot.sh/${version}\nkind: Preflight\nspec:\n  analyzers:\n    - ${analyzer}\n`;
const judging = (when) =>
  `expression:\n        value: "'a'"\n        outcomes:\n          - pass:\n              when: ${when}`;

describe("a spec in a Secret", () => {
  const spec = specWith(judging("nothing(.)"), "v1beta2");
  const linted = async (text) =>
    (await lint([{ name: "a.yaml", text }])).diagnostics.map((one) => formatDiagnostic(one)).join("\n");

  test("shows its rules' lines", async () => {
    const text = `${SECRET}stringData:\n  a: b\n  preflight.yaml: |\n${spec.replaceAll(/^(?=.)/gm, "    ")}`;
    expect(await linted(text)).toMatch(/\d \| +when: nothing/);
  });

  test.each([
    `${SECRET}data:\n  preflight.yaml: ${btoa(spec)}`,
    `${SECRET}stringData: {preflight.yaml: ${JSON.stringify(spec)}, a: hunter2}`,
  ])("but no line that has more: %#", async (text) => {
    expect(await linted(text)).toContain("nothing");
    expect(await linted(text)).not.toMatch(/\d \|/);
  });
});

describe("a rendered spec", () => {
  async function allOutput(analyzer, values) {
    const analysis = await analyze(specWith(analyzer), memoryDocuments(), { values, explain: true }).catch((error) => ({
      results: [{ error }],
    }));
    return [
      JSON.stringify(analysis.notes),
      ...analysis.results.map(({ error, ...rest }) => JSON.stringify(rest) + (error && formatDiagnostic(error))),
    ].join("\n");
  }

  test.each([
    ["textAnalyze:\n        fileName: a\n        regex: {{ .Values.KEY }}", "(hunter2"],
    ["textAnalyze:\n        fileName: a\n        regex: {{ .Values.KEY | upper }}", "(hunter2"],
    ["clusterVersion:\n        checkName: {{ .Values.KEY }}", "a\n        outcomes: [{hunter2: b}]"],
    [judging("{{ .Values.KEY }}"), "hunter2()"],
    [judging(". == '{{ .Values.KEY }}'"), "hunter2"],
    [judging(". > '{{ .Values.KEY }}'"), "hunter2"],
  ])("%j shows %j unless it is a secret", async (analyzer, value) => {
    const output = (key) => allOutput(analyzer.replace("KEY", key), { [key]: value, token: "other" });
    expect(await output("word")).toMatch(/hunter2/i);
    expect(await output("password")).not.toMatch(/hunter2/i);
  });
});

test.each([
  ["eval", "resources('Secret')", "--from", "a.yaml"],
  ["eval", ".", "a.yaml"],
  ["analyze", "a.yaml", "--from", "a.yaml"],
  ["lint", "a.yaml"],
  ["lint", "a.yaml", "-o", "json"],
  ["validate", "a.yaml"],
  ["patch", "a.yaml"],
  ["chart", "a.yaml"],
  ["test", "a.yaml"],
  ["requirements", "a.yaml", "--from", "a.yaml"],
])("kwhen %s prints no line of a Secret: %#", (...args) => {
  const { stdout, stderr } = kwhen(args, { files: { "a.yaml": `${SECRET}data:\n  a: *hunter2\n` } });
  expect(stdout + stderr).toContain("unidentified alias");
  expect(stdout + stderr).not.toContain("hunter2");
});
