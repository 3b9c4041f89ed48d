import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { appearance } from "./appearance.js";

/** An editor lays out only the lines in sight, which a long log needs. */
export function fileViewer(path: string, text: string): EditorView {
  return new EditorView({ doc: text, extensions: [appearance(path), lineNumbers(), EditorState.readOnly.of(true)] });
}
