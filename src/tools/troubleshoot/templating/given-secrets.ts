import { Previewer } from "../../../base/secrets/preview.js";
import type { TemplateInputs } from "./render.js";

export type Hide = (text: string) => string;

/** `--set password=123456` gives one of Go's integers, which is no plain data. */
function asPlainData(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asPlainData);
  if (typeof value !== "object" || value === null) return value;
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return String(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asPlainData(item)]));
}

/** Hides the secrets among the variables and the values, which a spec may have put into any text. */
export function hidingGivenSecrets({ variables, values }: TemplateInputs): Hide {
  const previewer = new Previewer();
  previewer.learn(asPlainData([variables, values]));
  return (text) => previewer.showPart({ text });
}
