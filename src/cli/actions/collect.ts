import { formatCollection } from "../../report/collection.js";
import { readSources } from "../../sources/node/inputs.js";
import { collect } from "../../tools/troubleshoot/collect/collect.js";
import { openLiveSource } from "../cluster.js";
import { EXIT } from "../exit.js";
import type { Action, ClusterFlags, OutputOptions, SpecInputOptions } from "../options.js";
import { printData } from "../output.js";
import { readSpecInputs } from "../spec-inputs.js";
import { paintFor, print } from "../terminal.js";

interface Options extends OutputOptions, ClusterFlags, SpecInputOptions {
  readonly to: string;
  readonly wholeObjects?: boolean;
}

export const run: Action<Options> = async (specs, options) => {
  const [sources, inputs] = [await readSources(specs), await readSpecInputs(options)];
  const { to, wholeObjects } = options;
  const result = await collect(sources, await openLiveSource(options), { ...inputs, to, wholeObjects });
  if (options.output === "text") print(formatCollection(result, paintFor(process.stdout)));
  else printData(result, options.output);
  return result.missing.length === 0 ? EXIT.ok : EXIT.no;
};
