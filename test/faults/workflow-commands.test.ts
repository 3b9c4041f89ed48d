// What GitHub Actions would obey never reaches its log, and a program still reads the same data.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseYaml } from "../../src/base/yaml/parse.js";
import { formatJunit } from "../../src/report/junit.js";
import { escapeWorkflowCommands } from "../../src/report/terminal.js";
import { formatYaml } from "../../src/report/yaml.js";
import { CLI, ENVIRONMENT, folderWith, kwhen } from "../support/cli.js";

const OBEYED = /^\s*::(?:error|add-mask)(?: .*)?::|##\[(?:error|add-mask)(?: .*)?\]/m;
const TEXT = "a\n  ::error::b\n##[error]c";
const IN_ACTIONS = { GITHUB_ACTIONS: "true" };

const pieces = [
  "::error::",
  "::error",
  "::add-mask ",
  "##[error]",
  "##[error",
  "#",
  "]",
  ":",
  "\n",
  " ",
  "\\",
  "'",
  "\u202e",
  "a",
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((chosen) => chosen.join(""));

test.each(["::1", "::ffff:10.0.0.1", "std::error::Error", "${name##[0-9]}"])("%s is no command", (harmless) =>
  expect(escapeWorkflowCommands(harmless)).toBe(harmless),
);

test("YAML holds none, and reads back as the same value", () => {
  const map = fc.dictionary(text, fc.oneof(text, fc.array(text, { maxLength: 2 })), { noNullPrototype: true });
  fc.assert(
    fc.property(fc.oneof(text, map), (value) => {
      const written = formatYaml(value);
      expect(written).not.toMatch(OBEYED);
      expect(written).not.toContain("\u202e");
      expect(parseYaml({ name: "output", text: written })).toEqual(value);
    }),
  );
});

test("JUnit has references in their place", () => {
  const written = formatJunit("all", [{ suite: "a", name: "b", status: "passed", message: TEXT }]);
  expect(written).not.toMatch(OBEYED);
  expect(written.replaceAll(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toContain(TEXT);
});

const evalText = (...more) => ["eval", "a", "--var", `a=${JSON.stringify(TEXT)}`, ...more];

test.each(["json", "yaml"])("eval -o %s keeps the value", (format) => {
  const { stdout } = kwhen(evalText("-o", format), { env: IN_ACTIONS });
  expect(stdout).not.toMatch(OBEYED);
  expect(parseYaml({ name: "output", text: stdout })).toBe(TEXT);
});

test("eval's bare text is changed only where it may reach the log", () => {
  expect(kwhen(evalText(), { env: IN_ACTIONS }).stdout).toBe("a\n  \\u003a:error::b\n\\u0023#[error]c\n");
  expect(kwhen(evalText()).stdout).toBe(`${TEXT}\n`);
  const file = path.join(folderWith(), "value.txt");
  const descriptor = fs.openSync(file, "w");
  spawnSync(process.execPath, [CLI, ...evalText()], {
    env: { ...ENVIRONMENT, ...IN_ACTIONS },
    stdio: ["ignore", descriptor],
  });
  fs.closeSync(descriptor);
  expect(fs.readFileSync(file, "utf8")).toBe(`${TEXT}\n`);
});

test.each([
  ["an unknown option", ["eval", "1", `--${TEXT}`]],
  ["a bad value", ["eval", "1", "-o", TEXT]],
  ["a line that the carets cut in the middle of one", ["eval", "--template", "{{ ##[error]c }}"]],
  ["an explanation", evalText("--explain", "-o", "json")],
])("standard error holds none after %s", (_, args) => {
  const { stderr } = kwhen(args);
  expect(stderr).toContain("[error]");
  expect(stderr).not.toMatch(OBEYED);
});
