import { formatReleases } from "../../../src/report/chart.js";
import { formatDiagnostic } from "../../../src/report/diagnostics.js";
import { noPaint } from "../../../src/report/terminal.js";
import { formatYaml } from "../../../src/report/yaml.js";
import { resolveCharts, type HeldRelease } from "../../../src/tools/clusterapi/chart/index.js";
import type { Release } from "../../../src/tools/clusterapi/chart/releases.js";
import type { Detail, ReleaseRow, Result } from "../../protocol.js";
import { manifestsOfData } from "../data.js";
import { placeOf, resultOfDiagnostic, toProblem } from "../problems.js";
import type { RunTool } from "./tool.js";

function rowOf({ cluster, kubernetes = "", proxy, chart, version, error }: Release): ReleaseRow {
  return { cluster, kubernetes, proxy, chart, version: error ? "(error)" : version || "(latest)" };
}

function resultOf(release: Release): Result {
  const { cluster, proxy, chart, rule, values, error } = release;
  if (error) return { ...resultOfDiagnostic(proxy, error), subject: cluster };
  const { reason, span, parts = [] } = rule!;
  const place = placeOf(span);
  const details: Detail[] = [{ type: "step", text: reason, place, parts }];
  if (values) details.push({ type: "text", heading: "Values", text: formatYaml(values) });
  const message = `It gets ${chart} ${rowOf(release).version}`;
  return { status: "pass", title: proxy, subject: cluster, message, place, details };
}

function resultOfHeld({ cluster, proxy, reason }: HeldRelease): Result {
  return { status: "unmatched", title: proxy, subject: cluster, message: `No release: ${reason}`, details: [] };
}

export const run: RunTool = async ({ files }) => {
  const { sources, notes } = await manifestsOfData();
  const charts = resolveCharts([...files, ...sources], { explain: true });
  const { releases, held, diagnostics } = charts;
  return {
    results: [...releases.map(resultOf), ...held.map(resultOfHeld)],
    notes: [...notes, ...diagnostics.map(toProblem)],
    releases: releases.map(rowOf),
    summary: releases.length > 0 ? undefined : "No Cluster gets a release.",
    report: () => ({
      name: "releases.txt",
      text: [formatReleases(charts, true, noPaint), ...diagnostics.map((found) => formatDiagnostic(found))].join("\n"),
    }),
  };
};
