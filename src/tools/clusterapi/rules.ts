// The templates and expressions in a manifest.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { lineText, locate, wholeSpan, type Source, type Span } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { hideSecretsInText } from "../../base/secrets/secrets-in-text.js";
import { parseYaml } from "../../base/yaml/parse.js";
import type { Dialect } from "../../dialects/template/index.js";
import { T, type LateType, type Type, type TypeSpec } from "../../eval/types.js";
import type { GroupKind } from "../../kubernetes/object-name.js";
import { optional, required, type Field } from "../../rules/fields.js";
import { expression, template } from "../../rules/site-fields.js";
import type { ExpressionSite, TemplateSite } from "../../rules/sites.js";

/** The type of `.`: an object of a kind, which has its CRD's fields if that is at hand. */
export function objectOfKind(kind: GroupKind): LateType {
  return (kinds) => {
    const type = kinds.ofKind(kind);
    const fields = { apiVersion: T.text, kind: T.text, metadata: T.map(), spec: T.any, status: T.any };
    return {
      ...type,
      fields: type.open || !type.fields ? { ...fields, ...type.fields } : type.fields,
      open: false,
      needsPath: true,
    };
  };
}

/** An empty rule must not pass for none. */
export function expressionOver(
  subject: LateType,
  variables: Readonly<Record<string, TypeSpec>>,
  condition = false,
): Field<ExpressionSite | undefined> {
  return optional(required(expression({ subject, variables, condition })));
}

/** A name that the data lacks gives nothing, and is no error. */
export function templateOver(data: TypeSpec, dialect: Dialect): Field<TemplateSite | undefined> {
  return optional(required(template({ dialect, data, isLenient: true })));
}

/** The data of a template, of which only the keys are known. */
export const dataWith = (...names: string[]): Type => T.map(Object.fromEntries(names.map((name) => [name, T.any])));

/** A line of a template's output: its text, or its number if it may hold a secret. `rendered` may have more margin. */
function describeLine(span: Span, rendered: Source): string {
  const { line } = locate(span);
  const [margin, text] = [rendered.text.indexOf(span.source.text), lineText(span.source, line)];
  const isSecret = margin < 0 || rendered.holdsSecret!(margin + span.start, margin + span.end);
  return isSecret ? `its line ${line}` : quote(hideSecretsInText(text));
}

/** What a template made of `data`, as YAML. It is in no file, so a mistake in it is shown at the template. */
export function parseRendered(site: TemplateSite, data: unknown, text: string, limits: Limits): unknown {
  const output = { name: "the output", text };
  const value = attempt(() => parseYaml(output, limits));
  if (!(value instanceof KwhenError)) return value;
  const where = value.span ? `, at ${describeLine(value.span, site.template.renderSource(data))}` : "";
  const hint =
    value.code === "yaml" ? "pipe a value through `quote` or `toJson`, so that it stays one value" : value.hint;
  const message = `the template's output is refused${where}: ${value.message}`;
  throw new KwhenError(value.code, message, { span: wholeSpan(site.source), hint });
}
