import { expect, test } from "vitest";
import { analyzerOf, brief, findings, specOf } from "./support.js";

const target = "troubleshoot";
const codesOf = (text) => findings(text, { target }).flatMap(({ code }) => /^troubleshoot-(.*)/.exec(code)?.[1] ?? []);

const POD = "clusterResource: {kind: Pod, name: web, yamlPath: a}";
const GROUPS = "textAnalyze: {fileName: a, regexGroups: '(?P<N>.+)'}";

test.each([
  ["clusterVersion", "fail >=1.26.0 < 1.28.x || 1.30.x"],
  ["nodeResources", "fail min(memoryCapacity) < 8Gi"],
  ["deploymentStatus: {name: a, namespace: b}", "fail absent"],
  ["mssql", "fail version !== 15.0.4355.3"],
  ["postgres", "fail connected != true"],
  ["http", "fail statusCode==500 || statusCode in (401, 403)"],
  ["secret: {secretName: a, namespace: b}", "fail"],
  [POD, "fail < 2"],
  [GROUPS, "fail N == ''"],
  ["host memory", "fail < 7.5G"],
  ["host hostOS", "fail rhel >= 8 && < 9"],
  ["host cpu", "fail supports x86-64-v2"],
  ["host filesystemPerformance", "warn fileNotCollected"],
  ["host systemPackages", "fail {{ .IsInstalled }}"],
])("Troubleshoot agrees on %s %s", (head, outcome) => expect(codesOf(analyzerOf(head, [outcome]))).toEqual([]));

test.each([
  ["postgres", "fail version === 15.0.0"],
  ["kurlSpec", "fail weave"],
  ["host clusterResource: {kind: Pod, name: web}", "fail"],
  ["clusterVersion", "fail < v1.26.0"],
  ["clusterVersion", "fail 1.26.0 - 1.30.0"],
  ["clusterVersion", "fail version < 1.26.0 and true"],
  ["nodeResources", "fail count()<3"],
  ["nodeResources: {filters: {cpuCapacity: 4}}", "fail < 3"],
  ["nodeResources: {filters: {selector: {matchLabel: {gpu: true}}}}", "fail < 3"],
  ["deploymentStatus: {name: a, namespace: b}", "fail != 1"],
  [POD, "fail {{ .Value }}"],
  [GROUPS, "fail N != a"],
  ["host memory", "fail >1Gi"],
  ["host memory", "fail < 1.5Gi"],
  ["host memory", "fail < 1Gi "],
  ["host hostOS", "fail ubuntu === 22.04"],
])("Troubleshoot rejects %s %s", (head, outcome) => expect(codesOf(analyzerOf(head, [outcome]))).toEqual(["rejects"]));

test.each([
  ["clusterVersion", "fail != 1.28.x"],
  ["clusterVersion", "fail 1.x.x"],
  ["distribution", "fail == tanzu"],
  ["nodeResources", "fail nodeCondition(Ready) != True"],
  ["nodeResources: {filters: {taint: {key: a}, cpuCapacity: '4'}}", "fail < 1"],
  ["secret: {secretName: a, namespace: b}", "warn"],
  ["imagePullSecret: {registryName: a}", "fail"],
  ["statefulsetStatus: {name: a, namespace: b}", undefined],
  ["jobStatus: {namespace: b}", undefined],
  ["event: {reason: Failed}", "fail"],
  ["mysql", "warn version < 8.0.0"],
  ["jsonCompare: {fileName: a, jsonPath: '{.a[?(@.n>0)]}', value: '1'}", "fail"],
  [GROUPS, "fail N != 1"],
  [GROUPS, "fail N == 'a'"],
  [POD, "warn < 2"],
  [POD, "fail < 250m"],
  ["clusterResource: {kind: Widget, name: a}", "fail"],
  ["clusterResource: {kind: Pod}", "fail"],
  ["clusterResource: {kind: Node, name: a}", "fail"],
  ["clusterResource: {kind: pvc, name: a, regex: Bound$}", "fail"],
  ["clusterResource: {kind: pvc, name: a, regexGroups: '(?P<N>.+)'}", "fail N != 1"],
  ["host cpu", "fail supports x86-64-v3"],
  ["host time", "fail timezone == Europe/Berlin"],
  ["host hostOS", "fail opensuse-leap-15.6-kernel < 6.4"],
])("Troubleshoot differs on %s %s", (head, outcome) =>
  expect(codesOf(analyzerOf(head, outcome ? [outcome] : []))).toEqual(["differs"]),
);

test("messages that Troubleshoot does not render", () => {
  expect(codesOf(analyzerOf(POD, ["fail"]).replace("text", "'{{ .Value }}'"))).toEqual(["differs"]);
  const configs = (message) => codesOf(analyzerOf("host kernelConfigs", ["fail"]).replace("text", `'${message}'`));
  expect([configs("{{ .ConfigsNotFound }}"), configs("{{.ConfigsNotFound}}")]).toEqual([[], ["differs"]]);
});

test("an unquoted boolean, and a separator with a comment", () => {
  const spec = specOf("- event: {reason: a, strict: true, outcomes: [fail: {when: true}]}");
  expect(brief(`${spec}--- # more\n${spec}---\n${specOf("- velero: {}")}`, { target })).toEqual([
    "5 troubleshoot-rejects",
    "6 troubleshoot-differs",
    "11 troubleshoot-rejects",
  ]);
  expect(brief(spec)).toEqual([]);
});
