// What the rules look at in a file, beside its sites: its specs, and the choices that its conditions make.
import { isError } from "../../base/diagnostics/error.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { RuleDocument } from "../../rules/document.js";
import type { Masks } from "../../rules/masks.js";
import type { ReadSettings } from "../../rules/reader.js";
import type { Site } from "../../rules/sites.js";
import { HELM_CHART_PROXY } from "../../tools/clusterapi/chart/proxy.js";
import type { Check, SpecItem } from "../../tools/troubleshoot/check.js";
import { conditionOptions } from "../../tools/troubleshoot/condition.js";
import type { InTroubleshoot } from "../../tools/troubleshoot/in-troubleshoot.js";
import { analyzersIn } from "../../tools/troubleshoot/library-analyzers.js";
import type { Rules } from "../../tools/troubleshoot/outcome-rules.js";
import type { Condition, WrittenOutcome } from "../../tools/troubleshoot/outcome.js";
import { TROUBLESHOOT_GROUP, type Spec } from "../../tools/troubleshoot/spec.js";
import {
  loneChoice,
  outcomeChoice,
  versionMapChoice,
  type Choice,
  type LintedOutcome,
  type OutcomeList,
} from "./choice.js";

export interface LintedAnalyzer extends Check {
  readonly item: SpecItem;
  readonly outcomes: readonly LintedOutcome[];
  /** It is not excluded, all its settings and outcomes could be read, and no template may add or drop one. */
  readonly isWhole: boolean;
  /** Undefined if it ignores its outcomes, or a bad setting leaves open how they are read. */
  readonly choice: Choice | undefined;
  /** Undefined if Troubleshoot has no such analyzer in this list. */
  readonly original: InTroubleshoot | undefined;
  readonly masks: Masks;
  readonly readWith: ReadSettings;
}

export interface LintedSpec extends Spec {
  readonly analyzers: readonly LintedAnalyzer[];
  readonly masks: Masks;
}

const isSound = ({ diagnostics }: Site): boolean => !diagnostics.some(isError);

function lintedOutcome(written: WrittenOutcome, condition: Condition | undefined): LintedOutcome {
  const span = written.when ? written.node!.get("when").span : written.node!.keySpan;
  const isKnown = condition && (condition.form === "always" || isSound(condition.site));
  return { span, ...written, node: written.node!, condition: isKnown ? condition : undefined };
}

/** The outcomes under `node`. */
function outcomeList(
  node: YamlNode,
  outcomes: readonly LintedOutcome[],
  masks: Masks,
): Omit<OutcomeList, "rules" | "options"> {
  const isWhole = outcomes.length === node.get("outcomes").items().length && !masks.reshapes(node);
  const isOptional = (outcome: LintedOutcome): boolean =>
    masks.reshapes(outcome.node.parent!) ||
    ![outcome.span, outcome.node.keySpan].every((part) => masks.inSameBlock(part, node.keySpan));
  return { span: node.keySpan, outcomes, isWhole, isOptional };
}

function lintedAnalyzer(item: SpecItem, check: Check, masks: Masks, readWith: ReadSettings): LintedAnalyzer {
  const { node, rules, settings, unknown } = check;
  const outcomes = settings.outcomes.map((written, index) => lintedOutcome(written, check.outcomes[index]?.condition));
  const list = outcomeList(node, outcomes, masks);
  const hasAllOutcomes = list.isWhole && !unknown.includes("outcomes");
  const choice =
    rules && outcomeChoice({ rules, options: conditionOptions(rules, readWith), ...list, isWhole: hasAllOutcomes });
  // Of those that work in any list, Troubleshoot has at most the one for a cluster.
  const original = item.scope === "host" && check.analyzer.scope === "any" ? undefined : check.analyzer.inTroubleshoot;
  const isWhole = hasAllOutcomes && unknown.length === 0 && !item.isExcluded;
  // V8 is slow to add keys to an object that starts with a spread.
  return { original, item, isWhole, choice, masks, readWith, ...check, outcomes };
}

/** Undefined for a document of another tool. */
export function specIn(document: RuleDocument): Spec | undefined {
  return document.kind.group === TROUBLESHOOT_GROUP ? (document as RuleDocument<Spec>).partialValue : undefined;
}

/** It checks every condition of the spec. */
export function lintedSpec(document: RuleDocument): LintedSpec | undefined {
  const [{ masks, settings: readWith }, spec] = [document, specIn(document)];
  if (!spec) return undefined;
  const analyzers = spec.items.flatMap((item) => (item.check ? lintedAnalyzer(item, item.check, masks, readWith) : []));
  return { ...spec, analyzers, masks };
}

function choicesInLibrary({ partialValue, masks, settings }: RuleDocument): Choice[] {
  return analyzersIn(partialValue).map(({ definition, rules }) => {
    const outcomes = definition!.outcomes.map((outcome) => lintedOutcome(outcome, outcome.condition));
    const list = outcomeList(definition!.node, outcomes, masks);
    const span = definition!.node.get("name").span;
    return outcomeChoice({ ...list, span, rules: rules as Rules, options: conditionOptions(rules as Rules, settings) });
  });
}

/** In a document that is no spec: a library's outcomes, or else each condition by itself, and a `versionMap`. */
export function choicesIn(document: RuleDocument): Choice[] {
  if (document.kind.isShared) return choicesInLibrary(document);
  const conditions = document.isUncertain ? [] : document.sites;
  const choices = conditions.flatMap((site) =>
    site.kind === "expression" && site.environment.condition && isSound(site)
      ? loneChoice(site.tree, site.environment)
      : [],
  );
  const proxy = document.is(HELM_CHART_PROXY) ? document.partialValue : undefined;
  if (!proxy?.versionMap || document.masks.touches(proxy.versionMap.node)) return choices;
  const { entries, node } = proxy.versionMap;
  const isWhole = entries.length === node.items().length + node.writtenEntries().length;
  return [...choices, versionMapChoice(entries, node.keySpan, proxy.version !== "" || !isWhole)];
}
