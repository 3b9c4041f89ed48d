// KOTS renders its templates from a customer's settings before Troubleshoot sees the file. Guessing them could pass a
// bad cluster, so they are refused.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source, Span } from "../../base/diagnostics/source.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { parseDocuments } from "../../base/yaml/parse.js";

export const KOTS_TEMPLATE = /repl\{\{|\{\{repl\b/;

function kotsError(span: Span, consequence = ""): KwhenError {
  const message = `this holds a KOTS template (\`repl{{ }}\`) that was not rendered${consequence}`;
  const hint = "analyze the spec as KOTS rendered it, or write the value in its place";
  return new KwhenError("kots-template", message, { span, hint });
}

/** The error for the first KOTS template in a value, its keys included. */
export function findKotsTemplate(node: YamlNode): KwhenError | undefined {
  if (typeof node.value === "string") return KOTS_TEMPLATE.test(node.value) ? kotsError(node.span) : undefined;
  for (const inner of [...node.items(), ...node.fields()]) {
    const error = KOTS_TEMPLATE.test(String(inner.key)) ? kotsError(inner.keySpan) : findKotsTemplate(inner);
    if (error) return error;
  }
  return undefined;
}

/** For a file that could not be read. If it would be YAML without its KOTS templates, they are the cause. */
export function blameKots(error: KwhenError, source: Source, limits: Limits): KwhenError | undefined {
  const actions = /(?:repl\{\{|\{\{repl\b)[^]*?(?:\}\}|$)/g;
  const matches = [...source.text.matchAll(actions)];
  const spans = matches.map(({ index, 0: { length } }) => ({ source, start: index, end: index + length }));
  if (spans.length === 0 || error.span?.source !== source) return undefined;
  const text = source.text.replaceAll(actions, "KOTS").replaceAll(/^ *(?:KOTS *)+\r?$/gm, "");
  if (attempt(() => parseDocuments({ name: source.name, text }, limits)) instanceof KwhenError) return undefined;
  const { start } = error.span;
  return kotsError(spans.findLast((span) => span.start <= start) ?? spans[0]!, ", and is not YAML until it is");
}
