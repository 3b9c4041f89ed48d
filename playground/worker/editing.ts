// The language service, on the data if this worker has any. Its index would load every tool.
import type { LintedTool } from "../../src/authoring/lint/related.js";
import { colorsOf, type ColoredToken } from "../../src/authoring/service/colors.js";
import { completionsAt, type Completion } from "../../src/authoring/service/complete.js";
import { problemsOf } from "../../src/authoring/service/diagnostics.js";
import { hoverAt, type Hover } from "../../src/authoring/service/hover.js";
import { openFile, type OpenFile } from "../../src/authoring/service/open-file.js";
import type { WorkspaceWithTools } from "../../src/authoring/service/workspace.js";
import { withDocuments } from "../../src/eval/documents.js";
import type { Editing, Mark, TextFile } from "../protocol.js";
import { currentData } from "./data.js";
import { loadAllTools, toolsFor } from "./known-tools.js";

let known: readonly TextFile[] = [];

/** The service parses a file once if it is given the same object, and each message brings copies. */
function workspaceOf({ others }: Editing, tools: readonly LintedTool[]): WorkspaceWithTools {
  known = others.map((file) => known.find(({ name, text }) => name === file.name && text === file.text) ?? file);
  return { files: known, documents: currentData()?.documents, tools };
}

async function ask<Value>(editing: Editing, question: (file: OpenFile) => Value): Promise<Value> {
  const workspace = workspaceOf(editing, await toolsFor([editing.file]));
  return withDocuments(workspace.documents, () => question(openFile(editing.file, workspace)));
}

export const colors = (editing: Editing): Promise<ColoredToken[]> => ask(editing, colorsOf);

export const marks = (editing: Editing): Promise<Mark[]> => ask(editing, problemsOf);

/** The kinds of every tool may be among them. */
export async function completions(editing: Editing, offset: number): Promise<Completion[]> {
  const workspace = workspaceOf(editing, await loadAllTools());
  return withDocuments(workspace.documents, () => completionsAt(editing.file, offset, workspace));
}

export function hover(editing: Editing, offset: number): Promise<Hover | undefined> {
  return ask(editing, (file) => hoverAt(file, offset));
}
