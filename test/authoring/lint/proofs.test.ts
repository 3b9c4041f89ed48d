import { expect, test } from "vitest";
import { analyzerOf, brief, findings } from "./support.js";

const RESOURCE = "clusterResource: {kind: Widget}";
const DEPLOYMENT = "deploymentStatus: {name: web, namespace: shop}";
const REGEX = "textAnalyze: {fileName: a.txt, regex: a}";
const GROUPS = String.raw`textAnalyze: {fileName: a.txt, regexGroups: '(?P<Major>\d+)\.(?P<Minor>\d+)'}`;

/** The last outcome is never chosen, because of the outcomes of these numbers. */
test.each([
  ["clusterVersion", ["fail < 1.28.0", "warn 1.26.x"], [1]],
  ["clusterVersion", ["fail . < 1.26", "warn version.minor == 3", "pass semverCompare('>= 1.26')", "warn"], [1, 3]],
  ["clusterVersion", ["fail < 1.0.0-rc.2", "warn == 1.0.0-rc.1"], [1]],
  ["host memory", ["warn < 8Gi", "fail total < 8e9"], [1]],
  ["host diskUsage", ["warn used/total > 60%", "fail used/total > 0.8"], [1]],
  ["host filesystemPerformance", ["pass p99 < 10ms", "warn p50 > 1s", "fail p99 >= 0.01s", "warn p99 == 1m"], [3]],
  ["host hostOS", ["pass ubuntu >= 20.04", "warn ubuntu >= 22.04"], [1]],
  ["host http", ["pass statusCode in (200, 204)", "warn statusCode == 204"], [1]],
  ["host udpPortStatus", ["pass connected", "fail error", "fail address-in-use", "warn status != 'error'"], [1, 3]],
  ["host systemPackages", ["fail {{ .IsInstalled }}", "warn {{ .IsInstalled }}"], [1]],
  ["kurlSpec", ["fail weave and containerd < 1.7", "fail not weave", "warn containerd 1.6.0 - 1.6.4"], [1, 2]],
  ["containerRuntime", ["fail != containerd", "warn == docker"], [1]],
  ["clusterContainerStatuses", ["fail == OOMKilled", "pass", "fail == Error"], [2]],
  ["cephStatus", ["fail < HEALTH_OK", "warn HEALTH_WARN"], [1]],
  [DEPLOYMENT, ["fail < 1", "warn == 1", "warn ready > 0 and ready < 2"], [2]],
  [GROUPS, ["warn Minor < 19", "fail Minor < 4"], [1]],
  [GROUPS, ["warn Minor == x", "fail .['Minor'] == 'x' and true"], [1]],
  [REGEX, ["fail true", "warn true"], [1]],
  [RESOURCE, ["fail let n = .a; n > 1", "warn 3 < $.a"], [1]],
  [RESOURCE, ["fail if .a then .b > 1 else .b > 5", "warn .b > 7"], [1]],
  [RESOURCE, ["fail .a | exists", "warn .a == 'x'"], [1]],
  [RESOURCE, ["fail .a | count == 0 or length(.b) > 1", "warn .b | length > 2"], [1]],
  [RESOURCE, ["fail 'x' in .a", "warn 'x' not in .a", "pass"], [1, 2]],
  [RESOURCE, ["fail age(.t) > 5m", "warn age(.t) > 1h"], [1]],
  [RESOURCE, ["fail .a < .b", "warn .a < .b and .c"], [1]],
  [RESOURCE, ["fail 2 > 1", "warn .a"], [1]],
  // Ordering null is an error, which ends the list too.
  [RESOURCE, ["fail .a < 1", "warn .a == null"], [1]],
])("unreachable: %s %j", (head, outcomes, numbers) => {
  const found = findings(analyzerOf(head, outcomes)).filter(({ code }) => code === "unreachable-outcome");
  expect(found.map(({ line, message }) => [line - 5, message.match(/\d+/g).map((other) => other - 5)])).toEqual([
    [outcomes.length, numbers],
  ]);
});

