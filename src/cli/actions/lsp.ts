import { createConnection } from "vscode-languageserver/node";
import { serve } from "../lsp/server.js";
import { printNote } from "../terminal.js";

/** The connection ends the process, when the editor says so or goes away. */
export function run(version: string): void {
  if (process.stdin.isTTY) printNote("This waits for an editor: docs/editors.md has the set-up. Ctrl-C ends it.");
  serve(createConnection(process.stdin, process.stdout), version);
}
