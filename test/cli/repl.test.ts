import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { addToHistory, historyFile, openHistory } from "../../src/cli/repl-history.js";
import { Session } from "../../src/repl/session.js";
import { locate } from "../../src/base/diagnostics/source.js";
import { noPaint } from "../../src/report/terminal.js";
import { shop } from "../eval/documents.js";
import { folderWith, kwhen } from "../support/cli.js";

const input = {
  name: "web",
  version: "v1.4.0",
  labels: { "app.example/tier": "front", "my-key": "x", "evil\x9b": "x" },
  pods: [
    { cpu: 1, phase: "Running" },
    { cpu: 2, priority: 5 },
  ],
};

function start(options = {}) {
  const shown = [];
  const report = ({ code, span }) => shown.push(span ? `${code} at ${locate(span).line}:${locate(span).column}` : code);
  const print = (text) => text && shown.push(text.trimEnd());
  const session = new Session({
    input,
    documents: shop(),
    variables: { limit: 3 },
    output: "text",
    paint: noPaint,
    print,
    report,
    ...options,
  });
  return { session, shown };
}

async function transcript(lines, options) {
  const { session, shown } = start(options);
  for (const line of lines) await session.enter(line);
  return shown;
}

test.each([
  ["values", [".name", ".pods[0]", "", "# nothing", "limit"], ["web", "cpu: 1\nphase: Running", "3"]],
  ["documents", ["resource('deploy', 'web').spec.replicas"], ["2"]],
  ["an error, and it goes on", [".name | uper", "1 1", "1"], ["unknown-function at 1:9", "syntax at 1:3", "1"]],
  ["a let lasts", ["let n = .pods | count", "let n = n + 1;", "let a = n; let b = a * 2 # six", "b"], ["6"]],
  ["a let with a body does not", ["let n = 1; n", "n"], ["1", "unknown-name at 1:1"]],
  ["a let that fails changes nothing", ["let limit = 1 / 0", "limit"], ["arithmetic at 1:13", "3"]],
  [
    "a let keeps a spelling",
    ["let v = 1.30", "let w = v", "let v = [1.40]", ".version >= w", ".version in v", "let w = 1 + 1", "w"],
    ["false", "false", "2"],
  ],
  ["several lines", [".pods | map(", "  .cpu # each", ") |", "sum"], ["3"]],
  ["a let over lines", ["let n =", "4", "n"], ["4"]],
  ["a backslash", [".pods \\", "| count"], ["2"]],
  ["an empty line gives up", ["[1,", "2", "", "3"], ["syntax at 2:2", "3"]],
  ["so does a command", ["1 +", ":explain 2"], ["syntax at 1:4", "2"]],
  ["a JSONPath that is cut off is no reason to wait", ["jsonpath($.a[)"], ["syntax at 1:14"]],
  [
    "templates",
    ["let n = .pods[1].cpu", "{{ .name | upper }} {{ add $n $limit }}", "{{ $n }} {{ nope }}"],
    ["WEB 5", expect.stringMatching(/ at 1:13$/)],
  ],
  ["an `end` too many is no reason to wait", ["{{ end }}", "1"], ["syntax at 1:4", "1"]],
  ["a template over lines", ["{{ range .pods -}}", "{{ .cpu }}{{ end }}"], ["12"]],
  [":explain", [":explain", "limit > 1", ":explain"], ["usage", "true", "limit > 1 → true\n  limit → 3"]],
  [":explain of an error", [":explain .a < 1"], [".a < 1 → error\n  .a → null", "type at 1:1"]],
  [
    ":help",
    [":help", ":help split", ":help splt", ":hlep"],
    [
      expect.stringContaining("semverCompare"),
      expect.stringMatching(/^text \| split\(separator: text\)\n.*\n.*→/),
      "unknown-function",
      "usage",
    ],
  ],
])("%s", async (_, lines, want) => expect(await transcript(lines)).toEqual(want));

test("without a file, nothing passes for its content", async () => {
  const lines = [".pods | all(false)", "{{ .a }}", ":explain .a", "limt", "{{ 1 }}"];
  expect(await transcript(lines, { input: undefined })).toEqual([
    "usage",
    "usage",
    "usage",
    "unknown-name at 1:1",
    "1",
  ]);
});

test("an entry can be cancelled", async () => {
  const { session, shown } = start();
  await session.enter("1 +");
  expect(session.isContinuing).toBe(true);
  session.cancel();
  await session.enter("2");
  expect(shown).toEqual(["2"]);
});

