import { attempt, diagnostic, isError, KwhenError, toFinding, type Diagnostic } from "../../base/diagnostics/error.js";
import { limitsOf } from "../../base/diagnostics/limits.js";
import { toSources, type Source } from "../../base/diagnostics/source.js";
import { withoutSecretText } from "../../base/secrets/secret-places.js";
import { droppedNegation, mayDropNegation } from "../../base/yaml/edits.js";
import type { Documents } from "../../eval/documents.js";
import { withLibraries } from "../../rules/library.js";
import { documentsOf, requireFiles, type InputSettings, type LibraryOptions } from "../../rules/load.js";
import { globsOfKind } from "../../sources/bundle-files.js";
import { describeFiles } from "../../sources/input-file.js";
import { nameChecks } from "./check-names.js";
import type { SpecItem } from "./check.js";
import { chooseItems, type ChoiceOptions } from "./chosen-items.js";
import { withCollectorsOf } from "./collectors/running.js";
import type { RunSettings } from "./context.js";
import type { AnalyzerDeclaration } from "./declaration.js";
import type { Analysis, AnalysisResult } from "./result.js";
import { runItem } from "./run.js";
import { runSideBySide, type Run } from "./schedule.js";
import { troubleshoot, type Spec } from "./spec.js";
import { hidingSecretVariables } from "./templating/given-secrets.js";
import { RENDER_CHART } from "./templating/helm.js";
import type { RenderedFiles } from "./templating/partly-rendered.js";
import { hidePasswords } from "./templating/passwords.js";
import { renderSources, type Open, type TemplateInputs } from "./templating/render.js";
import { blameFailure, isOfChart } from "./templating/unrendered.js";

export interface AnalyzeOptions extends TemplateInputs, ChoiceOptions, LibraryOptions {
  /** Give each result the outcomes that were tried, with the value of each part. */
  readonly explain?: boolean | undefined;
  /** Analyzers of the host's own, from `defineAnalyzer`. One of a built-in kind takes its place. */
  readonly analyzers?: readonly AnalyzerDeclaration[] | undefined;
}

/** The specs in files that have been rendered. */
export function loadSpecs(
  { sources, notes: inputNotes }: RenderedFiles,
  options: AnalyzeOptions & Pick<InputSettings, "source"> = {},
): Spec[] {
  const tool = troubleshoot(options.analyzers);
  const settings = {
    limits: limitsOf(options),
    variables: options.variables,
    source: options.source,
    libraries: options.libraries,
  };
  const specs = attempt(() =>
    documentsOf(requireFiles(sources, withLibraries([tool]), settings), ...tool.kinds).map(({ value }) => ({
      ...value,
      inputNotes,
    })),
  );
  if (specs instanceof KwhenError) throw blameFailure(withoutSecretText(specs));
  return chooseItems(specs, options);
}

/** The same for files that may be templates. Finding no analyzer is an error: a run that checks nothing must not pass. */
export async function renderSpecs(
  sources: readonly Source[],
  open: Open,
  options: AnalyzeOptions & Pick<InputSettings, "source"> = {},
): Promise<Spec[]> {
  const specs = loadSpecs(await renderSources(sources, open, options), options);
  if (itemsOf(specs).length > 0) return specs;
  const hint = sources.some(isOfChart)
    ? `if the specs are in a chart, ${RENDER_CHART}`
    : "name a Preflight, HostPreflight, SupportBundle or Analyzer spec that has `spec.analyzers`";
  throw new KwhenError("nothing-to-check", `there is no analyzer in ${describeFiles(sources)}`, { hint });
}

export const itemsOf = (specs: readonly Spec[]): SpecItem[] => specs.flatMap(({ items }) => items);

/** Troubleshoot loses the `!=` of an unquoted `when: != eks` too, and gives the opposite verdict. */
function lostNegations({ node, check }: SpecItem): Diagnostic[] {
  // Looking at what stands before a value takes the slower parser.
  if (!mayDropNegation(node.source)) return [];
  return (check?.settings.outcomes ?? []).flatMap((outcome) => {
    const dropped = outcome.when && droppedNegation(outcome.node!.get("when"));
    return dropped ? diagnostic("error", "misleading-condition", dropped.message, dropped) : [];
  });
}

