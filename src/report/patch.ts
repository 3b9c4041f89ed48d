import { fileAndLine } from "../base/diagnostics/source.js";
import { groupBy } from "../base/values/group-by.js";
import type { Change } from "../tools/clusterapi/patch/changes.js";
import type { Step } from "../tools/clusterapi/patch/engine.js";
import type { ClusterPreview, PatchedItem, PatchResult } from "../tools/clusterapi/patch/result.js";
import { formatParts } from "./explanation.js";
import { printableLine, type Color, type Paint } from "./terminal.js";
import { formatYaml } from "./yaml.js";

function formatStep({ patch, outcome, span, text, indexes, parts = [] }: Step, paint: Paint): string[] {
  const item = indexes.length > 0 ? `, item ${indexes.join(".")}` : "";
  const verb = paint(outcome === "applied" ? "green" : "yellow", outcome);
  const summary = `${verb} ${printableLine(`${patch}${item}: ${text}`)} ${paint("dim", `(${printableLine(fileAndLine(span))})`)}`;
  return [summary, ...formatParts(parts, "  ", paint)];
}

/** As comments, so that what follows stays YAML. */
function formatSteps(steps: readonly Step[], paint: Paint): string[] {
  const unselected = steps.filter(({ outcome }) => outcome === "not-selected").map(({ patch }) => patch);
  return [
    ...steps.flatMap((step) => (step.outcome === "not-selected" ? [] : formatStep(step, paint))),
    ...(unselected.length > 0 ? [paint("dim", `no selector matches in: ${printableLine(unselected.join(", "))}`)] : []),
  ].map((line) => `#   ${line}`);
}

const yamlLines = (value: unknown): string[] => formatYaml(value).slice(0, -1).split("\n");

export function formatChange({ path, before, after }: Change, paint: Paint): string[] {
  const side = (value: unknown, sign: string, color: Color): string[] =>
    value === undefined ? [] : yamlLines(value).map((line) => paint(color, `${sign} ${line}`));
  return [paint("cyan", printableLine(path)), ...side(before, "-", "red"), ...side(after, "+", "green")];
}

function formatItem({ apiVersion, kind, name, spec, changes }: PatchedItem, paint: Paint): string[] {
  if (!changes) return yamlLines({ apiVersion, kind, metadata: { name }, spec });
  return changes.length > 0 ? changes.flatMap((change) => formatChange(change, paint)) : [paint("dim", "unchanged")];
}

/** The templates as YAML documents, or their changes if they have them. After a failure, only the steps up to it. */
function formatCluster({ items, steps }: ClusterPreview, prefix: string, explain: boolean, paint: Paint): string[] {
  const stepsByTarget = groupBy(explain ? steps : [], ({ target }) => target);
  const heading = (target: string): string[] => [
    paint("bold", `# ${printableLine(prefix + target)}`),
    ...formatSteps(stepsByTarget.get(target) ?? [], paint),
  ];
  if (items.length === 0) return stepsByTarget.size > 0 ? [[...stepsByTarget.keys()].flatMap(heading).join("\n")] : [];
  const shown = items.filter(({ changes }) => explain || changes?.length !== 0);
  if (shown.length === 0) return [`# ${printableLine(prefix)}no patch changes anything`];
  return shown.map((item) => [...heading(item.target), ...formatItem(item, paint)].join("\n"));
}

/** Of several Clusters, each heading starts with the Cluster's name. */
export function formatPatches({ items, clusters }: PatchResult, explain: boolean, paint: Paint): string {
  return clusters
    .flatMap((one) => formatCluster(one, clusters.length > 1 ? `${one.label}: ` : "", explain, paint))
    .join(items.length === 0 || items[0]!.changes ? "\n\n" : "\n---\n");
}
