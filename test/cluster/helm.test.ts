// A chart reaches kwhen through the real `helm template`.
import { spawnSync } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { analyze } from "../../src/tools/troubleshoot/analyze.js";
import { memoryDocuments } from "../../src/sources/memory.js";
import { folderWith, kwhen, ROOT } from "../support/cli.js";
import { findHelm } from "./support/programs.js";

const BUNDLE = path.join(ROOT, "examples/first-check/bundle");

const CHART = {
  "chart/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
  "chart/values.yaml": "nodes: 1\nweb: {enabled: true}\n",
  "chart/templates/_preflight.tpl": `{{- define "shop.preflight" -}}
apiVersion: troubleshoot.sh/v1beta2
kind: Preflight
spec:
  analyzers:
    - nodeResources:
        checkName: Nodes of {{ .Release.Name }}
        outcomes:
          - fail: {when: "count() < {{ .Values.nodes }}", message: Too few}
          - pass: {message: Enough}
    {{- if .Values.web.enabled }}
    - deploymentStatus:
        name: web
        namespace: {{ .Release.Namespace }}
        outcomes:
          - pass: {message: Ready}
    {{- end }}
{{- end }}
`,
  "chart/templates/preflight.yaml": `apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-preflight
  labels:
    troubleshoot.sh/kind: preflight
stringData:
  preflight.yaml: |
    {{- include "shop.preflight" . | nindent 4 }}
`,
  "chart/templates/support.yaml": `apiVersion: troubleshoot.sh/v1beta3
kind: Preflight
metadata:
  name: {{ .Release.Name }}
spec:
  analyzers:
    - expression:
        checkName: Count
        value: resources('Node') | length
        outcomes:
          - pass: {message: '{{ "{{ .Value }}" }} nodes'}
`,
};

function rendered(...args) {
  const cwd = folderWith(CHART);
  const options = { cwd, encoding: "utf8", env: { HOME: cwd } };
  const command = ["template", "store", "chart", "--namespace", "shop", "--kubeconfig", os.devNull, ...args];
  const { status, stdout, stderr } = spawnSync(findHelm(), command, options);
  expect(status, stderr).toBe(0);
  return stdout;
}

const brief = (results) => results.map(({ status, title, message }) => `${status} ${title}: ${message}`);

test("its output is piped to the command, which renders only the analyzers' own templates", () => {
  const { status, stdout } = kwhen(["analyze", "-", "--from", BUNDLE, "-o", "json"], { input: rendered() });
  expect(brief(JSON.parse(stdout).results)).toEqual([
    "pass Nodes of store: Enough",
    "pass web Status: Ready",
    "pass Count: 2 nodes",
  ]);
  expect(status).toBe(0);
});

test("the values decide which checks there are", async () => {
  const documents = memoryDocuments({ objects: [{ apiVersion: "v1", kind: "Node", metadata: { name: "a" } }] });
  const { results } = await analyze(rendered("--set", "nodes=3,web.enabled=false"), documents);
  expect(brief(results)).toEqual(["fail Nodes of store: Too few", "pass Count: 1 nodes"]);
});

test.each(["chart", "chart/templates/preflight.yaml", "chart/Chart.yaml"])("%s by itself names the way", (input) => {
  const { status, stderr } = kwhen(["analyze", input, "--from", BUNDLE], { files: CHART });
  expect([status, stderr]).toEqual([2, expect.stringContaining("helm template CHART | kwhen analyze -")]);
});
