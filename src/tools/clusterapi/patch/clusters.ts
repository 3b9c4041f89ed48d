// The Clusters among some files. Each is previewed by itself, so that an error in one does not stop the others.
import { attempt, diagnostic, isError, KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import { locate } from "../../../base/diagnostics/source.js";
import { didYouMean, suggestChoice } from "../../../base/diagnostics/suggest.js";
import { listSome, quote } from "../../../base/diagnostics/wording.js";
import { groupBy } from "../../../base/values/group-by.js";
import { dataKey } from "../../../base/values/identity.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { RuleDocument } from "../../../rules/document.js";
import { isUnfilled } from "../../../rules/placeholders/unfilled.js";
import { CLUSTER, type Cluster } from "../cluster.js";
import { nameOfObject, onlyOne, type Manifests } from "../manifests.js";
import { closestTo, fileOf } from "../nearest.js";
import { Classes, contentOf } from "./classes.js";
import { patchCluster, type PatchOptions } from "./patch-cluster.js";
import type { ClusterName, ClusterPreview } from "./result.js";

const MOST_CLUSTERS = 3;

export interface GivenCluster extends ClusterName {
  readonly label: string;
  readonly node: YamlNode;
  /** All that hold this very Cluster, with the very same class. */
  readonly files: readonly string[];
}

export class Clusters {
  /** In the order written. */
  readonly all: readonly GivenCluster[];
  private readonly manifests: Manifests;
  private readonly classes: Classes;
  private readonly options: PatchOptions;

  constructor(manifests: Manifests, options: PatchOptions) {
    this.manifests = manifests;
    this.options = options;
    this.classes = new Classes(manifests, options);
    this.all = manifests.allOfKind(CLUSTER).flatMap((namesakes) => this.tellApart(namesakes));
  }

  private documentOf(node: YamlNode): RuleDocument<Cluster> {
    return this.manifests.documentOf(this.manifests.intact(node), CLUSTER);
  }

  private tellApart(namesakes: readonly YamlNode[]): GivenCluster[] {
    const contentIn = (objects: readonly YamlNode[]): string => {
      const checked = attempt(() => this.classes.classOf(this.documentOf(objects[0]!).value));
      const ofClass = checked instanceof KwhenError ? checked.message : contentOf(checked);
      return dataKey([objects.map(({ value }) => value), ofClass]);
    };
    const inFiles = [...groupBy(namesakes, fileOf).values()];
    const distinct = inFiles.length > 1 ? [...groupBy(inFiles, contentIn).values()] : [inFiles];
    const { namespace, name } = nameOfObject(namesakes[0]!.value);
    const cluster = `${namespace}/${name}`;
    return distinct.map((copies) => {
      const [node, files] = [copies[0]![0]!, copies.map(([first]) => fileOf(first!))];
      const clusterFile = fileOf(node);
      return {
        cluster,
        clusterFile,
        label: distinct.length > 1 ? `${cluster} (${clusterFile})` : cluster,
        node,
        files,
      };
    });
  }

  /** Whether it is sure to have no topology, and so nothing to patch. */
  hasNoClass({ node }: GivenCluster): boolean {
    const { partialValue, problems } = this.manifests.documentOf(node, CLUSTER);
    const isSound = !problems.some(isError) && this.manifests.errorsAround(node).every(isUnfilled);
    return isSound && partialValue?.hasTopology === false;
  }

  preview({ cluster, clusterFile, label, node }: GivenCluster): ClusterPreview {
    const { manifests } = this;
    const name = { cluster, clusterFile };
    const patched = attempt(() => {
      const document = this.documentOf(node);
      onlyOne(closestTo(manifests.named(nameOfObject(node.value)), node));
      return patchCluster(name, document, this.classes.classOf(document.value), this.options);
    });
    if (!(patched instanceof KwhenError))
      return { ...name, label, ...patched, error: patched.diagnostics.find(isError) };
    return { ...name, label, items: [], steps: [], diagnostics: [patched], error: patched };
  }

  /** What is wrong beside these Clusters, and how names were resolved. Ask after previewing them. */
  diagnosticsBeside(previews: readonly ClusterPreview[]): Diagnostic[] {
    // What is not previewed needs no values. But a placeholder in a name may be why an object is missing.
    const isNarrowed = !!this.options.only?.length && previews.every(({ plan }) => plan);
    const withClusters = new Set(this.all.flatMap(({ files }) => files));
    const isIdle = (found: Diagnostic): boolean =>
      isUnfilled(found) && (isNarrowed || withClusters.has(found.span!.source.name));
    const inFiles = this.manifests.errorsByFile.flatMap((errors) => errors.find((found) => !isIdle(found)) ?? []);
    return [...inFiles, ...this.classes.problems, ...this.manifests.choices];
  }
}

const namesOf = ({ cluster, node, files }: GivenCluster): string[] => [
  nameOfObject(node.value).name,
  cluster,
  ...files,
];

/** The test for `only`. Throws for a name that none of the Clusters has. */
export function chooser(all: readonly GivenCluster[], only: readonly string[] = []): (one: GivenCluster) => boolean {
  const known = new Set(only.length > 0 ? all.flatMap(namesOf) : []);
  const unknown = only.find((name) => !known.has(name));
  if (unknown !== undefined) {
    const names = all.map((one) => namesOf(one)[0]!);
    const hint = didYouMean(unknown, known) ?? suggestChoice(unknown, names);
    throw new KwhenError("usage", `there is no Cluster ${quote(unknown)} among the inputs`, { hint });
  }
  const wanted = new Set(only);
  return (one) => wanted.size === 0 || namesOf(one).some((name) => wanted.has(name));
}

export function requireTarget(previews: readonly ClusterPreview[], target: string | undefined): void {
  const names = previews.flatMap(({ plan }) => plan?.targets ?? []);
  // A Cluster that is refused may be the one that has it.
  if (target === undefined || names.includes(target) || previews.some(({ plan }) => !plan)) return;
  const message = `${previews.length > 1 ? "no Cluster has the" : "this Cluster has no"} target ${quote(target)}`;
  throw new KwhenError("usage", message, { hint: suggestChoice(target, names) });
}

export function skippedNotices(skipped: readonly GivenCluster[]): Diagnostic[] {
  const labels = skipped.map(({ label }) => label);
  const message = `there is nothing to patch without a \`spec.topology\`: ${listSome(labels, MOST_CLUSTERS)}`;
  return skipped.length > 0 ? [diagnostic("info", "no-topology", message)] : [];
}

const keyOf = ({ code, message, span }: Diagnostic): string => dataKey([code, message, span && { ...locate(span) }]);

/** Each diagnostic once, with the Clusters that it is about. `others` are about none. */
export function gatherDiagnostics(previews: readonly ClusterPreview[], others: readonly Diagnostic[]): Diagnostic[] {
  const all = previews.flatMap(({ label, diagnostics }) => diagnostics.map((found) => ({ label, found })));
  const groups = groupBy(all, ({ found }) => keyOf(found));
  const ofClusters = [...groups.values()].map((group) => {
    const [{ found }, labels] = [group[0]!, [...new Set(group.map(({ label }) => label))]];
    if (previews.length === 1 || (labels.length === previews.length && !isError(found))) return found;
    return diagnostic(found.severity, found.code, `${listSome(labels, MOST_CLUSTERS)}: ${found.message}`, found);
  });
  const rest = [...groupBy(others, keyOf)].flatMap(([key, [found]]) => (groups.has(key) ? [] : found!));
  return [...rest, ...ofClusters];
}
