// An open file, for as long as neither it nor anything that it depends on has changed.
import { setMaxListeners } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as service from "../../authoring/service/index.js";
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { lazy } from "../../base/values/memo.js";
import type { Positions } from "./positions.js";
import { QUESTIONS, workspaceOf, type AnswerTo, type Question } from "./questions.js";
import type { Settings } from "./settings.js";
import type { SourceWorker } from "./source-worker.js";

/** An editor's text. It is named by its path, or else by its URI. */
export interface Edited {
  readonly source: Source;
  readonly positions: Positions;
  readonly version: number;
}

export interface Surroundings {
  readonly files: readonly Source[];
  readonly settings: Settings;
  readonly limits: Limits;
  /** What a path in the settings is relative to. */
  readonly folder: string;
  workerFor(path: string): SourceWorker;
}

/** Milliseconds that the source may take, before the answer without it is given. */
const PATIENCE = { problems: 400, completions: 400, hover: 1500 };

export class Revision {
  readonly edited: Edited;
  readonly workspace: service.Workspace;
  /** The source that its first comment names, or else the settings. */
  readonly from: (service.Range & { readonly path: string }) | undefined;
  private readonly around: Surroundings;
  private readonly controller = new AbortController();
  /** Aborted once there is a newer revision. */
  readonly signal: AbortSignal = this.controller.signal;

  constructor(edited: Edited, around: Surroundings) {
    const { source } = edited;
    const { files, settings, folder, limits } = around;
    this.edited = edited;
    this.around = around;
    this.workspace = workspaceOf(files, settings, limits);
    const comment = service.sourceNamedIn(source.text);
    const beside = path.isAbsolute(source.name) ? path.dirname(source.name) : folder;
    const firstLine = { start: 0, end: service.endOfLine(source.text, 0) };
    if (comment) this.from = { ...comment, path: path.resolve(beside, comment.path) };
    else if (settings.from) this.from = { ...firstLine, path: path.resolve(folder, settings.from) };
    setMaxListeners(0, this.signal);
  }

  retire(): void {
    this.controller.abort();
  }

  /** Without the source. */
  readonly file = lazy(() => service.openFile(this.edited.source, this.workspace));

  private get worker(): SourceWorker | undefined {
    this.signal.throwIfAborted();
    return this.from && this.file().rules.holdsRules ? this.around.workerFor(this.from.path) : undefined;
  }

  private async askHere<Name extends Question>(question: Name, offset = 0): Promise<AnswerTo<Name>> {
    const asked = { source: this.edited.source, workspace: this.workspace, offset, valueFiles: [] };
    return (await QUESTIONS[question](asked)) as AnswerTo<Name>;
  }

  /** A `KwhenError` in place of the answer says why the source cannot be read. */
  private async askWorker<Name extends Question>(
    question: Name,
    offset = 0,
    signal = this.signal,
  ): Promise<AnswerTo<Name> | KwhenError> {
    const { files, settings, folder } = this.around;
    const valueFiles = settings.values.map((file) => path.resolve(folder, file));
    const task = { question, source: this.edited.source, offset, files, settings, valueFiles };
    try {
      return (await this.worker!.ask(task, signal)) as AnswerTo<Name>;
    } catch (error) {
      if (error instanceof KwhenError) return error;
      throw error;
    }
  }

  /** With the source if that answers in time, and else without it, which `isPartial` tells. */
  async answerSoon<Name extends "completions" | "hover">(
    question: Name,
    offset: number,
  ): Promise<{ answer: AnswerTo<Name>; isPartial: boolean }> {
    const { worker } = this;
    if (worker?.isReady) {
      const patience = new AbortController();
      const giveUp = (): void => patience.abort();
      const timer = setTimeout(giveUp, PATIENCE[question]);
      this.signal.addEventListener("abort", giveUp);
      const asking = this.askWorker(question, offset, patience.signal);
      const answer = await untilAborted(asking, patience.signal).catch(() => undefined);
      clearTimeout(timer);
      this.signal.removeEventListener("abort", giveUp);
      if (!patience.signal.aborted && !(answer instanceof KwhenError))
        return { answer: answer as AnswerTo<Name>, isPartial: false };
    }
    return { answer: await this.askHere(question, offset), isPartial: worker !== undefined };
  }

  private readonly problemsHere = lazy(() => service.problemsOf(this.file()));

  /** All of them, however long the source takes. */
  readonly problems = lazy(async (): Promise<service.Problem[]> => {
    const answer = this.worker ? await this.askWorker("problems") : this.problemsHere();
    if (!(answer instanceof KwhenError)) return answer;
    const { code, hint } = answer;
    const { start, end } = this.from!;
    const message = `the source cannot be used, so there are no verdicts: ${answer.message}`;
    return [{ start, end, severity: "error", code, message, hint }, ...this.problemsHere()];
  });

  /** The same if they come in time, as a source may excuse a field. Else those that need no source. */
  async problemsSoon(): Promise<service.Problem[]> {
    const { worker } = this;
    const all = this.problems();
    if (!worker) return all;
    const late = sleep(worker.isReady ? PATIENCE.problems : 0, undefined, { signal: this.signal });
    return (await Promise.race([all, late])) ?? this.problemsHere();
  }

  readonly verdicts = lazy(async (): Promise<service.VerdictHint[]> => {
    const answer = this.worker ? await this.askWorker("verdicts") : [];
    return answer instanceof KwhenError ? [] : answer;
  });

  readonly fixedText = lazy(async (): Promise<string> => {
    const answer = this.worker && (await this.askWorker("fixedText"));
    return typeof answer === "string" ? answer : this.askHere("fixedText");
  });
}

/** For work that may be slow to notice the signal, as a worker is while it loads. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
