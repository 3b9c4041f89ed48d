import { Command } from "commander";
import { expect, test } from "vitest";
import { addAboutCommands } from "../../src/cli/about-commands.js";
import { addCommands } from "../../src/cli/commands.js";
import { formatCandidates } from "../../src/cli/completion/candidates.js";

const program = new Command().version("1");
addCommands(program);
addAboutCommands(program);

const FILES = [":0"];
const only = (...words) => [...words, ":4"];
const complete = (line) => formatCandidates(program, line.split(" ")).replaceAll(/\t.*/g, "").split("\n");

test.each([
  ["ana", only("analyze")],
  ["help ana", only("analyze")],
  ["--vers", only("--version")],
  ["analyze --expl", only("--explain")],
  ["analyze ", FILES],
  ["analyze lint ", FILES],
  ["analyze --explain ", FILES],
  ["analyze --from ", FILES],
  ["analyze --from=", FILES],
  ["analyze --from --only ", FILES],
  ["analyze -- --expl", FILES],
  ["analyze --context ", only()],
  ["analyze --no-such=", only()],
  ["analyze --fail-on un", only("unchecked", "unmatched")],
  ["lint --limit doc", ["documentSize=", "documentDepth=", ":6"]],
  ["eval -o j", only("json")],
  ["eval --output=j", only("json")],
  ["eval -o json ", only()],
  ["eval -o json .a ", FILES],
  ["eval '1 + 1' ", FILES],
  ["completion ", only("bash", "zsh", "fish")],
  ["completion bash ", only()],
  ["licenses ", only()],
])("after `%s` comes %j", (line, expected) => {
  expect(complete(line)).toEqual(expected);
});

test.each(program.commands.map((command) => [command.name(), command]))(
  "%s is completed, with its options and their choices",
  (name, { options }) => {
    expect(complete("")).toContain(name);
    expect(complete(`${name} -`)).toEqual(
      only(...options.filter(({ hidden }) => !hidden).map(({ long }) => long), "--help"),
    );
    for (const { long, argChoices } of options.filter(({ argChoices }) => argChoices)) {
      expect(complete(`${name} ${long}=`)).toEqual(only(...argChoices));
    }
  },
);
