// Runs each tool whose kinds the rules hold.
import { lintSettings } from "../../src/authoring/lint/lint-file.js";
import { KwhenError, throwFirstError } from "../../src/base/diagnostics/error.js";
import { loadFiles } from "../../src/rules/load.js";
import { troubleshoot } from "../../src/tools/troubleshoot/spec.js";
import type { Rules, Run, TextFile, ToolName } from "../protocol.js";
import { toolsFor } from "./known-tools.js";
import { run as analyze } from "./tools/analyze.js";
import type { ToolOutput } from "./tools/tool.js";

const KINDS: Record<ToolName, readonly string[]> = {
  analyze: troubleshoot().kinds.map(({ kind }) => kind),
  patch: ["ClusterClass"],
  chart: ["HelmChartProxy"],
  requirements: ["ClusterServiceVersion"],
  validate: ["CustomResourceDefinition"],
  test: ["RuleTest"],
};

async function toolsToRun({ files }: Rules): Promise<ToolName[]> {
  const loaded = loadFiles(files, lintSettings(await toolsFor(files), {}));
  const held = new Set(loaded.flatMap(({ documents }) => documents.map(({ kind }) => kind.kind)));
  const names = (Object.keys(KINDS) as ToolName[]).filter((name) => KINDS[name].some((kind) => held.has(kind)));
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
  const tools = await toolsToRun(rules);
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
  return Promise.all((await outputsOf(await toolsToRun(rules), rules)).map(({ report }) => report()));
}
