// Runs a test's rules through the command that they are for.
import { attempt, isError, KwhenError, pointAt, toFinding } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { locate, wholeSpan, type Source, type Span } from "../../base/diagnostics/source.js";
import { shorten } from "../../base/diagnostics/wording.js";
import { digList, type DataMap } from "../../base/values/data.js";
import { dataKey } from "../../base/values/identity.js";
import { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import { memoryDocuments } from "../../sources/memory.js";
import { resolveManifests } from "../../tools/clusterapi/chart/index.js";
import { HELM_CHART_PROXY, readProxy } from "../../tools/clusterapi/chart/proxy.js";
import { Manifests, nameOfObject } from "../../tools/clusterapi/manifests.js";
import { CLUSTER_CLASS, readClusterClass } from "../../tools/clusterapi/patch/cluster-class.js";
import { patchManifests } from "../../tools/clusterapi/patch/index.js";
import { PATCH_SET, readPatchSet } from "../../tools/clusterapi/patch/patch-set.js";
import { formatPointer } from "../../tools/clusterapi/patch/pointer.js";
import { patchResult } from "../../tools/clusterapi/patch/result.js";
import { analyzersOf, runItems } from "../../tools/troubleshoot/analyze.js";
import { findAnalyzer, readCheck } from "../../tools/troubleshoot/check.js";
import { findSpecs, type SpecItem } from "../../tools/troubleshoot/spec.js";
import { renderSpecs } from "../../tools/troubleshoot/templating/render.js";
import type { Inputs } from "./inputs.js";
import type { Evidence, Goal, Place } from "./result.js";
import type { RuleTest } from "./test-file.js";

/** What came of one command in one test. */
export interface Trial {
  /** What the command prints with `-o json`. */
  readonly output: DataMap;
  /** What `expect` is matched against. One that is an error has `error`, with a `message`. */
  readonly results: readonly DataMap[];
  /** The keys that `expect` may give. */
  readonly keys: readonly string[];
  readonly goals: readonly Goal[];
  readonly reached: readonly Place[];
  readonly evidence: Evidence;
}

function goal(span: Span, outcome: string): Goal {
  const { file, line, column } = locate(span);
  return { file, line, column, outcome: shorten(outcome.trim().replaceAll(/\s+/g, " ")) };
}

function outcomesOf(item: SpecItem): Goal[] {
  const check = attempt(() => readCheck(item, findAnalyzer(item, analyzersOf({}))));
  if (check instanceof KwhenError) return [];
  return check.outcomes.flatMap(({ verdict, when, node }) =>
    node ? goal(node.keySpan, when ? `${verdict} when ${when}` : verdict) : [],
  );
}

async function analysisTrial(test: RuleTest, rules: readonly Source[], inputs: Inputs): Promise<Trial> {
  const { limits } = inputs;
  const { files, collectedAt } = test;
  const base = test.from && (await inputs.documents(test.from));
  const documents = memoryDocuments({
    base,
    files,
    collectedAt,
    objects: test.objects.map(({ value }) => value),
    limits,
  });
  const options = { variables: test.vars, values: test.values, explain: true, limits };
  const items = await renderSpecs(rules, () => documents, options);
  const { results } = await runItems(items, documents, options);
  const output = {
    results: results.map((result) => ({
      ...result,
      error: result.error && toFinding(result.error),
      explanation: undefined,
    })),
  };
  return {
    output,
    results: output.results,
    keys: ["status", "title", "message", "uri", "strict", "analyzer", "subject", "involvedObject", "error"],
    goals: items.flatMap(outcomesOf),
    reached: results,
    evidence: { analysis: results },
  };
}

function patchTrial(manifests: Manifests, rules: Manifests, limits: Limits): Trial {
  const lists = [
    ...rules.ofKind(CLUSTER_CLASS).map((node) => readClusterClass(node, limits)),
    ...rules.ofKind(PATCH_SET).map((node) => readPatchSet(node, limits)),
  ];
  const operations = lists.flatMap(({ patches }) =>
    patches.flatMap(({ definitions }) => definitions.flatMap((one) => one.operations)),
  );
  // A Cluster that the class refuses is a result that a test may expect.
  const patched = attempt(() => patchManifests(manifests, { explain: true, diff: true, limits }));
  const patch = patched instanceof KwhenError ? patchResult([], [], [patched]) : patched;
  const errors = patch.diagnostics.filter(isError);
  const output = patch.toJSON() as DataMap;
  return {
    output,
    results: [...(digList(output, "items") as DataMap[]), ...errors.map((error) => ({ error: toFinding(error) }))],
    keys: ["target", "apiVersion", "kind", "name", "spec", "error"],
    goals: operations.map(({ span, op, path }) => goal(span, `${op} ${formatPointer(path)}`)),
    reached: patch.steps.flatMap(({ outcome, span }) => (outcome === "applied" ? locate(span) : [])),
    evidence: { patch, diagnostics: errors },
  };
}

/** The first of these fields that a proxy has decides, and only a `versionMap` falls back to `version`. */
function versionRulesOf(node: YamlNode, limits: Limits): Goal[] {
  const { versionTemplate, versionExpression, versionMap, version } = readProxy(node, limits);
  const computed = versionTemplate ?? versionExpression;
  if (computed) return [goal(wholeSpan(computed.source), versionTemplate ? "versionTemplate" : "versionExpression")];
  const entries = versionMap?.entries.map((entry) => goal(entry.span, `${entry.version} for ${entry.rangeText}`)) ?? [];
  return version || !versionMap
    ? [...entries, goal(node.get("spec", "version").span, `version ${version || "latest"}`)]
    : entries;
}

function chartTrial(manifests: Manifests, rules: Manifests, limits: Limits): Trial {
  const chart = resolveManifests(manifests, { explain: true, limits });
  const output = chart.toJSON() as DataMap;
  return {
    output,
    results: digList(output, "releases") as DataMap[],
    keys: ["cluster", "proxy", "chart", "kubernetes", "version", "values", "error"],
    goals: rules.ofKind(HELM_CHART_PROXY).flatMap((node) => versionRulesOf(node, limits)),
    reached: chart.releases.flatMap(({ rule }) => (rule ? locate(rule.span) : [])),
    evidence: { chart },
  };
}

/** The rules and `from`, in which an object of the test takes the place of one with its name. */
function manifestsFor(test: RuleTest, rules: readonly YamlNode[], inputs: Inputs): Manifests {
  const nameOf = ({ value }: YamlNode): string => dataKey({ ...nameOfObject(value) });
  const replaced = new Set(test.objects.map(nameOf));
  const base = (test.from ? inputs.sources(test.from) : []).flatMap((source) =>
    YamlNode.read(source, inputs.limits, new Set(["with_items"])),
  );
  return new Manifests([
    ...expandLists([...rules, ...base]).filter((node) => !replaced.has(nameOf(node))),
    ...test.objects,
  ]);
}

/** One trial for each command that the rules are for. */
export async function runTrials(test: RuleTest, inputs: Inputs): Promise<Trial[]> {
  const { limits } = inputs;
  const sources = test.rules.flatMap((reference) => inputs.sources(reference));
  // A file that is no YAML yet may be a template of a spec, and if it is not, loading the specs says what is wrong.
  const parsed = sources.map((source) => attempt(() => YamlNode.read(source, limits, new Set(["with_items"]))));
  const documents = parsed.flatMap((file) => (file instanceof KwhenError ? [] : file));
  const rules = new Manifests(documents);
  try {
    const trials: Trial[] = [];
    if (rules.ofKind(CLUSTER_CLASS).length + rules.ofKind(PATCH_SET).length > 0) {
      trials.push(patchTrial(manifestsFor(test, documents, inputs), rules, limits));
    }
    if (rules.ofKind(HELM_CHART_PROXY).length > 0) {
      trials.push(chartTrial(manifestsFor(test, documents, inputs), rules, limits));
    }
    const hasSpecs =
      trials.length === 0 || parsed.some((file) => file instanceof KwhenError || findSpecs(file, limits).length > 0);
    return hasSpecs ? [...trials, await analysisTrial(test, sources, inputs)] : trials;
  } catch (error) {
    throw pointAt(error, test.node.span);
  }
}
