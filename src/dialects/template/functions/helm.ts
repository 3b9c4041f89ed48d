import { relayed } from "../../../base/diagnostics/wording.js";
import { renderError } from "../errors.js";
import { Dict } from "../values/types.js";
import { templateFunction, type TemplateFunction } from "./define.js";
import { listOrError, mapOrError, readJson, readYaml } from "./documents.js";
import { leftOut } from "./left-out.js";

export const LEFT_OUT_OF_HELM: readonly TemplateFunction[] = leftOut(["toToml", "fromToml"], "kwhen has no TOML");

export const HELM_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction("include", ["name:string", "dot:any"], "The output of a named template.", (name, dot, context) =>
    context.include(name, dot ?? undefined),
  ),
  templateFunction("tpl", ["text:string", "dot:any"], "Renders text as a template.", (text, dot, context) =>
    context.renderText(text, dot ?? undefined),
  ),
  templateFunction(
    "required",
    ["message:string", "value:any"],
    'Fails if the value is nil or `""`.',
    (message, value) => {
      if (value == null || value === "")
        throw renderError(relayed(message), "set the value that the template requires");
      return value;
    },
  ),
  templateFunction(
    "lookup",
    ["apiVersion:string", "kind:string", "namespace:string", "name:string"],
    "An empty map, as Helm gives when it has no cluster.",
    () => new Dict(),
  ),
  templateFunction(
    "fromJson",
    ["text:string"],
    "Reads a map; a failure is under its key `Error`.",
    (text, { budget }) => mapOrError(readJson(text, budget)),
  ),
  templateFunction(
    "fromJsonArray",
    ["text:string"],
    "Reads a list; a failure is its one element.",
    (text, { budget }) => listOrError(readJson(text, budget)),
  ),
  templateFunction(
    "fromYamlArray",
    ["text:string"],
    "Reads a list; a failure is its one element.",
    (text, { budget }) => listOrError(readYaml(text, budget)),
  ),
];
