// Each limit through the real command, just below it and far above, with little heap.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar/header";
import { describe, expect, test } from "vitest";
import { writeYaml } from "../../src/base/yaml/write.js";
import { readFileSource } from "../../src/sources/node/inputs.js";
import { analyze, DEFAULT_LIMITS, memoryDocuments } from "../../src/index.js";
import { ALL_RUNNING, checking, codesOf, editorWithCommand, some } from "../cli/lsp/support.js";
import { spec } from "../sources/cluster/server.js";
import { CLI, folderWith, kwhen, ROOT } from "../support/cli.js";
import { failure } from "../support/errors.js";

const nest = (levels, before, after) => `${before.repeat(levels)}1${after.repeat(levels)}`;
const doubled = (start, double) => `let a = ${start}; ${`let a = ${double}; `.repeat(60)}a`;
const numbers = () => Array.from({ length: 1000 }, (_, index) => index);

const multipliedAliases = () =>
  Array.from({ length: 40 }, (_, at) => `- &a${at} [${`${at ? `*a${at - 1}` : 1},`.repeat(9)}]`).join("\n");

function archiveThatClaims(size) {
  const header = new Header({ path: "bundle/app.log", type: "File", size, mtime: new Date(0) });
  header.encode();
  return gzipSync(Buffer.concat([header.block, Buffer.alloc(2 ** 20)]));
}

const templatedSpec = (text) => `apiVersion: troubleshoot.sh/v1beta3\nkind: Preflight\n{{ .Values.a }}${text}`;

test.each([
  ["expressionSize", ["eval", nest(60_000, "1+", "")]],
  ["nesting", ["eval", nest(30_000, "(", ")")]],
  ["nesting", ["eval", nest(30_000, "1+", "")]],
  ["steps", ["eval", doubled("'x'", "a + a")]],
  ["steps", ["eval", doubled("[1]", "[a, a]")]],
  ["steps", ["eval", "map($ | map($ | map({})))", "in"], numbers],
  ["steps", ["eval", "all(let a = .; $ | all(let b = a + .; $ | all(. / 7 + 0.1 + b > 0)))", "in"], numbers],
  ["templateSize", ["analyze", "in", "--set", "a=1", "--from", "in"], () => templatedSpec("x".repeat(2 ** 22))],
  ["nesting", ["eval", "--template", "{{if 1}}".repeat(10_000)]],
  ["callDepth", ["eval", "--template", '{{define "t"}}{{template "t"}}{{end}}{{template "t"}}']],
  ["outputSize", ["eval", "--template", '{{repeat 99999999999 "a"}}']],
  ["steps", ["eval", "--template", "{{until 6000000}}"]],
  ["aliasNodes", ["validate", "in"], multipliedAliases],
  ["aliasNodes", ["validate", "in"], () => `a: &a ${"x".repeat(100_000)}\nb: [${"*a,".repeat(100_000)}]`],
  ["documentDepth", ["eval", ".", "in"], () => nest(10_000_000, "[", "]")],
  ["documentDepth", ["eval", ".", "in"], () => nest(1_000_000, "- ", "")],
  ["archiveSize", ["eval", "file('app.log')", "--from", "in"], () => archiveThatClaims(2 ** 36)],
])("%s, case %#", (limit, args, content = () => "") => {
  const env = { NODE_OPTIONS: "--max-old-space-size=640" };
  const { status, stderr } = kwhen(args, { files: { in: content() }, env });
  expect([status, stderr]).toEqual([2, expect.stringContaining(`the \`${limit}\` limit`)]);
});

const sum = (terms) => nest(terms, "1+", "");
const aliases = (count) => `a: &a [${"1,".repeat(999)}]\nb: [${"*a,".repeat(count)}]`;

test.each([
  ["expressionSize", ["eval", "1".padEnd(65_536)]],
  ["nesting", ["eval", nest(200, "(", ")")]],
  ["nesting", ["eval", sum(999)]],
  ["nesting", ["eval", "--template", nest(199, "{{if 1}}", "{{end}}")]],
  [
    "callDepth",
    ["eval", "--template", '{{define "t"}}{{if .}}{{template "t" sub . 1}}{{end}}{{end}}{{template "t" 498}}'],
  ],
  ["outputSize", ["eval", "--template", '{{repeat 67108864 "a" | len}}']],
  ["aliasNodes", ["eval", ".b | count", "in"], () => aliases(999)],
  ["documentDepth", ["eval", "count()", "in"], () => nest(1000, "[", "]")],
  ["documentDepth", ["eval", "count()", "in"], () => nest(1000, "- ", "")],
])("just below %s, case %#", (_, args, content = () => "") => {
  const env = { NODE_OPTIONS: "--max-old-space-size=256" };
  expect(kwhen(args, { files: { in: content() }, env })).toMatchObject({ status: 0, stderr: "" });
});

