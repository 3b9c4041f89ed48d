// The line for single expressions: Enter evaluates, Tab completes, and the arrows bring earlier lines back.
import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
  type CompletionSource,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder, type Command } from "@codemirror/view";
import { askService } from "../state/data.js";
import { contextOfLine, enteredLines, enterLine } from "../state/expressions.js";
import { appearance } from "./appearance.js";

/** How many lines back the one that is shown was entered. */
let stepsBack = 0;

function setLine(view: EditorView, insert: string): true {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor: insert.length } });
  return true;
}

const submit: Command = (view) => {
  void enterLine(view.state.doc.toString());
  stepsBack = 0;
  return setLine(view, "");
};

const recall =
  (step: number): Command =>
  (view) => {
    if (enteredLines[enteredLines.length - stepsBack - step] === undefined && stepsBack + step !== 0) return false;
    stepsBack += step;
    return setLine(view, enteredLines[enteredLines.length - stepsBack] ?? "");
  };

/** With nothing to complete, Tab moves on as it does anywhere. */
const complete: Command = (view) =>
  (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);

const completions: CompletionSource = async (context) => {
  if (!context.explicit && !context.matchBefore(/[\w.'":]$/)) return null;
  const { value } = await askService("completeLine", context.state.sliceDoc(0, context.pos), contextOfLine());
  if (!value) return null;
  const [candidates, typed] = value;
  return { from: context.pos - typed.length, options: candidates.map((label) => ({ label })) };
};

export const lineView = new EditorView({
  extensions: [
    appearance("Expression"),
    history(),
    placeholder("Try an expression, or :help"),
    autocompletion({
      override: [completions],
      icons: false,
      selectOnOpen: false,
      aboveCursor: true,
      interactionDelay: 0,
    }),
    keymap.of([
      { key: "Enter", run: submit },
      { key: "Tab", run: complete },
      { key: "ArrowUp", run: recall(1) },
      { key: "ArrowDown", run: recall(-1) },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
  ],
});
