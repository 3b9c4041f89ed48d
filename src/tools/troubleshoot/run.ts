// Runs one item of a spec, from its subjects to its results.
import { attempt, isInputError, KwhenError, throwFirstError } from "../../base/diagnostics/error.js";
import { locate, type Span } from "../../base/diagnostics/source.js";
import { objectLabel } from "../../base/secrets/preview.js";
import { withoutSecretText } from "../../base/secrets/secret-places.js";
import { digText } from "../../base/values/data.js";
import { needsTroubleshoot } from "../../sources/collectors.js";
import { identify, type Check, type SpecItem } from "./check.js";
import { Context, type RunSettings } from "./context.js";
import { findMissing, reportMissing, reportUncollected } from "./missing-data.js";
import { OutcomeLoop, startRun, type SubjectRun } from "./outcome-loop.js";
import type { Outcome } from "./outcome.js";
import type { AnalysisResult, ResultExplanation, Status } from "./result.js";
import type { FileStep, Run } from "./schedule.js";
import {
  streamOf,
  unmatched,
  type About,
  type Reading,
  type Report,
  type Subject,
  type SubjectOrReport,
  type SubjectStream,
} from "./subjects.js";

type Details = Omit<Report, "status"> &
  Pick<AnalysisResult, "status" | "error" | "strict" | "explanation"> &
  Pick<Subject, "label">;

function describeSubject(about: About): Pick<AnalysisResult, "subject" | "involvedObject"> {
  if (typeof about !== "object") return { subject: about };
  const [kind, apiVersion] = [digText(about, "kind"), digText(about, "apiVersion")];
  const [namespace, name] = [digText(about, "metadata", "namespace"), digText(about, "metadata", "name")];
  return { subject: objectLabel(about), involvedObject: { kind, namespace, name, apiVersion } };
}

/** What all the results of an item have, unless one has a title of its own. */
type Names = Pick<AnalysisResult, "analyzer" | "check" | "title">;

function result(details: Details, { analyzer, check, title: usualTitle }: Names, span: Span): AnalysisResult {
  const { status, title = usualTitle, message, uri, strict, about, label, error, explanation } = details;
  const defined = (fields: object): object =>
    Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  return {
    ...(defined({
      status,
      title,
      // It may be made of slices of a large log, which would keep all of that alive.
      message: structuredClone(message),
      uri,
      strict,
      analyzer,
      check,
      ...describeSubject(about),
      ...(label !== undefined && { subject: label }),
    }) as AnalysisResult),
    file: span.source.name,
    // Finding a position takes another parser, which most reports have no use for.
    get line() {
      return locate(span).line;
    },
    get column() {
      return locate(span).column;
    },
    ...defined({ error, explanation }),
  };
}

/** An error in a collected file has that file's place, which a reader of the message alone needs too. */
function failure(found: KwhenError, spec: Span): Details {
  const error = withoutSecretText(found);
  const file = error.span?.source.name;
  const isElsewhere = file !== undefined && file !== spec.source.name && !error.namesFile;
  return { status: "error", message: isElsewhere ? `${file}: ${error.message}` : error.message, error };
}

interface Found {
  readonly result: AnalysisResult;
  readonly outcome: Outcome | undefined;
}

/** Where going through files in their order would have ended: at the first that fails, or else at the last. */
interface Ending {
  readonly index: number;
  readonly error: KwhenError | undefined;
  readonly current: SubjectRun | undefined;
  readonly origins: readonly string[];
}

class CheckRun {
  private results: Found[] = [];
  private readonly check: Check;
  private readonly name: string;
  private readonly context: Context;
  private readonly loop: OutcomeLoop;
  /** The subject being judged, or the last one of this file that was. */
  private current: SubjectRun | undefined;
  private hasJudged = false;

  constructor(check: Check, name: string, settings: RunSettings) {
    this.check = check;
    this.name = name;
    this.context = new Context(check, settings);
    this.loop = new OutcomeLoop(this.context);
  }

  *run(): Run {
    const { check, context } = this;
    try {
      const stream = streamOf(check.analyzer.subjects(check.settings, context));
      for (let readings; (readings = this.advance(stream));) yield* this.goThrough(readings);
      if (check.rules?.select?.groupsByOutcome) {
        this.results.sort((a, b) => check.outcomes.indexOf(a.outcome!) - check.outcomes.indexOf(b.outcome!));
      }
      this.accountForMissing();
      // The last of many subjects explains nothing of the whole.
      if (this.current?.subject.about) this.current = undefined;
      if (this.results.length === 0)
        this.add(this.hasJudged ? this.noneHolds() : unmatched("there is nothing to judge"));
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.results = [];
      this.add(
        needsTroubleshoot(error) ? reportUncollected(error, check, context) : failure(error, check.node.keySpan),
      );
    }
    return this.results.map((entry) => entry.result);
  }

