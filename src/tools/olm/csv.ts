import { KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { refined, type ValueOf } from "../../rules/fields.js";
import { documentsOf, requireFiles } from "../../rules/load.js";
import type { RuleKind, Tool } from "../../rules/tool.js";
import { clusterServiceVersion } from "./shapes.js";

export interface Csv extends ValueOf<typeof clusterServiceVersion> {
  /** For errors to point into. */
  readonly node: YamlNode;
}

const CSV: RuleKind<Csv> = {
  group: "operators.coreos.com",
  kind: "ClusterServiceVersion",
  holdsNoRules: true,
  fields: refined(clusterServiceVersion, (csv, node, reader) => {
    const { strategy } = csv.spec.install;
    if (strategy !== "deployment") {
      const problem = strategy
        ? `OLM has no install strategy called ${quote(strategy)}`
        : "the install strategy is missing";
      const hint = "set `spec.install.strategy` to `deployment`";
      reader.report("install-strategy", problem, node.get("spec", "install", "strategy").span, hint);
    }
    return { ...csv, node };
  }),
};

export const OLM: Tool = { kinds: [CSV] };

/** An operator's bundle, or a ClusterServiceVersion alone. */
export interface Operator {
  readonly csv: Csv;
  /** All objects of the input. */
  readonly manifests: readonly YamlNode[];
}

export function readOperator(sources: readonly Source[], limits: Limits): Operator {
  const files = requireFiles(sources, [OLM], { limits });
  const [csv, second] = documentsOf(files, CSV);
  if (!csv) {
    const isOneFile = sources.length === 1;
    const message = `there is no ClusterServiceVersion in ${isOneFile ? sources[0]!.name : "the input"}`;
    const span = isOneFile ? files[0]!.objects[0]?.get("kind").span : undefined;
    const hint = "it has `apiVersion: operators.coreos.com/v1alpha1` and `kind: ClusterServiceVersion`";
    throw new KwhenError("not-a-csv", message, { span, hint });
  }
  if (second) {
    const name = second.node.get("metadata", "name");
    throw name.error("several-csvs", "this is a second ClusterServiceVersion", "check one at a time");
  }
  return { csv: csv.value, manifests: files.flatMap(({ objects }) => objects) };
}

/** Where a name is listed twice, OLM checks only the last entry. */
export function listedOnce<Entry>(
  { required, owned }: Readonly<Record<"required" | "owned", readonly Entry[]>>,
  nameOf: (entry: Entry) => string,
): { name: string; entry: Entry; isOwned: boolean }[] {
  const entries = [...required, ...owned].map((entry, at) => ({
    name: nameOf(entry),
    entry,
    isOwned: at >= required.length,
  }));
  return [...new Map(entries.map((one) => [one.name, one])).values()];
}
