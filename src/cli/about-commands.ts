// The commands about kwhen itself. They print fixed text, so they take no `--output`.
import { Argument, type Command } from "commander";
import { print } from "./terminal.js";

const SHELLS = ["bash", "zsh", "fish"] as const;

/** Only the executable holds Node. */
const LICENSE_FILES = { kwhen: "LICENSE.txt", Packages: "THIRD-PARTY-LICENSES.txt", "Node.js": "NODE-LICENSE.txt" };

async function printCompletionScript(shell: (typeof SHELLS)[number]): Promise<void> {
  print((await import("./completion/scripts.js")).SCRIPTS[shell]);
}

async function printLicenses(): Promise<void> {
  const { readBuiltFile } = await import("./built-files.js");
  for (const [title, name] of Object.entries(LICENSE_FILES)) {
    const text = readBuiltFile(name)?.toString();
    if (text) print(`===== ${title} =====\n\n${text.trimEnd()}\n\n`);
  }
}

export function addAboutCommands(program: Command): void {
  program.commandsGroup("About kwhen:").helpCommand("help [command]", "show the options of a command, with examples");
  program
    .command("completion")
    .summary("print a script that completes commands, options and files")
    .description("Print a script with which a shell completes commands, options, their choices and files.")
    .addArgument(new Argument("<shell>", "the shell to print it for").choices(SHELLS))
    .addHelpText("after", "\nExamples:\n  source <(kwhen completion bash)\n  kwhen completion fish | source")
    .action(printCompletionScript);
  program
    .command("licenses")
    .description("print the licences of kwhen and of all that it holds")
    .addHelpText("after", "\nExamples:\n  kwhen licenses > LICENSES.txt")
    .action(printLicenses);
}
