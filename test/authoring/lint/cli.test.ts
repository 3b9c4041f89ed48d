import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import { formatLint } from "../../../src/report/lint.js";
import { noPaint } from "../../../src/report/terminal.js";
import { parseYaml } from "../../../src/base/yaml/parse.js";
import { kwhen, ROOT } from "../../support/cli.js";
import { failure } from "../../support/errors.js";
import { analyzerOf, brief, specOf } from "./support.js";

const CLEAN = analyzerOf("clusterVersion", ["fail < 1.26.0", "pass"]);
const GAP = analyzerOf("clusterVersion", ["pass >= 1.26.0"]);
const TYPO = specOf("- clusterVersoin: {}");
const sources = (files) => Object.entries(files).map(([name, text]) => ({ name, text }));

describe("which files are linted", () => {
  test("other YAML is skipped, even if it is broken", () => {
    const result = lint(sources({ "a.yaml": GAP, "b.yaml": "kind: Pod", "c.yaml": "a: [}", "d.yaml": "" }));
    expect(result.toJSON()).toMatchObject({ files: ["a.yaml"], skipped: ["b.yaml", "c.yaml", "d.yaml"] });
    expect(formatLint(result, noPaint)).toMatch(/\nLinted 1 file: 1 warning\. Skipped 3 other files\.$/);
  });

  test("broken YAML is reported if it is all there is", () => expect(brief("a: [}")).toEqual(["1 yaml"]));

  test("a spec in UTF-16 is not skipped", () => {
    const { diagnostics } = lint(
      sources({ "a.yaml": CLEAN, "b.yaml": Buffer.from(CLEAN, "utf16le").toString() }),
    ).toJSON();
    expect(diagnostics).toMatchObject([{ file: "b.yaml", code: "yaml", hint: expect.stringContaining("UTF-8") }]);
  });

  test("nothing to lint is an error, unless it is allowed", () => {
    expect(failure(() => lint("kind: Pod")).code).toBe("nothing-to-check");
    expect(failure(() => lint([])).code).toBe("nothing-to-check");
    expect(formatLint(lint("a: [}", { allowEmpty: true }), noPaint)).toBe(
      "Linted 0 files: no problems. Skipped 1 other file.",
    );
  });

  test("a spec in a Secret or a List, as JSON, or with CRLF and a byte order mark", () => {
    const secret = { apiVersion: "v1", kind: "Secret", data: { "preflight.yaml": btoa(TYPO) } };
    expect(brief(JSON.stringify({ kind: "List", items: [secret] }))).toEqual(["1 unknown-analyzer"]);
    expect(brief(JSON.stringify({ ...secret, data: { "preflight.yaml": btoa("a: [}") } }))).toEqual(["1 yaml"]);
    expect(brief(`\ufeff---\n${GAP}`.replaceAll("\n", "\r\n"))).toEqual(["6 uncovered-values"]);
  });

  test("past a limit, that is the finding", () => {
    expect(brief(analyzerOf("kurlSpec", ["fail weave and rook"]), { limits: { expressionSize: 5 } })).toEqual([
      "6 limit",
    ]);
  });
});

describe("the command", () => {
  const files = { "clean.yaml": CLEAN, "gap.yaml": GAP, "typo.yaml": TYPO, "other.yaml": "kind: Pod" };

  test.each([
    ["gap.yaml --max-warnings 1", 0],
    ["gap.yaml --max-warnings 0", 3],
    ["gap.yaml --max-warnings some", 2],
    [".", 3],
    ["other.yaml", 2],
  ])("kwhen lint %s exits %i", (line, status) =>
    expect(kwhen(["lint", ...line.split(" ")], { files }).status).toBe(status),
  );

  test("-o sarif describes each rule", () => {
    const [run] = JSON.parse(kwhen(["lint", ".", "-o", "sarif"], { files }).stdout).runs;
    expect(run.tool.driver.rules[0]).toEqual({
      id: "uncovered-values",
      shortDescription: { text: expect.stringContaining("no verdict") },
    });
    expect(run.results.map(({ level }) => level)).toEqual(["warning", "error"]);
  });

  test("-o github, from standard input", () => {
    expect(kwhen(["lint", "-", "-o", "github"], { input: TYPO }).stdout).toMatch(
      /^::error file=.*,line=5,.*clusterVersion/,
    );
  });

  test("the pre-commit hook passes on other YAML, and fails on a mistake", () => {
    const [{ entry }] = parseYaml({
      name: "hooks",
      text: fs.readFileSync(path.join(ROOT, ".pre-commit-hooks.yaml"), "utf8"),
    });
    const hook = (file) => kwhen([...entry.split(" ").slice(1), file], { files }).status;
    expect([hook("other.yaml"), hook("typo.yaml")]).toEqual([0, 3]);
  });
});
