// Runs a test's rules through the command that they are for.
import {
  attempt,
  isError,
  KwhenError,
  pointAt,
  throwFirstError,
  toFinding,
  type Diagnostic,
} from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { fileSpan, locate, spanText, wholeSpan, type Source } from "../../base/diagnostics/source.js";
import { digList, type DataMap } from "../../base/values/data.js";
import { dataKey } from "../../base/values/identity.js";
import { lazy, perObject, remembered } from "../../base/values/memo.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { refuseBlank } from "../../base/yaml/objects.js";
import { withDocuments } from "../../eval/documents.js";
import { Schemas } from "../../kubernetes/schemas.js";
import { mayHoldLibrary } from "../../rules/library-text.js";
import { withLibraries } from "../../rules/library.js";
import { documentsOf, loadFiles, loadObjects, refuseProblems, requireFiles, type RuleFile } from "../../rules/load.js";
import type { Loaded } from "../../rules/loader.js";
import { memoryDocuments } from "../../sources/memory.js";
import { resolveManifests } from "../../tools/clusterapi/chart/index.js";
import { CHARTS, HELM_CHART_PROXY, type Proxy } from "../../tools/clusterapi/chart/proxy.js";
import { Manifests, nameOfObject } from "../../tools/clusterapi/manifests.js";
import { CLUSTER_CLASS } from "../../tools/clusterapi/patch/cluster-class.js";
import { gatherDiagnostics } from "../../tools/clusterapi/patch/clusters.js";
import { previewClusters } from "../../tools/clusterapi/patch/index.js";
import { PATCH_SET, PATCHES } from "../../tools/clusterapi/patch/patch-set.js";
import { formatPointer } from "../../tools/clusterapi/patch/pointer.js";
import { patchResult } from "../../tools/clusterapi/patch/result.js";
import { isCrd } from "../../tools/crd/crd/definition.js";
import { filesRead, itemsOf, renderSpecs, runItems } from "../../tools/troubleshoot/analyze.js";
import { analyzersIn } from "../../tools/troubleshoot/library-analyzers.js";
import type { Outcome } from "../../tools/troubleshoot/outcome.js";
import { troubleshoot, TROUBLESHOOT_GROUP } from "../../tools/troubleshoot/spec.js";
import { isForKots } from "../../tools/troubleshoot/templating/unrendered.js";
import { compileCrds, crdsIn, runCrds, type Crds } from "./crd-run.js";
import { checkFixtures } from "./fixtures.js";
import type { Inputs } from "./inputs.js";
import { goal, type Goal, type ToolRun } from "./result.js";
import type { RuleTest } from "./test-file.js";

/** A `when` is shown as the file has it, with its templates. */
function goalsOf(outcomes: readonly Outcome[] = []): Goal[] {
  return outcomes.flatMap(({ verdict, when, node }) => {
    if (!node) return [];
    const written = spanText(fileSpan(node.get("when").span));
    return goal(node.keySpan, when ? `${verdict} when ${written.includes("{{") ? written : when}` : verdict);
  });
}

/** Those in every branch of a templated spec and in every analyzer of a library, whether or not a test runs it. */
function writtenGoals(rules: readonly Source[], { limits, libraries }: Inputs): Goal[] {
  const tool = troubleshoot();
  const wanted = rules.filter((source) => source.text.includes("{{") || mayHoldLibrary(source));
  const files = loadFiles(wanted, { tools: withLibraries([tool]), limits, libraries, masksTemplates: true }).slice(
    0,
    wanted.length,
  );
  const items = documentsOf(files, ...tool.kinds).flatMap(({ partialValue }) => partialValue?.items ?? []);
  const shared = files.flatMap(({ documents }) => documents.filter(({ kind }) => kind.isShared));
  const defined = shared.flatMap(({ partialValue }) => analyzersIn(partialValue));
  return [...items.map(({ check }) => check), ...defined.map(({ definition }) => definition)].flatMap((one) =>
    goalsOf(one?.outcomes),
  );
}

