// A list of conditions of which some are picked: an analyzer's outcomes, or the entries of a `versionMap`.
import { locate, type Span } from "../../base/diagnostics/source.js";
import { lazy, memoize } from "../../base/values/memo.js";
import { VersionRange } from "../../base/values/range.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { CompileOptions } from "../../eval/program.js";
import { T } from "../../eval/types.js";
import type { Node } from "../../parser/ast.js";
import { parse } from "../../parser/parse.js";
import type { VersionMapEntry } from "../../tools/clusterapi/chart/version-map.js";
import type { Rules } from "../../tools/troubleshoot/outcome-rules.js";
import type { Condition, Outcome } from "../../tools/troubleshoot/outcome.js";
import { firstMatch } from "../../tools/troubleshoot/selection.js";
import { ALWAYS, and, not, type Formula } from "./proof/formula.js";
import { Lowering } from "./proof/lower.js";
import { Prover } from "./proof/prover.js";

export interface LintedOutcome extends Outcome {
  readonly node: YamlNode;
  /** Of its `when`, or else of its verdict. */
  readonly span: Span;
  /** Undefined if it has an error, or a template of the file's writes it. */
  readonly condition: Condition | undefined;
}

export interface Option {
  readonly span: Span;
  readonly outcome?: LintedOutcome;
  /** Its condition as it was written. */
  readonly own: Formula;
  /** Its condition, and that it is tried at all. */
  readonly formula: Formula;
}

export interface Choice {
  readonly noun: "outcome" | "entry" | "condition";
  readonly span: Span;
  readonly options: readonly Option[];
  readonly prover: Prover;
  /** The options that keep this one from being picked when they hold. */
  rivalsOf(option: Option): readonly Option[];
  /** Values for which nothing is picked although something should be, as a phrase. */
  gap(): string | undefined;
  /** Options without a condition that were meant to take the gap, and do not. */
  readonly falseFallbacks: readonly Option[];
}

/** "line 12", "lines 12 and 15" */
export function describeLines(options: readonly Option[]): string {
  const lines = [...new Set(options.map(({ span }) => locate(span).line))];
  return lines.length > 1 ? `lines ${lines.slice(0, -1).join(", ")} and ${lines.at(-1)}` : `line ${lines[0]}`;
}

const parseOwn = memoize(64, (text): Node => parse({ name: "(analyzer)", text }));

export interface OutcomeList {
  readonly span: Span;
  readonly rules: Rules;
  readonly options: CompileOptions;
  readonly outcomes: readonly LintedOutcome[];
  /** There are no other outcomes than these. */
  readonly isWhole: boolean;
  /** A template of the file's may leave it out. */
  isOptional(outcome: LintedOutcome): boolean;
}

export function outcomeLowering({ subject }: Rules, options: CompileOptions): Lowering {
  const subjectName = typeof subject === "string" ? subject : undefined;
  return new Lowering({ options, subjectName, namesAreFields: subject === undefined });
}

export function outcomeChoice(list: OutcomeList): Choice {
  const { span, rules, outcomes } = list;
  const { absence, typical = [], hasIndependentNames = false } = rules.lint ?? {};
  const lowering = outcomeLowering(rules, list.options);
  const isPresent = absence ? [not(lowering.lower(parseOwn(absence.name)))] : [];
  // With nothing to test, only an outcome without a condition holds.
  const hasThings = rules.anyOf ? lowering.unknown(rules, { span }) : undefined;

  const options = outcomes.map((outcome, index): Option => {
    const { condition, when } = outcome;
    const own =
      condition?.form === "always"
        ? ALWAYS
        : condition && condition.form !== "template"
          ? lowering.lowerSite(condition.site)
          : lowering.unknown(condition ? `{{ ${when}` : outcome, outcome);
    const mayBeFirst = index === 0 || !list.isWhole;
    const answersAbsence =
      absence && (!condition || when.split(/\W+/).includes(absence.name)) && (mayBeFirst || !absence.isFirstOnly);
    const guards = [
      ...(list.isOptional(outcome) ? [lowering.unknown(outcome.node, outcome)] : []),
      ...(answersAbsence ? [] : isPresent),
      ...(hasThings && own !== ALWAYS ? [hasThings] : []),
    ];
    return { span: outcome.span, outcome, own, formula: and(...guards, own) };
  });

  const prover = new Prover();
  const conditions = options.map(({ own }) => own);
  const findGap = lazy(() => {
    const usual = typical.map((text) => lowering.lower(parseOwn(text)));
    const examples = { given: isPresent, typical: usual, hasIndependentNames };
    return list.isWhole ? prover.findGap(conditions, examples) : undefined;
  });
  const readsWhen = outcomes.some(({ verdict }) => !rules.ignoresWhen?.includes(verdict));
  const bare = options.filter(
    ({ outcome }) => outcome!.condition?.form === "implied" && !rules.ignoresWhen?.includes(outcome!.verdict),
  );
  // Where no outcome has a `when`, their author knows that they have conditions of their own.
  const isMixed = bare.length > 0 && outcomes.some(({ when }) => when);
  const { hides } = rules.select ?? firstMatch;
  return {
    noun: "outcome",
    span,
    options,
    prover,
    rivalsOf(option) {
      const place = options.indexOf(option);
      return options.filter(
        (other, index) => index !== place && hides?.(other.outcome!, option.outcome!, index < place),
      );
    },
    gap() {
      const wantsCover =
        readsWhen && outcomes.some(({ verdict }) => verdict === "pass") && !rules.otherwise?.(outcomes);
      return wantsCover && !isMixed ? findGap() : undefined;
    },
    falseFallbacks: isMixed && findGap() !== undefined ? bare : [],
  };
}

/** A map says nothing of the versions before its first or after its last, so only holes between them are gaps. */
export function versionMapChoice(entries: readonly VersionMapEntry[], span: Span, hasDefault: boolean): Choice {
  const lowering = new Lowering({ options: { variables: { kubernetes: T.version } } });
  const subject: Node = { type: "name", name: "kubernetes", span };
  const inRange = (range: string): Formula => lowering.lower({ type: "range", subject, range, rangeSpan: span, span });
  const options = entries.map((entry): Option => {
    const formula = inRange(entry.rangeText);
    return { span: entry.span, own: formula, formula };
  });
  const prover = new Prover();
  return {
    noun: "entry",
    span,
    options,
    prover,
    rivalsOf: (option) => options.slice(0, options.indexOf(option)),
    gap() {
      const ranges = entries.map(({ range }) => range);
      const { cuts } = VersionRange.inAtLeast(1, ranges);
      if (hasDefault || cuts.length < 2) return undefined;
      const [first, last] = [cuts[0]!, cuts.at(-1)!].map(({ point }) => [...point.numbers, 0, 0].slice(0, 3).join("."));
      const examples = { given: [inRange(`>= ${first} < ${last}`)], typical: [], hasIndependentNames: false };
      const conditions = options.map(({ own }) => own);
      return prover.findGap(conditions, examples);
    },
    falseFallbacks: [],
  };
}

/** One condition by itself, such as a patch's `when`. */
export function loneChoice(tree: Node, options: CompileOptions): Choice {
  const formula = new Lowering({ options }).lower(tree);
  const { span } = tree;
  return {
    noun: "condition",
    span,
    options: [{ span, own: formula, formula }],
    prover: new Prover(),
    rivalsOf: () => [],
    gap: () => undefined,
    falseFallbacks: [],
  };
}
