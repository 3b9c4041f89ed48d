import { expect, test } from "vitest";
import { analyze, memoryDocuments } from "../../../src/index.js";

const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "db" }, data: { password: btoa("hunter2") } };

const ANALYZERS = [
  { clusterResource: { kind: "Secret", name: "db", yamlPath: "data.password" } },
  { expression: { value: "resources('Secret')[0].data.password" } },
  { expression: { each: "resources('Secret') | map(.data.password)" } },
];
const OUTCOMES = [
  { when: "{{ .Value }}" },
  { when: "{{ b64dec .Value }}" },
  { when: '{{ semverCompare ">1" .Value }}' },
  { message: "{{ semver (b64dec .Value) }}" },
];

test.each(ANALYZERS.flatMap((analyzer) => OUTCOMES.map((outcome) => [analyzer, outcome])))(
  "the error and the explanation of %j with %j show no secret",
  async (analyzer, fail) => {
    const [[kind, settings]] = Object.entries(analyzer);
    const analyzers = [{ [kind]: { ...settings, outcomes: [{ fail }] } }];
    const spec = JSON.stringify({ apiVersion: "troubleshoot.sh/v1beta2", kind: "Analyzer", spec: { analyzers } });
    const { results } = await analyze(spec, memoryDocuments({ objects: [secret] }), { explain: true });
    expect(results).toMatchObject([{ status: "error", message: expect.stringContaining("***HIDDEN***") }]);
    expect(JSON.stringify(results)).not.toMatch(/hunter|aHVud/);
  },
);
