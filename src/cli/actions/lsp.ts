import { createConnection } from "vscode-languageserver/node";
import type { ExitStatus } from "../exit.js";
import type { RunLimits } from "../options.js";
import { serve } from "../lsp/server.js";
import { printNote } from "../terminal.js";

declare const KWHEN_VERSION: string;

/** The connection ends the process, when the editor says so or goes away. */
export async function run(_: string[], { limits }: RunLimits): Promise<ExitStatus> {
  if (process.stdin.isTTY) printNote("This waits for an editor: docs/editors.md has the set-up. Ctrl-C ends it.");
  serve(createConnection(process.stdin, process.stdout), KWHEN_VERSION, limits);
  return new Promise(() => {});
}
