// What every editor of the page shares. The colours are in styles/editor.css.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const YAML_COLORS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), class: "token-key" },
  { tag: tags.comment, class: "token-comment" },
  { tag: [tags.separator, tags.punctuation, tags.meta, tags.special(tags.string)], class: "token-operator" },
  { tag: tags.labelName, class: "token-variable" },
]);

const indentedLines = new MatchDecorator({
  regexp: /^ +/g,
  decorate: (add, from, to) => add(from, from, Decoration.line({ attributes: { style: `--indent: ${to - from}ch` } })),
});

/** In YAML, the rest of a wrapped line would look like a key of its own if it started at the margin. */
const hangingIndent = ViewPlugin.define(
  (view) => ({
    lines: indentedLines.createDeco(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.lines = indentedLines.createDeco(view);
    },
  }),
  { decorations: ({ lines }) => lines },
);

export function appearance(label: string): Extension {
  return [
    syntaxHighlighting(YAML_COLORS),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    hangingIndent,
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}
