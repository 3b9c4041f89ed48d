import {
  diagnostic,
  isError,
  KwhenError,
  toFinding,
  type Diagnostic,
  type Finding,
  type Severity,
} from "../../base/diagnostics/error.js";
import { fileSpan, type Span } from "../../base/diagnostics/source.js";
import { isContainer, type DataMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { ExplainedPart } from "../../eval/explanation.js";
import { describeObject, identityOf } from "../../kubernetes/object-name.js";
import { NEWEST_RELEASE, releaseName, type Release } from "../../kubernetes/release.js";
import { namingPlaceholder } from "../../rules/placeholders/unfilled.js";
import type { Fault, Faults, Reason } from "./faults.js";
import type { WriteOptions } from "./resource.js";
import type { SkipReason } from "./skipped.js";

/** One cause of a refusal, or a warning, with its place in the user's file. */
export interface Problem extends Omit<Finding, "severity" | "code"> {
  /** As the server spells it. Empty where it names none. */
  readonly field: string;
  readonly reason: string;
  /** The kind and the name of the object that has it. */
  readonly object: string;
  /** With `explain`, for a CEL rule that failed: its parts, with their values. */
  readonly parts?: readonly ExplainedPart[];
}

export interface CheckedDocument {
  readonly file: string;
  /** Its kind and name. */
  readonly object: string;
  /** `other` is no Kubernetes object, or a whole file that was skipped or could not be read. */
  readonly type: "crd" | "resource" | "built-in" | "other";
  readonly status: "valid" | "invalid" | "skipped";
  /** Why, for one that was skipped. */
  readonly skipped?: SkipReason;
}

const ABOUT_A_KEY: readonly Reason[] = ["UnknownField", "DuplicateField", "IgnoredField"];
/** Messages about decoding, a module or a breaking change name their field themselves. */
const NAMING_THEIR_FIELD: readonly Reason[] = [...ABOUT_A_KEY, "BadRequest", "ModuleContract", "BreakingChange"];

/** A fault's message for a person. */
export function withField({ path: { field }, reason, message }: Fault): string {
  return field && !NAMING_THEIR_FIELD.includes(reason) ? `${field}: ${message}` : message;
}

export function spanOf({ path, reason, within }: Fault, document: YamlNode): Span {
  const { steps } = path;
  const node = document.get(...steps);
  if (within) return fileSpan({ source: node.asSource(), start: within[0], end: within[1] });
  if (steps.length === 0) return document.get("kind").span;
  return ABOUT_A_KEY.includes(reason) || isContainer(node.value) ? node.keySpan : node.span;
}

/** What was found in all inputs. */
export class Validation {
  readonly errors: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** The custom resources, pruned and defaulted. One that was refused before that is left out. */
  readonly objects: DataMap[] = [];
  readonly documents: CheckedDocument[] = [];
  /** Errors and warnings together, for showing to a person. Each of `documents` has its own list. */
  readonly diagnostics: (readonly FieldDiagnostic[])[] = [];

  readonly release: Release;

  constructor(release = NEWEST_RELEASE) {
    this.release = release;
  }

  /** The release whose verdict this is, such as `1.34`. */
  get kubernetesVersion(): string {
    return releaseName(this.release);
  }

  get valid(): boolean {
    return this.errors.length === 0;
  }

  toJSON(): Pick<Validation, "valid" | "kubernetesVersion" | "errors" | "warnings" | "objects" | "documents"> {
    const { valid, kubernetesVersion, errors, warnings, objects, documents } = this;
    return { valid, kubernetesVersion, errors, warnings, objects, documents };
  }
}

/** `shown` is the message for a person, with the field before it. */
export type FieldDiagnostic = Diagnostic & Pick<Fault, "parts"> & { readonly field?: string; readonly shown?: string };

export function diagnose({ errors, warnings }: Faults, document: YamlNode): FieldDiagnostic[] {
  const as =
    (severity: Severity) =>
    (fault: Fault): FieldDiagnostic => {
      const { path, reason, message, hint, parts } = fault;
      const found = namingPlaceholder(
        diagnostic(severity, reason, message, { span: spanOf(fault, document), hint }),
        document,
      );
      return { ...found, field: path.field, shown: withField({ ...fault, message: found.message }), parts };
    };
  return [...errors.map(as("error")), ...warnings.map(as("warning"))].sort((a, b) => a.span!.start - b.span!.start);
}

export function addDocument(
  result: Validation,
  file: string,
  value: unknown,
  type: CheckedDocument["type"],
  problems: readonly FieldDiagnostic[],
  skipped?: SkipReason,
): void {
  const object = describeObject(identityOf(value));
  const status = problems.some(isError) ? "invalid" : skipped ? "skipped" : "valid";
  result.documents.push({ file, object, type, status, ...(status === "skipped" && skipped && { skipped }) });
  for (const problem of problems) {
    const { severity, code, ...finding } = toFinding(problem);
    const list = severity === "error" ? result.errors : result.warnings;
    list.push({
      field: problem.field ?? "",
      reason: code,
      ...finding,
      object,
      ...(problem.parts && { parts: problem.parts }),
    });
  }
  result.diagnostics.push(problems.map(({ shown, ...problem }) => ({ ...problem, message: shown ?? problem.message })));
}

/** A run that was to check writes to the status, and had no resource, would pass for nothing. */
export function assertWritten({ subresource }: WriteOptions, { documents, valid }: Validation): void {
  if (!subresource || !valid || documents.some(({ type, skipped }) => type === "resource" && !skipped)) return;
  throw new KwhenError("nothing-to-check", `the input holds no custom resource whose ${subresource} could be written`, {
    hint: "name one beside its CRD, or leave out --subresource",
  });
}
