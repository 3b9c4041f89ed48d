// The fields that are sites. They stand apart, so that a tool without any does not load the language.
import type { Source } from "../base/diagnostics/source.js";
import type { YamlNode } from "../base/yaml/node.js";
import { declarationsOf } from "../eval/types.js";
import { parsed, text, type Field } from "./fields.js";
import { functionsOf } from "./library.js";
import type { Reader, ReadSettings } from "./reader.js";
import { ExpressionSite, TemplateSite, type ExpressionEnvironment, type TemplateEnvironment } from "./sites.js";

/** An expression, whatever YAML makes of it: `when: false` is one. It may also use the caller's variables. */
export function expression(environment: ExpressionEnvironment = {}): Field<ExpressionSite | undefined> {
  return parsed("expression", (source, node, reader) =>
    reader.keep(new ExpressionSite(node, source, withSettings(environment, reader.settings))),
  );
}

/** A name of the environment's own wins over a variable. */
export function withSettings(environment: ExpressionEnvironment, settings: ReadSettings): ExpressionEnvironment {
  const variables = { ...declarationsOf(settings.variables ?? {}), ...environment.variables };
  return {
    ...environment,
    variables,
    ownFunctions: () => functionsOf(settings),
    kinds: settings.kinds,
    limits: settings.limits,
  };
}

export function template(environment: TemplateEnvironment): Field<TemplateSite | undefined> {
  const keep = (source: Source, node: YamlNode, reader: Reader): TemplateSite =>
    reader.keep(
      new TemplateSite(node, source, { ...environment, limits: reader.settings.limits, kinds: reader.settings.kinds }),
    );
  return parsed("template", keep, text);
}
