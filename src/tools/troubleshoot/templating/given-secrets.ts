import { Previewer } from "../../../base/secrets/preview.js";
import { isMap, Scalar } from "../../../base/values/data.js";
import type { TemplateInputs } from "./render.js";

export type Hide = (text: string) => string;

/** `--set password=123456` gives one of Go's integers. */
function withScalarsAsText(value: unknown): unknown {
  if (value instanceof Scalar) return String(value);
  if (Array.isArray(value)) return value.map(withScalarsAsText);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withScalarsAsText(item)]));
}

/** Hides the secrets among the variables and the values, which a spec may have put into any text. */
export function hidingGivenSecrets({ variables, values }: TemplateInputs): Hide {
  const previewer = new Previewer();
  previewer.learn(withScalarsAsText([variables, values]));
  return (text) => previewer.showPart({ text });
}