async function runAnalysis(test: RuleTest, rules: readonly Source[], inputs: Inputs): Promise<ToolRun> {
  const { limits, libraries } = inputs;
  const { files, collectedAt } = test;
  const base = test.from && (await inputs.documents(test.from));
  const objects = test.objects.map(({ value }) => value);
  const read = new Set<string>();
  const documents = memoryDocuments({ base, files, collectedAt, objects, limits, onRead: (path) => read.add(path) });
  const options = {
    variables: test.vars,
    values: test.values,
    namespace: test.namespace,
    source: () => documents,
    explain: true,
    limits,
    libraries,
  };
  const items = itemsOf(await renderSpecs(rules, () => documents, options));
  const { results } = await runItems(items, documents, options);
  const printed = results.map((one) => ({ ...one, error: one.error && toFinding(one.error), explanation: undefined }));
  return {
    output: { results: printed },
    results: printed,
    keys: ["status", "title", "message", "uri", "strict", "analyzer", "subject", "involvedObject", "error"],
    goals: [...writtenGoals(rules, inputs), ...items.flatMap(({ check }) => goalsOf(check?.outcomes))],
    reached: results,
    evidence: { analysis: results },
    filesRead: read,
    filesWanted: filesRead(items),
  };
}

function runPatches(manifests: Manifests, rules: Manifests, limits: Limits): ToolRun {
  const lists = [...rules.documentsOf(CLUSTER_CLASS), ...rules.documentsOf(PATCH_SET)];
  const patches = lists.flatMap(({ partialValue }) => partialValue?.patches ?? []);
  const operations = patches.flatMap(({ definitions }) => definitions.flatMap((one) => one.operations));
  // A Cluster that the class refuses is a result that a test may expect.
  const patched = attempt(() => previewClusters(manifests, { explain: true, diff: true, limits }));
  const { previews, others } = patched instanceof KwhenError ? { previews: [], others: [patched] } : patched;
  const patch = patchResult(previews, gatherDiagnostics(previews, others), true);
  const errors = patch.diagnostics.filter(isError);
  const output = patch.toJSON() as DataMap;
  const failuresIn = (diagnostics: readonly Diagnostic[], cluster?: string): DataMap[] =>
    diagnostics.filter(isError).map((error) => ({ cluster, error: toFinding(error) }));
  const failures = [...failuresIn(others), ...previews.flatMap((one) => failuresIn(one.diagnostics, one.cluster))];
  return {
    output,
    results: [...(digList(output, "items") as DataMap[]), ...failures],
    keys: ["cluster", "target", "apiVersion", "kind", "name", "spec", "error"],
    goals: operations.map(({ span, op, path }) => goal(span, `${op} ${formatPointer(path)}`)),
    reached: patch.steps.flatMap(({ outcome, span }) => (outcome === "applied" ? locate(span) : [])),
    evidence: { patch, diagnostics: errors },
  };
}

/** The first of these fields that a proxy has decides, and only a `versionMap` falls back to `version`. */
function versionRulesOf({ node, versionTemplate, versionExpression, versionMap, version }: Proxy): Goal[] {
  const computed = versionTemplate ?? versionExpression;
  if (computed) return [goal(wholeSpan(computed.source), versionTemplate ? "versionTemplate" : "versionExpression")];
  const entries = versionMap?.entries.map((entry) => goal(entry.span, `${entry.version} for ${entry.rangeText}`)) ?? [];
  return version || !versionMap
    ? [...entries, goal(node.get("spec", "version").span, `version ${version || "latest"}`)]
    : entries;
}

function runCharts(manifests: Manifests, rules: Manifests, limits: Limits): ToolRun {
  const chart = resolveManifests(manifests, { explain: true, limits });
  const output = chart.toJSON() as DataMap;
  return {
    output,
    results: digList(output, "releases") as DataMap[],
    keys: ["cluster", "proxy", "chart", "kubernetes", "version", "values", "error"],
    goals: rules.documentsOf(HELM_CHART_PROXY).flatMap(({ value }) => versionRulesOf(value)),
    reached: chart.releases.flatMap(({ rule }) => (rule ? locate(rule.span) : [])),
    evidence: { chart },
  };
}

