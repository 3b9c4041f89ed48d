import { KwhenError, recover } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { Previewer } from "../../base/secrets/preview.js";
import { Budget } from "../../base/values/budget.js";
import type { DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { parseJson } from "../../base/yaml/parse.js";
import type { Batch, Documents } from "../../eval/documents.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import type { Variables } from "../../eval/frame.js";
import type { Fields } from "../../rules/fields.js";
import type { ExpressionSite } from "../../rules/sites.js";
import { Collected } from "./collected.js";
import type { SettingsOf } from "./fields.js";
import { Lookups } from "./lookups.js";
import type { Rules } from "./outcome-rules.js";
import type { Outcome } from "./outcome.js";
import type { Reading, SubjectOrReport, SubjectStream } from "./subjects.js";

/** What all the analyzers of one run share. */
export interface RunSettings {
  readonly documents: Documents;
  readonly limits: Limits;
  readonly explain: boolean;
  /** The names that the caller gave values. */
  readonly variables: DataMap;
  /** Holds only the file that was read last, which the next analyzer often wants too. */
  readonly latestFile: Map<string, Source | undefined>;
}

/** One analyzer of a spec, as it was read. */
export interface CheckSettings {
  /** What is under the analyzer's key. */
  readonly node: YamlNode;
  readonly settings: SettingsOf<Fields>;
  readonly title: string;
  /** Globs of the files that it reads. */
  readonly reads: readonly string[];
  /** Undefined if it ignores its outcomes. */
  readonly rules: Rules | undefined;
  readonly outcomes: readonly Outcome[];
}

/** Software that a cluster may or may not have, and the objects that show it. */
export interface Product {
  readonly name: string;
  readonly kind: string;
  readonly namespace?: string;
  isSign(object: DataMap): boolean;
}

/** What an analyzer reads through. It notes where the data came from, and what was not there. */
export class Context {
  readonly check: CheckSettings;
  readonly run: RunSettings;
  readonly documents: Lookups;
  /** For `--explain`: the parts of the analyzer's own expression. */
  parts: readonly ExplainedPart[] = [];
  /** What was read since the analyzer last went on to another file. */
  readonly origins = new Set<string>();

  constructor(check: CheckSettings, run: RunSettings) {
    this.check = check;
    this.run = run;
    this.documents = new Lookups(run.documents, run.latestFile);
  }

  /** A fresh budget, for one piece of work such as one search of one file. */
  budget(): Budget {
    return new Budget(this.run.limits);
  }

  /** The value of an expression that is one of the analyzer's settings. */
  evaluate({ program }: ExpressionSite, names?: Variables): unknown {
    const { explain, documents } = this.run;
    const variables = { ...this.run.variables, ...names };
    if (explain) {
      const { parts, origins } = program.explain(null, variables, documents);
      this.parts = parts;
      for (const origin of origins) this.origins.add(origin);
    }
    return program.evaluate(null, variables, documents);
  }

  /** A previewer that knows which parts of such an expression's value were made from secrets. */
  previewerFor({ program }: ExpressionSite, names?: Variables): Previewer {
    const previewer = new Previewer();
    program.explain(null, { ...this.run.variables, ...names }, this.run.documents, () => previewer);
    return previewer;
  }

  /** The paths that match, which are all about to be read. */
  glob(pattern: string): readonly string[] {
    const paths = this.documents.glob(pattern);
    this.documents.expect(paths);
    return paths;
  }

  /** The first of the declaration's `reads`. */
  get savedPath(): string {
    return this.check.reads[0]!;
  }

  fileIfThere(path: string): Source | undefined {
    const source = this.documents.file(path);
    if (source) this.origins.add(path);
    return source;
  }

  file(path: string, hint = "check that the spec has the collector that saves it, under the same name"): Source {
    const source = this.fileIfThere(path);
    if (source) return source;
    throw new KwhenError("not-collected", `there is no ${path} in ${this.documents.name}`, { hint });
  }

  /** A JSON file that a collector saved. */
  saved(path = this.savedPath): Collected {
    return new Collected(parseJson(this.file(path), this.run.limits), path);
  }

  /** An object that was just read, so that a field of the wrong type is an error that names its file. */
  typed(object: unknown): Collected {
    return new Collected(object, [...this.origins].join(" or "));
  }

  /** The files that hold a kind's objects, in some namespaces or in all. A failure to collect them is never optional. */
  batches(kind: string, ...namespaces: string[]): readonly Batch[] {
    const named = namespaces.filter(Boolean);
    return (named.length > 0 ? named : [undefined]).flatMap((namespace) => {
      const { batches, gap } = this.documents.collection(kind, namespace);
      if (gap?.code !== "collection-failed") return batches;
      if (batches.length === 0) throw gap;
      this.documents.noteMissing(gap);
      return batches;
    });
  }

  read(batches: readonly Batch[]): DataMap[] {
    for (const { origin } of batches) this.origins.add(origin);
    return batches.flatMap((batch) => batch.read());
  }

  /** All the objects of a kind at once. It is an error if they were not collected. */
  objects(kind: string, namespace = ""): DataMap[] {
    const batches = this.batches(kind, namespace);
    const gap = batches.length === 0 && this.documents.collection(kind, namespace || undefined).gap;
    if (gap) throw gap;
    return this.read(batches);
  }

  /** All the objects of a kind, which only show what else there should be. Undefined if they are not all known. */
  evidence(kind: string, namespace?: string): DataMap[] | undefined {
    const objects = recover(() => {
      const { batches, gap } = this.documents.optional(() => this.documents.collection(kind, namespace));
      return gap ?? batches.flatMap((batch) => batch.read());
    });
    return objects instanceof KwhenError ? undefined : objects;
  }

  /** Whether the source shows that a product is not installed. */
  lacks({ kind, namespace, isSign }: Product): boolean {
    return this.evidence(kind, namespace)?.some(isSign) === false;
  }

  /** Goes through objects a file at a time. */
  *eachObject(batches: readonly Batch[], subjectFor: (object: DataMap) => SubjectOrReport | undefined): SubjectStream {
    const readingOf = (batch: Batch): Reading => ({
      path: batch.origin,
      subjects: () => subjectsFor(this.read([batch]), subjectFor),
    });
    yield { readings: batches.map(readingOf) };
  }
}

function* subjectsFor(
  objects: DataMap[],
  subjectFor: (object: DataMap) => SubjectOrReport | undefined,
): Generator<SubjectOrReport> {
  for (const object of objects) {
    const subject = subjectFor(object);
    if (subject) yield subject;
  }
}
