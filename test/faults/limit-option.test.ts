// `--limit` reaches all that a command reads and evaluates.
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/base/diagnostics/limits.js";
import { addCommands } from "../../src/cli/commands.js";
import { readLimits } from "../../src/cli/limits.js";
import { ALL_RUNNING, checking, editorWithCommand, podList, some } from "../cli/lsp/support.js";
import { kwhen } from "../support/cli.js";
import { COMMANDS, run } from "./commands.js";

test.each([
  ["1e9", 1e9],
  ["1.5e3", 1500],
  ["100_000", 100_000],
  ["50,000,000", 50e6],
  ["2Gi", 2 ** 31],
  ["64KiB", 2 ** 16],
  ["500MB", 500e6],
  ["10k", 10_000],
])("%s is %d", (written, steps) => {
  expect(readLimits([`steps=${written}`, "nesting=7"])).toEqual({ ...DEFAULT_LIMITS, steps, nesting: 7 });
});

test.each(["steps", "steps=", "steps=0", "steps=-1", "steps=1.5", "steps=1,5", "steps=5000m", "steps=1e99"])(
  "%s is refused",
  (written) => expect(() => readLimits([written])).toThrow("does not give a whole number"),
);

test("a name is known, and given once", () => {
  expect(() => readLimits(["documentsize=1"])).toThrow(
    expect.objectContaining({ hint: "did you mean `documentSize`?" }),
  );
  expect(() => readLimits(["signal=1"])).toThrow("there is no limit");
  expect(() => readLimits(["steps=1", "steps=2"])).toThrow("given twice");
});

test("each command that takes it is tried here", () => {
  const program = new Command();
  addCommands(program);
  const taking = program.commands.filter(({ options }) => options.some(({ long }) => long === "--limit"));
  const tried = new Set([...COMMANDS.map(({ args }) => args.split(" ")[0]), "lsp"]);
  expect(new Set(taking.map((command) => command.name()))).toEqual(tried);
});

/** A limit that only the rules of a command can reach, where that is not `steps`, and the options that show it. */
const OF_RULES = {
  lint: ["expressionSize"],
  collect: ["expressionSize", "--print-rbac"],
  serve: ["expressionSize"],
  requirements: ["documentDepth"],
};

describe.each(COMMANDS)("$args", (command) => {
  const printed = async (files, ...more) => {
    const { stdout, stderr } = await run(command, files, { more: ["--limit", ...more] });
    return stdout + stderr;
  };

  test.each(command.reads.filter((name) => name !== "tls.crt"))("holds %s to documentSize", async (name) => {
    const files = await command.files();
    const padded = { ...files, [name]: files[name] + "\n".repeat(60_000) };
    expect(await printed(padded, "documentSize=50k")).toContain("the `documentSize` limit is 50,000");
  });

  const [name, ...more] = OF_RULES[command.args.split(" ")[0]] ?? ["steps"];
  test(`holds its rules to ${name}`, async () => {
    expect(await printed(await command.files(), `${name}=1`, ...more)).toContain(`the \`${name}\` limit is 1`);
  });
});

test.each([
  ["nesting=300", [`${"(".repeat(210)}1${")".repeat(210)}`]],
  ["nesting=300", ["--template", `{{ ${"(".repeat(210)}1${")".repeat(210)} }}`]],
  ["documentDepth=1200", ["deep | count", "--var", `deep=${"[".repeat(1010)}${"]".repeat(1010)}`]],
])("%s lets through what the default refuses", (limit, args) => {
  expect(kwhen(["eval", ...args]).stderr).toContain("[limit]");
  expect(kwhen(["eval", ...args, "--limit", limit])).toEqual({ status: 0, stdout: "1\n", stderr: "" });
});

test.each([
  ["expressionSize", ""],
  ["expressionSize", "pods.json"],
  ["documentSize", "pods.json"],
])("lsp holds to %s, with the source %j", async (name, from) => {
  const editor = await editorWithCommand({ "pods.json": podList(["Running"]) }, { more: ["--limit", `${name}=20`] });
  await editor.open("spec.yaml", checking(ALL_RUNNING, from));
  expect(JSON.stringify(await editor.diagnostics("spec.yaml", some))).toContain(`the \`${name}\` limit is 20`);
});
