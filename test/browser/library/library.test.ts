// The built `kwhen/browser`, loaded as it is, with no bundler.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { create } from "tar";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import * as kwhen from "../../../dist/library/index.js";
import { tarOf } from "../../sources/support.js";
import { folderWith, ROOT } from "../../support/cli.js";
import { launchChromium, openPage } from "../support/chromium.js";
import { serveFolder } from "../support/server.js";
import { answer } from "./answer.js";
import { conformanceSamples, exampleCases } from "./cases.js";

const PAGE = '<!doctype html><input id="file" type="file" multiple><input id="folder" type="file" webkitdirectory>';
const EXAMPLES = exampleCases();
let site, server, browser, page, problems, requests;

beforeAll(async () => {
  site = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-site-"));
  fs.writeFileSync(path.join(site, "index.html"), PAGE);
  fs.symlinkSync(path.join(ROOT, "dist/library"), path.join(site, "library"));
  for (const name of ["worker.js", "answer.js"])
    fs.symlinkSync(path.join(import.meta.dirname, name), path.join(site, name));
  server = await serveFolder(site, { headers: { "content-security-policy": "default-src 'none'; script-src 'self'" } });
  browser = await launchChromium();
  ({ page, problems, requests } = await openPage(browser));
  await page.goto(server.url);
  await page.evaluate(() => void (globalThis.worker = new Worker("worker.js", { type: "module" })));
});

afterEach(() => {
  expect(problems).toEqual([]);
  expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  fs.rmSync(site, { recursive: true });
});

/** With `input`, the source is what that file input holds. */
function inBrowser(testCase, { input, stopsEarly } = {}) {
  const ask = ({ id, ...message }) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.addEventListener("message", ({ data }) => resolve(data));
      port1.start();
      globalThis.worker.addEventListener("error", (error) =>
        reject(new Error(error.message ?? "the worker did not load")),
      );
      globalThis.worker.postMessage({ ...message, files: id && [...document.getElementById(id).files] }, [port2]);
    });
  return page.evaluate(ask, { json: JSON.stringify(testCase), id: input, stopsEarly });
}

/** As the command does it: the source is read from the disk. */
function inNode(testCase, file) {
  const { source, limits } = testCase;
  const open = async () => {
    if (!source && !file) return undefined;
    const folder = file
      ? path.dirname(file)
      : folderWith(Object.fromEntries(source.map(({ name, text }) => [name, text])));
    const names = file ? [path.basename(file)] : fs.readdirSync(folder);
    process.chdir(folder);
    return kwhen.openDocuments(names, { limits });
  };
  const options = testCase.command === "test" ? {} : testCase.options;
  return answer(kwhen, JSON.parse(JSON.stringify({ ...testCase, options })), open).finally(() => process.chdir(ROOT));
}

async function sameAnswer(testCase, file) {
  const input = file && (fs.statSync(file).isDirectory() ? "folder" : "file");
  if (file) await page.setInputFiles(`#${input}`, file);
  const [{ text, thrown }, want] = await Promise.all([inBrowser(testCase, { input }), inNode(testCase, file)]);
  expect(thrown, testCase.id).toBeUndefined();
  expect(JSON.parse(text), testCase.id).toEqual(JSON.parse(want));
  return JSON.parse(text);
}

describe("the answers are those of Node", () => {
  test.each(Object.entries(EXAMPLES))("for the examples of %s", async (_, cases) => {
    for (const testCase of cases) expect(await sameAnswer(testCase)).toHaveProperty("value");
  });

  for (const [suite, sample] of conformanceSamples()) {
    test(`for a sample of the suite ${suite}`, async () => {
      const answers = [];
      for (const testCase of sample()) answers.push(await sameAnswer(testCase));
      expect(answers.filter((one) => "value" in one)).not.toEqual([]);
    });
  }

  const nested = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth);
  const { nesting, documentDepth } = kwhen.DEFAULT_LIMITS;
  const parsing = (call, input) => ({ command: "expression", expression: `. | ${call} | toJson | length`, input });

  test.each([
    ["an expression", (by) => ({ command: "expression", expression: nested(nesting + by, "(", "1", ")") })],
    ["a template", (by) => ({ command: "template", template: nested(nesting + by, "{{if 1}}", "x", "{{end}}") })],
    ["YAML", (by) => parsing("fromYaml", `a: ${nested(documentDepth + by, "[", "1", "]")}`)],
    ["JSON", (by) => parsing("fromJson", nested(documentDepth + by, "[", "1", "]"))],
  ])("for %s that is nested nearly too deep, and too deep", async (_, make) => {
    expect(await sameAnswer(make(-5))).toHaveProperty("value");
    expect(await sameAnswer(make(5))).toMatchObject({ error: { code: "limit" } });
  });

  test.each([
    '{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}',
    "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}",
  ])("for a template without end: %s", async (template) => {
    expect(await sameAnswer({ command: "template", template })).toMatchObject({ error: { code: "limit" } });
  });
});

