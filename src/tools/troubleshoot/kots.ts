// KOTS renders its templates from a customer's settings before Troubleshoot sees the file. Guessing them could pass a
// bad cluster, so they are refused.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source, Span } from "../../base/diagnostics/source.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { parseDocuments } from "../../base/yaml/parse.js";

export const KOTS_TEMPLATE = /repl\{\{|\{\{repl\b/;

function kotsError(span: Span, consequence = ""): KwhenError {
  return new KwhenError(
    "kots-template",
    `this holds a KOTS template (\`repl{{ }}\`) that was not rendered${consequence}`,
    {
      span,
      hint: "analyze the spec as KOTS rendered it, or write the value in its place",
    },
  );
}

function holdsKotsTemplate({ value }: YamlNode): boolean {
  return typeof value === "string" && KOTS_TEMPLATE.test(value);
}

export function refuseKotsTemplate(node: YamlNode): void {
  if (holdsKotsTemplate(node)) throw kotsError(node.span);
}

/** For a file that could not be read. If it would be YAML without its KOTS templates, they are the cause. */
export function blameKots(error: KwhenError, source: Source, limits: Limits): KwhenError {
  const actions = /(?:repl\{\{|\{\{repl\b)[^]*?(?:\}\}|$)/g;
  const spans = Array.from(source.text.matchAll(actions), ({ index, 0: { length } }) => ({
    source,
    start: index,
    end: index + length,
  }));
  if (spans.length === 0 || error.span?.source !== source) return error;
  const text = source.text.replaceAll(actions, "KOTS").replaceAll(/^ *(?:KOTS *)+\r?$/gm, "");
  if (attempt(() => parseDocuments({ name: source.name, text }, limits)) instanceof KwhenError) return error;
  const { start } = error.span;
  return kotsError(spans.findLast((span) => span.start <= start) ?? spans[0]!, ", and is not YAML until it is");
}
