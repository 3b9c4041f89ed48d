// Rewrites a condition to what Troubleshoot itself reads, where the prover shows that it means the same.
import { attempt, isError } from "../../../base/diagnostics/error.js";
import { replacing, rewriting, TITLES } from "../../../base/diagnostics/fix.js";
import { spanText, wholeSpan, type Span } from "../../../base/diagnostics/source.js";
import type { Suggestion } from "../../../base/diagnostics/suggest.js";
import { sameData } from "../../../base/values/identity.js";
import { Version } from "../../../base/values/version.js";
import { repeatItem } from "../../../base/yaml/edits.js";
import { YamlNode } from "../../../base/yaml/node.js";
import { NO_KINDS } from "../../../eval/types.js";
import { mentions, type Node } from "../../../parser/ast.js";
import { print } from "../../../parser/print.js";
import { Reader } from "../../../rules/reader.js";
import type { ExpressionSite } from "../../../rules/sites.js";
import { conditionOptions, subjectType, withSites } from "../../../tools/troubleshoot/condition.js";
import type { Rules } from "../../../tools/troubleshoot/outcome-rules.js";
import type { Outcome } from "../../../tools/troubleshoot/outcome.js";
import { listForms, trimmed } from "../../../tools/troubleshoot/shorthands/shorthand.js";
import { outcomeLowering, type LintedOutcome } from "../choice.js";
import type { LintedAnalyzer } from "../model.js";
import { callsOwnFunction } from "../proof/lower.js";
import { Prover } from "../proof/prover.js";
import type { Case } from "../proof/subject.js";
import { alternativesOf, respellings, spellingsOf } from "./spellings.js";
import { versionSpellings } from "./version-spellings.js";

/** Conditions as people write them are far shorter, and give far fewer outcomes. */
const LONGEST_CONDITION = 500;
const MOST_OUTCOMES = 12;

/** An outcome whose condition is a shorthand that Troubleshoot reads as kwhen does. */
interface Portable extends Outcome {
  readonly tree: Node;
}

/** Troubleshoot has no way to say "the series 1.27", whose pre-releases come before 1.27.0. */
const isRelease = ({ value, standing }: Case): boolean => !(value instanceof Version) || standing === "example";

class Rewriter {
  private readonly analyzer: LintedAnalyzer;
  private readonly rules: Rules;
  private readonly outcome: LintedOutcome;
  private readonly site: ExpressionSite;
  private readonly prover = new Prover();

  constructor(analyzer: LintedAnalyzer, outcome: LintedOutcome, site: ExpressionSite) {
    this.analyzer = analyzer;
    this.rules = analyzer.rules!;
    this.outcome = outcome;
    this.site = site;
  }

  /** Reads a text as the front end would in this outcome. */
  private portable(when: string): Portable | undefined {
    const { analyzer, rules } = this;
    const { original, readWith } = analyzer;
    const written = { ...this.outcome, when, node: YamlNode.of({ when }) };
    const outcome = withSites([written], rules, new Reader(readWith))[0]!;
    const { condition } = outcome;
    if (!when || !condition || (condition.form !== "shorthand" && condition.form !== "expression")) return undefined;
    const isRead = condition.form === "shorthand" ? original!.reads?.(when) !== false : original!.words?.includes(when);
    if (!isRead || condition.site.diagnostics.some(isError)) return undefined;
    // What Troubleshoot does to a message, it does whatever the condition.
    const differs = original!.differsIn?.({ ...outcome, message: "" }, analyzer) || rules.lint?.trapIn?.(when);
    return differs ? undefined : { ...outcome, tree: condition.site.tree };
  }

  private areSame(a: Node, b: Node, admits?: (one: Case) => boolean): boolean {
    if (print(a) === print(b)) return true;
    const lowering = outcomeLowering(this.rules, conditionOptions(this.rules, this.analyzer.readWith));
    return this.prover.areSame(lowering.lower(a), lowering.lower(b), admits);
  }

  private firstSame(tree: Node, texts: readonly string[], admits?: (one: Case) => boolean): Portable | undefined {
    for (const text of new Set(texts)) {
      const candidate = this.portable(text);
      if (candidate && this.areSame(tree, candidate.tree, admits)) return candidate;
    }
    return undefined;
  }

