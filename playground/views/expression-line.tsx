import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { lineView } from "../editor/line-editor.js";
import { exchanges, isContinuing, openObject } from "../state/expressions.js";
import { Editor } from "./controls.js";
import { IconButton } from "./icon.js";
import { asName, asText } from "./text.js";

export function ExpressionLine(): VNode {
  const log = useRef<HTMLDivElement>(null);
  const shown = exchanges.value;
  useLayoutEffect(() => {
    const { current } = log;
    // The start of a long answer is what one reads first.
    if (current) current.scrollTop = (current.lastElementChild as HTMLElement).offsetTop;
  }, [shown]);
  const clear = (): void => {
    exchanges.value = [];
    lineView.focus();
  };
  return (
    <section class="expressions" aria-label="Expressions">
      {shown.length > 0 && (
        <div class="log" role="log" aria-label="Values" tabIndex={0} ref={log}>
          {shown.map(({ line, output }) => (
            <div>
              <pre class="entered muted">{asText(line)}</pre>
              {output?.map(({ text, isError, isCut }) => (
                <pre class={isError ? "printed fail" : "printed"}>
                  {text}
                  {isCut && <span class="muted">{"\n"}… and more, which is not shown</span>}
                </pre>
              )) ?? <span class="spinner" />}
            </div>
          ))}
        </div>
      )}
      <div class="prompt">
        <span aria-hidden="true">{isContinuing.value ? "…" : "›"}</span>
        <Editor view={lineView} />
        {openObject.value && (
          <span class="subject muted" title="The object that is open under Data">
            <code>.</code> is {asName(openObject.value.name)}
          </span>
        )}
        {shown.length > 0 && <IconButton icon="close" label="Clear the values" title="Clear" onClick={clear} />}
      </div>
    </section>
  );
}
