// Reads a `when`: as a template, as the analyzer's shorthand, or as the language, in that order.
import { attempt, isError, KwhenError, type Diagnostic } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { wholeSpan, type Source, type Span } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import type { DataMap } from "../../base/values/data.js";
import { compileTemplate, TROUBLESHOOT_DIALECT, type Template } from "../../dialects/template/index.js";
import { check } from "../../eval/check.js";
import { environmentOf, type CompileOptions } from "../../eval/program.js";
import { T, type Type } from "../../eval/types.js";
import type { Node } from "../../parser/ast.js";
import { parse } from "../../parser/parse.js";
import { print } from "../../parser/print.js";
import type { Rules } from "./declaration.js";
import { refuseKotsTemplate } from "./kots.js";
import { findMismatch } from "./mismatch.js";
import type { Outcome } from "./outcome.js";
import { listForms, lowerShorthand } from "./shorthands/shorthand.js";

export type Condition =
  | { readonly form: "always" }
  | { readonly form: "template"; readonly template: Template; readonly span: Span }
  /** `implied` is the analyzer's own condition for an outcome whose `when` is absent or not read. */
  | { readonly form: "shorthand" | "expression" | "implied"; readonly tree: Node };

export function subjectType({ subject, names = {} }: Rules): Type {
  return (typeof subject === "string" ? names[subject] : subject) ?? T.map({ ...names });
}

/** How the trees of an analyzer's conditions are checked and compiled. */
export function conditionOptions(rules: Rules, limits: Limits): CompileOptions {
  return { subject: subjectType(rules), variables: rules.names, functions: rules.functions, condition: true, limits };
}

export function readTemplate(source: Source, rules: Rules, limits: Limits): Template {
  return compileTemplate(rules.prepareTemplate?.(source) ?? source, { dialect: TROUBLESHOOT_DIALECT, limits });
}

/** What a template printed is never read as the language: collected data must not become code. */
export function readRendered(text: string, span: Span, rules: Rules): Node {
  const word = text.trim();
  if (word === "" || word === "true" || word === "false") return { type: "constant", value: word === "true", span };
  const tree = lowerShorthand(rules.shorthand, { name: span.source.name, text, origin: () => span });
  if (tree) return tree;
  const forms = listForms(["true", "false", ...(rules.shorthand?.forms ?? [])]);
  throw new KwhenError("type", `the template gives ${quote(word)}, which is not a condition`, {
    span,
    hint: `it must give one of: ${forms}. Wrap a value in \`{{ if ... }}true{{ end }}\``,
  });
}

/** For shorthands joined by `and` or `or`, as in `== eks or == gke`: the same in the language. */
function translate(text: string, rules: Rules): string | undefined {
  const pieces = text.split(/\s(and|or|&&|\|\|)\s/);
  const translated = pieces.map((piece, index) => {
    const tree = index % 2 === 0 && lowerShorthand(rules.shorthand, { name: "", text: piece });
    return index % 2 === 1 ? piece : tree && (tree.type === "logic" ? `(${print(tree)})` : print(tree));
  });
  return pieces.length > 1 && translated.every(Boolean) ? translated.join(" ") : undefined;
}

/** The checker's own findings are left for whoever compiles the tree, unless the text was meant as shorthand. */
function readExpression(source: Source, rules: Rules, limits: Limits): Node {
  const explained = ({ code, message, span, suggestion }: Diagnostic): KwhenError | undefined => {
    const meant = !suggestion && translate(source.text, rules);
    return meant
      ? new KwhenError(code, message, { span, hint: `shorthands cannot be joined; write \`${meant}\`` })
      : undefined;
  };
  const tree = attempt(() => parse(source, limits));
  if (tree instanceof KwhenError) throw explained(tree) ?? tree;
  const { types, diagnostics } = check(tree, environmentOf(conditionOptions(rules, limits)), true);
  const errors = diagnostics.filter(isError);
  const mismatch = errors.some(({ code }) => code === "type") ? undefined : findMismatch(tree, types, rules);
  const first = mismatch ?? errors[0];
  const error = (first && explained(first)) ?? mismatch;
  if (error) throw error;
  return tree;
}

/** To a shorthand, the variable in `== wanted` would be a word like any other. A `when` that names one has none. */
export function rulesWithVariables({ when }: Outcome, rules: Rules, variables: DataMap): Rules {
  const namesVariable = when.split(/[^\w./-]+/).some((word) => Object.hasOwn(variables, word) && !rules.names?.[word]);
  return namesVariable ? { ...rules, shorthand: undefined } : rules;
}

/** `wasRendered` says that kURL's pass over the whole file wrote part of the `when`. */
export function readCondition(outcome: Outcome, rules: Rules, limits: Limits, wasRendered = false): Condition {
  const node = outcome.node?.get("when");
  if (!node || rules.ignoresWhen?.includes(outcome.verdict) || !(outcome.when || wasRendered)) {
    const text = rules.implied?.[outcome.verdict];
    if (text === undefined) return { form: "always" };
    const source = { name: "(default condition)", text, origin: outcome.node && (() => outcome.node!.keySpan) };
    return { form: "implied", tree: parse(source, limits) };
  }
  refuseKotsTemplate(node);
  const source = node.asSource();
  const span = wholeSpan(source);
  if (source.text.includes("{{")) return { form: "template", template: readTemplate(source, rules, limits), span };
  const tree = wasRendered ? readRendered(source.text, span, rules) : lowerShorthand(rules.shorthand, source);
  return tree ? { form: "shorthand", tree } : { form: "expression", tree: readExpression(source, rules, limits) };
}
