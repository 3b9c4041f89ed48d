// What may be asked of a file with or without a source. The answers are plain data, which can leave a worker.
import * as service from "../../authoring/service/index.js";
import { KwhenError, type Diagnostic } from "../../base/diagnostics/error.js";
import { limitsOf, type Limits } from "../../base/diagnostics/limits.js";
import { fileAndLine, fileSpan, type Source } from "../../base/diagnostics/source.js";
import { shorten } from "../../base/diagnostics/wording.js";
import { withDocuments } from "../../eval/documents.js";
import { readHelmValues, readValueFiles } from "../helm-values.js";
import { readVariablesAndPlaceholders } from "../values.js";
import type { Settings } from "./settings.js";

export const withHint = ({ message, hint }: Pick<Diagnostic, "message" | "hint">): string =>
  hint ? `${message}\nhint: ${hint}` : message;

export function workspaceOf(files: readonly Source[], settings: Settings, limits: Limits): service.Workspace {
  const { target, namespace } = settings;
  const values = readVariablesAndPlaceholders({ var: settings.var, limits });
  return { files, target, namespace: namespace || undefined, limits, ...values };
}

export interface Asked {
  readonly source: Source;
  readonly workspace: service.Workspace;
  readonly offset: number;
  /** The files of the setting `values`. */
  readonly valueFiles: readonly string[];
}

/** A file that cannot be run says why, so that the lack of a verdict is never taken for a pass. */
async function verdicts({ source, workspace, valueFiles }: Asked): Promise<service.VerdictHint[]> {
  try {
    const limits = limitsOf(workspace);
    const values = readHelmValues(await readValueFiles(valueFiles, limits), [], limits);
    const open = (): service.OpenFile => service.openFile(source, { ...workspace, values });
    return await service.verdictsOf(await withDocuments(workspace.documents, open));
  } catch (error) {
    if (!(error instanceof KwhenError)) throw error;
    const offset = service.endOfLine(source.text, service.sourceNamedIn(source.text)?.end ?? 0);
    const place = error.span && fileSpan(error.span).source.name !== source.name ? `${fileAndLine(error.span)}: ` : "";
    const label = `no verdicts: ${shorten(error.message, 100)}`;
    return [{ offset, status: "error", label, tooltip: place + withHint(error) }];
  }
}

const loading =
  <Answer>(work: (asked: Asked) => Answer) =>
  (asked: Asked): Promise<Answer> =>
    withDocuments(asked.workspace.documents, () => work(asked));

export const QUESTIONS = {
  problems: loading(({ source, workspace }) => service.problemsOf(service.openFile(source, workspace))),
  fixedText: loading(({ source, workspace }) => service.fixedText(source, workspace)),
  completions: loading(({ source, offset, workspace }) => service.completionsAt(source, offset, workspace)),
  hover: loading(({ source, offset, workspace }) => service.hoverAt(service.openFile(source, workspace), offset)),
  verdicts,
};

export type Question = keyof typeof QUESTIONS;
export type AnswerTo<Name extends Question> = Awaited<ReturnType<(typeof QUESTIONS)[Name]>>;
