// What stands in for content that is missing, on its way or wrong.
import type { ComponentChildren, VNode } from "preact";
import type { Place, Problem } from "../protocol.js";
import { revealerOf } from "../state/view.js";
import { Icon, type IconName } from "./icon.js";
import { asName, Prose } from "./text.js";

/** It leads to the line, if the page can show that. */
export function PlaceLink({ place, isShort = false }: { readonly place: Place; readonly isShort?: boolean }): VNode {
  const text = asName(`${place.file}:${place.line}`);
  const reveal = revealerOf(place);
  if (!reveal) return <span class="place">{text}</span>;
  return (
    <button class="place" aria-label={`Go to ${text}`} onClick={reveal}>
      {isShort ? `line ${place.line}` : text}
    </button>
  );
}

interface CalloutProps {
  readonly tone: "fail" | "warn" | "note";
  readonly title?: string;
  readonly problem: Omit<Problem, "code">;
  readonly children?: ComponentChildren;
}

export function Callout({ tone, title, problem: { message, hint, place }, children }: CalloutProps): VNode {
  return (
    <div class={`callout ${tone}`} role={tone === "fail" ? "alert" : "note"}>
      <div>
        {title && <strong>{asName(title)}</strong>}
        <Prose text={message} />
        {hint && <Prose class="muted" text={hint} />}
        {place && <PlaceLink place={place} />}
      </div>
      {children}
    </div>
  );
}

interface EmptyProps {
  readonly icon?: IconName;
  readonly title: string;
  readonly children?: ComponentChildren;
}

export function Empty({ icon, title, children }: EmptyProps): VNode {
  return (
    <div class="empty">
      {icon && <Icon name={icon} />}
      <strong>{title}</strong>
      {children && <p class="muted">{children}</p>}
    </div>
  );
}

export function NoData(): VNode {
  return (
    <Empty icon="data" title="There is no data yet">
      Drop a support bundle or manifests anywhere on this page, or choose “Open data”. They stay in your browser, and
      are not kept over a reload.
    </Empty>
  );
}

export function Waiting({ text }: { readonly text: string }): VNode {
  return (
    <div class="empty waiting">
      <span class="spinner" />
      <p class="muted">{asName(text)}</p>
    </div>
  );
}
