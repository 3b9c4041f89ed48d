// Where the fields of a v1beta1 Cluster are in v1beta2.
import { splitApiVersion } from "../../base/values/api-version.js";
import { copyData, dig, digList, digText, isMap, type DataMap } from "../../base/values/data.js";
import { GO_UNITS, parseDuration, SECOND } from "../../base/values/duration.js";

/** A field's old path, its new one unless it is dropped, and how its value changes. Moves run in order. */
type Move = readonly [from: string, to?: string, convert?: (value: unknown) => unknown];

function move(object: unknown, moves: readonly Move[]): unknown {
  if (!isMap(object)) return object;
  for (const [from, to, convert] of moves) {
    const oldPath = from.split(".");
    const value = dig(object, ...oldPath);
    if (value === undefined) continue;
    delete (dig(object, ...oldPath.slice(0, -1)) as DataMap)[oldPath.at(-1)!];
    if (to === undefined || value === null) continue;
    const newPath = to.split(".");
    let parent = object;
    for (const key of newPath.slice(0, -1)) parent = isMap(parent[key]) ? parent[key] : (parent[key] = {});
    parent[newPath.at(-1)!] = convert ? convert(value) : value;
  }
  return object;
}

function each(...moves: Move[]): (list: unknown) => unknown {
  return (list) => (Array.isArray(list) ? list.map((item) => move(item, moves)) : list);
}

function seconds(value: unknown): unknown {
  const duration = typeof value === "string" ? parseDuration(value, GO_UNITS) : undefined;
  return duration ? Number(duration.nanoseconds / SECOND) : value;
}

function reference(value: unknown): DataMap {
  const apiGroup = splitApiVersion(digText(value, "apiVersion") ?? "").group;
  return { apiGroup, kind: digText(value, "kind") ?? "", name: digText(value, "name") ?? "" };
}

function failureDomains(value: unknown): unknown {
  if (!isMap(value)) return value;
  return Object.keys(value)
    .sort()
    .map((name) => ({ name, ...(value[name] as DataMap) }));
}

const timeouts = each(["timeout", "timeoutSeconds", seconds]);

const MACHINES: readonly Move[] = [
  ["nodeDrainTimeout", "deletion.nodeDrainTimeoutSeconds", seconds],
  ["nodeVolumeDetachTimeout", "deletion.nodeVolumeDetachTimeoutSeconds", seconds],
  ["nodeDeletionTimeout", "deletion.nodeDeletionTimeoutSeconds", seconds],
  ["machineHealthCheck.enable", "healthCheck.enabled"],
  ["machineHealthCheck.nodeStartupTimeout", "healthCheck.checks.nodeStartupTimeoutSeconds", seconds],
  ["machineHealthCheck.unhealthyConditions", "healthCheck.checks.unhealthyNodeConditions", timeouts],
  ["machineHealthCheck.unhealthyMachineConditions", "healthCheck.checks.unhealthyMachineConditions", timeouts],
  ["machineHealthCheck.maxUnhealthy", "healthCheck.remediation.triggerIf.unhealthyLessThanOrEqualTo"],
  ["machineHealthCheck.unhealthyRange", "healthCheck.remediation.triggerIf.unhealthyInRange"],
  ["machineHealthCheck.remediationTemplate", "healthCheck.remediation.templateRef"],
  ["machineHealthCheck"],
  ["strategy.remediation.maxInFlight", "healthCheck.remediation.maxInFlight"],
  ["strategy.remediation"],
  ["strategy.rollingUpdate.deletePolicy", "deletion.order"],
  ["strategy", "rollout.strategy"],
];

const CLUSTER: readonly Move[] = [
  ["spec.controlPlaneRef", "spec.controlPlaneRef", reference],
  ["spec.infrastructureRef", "spec.infrastructureRef", reference],
  ["spec.topology.class", "spec.topology.classRef.name"],
  ["spec.topology.classNamespace", "spec.topology.classRef.namespace"],
  ["spec.topology.rolloutAfter"],
  ["status.infrastructureReady", "status.initialization.infrastructureProvisioned"],
  ["status.controlPlaneReady", "status.initialization.controlPlaneInitialized"],
  ["status.failureDomains", "status.failureDomains", failureDomains],
  ["status.conditions", "status.deprecated.v1beta1.conditions"],
  ["status.failureReason", "status.deprecated.v1beta1.failureReason"],
  ["status.failureMessage", "status.deprecated.v1beta1.failureMessage"],
  ["status.v1beta2.conditions", "status.conditions"],
  ["status.v1beta2.controlPlane", "status.controlPlane"],
  ["status.v1beta2.workers", "status.workers"],
  ["status.v1beta2"],
];

export function toV1beta2(written: DataMap): DataMap {
  const cluster = { ...copyData(written), apiVersion: "cluster.x-k8s.io/v1beta2" };
  move(cluster, CLUSTER);
  const topology = dig(cluster, "spec", "topology");
  const workers = ["machineDeployments", "machinePools"].flatMap((list) => digList(topology, "workers", list));
  for (const machines of [dig(topology, "controlPlane"), ...workers]) move(machines, MACHINES);
  return cluster;
}
