import { shown, worded } from "../../base/diagnostics/wording.js";
import { splitApiVersion } from "../../base/values/api-version.js";
import type { Budget } from "../../base/values/budget.js";
import { digKnown, type DataMap } from "../../base/values/data.js";
import { defineFunction, type TypedCall } from "../define.js";
import { typeError } from "../kinds.js";
import { P } from "../parameters.js";
import { declaredField, elementOf, narrowed, T, type Type } from "../types.js";
import { union } from "../union.js";

type Path = readonly string[];

const IN_POD: Path = ["spec"];
const IN_WORKLOAD: Path = ["spec", "template", "spec"];

/** Where each kind has its Pod's spec. */
const POD_SPECS: ReadonlyMap<unknown, Path> = new Map([
  ["Pod", IN_POD],
  ["Deployment", IN_WORKLOAD],
  ["StatefulSet", IN_WORKLOAD],
  ["DaemonSet", IN_WORKLOAD],
  ["ReplicaSet", IN_WORKLOAD],
  ["ReplicationController", IN_WORKLOAD],
  ["Job", IN_WORKLOAD],
  ["CronJob", ["spec", "jobTemplate", ...IN_WORKLOAD]],
  ["PodTemplate", ["template", "spec"]],
]);
const BUILT_IN_GROUPS = ["", "apps", "batch", "extensions"];
/** For a value that names no kind, such as a pod template or the spec itself. */
const ANY_POD_SPEC: readonly Path[] = [...new Set(POD_SPECS.values()), []];
const LISTS = ["initContainers", "containers", "ephemeralContainers"];

const HINT = "give it a Pod, a built-in workload or a pod template, such as the `.spec.template` of a custom workload";

/** A custom kind is not searched, as what it calls `containers` may be only some of them. */
function podSpecPaths(object: DataMap, budget: Budget): readonly Path[] {
  const kind = digKnown(object, budget, "kind");
  if (kind == null) return ANY_POD_SPEC;
  const apiVersion = String(digKnown(object, budget, "apiVersion") ?? "v1");
  const path = POD_SPECS.get(kind);
  if (path && BUILT_IN_GROUPS.includes(splitApiVersion(apiVersion).group)) return [path];
  throw typeError(worded`\`containers\` does not take the kind ${shown(String(kind))} of ${shown(apiVersion)}`, HINT);
}

function containerTypes(type: Type, paths: readonly Path[]): Type[] {
  const field = (outer: Type | undefined, name: string): Type | undefined => outer && declaredField(outer, name);
  // A message names the first place.
  const names = new Set(["containers", ...LISTS]);
  const lists = paths.flatMap((path) => [...names].flatMap((list) => [...path, list].reduce(field, type) ?? []));
  return lists.map(elementOf);
}

function typeOfContainers(input: Type, _: readonly Type[], call: TypedCall): Type {
  const type = narrowed(input, "map") ?? T.map();
  const { origins = [] } = type;
  const isObject = origins.length > 0 && origins.every(({ path }) => path === "");
  const paths = isObject ? origins.map(({ kind }) => POD_SPECS.get(kind)).filter((path) => !!path) : ANY_POD_SPEC;
  const found = containerTypes(type, paths);
  if (found.length > 0) return T.list(union(found));
  if (paths.length === 0 || (origins.length > 0 && type.fields && !type.open)) {
    const places = new Set(origins.map(({ kind, path }) => (path ? `\`${path}\` of ${kind}` : `the kind ${kind}`)));
    return call.refuse(`\`containers\` does not take ${[...places].join(" or ")}`, HINT);
  }
  const ofPod = containerTypes(call.kinds.ofKind({ group: "", kind: "Pod" }), [IN_POD]);
  return T.list(ofPod.length > 0 ? union(ofPod) : T.any);
}

export const containers = defineFunction({
  name: "containers",
  doc: "The containers of a Pod, a built-in workload or a pod template: init, then regular, then ephemeral. It is an error for any other kind, and if there are none.",
  input: P.object,
  returns: typeOfContainers,
  examples: [
    [
      "{spec: {containers: [{name: 'web'}], initContainers: [{name: 'migrate'}]}} | containers | map(.name)",
      ["migrate", "web"],
    ],
  ],
  run(object, budget) {
    for (const path of podSpecPaths(object, budget)) {
      const lists = LISTS.map((name) => P.list.convert(digKnown(object, budget, ...path, name) ?? null, budget));
      for (const list of lists) budget.charge(path.length + list.length);
      if (lists.some((list) => list.length > 0)) return lists.flat();
    }
    throw typeError("there are no containers in this object", HINT);
  },
});
