import type { FleetRun } from "../tools/troubleshoot/fleet/result.js";
import { summarizeFleet } from "../tools/troubleshoot/fleet/summary.js";
import { formatFleetCsv, formatFleetJson, formatFleetYaml } from "./fleet-data.js";
import { formatFleetHtml } from "./fleet-html.js";
import { formatFleetMarkdown } from "./fleet-markdown.js";
import { formatFleetText } from "./fleet-text.js";
import { noPaint, type Paint } from "./terminal.js";

export type FleetFormat = "text" | "json" | "yaml" | "csv" | "markdown" | "html";

/** A report in pieces, each of whole lines without the last line break. */
export async function* reportFleet(fleet: FleetRun, format: FleetFormat, paint: Paint): AsyncGenerator<string> {
  switch (format) {
    case "json":
      return yield* formatFleetJson(fleet);
    case "yaml":
      return yield* formatFleetYaml(fleet);
    case "csv":
      return yield* formatFleetCsv(fleet);
    case "markdown":
      return yield formatFleetMarkdown(await summarizeFleet(fleet));
    case "html":
      return yield await formatFleetHtml(fleet);
    case "text":
      return yield formatFleetText(await summarizeFleet(fleet), paint);
  }
}

/** The report that `kwhen fleet` prints. */
export async function formatFleet(fleet: FleetRun, format: FleetFormat = "text"): Promise<string> {
  let report = "";
  for await (const lines of reportFleet(fleet, format, noPaint)) report += `${lines}\n`;
  return report;
}
