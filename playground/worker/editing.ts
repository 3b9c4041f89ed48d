// The language service, on the data if this worker has any.
import * as service from "../../src/authoring/service/index.js";
import type { ColoredToken, Completion, Hover, OpenFile, Workspace } from "../../src/authoring/service/index.js";
import { withDocuments } from "../../src/eval/documents.js";
import type { Editing, Mark, TextFile } from "../protocol.js";
import { currentData } from "./data.js";

let known: readonly TextFile[] = [];

/** The service parses a file once if it is given the same object, and each message brings copies. */
function workspaceOf({ others }: Editing): Workspace {
  known = others.map((file) => known.find(({ name, text }) => name === file.name && text === file.text) ?? file);
  return { files: known, documents: currentData()?.documents };
}

function ask<Value>(editing: Editing, question: (file: OpenFile) => Value): Promise<Value> {
  const workspace = workspaceOf(editing);
  return withDocuments(workspace.documents, () => question(service.openFile(editing.file, workspace)));
}

export const colors = (editing: Editing): Promise<ColoredToken[]> => ask(editing, service.colorsOf);

export function marks(editing: Editing): Promise<Mark[]> {
  return ask(editing, (file) =>
    service.diagnosticsOf(file).map(({ span: { start, end }, severity, code, message, hint, fix }) => {
      const edits = fix?.edits.map(({ span, text }) => ({ start: span.start, end: span.end, text })) ?? [];
      return { start, end, severity, code, message, hint, fix: fix && { title: fix.title, edits } };
    }),
  );
}

export function completions(editing: Editing, offset: number): Promise<Completion[]> {
  const workspace = workspaceOf(editing);
  return withDocuments(workspace.documents, () => service.completionsAt(editing.file, offset, workspace));
}

export function hover(editing: Editing, offset: number): Promise<Hover | undefined> {
  return ask(editing, (file) => service.hoverAt(file, offset));
}
