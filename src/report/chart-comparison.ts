import { counted } from "../base/diagnostics/wording.js";
import type { ChartComparison, ReleaseChange } from "../tools/clusterapi/chart/compare.js";
import type { Change } from "../tools/clusterapi/patch/changes.js";
import { formatHeld } from "./chart.js";
import { printableLine, type Paint } from "./terminal.js";

const formatVersion = (version: string | null): string => (version === null ? "(error)" : version || "(latest)");

function summarize({ change, before, after, error }: ReleaseChange): string {
  if (change === "added") return `added, at ${formatVersion(after)}`;
  if (change === "removed") return `removed, from ${formatVersion(before)}`;
  if (error) return `${change === "fails" ? "now fails" : "no longer fails"}: ${error.message}`;
  return before === after ? `stays at ${formatVersion(after)}` : `${formatVersion(before)} → ${formatVersion(after)}`;
}

function formatRelease(release: ReleaseChange, paint: Paint): string[] {
  const { cluster, proxy, downgrade, fields, values, show } = release;
  const mark = downgrade
    ? ` ${paint("red", "DOWNGRADE")}`
    : downgrade === null
      ? paint("yellow", " (may be a downgrade)")
      : "";
  const line = (name: string, { before, after }: Change): string => {
    const sides = [before, after].map((value) => (value === undefined ? "(none)" : show(value)));
    return `  ${printableLine(`${name}: ${sides.join(" → ")}`)}`;
  };
  return [
    `${paint("bold", printableLine(`${cluster} ${proxy}`))}: ${printableLine(summarize(release))}${mark}`,
    ...fields.map((one) => line(one.path.replace("/spec/", ""), one)),
    ...values.map((one) => line(`values ${one.path}`, one)),
  ];
}

export function formatChartComparison({ changes, total, notCompared, held }: ChartComparison, paint: Paint): string {
  const downgrades = changes.filter(({ downgrade }) => downgrade).length;
  const summary = [
    `${changes.length} of ${counted(total, "release")} changed`,
    downgrades > 0 && counted(downgrades, "downgrade"),
    notCompared > 0 && `${notCompared} not compared, failing before and after`,
  ];
  const lines = [...changes.flatMap((one) => formatRelease(one, paint)), ...formatHeld(held, paint)];
  return [...lines, ...(lines.length > 0 ? [""] : []), summary.filter(Boolean).join("; ")].join("\n");
}
