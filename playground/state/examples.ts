// The examples in the menu. Their files are the project's own, from `examples/`.
import type { Rules, TextFile } from "../protocol.js";
import type { DataChoice } from "./data.js";

type Folder = () => Promise<{ readonly files: readonly TextFile[] }>;

/** The files of a folder whose paths match. `root` is taken off those that start with it. */
interface Selection {
  readonly folder: Folder;
  readonly paths: RegExp;
  readonly root?: string;
}

export interface Example {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  readonly rules: Selection;
  readonly data: Selection & { readonly name: string };
  readonly namespace?: string;
}

const tour: Folder = () => import("example:tour");
const health: Folder = () => import("example:cluster-health");
const firstCheck: Folder = () => import("example:first-check");
const ownChecks: Folder = () => import("example:own-checks");
const ownLibrary: Folder = () => import("example:own-library");
const expressions: Folder = () => import("example:expressions");
const crds: Folder = () => import("example:crd-validation");
const patches: Folder = () => import("example:patch-preview");
const charts: Folder = () => import("example:chart-versions");
const operator: Folder = () => import("example:operator-requirements");

const SHOP = {
  name: "A shop with a crashing Pod",
  folder: health,
  paths: /^tests\/(?:healthy|crashing)/,
  root: "tests/healthy/",
};

export const FIRST_EXAMPLE: Example = {
  id: "tour",
  title: "First checks",
  about: "Three analyzers to change, on a small cluster",
  rules: { folder: tour, paths: /./ },
  data: SHOP,
};

export const CLUSTER_HEALTH: Example = {
  id: "cluster-health",
  title: "Cluster health",
  about: "A library of checks for a first look at any cluster",
  rules: { folder: health, paths: /^(?!tests\/)/ },
  data: SHOP,
};

export const EXAMPLES: readonly Example[] = [
  FIRST_EXAMPLE,
  {
    id: "first-check",
    title: "A preflight on a support bundle",
    about: "Troubleshoot's own analyzers, with richer conditions",
    rules: { folder: firstCheck, paths: /^preflight.yaml/ },
    data: { name: "A small kURL cluster", folder: firstCheck, paths: /^bundle\//, root: "bundle/" },
  },
  CLUSTER_HEALTH,
  {
    id: "own-library",
    title: "Your own library",
    about: "Functions and analyzers that specs can share",
    rules: { folder: ownLibrary, paths: /./ },
    data: { name: "Two nodes and a Deployment", folder: expressions, paths: /./ },
  },
  {
    id: "crd-validation",
    title: "CRD validation",
    about: "What the API server would refuse, CEL rules included",
    rules: { folder: crds, paths: /^crd.yaml/ },
    data: { name: "Three Queues", folder: crds, paths: /^(?:mistakes|queue)/ },
  },
  {
    id: "patch-preview",
    title: "ClusterClass patches",
    about: "What each patch does to a Cluster's templates",
    rules: { folder: patches, paths: /^(?:class|templates).yaml/ },
    data: { name: "One Cluster", folder: patches, paths: /^cluster/ },
  },
  {
    id: "chart-versions",
    title: "Helm chart versions",
    about: "Which version of an add-on each Cluster gets",
    rules: { folder: charts, paths: /^proxies.yaml/ },
    data: { name: "Two Clusters", folder: charts, paths: /^clusters/ },
  },
  {
    id: "operator-requirements",
    title: "Operator requirements",
    about: "Why an operator would stay Pending under OLM",
    rules: { folder: operator, paths: /^csv/ },
    data: { name: "A cluster with too few grants", folder: operator, paths: /^cluster\//, root: "cluster/" },
    namespace: "finance",
  },
  {
    id: "rule-tests",
    title: "Tests for rules",
    about: "Cases with their expected results, and what they cover",
    rules: { folder: ownChecks, paths: /./ },
    data: SHOP,
  },
];

export const exampleWithId = (id: string | undefined): Example | undefined =>
  EXAMPLES.find((example) => example.id === id);

async function filesOf({ folder, paths, root = "" }: Selection): Promise<TextFile[]> {
  const chosen = (await folder()).files.filter(({ name }) => paths.test(name));
  return chosen.map(({ name, text }) => ({ name: name.startsWith(root) ? name.slice(root.length) : name, text }));
}

export async function rulesOf({ rules, namespace = "" }: Example): Promise<Rules> {
  const files = await filesOf(rules);
  // A spec is what one reads first.
  return { files: files.sort((a, b) => Number(b.name === "spec.yaml") - Number(a.name === "spec.yaml")), namespace };
}

export async function dataOf({ id, data }: Example): Promise<DataChoice> {
  const files = (await filesOf(data)).map(({ name, text }) => ({ name: `example/${name}`, blob: new Blob([text]) }));
  return { name: data.name, files, example: id };
}
