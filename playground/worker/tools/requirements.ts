import { formatRequirements, isMet, ruleLines, subjectOf, summary } from "../../../src/report/requirements.js";
import { noPaint } from "../../../src/report/terminal.js";
import { checkRequirements } from "../../../src/browser/requirements.js";
import type { RequirementStatus } from "../../../src/tools/olm/result.js";
import type { Result } from "../../protocol.js";
import { requireData } from "../data.js";
import type { RunTool } from "./tool.js";

function resultOf(requirement: RequirementStatus): Result {
  const { status, message, hint, dependents = [] } = requirement;
  const text = ruleLines(dependents).join("\n");
  return {
    status: isMet(requirement) ? "pass" : "fail",
    title: subjectOf(requirement),
    message: message || status,
    hint,
    details: text ? [{ type: "text", heading: "Permissions", text }] : [],
  };
}

export const run: RunTool = async ({ files, namespace }) => {
  const checked = await checkRequirements(files, requireData().documents, { namespace: namespace || undefined });
  return {
    results: checked.statuses.map(resultOf),
    notes: checked.notes.map((message) => ({ code: "note", message })),
    summary: summary(checked, noPaint),
    report: () => ({ name: "requirements.txt", text: formatRequirements(checked) }),
  };
};
