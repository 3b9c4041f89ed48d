// The messages between the server and the worker that holds a source.
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import type { StopFlag } from "../threads/stop-flag.js";
import type { Asked, Question } from "./questions.js";
import type { Settings } from "./settings.js";

export interface WorkerData {
  /** Of the source. */
  readonly path: string;
  readonly limits: Limits;
}

export interface Job extends Omit<Asked, "workspace"> {
  readonly question: Question;
  readonly settings: Settings;
  /** The files of the workspace, in order. One that the job before had too is only named. */
  readonly files: readonly (Source | string)[];
  readonly stop: StopFlag;
}

export type Reply =
  | { readonly type: "answer"; readonly answer: unknown }
  | { readonly type: "stopped" }
  | { readonly type: "failed"; readonly code: string; readonly message: string; readonly hint?: string | undefined };

/** Each job gets one reply, in their order. `changed` is about the source on disk. */
export type WorkerMessage = Reply | { readonly type: "changed" };
