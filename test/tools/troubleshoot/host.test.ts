// What host analyzers report, besides whether a condition holds.
import { expect, test } from "vitest";
import { run, titled } from "./support.js";
import { FILES } from "./bundle.js";

const ALL = "outcomes: [{pass: {message: P}}, {warn: {message: W}}, {fail: {message: F}}]";
const say = (message, when = "") => `outcomes: [${JSON.stringify({ fail: { when, message } })}]`;
const nodes = (...names) => ({ "system/node_list.json": { nodes: names } });
const MEMORY = "system/memory.json";
const FIO = "filesystemPerformance/filesystemPerformance.json";
const CERTIFICATES = "certificatesCollection/certificatesCollection.json";
const modules = (...outcomes) =>
  `checkName: M, outcomes: ${JSON.stringify(outcomes.map(([verdict, when]) => ({ [verdict]: { when, message: when ?? "default" } })))}`;

/** The analyzer, its settings, its results, and the files under host-collectors that differ from the usual. */
const TABLE = [
  ["memory", say("F", "> 1"), ["fail: Amount of Memory: F"], nodes("a")],
  [
    "memory",
    ALL,
    [
      "unchecked: Amount of Memory: host-collectors/system/memory.json was not collected; the `memory` host collector saves it",
    ],
    { [MEMORY]: undefined },
  ],
  [
    "memory",
    `checkName: M, ${say("F", "> 1")}`,
    ["fail: M - Node b: F", "unmatched: M - Node a: no outcome holds"],
    {
      [MEMORY]: undefined,
      ...nodes("b", "a"),
      "system/b/memory.json": { total: 2 },
      "a/system/memory.json": { total: 1 },
    },
  ],
  [
    "memory",
    ALL,
    [/^error.*there is no host-collectors\/system\/b\/memory.json/],
    { [MEMORY]: undefined, ...nodes("a", "b"), "system/a/memory.json": {} },
  ],
  ["memory", ALL, [/^error.*outside the bundle/], { [MEMORY]: undefined, ...nodes("../../..") }],
  ["memory", ALL, ["pass: Amount of Memory: P"], { [MEMORY]: "{" }],
  ["memory", say("{{ .total }}"), ["fail: Amount of Memory: {{ .total }}"]],
  [
    "diskUsage",
    `collectorName: "var//my data", ${ALL}`,
    ["pass: Disk Usage var//my data: P"],
    { "diskUsage/var/my data.json": {} },
  ],
  [
    "kernelModules",
    modules(["fail", "a != loaded"], ["warn", "b != loaded"], ["pass"], ["warn"], ["fail"]),
    ["fail: M: a != loaded", "warn: M: b != loaded", "fail: M: default"],
  ],
  ["kernelModules", modules(["fail"], ["pass", "overlay == loaded"]), ["pass: M: overlay == loaded"]],
  ["kernelModules", modules(["fail", "a == loaded"]), ["warn: M: no results"]],
  ["kernelModules", ALL, [/^error.*kernel_modules.json/], { "system/kernel_modules.json": undefined, ...nodes("a") }],
  ["kernelConfigs", `selectedConfigs: [CONFIG_CGROUPS=y, CONFIG_OVERLAY_FS=ym], ${ALL}`, ["pass: Kernel Configs: P"]],
  [
    "kernelConfigs",
    `selectedConfigs: [CONFIG_OVERLAY_FS=y, CONFIG_X=n, CONFIG_BLANK=y], ${say("{{.ConfigsNotFound}}", "false")}`,
    ["fail: Kernel Configs: CONFIG_OVERLAY_FS=y, CONFIG_X=n, CONFIG_BLANK=y"],
  ],
  ["kernelConfigs", `selectedConfigs: [CGROUPS], ${ALL}`, [/^error.*not a valid option/]],
  [
    "systemPackages",
    `checkName: S, ${say("{{ .Name }} {{ .Version }} {{ .InstalledSize }} {{ .OSVersionMajor }}")}`,
    ["fail: S: curl 7.81 442 22", "fail: S: nfs <no value> <no value> 22"],
  ],
  [
    "filesystemPerformance",
    `checkName: D, ${say("{{ .Min }} {{ .Average }} {{ .P99.Milliseconds }}")}`,
    ["fail: D: 850ns 444.416µs 7"],
  ],
  ["filesystemPerformance", say("{{ . }}"), [/: \n {3}Min: 850ns\n {3}Max: 2s\n[^]* p99.5: 9ms\n[^]*p99.99: 0s$/]],
  ["filesystemPerformance", `checkName: D, ${say("{{ .P98 }}")}`, ["fail: D: {{ .P98 }}"]],
  [
    "filesystemPerformance",
    `checkName: D, ${say("{{ .P99 }}", "fileNotCollected")}`,
    ["fail: D: {{ .P99 }}"],
    { [FIO]: undefined },
  ],
  [
    "filesystemPerformance",
    `checkName: D, ${say("F", "fileNotCollected or p99 > 1s")}`,
    ["fail: D: F"],
    { [FIO]: undefined, ...nodes("a") },
  ],
  [
    "filesystemPerformance",
    ALL,
    [/^error.*filesystemPerformance.json: `.jobs` has no job called fsperf/],
    { [FIO]: { jobs: [{}] } },
  ],
  [
    "certificatesCollection",
    `checkName: C, ${ALL}`,
    ["fail: C: Certificate is missing, cannot be obtained from /b", "pass: C: P, obtained from /a.crt"],
    {
      [CERTIFICATES]: [{ certificatePath: "/b", message: "cert-missing" }, ...FILES[`host-collectors/${CERTIFICATES}`]],
    },
  ],
  ["certificatesCollection", `checkName: C, ${say("F")}`, ["warn: C: no results"]],
  ["networkNamespaceConnectivity", `checkName: Net, ${ALL}`, ["pass: Net: P"]],
  [
    "networkNamespaceConnectivity",
    `checkName: Net, ${say("{{ .Errors.UDPClient }} {{ .Output.Logs }} {{ .ErrorMessage }}")}`,
    ["fail: Net: u [log] UDP connection failed with: u\nTCP server failed with: t\n"],
    {
      "system/networkNamespaceConnectivity.json": {
        errors: { tcp_server: "t", udp_client: "u" },
        output: { logs: ["log"] },
      },
    },
  ],
  [
    "registryImages",
    say("{{ .Verified }} {{ .UnverifiedReasons }}"),
    ["fail: Registry Images: [a:1 b:1] map[c:1:image not found in registry d:1:denied]"],
  ],
  [
    "textAnalyze",
    `fileName: host-collectors/run-host/x-stderr.txt, regex: x, ${ALL}`,
    ["pass: Regular Expression: P"],
    { "run-host/x-stderr.txt": "x" },
  ],
  ["subnetContainsIP", `cidr: 10.0.0.0/8, ip: 010.0.0.1, ${ALL}`, [/^error.*not a valid address/]],
  ["subnetContainsIP", `ip: 10.0.0.1, ${ALL}`, [/^error.*needs `cidr`/]],
];

test.each(TABLE.map(([kind, settings, want, changes = {}]) => ({ kind, settings, want, changes })))(
  "$kind: $settings",
  async ({ kind, settings, want, changes }) => {
    const files = Object.fromEntries(
      Object.entries(changes).map(([path, content]) => [`host-collectors/${path}`, content]),
    );
    const lines = want.map((line) => (line instanceof RegExp ? expect.stringMatching(line) : line));
    expect(titled(await run(`host ${kind}`, `{${settings}}`, { files }))).toEqual(lines);
  },
);
