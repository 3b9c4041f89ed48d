// What the workers have found in a text. It moves with edits until the next answer replaces it.
import { StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type { ColoredToken } from "../../src/authoring/service/index.js";
import { groupBy } from "../../src/base/values/group-by.js";
import type { Result } from "../protocol.js";
import { countsOf } from "../state/statuses.js";

export interface Layer {
  readonly extension: Extension;
  show(view: EditorView, decorations: DecorationSet): void;
}

function layer(): Layer {
  const replace = StateEffect.define<DecorationSet>();
  const extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { changes, effects }) => effects.find((effect) => effect.is(replace))?.value ?? old.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { extension, show: (view, decorations) => view.dispatch({ effects: replace.of(decorations) }) };
}

export const COLORS = layer();
export const VERDICTS = layer();

export function colorDecorations(tokens: readonly ColoredToken[]): DecorationSet {
  return Decoration.set(
    tokens.map(({ start, end, kind }) => Decoration.mark({ class: `token-${kind}` }).range(start, end)),
  );
}

/** Each line that gave results says which. They are all of this text. */
export function verdictDecorations(results: readonly Result[], text: Text): DecorationSet {
  const ranges = [...groupBy(results, ({ place }) => Math.min(place!.line, text.lines))].map(([line, own]) => {
    const counts = countsOf(own);
    const label = counts.map(({ phrase }) => phrase).join(", ");
    const attributes = { class: `verdict ${counts[0]!.status}`, "data-verdict": label };
    return Decoration.line({ attributes }).range(text.line(line).from);
  });
  return Decoration.set(ranges, true);
}
