import { describe, expect, test } from "vitest";
import { analyzerOf, brief, findings, specOf } from "./support.js";

const helm = (body) => specOf(body).replace("v1beta2", "v1beta3");
/** Actions that stand at the start of their lines. */
const flush = (text) => text.replaceAll(/^ +(?=\{\{)/gm, "");

describe("what a file's template writes is not judged", () => {
  test.each([
    [
      "a KOTS value, quoted or not",
      specOf(`- deploymentStatus:
    name: '{{repl ConfigOption "name" }}'
    namespace: {{repl Namespace }}
    exclude: repl{{ ConfigOptionEquals "a" "}}" }}
    outcomes:
      - fail: {when: "< repl{{ ConfigOption "least" }}", message: text}
      - pass: {when: "> 5", message: text}`),
    ],
    [
      "a pattern, on which the names depend",
      helm(`- textAnalyze:
    fileName: a.txt
    regexGroups: '{{ .Values.pattern }}'
    outcomes: [fail: {when: Count > 1}]`),
    ],
    [
      "a setting of another type",
      helm(`- clusterContainerStatuses:
    restartCount: {{ .Values.restarts }}
    namespaces: {{- toYaml .Values.namespaces | nindent 10 }}
    outcomes: [fail: {when: == Error, message: '{{ "{{" }} .PodName {{ "}}" }}'}]`),
    ],
    [
      "outcomes that it may add",
      helm(`- clusterVersion:
    outcomes:
      - pass: {when: ">= 1.26.0"}
      {{- with .Values.more }}
      {{- toYaml . | nindent 10 }}
      {{- end }}
- distribution:
    outcomes:
      {{/* It's "all" from }} the values. */}}
      {{ toYaml .Values.outcomes }}
-
  {{ toYaml .Values.analyzer }}`),
    ],
    [
      "outcomes that exclude each other",
      helm(`- clusterVersion:
    outcomes:
      {{- if .Values.strict }}
      - fail: {when: "< 1.28.0"}
      {{- end }}
      {{- if not .Values.strict }}
      - warn: {when: "< 1.28.0"}
      {{- end }}
      - fail:
          {{- if .Values.lenient }}
          when: "< 1.20.0"
          {{- else }}
          message: text
          {{- end }}
      - warn: {when: "> 1.40.0"}`),
    ],
    [
      "analyzers and keys that exclude each other",
      helm(`- longhorn:
    {{- if .Values.a }}
    namespace: a
    {{- end }}
    {{- if .Values.b }}
    namespace: b
    {{- end }}
{{- if .Values.a }}
- velero: {}
{{- end }}
{{- $b := .Values.b }}
{{- if $b }}
- velero: {}
{{- end }}`),
    ],
    [
      "part of a condition",
      specOf(
        `- blockDevices:
    outcomes:
      - pass:
          when: "{{kurl if .IsJoin }}sd({{kurl else }}.*{{kurl end }} == 1"`,
        "HostPreflight",
      ),
    ],
  ])("%s", (_, text) => expect(findings(text)).toEqual([]));
});

test("every branch is linted, in its true place", () => {
  const text = helm(`- longhorn: {}
{{- if .Values.a }}
- one: {}
{{- else if .Values.b }}
- two: {}
{{- else }}
- clusterVersion: {checkName: '{{ .Values.name }}', outcomes: [fail: {when: nope}]}
{{- end }}
- three: {}`);
  expect(findings(text).map(({ line, column }) => `${line}:${column}`)).toEqual([
    "7:7",
    "9:7",
    `11:${text.split("\n")[10].indexOf("nope") + 1}`,
    "13:7",
  ]);
});

test("the proofs go on inside a block, and beside a templated condition", () => {
  const text = helm(`- longhorn: {}
{{- range .Values.all }}
- clusterVersion:
    outcomes:
      - fail: {when: "< {{ . }}"}
      - fail: {when: "< 1.28.0"}
      - warn: {when: "< 1.26.0"}
{{- end }}`);
  expect(brief(text)).toEqual(["11 unreachable-outcome"]);
});

test("a chart's spec is found in a definition, and in a Secret", () => {
  const text = `{{- define "labels" }}a: [{{ end }}
{{- define "spec" -}}
${specOf("- one: {}")}{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
stringData:
  preflight.yaml: |
${specOf("- two: {}").replaceAll(/^(?=.)/gm, "    ")}`;
  expect(brief(text)).toEqual(["7 unknown-analyzer", "19 unknown-analyzer"]);
});

test("plain actions are the file's own if its name says so, or if it is no YAML with them", () => {
  const text = analyzerOf("clusterVersion: {exclude: '{{ .IsJoin }}'}", ["fail < 1.0.0"]);
  expect(brief(text)).toEqual(["5 type"]);
  expect(brief([{ name: "spec.yaml.tmpl", text }])).toEqual([]);
  expect(brief(`${text}${flush("  {{- if .IsJoin }}\n    - one: {}\n{{- end }}\n")}`)).toEqual(["8 unknown-analyzer"]);
});

test("kURL's and Helm's own templates are checked", () => {
  const kurl = (action) => brief(analyzerOf(`host memory: {exclude: '{{kurl ${action} }}'}`, ["fail < 1Gi"]));
  expect(kurl("and .IsJoin .Installer.Spec.Rook.Version")).toEqual([]);
  expect(kurl("or .IsJion .Installer.Spec.Rok.Version")).toEqual(["5 unknown-name", "5 unknown-name"]);
  expect(kurl("nope")).toEqual(["5 unknown-function"]);
  expect(brief(helm("- longhorn: {}\n{{- if .Values.a }}"))).toEqual(["6 syntax"]);
});

test("a kurlSpec's templates are its own, with kURL's delimiter too", () => {
  const text = specOf(
    "- kurlSpec:\n    outcomes:\n      - fail:\n          when: '{{kurl eq .Installer.Spec.Wave.Version 1 }}'",
  );
  expect(findings(text)).toMatchObject([
    { line: 8, column: text.split("\n")[7].indexOf("Wave") + 1, hint: "did you mean `Weave`?" },
  ]);
});

test("a mistake in YAML is an error if no template can be its cause", () => {
  expect(brief(specOf("- longhorn: {namespace: 'repl{{ Namespace }}'}\n\n- velero: [}"))).toEqual(["7 yaml"]);
  expect(brief(specOf("- longhorn:\n    namespace: 'repl{{ Namespace'\n- nope: {}"))).toEqual([
    "6 kots-template",
    "6 syntax",
    "7 unknown-analyzer",
  ]);
});
