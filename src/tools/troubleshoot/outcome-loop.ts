// The one outcome loop: tries a check's outcomes on a subject, and words what holds.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { locate, spanText, type Source } from "../../base/diagnostics/source.js";
import { Previewer } from "../../base/secrets/preview.js";
import { refusingRemoved } from "../../base/secrets/removed.js";
import { lazy } from "../../base/values/memo.js";
import type { Template } from "../../dialects/template/index.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import { compile, Program } from "../../eval/program.js";
import type { Node } from "../../parser/ast.js";
import {
  conditionOptions,
  readCondition,
  readRendered,
  readTemplate,
  rulesWithVariables,
  type Condition,
} from "./condition.js";
import type { Context } from "./context.js";
import type { Facts, Match, Report, Rules, Subject } from "./declaration.js";
import { refuseKotsTemplate } from "./kots.js";
import type { Outcome } from "./outcome.js";
import type { ResultExplanation } from "./result.js";
import { firstMatch } from "./selection.js";

/** What came of trying one outcome. */
interface Trial {
  readonly outcome: Outcome;
  condition?: Condition;
  program?: Program;
  rendered?: string;
  /** The facts for which it holds. */
  matching?: readonly Facts[];
  holds?: boolean;
}

/** The outcomes tried on one subject. */
export interface Hearing {
  readonly subject: Subject;
  readonly facts: () => readonly Facts[];
  readonly trials: Trial[];
}

export function openHearing(subject: Subject): Hearing {
  const { facts } = subject;
  return { subject, facts: lazy(() => [typeof facts === "function" ? facts() : facts].flat()), trials: [] };
}

/** Each part of an outcome is compiled once, and only when it is reached. */
function once<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

const MOST_EXPLAINED_FACTS = 3;

export class Judge {
  private readonly rules: Rules;
  private readonly context: Context;
  private readonly hasVariables: boolean;

  constructor(context: Context) {
    this.rules = context.check.rules ?? {};
    this.context = context;
    this.hasVariables = Object.keys(context.run.variables).length > 0;
  }

  /** The reports of the outcomes that the analyzer picks. */
  decide(hearing: Hearing): { outcome: Outcome; report: Report }[] {
    const { subject, trials } = hearing;
    const holds = (outcome: Outcome): boolean => {
      const trial: Trial = { outcome };
      trials.push(trial);
      return (trial.holds = this.test(trial, hearing));
    };
    const picked = (this.rules.select ?? firstMatch).pick(subject.outcomes ?? this.context.check.outcomes, holds);
    return picked.flatMap((outcome) => {
      if (!outcome) return [];
      const facts = trials.find((trial) => trial.outcome === outcome)?.matching ?? [];
      return { outcome, report: this.word({ outcome, facts }, hearing) };
    });
  }

  /** Evaluates the conditions that were tried once more, this time recording each part. */
  explain(hearing: Hearing): Pick<ResultExplanation, "parts" | "outcomes"> {
    const { subject, facts, trials } = hearing;
    const partsOf = (program: Program, matching: readonly Facts[] = []): ExplainedPart[] => {
      const known = matching.length > 0 ? matching : attempt(facts);
      return (known instanceof KwhenError ? [] : known).slice(0, MOST_EXPLAINED_FACTS).flatMap((one) => {
        const { documents, origins } = this.context;
        const explanation = program.explain(this.subjectOf(one), this.namesOf(one), documents, subject.previewer);
        for (const origin of explanation.origins) origins.add(origin);
        return explanation.parts;
      });
    };
    const shown = (rendered: string): string =>
      ["true", "false"].includes(rendered.trim()) ? rendered : this.previewerOf(hearing).hideInOutput(rendered);
    const outcomes = trials.map(({ outcome: { verdict, when, node }, condition, program, matching, ...trial }) => ({
      verdict,
      when,
      line: node && locate(node.keySpan).line,
      implied: condition?.form === "implied" ? spanText(condition.tree.span) : undefined,
      rendered: trial.rendered && shown(trial.rendered),
      holds: trial.holds,
      parts: program ? partsOf(program, matching) : [],
    }));
    return { parts: this.evidence().flatMap((program) => partsOf(program)), outcomes };
  }

