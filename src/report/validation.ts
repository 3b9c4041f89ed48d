import { toFinding, type Finding } from "../base/diagnostics/error.js";
import { counted, groupDigits } from "../base/diagnostics/wording.js";
import { NEWEST_RELEASE, releaseName, type Release } from "../kubernetes/release.js";
import type { CheckedDocument, Validation } from "../tools/crd/result.js";
import { formatDiagnostic } from "./diagnostics.js";
import type { JunitCase } from "./junit.js";
import type { Paint } from "./terminal.js";

function describeRelease(release: Release): string {
  const name = ` as Kubernetes ${releaseName(release)}`;
  if (release.inPlaceOf) return `${name}, the nearest to ${release.inPlaceOf} that kwhen knows`;
  return release.minor === NEWEST_RELEASE.minor ? "" : name;
}

function summarize({ documents, valid, warnings, release }: Validation, paint: Paint): string {
  if (documents.length === 0) return "Nothing to check: the module has no default resource.";
  const count = (wanted: CheckedDocument["type"], singular: string, plural?: string): string[] => {
    const { length } = documents.filter(({ type }) => type === wanted);
    return length > 0 ? [counted(length, singular, plural)] : [];
  };
  const checked = [...count("crd", "CRD"), ...count("resource", "custom resource")].join(" and ");
  const skipped = [
    ...count("built-in", "object of a built-in kind", "objects of built-in kinds"),
    ...count("other", "document that is no Kubernetes object", "documents that are no Kubernetes objects"),
  ].join(" and ");
  const refused = documents.filter(({ status }) => status === "invalid").length;
  const answer = valid ? paint("green", "valid") : paint("red", `${groupDigits(refused)} invalid`);
  const notes = warnings.length > 0 ? `, ${paint("yellow", counted(warnings.length, "warning"))}` : "";
  return `Checked ${checked}${describeRelease(release)}: ${answer}${notes}.${skipped && ` Skipped ${skipped}.`}`;
}

export function formatValidation(result: Validation, paint: Paint): string {
  const problems = result.diagnostics.flat().map((diagnostic) => formatDiagnostic(diagnostic, paint));
  return [...problems, summarize(result, paint)].join("\n\n");
}

export function validationFindings({ diagnostics }: Validation): Finding[] {
  return diagnostics.flat().map(toFinding);
}

const JUNIT_STATUSES = { valid: "passed", invalid: "failure", skipped: "skipped" } as const;

/** A case for each document. */
export function validationCases({ documents, diagnostics }: Validation): JunitCase[] {
  return documents.map(({ file, object, status }, index) => ({
    suite: file,
    name: object || file,
    status: JUNIT_STATUSES[status],
    message: diagnostics[index]!.map((diagnostic) => formatDiagnostic(diagnostic)).join("\n"),
  }));
}
