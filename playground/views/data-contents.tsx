// One object's fields or one file's text, with the expression that reads it.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { fileViewer } from "../editor/file-viewer.js";
import { goTo } from "../editor/go-to.js";
import type { FieldRow, ValueOf } from "../protocol.js";
import { enterLine } from "../state/expressions.js";
import type { DataPage } from "../state/view.js";
import { Editor, moveWithArrows, Some } from "./controls.js";
import { CopyButton } from "./copy-button.js";
import { Callout } from "./messages.js";
import { asName, asText } from "./text.js";

const FIRST_FIELDS = 400;

function chooseWithArrows(event: KeyboardEvent): void {
  const next = moveWithArrows(event);
  if (next?.matches(".field")) next.click();
}

function PathBar({ path }: { readonly path: string | undefined }): VNode {
  if (!path) return <p class="path-bar muted">Click a field to get its path.</p>;
  return (
    <div class="path-bar">
      <output aria-label="Path">{asText(path)}</output>
      <CopyButton class="small" text={path} />
      <button class="button small" onClick={() => enterLine(path)}>
        Evaluate
      </button>
    </div>
  );
}

export function Fields({ rows }: { readonly rows: readonly FieldRow[] }): VNode {
  const chosen = useSignal<string | undefined>(undefined);
  return (
    <>
      <PathBar path={chosen.value} />
      <div class="scrolling fields" role="group" aria-label="Fields" onKeyDown={chooseWithArrows}>
        <Some items={rows} first={FIRST_FIELDS}>
          {({ depth, key, value, isText, path }) => (
            <button
              class="field"
              style={{ "--depth": depth }}
              aria-current={path === chosen.value}
              tabIndex={path === (chosen.value ?? rows[0]!.path) ? 0 : -1}
              onClick={() => (chosen.value = path)}
            >
              <span class="token-key">{asName(key)}:</span>{" "}
              {value !== undefined && <span class={isText ? undefined : "token-number"}>{asText(value)}</span>}
            </button>
          )}
        </Some>
      </div>
    </>
  );
}

export function FileText({
  path,
  place,
  text,
  isCut,
  expression,
}: ValueOf<"fileText"> & Extract<DataPage, { type: "file" }>): VNode {
  const view = useMemo(() => fileViewer(path, text), [path, text]);
  useEffect(() => {
    if (place) goTo(view, place);
    return () => view.destroy();
  }, [view, place]);
  return (
    <>
      {expression && <PathBar path={expression} />}
      {isCut && (
        <Callout tone="note" problem={{ message: "This is the start of a long file. Rules read all of it." }} />
      )}
      <Editor view={view} />
    </>
  );
}
