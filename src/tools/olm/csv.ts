import { KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { digText } from "../../base/values/data.js";
import { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import type { Decoded } from "./decode.js";
import { clusterServiceVersion } from "./shapes.js";

export interface Csv extends Decoded<typeof clusterServiceVersion> {
  /** For errors to point into. */
  readonly node: YamlNode;
}

function isCsv({ value }: YamlNode): boolean {
  const isInGroup = digText(value, "apiVersion")?.startsWith("operators.coreos.com/") ?? false;
  return isInGroup && digText(value, "kind") === "ClusterServiceVersion";
}

/** The one ClusterServiceVersion in the sources. An operator's bundle has other manifests beside it. */
export function readCsv(sources: readonly Source[], limits: Limits): Csv {
  const objects = sources.flatMap((source) => expandLists(YamlNode.read(source, limits)));
  const [node, second] = objects.filter(isCsv);
  if (!node) {
    const isOneFile = sources.length === 1;
    throw new KwhenError(
      "not-a-csv",
      `there is no ClusterServiceVersion in ${isOneFile ? sources[0]!.name : "the input"}`,
      {
        span: isOneFile ? objects[0]?.get("kind").span : undefined,
        hint: "it has `apiVersion: operators.coreos.com/v1alpha1` and `kind: ClusterServiceVersion`",
      },
    );
  }
  if (second) {
    const name = second.get("metadata", "name");
    throw name.error("several-csvs", "this is a second ClusterServiceVersion", "check one at a time");
  }
  const csv = clusterServiceVersion(node.value, [], (path, message, hint) =>
    node.get(...path).error("type", message, hint),
  );
  const { strategy } = csv.spec.install;
  if (strategy !== "deployment") {
    const problem = strategy
      ? `OLM has no install strategy called ${quote(strategy)}`
      : "the install strategy is missing";
    throw node
      .get("spec", "install", "strategy")
      .error("install-strategy", problem, "set `spec.install.strategy` to `deployment`");
  }
  return { ...csv, node };
}

/** Where a name is listed twice, OLM checks only the last entry. */
export function lastByName<Entry>(entries: readonly Entry[], nameOf: (entry: Entry) => string): Map<string, Entry> {
  return new Map(entries.map((entry) => [nameOf(entry), entry]));
}
