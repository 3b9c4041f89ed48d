import { locate, type Span } from "../../../base/diagnostics/source.js";
import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { groupBy } from "../../../base/values/group-by.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { ListScope } from "../../../tools/troubleshoot/check.js";
import type { CollectorGroup } from "../../../tools/troubleshoot/collectors/table.js";
import type { LintedAnalyzer } from "../model.js";
import type { LintRule, Report } from "../rule.js";

/** The analyzers that read each group's files. Those of remote collectors are laid out by node. */
const SCOPES: Readonly<Partial<Record<CollectorGroup, ListScope>>> = {
  cluster: "cluster",
  v1beta3: "cluster",
  host: "host",
};

const nameOf = (node: YamlNode): string => node.get("collectorName").spelling;

function readsByName({ analyzer, settings }: LintedAnalyzer): boolean {
  const files = (collectorName: string): string => String(analyzer.reads?.({ ...settings, collectorName }));
  return files("a") !== files("b");
}

/** Both are of one kind. */
function compare(analyzers: readonly LintedAnalyzer[], collectors: readonly YamlNode[], report: Report): void {
  const collected = new Set(collectors.map(nameOf));
  const analyzerNodes = analyzers.map(({ node }) => node);
  const readers = groupBy(analyzerNodes, nameOf);
  const unread = [...collected].filter((name) => name && !readers.has(name));
  for (const [name, nodes] of readers) {
    const place = (node: YamlNode): Span => (name ? node.get("collectorName").span : node.keySpan);
    if (!collected.has(name)) {
      const message = `no \`${nodes[0]!.key}\` collector of this spec ${name ? `is called ${quote(name)}` : "is without a name"}`;
      for (const node of nodes) {
        report(place(node), message, suggestChoice(name, unread.length > 0 ? unread : [...collected]));
      }
    } else if (nodes.length === 2 && unread.length === 1) {
      const message = `this and the analyzer on line ${locate(nodes[1]!.keySpan).line} read one collector, and none reads ${quote(unread[0]!)}`;
      report(place(nodes[0]!), message, "check the `collectorName` of both");
    }
  }
}

export const wrongCollector: LintRule = {
  code: "wrong-collector",
  severity: "warning",
  summary: "An analyzer that seems to read another's collector.",
  doc: "Its `collectorName` is not among the spec's collectors of that kind, or two analyzers read one of them while another is never read.",
  isShownOnHost: true,
  bad: `collectors:
  - tcpPortStatus: {collectorName: etcd, port: 2379}
  - tcpPortStatus: {collectorName: kubelet, port: 10250}
analyzers:
  - tcpPortStatus:
      collectorName: etcd
      outcomes: [{fail: {when: address-in-use, message: The port of etcd is taken}}]
  - tcpPortStatus:
      collectorName: etcd
      outcomes: [{fail: {when: address-in-use, message: The port of the kubelet is taken}}]`,
  good: `collectors:
  - tcpPortStatus: {collectorName: etcd, port: 2379}
  - tcpPortStatus: {collectorName: kubelet, port: 10250}
analyzers:
  - tcpPortStatus:
      collectorName: etcd
      outcomes: [{fail: {when: address-in-use, message: The port of etcd is taken}}]
  - tcpPortStatus:
      collectorName: kubelet
      outcomes: [{fail: {when: address-in-use, message: The port of the kubelet is taken}}]`,
  checkSpec({ collectors: readCollectors, analyzers, masks }, report) {
    for (const [scope, ofScope] of groupBy(analyzers, ({ item }) => item.scope)) {
      const written = readCollectors().flatMap(({ group, node }) => (SCOPES[group] === scope ? node : []));
      const collectors = groupBy(written, ({ key }) => key);
      for (const [kind, ofKind] of groupBy(ofScope, ({ analyzer }) => analyzer.kind)) {
        const own = collectors.get(kind) ?? [];
        const nodes = [...own, ...ofKind.map((one) => one.node)];
        // A template may write the names, and `name` puts a collector's files elsewhere.
        const isKnown = nodes.every((one) => !masks.touches(one.get("collectorName")) && !one.get("name").value);
        if (own.length > 0 && isKnown && readsByName(ofKind[0]!)) compare(ofKind, own, report);
      }
    }
  },
};
