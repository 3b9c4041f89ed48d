import fs from "node:fs";
import { expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import { COLLECTORS } from "../../../src/tools/troubleshoot/collectors/table.js";
import { troubleshoot } from "../../../src/tools/troubleshoot/spec.js";
import { brief, findings, specOf } from "./support.js";

/** The collector is on line 5. */
const specWith = (item, kind = "SupportBundle", list = "collectors") => specOf(`${list}:\n  - ${item}`, kind);
const inSecret = (text) =>
  `apiVersion: v1\nkind: Secret\nmetadata: {name: a, labels: {troubleshoot.sh/kind: support-bundle}}\nstringData:\n  support-bundle-spec: |\n${text.replaceAll(/^(?=.)/gm, "    ")}`;
const inPod = (container) => `runPod: {podSpec: {containers: [{${container}}]}}`;
const told = (text, options) => findings(text, options).map(({ severity, code }) => `${severity} ${code}`);

test.each([
  "clusterResources:",
  "kurlSpec: {}",
  "logs: {name: null, exclude: 'false', limits: {sinceTime: '2025-01-02T03:04:05Z'}}",
  "http: {post: {headers: {any: text}, tls: {secret: {name: a}}}}",
  inPod("resources: {limits: {cpu: 0.5, memory: 1Gi}}, readinessProbe: {httpGet: {port: http}}"),
  "logs: {timestamps: 'repl{{ IsKurl }}', selector: '{{repl Namespace }}'}",
])("%s is clean", (item) => expect(findings(specWith(item))).toEqual([]));

test.each([
  ["pods: {}", "error unknown-collector"],
  ["cpu: {}", "error unknown-collector"],
  ["constructor: {}", "error unknown-collector"],
  ["goldpinger:", "error spec"],
  ["{logs: {}, data: {}}", "error unknown-field"],
  ["{logs: null, name: web}", "error unknown-field"],
  ["logs: {colour: red}", "warning unknown-field"],
  [inPod("imagee: a"), "error unknown-field"],
  ["logs", "error type"],
  ["logs: []", "error type"],
  ["logs: {exclude: 1}", "error type"],
  ["logs: {exclude: maybe}", "error type"],
  ["logs: {timestamps: 'true'}", "error type"],
  ["logs: {limits: {maxLines: 1.5}}", "error type"],
  ["logs: {limits: {sinceTime: '2025-01-02'}}", "error type"],
  ["exec: {args: [on]}", "error type"],
  ["registryImages: {images: [{web: }]}", "error type"],
  [inPod("env: [{name: PORT, value: 80}]"), "error type"],
  [inPod("resources: {limits: {memory: 1GB}}"), "error type"],
])("%s is an %s", (item, want) => {
  expect(told(specWith(item))).toEqual([want]);
  expect(told(inSecret(specWith(item)))).toEqual([want]);
});

test.each([
  ["SupportBundle", "hostCollectors", "run: {command: ls}", "run: {command: [ls]}"],
  ["HostPreflight", "collectors", "journald: {}", "logs: {}"],
  ["Preflight", "remoteCollectors", "cpu: {}", "journald: {}"],
  ["RemoteCollector", "collectors", "systemPackages: {}", "systemPackages: {ubuntu: [a]}"],
])("a %s's %s takes its own collectors", (kind, list, good, bad) => {
  expect([good, bad].map((item) => findings(specWith(item, kind, list)).length)).toEqual([0, 1]);
});

test.each([
  ["SupportBundle", "postgres: {uri: {value: a}}", []],
  ["SupportBundle", "postgres: {uri: a}", ["5 type"]],
  ["SupportBundle", "logs: {}", ["5 unknown-collector"]],
  ["Preflight", "postgres: {uri: a}", []],
])("a v1beta3 %s with %s", (kind, item, want) => {
  expect(brief(specWith(item, kind).replace("v1beta2", "v1beta3"))).toEqual(want);
});

test.each([
  ["log: {}", "logs: {}"],
  ["goldpinger:", "goldpinger: {}"],
  ["logs: {limits: {maxLine: 1}}", "logs: {limits: {maxLines: 1}}"],
  ["exec: {timeout: 30}", 'exec: {timeout: "30"}'],
  ["exec: {args: [on]}", 'exec: {args: ["on"]}'],
  ["exec: {args: [-1.50]}", 'exec: {args: ["-1.50"]}'],
])("the fix for %s", (item, mended) => {
  for (const wrap of [(text) => text, inSecret]) {
    const text = wrap(specWith(item));
    const [{ span, text: replacement }] = lint(text).diagnostics[0].fix.edits;
    expect(text.slice(0, span.start) + replacement + text.slice(span.end)).toBe(wrap(specWith(mended)));
  }
});

test.each([
  "strict: 1",
  "strict: [true]",
  "annotations: [a]",
  "annotations: {a: {b: c}}",
  "restartCount: 1.5",
  "restartCount: ''",
  "namespaces: [7]",
])("Troubleshoot cannot decode an analyzer's %s", (setting) => {
  const text = specOf(`- clusterContainerStatuses: {${setting}, outcomes: [{fail: {when: "== Error", message: a}}]}`);
  expect([told(text), told(text, { target: "troubleshoot" })]).toEqual([[], ["error troubleshoot-rejects"]]);
});

test("Troubleshoot has no kurlSpec collector", () => {
  expect(brief(specWith("kurlSpec: {}"), { target: "troubleshoot" })).toEqual(["5 troubleshoot-rejects"]);
});

test("the collectors and their settings are among a spec's declared fields", () => {
  const { fields } = troubleshoot().kinds.find(({ kind }) => kind === "Preflight");
  const keysAt = (...path) => Object.keys(path.reduce((field, key) => field.fields[key], fields).fields);
  expect(keysAt("spec", "collectors")).toContain("logs");
  expect(keysAt("spec", "collectors", "logs", "limits")).toContain("maxAge");
  expect(keysAt("spec", "collectors", "runPod", "podSpec", "containers")).toContain("image");
});

test("the docs list every collector", () => {
  const rows = fs.readFileSync("docs/collectors.md", "utf8").trim().split("\n").slice(-4);
  const ofTroubleshoot = (table) => Object.keys(table()).filter((kind) => kind !== "kurlSpec");
  expect(rows.map((row) => row.split("|")[2].match(/\w+/g).sort())).toEqual(
    Object.values(COLLECTORS).map((table) => ofTroubleshoot(table).sort()),
  );
});
