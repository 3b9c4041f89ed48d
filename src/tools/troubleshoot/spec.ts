// Troubleshoot's kinds, as the front end reads them.
import type { Diagnostic } from "../../base/diagnostics/error.js";
import { nearest, suggest } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { dig, digText, own } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import {
  anyNode,
  keyHint,
  record,
  refined,
  refuseSlips,
  type Field,
  type OtherKeys,
  type ValuesOf,
} from "../../rules/fields.js";
import { objectOf, type RuleKind, type Tool } from "../../rules/tool.js";
import { ANALYZERS } from "./analyzers/index.js";
import { analyzerList, type ListScope, type SpecItem } from "./check.js";
import { collectorList, type CollectorList } from "./collectors/list.js";
import type { CollectorGroup } from "./collectors/table.js";
import type { AnalyzerDeclaration } from "./declaration.js";
import { libraryAnalyzers } from "./library-analyzers.js";
import { TEMPLATING } from "./templating/render.js";

export interface Spec {
  readonly node: YamlNode;
  /** In the order that they run. */
  readonly items: readonly SpecItem[];
  /** Of all its lists. */
  readonly collectors: CollectorList;
  readonly uri: YamlNode;
  /** On the inputs that it was rendered with, which the specs of a run share. */
  readonly inputNotes?: readonly Diagnostic[];
}

interface SpecLayout {
  /** The scope of `analyzers` and `collectors`. */
  readonly scope: ListScope;
  /** What `collectors` takes, where that is not its scope. */
  readonly collectors?: CollectorGroup;
  readonly collectorsInV1beta3?: CollectorGroup;
  /** The keys of its `spec`, besides `uri`. */
  readonly keys: string;
}

const LAYOUTS: Readonly<Record<string, SpecLayout>> = {
  Preflight: { scope: "cluster", keys: "analyzers collectors remoteCollectors uploadResultsTo" },
  HostPreflight: { scope: "host", keys: "analyzers collectors remoteCollectors" },
  SupportBundle: {
    scope: "cluster",
    collectorsInV1beta3: "v1beta3",
    keys: "analyzers hostAnalyzers collectors hostCollectors afterCollection runHostCollectorsInPod",
  },
  Analyzer: { scope: "cluster", keys: "analyzers hostAnalyzers" },
  Collector: { scope: "cluster", keys: "collectors hostCollectors afterCollection" },
  HostCollector: { scope: "host", keys: "collectors" },
  RemoteCollector: { scope: "host", collectors: "remote", keys: "collectors afterCollection nodeSelector" },
  Redactor: { scope: "cluster", keys: "redactors" },
};

export const TROUBLESHOOT_GROUP = "troubleshoot.sh";
const ANALYZER_LISTS = ["analyzers", "hostAnalyzers"];

/** Troubleshoot ignores a key that it does not know, and with it all the checks below. */
function refuseLostLists(kind: string, specKeys: readonly string[]): OtherKeys {
  return (entry, known, reader) => {
    const key = String(entry.key);
    const list = ANALYZER_LISTS.includes(key) ? key : nearest(key, ANALYZER_LISTS);
    if (!list) return refuseSlips(entry, known, reader);
    const hint = known.includes(list)
      ? keyHint(entry, suggest(key, list))
      : specKeys.includes(list)
        ? `write \`${list}\` under \`spec\``
        : `a ${kind} has no \`${list}\`: use a SupportBundle, a Preflight or a HostPreflight`;
    reader.report("unknown-field", `${quote(key)} is ignored here, so its analyzers never run`, entry.keySpan, hint);
  };
}

function specKind(
  kind: string,
  { scope, keys, collectors, collectorsInV1beta3 }: SpecLayout,
  analyzers: readonly AnalyzerDeclaration[],
): RuleKind<Spec> {
  const read = {
    analyzers: analyzerList(scope, analyzers),
    hostAnalyzers: analyzerList("host", analyzers),
    collectors: collectorList(collectors ?? scope, collectorsInV1beta3),
    hostCollectors: collectorList("host"),
    remoteCollectors: collectorList("remote"),
  };
  const names = [...keys.split(" "), "uri"];
  const others = refuseLostLists(kind, names);
  const spec = record(Object.fromEntries(names.map((name) => [name, (own(read, name) as Field) ?? anyNode])), others);
  return {
    group: TROUBLESHOOT_GROUP,
    kind,
    versions: ["v1beta2", "v1beta3"],
    formerApiVersions: ["troubleshoot.replicated.com/v1beta1"],
    fields: refined(objectOf({ spec }, others), (values, node): Spec => {
      const written = values.spec as Partial<ValuesOf<typeof read>>;
      const { analyzers = [], hostAnalyzers = [] } = written;
      const lists = [written.collectors, written.hostCollectors, written.remoteCollectors];
      return {
        node,
        items: [...analyzers, ...hostAnalyzers],
        collectors: () => lists.flatMap((list) => list?.() ?? []),
        uri: node.get("spec", "uri"),
      };
    }),
  };
}

export interface Troubleshoot extends Tool {
  readonly kinds: readonly RuleKind<Spec>[];
}

/** `ownAnalyzers` are a host's. One of a built-in kind takes its place. */
export function troubleshoot(ownAnalyzers: readonly AnalyzerDeclaration[] = []): Troubleshoot {
  const analyzers = [...ownAnalyzers, ...ANALYZERS];
  return {
    kinds: Object.entries(LAYOUTS).map(([kind, layout]) => specKind(kind, layout, analyzers)),
    claims: ({ value }) =>
      digText(value, "apiVersion")?.startsWith("troubleshoot.") ||
      (Object.hasOwn(LAYOUTS, digText(value, "kind") ?? "") && dig(value, "spec", "analyzers") != null),
    wrapping: {
      labels: ["troubleshoot.sh/kind", "troubleshoot.io/kind"],
      keys: {
        "support-bundle": ["support-bundle-spec"],
        preflight: ["preflight.yaml", "preflight-spec"],
        redactor: ["redactor-spec"],
      },
    },
    libraryParts: { analyzers: libraryAnalyzers(analyzers) },
    templating: TEMPLATING,
  };
}
