import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { STYLES } from "../../src/report/analysis.js";
import type { Result } from "../protocol.js";
import { Some } from "./controls.js";
import { DetailView } from "./details.js";
import { Icon } from "./icon.js";
import { PlaceLink } from "./messages.js";
import { asName, asText, Prose } from "./text.js";

const FIRST_DETAILS = 50;

function Uri({ uri }: { readonly uri: string }): VNode {
  if (!/^https?:\/\//i.test(uri)) return <p class="muted">{asName(uri)}</p>;
  return (
    <a href={uri} target="_blank" rel="noreferrer">
      {asName(uri)}
    </a>
  );
}

export function ResultRow({ result, startsOpen }: { readonly result: Result; readonly startsOpen: boolean }): VNode {
  const { status, title, subject, message, hint, uri, place, details } = result;
  const chosen = useSignal<boolean | undefined>(undefined);
  const isOpen = details.length > 0 && (chosen.value ?? startsOpen);
  const heading = (
    <>
      <span class="badge">{STYLES[status].label}</span>
      <span class="result-title">
        <strong>{asName(title)}</strong> {subject && <span class="muted">{asName(subject)}</span>}
      </span>
    </>
  );
  return (
    <article class={`result ${status}`}>
      {details.length > 0 ? (
        <button class="result-head" aria-expanded={isOpen} onClick={() => (chosen.value = !isOpen)}>
          <Icon name="right" />
          {heading}
        </button>
      ) : (
        <div class="result-head">{heading}</div>
      )}
      {place && <PlaceLink place={place} />}
      <div class="result-body">
        {status === "error" || status === "unchecked" ? (
          <Prose class="message" text={message} />
        ) : (
          <p class="message">{asText(message.trimEnd())}</p>
        )}
        {hint && <Prose class="muted" text={hint} />}
        {uri && <Uri uri={uri} />}
      </div>
      {isOpen && (
        <div class="details">
          <Some items={details} first={FIRST_DETAILS}>
            {(detail) => <DetailView detail={detail} />}
          </Some>
        </div>
      )}
    </article>
  );
}