test("where the worst verdict wins, a later outcome can hide an earlier one", () => {
  expect(brief(analyzerOf(REGEX, ["warn true", "fail true", "pass false", "pass false"]))).toEqual([
    "6 unreachable-outcome",
    "8 unreachable-outcome",
  ]);
});

test.each([
  [DEPLOYMENT, "< 0"],
  [DEPLOYMENT, "ready > 1 and ready < 2"],
  ["kurlSpec", "not weave and weave > 1.0.0"],
  ["host time", "ntp == 'synchronized+active' and ntp == 'synchronized+inactive'"],
  [RESOURCE, ".a > 5 and not .a > 3"],
  [RESOURCE, ".a | semverCompare('> 2.0.0 < 1.0.0')"],
  [RESOURCE, "false"],
])("never true: %s %s", (head, when) =>
  expect(brief(analyzerOf(head, ["fail {{ true }}", `warn ${when}`]))).toEqual(["7 never-true"]),
);

test.each([
  ["clusterVersion", ["pass >= 1.26"], "`version` is 1.25.0"],
  ["clusterVersion", ["fail < 1.26", "pass 1.26 - 1.28"], "`version` is 1.29.0"],
  ["clusterVersion", ["fail <= 1.26.3", "pass >= 1.26.5"], "`version` is 1.26.4"],
  ["host memory", ["pass >= 8Gi"], "`total` is 4Gi"],
  ["host memory", ["pass <= 8Gi"], "`total` is 16Gi"],
  ["host diskUsage", ["fail used/total >= 80%", "pass used/total <= 60%"], "`used / total` is 70%"],
  ["host filesystemPerformance", ["pass p99 < 10ms", "fail p99 > 10ms"], "`p99` is 10ms"],
  ["host http", ["fail error", "pass statusCode == 200"], "`statusCode` is 400"],
  ["host http", ["pass statusCode == 200", "fail statusCode != 200"], "`statusCode` is absent"],
  ["host hostServices", ["pass sshd = active", "fail sshd != active"], "`unit('sshd')` is absent"],
  ["host hostOS", ["pass ubuntu >= 22.04", "pass rhel >= 9"], '`names` has none of "ubuntu", "rhel"'],
  ["host tcpConnect", ["pass connected", "fail connection-refused", "fail error"], '`status` is "connection-timeout"'],
  ["containerRuntime", ["pass == containerd"], '`runtime` is not "containerd"'],
  ["postgres", ["fail connected == false", "pass version >= 10.x"], "`version` is 9.0.0"],
  ["kurlSpec", ["fail weave and containerd < 1.7.0", "pass not weave"], "`weave` is there and `containerd` is 1.7.0"],
  [DEPLOYMENT, ["fail absent", "fail < 1", "pass > 1"], "`ready` is 1"],
  [GROUPS, ["warn Minor < 19", "pass Minor > 20"], "`.Minor | integer` is 19"],
  [REGEX, ["pass true"], "`matched` is false"],
  [RESOURCE, ["fail .a < 2 and .paused", "pass .a >= 2"], "`.a` is 1 and `.paused` is false"],
  [RESOURCE, ["fail (.a ?? 0) < 2", "pass (.a ?? 0) > 2"], "`.a ?? 0` is 2"],
  [RESOURCE, ["fail .t > 30s", "pass .t < 30s"], "`.t` is 30s"],
])("uncovered: %s %j", (head, outcomes, example) => {
  expect(findings(analyzerOf(head, outcomes))).toMatchObject([
    { line: 5, code: "uncovered-values", message: `no outcome holds when ${example}` },
  ]);
});

