// What the rules look at in a file, beside its sites: its specs, and the choices that its conditions make.
import { isError } from "../../base/diagnostics/error.js";
import type { RuleDocument } from "../../rules/document.js";
import type { Masks } from "../../rules/masks.js";
import type { ReadSettings } from "../../rules/reader.js";
import type { Site } from "../../rules/sites.js";
import { HELM_CHART_PROXY } from "../../tools/clusterapi/chart/proxy.js";
import type { Check, SpecItem } from "../../tools/troubleshoot/check.js";
import { conditionOptions } from "../../tools/troubleshoot/condition.js";
import type { InTroubleshoot } from "../../tools/troubleshoot/in-troubleshoot.js";
import { TROUBLESHOOT_GROUP, type Spec } from "../../tools/troubleshoot/spec.js";
import { loneChoice, outcomeChoice, versionMapChoice, type Choice, type LintedOutcome } from "./choice.js";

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

function lintedAnalyzer(item: SpecItem, check: Check, masks: Masks, readWith: ReadSettings): LintedAnalyzer {
  const { node, rules, settings, unknown } = check;
  const outcomes = settings.outcomes.map((written, index): LintedOutcome => {
    const { condition } = check.outcomes[index] ?? {};
    const span = written.when ? written.node!.get("when").span : written.node!.keySpan;
    const isKnown = condition && (condition.form === "always" || isSound(condition.site));
    return { ...written, node: written.node!, span, condition: isKnown ? condition : undefined };
  });
  const hasAllOutcomes =
    !unknown.includes("outcomes") && outcomes.length === node.get("outcomes").items().length && !masks.reshapes(node);
  const isOptional = (outcome: LintedOutcome): boolean =>
    masks.reshapes(outcome.node.parent!) ||
    ![outcome.span, outcome.node.keySpan].every((part) => masks.inSameBlock(part, node.keySpan));
  const list = { span: node.keySpan, outcomes, isWhole: hasAllOutcomes, isOptional };
  const choice = rules && outcomeChoice({ ...list, rules, options: conditionOptions(rules, readWith) });
  // Of those that work in any list, Troubleshoot has at most the one for a cluster.
  const original = item.scope === "host" && check.analyzer.scope === "any" ? undefined : check.analyzer.inTroubleshoot;
  const isWhole = hasAllOutcomes && unknown.length === 0 && !item.isExcluded;
  return { ...check, original, item, outcomes, isWhole, choice, masks, readWith };
}

/** Undefined for a document of another tool. */
export function lintedSpec(document: RuleDocument): LintedSpec | undefined {
  const { masks, settings: readWith, partialValue: spec } = document as RuleDocument<Spec>;
  if (!spec || document.kind.group !== TROUBLESHOOT_GROUP) return undefined;
  const analyzers = spec.items.flatMap((item) => (item.check ? lintedAnalyzer(item, item.check, masks, readWith) : []));
  return { ...spec, analyzers, masks };
}

/** In a document that is no spec: each condition by itself, and a `versionMap`. */
export function choicesIn(document: RuleDocument): Choice[] {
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
