import { EditorView } from "@codemirror/view";
import type { Place } from "../protocol.js";

/** Selects from the place to the end of its line. */
export function goTo(view: EditorView, { line, column }: Place): void {
  const { doc } = view.state;
  const { from, to } = doc.line(Math.min(line, doc.lines));
  const start = Math.min(from + column - 1, to);
  view.focus();
  view.dispatch({
    selection: { anchor: to, head: start },
    effects: EditorView.scrollIntoView(start, { y: "center" }),
  });
}
