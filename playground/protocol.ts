// All that the page and its workers say to each other. Only plain data and files cross.
import type { ColoredToken, Completion, Hover, Problem as Mark } from "../src/authoring/service/index.js";
import type { Location } from "../src/base/diagnostics/source.js";
import type { ExplainedPart } from "../src/eval/explanation.js";
import type { Completions } from "../src/repl/complete.js";
import type { NamedBlob } from "../src/sources/blobs.js";
import type { ResultExplanation, Status } from "../src/tools/troubleshoot/result.js";

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

export interface Rules {
  readonly files: readonly TextFile[];
  /** Where an operator would be installed. */
  readonly namespace: string;
}

/** It is named by its path from what was dropped or chosen. */
export type DataFile = NamedBlob;

export interface DataInput {
  readonly name: string;
  readonly files: readonly DataFile[];
}

export interface DataSummary {
  readonly sourceType: "bundle" | "manifests" | "cluster";
  readonly kubernetes: string | undefined;
}

export type Place = Pick<Location, "file" | "line" | "column">;

export interface Problem {
  readonly code: string;
  readonly message: string;
  readonly hint?: string | undefined;
  readonly place?: Place | undefined;
}

/** Which result of which analyzer, both counted from 0. */
export interface ResultAddress {
  readonly analyzer: number;
  readonly index: number;
}

/** A part of what a result opens to. */
export type Detail =
  | { readonly type: "explanation"; readonly place: Place; readonly address: ResultAddress }
  | { readonly type: "step"; readonly text: string; readonly place: Place; readonly parts: readonly ExplainedPart[] }
  | { readonly type: "change"; readonly path: string; readonly before: string; readonly after: string }
  | { readonly type: "text"; readonly heading: string; readonly text: string };

/** One result of any tool. */
export interface Result {
  readonly status: Status;
  readonly title: string;
  readonly subject?: string | undefined;
  readonly message: string;
  readonly hint?: string | undefined;
  readonly uri?: string | undefined;
  readonly place?: Place | undefined;
  readonly details: readonly Detail[];
  /** Its details are the answer itself, as a patch's diff is. */
  readonly startsOpen?: boolean;
}

export interface ReleaseRow {
  readonly cluster: string;
  readonly kubernetes: string;
  readonly proxy: string;
  readonly chart: string;
  readonly version: string;
}

export type ToolName = "analyze" | "validate" | "patch" | "chart" | "requirements" | "test";

export interface Findings {
  readonly results: readonly Result[];
  /** What was assumed, or not checked. */
  readonly notes: readonly Problem[];
  readonly releases?: readonly ReleaseRow[];
  /** The tool's last word, where the counts do not say it. */
  readonly summary?: string;
}

export interface Run extends Findings {
  readonly tools: readonly ToolName[];
}

export type { Mark };

/** The file that is being edited, and the others. */
export interface Editing {
  readonly file: TextFile;
  readonly others: readonly TextFile[];
}

export interface KindEntry {
  /** What `resources` takes. */
  readonly fullName: string;
  readonly kind: string;
  readonly group: string;
}

/** An object by its place among those of its kind, as a name may be redacted or missing. */
export interface ObjectAddress {
  readonly kind: string;
  readonly batch: number;
  readonly index: number;
}

export interface ObjectEntry extends ObjectAddress {
  readonly name: string;
  readonly namespace: string;
}

export interface FieldRow {
  readonly depth: number;
  readonly key: string;
  /** Absent for a map or a list that holds something. */
  readonly value?: string;
  readonly isText: boolean;
  /** In the language. */
  readonly path: string;
}

/** Some text, or the start of it. */
export interface Excerpt {
  readonly text: string;
  readonly isCut: boolean;
}

export interface ExpressionContext {
  readonly libraries: readonly TextFile[];
  /** What `.` stands for. */
  readonly object: ObjectAddress | undefined;
}

export interface Printed {
  readonly output: readonly (Excerpt & { readonly isError: boolean })[];
  readonly isContinuing: boolean;
  readonly hasEnded: boolean;
}

export interface Requests {
  /** The data that was open stays so if this fails. */
  open(data: DataInput): DataSummary;
  close(): void;
  run(rules: Rules): Run;
  explain(rules: Rules, result: ResultAddress): ResultExplanation | undefined;
  reports(rules: Rules): TextFile[];

  colors(editing: Editing): ColoredToken[];
  marks(editing: Editing): Mark[];
  completions(editing: Editing, offset: number): Completion[];
  hover(editing: Editing, offset: number): Hover | undefined;

  kinds(): KindEntry[];
  objects(kind: string): { readonly objects: ObjectEntry[]; readonly gap: Problem | undefined };
  fields(object: ObjectAddress): FieldRow[];
  paths(): string[];
  fileText(path: string): Excerpt & { readonly expression: string | undefined };

  enter(line: string, context: ExpressionContext): Printed;
  completeLine(line: string, context: ExpressionContext): Completions;
}

export type RequestName = keyof Requests;
export type ValueOf<Name extends RequestName> = ReturnType<Requests[Name]>;

export type Answer<Value> =
  { readonly value: Value; readonly problem?: undefined } | { readonly value?: undefined; readonly problem: Problem };

export interface Request {
  readonly name: RequestName;
  readonly args: readonly unknown[];
}

/** A worker answers requests one at a time, in order. `progress` is of a pass through an archive, from 0 to 1. */
export type Reply = { readonly answer: Answer<unknown> } | { readonly progress: number };
