// Runs each tool whose kinds the rules hold.
import { lintSettings } from "../../src/authoring/lint/lint.js";
import { RULE_TESTS } from "../../src/authoring/testing/test-file.js";
import { allTools } from "../../src/authoring/tools.js";
import { KwhenError, throwFirstError } from "../../src/base/diagnostics/error.js";
import { loadFiles } from "../../src/rules/load.js";
import type { Tool } from "../../src/rules/tool.js";
import { HELM_CHART_PROXY } from "../../src/tools/clusterapi/chart/proxy.js";
import { CLUSTER_CLASS } from "../../src/tools/clusterapi/patch/cluster-class.js";
import { CRDS } from "../../src/tools/crd/crd/kind.js";
import { OLM } from "../../src/tools/olm/csv.js";
import { troubleshoot } from "../../src/tools/troubleshoot/spec.js";
import type { Rules, Run, TextFile, ToolName } from "../protocol.js";
import { run as analyze } from "./tools/analyze.js";
import type { ToolOutput } from "./tools/tool.js";

const KINDS: Record<ToolName, Tool["kinds"]> = {
  analyze: troubleshoot().kinds,
  patch: [CLUSTER_CLASS],
  chart: [HELM_CHART_PROXY],
  requirements: OLM.kinds,
  validate: CRDS.kinds,
  test: RULE_TESTS.kinds,
};

function toolsFor({ files }: Rules): ToolName[] {
  const loaded = loadFiles(files, lintSettings(allTools(), {}));
  const held = new Set(loaded.flatMap(({ documents }) => documents.map(({ kind }) => kind.kind)));
  const names = (Object.keys(KINDS) as ToolName[]).filter((name) => KINDS[name].some(({ kind }) => held.has(kind)));
  // Tests bring their own data for the other rules.
  if (names.includes("test")) return ["test"];
  // Beside other rules, a CRD only describes what they read.
  if (names.length > 0) return names.filter((name) => name !== "validate" || names.length === 1);
  throwFirstError(loaded.flatMap(({ problems }) => problems));
  throw new KwhenError("no-rules", "There are no rules to run yet", {
    hint: "Write a Troubleshoot spec, a CRD, a ClusterClass, a HelmChartProxy or a ClusterServiceVersion, or start from an example.",
  });
}

async function outputsOf(tools: readonly ToolName[], rules: Rules): Promise<ToolOutput[]> {
  const outputs = [];
  for (const name of tools) {
    const run = name === "analyze" ? analyze : (await import("./tools/others.js"))[name];
    outputs.push(await run(rules));
  }
  return outputs;
}

export async function runRules(rules: Rules): Promise<Run> {
  const tools = toolsFor(rules);
  const outputs = await outputsOf(tools, rules);
  return {
    tools,
    results: outputs.flatMap(({ results }) => results),
    notes: outputs.flatMap(({ notes }) => notes),
    releases: outputs.flatMap(({ releases = [] }) => releases),
    summary: outputs.flatMap(({ summary }) => summary ?? []).join(" "),
  };
}

/** It runs the rules again, as the worker of the last run may have been stopped since. */
export async function reportsOf(rules: Rules): Promise<TextFile[]> {
  return Promise.all((await outputsOf(toolsFor(rules), rules)).map(({ report }) => report()));
}
