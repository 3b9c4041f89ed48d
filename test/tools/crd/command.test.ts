import { describe, expect, test } from "vitest";
import { noPaint } from "../../../src/report/terminal.js";
import { formatValidation, validationCases, validationFindings } from "../../../src/report/validation.js";
import { validateModule } from "../../../src/tools/crd/module.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { kwhen } from "../../support/cli.js";
import { source, widget, widgets } from "./support.js";

describe("reports", () => {
  const contents = [
    widgets(),
    widget({ "\x1b[2J": 1 }),
    widget({ size: "x" }),
    { apiVersion: "v1", kind: "Pod" },
    "a: 1",
  ];
  const result = validate(contents.map((content, index) => source(`${index}.json`, content)));

  test("text counts what was skipped, and shows control characters", () => {
    const text = formatValidation(result, noPaint);
    expect(text).not.toContain("\x1b");
    expect(text).toContain('2.json:8:11: error: spec.size: Invalid value: "string"');
    expect(text.split("\n").at(-1)).toBe("Checked 1 CRD, 2 custom resources and 1 built-in object: 2 invalid.");
    expect(
      formatValidation(validateModule({ list: () => [], read: (name) => ({ name, text: "name: a" }) }), noPaint),
    ).toContain("no default resource");
  });

  test("findings and test cases", () => {
    expect(validationFindings(result).map(({ code, file }) => `${code} ${file}`)).toEqual([
      "UnknownField 1.json",
      "FieldValueTypeInvalid 2.json",
    ]);
    expect(validationCases(result).map(({ status }) => status)).toEqual([
      "passed",
      "failure",
      "failure",
      "passed",
      "skipped",
    ]);
  });
});

describe("the command", () => {
  const files = { "crds/widgets.json": widgets(), "bad.json": widget({ size: "x" }) };

  test("reads folders and standard input", () => {
    const { status, stdout } = kwhen(["validate", "crds", "-", "-o", "json"], {
      files,
      input: JSON.stringify(widget({ size: 1 })),
    });
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { valid: true, errors: [], objects: [{ spec: { size: 1 } }] },
    ]);
  });

  test.each([
    ["sarif", '"ruleId": "FieldValueTypeInvalid"'],
    ["github", "::error file=bad.json,line=1"],
    ["junit", '<testcase classname="bad.json" name="Widget a"><failure'],
  ])("-o %s, with the CRD from a source", (format, text) => {
    expect(kwhen(["validate", "bad.json", "--from", "crds", "-o", format], { files })).toMatchObject({
      status: 3,
      stdout: expect.stringContaining(text),
    });
  });

  test.each([
    [[], "nothing to validate"],
    [["crds", "-"], "(standard input) is empty"],
    [["--module", ".", "bad.json"], "its own files"],
    [["--module", "bad.json"], "not a folder"],
    [["--module", "nowhere"], "no such file"],
  ])("%j cannot be used", (args, text) => {
    expect(kwhen(["validate", ...args], { files })).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
  });
});
