// The questions that start from a text, for the files of every tool.
import type { Source } from "../../base/diagnostics/source.js";
import { applyClearFixes } from "../lint/fix/fix.js";
import { allTools } from "../tools.js";
import { completionsAt as completionsWith, type Completion } from "./complete.js";
import { diagnosticsOf } from "./diagnostics.js";
import { openFile as openWith, type OpenFile } from "./open-file.js";
import { signatureAt as signatureWith, type SignatureHelp } from "./signature.js";
import type { Workspace, WorkspaceWithTools } from "./workspace.js";

const withAllTools = (workspace: Workspace = {}): WorkspaceWithTools => ({
  ...workspace,
  tools: allTools(workspace.analyzers),
});

/**
 * Never throws for what the file holds. With a source that must be loaded, such as an archive, open the file and ask
 * about it inside one `withDocuments`.
 */
export function openFile(source: Source, workspace?: Workspace): OpenFile {
  return openWith(source, withAllTools(workspace));
}

/** The likeliest first. They are not narrowed to what was typed, as each editor has its own way to do that. */
export function completionsAt(source: Source, offset: number, workspace?: Workspace): Completion[] {
  return completionsWith(source, offset, withAllTools(workspace));
}

export function signatureAt(source: Source, offset: number, workspace?: Workspace): SignatureHelp | undefined {
  return signatureWith(source, offset, withAllTools(workspace));
}

/** What `lint --fix` would make of the file. */
export function fixedText(source: Source, workspace?: Workspace): string {
  const { changed } = applyClearFixes([source], ([draft]) => ({
    diagnostics: diagnosticsOf(openFile(draft!, workspace)),
  }));
  return (changed[0] ?? source).text;
}
