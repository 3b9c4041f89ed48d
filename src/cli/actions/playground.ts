import { readBuiltFile } from "../built-files.js";
import { EXIT } from "../exit.js";
import type { Action, OutputOptions } from "../options.js";
import { printData } from "../output.js";
import { servePlayground } from "../playground-server.js";
import { untilStopped } from "../stop-signal.js";
import { print } from "../terminal.js";

/** The same each time, as a browser keeps the rules by the page's address. */
const DEFAULT_PORT = 8642;

export const run: Action<OutputOptions & { readonly port?: number }> = async (_, { port = DEFAULT_PORT, output }) => {
  const { url, close } = await servePlayground((name) => readBuiltFile(`playground/${name}`), port);
  const stopped = untilStopped();
  if (output === "text") print(`The playground is at ${url} (Ctrl-C stops it)`);
  else printData({ url }, output);
  await stopped;
  close();
  return EXIT.ok;
};
