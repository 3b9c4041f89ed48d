import { relayed } from "../../../base/diagnostics/wording.js";
import { renderError } from "../errors.js";
import { Dict, type Value } from "../values/types.js";
import { templateFunction, type TemplateFunction } from "./define.js";
import { listReader, mapReader } from "./documents.js";
import { leftOut } from "./left-out.js";

export const LEFT_OUT_OF_HELM: readonly TemplateFunction[] = leftOut(["toToml", "fromToml"], "kwhen has no TOML");

function required(message: string, value: Value): Value {
  if (value == null || value === "") throw renderError(relayed(message), "set the value that the template requires");
  return value;
}

export const HELM_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction("include", ["name:string", "dot:any"], "The output of a named template.", (name, dot, _, context) =>
    context.include(name, dot ?? undefined),
  ),
  templateFunction("tpl", ["text:string", "dot:any"], "Renders text as a template.", (text, dot, _, context) =>
    context.renderText(text, dot ?? undefined),
  ),
  templateFunction("required", ["message:string", "value:any"], 'Fails if the value is nil or `""`.', required),
  templateFunction(
    "lookup",
    ["apiVersion:string", "kind:string", "namespace:string", "name:string"],
    "An empty map, as Helm gives when it has no cluster.",
    () => new Dict(),
  ),
  mapReader("fromJson", "json"),
  listReader("fromJsonArray", "json"),
  listReader("fromYamlArray", "yaml"),
];
