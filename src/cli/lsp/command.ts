// `kwhen lsp` prints no result, so it takes no `--output`.
import { Option, type Command } from "commander";

export function addLspCommand(program: Command): void {
  program
    .command("lsp")
    .summary("run the language server, for an editor")
    .description("Run the language server. An editor starts it, and speaks to it on standard input and output.")
    .option("--stdio", "use standard input and output, as it does anyway")
    // VS Code adds it, and the protocol's library reads it.
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .addHelpText("after", "\nExamples:\n  kwhen lsp --stdio")
    .action(async () => (await import("../actions/lsp.js")).run(program.version()!));
}
