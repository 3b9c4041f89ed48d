// Secrets that `--values`, `--set` and `--var` give.
import fc from "fast-check";
import { expect, test } from "vitest";
import { KwhenError, toFinding } from "../../../src/base/diagnostics/error.js";
import { goInt } from "../../../src/dialects/template/index.js";
import { toAnalysisJson } from "../../../src/report/analysis-formats.js";
import { formatAnalysis } from "../../../src/report/analysis.js";
import { formatDiagnostic } from "../../../src/report/diagnostics.js";
import { noPaint } from "../../../src/report/terminal.js";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { analyzeFleet } from "../../../src/tools/troubleshoot/fleet/index.js";
import { rbacFor } from "../../../src/tools/troubleshoot/rbac/rbac.js";
import { object } from "./bundle.js";
import { collectFrom } from "./collect/support.js";
import { brief, bundleWith, specOf } from "./support.js";

const v1beta3 = (items) => specOf(items).replace("v1beta2", "v1beta3");
const says = (text) => `- clusterVersion:\n    outcomes:\n      - pass:\n          message: >-\n            ${text}`;
const PW = "{{ .Values.db.password }}";

async function allThatIsShown(spec, options) {
  const analysis = await analyze(spec, bundleWith(), { ...options, explain: true }).catch((error) => error);
  if (analysis instanceof KwhenError) return formatDiagnostic(analysis) + JSON.stringify(toFinding(analysis));
  const fleet = await analyzeFleet(spec, [{ name: "a", open: () => bundleWith() }], options);
  const { roles, diagnostics } = await rbacFor([{ name: "spec", text: spec }], options);
  const data = [toAnalysisJson(analysis.results), analysis.notes, fleet, roles, diagnostics.map(toFinding)];
  return formatAnalysis(analysis.results, noPaint) + JSON.stringify(data);
}

test.each([
  says(PW),
  says("{{ .Values.db.password | toString | upper }} {{ .Values.db.password | toString | b64enc }}"),
  says("{{ .Values.db | toJson }}"),
  says('{{ tpl "{{ .Values.db.password }}" . }}'),
  says("{{ .Values.db.password | toString | fail }}"),
  says("{{ .Values.db.password | semver }}"),
  `- clusterVersion: {checkName: {{ .Values.db.password | quote }}, outcomes: [pass: {uri: "https://a/${PW}"}]}`,
  `- clusterVersion:\n    checkName: ${PW}\n    ${PW}: 1`,
  `- clusterVersion: {outcomes: [pass: {when: '${PW}'}]}`,
  `- deploymentStatus: {name: '${PW}', namespace: '${PW}'}`,
  `- textAnalyze: {fileName: '${PW}', regex: '(${PW}'}`,
  `- expression: {value: '"${PW}" | upper', outcomes: [pass: {when: '. != "a"', messageExpression: .}]}`,
])("a value is not shown in %s", async (items) => {
  const signs = fc.constantFrom("", "'", '"', " #", ": ", "\n", "\\t", "*", "{{", ", ");
  const passwords = fc.tuple(signs, signs, signs).map(([a, b, c]) => `${a}Zebra${b}Quilt${c}`);
  const check = async (password) => {
    const shown = await allThatIsShown(v1beta3(items), { values: { db: { password, port: 1 } } });
    expect(shown).not.toMatch(/zebra|quilt|765432/i);
    expect(shown).not.toContain(btoa(password));
  };
  const examples = [["ZebraQuilt"], [goInt(765432, "int64")], [765432]];
  await fc.assert(fc.asyncProperty(passwords, check), { numRuns: 10, examples });
});

test("a value is used, and what is not made from it stays, even if it is the same word", async () => {
  const items = `{{- define "both" }}\n${says("of {{ .Values.user }}")}\n${says(`a ${PW} b`)}\n{{- end }}
{{- if ne .Values.db.password "postgres" }}{{ fail "too weak" }}{{ end }}
{{- include "both" . }}
${says("{{ .Values.user }} {{ .Values.db.existingSecret }} {{ .Values.gone }}|")}`;
  const values = { user: "postgres", db: { password: "postgres", existingSecret: "db-login" } };
  expect(brief((await analyze(v1beta3(items), bundleWith(), { values })).results)).toEqual([
    "pass: of postgres",
    "pass: ***HIDDEN***",
    "pass: postgres db-login |",
  ]);
});

test("Embedded Cluster's proxy does not show its password", async () => {
  const spec = specOf("- memory: {outcomes: [pass: {message: 'by {{ .HTTPProxy }} to {{ .DataDir }}'}]}", "host");
  const values = { HTTPProxy: "http://ops:zebra@proxy", DataDir: "/data" };
  expect(brief((await analyze(spec, bundleWith(), { values })).results)).toEqual(["pass: by ***HIDDEN*** to /data"]);
});

test.each([
  `- expression: {value: token, subject: ., outcomes: [fail: {when: . == token, messageExpression: '"is \\(.)"'}]}`,
  `- clusterVersion: {checkName: '{{kurl .token }}', outcomes: [pass: {uri: '{{kurl .token }}'}]}`,
  `- clusterVersion: {outcomes: [pass: {message: 'as {{kurl .token | b64enc }}'}]}`,
  `- deploymentStatus: {name: '{{kurl .token }}', namespace: shop, outcomes: [pass: {}]}`,
])("a variable is not shown in %s", async (items) => {
  const shown = await allThatIsShown(specOf(items), { variables: { token: "zebra" } });
  for (const form of ["zebra", btoa("zebra")]) expect(shown).not.toContain(form);
});

test("no value is saved in a bundle, wherever the cluster has it", async () => {
  const spec = { containers: [{ name: "app", env: [{ name: "X", value: "zebra" }] }] };
  const objects = [{ apiVersion: "v1", kind: "Pod", ...object("web", { spec }) }];
  const answer = ({ pathname }) => pathname.endsWith("/log") && { body: "as zebra" };
  const items = [
    `- expression: {value: 'resources("Pod")[0].spec.containers[0].env[0].value', outcomes: [pass: {when: length() > 9}]}`,
    "- textAnalyze: {fileName: a/web/app.log, regex: oom, outcomes: [pass: {when: 'false'}]}",
    `- secret: {secretName: '${PW}', namespace: shop}`,
    says(PW),
  ];
  const text = `${v1beta3(items.join("\n"))}  collectors:\n    - logs: {name: a}\n`;
  const { tar, result } = await collectFrom({ objects, answer }, text, { values: { db: { password: "zebra" } } });
  expect(tar("-xO") + tar("-t") + JSON.stringify(result)).not.toContain("zebra");
  expect(result.missing).toEqual([expect.stringContaining("given a password"), expect.stringContaining("on a secret")]);
});
