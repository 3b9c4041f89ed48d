// The editor of the rules, kept in step with the page's state.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching } from "@codemirror/language";
import { diagnosticCount, lintKeymap, openLintPanel } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { computed, effect, signal, untracked } from "@preact/signals";
import type { TextFile } from "../protocol.js";
import { data } from "../state/data.js";
import { activeFile, draft, editFile } from "../state/rules.js";
import { lastRun, runState } from "../state/run.js";
import { revealed } from "../state/view.js";
import { appearance } from "./appearance.js";
import { verdictDecorations, VERDICTS } from "./decorations.js";
import { goTo } from "./go-to.js";
import { dataChanged, languageService } from "./service.js";

export const markCount = signal(0);
export const rulesView = new EditorView();

function stateFor({ name, text }: TextFile): EditorState {
  const others = (): TextFile[] => draft.peek().files.filter((file) => file.name !== name);
  return EditorState.create({
    doc: text,
    extensions: [
      appearance(`Rules in ${name}`),
      lineNumbers(),
      highlightActiveLineGutter(),
      history(),
      yaml(),
      bracketMatching(),
      placeholder("Write or paste rules here"),
      languageService((doc) => ({ file: { name, text: doc.toString() }, others: others() })),
      VERDICTS.extension,
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Mod-.", run: openLintPanel },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        markCount.value = diagnosticCount(state);
        if (docChanged) editFile({ name, text: state.doc.toString() });
      }),
    ],
  });
}

/** Each file keeps its cursor and its history while another is shown. */
const states = new Map<string, EditorState>();
let shownKey = "";

function showFile(key: string, file: TextFile): void {
  states.set(shownKey, rulesView.state);
  const known = states.get(key);
  const state = known?.doc.toString() === file.text ? known : stateFor(file);
  shownKey = key;
  if (state === rulesView.state) return;
  rulesView.setState(state);
  rulesView.dispatch({ effects: [dataChanged.of(null), EditorView.scrollIntoView(state.selection.main)] });
}

const shownName = computed(() => activeFile.value.name);

export function followState(): void {
  effect(() => {
    const [{ id }, file, place] = [draft.value, activeFile.value, revealed.value];
    untracked(() => {
      showFile(`${id} ${file.name}`, file);
      if (place) goTo(rulesView, place);
      revealed.value = undefined;
    });
  });
  effect(() => {
    void data.value;
    untracked(() => rulesView.dispatch({ effects: dataChanged.of(null) }));
  });
  effect(() => {
    const [run, { type }, name] = [lastRun.value, runState.value, shownName.value];
    // While the next run is under way, the verdicts of the last move with the text.
    if (run && type === "running") return;
    const own = run && type === "done" ? run.results.filter(({ place }) => place?.file === name) : [];
    untracked(() => VERDICTS.show(rulesView, verdictDecorations(own, rulesView.state.doc)));
  });
}
