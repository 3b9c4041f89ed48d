import { describe, expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import { refusedCrd } from "../../../src/authoring/lint/rules/refused-crd.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { brief, findings } from "./support.js";

const { good: GOOD, bad: BAD } = refusedCrd;
const withRule = (rule) => GOOD.replace("self.replicas >= 1", () => rule);

test.each([
  [BAD, "replcas", "replicas"],
  [withRule("slef.replicas > 1"), "slef", "self"],
  [withRule(`"'a'.startWith('a') "`), "startWith", "startsWith"],
  [
    withRule(">-\n                    self.replicas > 1 &&\n                    has(self.replica)"),
    "replica",
    "replicas",
  ],
  [GOOD.replace("storage:", "storge:"), "storge", "storage"],
])("a near name is marked, and has a fix: %#", (text, written, meant) => {
  const [{ line, column, endColumn, fix }, ...others] = findings(text);
  expect(others).toEqual([]);
  expect(text.split("\n")[line - 1].slice(column - 1, endColumn - 1)).toBe(written);
  expect(fix.edits).toEqual([expect.objectContaining({ line, column, endColumn, text: meant })]);
});

test.each([
  BAD,
  GOOD.replace("{type: integer}", "{type: integer, default: a}"),
  GOOD.replace("{type: integer}", "{}").replace("Namespaced", "Global"),
  GOOD.replace("served: true", "served: true\n      served: false"),
  GOOD.replace("k8s.io/v1", "k8s.io/v1beta1"),
])("it finds what validate does, at the same places: %#", (text) => {
  const places = (found) => found.map(({ line, column }) => [line, column]);
  const { errors } = validate([{ name: "crd.yaml", text }]);
  expect(errors).not.toEqual([]);
  expect(places(findings(text))).toEqual(places(errors));
});

describe("in a chart", () => {
  const inChart = (text) =>
    `{{- if .Values.crds }}\n${text}\n{{- end }}\n`
      .replace(
        "metadata: {name: queues.example.com}",
        'metadata:\n  labels:\n    {{- include "labels" . | nindent 4 }}',
      )
      .replace("example.com", "{{ .Values.group }}")
      .replace("served: true", "served: {{ .Values.served }}");

  test("what templates write is no mistake", () => expect(brief(inChart(GOOD))).toEqual([]));

  test("a schema that they leave alone is checked, whatever its descriptions quote", () => {
    const quoting = BAD.replace("{type: integer}", '{type: integer, description: "as in {{ .Values.n }}"}');
    expect(brief(inChart(quoting))).toEqual(["24 refused-crd"]);
  });

  test("one that they write a part of gets a note", () => {
    const text = inChart(GOOD.replace("replicas: {type: integer}", "{{- .Values.fields | nindent 16 }}"));
    expect(findings(text)).toEqual([expect.objectContaining({ code: "not-linted", severity: "info" })]);
  });
});

describe("a patch", () => {
  const head = GOOD.slice(0, GOOD.indexOf("  group"));

  test("that a kustomization names is skipped, unless it is named itself", () => {
    const files = (inFolder) => [
      { name: "kustomization.yaml", text: "resources: [crd.yaml]\npatches: [{path: patch.yaml}]", inFolder: true },
      { name: "crd.yaml", text: GOOD, inFolder: true },
      { name: "patch.yaml", text: `${head}  names: {shortNames: [q]}`, inFolder },
    ];
    expect(lint(files(true)).toJSON()).toMatchObject({ diagnostics: [], files: ["crd.yaml"] });
    expect(lint(files(false)).diagnostics).not.toEqual([]);
  });

  test("that defines nothing gets a note, and its slips are found", () => {
    expect(brief(`${head}  conversion: {strategy: Webhook}\n$patch: merge`)).toEqual(["2 not-linted"]);
    expect(brief(`${head}  converson: {}`)).toEqual(["2 not-linted", "5 unknown-field"]);
  });
});
