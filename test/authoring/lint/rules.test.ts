import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { ANALYZERS } from "../../../src/tools/troubleshoot/analyzers/index.js";
import { readSources } from "../../../src/sources/node/inputs.js";
import { lint } from "../../../src/authoring/lint/lint.js";
import { RULES } from "../../../src/authoring/lint/rules/index.js";
import { ROOT } from "../../support/cli.js";
import { analyzerOf, brief, findings, specOf } from "./support.js";

describe.each(RULES)("$code", ({ code, severity, bad, good, isShownOnHost, target }) => {
  const found = (example) => findings(specOf(example, isShownOnHost ? "HostPreflight" : "Preflight"), { target });

  test("finds its bad example, and says what to do", () => {
    expect(found(bad)).toEqual([expect.objectContaining({ code, severity, hint: expect.any(String) })]);
  });

  test("finds nothing in its good example", () => expect(found(good)).toEqual([]));
});

test("each file of src/authoring/lint/rules is a rule of that code", () => {
  const files = fs.readdirSync(path.join(ROOT, "src/authoring/lint/rules")).filter((name) => name !== "index.ts");
  expect(RULES.map(({ code }) => `${code}.ts`).sort()).toEqual(files.sort());
});

test("examples/ has no error and no warning", async () => {
  const { diagnostics, files } = lint(await readSources([path.join(ROOT, "examples")])).toJSON();
  expect(diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
  expect(files.length).toBeGreaterThan(4);
});

describe.each(ANALYZERS)("$scope $kind", ({ kind, scope, example = "{}" }) => {
  const spec = specOf(
    `- ${kind}:\n${example.replaceAll(/^/gm, "    ")}`,
    scope === "host" ? "HostPreflight" : "Preflight",
  );

  test("its documented example lints clean", () => expect(findings(spec)).toEqual([]));

  test("Troubleshoot has it, unless it is one of kwhen's own", () => {
    const isMissing = findings(spec, { target: "troubleshoot" }).some(({ message }) => message.includes("skips it"));
    expect(isMissing).toBe(["kurlSpec", "expression"].includes(kind));
  });
});

const DEPLOYMENT = "deploymentStatus: {name: web, namespace: shop}";
const GROUPS = String.raw`textAnalyze: {fileName: a.txt, regexGroups: 'n=(?P<N>\d+)'}`;

test.each([
  [
    "host hostOS",
    ["fail rhel = 8", "fail centos == 7.9", "fail amazon <= 2023", "fail kernelVersion != 5.4"],
    [6, 7, 8, 9].map((line) => `${line} padded-version`),
  ],
  [
    "host hostOS",
    ["fail ubuntu = 22.04", "fail centos = 9", "fail amazon = 2", "fail rhel >= 8 && < 9", "fail fedora = 39"],
    [],
  ],
  ["host hostOS", ["fail ol = 9"], ["6 unknown-value"]],
  ["postgres", ["fail version == 14.5", "fail version < 12.x"], []],
  ["mysql", ["fail version <= 8.0"], ["6 padded-version"]],
  ["host sysctl", ["fail kern.ostype == Darwin", "fail kernel.pid_max < 10"], ["6 misleading-condition"]],
  ["host hostOS", ["fail kernelVersion < 5.15.0-100"], ["6 misleading-condition"]],
  ["host hostOS", ["fail kernelVersion < '5.15.0-100'"], []],
  ["clusterVersion", ["fail > 1.34.3-gke.5 < 1.34.3-gke.7", "warn 1.34.3-gke.8 - 1.34.3-gke.9", "warn 1.34.3"], []],
  ["clusterVersion", ["fail > 1.34.3-gke.5 < 1.34.3-gke.6"], ["6 never-true"]],
  ["clusterVersion", ["fail < 1.34.3-gke.9", "warn < 1.34.3-gke.5"], ["7 unreachable-outcome"]],
  ["clusterVersion", ["fail < 1.34.3-gke.5", "pass >= 1.34.3-gke.5"], []],
  ["clusterVersion", ["fail < 1.34.3-gke.5", "pass > 1.34.3-gke.5"], ["5 uncovered-values"]],
  ["nodeResources", ["fail count < 3", "fail nodes > 50"], ["7 misleading-condition"]],
  [GROUPS, ["fail N < 1", "pass"], ["7 passes-without-match"]],
  [GROUPS, ["fail N != ''", "pass"], []],
  [GROUPS, ["warn not exists(N)", "fail N < 1", "pass"], []],
  [GROUPS, ["pass N < 1", "fail"], []],
  ["textAnalyze: {fileName: a.txt, regexGroups: '(?P<N>.*)'}", ["fail N == x", "pass"], []],
  ["textAnalyze: {fileName: a.txt}", [], ["5 misleading-setting"]],
  ["textAnalyze: {fileName: '*', regex: a}", ["fail true"], ["5 misleading-setting"]],
  ["textAnalyze: {fileName: '*', collectorName: logs, regex: a}", ["fail true"], []],
  ["textAnalyze: {fileName: a, regex: a}", ["fail false", "pass"], []],
  ["textAnalyze: {fileName: a, regex: a}", ["fail", "pass"], []],
  ["cephStatus", ["fail HEALTH_ERR", "pass"], ["7 bare-outcome"]],
  ["deploymentStatus: {name: web}", ["fail < 1"], ["5 misleading-setting"]],
  ["deploymentStatus", ["fail < 1"], ["5 ignored-outcome"]],
  ["statefulsetStatus: {name: db, namespace: shop}", [], []],
  ["certificates", ["warn"], ["6 ignored-outcome"]],
  ["host filesystemPerformance", ["fail p99 > 1s", "warn fileNotCollected"], ["7 late-absence"]],
  ["host subnetContainsIP: {ip: 10.0.0.1}", ["fail true"], ["5 spec"]],
  ["host subnetContainsIP: {ip: 10.0.0.1, exclude: true}", ["fail true"], []],
  ["host time", ["fail ntp == unsynchronized+inactive", "warn timezone != UTC"], []],
  [
    "jobStatus: {name: a, namespace: b}",
    ["fail absent", "fail = 0", "pass > 0"],
    ["6 unknown-name", "7 type", "8 type"],
  ],
  [DEPLOYMENT, ["fail {{ .redy }}", "fail {{ if }}{{ end }}"], ["7 syntax"]],
  ["host systemPackages", ["fail {{ .Version }}", "fail {{ nope }}"], ["7 unknown-function"]],
  ["expression: {value: \"resorces('Pod') | cont\"}", ["fail . > 1"], ["5 unknown-function", "5 unknown-function"]],
  ["expression: {value: 1 +}", ["fail . > 1"], ["5 syntax"]],
])("%s: %j", (head, outcomes, want) => expect(brief(analyzerOf(head, outcomes))).toEqual(want));

describe("one mistake does not hide the others", () => {
  test("in settings and outcomes", () => {
    const spec = specOf(`- nodeResources:
    exclude: maybe
    filters:
      cpuCapacity: many
      memoryCapacity: lots
      selector: {matchLabels: {a: b}}
    outcomes:
      - fail: text
      - warn: {when: "count() <", mesage: text}
      - pass: {when: sum(memory) > 1 and nope(), message: "{{ .NodeCnt }} {{ .Nodes }}"}
- 7
- memory: {}
- longhorn: [1]
- clusterPodStatuses: {namespaces: [[a], ok, [b]], outcomes: 3}`);
    expect(brief(spec)).toEqual([
      "6 type",
      "8 spec",
      "9 spec",
      "10 unknown-field",
      "12 type",
      "13 syntax",
      "13 unknown-field",
      "14 unknown-name",
      "14 unknown-function",
      "14 unknown-name",
      "14 unknown-name",
      "15 type",
      "16 unknown-analyzer",
      "17 type",
      "18 type",
      "18 type",
      "18 type",
    ]);
  });

  test("conditions are not judged by rules that a bad setting leaves open", () => {
    expect(brief(analyzerOf("clusterResource: {kind: Pod, regexGroups: '(?P<N>'}", ["fail N > 1"]))).toEqual([
      "5 bad-pattern",
    ]);
  });

  test("in another document", () => {
    const [broken, odd] = [specOf("- a: [}"), specOf("- longhorn: {}").replace("Preflight", "Prefligt")];
    const text = [broken, odd, specOf("- nope: {}")].join("---\n");
    expect(brief(text)).toEqual(["5 yaml", "8 spec", "17 unknown-analyzer"]);
  });
});

test.each([
  ["analyzer: []", ["4 unknown-field"]],
  ["hostAnalyzers: []", ["4 unknown-field"]],
  ["analyzers: {}", ["4 type"]],
  ["- longhorn:", ["5 no-outcomes"]],
  ["- longhorn: {}\n  docString: text", []],
  ["- longhorn: {}\n  velero: {}", ["5 unknown-field"]],
  ["- clusterVersion:\n  outcomes: []", ["6 unknown-field"]],
  ["- storageClass:\n    fail: {message: text}", ["6 unknown-field"]],
  [
    "- storageClass:\n    outcomes:\n      - error: {message: text}\n      - fail:\n      -",
    ["7 unknown-field", "8 ignored-outcome", "6 ignored-outcome"].sort(),
  ],
  [
    "- storageClass:\n    outcomes:\n      - fail: {}\n        pass: {}\n        note: text",
    ["8 unknown-field", "9 unknown-field"],
  ],
  [
    "collectors:\n  - postgres: {collectorName: pg}\nanalyzers:\n  - postgres: {collectorName: pq, outcomes: [fail: {}]}\n  - postgres: {outcomes: [fail: {}]}",
    ["7 wrong-collector", "8 wrong-collector"],
  ],
  ["collectors:\n  - sysctl: {collectorName: a}\nanalyzers:\n  - sysctl: {outcomes: [fail: {}]}", []],
])("structure: %j", (body, want) => expect(brief(specOf(body))).toEqual(want));

test("a setting like no known one is only a warning", () => {
  const found = findings(specOf("- longhorn: {shiny: true, namspace: a}"));
  expect(found.map(({ severity }) => severity)).toEqual(["warning", "error"]);
});

test("a message's fields are checked where `.` or `$` is the data", () => {
  const message = "{{ .Status.Reson }} {{ range .Spec.Containers }}{{ .Image }} {{ $.Nme }}{{ end }}";
  const spec = specOf(`- clusterPodStatuses:\n    outcomes:\n      - fail:\n          message: '${message}'`);
  expect(findings(spec).map(({ column, hint }) => [column, hint])).toEqual([
    [25 + message.indexOf("Reson"), "did you mean `Reason`?"],
    [25 + message.indexOf("Nme"), "did you mean `Name`?"],
  ]);
});

test("names that a run will be given are declared", () => {
  const spec = analyzerOf("containerRuntime", ["pass == wanted", "fail runtime != wanted and strict"]);
  expect(brief(spec)).toEqual(["7 unknown-name", "7 unknown-name"]);
  expect(brief(spec, { variables: { wanted: "containerd", strict: true } })).toEqual([]);
});

test("an anchor that is used twice is reported once", () => {
  const spec = specOf(
    '- clusterVersion: {outcomes: &all [fail: {when: "nope"}]}\n- clusterVersion: {checkName: b, outcomes: *all}',
  );
  expect(brief(spec)).toEqual(["5 unknown-name"]);
});

describe("# kwhen-ignore", () => {
  const spec = (before, after) => specOf(`${"- longhorn: {}"}\n${before}\n- longhorn: {} ${after}\n- longhorn: {}`);

  test.each([
    ["", "# kwhen-ignore duplicate-analyzer"],
    ["# kwhen-ignore type, duplicate-analyzer because it is wanted", ""],
  ])("%j above and %j beside a line hide that line's finding only", (before, after) => {
    expect(brief(spec(before, after))).toEqual(["8 duplicate-analyzer"]);
  });

  test("reaches through other comments", () => {
    expect(brief(spec("# kwhen-ignore duplicate-analyzer\n# It is wanted.", ""))).toEqual(["9 duplicate-analyzer"]);
  });

  test("is no directive inside quotes", () => {
    const quoted = "- longhorn: {checkName: 'a # kwhen-ignore duplicate-analyzer'}";
    expect(brief(specOf(`${quoted}\n${quoted}`))).toEqual(["6 duplicate-analyzer"]);
  });

  test("leaves other codes", () => expect(brief(spec("# kwhen-ignore type", "# kwhen-ignore"))).toHaveLength(2));
});

test.each(["\n", "\r\n"])("an empty item is reported at its dash: %j", (lineBreak) => {
  const item = "  - longhorn:\n      checkName: |\n        - a\n";
  const text = `apiVersion: troubleshoot.sh/v1beta2\nkind: Preflight\nspec:\n  analyzers:\n${item}  - # later\n  -\n`;
  const { diagnostics } = lint(text.replaceAll("\n", lineBreak)).toJSON();
  expect(diagnostics.map(({ line, column }) => `${line}:${column}`)).toEqual(["8:3", "9:3"]);
});
