import fs from "node:fs";
import { Command } from "commander";
import { expect, test } from "vitest";
import { addCommands } from "../../src/cli/commands.js";
import { kwhen, ROOT } from "../support/cli.js";

const program = new Command();
addCommands(program);

test.each(program.commands.map((command) => [command.name(), command]))(
  "the help of %s has examples, which use only its options",
  (name, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const examples = [...help.split("Examples:")[1].matchAll(new RegExp(`kwhen ${name}(.*)`, "g"))];
    expect(examples).not.toEqual([]);
    const used = examples.flatMap(([, args]) => args.match(/(?<= )--?[a-z][a-z-]*/g) ?? []);
    expect(command.options.flatMap(({ long, short }) => [long, short])).toEqual(expect.arrayContaining(used));
  },
);

test("the first help names every command and the exit statuses", () => {
  const { stdout, status } = kwhen(["--help"]);
  expect(status).toBe(0);
  for (const command of program.commands) expect(stdout).toContain(`  ${command.name()} `);
  expect(stdout).toMatch(/^Write rules:\n {2}lint .*\n {2}test /m);
  expect(stdout).not.toContain("Commands:");
  expect(stdout).toContain("3  the answer is no");
});

const SHARED_OPTIONS = fs.readFileSync(`${ROOT}/docs/command-line.md`, "utf8").match(/^\| `--.*/gm);

test.each(SHARED_OPTIONS.map((row) => row.split(" | ")))("the docs say which commands take %s", (first, _, last) => {
  const [flag] = /--[\w-]+/.exec(first);
  const takes = ({ options }) => options.some(({ long, short }) => flag === long || flag === short);
  const named = program.commands.filter((command) => takes(command) !== last.startsWith("All but"));
  expect(last.match(/(?<=`)\w+/g)).toEqual(named.map((command) => command.name()));
});
