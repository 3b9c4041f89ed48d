import type { LibraryOptions } from "../rules/load.js";
import { readSources } from "../sources/node/inputs.js";
import type { TemplateInputs } from "../tools/troubleshoot/templating/render.js";
import { readHelmValues } from "./helm-values.js";
import { readLibraries } from "./libraries.js";
import type { SpecInputOptions } from "./options.js";
import { readVariables } from "./values.js";

export async function readSpecInputs(options: SpecInputOptions): Promise<TemplateInputs & LibraryOptions> {
  const { limits } = options;
  return {
    limits,
    ...(await readLibraries(options)),
    namespace: options.namespace,
    variables: readVariables(options),
    values: readHelmValues(await readSources(options.values ?? [], limits), options.set ?? [], limits),
  };
}
