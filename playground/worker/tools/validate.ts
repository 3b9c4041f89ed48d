import { withDocuments } from "../../../src/eval/documents.js";
import { describeSkipped } from "../../../src/report/skipped.js";
import { noPaint } from "../../../src/report/terminal.js";
import { formatValidation, summarize } from "../../../src/report/validation.js";
import type { CheckedDocument, FieldDiagnostic } from "../../../src/tools/crd/result.js";
import { validate } from "../../../src/browser/validate.js";
import type { Result } from "../../protocol.js";
import { currentData, manifestsOfData } from "../data.js";
import { resultOfDiagnostic } from "../problems.js";
import type { RunTool } from "./tool.js";

function resultsOf({ file, object, status }: CheckedDocument, problems: readonly FieldDiagnostic[]): Result[] {
  const title = object || file;
  const results = problems.map((problem): Result => {
    const result = resultOfDiagnostic(title, problem);
    const { parts } = problem;
    return parts && result.place
      ? { ...result, details: [{ type: "step", text: "The rule does not hold", place: result.place, parts }] }
      : result;
  });
  if (results.length > 0 || status !== "valid") return results;
  return [{ status: "pass", title, subject: file, message: "It is valid", details: [] }];
}

export const run: RunTool = async ({ files }) => {
  const { sources, notes } = await manifestsOfData();
  const documents = sources.length > 0 ? undefined : currentData()?.documents;
  const validation = await withDocuments(documents, () =>
    validate([...files, ...sources], { documents, explain: true }),
  );
  const skipped = describeSkipped(validation.documents).map((message) => ({ code: "skipped", message }));
  return {
    results: validation.documents.flatMap((document, index) => resultsOf(document, validation.diagnostics[index]!)),
    notes: [...notes, ...skipped],
    summary: summarize(validation, noPaint),
    report: () => ({ name: "validation.txt", text: formatValidation(validation, noPaint) }),
  };
};
