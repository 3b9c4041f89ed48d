// Reads an item of a spec as `analyze` does, but goes on past each mistake, and compiles what a run might not reach.
import { attempt, isError, KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { isMap, type DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { check } from "../../eval/check.js";
import { environmentOf, type CompileOptions } from "../../eval/program.js";
import { declarationsOf } from "../../eval/types.js";
import type { Node } from "../../parser/ast.js";
import { parse } from "../../parser/parse.js";
import { findAnalyzer, isExcluded, type Check } from "../../tools/troubleshoot/check.js";
import {
  conditionOptions,
  readCondition,
  readTemplate,
  rulesWithVariables,
  type Condition,
} from "../../tools/troubleshoot/condition.js";
import type { AnalyzerDeclaration, Rules } from "../../tools/troubleshoot/declaration.js";
import { COMMON_FIELDS, readFields, readList, type Field } from "../../tools/troubleshoot/fields.js";
import { readOutcome, type Outcome } from "../../tools/troubleshoot/outcome.js";
import { listForms } from "../../tools/troubleshoot/shorthands/shorthand.js";
import type { SpecItem } from "../../tools/troubleshoot/spec.js";
import { outcomeChoice } from "./choice.js";
import type { LintedAnalyzer, LintedOutcome, Reading } from "./model.js";

const NO_SUCH_KEY = "\0";

/** Reports all that the checker finds, and says whether the tree would compile. */
function compiles(tree: Node, options: CompileOptions, reading: Reading, hint?: string): boolean {
  const { diagnostics } = check(tree, environmentOf(options), options.condition);
  for (const diagnostic of diagnostics) reading.report({ ...diagnostic, hint: diagnostic.hint ?? hint });
  return !diagnostics.some(isError);
}

/** Reading a setting stops at its first mistake, so its parts are tried one by one. */
function reportSetting(field: Field, node: YamlNode, reading: Reading): void {
  if (field.item && Array.isArray(node.value)) {
    for (const item of node.items()) reportSetting(field.item, item, reading);
  } else if (field.fields && !field.item && isMap(node.value)) {
    for (const [name, part] of Object.entries(field.fields)) reportSetting(part, node.get(name), reading);
  } else if (!reading.masks.touches(node)) reading.attempt(node, () => field.read(node));
}

/** A setting that cannot be read gets its empty value, and is among the `unknown`. */
function readSettings(
  { fields }: AnalyzerDeclaration,
  node: YamlNode,
  reading: Reading,
): { settings: DataMap; unknown: string[] } {
  const settings: DataMap = {};
  const unknown: string[] = [];
  for (const [name, field] of Object.entries<Field>({ ...fields, ...COMMON_FIELDS })) {
    const written = node.get(name);
    const value = attempt(() => field.read(written));
    if (value instanceof KwhenError) reportSetting(field, written, reading);
    // Text is text whatever a template puts in it, but a pattern or an expression is not known.
    const isMasked = typeof value !== "string" && !Object.hasOwn(COMMON_FIELDS, name) && reading.masks.touches(written);
    const isUnknown = value instanceof KwhenError || isMasked;
    if (isUnknown) unknown.push(name);
    settings[name] = isUnknown ? field.read(node.get(NO_SUCH_KEY)) : value;
    if (field.label === "expression" && settings[name]) {
      const { limits } = reading.settings;
      const tree = reading.attempt(written, () => parse(settings[name] as Source, limits));
      if (tree) compiles(tree, { variables: declarationsOf(reading.settings.variables), limits }, reading);
    }
  }
  return { settings, unknown };
}

/** Null if they depend on a setting that is unknown. */
function rulesOf(
  { rules }: AnalyzerDeclaration,
  settings: DataMap,
  unknown: readonly string[],
): Rules | undefined | null {
  if (typeof rules !== "function") return rules;
  let isGuess = false;
  const watched = { ...settings };
  for (const name of unknown) {
    Object.defineProperty(watched, name, {
      get() {
        isGuess = true;
        return settings[name];
      },
    });
  }
  const found = rules(watched as Check["settings"]);
  return isGuess ? null : found;
}

function readWhen(outcome: Outcome, rules: Rules, options: CompileOptions, reading: Reading): Condition | undefined {
  const { limits, variables } = reading.settings;
  const node = outcome.node!.get("when");
  if (reading.masks.touches(node) && !rules.ignoresWhen?.includes(outcome.verdict)) return undefined;
  const condition = reading.attempt(node, () =>
    readCondition(outcome, rulesWithVariables(outcome, rules, variables), limits),
  );
  if (condition?.form === "template" && rules.template) {
    reading.templates.push({ template: condition.template, shape: rules.template });
  }
  const forms = rules.shorthand && listForms(rules.shorthand.forms);
  const hint = forms && `the shorthand here is ${forms}`;
  return condition && "tree" in condition && !compiles(condition.tree, options, reading, hint) ? undefined : condition;
}

function readMessage(node: YamlNode, rules: Rules, reading: Reading): void {
  const shape = rules.template;
  if (!shape || !node.spelling.includes("{{") || reading.masks.touches(node)) return;
  const template = reading.attempt(node, () => readTemplate(node.asSource(), rules, reading.settings.limits));
  if (template) reading.templates.push({ template, shape });
}

export function readAnalyzer(item: SpecItem, reading: Reading): LintedAnalyzer | undefined {
  const { masks } = reading;
  const analyzer = reading.attempt(item.node, () => findAnalyzer(item, reading.settings.analyzers));
  if (!analyzer) return undefined;
  const node = item.node.get(analyzer.kind);
  const span = node.keySpan;
  if (!reading.attempt(node, () => readFields({}, node))) return undefined;
  const isLeftOut = !masks.touches(node.get("exclude")) && reading.attempt(node, () => isExcluded(item, analyzer));

  const { settings, unknown } = readSettings(analyzer, node, reading);
  const rules = rulesOf(analyzer, settings, unknown);
  const general = conditionOptions(rules ?? {}, reading.settings.limits);
  const options = { ...general, variables: { ...declarationsOf(reading.settings.variables), ...general.variables } };

  const entries = reading.attempt(node, () => readList(node.get("outcomes")));
  const outcomes = (entries ?? []).flatMap((entry): LintedOutcome[] => {
    const outcome = reading.attempt(entry, () => readOutcome(entry));
    if (!outcome) return [];
    const written = outcome.node!;
    if (rules) readMessage(written.get("message"), rules, reading);
    const condition = rules ? readWhen(outcome, rules, options, reading) : undefined;
    return [{ ...outcome, node: written, span: outcome.when ? written.get("when").span : written.keySpan, condition }];
  });

  const hasAllOutcomes = outcomes.length === entries?.length && !masks.reshapes(node);
  const isOptional = (outcome: LintedOutcome): boolean =>
    masks.reshapes(outcome.node.parent!) ||
    ![outcome.span, outcome.node.keySpan].every((part) => masks.inSameBlock(part, span));
  const choice = rules
    ? outcomeChoice({ span, rules, options, outcomes, isWhole: hasAllOutcomes, isOptional })
    : undefined;
  if (choice) reading.choices.push(choice);
  return {
    item,
    analyzer,
    node,
    settings: settings as Check["settings"],
    title: "",
    isStrict: false,
    rules: rules ?? undefined,
    outcomes,
    isWhole: hasAllOutcomes && unknown.length === 0 && !isLeftOut,
    choice,
    reading,
  };
}