  private asRange(): Portable | undefined {
    const { rules, site } = this;
    const { subject } = rules;
    const { when } = this.outcome;
    if (typeof subject !== "string" || subjectType(rules)(NO_KINDS).kind !== "version") return undefined;
    const holdsFor = (text: string): boolean => {
      const version = Version.installed(text);
      return attempt(() => site.program.evaluate(version, { [subject]: version })) === true;
    };
    const spellsSuffix = /\d[-+]\w/.test(when);
    return this.firstSame(site.tree, versionSpellings(when, subject, holdsFor), spellsSuffix ? undefined : isRelease);
  }

  private asOutcomes(tree: Node): Portable[] | undefined {
    const whole = this.firstSame(tree, spellingsOf(tree));
    if (whole) return [whole];
    const alternatives = alternativesOf(tree);
    if (alternatives.length === 0 || alternatives.length > MOST_OUTCOMES) return undefined;
    const parts = alternatives.map((alternative) => this.asOutcomes(alternative));
    if (parts.includes(undefined)) return undefined;
    const outcomes = (parts as Portable[][]).flat();
    const joined: Node = { type: "logic", operator: "or", operands: outcomes.map((one) => one.tree), span: tree.span };
    return this.areSame(tree, joined) ? outcomes : undefined;
  }

  /**
   * Outcomes in a row are an `or` only where the first that holds is the result. Where each is tried on several things,
   * its message would name fewer of them, and where something is missing only the first outcome may be tried.
   */
  private maySplit([, ...later]: readonly Portable[]): boolean {
    const { select, anyOf, lint: { absence } = {} } = this.rules;
    const testsAbsence = absence && later.some(({ tree }) => mentions(tree, absence.name));
    return !select && !anyOf && !testsAbsence && later.length < MOST_OUTCOMES;
  }

  /** The outcomes that take the place of this one. */
  rewrite(): Portable[] | undefined {
    const { outcome, site, rules } = this;
    const one = this.asRange() ?? this.firstSame(site.tree, respellings(outcome.when));
    const outcomes = one ? [one] : this.asOutcomes(site.tree);
    if (!outcomes || (outcomes.length > 1 && !this.maySplit(outcomes))) return undefined;
    // An analyzer's own verdict, for when nothing holds, may go by how its conditions are written.
    return sameData(rules.otherwise?.([outcome]), rules.otherwise?.(outcomes)) ? outcomes : undefined;
  }
}

function splitting(outcome: LintedOutcome, span: Span, conditions: readonly string[]): Suggestion {
  const variants = conditions.flatMap((text) => span.source.outerEdit?.({ span, text }) ?? []);
  const hint = `write an outcome for each of ${listForms(conditions)}`;
  // A condition in YAML that had to be mended cannot be written back.
  const edits = variants.length === conditions.length ? repeatItem(outcome.node.parent!, variants) : [];
  return rewriting(hint, TITLES.split(conditions), edits);
}

/** A hint whose fix makes the outcome one that Troubleshoot answers as kwhen does. Undefined if none is proved to. */
export function forTroubleshoot(analyzer: LintedAnalyzer, outcome: LintedOutcome): Suggestion | undefined {
  const { condition, when, node } = outcome;
  if (condition?.form !== "shorthand" && condition?.form !== "expression") return undefined;
  const { site } = condition;
  // A library's function may have the name of one that a shorthand calls.
  if (when.length > LONGEST_CONDITION || callsOwnFunction(site.checked().tree)) return undefined;
  // What a misleading condition was meant to say is for its author to tell.
  if (condition.form === "shorthand" && analyzer.rules!.lint?.trapIn?.(when)) return undefined;
  const conditions = new Rewriter(analyzer, outcome, site).rewrite()?.map((one) => one.when);
  // Troubleshoot's host analyzers do not trim a condition.
  const span = analyzer.item.scope === "host" ? wholeSpan(site.source) : trimmed(site.source).span;
  if (!conditions || conditions[0] === spanText(span)) return undefined;
  if (conditions.length === 1) return replacing(`write \`${conditions[0]}\``, span, conditions[0]!);
  const entry = node.parent!;
  return entry.fields().length > 1 || analyzer.masks.touches(entry) ? undefined : splitting(outcome, span, conditions);
}
