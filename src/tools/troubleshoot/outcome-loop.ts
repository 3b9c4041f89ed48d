// The one outcome loop: tries a check's outcomes on a subject, and words what holds.
import { attempt, KwhenError, recover } from "../../base/diagnostics/error.js";
import { locate, wholeSpan, type Source } from "../../base/diagnostics/source.js";
import { pointsAtSecret } from "../../base/secrets/secret-places.js";
import { HIDDEN } from "../../base/secrets/secrets.js";
import { lazy, perObject } from "../../base/values/memo.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import { compile, Program } from "../../eval/program.js";
import type { TemplateSite } from "../../rules/sites.js";
import { asShorthand, conditionOptions, readRendered, templateSite } from "./condition.js";
import type { Context } from "./context.js";
import type { Rules } from "./outcome-rules.js";
import type { Outcome } from "./outcome.js";
import type { ResultExplanation } from "./result.js";
import { firstMatch } from "./selection.js";
import type { Facts, Match, Report, Subject } from "./subjects.js";
import { evaluateText } from "./text-site.js";

/** What came of trying one outcome. */
interface TriedOutcome {
  readonly outcome: Outcome;
  program?: Program;
  rendered?: Source;
  /** The facts for which it holds. */
  matching?: readonly Facts[];
  holds?: boolean;
}

/** The outcomes tried on one subject. */
export interface SubjectRun {
  readonly subject: Subject;
  readonly facts: () => readonly Facts[];
  readonly tried: TriedOutcome[];
}

export function startRun(subject: Subject): SubjectRun {
  const { facts } = subject;
  return { subject, facts: lazy(() => [typeof facts === "function" ? facts() : facts].flat()), tried: [] };
}

const MOST_EXPLAINED_FACTS = 3;

export class OutcomeLoop {
  private readonly rules: Rules;
  private readonly context: Context;
  private readonly hasVariables: boolean;

  constructor(context: Context) {
    this.rules = context.check.rules ?? {};
    this.context = context;
    this.hasVariables = Object.keys(context.run.variables).length > 0;
  }

  /** The reports of the outcomes that the analyzer picks. */
  decide(run: SubjectRun): { outcome: Outcome; report: Report }[] {
    const { subject, tried } = run;
    const holds = (outcome: Outcome): boolean => {
      const one: TriedOutcome = { outcome };
      tried.push(one);
      return (one.holds = this.test(one, run));
    };
    const picked = (this.rules.select ?? firstMatch).pick(subject.outcomes ?? this.context.check.outcomes, holds);
    return picked.flatMap((outcome) => {
      if (!outcome) return [];
      const facts = tried.find((one) => one.outcome === outcome)?.matching ?? [];
      return { outcome, report: this.word({ outcome, facts }, run) };
    });
  }

  /** Evaluates the conditions that were tried once more, this time recording each part. */
  explain(run: SubjectRun): Pick<ResultExplanation, "parts" | "outcomes"> {
    const { subject, facts, tried } = run;
    const partsOf = (program: Program, matching: readonly Facts[] = []): ExplainedPart[] => {
      const known = matching.length > 0 ? matching : attempt(facts);
      return (known instanceof KwhenError ? [] : known).slice(0, MOST_EXPLAINED_FACTS).flatMap((one) => {
        const { documents } = this.context.run;
        const explanation = program.explain(this.subjectOf(one), this.namesOf(one), documents, subject.previewer);
        for (const origin of explanation.origins) this.context.origins.add(origin);
        return explanation.parts;
      });
    };
    const shown = (source: Source): string =>
      pointsAtSecret(wholeSpan(source)) && !["true", "false"].includes(source.text.trim()) ? HIDDEN : source.text;
    const outcomes = tried.map(({ outcome: { verdict, when, node, condition }, program, matching, ...one }) => ({
      verdict,
      when: node && pointsAtSecret(node.get("when").span) ? HIDDEN : when,
      line: node && locate(node.keySpan).line,
      implied: condition?.form === "implied" ? condition.site.source.text : undefined,
      rendered: one.rendered && shown(one.rendered),
      holds: one.holds,
      parts: program ? partsOf(program, matching) : [],
    }));
    return { parts: this.evidence().flatMap((program) => partsOf(program)), outcomes };
  }

