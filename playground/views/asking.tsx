import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../protocol.js";
import { STOPPED } from "../state/connection.js";
import { Callout, Waiting } from "./messages.js";

interface AskingProps<Value> {
  /** It is asked once, so give the component a new key for a new question. */
  question(): Promise<Answer<Value>>;
  children(value: Value): VNode;
}

/** Shows the worker's answer, or why there is none. */
export function Asking<Value>({ question, children }: AskingProps<Value>): VNode {
  const [answer, setAnswer] = useState<Answer<Value> | undefined>(undefined);
  const load = (): void => {
    setAnswer(undefined);
    void question().then(setAnswer);
  };
  useEffect(load, []);
  if (!answer) return <Waiting text="Reading" />;
  if (!answer.problem) return children(answer.value);
  return (
    <Callout tone={answer.problem === STOPPED ? "warn" : "fail"} problem={answer.problem}>
      <button class="button small" onClick={load}>
        Try again
      </button>
    </Callout>
  );
}
