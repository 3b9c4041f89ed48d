// What may stand at the cursor, from the declarations of the commands.
import type { Command, Option } from "commander";
import { LIMIT_NAMES } from "../limits.js";

/** A word, with what it means. */
type Candidate = readonly [word: string, meaning?: string];
type Candidates = readonly Candidate[] | "files";

/** The placeholders of values that are no paths. Any other is completed as one. */
const NO_PATH = /^(?:name|key|text|expression|number|count|percent|duration|address|version)\b/;

function valuesOf(placeholder: string, choices: readonly string[] | undefined): Candidates {
  if (choices) return choices.map((choice) => [choice]);
  return NO_PATH.test(placeholder) ? [] : "files";
}

function valuesOfOption(option: Option | undefined): Candidates {
  if (option?.long === "--limit") return LIMIT_NAMES.map((name) => [`${name}=`]);
  return option ? valuesOf(option.flags.split(/[<[]/)[1] ?? "", option.argChoices) : [];
}

function optionWithValue(command: Command, word: string): Option | undefined {
  return command.options.find(({ long, short, required }) => required && (word === long || word === short));
}

function optionsOf(command: Command): Candidate[] {
  const options = command.createHelp().visibleOptions(command);
  return options.map(({ long, short, description }) => [long ?? short!, description]);
}

function operandsOf(command: Command, position: number): Candidates {
  const help = command.createHelp();
  const commands = help.visibleCommands(command);
  if (commands.length > 0) return commands.map((one) => [one.name(), help.subcommandDescription(one)]);
  const operand = command.registeredArguments[position] ?? command.registeredArguments.at(-1);
  // A shell may split a quoted operand into several words, so a path is offered past the last operand too.
  if (!operand || (operand.argChoices && !operand.variadic && position >= command.registeredArguments.length))
    return [];
  return valuesOf(operand.name(), operand.argChoices);
}

/** The candidates, and the part of the word that they must start with. */
function candidatesAfter(program: Command, earlier: readonly string[], word: string): [Candidates, string] {
  let command = program;
  let position = 0;
  let takesOptions = true;
  let awaitingValue: Option | undefined;
  for (const passed of earlier) {
    const subcommand = command.commands.find((one) => one.name() === passed);
    if (awaitingValue) awaitingValue = undefined;
    else if (passed === "--") takesOptions = false;
    else if (takesOptions && /^-./.test(passed)) awaitingValue = optionWithValue(command, passed);
    else if (subcommand) [command, position] = [subcommand, 0];
    else position++;
  }
  if (awaitingValue) return [valuesOfOption(awaitingValue), word];
  if (!takesOptions || !word.startsWith("-")) return [operandsOf(command, position), word];
  const [, flag, value = ""] = /^(--[^=]+)=(.*)/s.exec(word) ?? [];
  return flag ? [valuesOfOption(optionWithValue(command, flag)), value] : [optionsOf(command), word];
}

/**
 * In the form that kubectl asks of a plug-in: a line for each candidate, with a tab before its meaning. The last line
 * is `:0` if the shell is to offer files, `:6` if the word goes on after the candidate, and otherwise `:4`.
 */
export function formatCandidates(program: Command, words: readonly string[]): string {
  const [candidates, start] = candidatesAfter(program, words.slice(0, -1), words.at(-1) ?? "");
  if (candidates === "files") return ":0";
  const fitting = candidates.filter(([word]) => word.startsWith(start));
  const goesOn = fitting.some(([word]) => word.endsWith("="));
  return [...fitting.map((candidate) => candidate.join("\t")), goesOn ? ":6" : ":4"].join("\n");
}
