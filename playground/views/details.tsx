// What a result opens to.
import type { VNode } from "preact";
import { listSome } from "../../src/base/diagnostics/wording.js";
import type { ExplainedPart } from "../../src/eval/explanation.js";
import { partsUnder } from "../../src/report/analysis.js";
import type { ExplainedOutcome, ResultExplanation } from "../../src/tools/troubleshoot/result.js";
import type { Detail, Place } from "../protocol.js";
import { explain } from "../state/run.js";
import { Asking } from "./asking.js";
import { PlaceLink } from "./messages.js";
import { asName, asText, Prose } from "./text.js";

const MOST_ORIGINS = 3;

function Parts({ parts }: { readonly parts: readonly ExplainedPart[] }): VNode | null {
  if (parts.length === 0) return null;
  return (
    <ul class="parts">
      {parts.map(({ expression, value, parts: inner }) => (
        <li>
          {expression !== undefined && <code>{asName(expression)}</code>}
          <span class="muted">{expression === undefined ? "for " : " → "}</span>
          <code class={value === undefined ? "value error" : "value"}>{asName(value ?? "error")}</code>
          <Parts parts={inner} />
        </li>
      ))}
    </ul>
  );
}

function Outcome({ outcome, file }: { readonly outcome: ExplainedOutcome; readonly file: string | undefined }): VNode {
  const { verdict, line, implied, rendered, holds } = outcome;
  const condition = implied ?? outcome.when.trim();
  const answer = holds === undefined ? "error" : holds ? "holds" : "does not hold";
  return (
    <div class={holds ? `step chosen ${verdict}` : "step"}>
      <div class="step-head">
        <span>
          <strong>{verdict}</strong> <span class="muted">{condition ? "when" : "otherwise"}</span>{" "}
          <code>{asText(condition)}</code>
          {implied && <span class="muted"> (built in)</span>}
        </span>
        {condition && <span class="answer">{answer}</span>}
        {file && line && <PlaceLink place={{ file, line, column: 1 }} isShort />}
      </div>
      {rendered !== undefined && (
        <Parts parts={[{ expression: "rendered", value: JSON.stringify(rendered), parts: [] }]} />
      )}
      <Parts parts={partsUnder(outcome)} />
    </div>
  );
}

function Explanation({
  explanation,
  place,
}: {
  readonly explanation: ResultExplanation;
  readonly place: Place;
}): VNode {
  const { parts, outcomes, origins } = explanation;
  // A result that no outcome gave has the analyzer's place, while the outcomes may be in a library.
  const file = outcomes.some(({ line }) => line === place.line) ? place.file : undefined;
  return (
    <>
      {parts.length > 0 && (
        <div class="step">
          <Parts parts={parts} />
        </div>
      )}
      {outcomes.map((outcome) => (
        <Outcome outcome={outcome} file={file} />
      ))}
      <p class="origins muted">
        {origins.length > 0 ? `Read from ${asName(listSome(origins, MOST_ORIGINS))}` : "It read no file."}
      </p>
    </>
  );
}

const signed = (sign: string, text: string): string => asText(text).replaceAll(/^/gm, `${sign} `);

export function DetailView({ detail }: { readonly detail: Detail }): VNode {
  switch (detail.type) {
    case "explanation":
      return (
        <Asking about={detail} waiting="Explaining" question={() => explain(detail.address)}>
          {(explanation) =>
            explanation ? (
              <Explanation explanation={explanation} place={detail.place} />
            ) : (
              <p class="origins muted">No outcome was tried.</p>
            )
          }
        </Asking>
      );
    case "step":
      return (
        <div class="step">
          <div class="step-head">
            <Prose class="message" text={detail.text} />
            <PlaceLink place={detail.place} isShort />
          </div>
          <Parts parts={detail.parts} />
        </div>
      );
    case "change":
      return (
        <div class="change">
          <code>{asName(detail.path)}</code>
          {detail.before && <del class="fail">{signed("−", detail.before)}</del>}
          {detail.after && <ins class="pass">{signed("+", detail.after)}</ins>}
        </div>
      );
    case "text":
      return (
        <div class="step">
          <strong>{detail.heading}</strong>
          <pre>{asText(detail.text.trimEnd())}</pre>
        </div>
      );
  }
}
