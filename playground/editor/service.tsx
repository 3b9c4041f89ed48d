// The language service, as extensions of CodeMirror.
import { autocompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import { linter, type Diagnostic } from "@codemirror/lint";
import { Prec, StateEffect, type Extension, type Text } from "@codemirror/state";
import { hoverTooltip, ViewPlugin, type EditorView } from "@codemirror/view";
import { render, type ComponentChild } from "preact";
import { printableLine } from "../../src/report/terminal.js";
import type { Editing, Mark } from "../protocol.js";
import { askService, editorWorker } from "../state/data.js";
import { Documentation, Prose } from "../views/text.js";
import { colorDecorations, COLORS } from "./decorations.js";

type EditingOf = (text: Text) => Editing;

const LINT_PAUSE_MS = 400;

/** Marks depend on the data too. */
export const dataChanged = StateEffect.define<null>();

function elementWith(content: ComponentChild): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className: "tip" });
  render(content, element);
  return element;
}

function coloring(editingOf: EditingOf): Extension {
  return ViewPlugin.define((view) => {
    let [isAsking, isShown] = [false, true];
    const color = async (): Promise<void> => {
      if (isAsking || !isShown) return;
      isAsking = true;
      const { doc } = view.state;
      const { value = [] } = await editorWorker.ask("colors", editingOf(doc));
      isAsking = false;
      if (view.state.doc !== doc) await color();
      else if (isShown) COLORS.show(view, colorDecorations(value));
    };
    void color();
    return { update: ({ docChanged }) => void (docChanged && color()), destroy: () => void (isShown = false) };
  });
}

function toDiagnostic({ start, end, severity, code, message, hint, fix }: Mark, text: Text): Diagnostic {
  const changes = fix?.edits.map((edit) => ({ from: edit.start, to: edit.end, insert: edit.text }));
  const apply = (view: EditorView): void => {
    // After another edit the fix may not fit, and new marks are on their way.
    if (view.state.doc === text) view.dispatch({ changes });
    view.focus();
  };
  return {
    from: start,
    to: end,
    severity,
    message,
    source: code,
    actions: fix && [{ name: fix.title.replaceAll("`", ""), apply }],
    renderMessage: () =>
      elementWith(
        <>
          <Prose text={message} />
          {hint && <Prose class="muted" text={hint} />}
        </>,
      ),
  };
}

function marking(editingOf: EditingOf): Extension {
  return linter(
    async ({ state: { doc } }) => {
      const { value = [] } = await askService("marks", editingOf(doc));
      return value.map((mark) => toDiagnostic(mark, doc));
    },
    {
      delay: LINT_PAUSE_MS,
      needsRefresh: ({ transactions }) =>
        transactions.some(({ effects }) => effects.some((one) => one.is(dataChanged))),
    },
  );
}

function completing(editingOf: EditingOf): CompletionSource {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[\w.'"(]$/)) return null;
    const { value = [] } = await askService("completions", editingOf(context.state.doc), context.pos);
    if (value.length === 0) return null;
    // They may replace different ranges, and CodeMirror narrows them all by one.
    const from = value[0]!.start;
    const options = value.map(({ label, kind, detail, doc, text, start, end }, index): Completion => ({
      label: start === from ? text : label,
      displayLabel: label,
      type: kind,
      detail,
      sortText: String(index).padStart(4, "0"),
      info: doc && (() => elementWith(<Documentation markdown={doc} />)),
      apply(view, _completion, _from, cursor) {
        const changes = { from: start, to: cursor + end - context.pos, insert: text };
        view.dispatch({ changes, selection: { anchor: start + text.length }, userEvent: "input.complete" });
      },
    }));
    return { from, options };
  };
}

function hovering(editingOf: EditingOf): Extension {
  return hoverTooltip(async ({ state }, position, side) => {
    const { value } = await askService("hover", editingOf(state.doc), side < 0 ? position - 1 : position);
    if (!value) return null;
    const { start, end, heading, doc, values } = value;
    const content = (
      <>
        <code class="tip-heading">{printableLine(heading)}</code>
        {doc && <Documentation markdown={doc} />}
        {values.length > 0 && <pre class="tip-values">{values.map(printableLine).join("\n")}</pre>}
      </>
    );
    return { pos: start, end, create: () => ({ dom: elementWith(content) }) };
  });
}

export function languageService(editingOf: EditingOf): Extension {
  return [
    Prec.highest(COLORS.extension),
    coloring(editingOf),
    marking(editingOf),
    hovering(editingOf),
    autocompletion({ override: [completing(editingOf)], icons: false }),
  ];
}
