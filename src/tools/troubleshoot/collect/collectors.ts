import { isMap } from "../../../base/values/data.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { isExcluded } from "../check.js";
import { readList } from "../fields.js";

/** What these save is saved as far as an analyzer reads it. */
const FOLLOW_ANALYZERS = ["clusterInfo", "clusterResources", "secret", "configMap"];

export interface Collectors {
  readonly wantInstaller: boolean;
  /** Those that only Troubleshoot can run. */
  readonly foreign: readonly string[];
}

export function readCollectors(specs: readonly YamlNode[]): Collectors {
  const nodes = specs.flatMap((spec) =>
    ["collectors", "hostCollectors"].flatMap((key) => readList(spec.get("spec", key))),
  );
  const kindsIn = (node: YamlNode): string[] => (isMap(node.value) ? Object.keys(node.value) : []);
  const isInstaller = (kind: string): boolean => kind === "kurlSpec";
  const foreign = nodes.flatMap(kindsIn).filter((kind) => !isInstaller(kind) && !FOLLOW_ANALYZERS.includes(kind));
  return {
    wantInstaller: nodes.some(
      (node) => kindsIn(node).some(isInstaller) && !isExcluded({ node, scope: "cluster" }, { kind: "kurlSpec" }),
    ),
    foreign: [...new Set(foreign)],
  };
}
