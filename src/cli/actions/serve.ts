import { printableLine } from "../../report/terminal.js";
import { readSources } from "../../sources/node/inputs.js";
import { PatchHooks } from "../../tools/clusterapi/patch/hooks.js";
import { serveHooks, type ServeOptions } from "../../tools/clusterapi/serve/server.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { readLibraries } from "../libraries.js";
import type { LibraryFlag, OutputOptions } from "../options.js";
import { printData } from "../output.js";
import { untilStopped } from "../stop-signal.js";
import { print, printDiagnostic, printNote } from "../terminal.js";
import { HookThreads } from "../threads/hook-threads.js";

function log(line: string): void {
  printNote(`${new Date().toISOString()} ${printableLine(line)}`);
}

export async function run(files: string[], options: OutputOptions & ServeOptions & LibraryFlag): Promise<ExitStatus> {
  const { limits } = options;
  const inputs = { sources: await readSources(files, limits), ...(await readLibraries(options)), limits };
  const hooks = new PatchHooks(inputs.sources, inputs);
  const { url, handlers, diagnostics, close } = await serveHooks(hooks, new HookThreads(inputs), { ...options, log });
  const stopped = untilStopped();
  diagnostics.forEach(printDiagnostic);
  if (options.output === "text") print(`Serving ${handlers.join(", ")} at ${printableLine(url)}`);
  else printData({ url, handlers }, options.output);
  log(`${await stopped}: finishing the requests under way`);
  await close();
  return EXIT.ok;
}
