// Reads a `when`: as a template, as the analyzer's shorthand, or as the language, in that order.
import { attempt, diagnostic, isError, KwhenError, type Diagnostic } from "../../base/diagnostics/error.js";
import { replacing } from "../../base/diagnostics/fix.js";
import { wholeSpan, type Source, type Span } from "../../base/diagnostics/source.js";
import { shown, worded } from "../../base/diagnostics/wording.js";
import type { DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { showingRemoved, TROUBLESHOOT_DIALECT } from "../../dialects/template/index.js";
import type { CompileOptions } from "../../eval/program.js";
import { mapOfTypes, T, toType, type LateType } from "../../eval/types.js";
import type { Node } from "../../parser/ast.js";
import { print } from "../../parser/print.js";
import type { Reader, ReadSettings } from "../../rules/reader.js";
import { withSettings } from "../../rules/site-fields.js";
import { ExpressionSite, TemplateSite, type CheckedExpression } from "../../rules/sites.js";
import { findMismatch } from "./mismatch.js";
import type { Rules } from "./outcome-rules.js";
import type { Condition, Outcome, WrittenOutcome } from "./outcome.js";
import { listForms, lowerShorthand, lowerWritten, trimmed } from "./shorthands/shorthand.js";
import { heldKurlAction } from "./templating/kurl.js";
import { textSite } from "./text-site.js";

export function subjectType({ subject, names = {} }: Rules): LateType {
  const written = typeof subject === "string" ? names[subject] : subject;
  return (kinds) => (written ? toType(written, kinds) : mapOfTypes(names, kinds));
}

/** How the trees of an analyzer's conditions are checked and compiled. */
export function conditionOptions(rules: Rules, settings: ReadSettings): CompileOptions {
  const { names: variables, functions } = rules;
  return withSettings({ subject: subjectType(rules), variables, functions, condition: true }, settings);
}

/** A shorthand keeps Troubleshoot's answers, whatever a library calls its functions. */
export const asShorthand = (options: CompileOptions): CompileOptions => ({
  ...options,
  isShorthand: true,
  ownFunctions: undefined,
});

export function templateSite(
  source: Source,
  rules: Rules,
  { limits, kinds }: ReadSettings,
  node?: YamlNode,
  isMessage = true,
): TemplateSite {
  const own = rules.dialectOf?.(source) ?? TROUBLESHOOT_DIALECT;
  const dialect = isMessage ? { ...own, enter: showingRemoved } : own;
  const environment = { dialect, data: rules.template ?? T.any, limits, kinds };
  return new TemplateSite(node, rules.prepareTemplate?.(source) ?? source, environment);
}

/** What a template printed is never read as the language: collected data must not become code. */
export function readRendered(text: string, span: Span, rules: Rules): Node {
  const word = text.trim();
  if (word === "" || word === "true" || word === "false") return { type: "constant", value: word === "true", span };
  const tree = lowerShorthand(rules.shorthand, { name: span.source.name, text, origin: () => span });
  if (tree) return tree;
  const forms = listForms(["true", "false", ...(rules.shorthand?.forms ?? [])]);
  throw new KwhenError("type", worded`the template gives ${shown(word)}, which is not a condition`, {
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

/** For a `when` in the language, which may have been meant as a shorthand. */
function review({ tree, types, diagnostics }: CheckedExpression, source: Source, rules: Rules): readonly Diagnostic[] {
  const mayMismatch = !diagnostics.some(({ code }) => code === "syntax");
  const mismatch = mayMismatch ? findMismatch(tree, types, rules) : undefined;
  const first = mismatch ?? diagnostics.find(isError);
  if (!first) return diagnostics;
  const meant = !first.suggestion && translate(source.text, rules);
  if (meant) {
    const hint = replacing(`shorthands cannot be joined; write \`${meant}\``, trimmed(source).span, meant);
    return [diagnostic("error", first.code, first.message, { span: first.span, hint })];
  }
  const hint = rules.shorthand && `the shorthand here is ${listForms(rules.shorthand.forms)}`;
  const hinted = (found: Diagnostic): Diagnostic =>
    found.hint ? found : diagnostic(found.severity, found.code, found.message, { span: found.span, hint });
  return mismatch ? [mismatch] : diagnostics.map(hinted);
}

/** To a shorthand, the variable in `== wanted` would be a word like any other. A `when` that names one has none. */
function rulesWithVariables(when: string, rules: Rules, variables: DataMap = {}): Rules {
  const namesVariable = when.split(/[^\w./-]+/).some((word) => Object.hasOwn(variables, word) && !rules.names?.[word]);
  return namesVariable ? { ...rules, shorthand: undefined } : rules;
}

function readCondition(
  outcome: WrittenOutcome,
  rules: Rules,
  options: CompileOptions,
  reader: Reader,
): Condition | undefined {
  const { variables } = reader.settings;
  const node = rules.ignoresWhen?.includes(outcome.verdict) ? undefined : outcome.node?.get("when");
  if (node && reader.masks.touches(node)) return undefined;
  const wasRendered = node && heldKurlAction(node);
  if (!node || !(outcome.when || wasRendered)) {
    const text = rules.implied?.[outcome.verdict];
    if (text === undefined) return { form: "always" };
    const source = { name: "(default condition)", text, origin: outcome.node && (() => outcome.node!.keySpan) };
    return { form: "implied", site: new ExpressionSite(undefined, source, asShorthand(options)) };
  }
  const source = node.asSource();
  if (source.text.includes("{{")) {
    return { form: "template", site: reader.keep(templateSite(source, rules, reader.settings, node, false)) };
  }
  const own = rulesWithVariables(source.text, rules, variables);
  const lowered = attempt(() =>
    wasRendered ? readRendered(source.text, wholeSpan(source), rules) : lowerWritten(own.shorthand, source),
  );
  const environment = lowered
    ? asShorthand(options)
    : { ...options, review: (found: CheckedExpression) => review(found, source, own) };
  return {
    form: lowered ? "shorthand" : "expression",
    site: reader.keep(new ExpressionSite(node, source, environment, lowered)),
  };
}

/** The outcomes with their sites, which only the analyzer's settings give an environment. */
export function withSites(outcomes: readonly WrittenOutcome[], rules: Rules, reader: Reader): Outcome[] {
  const options = conditionOptions(rules, reader.settings);
  return outcomes.map((outcome) => {
    const condition = readCondition(outcome, rules, options, reader);
    const node = outcome.node?.get("message");
    const isTemplate = rules.template && outcome.message.includes("{{") && !(node && reader.masks.touches(node));
    const source = node?.asSource() ?? { name: "(message)", text: outcome.message };
    const messageSite = isTemplate ? reader.keep(templateSite(source, rules, reader.settings, node)) : undefined;
    const messageExpression = outcome.node && textSite(outcome.node.get("messageExpression"), options, reader);
    return { ...outcome, condition, messageSite, messageExpression };
  });
}
