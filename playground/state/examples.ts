// The examples in the menu. Their files are the project's own, from `examples/`, and load when they are chosen.
import type { Rules, TextFile } from "../protocol.js";
import type { DataChoice } from "./data.js";

type Load = () => Promise<{ readonly files: readonly TextFile[] }>;

export interface Example {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  readonly rules: Load;
  readonly data: { readonly name: string; readonly load: Load };
  readonly namespace?: string;
}

const SHOP = {
  name: "A shop with a crashing Pod",
  load: () => import("example:cluster-health/tests/healthy,crashing.yaml"),
};

export const FIRST_EXAMPLE: Example = {
  id: "tour",
  title: "First checks",
  about: "Three analyzers to change, on a small cluster",
  rules: () => import("example:tour"),
  data: SHOP,
};

export const CLUSTER_HEALTH: Example = {
  id: "cluster-health",
  title: "Cluster health",
  about: "A library of checks for a first look at any cluster",
  rules: () => import("example:cluster-health/spec.yaml,library"),
  data: SHOP,
};

export const EXAMPLES: readonly Example[] = [
  FIRST_EXAMPLE,
  {
    id: "first-check",
    title: "A preflight on a support bundle",
    about: "Troubleshoot's own analyzers, with richer conditions",
    rules: () => import("example:first-check/preflight.yaml"),
    data: { name: "A small kURL cluster", load: () => import("example:first-check/bundle") },
  },
  CLUSTER_HEALTH,
  {
    id: "own-library",
    title: "Your own library",
    about: "Functions and analyzers that specs can share",
    rules: () => import("example:own-library/spec.yaml,library.yaml"),
    data: { name: "Two nodes and a Deployment", load: () => import("example:expressions") },
  },
  {
    id: "crd-validation",
    title: "CRD validation",
    about: "What the API server would refuse, and why",
    rules: () => import("example:crd-validation/crd.yaml"),
    data: { name: "Three Queues", load: () => import("example:crd-validation/mistakes.yaml,queue.yaml") },
  },
  {
    id: "patch-preview",
    title: "ClusterClass patches",
    about: "What each patch does to a Cluster's templates",
    rules: () => import("example:patch-preview/class.yaml,templates.yaml"),
    data: { name: "One Cluster", load: () => import("example:patch-preview/cluster.yaml") },
  },
  {
    id: "chart-versions",
    title: "Helm chart versions",
    about: "Which version of an add-on each Cluster gets",
    rules: () => import("example:chart-versions/proxies.yaml"),
    data: { name: "Two Clusters", load: () => import("example:chart-versions/clusters.yaml") },
  },
  {
    id: "operator-requirements",
    title: "Operator requirements",
    about: "Why an operator would stay Pending under OLM",
    rules: () => import("example:operator-requirements/csv.yaml"),
    data: { name: "A cluster with too few grants", load: () => import("example:operator-requirements/cluster") },
    namespace: "finance",
  },
  {
    id: "rule-tests",
    title: "Tests for rules",
    about: "Expected results, and what they cover",
    rules: () => import("example:own-checks"),
    data: SHOP,
  },
];

export const exampleWithId = (id: string | undefined): Example | undefined =>
  EXAMPLES.find((example) => example.id === id);

export async function rulesOf({ rules, namespace = "" }: Example): Promise<Rules> {
  return { files: (await rules()).files, namespace };
}

export async function dataOf({ id, data }: Example): Promise<DataChoice> {
  const { files } = await data.load();
  return {
    name: data.name,
    example: id,
    files: files.map(({ name, text }) => ({ name: `example/${name}`, blob: new Blob([text]) })),
  };
}
