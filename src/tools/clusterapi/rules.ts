// The templates and expressions in a manifest.
import { attempt, isError, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { lineText, locate, spanText, wholeSpan, type Source } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { hideSecretsInText } from "../../base/secrets/secrets-in-text.js";
import { isMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { parseYaml } from "../../base/yaml/parse.js";
import { compileTemplate, type Dialect, type Template } from "../../dialects/template/index.js";
import { check } from "../../eval/check.js";
import { environmentOf, Program, type CompileOptions } from "../../eval/program.js";
import { T, type Type } from "../../eval/types.js";
import { parse } from "../../parser/parse.js";
import type { Reader } from "./reader.js";

export interface TemplateNames {
  /** The keys that its data can have. */
  readonly names: readonly string[];
  /** In a loop, where the fields of an element are keys too. */
  readonly hasOtherNames?: boolean;
  /** What is known of the values under those keys. */
  readonly types?: Readonly<Record<string, Type>>;
}

export interface TemplateRule extends TemplateNames {
  readonly kind: "template";
  readonly source: Source;
  readonly template: Template;
}

export interface ExpressionRule {
  readonly kind: "expression";
  readonly source: Source;
  /** What it was compiled with, its names among them. */
  readonly options: CompileOptions;
  readonly program: Program;
}

export type Rule = TemplateRule | ExpressionRule;

/** The type of `.` in every expression here. */
const OBJECT: Type = {
  ...T.map({ apiVersion: T.text, kind: T.text, metadata: T.map(), spec: T.any, status: T.any }),
  needsPath: true,
};

/** YAML takes an unquoted `{{ .name }}` for a map in a map. This is the text that was meant. */
export function unquotedTemplate(node: YamlNode): Source | undefined {
  const { span } = node;
  if (!isMap(node.value) || !spanText(span).startsWith("{{")) return undefined;
  return {
    name: span.source.name,
    text: spanText(span),
    origin: (start, end) => ({ ...span, start: span.start + start, end: span.start + end }),
  };
}

/** A field's text. Undefined if there is no such field, or if it holds no text, which is reported. */
export function ruleSource(node: YamlNode, reader: Reader): Source | undefined {
  return node.value != null && reader.requiredText(node) ? node.asSource() : undefined;
}

export function readTemplate(
  source: Source | undefined,
  dialect: Dialect,
  names: TemplateNames,
  reader: Reader,
): TemplateRule | undefined {
  const template =
    source && reader.attempt(wholeSpan(source), () => compileTemplate(source, { dialect, limits: reader.limits }));
  return template && reader.keep({ kind: "template", source, template, ...names });
}

export function readExpression(
  node: YamlNode,
  names: Pick<CompileOptions, "variables" | "condition">,
  reader: Reader,
): ExpressionRule | undefined {
  // `when: false` is an expression, whatever YAML makes of it.
  const source = ["boolean", "number"].includes(typeof node.value) ? node.asSource() : ruleSource(node, reader);
  if (!source) return undefined;
  const options = { ...names, subject: OBJECT, limits: reader.limits };
  const program = reader.attempt(wholeSpan(source), () => {
    const tree = parse(source, reader.limits);
    const { diagnostics } = check(tree, environmentOf(options), names.condition ?? false);
    for (const diagnostic of diagnostics) reader.diagnostics.push(diagnostic);
    return diagnostics.some(isError) ? undefined : new Program(tree, options);
  });
  return program && reader.keep({ kind: "expression", source, options, program });
}

/** A template's output as YAML. It is in no file, so a mistake in it is shown at the template. */
export function parseRendered({ source }: TemplateRule, text: string, limits: Limits): unknown {
  const output = { name: "the output", text };
  const value = attempt(() => parseYaml(output, limits));
  if (!(value instanceof KwhenError)) return value;
  const line = value.span && lineText(output, locate(value.span).line);
  const where = line ? `, at ${quote(hideSecretsInText(line))}` : "";
  const hint =
    value.code === "yaml" ? "pipe a value through `quote` or `toJson`, so that it stays one value" : value.hint;
  throw new KwhenError(value.code, `the template's output is refused${where}: ${value.message}`, {
    span: wholeSpan(source),
    hint,
  });
}
