import { counted } from "../base/diagnostics/wording.js";
import type { ClusterComparison, MachineChange, TargetChange } from "../tools/clusterapi/patch/compare-cluster.js";
import type { PatchComparison } from "../tools/clusterapi/patch/compare.js";
import { formatChange } from "./patch.js";
import { printableLine, type Color, type Paint } from "./terminal.js";

const EFFECTS: Record<MachineChange["effect"], [words: string, color: Color]> = {
  stay: ["machines stay", "green"],
  depends: ["machines may roll", "yellow"],
  roll: ["machines roll", "red"],
  created: ["machines are created", "yellow"],
  deleted: ["machines are deleted", "red"],
  refused: ["refused", "red"],
};

function formatTarget({ target, change, paths, changes, error }: TargetChange, paint: Paint): string[] {
  if (target === null) {
    const words =
      change === "fails" ? "now fails" : change === "mended" ? "no longer fails" : `the Cluster is ${change}`;
    return [printableLine(error ? `${words}: ${error.message}` : words)];
  }
  const plain = change === "changed" ? paths.map((path) => paint("cyan", printableLine(path))) : [];
  const details = changes?.flatMap((one) => formatChange(one, paint)) ?? plain;
  return [
    printableLine(change === "changed" ? target : `${target} is ${change}`),
    ...details.map((line) => `  ${line}`),
  ];
}

function formatMachines({ machines, effect, reason }: MachineChange, paint: Paint): string {
  const [words, color] = EFFECTS[effect];
  return `${paint(color, words)}: ${printableLine(`${machines} (${reason})`)}`;
}

function formatCluster({ label, changes, machines }: ClusterComparison, paint: Paint): string {
  const lines = [
    ...changes.flatMap((one) => formatTarget(one, paint)),
    ...machines.map((one) => formatMachines(one, paint)),
  ];
  return [paint("bold", printableLine(label)), ...lines.map((line) => `  ${line}`)].join("\n");
}

export function formatPatchComparison({ compared }: PatchComparison, paint: Paint): string {
  const changed = compared.filter(({ changes }) => changes.length > 0);
  const having = (effect: MachineChange["effect"]): number =>
    changed.filter(({ machines }) => machines.some((one) => one.effect === effect)).length;
  const failing = compared.filter(({ failsOnBothSides }) => failsOnBothSides).length;
  const summary = [
    `${changed.length} of ${counted(compared.length, "Cluster")} changed`,
    ...(["roll", "depends", "deleted", "refused"] as const).map(
      (effect) => having(effect) > 0 && `${EFFECTS[effect][0]} in ${having(effect)}`,
    ),
    failing > 0 && `${failing} not compared, failing before and after`,
  ];
  return [...changed.map((one) => formatCluster(one, paint)), summary.filter(Boolean).join("; ")].join("\n\n");
}
