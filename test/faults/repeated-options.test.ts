// No value on a command line is dropped.
import { Command } from "commander";
import { expect, test } from "vitest";
import { addCommands } from "../../src/cli/commands.js";
import { kwhen } from "../support/cli.js";
import { examples } from "./commands.js";

function commands() {
  const program = new Command().exitOverride();
  addCommands(program);
  return program.commands;
}

const VALUES = { "--fail-on": "warn" };

const cases = commands().flatMap((command) =>
  command.options.filter(({ required }) => required).map((option) => [command.name(), option.long, option]),
);

test.each(cases)("%s %s keeps both values, or refuses the second", (name, flag, option) => {
  const command = commands().find((one) => one.name() === name);
  const pair = [flag, VALUES[flag] ?? option.argChoices?.[0] ?? "1"];
  command.parseOptions(pair);
  if (Array.isArray(command.getOptionValue(option.attributeName()))) {
    command.parseOptions(pair);
    expect(command.getOptionValue(option.attributeName())).toEqual([pair[1], pair[1]]);
  } else expect(() => command.parseOptions(pair)).toThrow(`${flag} is given twice`);
});

test.each([
  ["-o json --output=yaml", "--output is given twice"],
  ["--var a=1 --var a=2", "--var a is given twice"],
])("%s is exit 2", (args, message) => {
  const stderr = expect.stringContaining(message);
  expect(kwhen(["eval", "1", ...args.split(" ")])).toEqual({ status: 2, stdout: "", stderr });
});

test.each(["analyze", "fleet"])("in %s, a values file that is named again wins, as in Helm", (name) => {
  const files = { ...examples("first-check", "templated-specs"), "new.yaml": "kubernetes: {oldest: 1.99.0}" };
  const values = ["new.yaml", "values.yaml", "new.yaml"].flatMap((file) => ["--values", file]);
  expect(kwhen([name, "v1beta3.yaml.tmpl", "--from", "bundle", ...values], { files }).stdout).toContain("1.99.0");
});
