import { KwhenError } from "../base/diagnostics/error.js";

/** The codes with which commands say that their operands hold nothing for them. */
const FOUND_NOTHING = ["nothing-to-check", "empty", "not-a-csv"];

/** An unpacked bundle may hold specs, so it is taken for a mistake only once the command has found nothing in it. */
export async function blameBundle(error: unknown, operands: readonly string[]): Promise<never> {
  if (error instanceof KwhenError && FOUND_NOTHING.includes(error.code)) {
    operands.forEach((await import("../sources/node/open.js")).refuseBundleFolder);
  }
  throw error;
}
