import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../protocol.js";
import { STOPPED } from "../state/connection.js";
import { Callout, Waiting } from "./messages.js";

interface AskingProps<Value> {
  /** When this changes the question is asked again, and the old answer stays meanwhile. */
  readonly about?: unknown;
  readonly waiting?: string;
  question(): Promise<Answer<Value>>;
  children(value: Value): VNode;
}

/** Shows the worker's answer, or why there is none. */
export function Asking<Value>({ about, waiting = "Reading", question, children }: AskingProps<Value>): VNode {
  const [answer, setAnswer] = useState<Answer<Value> | undefined>(undefined);
  const load = (): void => void question().then(setAnswer);
  const retry = (): void => {
    setAnswer(undefined);
    load();
  };
  useEffect(load, [about]);
  if (!answer) return <Waiting text={waiting} />;
  if (!answer.problem) return children(answer.value);
  return (
    <Callout tone={answer.problem === STOPPED ? "warn" : "fail"} problem={answer.problem}>
      <button class="button small" onClick={retry}>
        Try again
      </button>
    </Callout>
  );
}
