import { readSources } from "../sources/node/inputs.js";
import type { TemplateInputs } from "../tools/troubleshoot/templating/render.js";
import { readHelmValues } from "./helm-values.js";
import type { SpecInputOptions } from "./options.js";
import { readVariables } from "./values.js";

export async function readSpecInputs(options: SpecInputOptions): Promise<TemplateInputs> {
  return {
    variables: readVariables(options.var),
    values: readHelmValues(await readSources(options.values ?? []), options.set ?? []),
  };
}
