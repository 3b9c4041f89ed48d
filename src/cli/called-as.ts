// kubectl finds a plug-in, and what completes its words, by the names of their files.
import path from "node:path";

const FILE_NAME = path.parse(process.argv[1] ?? "").name;
const IS_PLUGIN = FILE_NAME === "kubectl-kwhen";

/** The name to run from the PATH. */
export const PROGRAM_NAME = IS_PLUGIN ? FILE_NAME : "kwhen";

/** What the user types. */
export const COMMAND_NAME = IS_PLUGIN ? "kubectl kwhen" : "kwhen";

/** The first word with which a shell asks for candidates. */
export const COMPLETE = "__complete";

/** Help or a hint, with its commands as this user would type them: those that are indented, quoted or in a pipe. */
export function asCalled(text: string): string {
  return IS_PLUGIN ? text.replaceAll(/(?<=^ +|`|\| |<\()kwhen(?= )/gm, COMMAND_NAME) : text;
}

/** If this run is to complete a command line: its words, up to the one at the cursor. */
export function wordsToComplete(): string[] | undefined {
  if (FILE_NAME === "kubectl_complete-kwhen") return process.argv.slice(2);
  return process.argv[2] === COMPLETE ? process.argv.slice(3) : undefined;
}
