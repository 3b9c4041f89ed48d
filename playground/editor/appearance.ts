// What every editor of the page shares. The colours are in styles/editor.css.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const YAML_COLORS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), class: "token-key" },
  { tag: tags.comment, class: "token-comment" },
  { tag: [tags.separator, tags.punctuation, tags.meta, tags.special(tags.string)], class: "token-operator" },
  { tag: tags.labelName, class: "token-variable" },
]);

export function appearance(label: string): Extension {
  return [
    syntaxHighlighting(YAML_COLORS),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}
