import { digText } from "../../../base/values/data.js";
import type { PendingFile } from "../../../sources/collectors.js";
import { textList } from "./decoded.js";
import { defineCollector, pathPart, type CollectorSettings } from "./declaration.js";

const FIELDS = { nodeNames: textList, selector: textList };

const listsNodes = ({ nodeNames, selector }: CollectorSettings<typeof FIELDS>): boolean =>
  selector.length > 0 || nodeNames.length === 0;

const summaryOf = (node: string): PendingFile => ({
  what: `the metrics of the node ${node}`,
  path: `node-metrics/${node}.json`,
  fetch: (api) => api.text({ path: `/api/v1/nodes/${node}/proxy/stats/summary` }),
});

export const nodeMetrics = defineCollector({
  fields: FIELDS,
  saves: () => ["node-metrics/*.json"],
  rights: (settings) =>
    listsNodes(settings)
      ? [
          { group: "", resource: "nodes", verbs: ["list"] },
          { group: "", resource: "nodes/proxy", verbs: ["get"] },
        ]
      : [{ group: "", resource: "nodes/proxy", verbs: ["get"], names: settings.nodeNames }],
  files: (settings) => ({
    what: "the nodes' metrics",
    async fetch(api) {
      const nodes = listsNodes(settings) ? await api.list("/api/v1/nodes", settings.selector) : [];
      const names = [...settings.nodeNames, ...nodes.map((node) => digText(node, "metadata", "name") ?? "")];
      return names.map(pathPart).map(summaryOf);
    },
  }),
});