describe("files that are chosen", () => {
  const LOG_SPEC = `apiVersion: troubleshoot.sh/v1beta2
kind: Analyzer
spec:
  analyzers:
    - textAnalyze:
        fileName: big.log
        regex: the end$
        outcomes: [pass: {when: "true", message: It ends}, fail: {when: "false", message: It does not}]`;
  const [first] = EXAMPLES.analyze;
  const ANALYSIS = { command: "analyze", inputs: [...first.inputs, { name: "log.yaml", text: LOG_SPEC }] };

  /** The log is too large to be kept without being asked for, and to be read in one chunk when packed. */
  function bundleFolder() {
    const folder = folderWith({ "bundle/big.log": `${randomBytes(2.5e6).toString("hex")}the end` });
    fs.cpSync("examples/first-check/bundle", path.join(folder, "bundle"), { recursive: true });
    return path.join(folder, "bundle");
  }

  function bundleArchive() {
    const folder = bundleFolder();
    create({ sync: true, gzip: { level: 1 }, file: `${folder}.tar.gz`, cwd: path.dirname(folder) }, ["bundle"]);
    return `${folder}.tar.gz`;
  }

  test.each([
    ["an archive", bundleArchive],
    ["a folder", bundleFolder],
  ])("%s is analyzed, with progress through two passes, and can be stopped", async (_, make) => {
    const file = make();
    const { value } = await sameAnswer(ANALYSIS, file);
    expect(value.results.map(({ message }) => message)).toEqual(
      expect.arrayContaining(["There are 8 cores", "It ends"]),
    );
    const input = make === bundleFolder ? "folder" : "file";
    const { progress } = await inBrowser(ANALYSIS, { input });
    const firstPass = progress.slice(0, progress.indexOf(1));
    expect(progress.filter((fraction) => fraction === 1)).toHaveLength(2);
    expect(new Set(firstPass).size).toBeGreaterThan(3);
    expect(firstPass).toEqual(firstPass.toSorted((a, b) => a - b));
    const stopped = await inBrowser(ANALYSIS, { input, stopsEarly: true });
    expect(stopped).toEqual({ thrown: expect.stringMatching(/^AbortError/), progress: [firstPass[0], 1] });
  });

  test("one that is gone by the second reading is an error", async () => {
    const file = bundleArchive();
    await sameAnswer({ command: "open" }, file);
    fs.rmSync(file);
    const { text } = await inBrowser({ command: "open" }, { input: "file" });
    expect(JSON.parse(text).error.message).toBe("cannot read bundle.tar.gz: it has changed or is gone");
  });

  const TAR = tarOf([
    ["b/cluster-resources/nodes.json", "{}"],
    ["b/a.log", "x".repeat(3000)],
  ]);
  const PACKED = gzipSync(TAR);

  test.each([
    ["a.tar.gz", "is cut off", PACKED.subarray(0, 90), {}],
    ["a.tar.gz", "is cut off", PACKED.subarray(0, -3), {}],
    ["a.tar.gz", "is damaged: incorrect data check", PACKED.map((byte, at) => byte ^ (at === PACKED.length - 6)), {}],
    ["a.tar.gz", "is not a .tar.gz archive", "<html>", {}],
    ["a.tar.gz", "is not a tar archive", gzipSync("text"), {}],
    ["a.zip", "in the zip format", Buffer.from("504b03041400", "hex"), {}],
    ["a.yaml", "is empty", "", {}],
    ["a.yaml", "holds no Kubernetes object", Buffer.from("\ufeffa: 1", "utf16le"), {}],
    ["a.yaml", "`documentSize` limit", "kind: Pod".padEnd(2000), { documentSize: 1000 }],
    ["a.tar.gz", "`archiveSize` limit", PACKED, { archiveSize: 2000 }],
    ["a.tar.gz", "`archiveEntries` limit", PACKED, { archiveEntries: 1 }],
  ])("%s is refused: %s", async (name, want, bytes, limits) => {
    const { error } = await sameAnswer({ command: "open", limits }, path.join(folderWith({ [name]: bytes }), name));
    expect(error.message).toContain(want);
  });
});

test("a bundler finds no Node module in it, even among what is loaded late", async () => {
  const stdin = { contents: 'export * from "kwhen/browser"; export * from "kwhen/browser/lint"', resolveDir: ROOT };
  const { metafile } = await build({ stdin, bundle: true, platform: "browser", write: false, metafile: true });
  expect(Object.keys(metafile.inputs)).toContainEqual(expect.stringMatching(/^dist\/library\/collected-/));
});

test("a page that only analyzes loads no other tool", async () => {
  const loads = async (...entries) => {
    const other = await openPage(browser);
    await other.page.goto(server.url);
    for (const entry of entries) await other.page.evaluate(`import("./library/${entry}.js").then(() => {})`);
    await other.page.close();
    const files = other.requests
      .filter((url) => url.endsWith(".js"))
      .map((url) => path.join(site, new URL(url).pathname));
    const code = files.map((file) => fs.readFileSync(file, "utf8")).join("");
    // A text that only one part has: of lint, CRDs, patches, charts, OLM and the tests.
    const signs = [
      "unreachable-outcome",
      "if rule contains line breaks",
      "cannot hold the number",
      "versionMap",
      "nativeAPIs",
      "there is no test to run",
    ];
    return signs.map((sign) => code.includes(sign));
  };
  expect(await loads("browser")).toEqual(Array(6).fill(true));
  expect(await loads("language", "browser/sources", "browser/analyze")).toEqual(Array(6).fill(false));
});
