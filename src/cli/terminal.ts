import { styleText } from "node:util";
import type { Diagnostic } from "../base/diagnostics/error.js";
import { formatDiagnostic } from "../report/diagnostics.js";
import { printableLine, type Paint } from "../report/terminal.js";

/** Colour only on a terminal, and never with `NO_COLOR`. */
export function paintFor(stream: NodeJS.WriteStream): Paint {
  return (color, text) => styleText(color, text, { stream });
}

/** Results go to standard output. */
export function print(text: string): void {
  if (text) process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

/** All else goes to standard error. */
export function printDiagnostic(diagnostic: Diagnostic): void {
  process.stderr.write(`${formatDiagnostic(diagnostic, paintFor(process.stderr))}\n`);
}

export interface Progress {
  update(text: string): void;
  clear(): void;
}

const QUIET_MILLISECONDS = 700;

/** Says nothing for quick work. A terminal gets one line that is rewritten; a log gets a line now and then. */
export function startProgress(): Progress {
  const { stderr } = process;
  let nextAt = Date.now() + QUIET_MILLISECONDS;
  let isShown = false;
  return {
    update(text) {
      if (Date.now() < nextAt) return;
      nextAt = Date.now() + (stderr.isTTY ? 100 : 5000);
      isShown = stderr.isTTY;
      const line = printableLine(text);
      stderr.write(isShown ? `\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}` : `${line}\n`);
    },
    clear() {
      if (isShown) stderr.write("\r\x1b[K");
      isShown = false;
    },
  };
}
