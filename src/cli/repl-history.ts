import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { hideSecretsInText } from "../base/secrets/secrets-in-text.js";

export const HISTORY_SIZE = 1000;
const OWNER_ONLY = 0o600;

export function historyFile({ KWHEN_HISTORY, XDG_STATE_HOME }: NodeJS.ProcessEnv): string {
  return KWHEN_HISTORY || path.join(XDG_STATE_HOME || path.join(os.homedir(), ".local", "state"), "kwhen", "history");
}

/** The latest lines, oldest first. Makes the file, and closes one that was there to all but its owner. */
export function openHistory(file: string): string[] {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.appendFileSync(file, "", { mode: OWNER_ONLY });
  // It may be the null device, which keeps nothing and belongs to all.
  if (!fs.statSync(file).isFile()) return [];
  fs.chmodSync(file, OWNER_ONLY);
  const lines = fs.readFileSync(file, "utf8").split("\n").filter(Boolean);
  const kept = lines.slice(-HISTORY_SIZE);
  if (kept.length < lines.length) fs.writeFileSync(file, `${kept.join("\n")}\n`);
  return kept;
}

/** Appending lets several sessions share the file. A line that seems to hold a credential is left out. */
export function addToHistory(file: string, line: string): void {
  if (line.trim() && hideSecretsInText(line) === line) fs.appendFileSync(file, `${line}\n`, { mode: OWNER_ONLY });
}
