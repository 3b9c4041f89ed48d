import { describe, expect, test } from "vitest";
import { formatGithub, toSarif } from "../../src/report/annotations.js";
import { formatDiagnostic } from "../../src/report/diagnostics.js";
import { formatJunit } from "../../src/report/junit.js";
import { indent, printable, printableLine } from "../../src/report/terminal.js";

test("control characters are shown, not obeyed", () => {
  expect(printable("a\x1b[2J\x9b\u202e\rb\r\n\tc")).toBe("a\\u001b[2J\\u009b\\u202e\\u000db\n\tc");
  expect(printableLine("a\r\nb")).toBe("a\\nb");
  expect(indent("a\n\nb", "  ")).toBe("  a\n\n  b");
});

describe("a diagnostic", () => {
  const show = (text, part, rest = {}, paint = undefined) => {
    const start = text.indexOf(part);
    const span = { source: { name: "a.yaml", text }, start, end: start + part.length };
    return formatDiagnostic({ severity: "error", code: "code", message: "wrong", span, ...rest }, paint).split("\n");
  };

  test("has a place, the line, carets and a hint", () => {
    expect(show("a: 1\r\nwhen: oops\r\n", "oops", { hint: "fix it" })).toEqual([
      "a.yaml:2:7: error: wrong [code]",
      "  2 | when: oops",
      "    |       ^^^^",
      "  hint: fix it",
    ]);
  });

  test.each([
    ["after a tab and an escape", "\t\x1b oops"],
    ["in a long line", `${"x".repeat(5000)}oops${"x".repeat(5000)}`],
  ])("keeps its carets in line %s", (_, text) => {
    const [, line, carets] = show(text, "oops");
    expect(carets.indexOf("^^^^")).toBe(line.indexOf("oops"));
    expect(line.length).toBeLessThan(200);
  });

  test("marks only the first of several lines", () => expect(show("a b\nc", "b\nc")[2]).toBe("    |   ^"));

  test("cannot be made to look like two", () => {
    expect(show("", "", { span: undefined, message: "a\nerror: b" })).toEqual(["error: a", "    error: b [code]"]);
  });

  test("is coloured by its severity", () => {
    expect(show("a", "a", { severity: "warning" }, (color, text) => `<${color}>${text}`)[0]).toContain(
      "<yellow>warning",
    );
  });
});

const findings = [
  {
    file: "my rules/a,b.yaml",
    line: 2,
    column: 3,
    endLine: 2,
    endColumn: 5,
    severity: "error",
    code: "one",
    message: "5%\n::error::x",
    hint: "hint",
  },
  { file: "/a.yaml", line: 1, column: 1, endLine: 2, endColumn: 1, severity: "warning", code: "one", message: "b" },
  { severity: "info", code: "two", message: "c" },
];

test("GitHub annotations", () => {
  expect(formatGithub(findings).split("\n")).toEqual([
    "::error file=my rules/a%2Cb.yaml,line=2,endLine=2,col=3,endColumn=5,title=kwhen one::5%25%0A::error::x%0Ahint",
    "::warning file=/a.yaml,line=1,endLine=2,title=kwhen one::b",
    "::notice title=kwhen two::c",
  ]);
});

test("SARIF", () => {
  const [{ tool, results }] = toSarif(findings, new Map([["one", "The first"]])).runs;
  expect(tool.driver.rules.map(({ shortDescription }) => shortDescription.text)).toEqual(["The first", "two"]);
  expect(
    results.map(({ level, ruleIndex, locations }) => [
      level,
      ruleIndex,
      locations[0]?.physicalLocation.artifactLocation.uri,
    ]),
  ).toEqual([
    ["error", 0, "my%20rules/a%2Cb.yaml"],
    ["warning", 0, "file:///a.yaml"],
    ["note", 1, undefined],
  ]);
  expect(results[0].locations[0].physicalLocation.region).toEqual({
    startLine: 2,
    startColumn: 3,
    endLine: 2,
    endColumn: 5,
  });
});

test("SARIF doubles the braces of a message, as one alone is a placeholder's", () => {
  const [{ results }] = toSarif([{ severity: "error", code: "a", message: "[a-z]{3}", hint: "{{ . }}" }]).runs;
  expect(results[0].message.text).toBe("[a-z]{{3}}\n{{{{ . }}}}");
});

test("JUnit", () => {
  const cases = [
    { suite: "a", name: "<b>", status: "failure", message: '"&\0\uffff' },
    { suite: "c", name: "d", status: "passed" },
    { suite: "a", name: "e", status: "passed", message: "fine" },
  ];
  expect(
    formatJunit("all", cases)
      .split("\n")
      .map((line) => line.trim()),
  ).toEqual([
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites name="all" tests="3" failures="1" errors="0" skipped="0">',
    '<testsuite name="a" tests="2" failures="1" errors="0" skipped="0">',
    '<testcase classname="a" name="&#60;b&#62;"><failure message="&#34;&#38;\\u0000\ufffd">&#34;&#38;\\u0000\ufffd</failure></testcase>',
    '<testcase classname="a" name="e"><system-out>fine</system-out></testcase>',
    "</testsuite>",
    '<testsuite name="c" tests="1" failures="0" errors="0" skipped="0">',
    '<testcase classname="c" name="d"></testcase>',
    "</testsuite>",
    "</testsuites>",
  ]);
});