test.each([
  ["only pre-releases are left", "clusterVersion", ["fail <= 1.25", "pass >= 1.26.0"]],
  ["no host has no processor", "host cpu", ["fail count == 1", "pass count >= 2"]],
  ["no disk is empty", "host diskUsage", ["fail used/total > 80%", "pass used/total <= 80%"]],
  ["the amounts depend on each other", "host diskUsage", ["fail total < 10Gi", "pass used >= 0 and available > 1Gi"]],
  ["there is a response or an error", "host http", ["fail error", "pass statusCode == 200", "fail statusCode != 200"]],
  ["two words may be all", "host sysctl", ["fail a.b == 0", "pass a.b == 1"]],
  ["a key may always be there", "sysctl", ["fail a.b == 0", "pass a.b != 0"]],
  [
    "a fallback guards against new words",
    "host udpPortStatus",
    ["pass connected", "fail error", "fail address-in-use", "warn"],
  ],
  ["there may be no nodes", "containerRuntime", ["pass == containerd", "fail != containerd", "warn"]],
  ["Kubernetes is installed", "kurlSpec", ["fail kubernetes < 1.22", "pass kubernetes >= 1.22"]],
  ["`absent` is tried alone", "kurlSpec", ["pass", "warn absent"]],
  ["it has a verdict of its own", "distribution", ["pass == eks", "pass == gke"]],
  ["presence has a verdict without an outcome", "storageClass", ["pass"]],
  ["all that hold are results", "host kernelModules", ["pass a == loaded", "warn a == loaded", "fail", "pass"]],
  [
    "the conditions are all of a list's words",
    "nodeResources",
    ["True", "False", "Unknown"].map((status) => `pass nodeCondition(Ready) == ${status}`),
  ],
  ["the pattern may always match", GROUPS, ["warn Minor < 19", "pass Minor >= 19"]],
  ["it may be a count", RESOURCE, ["fail .a == 0", "warn .a == 1", "pass .a >= 2"]],
  ["it may be a version", RESOURCE, ["fail .a <= 1.22", "pass .a >= 1.23"]],
  ["as a version, 1.10 is above 1.9", RESOURCE, ["fail .a < 1.9", "warn .a < 1.10"]],
  ['the text "5.0" is 5', RESOURCE, ["fail .a == '5'", "warn .a == 5"]],
  ['the text "1.5" is above 1', RESOURCE, ["fail .a >= 2.0.0", "warn .a > 1"]],
  ["one field holds the other", RESOURCE, ["fail .a == 'x'", "pass .a.b > 1"]],
  ["what is computed is not known", RESOURCE, ["fail .a | any(.b)", "pass .a | none(.b)"]],
  [
    "a name means something else under another `let`",
    RESOURCE,
    ["fail let n = .a; n + 1 > 1", "warn let n = .b; n + 1 > 2"],
  ],
  ["times have no witnesses", RESOURCE, ["fail time(.t) == '2025-01-01'", "pass time(.t) > '2024-01-01'"]],
  ["a template is not looked into", RESOURCE, ["fail {{ .Value.a }}", "pass {{ not .Value.a }}"]],
])("no finding where %s", (_, head, outcomes) => expect(findings(analyzerOf(head, outcomes))).toEqual([]));

test("past its limit, a proof gives up in silence", () => {
  // Twelve pigeons do not fit into eleven holes, and a search takes very long to see it.
  const [pigeons, holes] = [12, 11].map((length) => Array.from({ length }, (_, index) => index));
  const housed = pigeons.map((pigeon) => `(${holes.map((hole) => `.p${pigeon} == ${hole}`).join(" or ")})`);
  const shared = holes.flatMap((hole) =>
    pigeons.flatMap((a) => pigeons.slice(0, a).map((b) => `.p${a} == ${hole} and .p${b} == ${hole}`)),
  );
  expect(findings(analyzerOf(RESOURCE, [`fail ${shared.join(" or ")}`, `pass ${housed.join(" and ")}`]))).toEqual([]);
});

test("a chain of lets that doubles at each step is no more work than its text", () => {
  const lets = Array.from({ length: 60 }, (_, index) => `let a${index + 1} = a${index} and a${index};`).join(" ");
  expect(findings(analyzerOf(RESOURCE, [`pass let a0 = .x; ${lets} a60`, "fail"]))).toEqual([]);
});