  private readonly evidence = lazy((): Program[] => {
    const options = { ...conditionOptions(this.rules, this.context.run), condition: false };
    return (this.rules.evidence ?? []).map((text) => compile(text, options));
  });

  /** For a template that is no site, as the analyzer chooses its text. */
  private readonly siteOf = perObject((source: Source) => templateSite(source, this.rules, this.context.run));

  namesOf({ names }: Facts): Facts["names"] {
    return this.hasVariables ? { ...this.context.run.variables, ...names } : names;
  }

  subjectOf({ names, value }: Facts): unknown {
    const { subject } = this.rules;
    return typeof subject === "string" ? names?.[subject] : subject ? value : names;
  }

  data({ subject, facts }: SubjectRun, match?: Match): unknown {
    if (subject.data) return subject.data(match);
    const [first = {}] = match?.facts.length ? match.facts : facts();
    return { ...first.names, Value: this.subjectOf(first) };
  }

  private test(one: TriedOutcome, run: SubjectRun): boolean {
    const condition = one.outcome.condition!;
    if (condition.form === "always") return true;
    let program: Program;
    if (condition.form === "template") {
      const { template, source } = condition.site;
      const refusesMarks = !this.context.run.documents.marksAreText;
      const [data, options] = [this.data(run), { previewerOf: run.subject.previewer, refusesMarks }];
      const text = template.render(data, options);
      const holdsSecret = lazy(() => template.renderSource(data, options).holdsSecret!(0, text.length));
      one.rendered = { name: source.name, text, origin: () => wholeSpan(source), holdsSecret };
      const tree = readRendered(text, wholeSpan(one.rendered), this.rules);
      if (tree.type === "constant") return tree.value === true;
      program = new Program(tree, asShorthand(conditionOptions(this.rules, this.context.run)));
    } else ({ program } = condition.site);
    one.program = program;
    const { documents } = this.context.run;
    one.matching = run
      .facts()
      .filter((one) => program.evaluate(this.subjectOf(one), this.namesOf(one), documents, run.subject.previewer));
    return one.matching.length > 0;
  }

  private word(match: Match, run: SubjectRun): Report {
    const { outcome } = match;
    const site = outcome.messageExpression;
    if (!site) return this.wordMessage(match, run);
    const [facts = {}] = match.facts.length > 0 ? match.facts : run.facts();
    const message = evaluateText(
      site,
      this.subjectOf(facts),
      this.namesOf(facts),
      this.context.run.documents,
      run.subject.previewer,
    );
    // The analyzer still has its say on the rest of the result. It never sees this text, which is made of data.
    const report = this.wordMessage({ ...match, outcome: { ...outcome, messageSite: undefined } }, run);
    return report.status === outcome.verdict ? { ...report, message } : report;
  }

  private wordMessage(match: Match, run: SubjectRun): Report {
    const { outcome } = match;
    const { subject } = run;
    const data = lazy(() => this.data(run, match));
    const render = ({ template }: TemplateSite): string => template.render(data(), { previewerOf: subject.previewer });
    // Data that cannot be read is an error even where a broken template is not, so it is asked for here.
    const site = outcome.messageSite && data() !== undefined ? outcome.messageSite : undefined;
    let message = site ? recover(() => render(site)) : outcome.message;
    if (message instanceof KwhenError) {
      if (!subject.fallbackMessage && !this.rules.keepsBrokenTemplates) throw message;
      message = subject.fallbackMessage?.(match) ?? outcome.message;
    }
    const report = { status: outcome.verdict, message, uri: outcome.uri };
    return subject.finish?.(report, match, (source) => render(this.siteOf(source))) ?? report;
  }
}