describe("completion", () => {
  test.each([
    [":e", [":explain"]],
    [":help fl", ["flatten", "floor"]],
    [":explain .na", [".name"]],
    [".pods | fi", ["filter(", "find(", "first"]],
    ["1 < li", ["limit", "lines("]],
    [".", [".labels", ".name", ".pods", ".version"]],
    [".labels.", [".['app.example/tier']", ".my-key"]],
    [".labels['app", ["['app.example/tier']"]],
    [".pods.", []],
    [".pods[0].p", [".phase"]],
    [".pods[*].p", [".phase", ".priority"]],
    [".pods | last | .p", [".priority"]],
    [".pods | all(.cpu > 9 and .p", [".phase", ".priority"]],
    [".pods | any(pr", ["priority"]],
    [".pods | map({a: $.n", [".name"]],
    [".name | contains(.v", [".version"]],
    ["if .n", [".name"]],
    ["let p = .pods[1]; p.p", [".priority"]],
    ["let p = .po", [".pods"]],
    ["resources('De", ["Deployment'"]],
    ['resource("conf', ['configmaps"']],
    ["resources('deploy') | filter(.spec.r", [".replicas", ".revisionHistoryLimit"]],
    ["resources('Nothing')[0].", []],
    ["1 1 .", []],
  ])("%s", async (line, want) => {
    const [candidates, typed] = await start().session.complete(line);
    expect(candidates).toEqual(want);
    expect(line.endsWith(typed)).toBe(true);
  });

  test("sees the earlier lines of an entry", async () => {
    const { session } = start();
    await session.enter(".pods | map(");
    expect(await session.complete("  .c")).toEqual([[".cpu"], ".c"]);
  });
});

describe("history", () => {
  const modeOf = (file) => fs.statSync(file).mode & 0o777;

  test("lasts, without credentials, in a file that only its owner can read", () => {
    const file = historyFile({ XDG_STATE_HOME: folderWith() });
    expect(openHistory(file)).toEqual([]);
    for (const line of ["1", " ", ".url == 'db://app:s3@host'", "2"]) addToHistory(file, line);
    expect([modeOf(file), modeOf(path.dirname(file)), openHistory(file)]).toEqual([0o600, 0o700, ["1", "2"]]);
  });

  test("a file that was there is closed to others, and cut to size", () => {
    const file = path.join(folderWith({ old: `${"1\n".repeat(2000)}2\n` }), "old");
    fs.chmodSync(file, 0o644);
    expect(openHistory(historyFile({ KWHEN_HISTORY: file })).at(-1)).toBe("2");
    expect([modeOf(file), fs.statSync(file).size]).toEqual([0o600, 2000]);
  });

  test("the null device keeps none", () => expect(openHistory(os.devNull)).toEqual([]));
});

describe("the command", () => {
  test("works from a pipe, with results alone on standard output and an error in the status", () => {
    const cwd = folderWith({ "a.json": input });
    const lines = "let n = .pods | count\r\n.name | uper\n[n,\nk]\n1 +";
    const { status, stdout, stderr } = kwhen(["repl", "a.json", "--var", "k=x", "-o", "json"], {
      cwd,
      input: lines,
      env: { KWHEN_HISTORY: "history" },
    });
    expect([status, JSON.parse(stdout), fs.readdirSync(cwd)]).toEqual([2, [2, "x"], ["a.json"]]);
    expect(stderr).toMatch(/\^\^\^\^[^]*`upper`[^]*found the end/);
  });

  test("stops at :quit", () => expect(kwhen(["repl"], { input: "1\n:quit\n2\n" }).stdout).toBe("1\n"));

  test("refuses data on standard input", () => expect(kwhen(["repl", "-"]).status).toBe(2));
});

describe("types", () => {
  const withoutData = () => start({ input: undefined, documents: undefined });

  test("fields and kinds are completed with no data at all", async () => {
    const { session } = withoutData();
    expect((await session.complete("resources('Pod') | any(.spec.hostN"))[0]).toEqual([".hostNetwork"]);
    expect((await session.complete("resources('Statef"))[0]).toEqual(["StatefulSet'"]);
  });

  test(":type shows a type with its fields", async () => {
    const { session, shown } = withoutData();
    await session.enter(
      ":type resources('Pod') | map({spec: .spec, phase: .status.phase, memory: .spec.overhead.memory})",
    );
    await session.enter(":type resources('Pod') + resources('Job')");
    expect(shown[0].split("\n")).toEqual([
      "list of map",
      "  .spec: map",
      "  .phase: one of 'Failed', 'Pending', 'Running', 'Succeeded', 'Unknown'",
      "  .memory: quantity",
    ]);
    expect(shown[1]).toMatch(/^list of Pod or Job\n/);
  });

  test("a name keeps its type, and a file has that of its kind", async () => {
    const { session, shown } = start({
      input: { apiVersion: "v1", kind: "List", items: [{ apiVersion: "v1", kind: "Pod", own: 1 }] },
    });
    for (const line of ["let pods = .items", "pods[0].spce", "pods[0].own"]) await session.enter(line);
    expect(shown).toEqual(["unknown-name at 1:8", "1"]);
  });
});

test("a function keeps what its names stood for, and a mistake in it is told at once", async () => {
  const lines = [
    "let k = 1.30",
    "let old() = < k",
    "let k = 1.2",
    "'v1.4.0' | old",
    "let f() = . * limit",
    "let limit = 0",
    "2 | f",
    "let g() = nope()",
    "g()",
  ];
  expect(await transcript(lines)).toEqual(["true", "6", "unknown-function at 1:11", "unknown-function at 1:1"]);
});
