import { toFinding, type Diagnostic } from "../../../base/diagnostics/error.js";
import { locate } from "../../../base/diagnostics/source.js";
import type { Change } from "./changes.js";
import type { Step } from "./engine.js";
import type { MachineGroup } from "./machine-groups.js";

export interface ClusterName {
  /** `namespace/name` */
  readonly cluster: string;
  /** It tells Clusters of one name apart. */
  readonly clusterFile: string;
}

/** One template of a Cluster, patched. */
export interface PatchedItem extends ClusterName {
  readonly target: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly spec: unknown;
  /** With `diff`. */
  readonly changes?: readonly Change[] | undefined;
}

export interface Patched {
  /** None of a Cluster that has an error. */
  readonly items: readonly PatchedItem[];
  /** In the order that they happened, up to a Cluster's failure. */
  readonly steps: readonly Step[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What a Cluster consists of, which is known before any patch runs. */
export interface ClusterPlan {
  readonly classFile: string;
  readonly targets: readonly string[];
  readonly groups: readonly MachineGroup[];
}

export interface ClusterPreview extends ClusterName, Patched {
  /** Its name, with its file if another has that name too. */
  readonly label: string;
  /** None if it is refused before any patch runs. */
  readonly plan?: ClusterPlan;
  /** The first among its `diagnostics`. */
  readonly error: Diagnostic | undefined;
}

/** Those of all the Clusters. A diagnostic that several have is here once. */
export interface PatchResult extends Patched {
  readonly clusters: readonly ClusterPreview[];
  toJSON(): object;
}

function stepsData({ cluster, clusterFile, steps }: ClusterPreview): object[] {
  return steps.map(({ patch, target, outcome, span, text, indexes, parts }) => {
    return { cluster, clusterFile, patch, target, outcome, ...locate(span), text, indexes, parts };
  });
}

function clusterData({ cluster, clusterFile, plan, error }: ClusterPreview): object {
  return { cluster, clusterFile, classFile: plan?.classFile, error: error && toFinding(error) };
}

export function patchResult(
  clusters: readonly ClusterPreview[],
  diagnostics: readonly Diagnostic[],
  explains = false,
): PatchResult {
  const items = clusters.flatMap((one) => one.items);
  const toJSON = (): object => ({
    items,
    clusters: clusters.map(clusterData),
    ...(explains && { steps: clusters.flatMap(stepsData) }),
    diagnostics: diagnostics.map(toFinding),
  });
  return { items, clusters, steps: clusters.flatMap(({ steps }) => steps), diagnostics, toJSON };
}
