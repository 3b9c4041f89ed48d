// Runs the specs, and the baseline with them, on one source after another.
import { KwhenError, toFinding, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { lazy } from "../../../base/values/memo.js";
import type { Documents } from "../../../eval/documents.js";
import { filesRead, itemsOf, notesOn, renderSpecs, resultsWithPasswords, type AnalyzeOptions } from "../analyze.js";
import { nameChecks, traitsOf, type Traits } from "../check-names.js";
import type { SpecItem } from "../check.js";
import { chooseItems } from "../chosen-items.js";
import type { AnalysisResult } from "../result.js";
import { hidingSecretVariables, type Hide } from "../templating/given-secrets.js";
import { hideInError, hidePasswords } from "../templating/passwords.js";
import type { Open } from "../templating/render.js";
import { changedResults, pairChecks, type Pair } from "./compare.js";
import type { Change, FleetError, FleetResult, SourceResults } from "./result.js";

export interface FleetSource {
  readonly name: string;
  /** `expect` has globs of the files that will be read. A `KwhenError` becomes the source's `error`. */
  open(expect: readonly string[]): Documents | Promise<Documents>;
}

export type FleetSettings = Omit<AnalyzeOptions, "explain">;

interface Compiled {
  readonly items: readonly SpecItem[];
  readonly baselineItems: readonly SpecItem[];
  /** A check of the baseline has its partner's name. */
  readonly names: ReadonlyMap<SpecItem, string>;
  readonly pairs: readonly Pair<SpecItem>[];
  readonly notes: readonly Diagnostic[];
}

class SourceNeeded extends Error {}

/** The numbers of namesakes may shift, so that a check which was removed would share its name with another. */
function nameBaseline(names: Map<SpecItem, string>, pairs: readonly Pair<SpecItem>[], former: typeof names): void {
  const taken = new Set(names.values());
  for (const [before, after] of pairs) {
    if (!before) continue;
    const own = former.get(before)!;
    names.set(before, after ? names.get(after)! : taken.has(own) ? own.replace("/", "#old/") : own);
  }
}

function plainError(error: KwhenError): FleetError {
  const { code, message, hint, file, line, column } = toFinding(error);
  return { code, message, hint, file, line, column };
}

export class FleetAnalyzer {
  private readonly specs: readonly Source[];
  private readonly baseline: readonly Source[] | undefined;
  private readonly settings: FleetSettings;
  private readonly hide: Hide | undefined;
  private compiled: Compiled | undefined;
  /** What the latest compilation reads, which is the best guess for a source that a template opens. */
  private expected: readonly string[] = [];
  /** The source at hand, once it is open. */
  private documents: Documents | undefined;
  /** A template has read that source, or a rule has taken types from it, so the next one needs a new compilation. */
  private dependsOnSource = false;

  constructor(specs: readonly Source[], baseline: readonly Source[] | undefined, settings: FleetSettings) {
    this.specs = specs;
    this.baseline = baseline;
    this.settings = settings;
    this.hide = hidingSecretVariables(settings.variables);
  }

  /** Throws what is wrong with the specs, as far as that shows without a source. */
  async prepare(): Promise<void> {
    try {
      this.compiled = await this.compile(() => {
        throw new SourceNeeded();
      });
    } catch (error) {
      if (!(error instanceof SourceNeeded)) throw error;
    }
  }

  /** One source at a time. The notes are those of `analyze`, on the specs as this source made them. */
  async analyze(source: FleetSource): Promise<{ results: SourceResults; notes: readonly Diagnostic[] }> {
    const open = lazy(async () => (this.documents = await source.open(this.expected)));
    try {
      const compiled = (this.compiled ??= await this.compile(() => {
        this.dependsOnSource = true;
        return open();
      }));
      return { results: await this.run(compiled, source.name, await open()), notes: compiled.notes };
    } catch (error) {
      if (!(error instanceof KwhenError)) throw error;
      return {
        results: { source: source.name, results: [], error: plainError(hideInError(error, this.hide)) },
        notes: [],
      };
    } finally {
      if (this.dependsOnSource) this.compiled = undefined;
      this.dependsOnSource = false;
      this.documents = undefined;
    }
  }

  private async compile(open: Open): Promise<Compiled> {
    const { settings, hide } = this;
    const source = (): Documents | undefined => {
      this.dependsOnSource ||= this.documents !== undefined;
      return this.documents;
    };
    const options = { ...settings, only: undefined, skip: undefined, source };
    const specs = await renderSpecs(this.specs, open, options);
    const baseline = this.baseline ? await renderSpecs(this.baseline, open, options) : [];
    // `only` may name a check that one side lacks.
    const chosen = chooseItems([...specs, ...baseline], settings);
    const [items, baselineItems] = [itemsOf(chosen.slice(0, specs.length)), itemsOf(chosen.slice(specs.length))];
    this.expected = filesRead(itemsOf(chosen));

    const traitsOfAll = (all: readonly SpecItem[]): Traits[] => all.map((item) => traitsOf(item, hide));
    const pairs = pairChecks(traitsOfAll(baselineItems), traitsOfAll(items)).map(([before, after]): Pair<SpecItem> => [
      before?.item,
      after?.item,
    ]);
    const names = nameChecks(items, hide);
    nameBaseline(names, pairs, nameChecks(baselineItems, hide));
    return { items, baselineItems, names, pairs, notes: notesOn(chosen.slice(0, specs.length)) };
  }

  private async run(compiled: Compiled, source: string, documents: Documents): Promise<SourceResults> {
    const { items, baselineItems, names, pairs } = compiled;
    const found = await resultsWithPasswords([...items, ...baselineItems], names, documents, this.settings);
    const resultsOf = (item: SpecItem | undefined): readonly AnalysisResult[] => (item ? found.get(item)! : []);
    const results = items.flatMap((item) => this.shown(item, resultsOf(item)));
    if (!this.baseline) return { source, results };
    const chosen = pairs.filter((pair) => pair.some((item) => item && !item.leftOutBy));
    // Subjects are compared before they are hidden, or two of them could be taken for one.
    const changes = chosen.flatMap(([old, item]) =>
      changedResults(resultsOf(old), resultsOf(item)).map(([before, after]): Change => {
        const { check, title, subject, message } = (
          after ? this.shown(item!, [after]) : this.shown(old!, [before!])
        )[0]!;
        return { source, check, title, subject, before: before?.status ?? null, after: after?.status ?? null, message };
      }),
    );
    return { source, results, changes };
  }

  private shown({ node }: SpecItem, results: readonly AnalysisResult[]): FleetResult[] {
    return hidePasswords(node, results, this.hide).map((one) => ({
      ...one,
      error: one.error && plainError(one.error),
    }));
  }
}
