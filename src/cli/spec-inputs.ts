import type { LibraryOptions } from "../rules/load.js";
import type { TemplateInputs } from "../tools/troubleshoot/templating/render.js";
import { readHelmValues, readValueFiles } from "./helm-values.js";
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
    values: readHelmValues(await readValueFiles(options.values ?? [], limits), options.set ?? [], limits),
  };
}
