import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import { KwhenError } from "../base/diagnostics/error.js";
import { watchHeap } from "../base/diagnostics/heap.js";
import { printable } from "../report/terminal.js";
import { addAboutCommands } from "./about-commands.js";
import { asCalled, COMMAND_NAME, wordsToComplete } from "./called-as.js";
import { addCommands } from "./commands.js";
import { EXIT, EXIT_HELP } from "./exit.js";
import { NODE_HEAP } from "./heap.js";
import { handleWriteError, print, printDiagnostic, printNote } from "./terminal.js";

declare const KWHEN_VERSION: string;

watchHeap(NODE_HEAP);
const STREAMS = [process.stdout, process.stderr];
for (const stream of STREAMS) stream.on("error", (error) => handleWriteError(stream, error));

const program = new Command(COMMAND_NAME)
  .description("Run, explain, lint and test the outcome rules of Kubernetes tools, without a cluster.")
  .configureOutput({
    writeOut: (text) => print(asCalled(text)),
    writeErr: (text) => printNote(printable(asCalled(text))),
  })
  .version(KWHEN_VERSION)
  .showHelpAfterError("  hint: `kwhen --help` shows how it is used")
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .addHelpText("after", `\nExit status:\n${EXIT_HELP}`)
  .exitOverride();
addCommands(program, process.argv[2]);
addAboutCommands(program);

async function run(): Promise<void> {
  const words = wordsToComplete();
  if (words) print((await import("./completion/candidates.js")).formatCandidates(program, words));
  else await program.parseAsync();
}

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.unusable;
  } else if (error instanceof KwhenError) {
    error.hint &&= asCalled(error.hint);
    printDiagnostic(error);
    process.exitCode = EXIT.unusable;
  } else {
    printNote("This is a bug in kwhen. Please report it, with the command and what follows.");
    printNote(printable(inspect(error)));
    process.exitCode = EXIT.bug;
  }
}

/** Left to itself, Node first waits for V8 to finish optimizing code that will not run again. */
function exitIfAllIsWritten(): void {
  if (STREAMS.every(({ writableLength, errored }) => writableLength === 0 && !errored)) process.exit();
}

run().catch(report).finally(exitIfAllIsWritten);
