import { isError } from "../../../src/base/diagnostics/error.js";
import { counted } from "../../../src/base/diagnostics/wording.js";
import { formatDiagnostic } from "../../../src/report/diagnostics.js";
import { formatPatches } from "../../../src/report/patch.js";
import { noPaint } from "../../../src/report/terminal.js";
import { formatYaml } from "../../../src/report/yaml.js";
import type { Step } from "../../../src/tools/clusterapi/patch/engine.js";
import { previewPatches } from "../../../src/browser/patch.js";
import type { PatchedItem } from "../../../src/tools/clusterapi/patch/result.js";
import type { Detail, Result } from "../../protocol.js";
import { manifestsOfData } from "../data.js";
import { placeOf, resultOfDiagnostic, toProblem } from "../problems.js";
import type { RunTool } from "./tool.js";

const sideOf = (value: unknown): string => (value === undefined ? "" : formatYaml(value).slice(0, -1));

function detailOf({ patch, outcome, text, span, parts = [] }: Step): Detail {
  return { type: "step", text: `${outcome} ${patch}: ${text}`, place: placeOf(span), parts };
}

function resultOf({ target, kind, name, changes = [] }: PatchedItem, allSteps: readonly Step[]): Result {
  const steps = allSteps.filter((step) => step.target === target && step.outcome !== "not-selected");
  const diff = changes.map(({ path, before, after }): Detail => ({
    type: "change",
    path,
    before: sideOf(before),
    after: sideOf(after),
  }));
  return {
    status: diff.length > 0 ? "pass" : "unmatched",
    title: target,
    subject: `${kind} ${name}`,
    message: diff.length > 0 ? counted(diff.length, "change") : "No patch changes it",
    place: steps[0] && placeOf(steps[0].span),
    details: [...diff, ...steps.map(detailOf)],
    startsOpen: diff.length > 0,
  };
}

export const run: RunTool = async ({ files }) => {
  const { sources, notes } = await manifestsOfData();
  const preview = previewPatches([...files, ...sources], { diff: true, explain: true });
  const { items, steps, diagnostics } = preview;
  const changed = items.filter(({ changes }) => changes?.length).length;
  return {
    results: [
      ...diagnostics.filter(isError).map((found) => resultOfDiagnostic("Patching fails", found)),
      ...items.map((item) => resultOf(item, steps)).filter(({ details }) => details.length > 0),
    ],
    notes: [...notes, ...diagnostics.filter((found) => !isError(found)).map(toProblem)],
    summary: items.length > 0 ? `The patches change ${changed} of ${counted(items.length, "template")}.` : undefined,
    report: () => ({
      name: "patches.txt",
      text: [formatPatches(preview, true, noPaint), ...diagnostics.map((found) => formatDiagnostic(found))].join("\n"),
    }),
  };
};
