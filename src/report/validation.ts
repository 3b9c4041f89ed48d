import { toFinding, type Finding } from "../base/diagnostics/error.js";
import { counted, groupDigits } from "../base/diagnostics/wording.js";
import { NEWEST_RELEASE, releaseName, type Release } from "../kubernetes/release.js";
import type { CheckedDocument, FieldDiagnostic, Validation } from "../tools/crd/result.js";
import { formatDiagnostic } from "./diagnostics.js";
import { formatParts } from "./explanation.js";
import type { JunitCase } from "./junit.js";
import { describeSkipped } from "./skipped.js";
import { noPaint, type Paint } from "./terminal.js";

function describeRelease(release: Release): string {
  const name = ` as Kubernetes ${releaseName(release)}`;
  if (release.inPlaceOf) return `${name}, the nearest to ${release.inPlaceOf} that kwhen knows`;
  return release.minor === NEWEST_RELEASE.minor ? "" : name;
}

export function summarize({ documents, valid, warnings, release }: Validation, paint: Paint): string {
  if (documents.length === 0) return "Nothing to check: there is no document, or the module has no default resource.";
  const count = (wanted: CheckedDocument["type"], singular: string, plural?: string): string[] => {
    const { length } = documents.filter(({ type, skipped }) => type === wanted && !skipped);
    return length > 0 ? [counted(length, singular, plural)] : [];
  };
  const counts = [
    ...count("crd", "CRD"),
    ...count("resource", "custom resource"),
    ...count("built-in", "built-in object"),
    ...count("other", "file that cannot be read whole", "files that cannot be read whole"),
  ];
  const checked = [counts.slice(0, -1).join(", "), counts.at(-1)].filter(Boolean).join(" and ");
  if (!checked) return "Nothing to check.";
  const refused = documents.filter(({ status }) => status === "invalid").length;
  const answer = valid ? paint("green", "valid") : paint("red", `${groupDigits(refused)} invalid`);
  const notes = warnings.length > 0 ? `, ${paint("yellow", counted(warnings.length, "warning"))}` : "";
  return `Checked ${checked}${describeRelease(release)}: ${answer}${notes}.`;
}

function formatProblem(problem: FieldDiagnostic, paint: Paint = noPaint): string {
  return [formatDiagnostic(problem, paint), ...formatParts(problem.parts ?? [], "  ", paint)].join("\n");
}

export function formatValidation(result: Validation, paint: Paint): string {
  const problems = result.diagnostics.flat().map((problem) => formatProblem(problem, paint));
  return [...problems, [...describeSkipped(result.documents), summarize(result, paint)].join("\n")].join("\n\n");
}

export function validationFindings({ diagnostics }: Validation): Finding[] {
  return diagnostics.flat().map(toFinding);
}

const JUNIT_STATUSES = { valid: "passed", invalid: "failure", skipped: "skipped" } as const;

/** A case for each document. */
export function validationCases({ documents, diagnostics }: Validation): JunitCase[] {
  return documents.map(({ file, object, status, skipped }, index) => ({
    suite: file,
    name: object || file,
    status: JUNIT_STATUSES[status],
    message: diagnostics[index]!.map((problem) => formatProblem(problem)).join("\n") || (skipped ?? ""),
  }));
}