  private readonly evidence = lazy((): Program[] => {
    const options = { ...conditionOptions(this.rules, this.context.run.limits), condition: false };
    return (this.rules.evidence ?? []).map((text) => compile(text, options));
  });

  private readonly conditionOf = once((outcome: Outcome): Condition => {
    const { check, run } = this.context;
    const wasRendered = outcome.node && check.item.wasRendered?.(outcome.node.get("when"));
    const rules = wasRendered ? this.rules : rulesWithVariables(outcome, this.rules, run.variables);
    return readCondition(outcome, rules, run.limits, wasRendered);
  });

  private readonly programOf = once((tree: Node): Program => {
    const options = conditionOptions(this.rules, this.context.run.limits);
    return new Program(tree, { ...options, variables: { ...this.context.variableTypes, ...options.variables } });
  });

  private readonly templateOf = once((source: Source): Template =>
    readTemplate(source, this.rules, this.context.run.limits),
  );

  private readonly messageOf = once(({ node, message }: Outcome): Source => {
    if (node) refuseKotsTemplate(node.get("message"));
    return node?.get("message").asSource() ?? { name: "(message)", text: message };
  });

  private namesOf({ names }: Facts): Facts["names"] {
    return this.hasVariables ? { ...this.context.run.variables, ...names } : names;
  }

  private subjectOf({ names, value }: Facts): unknown {
    const { subject } = this.rules;
    return typeof subject === "string" ? names?.[subject] : subject ? value : names;
  }

  private data({ subject, facts }: Hearing, match?: Match): unknown {
    if (subject.data) return subject.data(match);
    const [first = {}] = match?.facts.length ? match.facts : facts();
    return { ...first.names, Value: this.subjectOf(first) };
  }

  /** Knows the secrets in what templates see, also those that an expression took out of their object. */
  private readonly previewerOf = once((hearing: Hearing): Previewer =>
    refusingRemoved(false, () => {
      const previewer = hearing.subject.previewer?.() ?? new Previewer();
      attempt(() => previewer.learn(this.data(hearing)));
      return previewer;
    }),
  );

  private hidingSecrets<Result>(hearing: Hearing, templateWork: () => Result): Result {
    const result = attempt(templateWork);
    if (!(result instanceof KwhenError)) return result;
    if (result.message.includes('"')) result.message = this.previewerOf(hearing).hideQuotations(result.message);
    throw result;
  }

  private test(trial: Trial, hearing: Hearing): boolean {
    const condition = (trial.condition = this.conditionOf(trial.outcome));
    if (condition.form === "always") return true;
    let tree: Node;
    if (condition.form === "template") {
      tree = this.hidingSecrets(hearing, () => {
        trial.rendered = condition.template.render(this.data(hearing));
        return readRendered(trial.rendered, condition.span, this.rules);
      });
      if (tree.type === "constant") return tree.value === true;
    } else tree = condition.tree;
    const program = (trial.program = this.programOf(tree));
    const { documents } = this.context;
    trial.matching = hearing
      .facts()
      .filter((one) => program.evaluate(this.subjectOf(one), this.namesOf(one), documents, hearing.subject.previewer));
    return trial.matching.length > 0;
  }

  private word(match: Match, hearing: Hearing): Report {
    const { outcome } = match;
    const { subject } = hearing;
    const data = lazy(() => this.data(hearing, match));
    const render = (source: Source): string =>
      this.hidingSecrets(hearing, () => this.templateOf(source).render(data()));
    // Data that cannot be read is an error even where a broken template is not, so it is asked for here.
    const isTemplate = this.rules.template && outcome.message.includes("{{") && data() !== undefined;
    let message = isTemplate ? attempt(() => render(this.messageOf(outcome))) : outcome.message;
    if (message instanceof KwhenError) {
      if (!subject.stockMessage && !this.rules.keepsBrokenTemplates) throw message;
      message = subject.stockMessage?.(match) ?? outcome.message;
    }
    const report = { status: outcome.verdict, message, uri: outcome.uri };
    return subject.finish?.(report, match, render) ?? report;
  }
}
