import fs from "node:fs";
import { styleText } from "node:util";
import type { Diagnostic } from "../base/diagnostics/error.js";
import { formatDiagnostic } from "../report/diagnostics.js";
import { escapeWorkflowCommands, type Paint } from "../report/terminal.js";
import { EXIT } from "./exit.js";

/** Colour only on a terminal, and never with `NO_COLOR`. */
export function paintFor(stream: NodeJS.WriteStream): Paint {
  return (color, text) => styleText(color, text, { stream });
}

type Stream = typeof process.stdout | typeof process.stderr;

export const isFile = ({ fd }: Stream): boolean => fs.fstatSync(fd).isFile();

/** `kwhen ... | head` closes a pipe early, which is no fault. Standard error may close before the verdict is known. */
export function handleWriteError(stream: Stream, error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return stream === process.stdout ? process.exit() : undefined;
  if (stream === process.stdout) printNote(`error: cannot write the result: ${error.message}`);
  process.exit(EXIT.unusable);
}

function writeLines(stream: Stream, text: string): void {
  if (text) write(stream, text.endsWith("\n") ? text : `${text}\n`);
}

function write(stream: Stream, data: string | Uint8Array): void {
  if (!isFile(stream)) return void stream.write(data);
  try {
    // Node's stream for a file makes one attempt, and drops in silence what did not fit.
    fs.writeFileSync(stream.fd, data);
  } catch (error) {
    handleWriteError(stream, error as Error);
  }
}

/** Results go to standard output. */
export function print(text: string): void {
  printVerbatim(escapeWorkflowCommands(text));
}

/** As `print`, but GitHub Actions will obey the workflow commands in it. */
export function printVerbatim(text: string): void {
  writeLines(process.stdout, text);
}

/** For a file's own bytes, to which nothing may be added. */
export function printBytes(bytes: Uint8Array): void {
  write(process.stdout, bytes);
}

/** All else goes to standard error. */
export function printNote(text: string): void {
  writeLines(process.stderr, escapeWorkflowCommands(text));
}

export function printDiagnostic(diagnostic: Diagnostic): void {
  printNote(formatDiagnostic(diagnostic, paintFor(process.stderr)));
}
