import { describe, expect, test } from "vitest";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import * as formats from "../../../src/report/analysis-formats.js";
import { formatAnalysisMarkdown } from "../../../src/report/analysis-markdown.js";
import { formatAnalysis } from "../../../src/report/analysis.js";
import { noPaint } from "../../../src/report/terminal.js";
import { kwhen } from "../../support/cli.js";
import { bundleWith, run, specOf } from "./support.js";
import { FILES, INSTALLERS } from "./bundle.js";

const SPEC =
  specOf(`- clusterVersion: {strict: true, outcomes: [{fail: {message: Too old, uri: "https://example.com/a"}}]}
- clusterPodStatuses: {checkName: Pods & more!, outcomes: [{warn: {message: Look}}]}
- textAnalyze: {fileName: logs/*, regex: start, outcomes: [{pass: {message: Started}}]}
- http: {outcomes: [{fail: {when: error}}]}
- longhorn: {exclude: true}
- postgres: {collectorName: gone}
- redis: {outcomes: [{pass: {when: conected}}]}`);
const { results } = await analyze(SPEC, bundleWith());

test("text", () =>
  expect(formatAnalysis(results, noPaint)).toMatchInlineSnapshot(`
  "FAIL   Required Kubernetes Version
         Too old
         https://example.com/a
  WARN   Pods & more! (2 times)
         Look
         - Pod shop/web
         - Pod shop/jobs
  PASS   textAnalyze (logs/a.log and 1 more)
         Started
  NONE   http
         no outcome holds ((spec):8:7)
  SKIP   Longhorn Health Status
         \`exclude\` is true ((spec):9:7)
  ERROR  gone
         (spec):10:7: error: there is no postgres/gone.json in (memory) [not-collected]
           hint: check that the spec has the collector that saves it, under the same name
  ERROR  redis
         (spec):11:40: error: there is nothing called \`conected\` here [unknown-name]
           11 |     - redis: {outcomes: [{pass: {when: conected}}]}
              |                                        ^^^^^^^^
           hint: did you mean \`connected\`?

  2 passed, 2 warnings, 1 failed, 2 errors, 1 unmatched, 1 excluded"
`));

test("text with --explain", async () => {
  const spec = specOf(`- storageClass: {outcomes: [{fail: {when: unread}}, {pass: {message: P}}]}
- expression:
    value: resources('Node') | count
    outcomes: [{warn: {when: '{{ "" }}'}}, {warn: {when: < 1}}, {pass: {message: P}}]`);
  expect(formatAnalysis((await analyze(spec, bundleWith(), { explain: true })).results, noPaint))
    .toMatchInlineSnapshot(`
      "PASS   Default Storage Class
             P
             │ from cluster-resources/storage-classes.json
             │ line 5: fail when not found (built in) → does not hold
             │   found → true
             │ line 5: pass when found (built in) → holds
      PASS   Expression
             P
             │ from cluster-resources/nodes.json
             │ resources('Node') | count → 2
             │   resources('Node') → [<Node a>, <Node b>]
             │ line 8: warn when {{ "" }} → does not hold
             │   rendered as ""
             │ line 8: warn when < 1 → does not hold
             │   . < 1 → false
             │     . → 2
             │ line 8: pass without \`when\` → holds

      2 passed"
    `);
});

test("preflight's JSON has an error as a failure, and leaves out what is empty", () => {
  const plain = (some) => JSON.parse(JSON.stringify(formats.toPreflightJson(some)));
  expect(plain(results.slice(0, 1))).toEqual({
    fail: [{ title: "Required Kubernetes Version", message: "Too old", uri: "https://example.com/a", strict: true }],
  });
  expect(Object.entries(plain(results)).map(([key, { length }]) => [key, length])).toEqual([
    ["pass", 2],
    ["warn", 2],
    ["fail", 3],
  ]);
});

test("analysis.json", () => {
  const [failed, warned, , passed] = formats.toBundleAnalysisJson(results);
  expect(failed).toMatchObject({
    name: "required.kubernetes.version",
    severity: "error",
    error: "Too old",
    analyzerSpec: "",
  });
  expect(warned).toMatchObject({
    insight: { name: "pods.more.", primary: "Pods & more!", detail: "Look", severity: "warn" },
    involvedObject: { apiVersion: "v1", kind: "Pod", namespace: "shop", name: "web" },
  });
  expect(passed).toMatchObject({ severity: "debug", error: undefined });
});

test("JUnit counts a warning as a failure only when told to", () => {
  expect(formats.formatAnalysisJunit(results, ["fail"])).toContain('tests="9" failures="1" errors="2" skipped="2"');
  expect(formats.formatAnalysisJunit(results, ["fail", "warn", "unmatched"])).toContain(
    'failures="4" errors="2" skipped="1"',
  );
});

test("Markdown has the worst first", () =>
  expect(formatAnalysisMarkdown(results)).toMatchInlineSnapshot(`
  "**2 passed, 2 warnings, 1 failed, 2 errors, 1 unmatched, 1 excluded**

  | Status | Check | Message |
  | --- | --- | --- |
  | fail | Required Kubernetes Version | Too old <https://example.com/a> |
  | error | gone | there is no postgres/gone.json in (memory) |
  | error | redis | there is nothing called \\\`conected\\\` here |
  | warn | Pods &#38; more\\! (Pod shop/web) | Look |
  | warn | Pods &#38; more\\! (Pod shop/jobs) | Look |
  | unmatched | http | no outcome holds |
  | pass | textAnalyze (logs/a.log) | Started |
  | pass | textAnalyze (logs/b.log) | Started |
  | excluded | Longhorn Health Status | \\\`exclude\\\` is true |"
`));