  /** Whatever it says, an analyzer does not pass, or say nothing, on data that it did not see. */
  private accountForMissing(): void {
    const { check, context } = this;
    const missing = findMissing(check, context);
    if (missing.length === 0) return;
    this.current = undefined;
    // What was said of one object holds whatever became of the others.
    this.results = this.results.filter(
      ({ result }) => result.involvedObject || (result.status !== "pass" && result.status !== "unmatched"),
    );
    const failures = missing.filter((one) => one instanceof KwhenError).filter(({ code }) => code !== "not-collected");
    for (const gap of failures) this.add(failure(gap, check.node.keySpan));
    const having = (status: Status): AnalysisResult[] =>
      this.results.map(({ result }) => result).filter((result) => result.status === status);
    // No missing data could undo a failure.
    if (failures.length > 0 || having("fail").length > 0) return;
    const warnings = check.analyzer.warnsIfMissing ? having("warn") : [];
    for (const warning of warnings) Object.assign(warning, { lacksData: true });
    if (warnings.length === 0) for (const report of reportMissing(missing, check, context)) this.add(report);
  }

  /** Its steps may be taken in any order, and leave what taking them in this one would. */
  private *goThrough(readings: readonly Reading[]): Generator<readonly FileStep[], void, void> {
    const { origins, run } = this.context;
    const found = [this.results];
    let ending: Ending | undefined;
    const judgeFile = ({ subjects }: Reading, index: number): boolean => {
      if (ending && ending.index < index) return true;
      const { misses } = run.documents;
      [this.results, this.current] = [[], undefined];
      origins.clear();
      const error = attempt(() => {
        for (const subject of subjects()) this.take(subject);
      });
      const isDone = run.documents.misses === misses;
      if (isDone) found[index + 1] = this.results;
      if (isDone && (error || index === readings.length - 1)) {
        ending = { index, error: error || undefined, current: this.current, origins: [...origins] };
      }
      // What was judged must not stay in memory while the next file is parsed.
      this.current = undefined;
      return isDone;
    };
    yield readings.map((reading, index) => ({ path: reading.path, take: () => judgeFile(reading, index) }));
    if (!ending) return;
    [this.results, this.current] = [found.flat(), ending.current];
    origins.clear();
    for (const origin of ending.origins) origins.add(origin);
    if (ending.error) throw ending.error;
  }

  /** Goes on to the next files that the analyzer goes through. */
  private advance(stream: SubjectStream): readonly Reading[] | undefined {
    let next = stream.next();
    for (; !next.done; next = stream.next()) {
      if ("readings" in next.value) return next.value.readings;
      this.take(next.value);
    }
    if (next.value && this.results.length === 0) this.take(next.value);
    return undefined;
  }

  private take(next: SubjectOrReport): void {
    if ("facts" in next) this.judge(next);
    else this.add(next);
  }

  private noneHolds(): Report {
    return unmatched(this.check.outcomes.length > 0 ? "no outcome holds" : "it has no outcomes");
  }

  private judge(subject: Subject): void {
    const { node, rules, outcomes } = this.check;
    const run = (this.current = startRun(subject));
    this.hasJudged = true;
    const add = (details: Details, outcome?: Outcome): void =>
      this.add(
        { ...details, title: details.title ?? subject.title, about: subject.about, label: subject.label },
        outcome,
      );
    const decided = attempt(() => this.loop.decide(run));
    if (decided instanceof KwhenError) {
      // A condition that does not compile would fail alike for every subject.
      if (!subject.isIndependent || !run.tried.at(-1)?.program || needsTroubleshoot(decided)) throw decided;
      return add(failure(decided, node.keySpan));
    }
    for (const { outcome, report } of decided) add(report, outcome);
    if (decided.length === 0 && !subject.isQuiet) add(rules?.otherwise?.(outcomes) ?? this.noneHolds());
  }

  private explain(): ResultExplanation | undefined {
    const { context, current } = this;
    if (!context.run.explain) return undefined;
    const { parts = [], outcomes = [] } = current ? this.loop.explain(current) : {};
    return { origins: [...context.origins], parts: [...context.parts, ...parts], outcomes };
  }

  private add(details: Details, outcome?: Outcome): void {
    const { analyzer, title, isStrict, node } = this.check;
    const all = { ...details, strict: isStrict || undefined, explanation: this.explain() };
    const names = { analyzer: analyzer.kind, check: this.name, title };
    this.results.push({ result: result(all, names, (outcome?.node ?? node).keySpan), outcome });
  }
}

/** An analyzer that cannot run is one `error` result, so that the others still do. */
export function* runItem(item: SpecItem, name: string, settings: RunSettings): Run {
  const { check, isExcluded, leftOutBy, problems } = item;
  const error = attempt(() => throwFirstError(problems));
  if (!isExcluded && !error) return yield* new CheckRun(check!, name, settings).run();
  const { node, kind, title } = identify(item);
  const details: Details = isExcluded
    ? { status: "excluded", message: leftOutBy ? `left out by \`--${leftOutBy}\`` : "`exclude` is true" }
    : failure(error!, node.keySpan);
  return [result(details, { analyzer: kind, check: name, title }, node.keySpan)];
}