/** The rules and `from`, in which an object of the test takes the place of one with its name. */
function manifestsFor(test: RuleTest, rules: readonly Loaded[], inputs: Inputs): Manifests {
  const settings = { tools: [PATCHES, CHARTS], limits: inputs.limits };
  const nameOf = ({ value }: YamlNode): string => dataKey({ ...nameOfObject(value) });
  const own = loadObjects(test.objects, settings);
  throwFirstError(own.problems);
  const replaced = new Set(own.objects.map(nameOf));
  const base = requireFiles(test.from ? inputs.sources(test.from) : [], settings.tools, {
    ...settings,
    placeholders: test.placeholders,
  });
  const isWanted = (object: YamlNode): boolean => own.objects.includes(object) || !replaced.has(nameOf(object));
  return new Manifests([...rules, ...base, own], isWanted);
}

/** A file that is no YAML yet may be a template of a spec, and if it is not, loading the specs says what is wrong. */
const isYaml = ({ problems }: Loaded): boolean =>
  problems.every(({ code }) => code === "spec" || code === "placeholder");

interface LoadedRules {
  readonly sources: readonly Source[];
  readonly files: readonly RuleFile[];
  readonly crds: () => Crds;
}

/** The tests of one file share their rules, and a CRD is slow to read. */
const loadedFor = perObject<RuleTest["rules"], Map<string, LoadedRules>>(() => new Map());

/** CRDs beside other rules give those their types, unless a test speaks of what only a CRD decides. */
function isForCrds({ old, subresource, expect }: RuleTest, files: readonly RuleFile[]): boolean {
  const names = (key: string): boolean => expect.some((one) => one.get(key).value !== undefined);
  const hasOnlyCrds =
    crdsIn(files).length > 0 &&
    files.every((file) => isYaml(file) && file.documents.every(({ kind }) => kind.isShared));
  return (
    hasOnlyCrds || old.length > 0 || !!subresource || (crdsIn(files).length > 0 && (names("valid") || names("field")))
  );
}

function loadRules(test: RuleTest, inputs: Inputs): LoadedRules {
  const { limits, libraries } = inputs;
  const sources = test.rules.flatMap((reference) => inputs.sources(reference));
  sources.forEach(refuseBlank);
  const files = loadFiles(sources, {
    tools: withLibraries([troubleshoot(), PATCHES, CHARTS]),
    limits,
    libraries,
    placeholders: test.placeholders,
  });
  return { sources, files, crds: lazy(() => compileCrds(files, inputs)) };
}

/** One run for each command that the rules are for. */
export async function runTools(test: RuleTest, inputs: Inputs): Promise<ToolRun[]> {
  const { limits } = inputs;
  const { sources, files, crds } = remembered(loadedFor(test.rules), dataKey(test.placeholders), () =>
    loadRules(test, inputs),
  );
  const documents = files.filter(isYaml);
  refuseProblems(documents);
  const rules = new Manifests(documents);
  try {
    if (isForCrds(test, files)) return [runCrds(test, crds(), inputs)];
    const base = test.objects.length > 0 && test.from ? await inputs.documents(test.from) : undefined;
    const given = (): unknown[] =>
      [...files.flatMap(({ objects }) => objects), ...test.objects].map(({ value }) => value);
    await withDocuments(base, () => checkFixtures(test.objects, new Schemas({ inputs: given, source: () => base })));
    const runs: ToolRun[] = [];
    if (rules.ofKind(CLUSTER_CLASS).length + rules.ofKind(PATCH_SET).length > 0) {
      runs.push(runPatches(manifestsFor(test, documents, inputs), rules, limits));
    }
    if (rules.ofKind(HELM_CHART_PROXY).length > 0) {
      runs.push(runCharts(manifestsFor(test, documents, inputs), rules, limits));
    }
    const mayBeSpec = (file: Loaded): boolean =>
      !isYaml(file) || file.documents.some(({ kind }) => kind.group === TROUBLESHOOT_GROUP);
    const definesSomething = ({ objects, documents: own }: Loaded): boolean =>
      objects.some(({ value }) => isCrd(value)) || own.some(({ kind }) => kind.isShared);
    const specSources = files
      .slice(0, sources.length)
      .filter((file) => mayBeSpec(file) || definesSomething(file) || isForKots(file.source))
      .map(({ source }) => source);
    if (files.some(mayBeSpec)) runs.push(await runAnalysis(test, specSources, inputs));
    return runs.length > 0 ? runs : [await runAnalysis(test, sources, inputs)];
  } catch (error) {
    throw pointAt(error, test.node.span);
  }
}
