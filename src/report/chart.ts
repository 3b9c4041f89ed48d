import type { Diagnostic } from "../base/diagnostics/error.js";
import { fileAndLine } from "../base/diagnostics/source.js";
import { listSome } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import type { ChartResult } from "../tools/clusterapi/chart/index.js";
import type { Release } from "../tools/clusterapi/chart/releases.js";
import { formatParts } from "./explanation.js";
import { printableLine, type Paint } from "./terminal.js";

const HEADINGS = ["CLUSTER", "KUBERNETES", "PROXY", "CHART", "VERSION"];
const MOST_CLUSTERS = 3;

function formatRule({ rule, error }: Release, paint: Paint): string[] {
  if (!rule) return [`  ${paint("red", printableLine(error!.message))}`];
  return [
    `  ${printableLine(rule.reason)} ${paint("dim", `(${printableLine(fileAndLine(rule.span))})`)}`,
    ...formatParts(rule.parts ?? [], "    ", paint),
  ];
}

export function formatHeld(held: ChartResult["held"], paint: Paint): string[] {
  return held.map(({ cluster, proxy, reason }) =>
    paint("dim", printableLine(`${cluster} gets no release of ${proxy}: ${reason}`)),
  );
}

export function formatReleases({ releases, held }: ChartResult, explain: boolean, paint: Paint): string {
  const rows = releases.map(({ cluster, kubernetes = "-", proxy, chart, version, error }) =>
    [cluster, kubernetes, proxy, chart, error ? "(error)" : version || "(latest)"].map(printableLine),
  );
  const widths = HEADINGS.map((heading, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]!.length), heading.length),
  );
  const align = (row: readonly string[]): string =>
    row
      .map((cell, column) => cell.padEnd(widths[column]! + 2))
      .join("")
      .trimEnd();
  const lines = releases.flatMap((release, index) => {
    const line = align(rows[index]!);
    return [release.error ? paint("red", line) : line, ...(explain ? formatRule(release, paint) : [])];
  });
  const heading = releases.length > 0 ? paint("bold", align(HEADINGS)) : "No releases.";
  return [heading, ...lines, ...formatHeld(held, paint)].join("\n");
}

/** One diagnostic for each way that a proxy fails, however many Clusters it fails for. */
export function releaseFailures(releases: readonly Release[]): Diagnostic[] {
  const failed = releases.filter(({ error }) => error);
  const groups = groupBy(failed, ({ cluster, proxy, error }) => `${cluster.split("/")[0]}/${proxy} ${error!.message}`);
  return [...groups.values()].map((group) => {
    const { code, message, span, hint } = group[0]!.error!;
    const clusters = group.map(({ cluster }) => cluster);
    return {
      code,
      severity: "error",
      message: `${group[0]!.proxy} fails for ${listSome(clusters, MOST_CLUSTERS)}: ${message}`,
      span,
      hint,
    };
  });
}
