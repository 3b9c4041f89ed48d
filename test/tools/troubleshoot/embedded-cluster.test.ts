import { expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { readHelmValues } from "../../../src/cli/helm-values.js";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { thrownBy } from "../../support/errors.js";
import { brief, bundleWith, specOf } from "./support.js";

const says = (text) => specOf(`- memory:\n    outcomes:\n      - pass:\n          message: '${text}'`, "host");
const results = async (spec, ...set) =>
  (await analyze(spec, bundleWith(), { values: readHelmValues([], set, DEFAULT_LIMITS) })).results;

test.each([
  ["{{ .DataDir }} {{ .IsJoin }} {{ .AdminConsolePort }} [{{ .PodCIDR.CIDR }}]", "DataDir=/a", "/a false 0 []"],
  ["{{ eq .GlobalCIDR.Size 16 }} {{ eq .NodeIP `1` }}", "GlobalCIDR.Size=16,NodeIP=1", "true true"],
  [
    "{{ range $i, $a := .TCPConnectionsRequired }}{{ $i }}={{ $a }};{{ end }}",
    "TCPConnectionsRequired={a,b}",
    "0=a;1=b;",
  ],
  ["{{ .IsUI }}", "forAChart=1", "false"],
])("%s with %s", async (template, set, message) => {
  expect(brief(await results(says(template), set))).toEqual([`pass: ${message}`]);
});

test.each([
  ["{{ .DataDir }}", [], /needs values/],
  ["{{ .DataDir }} {{ .LogsDir }}", ["IsUI=true"], /no field `LogsDir`/],
  ["{{ .DataDir | upper }}", ["IsUI=true"], /no function called `upper`/],
  ["{{ .IsJoin }}", ["IsJoin=no"], /`IsJoin` must be true or false/],
  ["{{ .IsJoin }}", ["isJoin=true"], /no spec uses a value called `isJoin`/],
  ["{{ .IsJoin }}", ["PodCIDR=10.0.0.0/8"], /`PodCIDR` must be a map/],
  ["{{ .IsJoin }}", ["PodCIDR.Cidr=a"], /`PodCIDR` has no field `Cidr`/],
  ["{{ .IsJoin }}", ["AdminConsolePort=http"], /whole number/],
  ["{{ .IsJoin }}", ["TCPConnectionsRequired=a"], /must be a list/],
])("%s with %j is refused", async (template, set, message) => {
  expect((await thrownBy(results(says(template), ...set))).message).toMatch(message);
});

test("a slip in `exclude` does not pass for false", async () => {
  const spec = specOf("- memory: {exclude: '{{ .IsJion }}', outcomes: [pass: {message: P}]}", "host");
  expect(await thrownBy(results(spec, "IsJoin=true"))).toMatchObject({ hint: "did you mean `IsJoin`?" });
  expect(lint(spec).toJSON().diagnostics).toMatchObject([{ line: 5, code: "unknown-name", fix: {} }]);
});

test("a plain host spec keeps its analyzers' templates, even with a field's name", async () => {
  const item =
    "- textAnalyze: {fileName: a.txt, regexGroups: '(?P<DataDir>.+)', outcomes: [pass: {message: '{{ .DataDir }}'}]}";
  const { results } = await analyze(specOf(item, "host"), bundleWith({ "a.txt": "/a" }), { values: { DataDir: "/b" } });
  expect(brief(results)).toEqual(["pass: /a"]);
});
