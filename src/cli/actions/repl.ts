import { createInterface, type Interface } from "node:readline/promises";
import { KwhenError } from "../../base/diagnostics/error.js";
import { Session } from "../../repl/session.js";
import { fileError } from "../../sources/node/inputs.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { readInput } from "../input.js";
import { readFunctions } from "../libraries.js";
import type { LibraryFlag, OutputOptions, SourceOptions, VariableFlag } from "../options.js";
import { addToHistory, HISTORY_SIZE, historyFile, openHistory } from "../repl-history.js";
import { openSource } from "../source.js";
import { paintFor, print, printDiagnostic } from "../terminal.js";
import { readVariables } from "../values.js";

interface Options extends OutputOptions, SourceOptions, LibraryFlag, VariableFlag {}

/** The lines of earlier sessions, and a function that saves one. It warns once if the file cannot be written. */
function keepHistory(): [earlier: string[], save: (line: string) => void] {
  const file = historyFile(process.env);
  let hasFailed = false;
  const tolerant = <Result>(work: () => Result): Result | undefined => {
    try {
      return hasFailed ? undefined : work();
    } catch (error) {
      const problem = fileError(error, file, "keep the history in");
      if (!(problem instanceof KwhenError)) throw problem;
      hasFailed = true;
      const hint = "set KWHEN_HISTORY to another file";
      printDiagnostic({ code: "file", severity: "warning", message: problem.message, hint });
      return undefined;
    }
  };
  return [tolerant(() => openHistory(file)) ?? [], (line) => tolerant(() => addToHistory(file, line))];
}

/** Prompts go to standard error, so that standard output holds only results. */
function openTerminal(session: Session): Interface {
  const [earlier, save] = keepHistory();
  process.stderr.write("Type :help for help, and Ctrl-D to leave.\n");
  const terminal = createInterface({
    input: process.stdin,
    output: process.stderr,
    history: earlier.toReversed(),
    historySize: HISTORY_SIZE,
    completer: (line) => session.complete(line),
  });
  terminal.on("line", save);
  terminal.on("SIGINT", () => {
    if (!terminal.line && !session.isContinuing) process.stderr.write("(Ctrl-D leaves)\n");
    session.cancel();
    terminal.setPrompt(promptOf(session));
    // Ctrl-E and Ctrl-U empty the line.
    for (const name of ["e", "u"]) terminal.write(null, { ctrl: true, name });
  });
  return terminal;
}

const promptOf = (session: Session): string => (session.isContinuing ? "   ... " : "kwhen> ");

export async function run([file]: string[], options: Options): Promise<ExitStatus> {
  if (file === "-" || options.from?.includes("-")) {
    throw new KwhenError("usage", "the REPL reads its lines from standard input, so its data cannot come from there", {
      hint: "name a file, as in `kwhen repl <(kubectl get pods -o json)`",
    });
  }
  let hadError = false;
  const session = new Session({
    variables: readVariables(options),
    limits: options.limits,
    functions: await readFunctions(options),
    input: file === undefined ? undefined : await readInput(file, options.limits),
    documents: await openSource(options),
    output: options.output,
    paint: paintFor(process.stdout),
    print,
    report(error) {
      hadError = true;
      printDiagnostic(error);
    },
  });

  const { isTTY } = process.stdin;
  const lines = isTTY ? openTerminal(session) : createInterface({ input: process.stdin, crlfDelay: Infinity });
  let isOpen = true;
  lines.on("close", () => (isOpen = false));
  const prompt = (): void => {
    if (!isTTY || !isOpen) return;
    lines.setPrompt(promptOf(session));
    lines.prompt(true);
  };
  prompt();
  for await (const line of lines) {
    await session.enter(line);
    if (session.hasEnded) break;
    prompt();
  }
  if (isTTY && !session.hasEnded) process.stderr.write("\n");
  lines.close();
  await session.enter("");
  // A person has seen the errors, but a script has only the status.
  return hadError && !isTTY ? EXIT.unusable : EXIT.ok;
}
