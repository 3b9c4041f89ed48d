// Each limit through the real command, far above it and with little heap. Those just below are beside their features.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar/header";
import { expect, test } from "vitest";
import { readFileSource } from "../../src/sources/node/inputs.js";
import { analyze, DEFAULT_LIMITS, memoryDocuments } from "../../src/index.js";
import { spec } from "../sources/cluster/server.js";
import { folderWith, kwhen, ROOT } from "../support/cli.js";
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
