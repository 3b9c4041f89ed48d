// Rule files inside a Secret or a ConfigMap.
import type { Source } from "../base/diagnostics/source.js";
import { slipOf, suggest } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { decodeBase64 } from "../base/values/base64.js";
import { isContainer, isMap, own } from "../base/values/data.js";
import type { YamlNode } from "../base/yaml/node.js";
import { keyHint } from "./fields.js";
import type { Reader } from "./reader.js";
import type { Wrapping } from "./tool.js";

/** It takes no edits: one would hold the whole text, which may be secret, in a form that nobody can review. */
function decodedSource(node: YamlNode): Source | undefined {
  const text = decodeBase64(node.spelling);
  if (text === undefined) return undefined;
  return { name: node.source.name, text, origin: () => node.span };
}

/** With a slip in its label, the tool would not find it in a cluster. */
function checkLabels(labels: readonly YamlNode[], { labels: known, keys }: Wrapping, reader: Reader): void {
  for (const label of labels) {
    const name = String(label.key);
    const isKnown = known.includes(name);
    const [word, choices, span] = isKnown
      ? [label.spelling, Object.keys(keys), label.span]
      : [name, known, label.keySpan];
    const hint = choices.includes(word) ? undefined : slipOf(word, choices);
    if (hint) reader.report("spec", `with ${quote(word)} in its label, this is not found in a cluster`, span, hint);
  }
}

/**
 * The texts that a Secret or a ConfigMap holds for a tool; none for any other object. `holdsRules` tells a text that
 * should have been among them.
 */
export function unwrap(
  object: YamlNode,
  wrapping: Wrapping,
  holdsRules: (text: Source) => boolean,
  reader: Reader,
): Source[] {
  const { apiVersion, kind } = isMap(object.value) ? object.value : {};
  if (apiVersion !== "v1" || (kind !== "Secret" && kind !== "ConfigMap")) return [];
  const keys = Object.values(wrapping.keys).flat();
  const entries = [...object.get("data").fields(), ...(kind === "Secret" ? object.get("stringData").fields() : [])];
  const sourceOf = (entry: YamlNode): Source | undefined =>
    kind === "Secret" && entry.parent!.key === "data" ? decodedSource(entry) : entry.asSource();
  // A Secret's `stringData` wins over its `data`.
  const read = keys.flatMap((key) => entries.findLast((entry) => entry.key === key) ?? []);

  const labels = object.get("metadata", "labels").fields();
  const label = labels.find(({ key }) => wrapping.labels.includes(String(key)));
  const wanted = (label && (own(wrapping.keys, label.spelling) as string[] | undefined)) ?? keys;
  const strays = entries.filter((entry) => {
    const key = String(entry.key);
    const source = !keys.includes(key) && (label || slipOf(key, keys)) && sourceOf(entry);
    return source && (holdsRules(source) || (label && read.length === 0 && slipOf(key, keys)));
  });
  for (const entry of strays) {
    const key = String(entry.key);
    const hint = keyHint(entry, slipOf(key, keys) ?? suggest(key, wanted[0]!));
    reader.report("spec", `the key ${quote(key)} is not read, so the rules under it never run`, entry.keySpan, hint);
  }
  if (label && read.length + strays.length === 0 && !reader.masks.reshapes(object)) {
    const message = `by its label this ${kind} holds rules, but it has no key that is read`;
    reader.report("spec", message, label.keySpan, `put them under \`${wanted[0]}\``);
  }
  if (read.length > 0) checkLabels(labels, wrapping, reader);

  return read.flatMap((entry) => {
    if (isContainer(entry.value)) return reader.wrongType(entry, "text", "start the text with `|`") ?? [];
    const hint = "put plain text under `stringData`";
    return sourceOf(entry) ?? reader.report("spec", "this is not base64", entry.span, hint) ?? [];
  });
}