/** Where a run does not check what the specs seem to say. */
export function notesOn(specs: readonly Spec[]): Diagnostic[] {
  const ofSpecs = specs.flatMap(({ uri, items }) => {
    const slips = items.flatMap((item) =>
      item.isExcluded ? [] : [...item.ignored.filter(isError), ...lostNegations(item)],
    );
    const notes = slips.map(withoutSecretText).map((slip) => diagnostic("warning", slip.code, slip.message, slip));
    const message = "Troubleshoot would fetch another spec from this `uri`, and kwhen judged the one that is written";
    const hint = "to judge that one, download it and name its file";
    return uri.value ? [diagnostic("info", "spec-uri", message, { span: uri.span, hint }), ...notes] : notes;
  });
  return [...new Set(specs.flatMap(({ inputNotes = [] }) => inputNotes)), ...ofSpecs];
}

/** All that an item's verdicts depend on, but for the documents. */
export function ruleOf({ node, libraries }: SpecItem, { variables = {} }: TemplateInputs): unknown {
  return [node.value, variables, ...libraries.map(({ value }) => value)];
}

/** Where `collect` vouches for an item, what stands in for the secrets gives it the right verdicts. */
function documentsFor(item: SpecItem, { documents, variables }: RunSettings): Documents {
  return (documents.vouchesFor?.(ruleOf(item, { variables })) && documents.withStandIns?.()) || documents;
}

/** Globs of the bundle's files that the items will read. */
export function filesRead(items: readonly SpecItem[]): string[] {
  return items.flatMap(({ check, isExcluded }) => {
    if (!check || isExcluded) return [];
    const { analyzer, settings } = check;
    const kinds = [analyzer.kinds?.(settings) ?? [], analyzer.product ?? []].flat();
    const globs = attempt(() => kinds.flatMap(({ kind, namespace }) => globsOfKind(kind, namespace)));
    // Running the item will report it.
    return globs instanceof KwhenError ? check.reads : [...check.reads, ...globs];
  });
}

export async function runItems(
  items: readonly SpecItem[],
  documents: Documents,
  options: AnalyzeOptions = {},
): Promise<Pick<Analysis, "results">> {
  return { results: (await resultsByItem(items, documents, options)).flat() };
}

/** The results of each item, in the order of the items. */
export async function resultsByItem(
  items: readonly SpecItem[],
  documents: Documents,
  options: AnalyzeOptions = {},
): Promise<(readonly AnalysisResult[])[]> {
  const hide = hidingSecretVariables(options.variables);
  const results = await resultsWithPasswords(items, nameChecks(items, hide), documents, options);
  return items.map((item) => hidePasswords(item.node, results.get(item)!, hide));
}

/** For comparing only: each must go through `hidePasswords` before it is shown. */
export async function resultsWithPasswords(
  items: readonly SpecItem[],
  names: ReadonlyMap<SpecItem, string>,
  documents: Documents,
  options: AnalyzeOptions,
): Promise<Map<SpecItem, readonly AnalysisResult[]>> {
  const settings: RunSettings = {
    documents,
    limits: limitsOf(options),
    explain: options.explain ?? false,
    variables: options.variables ?? {},
    latestFile: new Map(),
  };
  const start = (item: SpecItem): Run =>
    runItem(item, names.get(item)!, { ...settings, documents: documentsFor(item, settings) });
  return runSideBySide(items, start, documents);
}

/** Runs the analyzers of Troubleshoot specs, given as YAML text, against a bundle, manifests or objects in memory. */
export async function analyze(
  specs: string | readonly (string | Source)[],
  documents: Documents,
  options: AnalyzeOptions = {},
): Promise<Analysis> {
  const loaded = await renderSpecs(toSources(specs, "(spec)"), () => documents, {
    ...options,
    source: () => documents,
  });
  return {
    ...(await runItems(itemsOf(loaded), withCollectorsOf(loaded, documents), options)),
    notes: notesOn(loaded).map(toFinding),
  };
}
