import { KwhenError } from "../../../base/diagnostics/error.js";
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { shorten } from "../../../base/diagnostics/wording.js";
import type { Dialect } from "../dialect.js";
import type { Name } from "../syntax/tree.js";
import { CLOCK_FUNCTIONS, DATE_FUNCTIONS } from "./dates.js";
import type { TemplateFunction } from "./define.js";
import { YAML_FUNCTIONS } from "./documents.js";
import { HELM_FUNCTIONS } from "./helm.js";
import { LEFT_OUT_FUNCTIONS } from "./left-out.js";

const HELM_SUBSTITUTES = new Map([
  ["toYaml", "write `toJson`: JSON is YAML too"],
  ["fromYaml", "if the text is JSON, write `fromJson`"],
  ["include", 'write `{{ template "name" . }}`'],
  ["required", 'write `{{ if not .value }}{{ fail "why" }}{{ end }}`'],
]);

/** Why a function that exists elsewhere is not here. */
function reasonForAbsence(name: string): string | undefined {
  const among = (functions: readonly TemplateFunction[]): TemplateFunction | undefined =>
    functions.find((declaration) => declaration.name === name);
  if (among(YAML_FUNCTIONS) ?? among(HELM_FUNCTIONS)) return "it is Helm's own, and no part of Sprig";
  if (among(CLOCK_FUNCTIONS) ?? among(DATE_FUNCTIONS)) return "its result can depend on the clock";
  return among(LEFT_OUT_FUNCTIONS)?.doc;
}

export function unknownFunction({ name, span }: Name, dialect: Dialect): KwhenError {
  const reason = reasonForAbsence(name);
  if (reason) {
    const hint = HELM_SUBSTITUTES.get(name) ?? "put the value into the data, or write it out";
    return new KwhenError("unknown-function", `${dialect.name} leave out \`${name}\`: ${reason}`, { span, hint });
  }
  const hint = didYouMean(name, dialect.functions.keys()) ?? `for a field, write \`.${shorten(name)}\``;
  return new KwhenError("unknown-function", `there is no function called \`${shorten(name)}\``, { span, hint });
}
