import { Command, CommanderError } from "commander";
import { KwhenError } from "../base/diagnostics/error.js";
import { addCommands } from "./commands.js";
import { EXIT, EXIT_HELP } from "./exit.js";
import { printDiagnostic } from "./terminal.js";

declare const KWHEN_VERSION: string;

// `kwhen ... | head` closes the pipe early, which is no fault.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit();
    if (stream === process.stdout) process.stderr.write(`error: cannot write the result: ${error.message}\n`);
    process.exit(EXIT.unusable);
  });
}

const program = new Command("kwhen")
  .description("Run, explain, lint and test the outcome rules of Kubernetes tools, without a cluster.")
  .version(KWHEN_VERSION)
  .showHelpAfterError("(add --help to see how it is used)")
  .addHelpText("after", `\nExit status:\n${EXIT_HELP}`)
  .exitOverride();
addCommands(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.unusable;
  } else if (error instanceof KwhenError) {
    printDiagnostic(error);
    process.exitCode = EXIT.unusable;
  } else {
    console.error("This is a bug in kwhen. Please report it, with the command and what follows.\n", error);
    process.exitCode = EXIT.bug;
  }
});
