import { printableLine } from "../report/terminal.js";
import { printNote } from "./terminal.js";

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
      if (isShown) stderr.write(`\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}`);
      else printNote(line);
    },
    clear() {
      if (isShown) stderr.write("\r\x1b[K");
      isShown = false;
    },
  };
}
