import { groupBy } from "../../../base/values/group-by.js";
import { T, type Type } from "../../../eval/types.js";
import { WORKER_ROLES } from "./selector.js";

const under = (prefix: string, paths: readonly string[]): string[] => paths.map((path) => `${prefix}.${path}`);

const METADATA = ["metadata.labels", "metadata.annotations"];
const MACHINES = ["name", "version", "replicas", ...METADATA];

const VALUES = [
  ...under("cluster", ["name", "namespace", "uid", ...METADATA]),
  ...under("cluster.topology", ["version", "class", "classNamespace", "classRef.name", "classRef.namespace"]),
  ...under("cluster.network", ["pods", "services", "serviceDomain"]),
  ...under("controlPlane", [...MACHINES, "machineTemplate.infrastructureRef.name"]),
  ...WORKER_ROLES.flatMap((role) =>
    under(role, [...MACHINES, "class", "topologyName", "bootstrap.configRef.name", "infrastructureRef.name"]),
  ),
  "currentValue",
];

/** What `valueFrom.variable` may name. Templates and expressions can read any part. */
export const BUILTIN_PATHS = under("builtin", [
  ...VALUES,
  "cluster",
  "cluster.topology",
  "cluster.network",
  "controlPlane",
  ...WORKER_ROLES,
]);

function typeOfPaths(paths: readonly string[][]): Type {
  if (paths[0]!.length === 0) return T.optional(T.any);
  const fields = [...groupBy(paths, ([first]) => first)].map(([name, below]) => [
    name,
    typeOfPaths(below.map((path) => path.slice(1))),
  ]);
  return T.optional(T.map(Object.fromEntries(fields)));
}

export const BUILTIN_TYPE = typeOfPaths(VALUES.map((path) => path.split(".")));