describe("under a small heap", () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=32" };
  const pod = (index) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: `web-${index}`, namespace: "shop" },
    spec: {
      containers: [{ env: Array.from({ length: 30 }, (_, at) => ({ name: `SETTING_${at}`, value: "x".repeat(40) })) }],
    },
  });
  const dump = () => ({
    apiVersion: "v1",
    items: Array.from({ length: 2500 }, (_, index) => pod(index)),
    kind: "List",
  });
  const tinyValues = () => `[${"{},".repeat(2_000_000)}{}]`;

  test.each([writeYaml, JSON.stringify])("a large List is read, case %#", (write) => {
    const run = kwhen(["eval", "resources('pods') | count", "--from", "in"], { files: { in: write(dump()) }, env });
    expect(run).toMatchObject({ status: 0, stdout: "2500\n" });
  });

  test.each([
    ["JSON of tiny values", ["eval", "count()", "in"], tinyValues],
    ["YAML of tiny values", ["eval", "count()", "in"], () => `a: ${tinyValues()}`],
    ["one large map", ["eval", "1", "in"], () => `{${Array.from({ length: 1e6 }, (_, key) => `"k${key}":0`)}}`],
    ["a text of many lines", ["eval", "count()", "in"], () => `a: |\n${" a\n".repeat(2_000_000)}`],
    ["a loop in a loop", ["eval", "map(let a = .; $ | map([a, .])) | count", "in"], numbers],
    ["one long loop", ["eval", "map({a: [.], b: [.]}) | count", "in"], () => Array(300_000).fill(1)],
    ["one long list", ["eval", "split('') | count", "in"], () => JSON.stringify("a".repeat(6_000_000))],
    ["a template", ["eval", "--template", "{{range 3000000}}{{.}} {{end}}"], () => ""],
  ])("%s is refused", (_, args, content) => {
    const { status, stderr } = kwhen(args, { files: { in: content() }, env });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/not enough memory[^]*--max-old-space-size=128/)]);
  });

  test.each([
    ["the open file", {}, `${checking(ALL_RUNNING, "")}other: ${tinyValues()}`],
    [
      "its source",
      { "pods.json": `{"kind": "PodList", "items": ${tinyValues()}}` },
      checking(ALL_RUNNING, "pods.json"),
    ],
  ])("an editor is told that %s does not fit, and goes on", async (_, files, text) => {
    const editor = await editorWithCommand(files, { command: [process.execPath, env.NODE_OPTIONS, CLI] });
    await editor.open("spec.yaml", text);
    expect(codesOf(await editor.diagnostics("spec.yaml", some))).toEqual(["out-of-memory"]);
    await editor.open("next.yaml", checking("cuont() > 1", ""));
    expect(codesOf(await editor.diagnostics("next.yaml", some))).toEqual(["unknown-function"]);
  });

  test("in a fleet, it is the error of that source alone", () => {
    const rules = spec([
      { expression: { value: "resources('pods') | count", outcomes: [{ pass: { when: "== 1" } }] } },
    ]);
    const files = {
      "a/cluster-resources/pods/shop.json": `{"kind": "PodList", "items": ${tinyValues()}}`,
      "b/cluster-resources/pods/shop.json": [pod(1)],
      rules,
    };
    const args = ["fleet", "rules", "--sources", "a", "b", "--jobs", "2", "-o", "json"];
    expect(JSON.parse(kwhen(args, { files, env }).stdout).sources).toMatchObject([
      { error: { code: "out-of-memory", message: expect.stringContaining("shop.json") } },
      { results: [{ status: "pass" }] },
    ]);
  });
});

test.runIf(fs.existsSync("/dev/zero"))("a file that never ends", () => {
  const { message } = failure(() => readFileSource("/dev/zero", { ...DEFAULT_LIMITS, documentSize: 1e6 }));
  expect(message).toContain("`documentSize`");
});

test("a long pattern on a long log is one pass, and fits", async () => {
  const outcomes = [{ fail: { when: "true" } }, { pass: { when: "false" } }];
  const regex = "(connection refused|no space left on device|out of memory|permission denied)";
  const documents = memoryDocuments({ files: { "app.log": "all is well\n".repeat(40_000) } });
  const rules = spec([{ textAnalyze: { fileName: "app.log", regex, outcomes } }]);
  const { results } = await analyze(rules, documents, { limits: { steps: 50_000 } });
  expect(results).toMatchObject([{ status: "pass" }]);
});

test("brackets in a text are no depth", () => {
  const cwd = folderWith({ in: { text: `"${"[".repeat(2 ** 21)}` } });
  expect(kwhen(["eval", ".text | length", "in"], { cwd }).stdout).toBe(`${2 ** 21 + 1}\n`);
});

test("docs/limits.md gives every limit with its default", () => {
  const page = fs.readFileSync(path.join(ROOT, "docs/limits.md"), "utf8");
  const rows = [...page.matchAll(/^\| `(\w+)` \| ([\d,]+)/gm)].map(([, name, value]) => [
    name,
    Number(value.replaceAll(",", "")),
  ]);
  expect(Object.fromEntries(rows)).toEqual(DEFAULT_LIMITS);
});
