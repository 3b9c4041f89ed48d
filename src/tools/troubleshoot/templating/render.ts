// What is done to a spec's text before it is read as YAML.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions } from "../../../base/diagnostics/limits.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import type { DataMap } from "../../../base/values/data.js";
import { lazy } from "../../../base/values/memo.js";
import { withDocuments, type Documents } from "../../../eval/documents.js";
import type { Templating } from "../../../rules/tool.js";
import {
  EMBEDDED_CLUSTER_FIELDS,
  embeddedClusterSite,
  findEmbeddedClusterAction,
  renderEmbeddedCluster,
} from "./embedded-cluster.js";
import { maskSecrets } from "./given-secrets.js";
import { findHelmAction, helmSite, renderHelm } from "./helm.js";
import { isKurlTemplate, KURL_VARIABLES, kurlSite, renderKurl, spareKurlSpecs } from "./kurl.js";
import type { RenderedFiles } from "./partly-rendered.js";
import { blameChart, isForKots, KOTS_TEMPLATE } from "./unrendered.js";

export interface TemplateInputs extends LimitOptions {
  /** Names for conditions and expressions, and the fields that `{{kurl ...}}` sees beside `.Installer`. */
  readonly variables?: DataMap | undefined;
  /** `.Values` of v1beta3 specs, and the fields of Embedded Cluster's. Those templates are refused without them. */
  readonly values?: DataMap | undefined;
  /** What `Namespace` gives in KOTS's templates. */
  readonly namespace?: string | undefined;
}

/** With a slip in its name, one of the `known` would quietly keep its default. */
function checkSpelling(what: string, given: DataMap, known: readonly string[], sources: readonly Source[]): void {
  for (const name of Object.keys(given)) {
    const isUsed = known.includes(name) || sources.some(({ text }) => text.includes(name));
    const hint = isUsed ? undefined : didYouMean(name, known);
    if (hint) throw new KwhenError("usage", `no spec uses a ${what} called \`${name}\``, { hint });
  }
}

const kotsFor = async (given: readonly Source[]): Promise<typeof import("./kots/release.js") | undefined> =>
  given.some(isForKots) ? import("./kots/release.js") : undefined;

/** Called only if a template reads the source. */
export type Open = () => Documents | Promise<Documents>;

export async function renderSources(
  given: readonly Source[],
  open: Open,
  inputs: TemplateInputs,
): Promise<RenderedFiles> {
  const { variables = {}, values, namespace } = inputs;
  const limits = limitsOf(inputs);
  const openOnce = lazy(open);
  checkSpelling("variable", variables, Object.keys(KURL_VARIABLES), given);
  const kots = await kotsFor(given);
  const { sources = given, notes = [] } =
    (await kots?.renderRelease(given, openOnce, { namespace, values, limits })) ?? {};
  if (values && sources.some(findEmbeddedClusterAction)) {
    const charts = sources.filter(findHelmAction);
    checkSpelling("value", values, EMBEDDED_CLUSTER_FIELDS, charts);
  }
  const documents = sources.some(isKurlTemplate) ? await openOnce() : undefined;
  const render = (source: Source): Source => {
    const whole = renderEmbeddedCluster(source, values, limits);
    return renderHelm(documents ? renderKurl(whole, documents, variables, limits) : whole, values, limits);
  };
  return { sources: await withDocuments(documents, () => sources.map(render)), notes };
}

/** KOTS's password items and the secrets among the values and the variables, whether or not a spec reads them. */
export async function passwordsAmong(given: readonly Source[], inputs: TemplateInputs): Promise<string[]> {
  const ofItems = (await kotsFor(given))?.passwordsOfRelease(given, inputs.namespace, limitsOf(inputs)) ?? [];
  return [...ofItems, ...[inputs.values, inputs.variables].flatMap((one) => maskSecrets(one).secrets)];
}

/** For the front end, which reads a file that was not rendered. */
export const TEMPLATING: Templating = {
  openings: /repl\{\{|\{\{(?:repl|kurl)\b/,
  ownsPlainActions: (source) => (findHelmAction(source) ?? findEmbeddedClusterAction(source)) !== undefined,
  spare: spareKurlSpecs,
  sitesOf(source, settings) {
    const kurl = kurlSite(source, settings);
    if (kurl) return [kurl];
    if (KOTS_TEMPLATE.test(source.text)) return [];
    if (findHelmAction(source)) return [helmSite(source, settings.limits)];
    return findEmbeddedClusterAction(source) ? [embeddedClusterSite(source, settings.limits)] : [];
  },
  blame: blameChart,
};
