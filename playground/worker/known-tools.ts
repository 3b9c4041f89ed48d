// The tools that files are read with. All but Troubleshoot load when a file may need them, and CEL with them.
import { lintSettings } from "../../src/authoring/lint/lint-file.js";
import type { LintedTool } from "../../src/authoring/lint/related.js";
import { withLibraries } from "../../src/rules/library.js";
import { loadFiles, type RuleFile } from "../../src/rules/load.js";
import { troubleshoot } from "../../src/tools/troubleshoot/spec.js";
import { KOTS } from "../../src/tools/troubleshoot/templating/kots/tool.js";
import type { TextFile } from "../protocol.js";

const FOR_SPECS = withLibraries([troubleshoot(), KOTS]);

let all: readonly LintedTool[] | undefined;

export async function loadAllTools(): Promise<readonly LintedTool[]> {
  return (all ??= (await import("./tools/others.js")).allTools());
}

/** Nothing in it is left for another tool to claim or to find a slip in. Templates may hide a document. */
function isAllKnown({ objects, documents, problems }: RuleFile): boolean {
  const known = new Set(documents.map(({ node }) => node));
  const isPlain = documents.length > 0 && documents.every(({ masks }) => masks.isEmpty);
  return isPlain && problems.length === 0 && objects.every((object) => known.has(object));
}

/** Tools that say of these files what all would. */
export async function toolsFor(files: readonly TextFile[]): Promise<readonly LintedTool[]> {
  return !all && loadFiles(files, lintSettings(FOR_SPECS, {})).every(isAllKnown) ? FOR_SPECS : loadAllTools();
}
