// How a source shows that something is installed.
import { digText, type DataMap } from "../../../base/values/data.js";
import type { Product } from "../context.js";

const nameOf = (object: DataMap): string => digText(object, "metadata", "name") ?? "";

function definingGroup(name: string, group: string): Product {
  return { name, kind: "CustomResourceDefinition", isSign: (definition) => nameOf(definition).endsWith(`.${group}`) };
}

export const CEPH = definingGroup("Ceph", "ceph.rook.io");

export const LONGHORN = definingGroup("Longhorn", "longhorn.io");

export const WEAVE: Product = {
  name: "Weave",
  kind: "Pod",
  namespace: "kube-system",
  isSign: (pod) => nameOf(pod).startsWith("weave-net"),
};

export const KURL: Product = {
  name: "kURL",
  kind: "Node",
  isSign: (node) => digText(node, "metadata", "labels", "kurl.sh/cluster") === "true",
};