describe("collected text stays text", async () => {
  const hostile = "\x1b[2J\r\u202e</testcase>]]> | ![x](http://example.com) <img> @all `a`\nPASS   forged";
  const body = {
    fileName: "odd/*",
    regexGroups: "(?s)(?P<All>.*)",
    outcomes: [{ fail: { when: "All != x", message: "{{ .All }}", uri: hostile } }],
  };
  const found = await run("textAnalyze", body, {
    files: { [`odd/${hostile.replaceAll("/", "")}`]: hostile },
    explain: true,
  });
  const CONTROL = /[\0-\x08\x0b-\x1f\u202e]/;

  test("on a terminal", () => {
    const text = formatAnalysis(found, noPaint);
    expect(text).toMatch(/^FAIL/);
    expect(text).not.toMatch(CONTROL);
    expect(text).not.toMatch(/^PASS/m);
  });

  test("in JUnit", () => {
    const xml = formats.formatAnalysisJunit(found, ["fail"]);
    expect(xml).not.toMatch(CONTROL);
    expect(xml.match(/<\/testcase>|\]\]>|<img/g)).toEqual(["</testcase>"]);
  });

  test("in Markdown", () => {
    const rows = formatAnalysisMarkdown(found).split("\n").slice(4);
    expect(rows).toHaveLength(1);
    expect(rows[0].replaceAll(/\\./g, "").match(/\||\[|`|<img|@all|:\/\//g)).toEqual(["|", "|", "|", "|"]);
  });
});

const NO_DATA = specOf("- sysctl: {outcomes: [{pass: {message: P}}]}");

test("missing data is a warning in Troubleshoot's formats", async () => {
  const { results } = await analyze(NO_DATA, bundleWith({ "sysctl/b": undefined }));
  expect(formats.toPreflightJson(results)).toMatchObject({ pass: undefined, warn: [{ title: "Sysctl" }] });
  expect(formats.toBundleAnalysisJson(results)).toMatchObject([{ severity: "warn" }]);
  expect(formatAnalysisMarkdown(results)).toContain("| unchecked | Sysctl | sysctl/b was not collected");
});

describe("the command", () => {
  const bundle = Object.fromEntries(
    ["cluster-info/cluster_version.json", INSTALLERS].map((path) => [`b/${path}`, FILES[path]]),
  );
  const spec = (verdict, when = "") =>
    specOf([{ clusterVersion: { outcomes: [{ [verdict]: { when, message: "M" } }] } }]);
  const NO_FILES = specOf([{ textAnalyze: { fileName: "gone/*.log", regex: "ERROR" } }]);
  const command = (input, ...args) =>
    kwhen(["analyze", "-", "--from", "b", ...args], { files: { ...bundle, "v.yaml": "a: 1\nb: 1" }, input });

  test.each([
    [0, spec("pass", "< 1.0.0"), ["-o", "preflight"], "{}"],
    [3, spec("pass", "< 1.0.0"), ["--fail-on", "warn,unmatched", "-o", "junit"], "<failure"],
    [4, spec("warn"), ["-o", "analysis"], '"severity": "warn"'],
    [3, spec("pass", "(("), ["-o", "yaml"], "code: syntax"],
    [0, spec("pass", "> least"), ["--var", "least=v1.20.0", "-o", "markdown"], "| pass |"],
    [
      0,
      spec("pass")
        .replace("v1beta2", "v1beta3")
        .replace('"M"', '"{{kurl .Installer.Name }} {{ .Values.a }}{{ .Values.b }}"'),
      ["--values", "v.yaml", "--set", "b=2"],
      "stable 12",
    ],
    [2, "kind: Pod", [], ""],
    [4, NO_DATA, [], "NODATA Sysctl\n       sysctl/* was not collected; the `sysctl` collector saves it"],
    [4, NO_DATA, ["--fail-on", "warn", "-o", "junit"], "<skipped"],
    [3, NO_DATA, ["--fail-on", "unchecked", "-o", "junit"], "<failure"],
    [3, NO_DATA, ["--fail-on", "unmatched", "-o", "json"], '"status": "unchecked"'],
    [0, spec("pass", "< 1.0.0"), ["--fail-on", "unchecked"], "1 unmatched"],
    [
      0,
      `${NO_DATA}---\n${spec("pass")}`,
      ["--skip", "Sysctl", "--only", "sysctl", "--only", "clusterVersion"],
      "1 passed, 1 excluded",
    ],
    [2, NO_DATA, ["--only", "Sysct"], ""],
    [0, spec("warn"), ["--allow-warnings"], "1 warning"],
    [3, spec("warn"), ["--allow-warnings", "--fail-on", "warn"], "1 warning"],
    [4, NO_FILES, ["--allow-warnings", "-o", "json"], '"lacksData": true'],
    [3, NO_FILES, ["--fail-on", "unchecked", "-o", "junit"], "<failure"],
  ])("exits with %i: %#", (status, input, args, output) => {
    expect(command(input, ...args)).toMatchObject({ status, stdout: expect.stringContaining(output) });
  });
});
