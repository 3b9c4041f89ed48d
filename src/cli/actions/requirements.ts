import { KwhenError } from "../../base/diagnostics/error.js";
import { formatRequirements } from "../../report/requirements.js";
import { readSources } from "../../sources/node/inputs.js";
import { checkRequirements } from "../../tools/olm/check.js";
import { EXIT } from "../exit.js";
import type { Action, OutputOptions, SourceOptions } from "../options.js";
import { printData } from "../output.js";
import { openSource } from "../source.js";
import { paintFor, print } from "../terminal.js";

interface Options extends OutputOptions, SourceOptions {
  readonly namespace?: string;
  readonly installed?: boolean;
}

export const run: Action<Options> = async (files, options) => {
  const sources = await readSources(files, options.limits);
  const documents = await openSource(options);
  if (!documents) {
    throw new KwhenError("usage", "there is no cluster to check against", {
      hint: "name a support bundle or saved manifests with --from, or give --cluster",
    });
  }
  const result = await checkRequirements(sources, documents, options);
  if (options.output === "text") print(formatRequirements(result, paintFor(process.stdout)));
  else printData(result, options.output);
  return result.met ? EXIT.ok : EXIT.no;
};
