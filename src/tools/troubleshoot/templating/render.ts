// What is done to a spec's text before it is read as YAML.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions } from "../../../base/diagnostics/limits.js";
import { fileSpan, lineText, locate, type Source } from "../../../base/diagnostics/source.js";
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import type { DataMap } from "../../../base/values/data.js";
import { withDocuments, type Documents } from "../../../eval/documents.js";
import type { Templating } from "../../../rules/tool.js";
import { blameKots, KOTS_TEMPLATE } from "../kots.js";
import { findHelmAction, helmSite, renderHelm } from "./helm.js";
import { isKurlTemplate, KURL_VARIABLES, kurlSite, renderKurl, spareKurlSpecs } from "./kurl.js";

export interface TemplateInputs extends LimitOptions {
  /** Names for conditions and expressions, and the fields that `{{kurl ...}}` sees beside `.Installer`. */
  readonly variables?: DataMap | undefined;
  /** `.Values` of v1beta3 specs, which are refused without them if they are templates. */
  readonly values?: DataMap | undefined;
}

/** With a slip in its name, one of kURL's variables would quietly keep its default. */
function checkSpelling(variables: DataMap, sources: readonly Source[]): void {
  for (const name of Object.keys(variables)) {
    const isUsed = Object.hasOwn(KURL_VARIABLES, name) || sources.some(({ text }) => text.includes(name));
    const hint = isUsed ? undefined : didYouMean(name, Object.keys(KURL_VARIABLES));
    if (hint) throw new KwhenError("usage", `no spec uses a variable called \`${name}\``, { hint });
  }
}

/** Called only if a spec needs kURL's Installer. */
export type Open = () => Documents | Promise<Documents>;

export async function renderSources(sources: readonly Source[], open: Open, inputs: TemplateInputs): Promise<Source[]> {
  const { variables = {}, values } = inputs;
  const limits = limitsOf(inputs);
  checkSpelling(variables, sources);
  const documents = sources.some(isKurlTemplate) ? await open() : undefined;
  const render = (source: Source): Source =>
    renderHelm(documents ? renderKurl(source, documents, variables, limits) : source, values, limits);
  return withDocuments(documents, () => sources.map(render));
}

/** For the front end, which reads a file that was not rendered. */
export const TEMPLATING: Templating = {
  openings: /repl\{\{|\{\{(?:repl|kurl)\b/,
  ownsPlainActions: (source) => findHelmAction(source) !== undefined,
  spare: spareKurlSpecs,
  siteOf(source, settings) {
    const isHelmTemplate = findHelmAction(source) && !KOTS_TEMPLATE.test(source.text);
    return kurlSite(source, settings) ?? (isHelmTemplate ? helmSite(source, settings.limits) : undefined);
  },
  blame(error, source, limits) {
    const { span } = error;
    const line = span ? lineText(fileSpan(span).source, locate(span).line) : "";
    const isChart =
      line.includes("{{") && /\{\{-? *(?:if |with |range )?(?:\.Values|\.Release|include )/.test(source.text);
    const hint = "if this is a chart's template, pipe in what `helm template` makes of it";
    return (
      blameKots(error, source, limits) ??
      (isChart ? new KwhenError(error.code, error.message, { span, hint }) : undefined)
    );
  },
};
