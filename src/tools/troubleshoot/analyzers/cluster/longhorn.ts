import { HIDDEN } from "../../../../base/secrets/secrets.js";
import { dataKey } from "../../../../base/values/identity.js";
import { parseYaml } from "../../../../base/yaml/parse.js";
import { goQuote } from "../../../../dialects/go/quote.js";
import { bundlePath } from "../../bundle-path.js";
import { Collected } from "../../collected.js";
import type { Context } from "../../context.js";
import { defineAnalyzer } from "../../declaration.js";
import { F } from "../../fields.js";
import { report, unmatched, type Report } from "../../subjects.js";
import { LONGHORN } from "../products.js";

/** Undefined for what was checked and is well. */
type Concern = Report | undefined;

const warning = (title: string, message: string): Report => report("warn", `Longhorn ${title}`, message);

/** Troubleshoot reads a redacted name without its stars. */
const nameOf = (object: Collected): string => object.text("objectmeta", "name").replaceAll(HIDDEN, "HIDDEN");

function nodeConcern(node: Collected): Concern {
  const status = node.text("status", "conditions", "Schedulable", "status");
  const message = status === "False" ? "Longhorn node is not schedulable" : "Node schedulable status not found";
  return status === "True" ? undefined : warning(`Node Schedulable: ${nameOf(node)}`, message);
}

function instanceConcern(noun: "Replica" | "Engine", instance: Collected): Concern {
  const desired = goQuote(instance.required("spec", "instancespec").text("desirestate"));
  const current = goQuote(instance.text("status", "instancestatus", "currentstate"));
  const failedAt = noun === "Replica" && instance.text("spec", "failedat");
  if (!failedAt && desired === current) return undefined;
  const fault = failedAt ? `failed at ${failedAt}` : `current status ${current}, should be ${desired}`;
  return warning(`${noun}: ${nameOf(instance)}`, `Longhorn ${noun.toLowerCase()} ${nameOf(instance)} ${fault}`);
}

/** A replica's checksums, by the name of each file without its folder. */
function checksumsIn(text: string): string {
  const lines = text.split("\n").map((line) => line.trim().split(/\s+/));
  return dataKey(Object.fromEntries(lines.flatMap(([sum, path]) => (path ? [[path.split("/").at(-1), sum]] : []))));
}

function* volumeConcerns(volume: Collected, folder: string, context: Context): Generator<Concern> {
  const name = nameOf(volume);
  const files = context.glob(bundlePath(folder, "volumes", name, "replicachecksums/*"));
  const isCorrupt = new Set(files.map((path) => checksumsIn(context.file(path).text))).size > 1;
  if (isCorrupt) yield warning(`Volume Replica Corruption: ${name}`, "Replica corruption detected");
  else if (files.length > 1) yield undefined;
  if (volume.number("spec", "numberofreplicas") >= 2) return;
  const message = `Longhorn volume ${name} has less than two replicas, this could lead to issues with volume availability`;
  yield warning("volume with low replicas", message);
}

const longhornFolder = (namespace: string): string => bundlePath("longhorn", namespace || "longhorn-system");

export const longhorn = defineAnalyzer({
  kind: "longhorn",
  scope: "cluster",
  doc: "Warns of Longhorn nodes that are not schedulable, replicas and engines that are not as desired, and volumes with differing or too few replicas.",
  example: "namespace: longhorn-system",
  fields: { namespace: F.text("The namespace that the collector looked in; `longhorn-system` without it.") },
  title: "Longhorn Health Status",
  reads: ({ namespace }) =>
    ["*/*", "volumes/*/replicachecksums/*"].map((glob) => `${longhornFolder(namespace)}/${glob}`),
  collector: "longhorn",
  product: LONGHORN,
  inTroubleshoot: {},
  *subjects({ namespace }, context) {
    const folder = longhornFolder(namespace);
    const read = (glob: string): Collected[] =>
      context
        .glob(`${folder}/${glob}`)
        .map((path) => new Collected(parseYaml(context.file(path), context.run.limits), path));
    // The collector saves no file for a kind of which there are none.
    const concerns = context.documents.optional(() => [
      ...read("nodes/*").map(nodeConcern),
      ...read("replicas/*").map((replica) => instanceConcern("Replica", replica)),
      ...read("engines/*").map((engine) => instanceConcern("Engine", engine)),
      ...read("volumes/*.yaml").flatMap((volume) => [...volumeConcerns(volume, folder, context)]),
    ]);
    yield* concerns.filter((concern) => concern !== undefined);
    if (concerns.length === 0) return unmatched(`${folder} has no nodes, replicas or engines`);
    return report("pass", "Longhorn Health Status", "Longhorn is healthy");
  },
});
