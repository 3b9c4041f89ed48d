// What a file's templates left open. Guessing it could pass a bad cluster, so it is an error of whatever holds it.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { fileSpan, lineText, locate, type Source } from "../../../base/diagnostics/source.js";
import { isContainer } from "../../../base/values/data.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { isChartTemplate } from "../../../rules/masking.js";
import { RENDER_CHART } from "./helm.js";
import { failureAt, hasMarks, wordsOf, type Word } from "./partly-rendered.js";

export const KOTS_TEMPLATE = /repl\{\{|\{\{repl\b/;
export const KOTS_DOCUMENT = /apiVersion["']?: *["']?kots\.io\/|kind["']?: *["']?ConfigValues\b/;

/** A quick look, which spares other runs from loading KOTS's code. */
export const isForKots = ({ text }: Source): boolean => KOTS_TEMPLATE.test(text) || KOTS_DOCUMENT.test(text);

/** A chart's own description, or the one by which KOTS installs it. */
export const isOfChart = ({ name, text }: Source): boolean =>
  /(?:^|[/\\])Chart\.yaml$/.test(name) || /^kind: *HelmChart\b/m.test(text);

function leftoverIn({ node, text, span }: Word): KwhenError | undefined {
  if (KOTS_TEMPLATE.test(text)) {
    const hint = "check that it is closed, and not inside base64 or an item's value, where KOTS leaves it as it is";
    return new KwhenError("kots-template", "this holds a KOTS template that was not rendered", { span, hint });
  }
  // A message's own data may have any name.
  if (node.key === "message" || !isChartTemplate(text)) return undefined;
  const message = "this holds a chart's template that Helm has not rendered";
  return new KwhenError("helm-template", message, { span, hint: RENDER_CHART });
}

/** A quick look, as most values hold no template, and to list their words takes far longer. */
function holdsAction(value: unknown): boolean {
  if (typeof value === "string") return value.includes("{{");
  return isContainer(value) && Object.entries(value).some(([key, inner]) => holdsAction(key) || holdsAction(inner));
}

/** The error for the first thing in a value, its keys included, that is a template still or stands in for one. */
export function findUnrendered(node: YamlNode): KwhenError | undefined {
  if (!hasMarks(node.source) && !holdsAction([node.key, node.value])) return undefined;
  for (const word of wordsOf(node)) {
    const error = failureAt(word.span) ?? leftoverIn(word);
    if (error) return error;
  }
  return undefined;
}

/** For an error that stops a whole spec: a hint that names the failure whose stand-in is there, if there is one. */
export function blameFailure(error: KwhenError): KwhenError {
  const { code, message, span } = error;
  if (!span) return error;
  const { source, start } = span;
  // The parser may notice a mistake only on the next line.
  const lineBefore = source.text.lastIndexOf("\n", source.text.lastIndexOf("\n", start - 1) - 1) + 1;
  const end = `${source.text}\n`.indexOf("\n", start);
  const failure = failureAt(code === "yaml" ? { source, start: lineBefore, end } : span);
  if (!failure) return error;
  const hint = `a template here was not rendered, which may be the cause: ${failure.message}`;
  return new KwhenError(code, message, { span, hint });
}

/** For a file that is not YAML. */
export function blameChart({ code, span }: KwhenError, { text }: Source): KwhenError | undefined {
  if (!span || !isChartTemplate(text)) return undefined;
  const isAtAction = [0, 1].some((back) => lineText(fileSpan(span).source, locate(span).line - back).includes("{{"));
  const message = "this is a chart's template, which is not YAML until Helm renders it";
  return isAtAction ? new KwhenError(code, message, { span, hint: RENDER_CHART }) : undefined;
}
