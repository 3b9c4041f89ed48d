import { dig, type DataMap } from "../../../base/values/data.js";
import { targetName } from "./targets.js";
import type { Topology } from "./topology.js";

/** The control plane's machines, or those of one worker. */
export interface MachineGroup {
  /** `controlPlane`, `machineDeployment/NAME` or `machinePool/NAME`, with which the names of its targets start. */
  readonly name: string;
  readonly role: "controlPlane" | "machineDeployment" | "machinePool";
  /** What can roll them beside their templates. */
  readonly settings: DataMap;
  readonly waitsForDeletion: boolean;
}

export function machineGroups({ version, controlPlane, workers }: Topology): MachineGroup[] {
  const rolloutAfter = dig(controlPlane.node.value, "rollout", "after");
  const ofWorkers = workers.map(({ role, name, node, workerClass }): MachineGroup => {
    const setting = (...path: string[]): unknown => dig(node.value, ...path) || dig(workerClass.node.value, ...path);
    const domain = role === "machinePool" ? "failureDomains" : "failureDomain";
    return {
      name: targetName(role, name, undefined),
      role,
      settings: { version, [domain]: setting(domain) || undefined, rolloutAfter: setting("rollout", "after") },
      waitsForDeletion: (setting("rollout", "strategy", "type") ?? setting("strategy", "type")) === "OnDelete",
    };
  });
  return [
    { name: "controlPlane", role: "controlPlane", settings: { version, rolloutAfter }, waitsForDeletion: false },
    ...ofWorkers,
  ];
}
