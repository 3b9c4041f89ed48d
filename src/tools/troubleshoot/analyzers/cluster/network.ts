// Goldpinger and Weave.
import { compareText } from "../../../../base/values/text.js";
import { goQuote } from "../../../../dialects/go/quote.js";
import { bundlePath } from "../../bundle-path.js";
import type { Collected } from "../../collected.js";
import { defineAnalyzer } from "../../declaration.js";
import { F } from "../../fields.js";
import { report, unchecked, unmatched, type Report } from "../../subjects.js";
import { WEAVE } from "../products.js";

function pingFault(target: string, source: string, ping: Collected): Report[] {
  const [to, from] = [target, source].map((name) => `${goQuote(name)} pod`);
  if (ping.boolean("OK")) return [];
  return ping.exists
    ? [report("fail", `Ping from ${from} to ${to} failed`, `Ping error: ${ping.text("error")}`)]
    : [report("warn", `Missing ping results for ${to}`, `Ping result for ${to} from ${from} is missing`)];
}

export const goldpinger = defineAnalyzer({
  kind: "goldpinger",
  scope: "cluster",
  doc: "For each Goldpinger pod: a failure for each ping of it that failed, a warning for each that is missing, or else one pass.",
  example: "filePath: goldpinger/check_all.json",
  fields: { filePath: F.text("The collector's file; `goldpinger/check_all.json` without it.") },
  title: "Goldpinger",
  reads: ({ filePath }) => [bundlePath(filePath || "goldpinger/check_all.json")],
  collector: "goldpinger",
  inTroubleshoot: {},
  subjects(_, context) {
    const saved = context.saved();
    const responses = saved.entries("responses").sort(([a], [b]) => compareText(a, b));
    if (responses.length === 0) return unchecked(`${context.savedPath} has no answer from any Goldpinger pod`);
    return saved
      .required("hosts")
      .list()
      .flatMap((host) => {
        const target = host.text("podName");
        const faults = responses.flatMap(([source, answer]) =>
          pingFault(target, source, answer.get("response", "podResults", target)),
        );
        const pings = `Pings to ${goQuote(target)} pod`;
        const success = report("pass", `${pings} succeeded`, `${pings} from all other pods in the cluster succeeded`);
        return faults.length > 0 ? faults : success;
      });
  },
});

const NEARLY_FULL = 0.85;

function connectionFault(node: Collected, connection: Collected): string | undefined {
  const [info, state, protocol] = [connection.text("Info"), connection.text("State"), connection.text("Attrs", "name")];
  if (info.startsWith("cannot connect to ourself")) return undefined;
  const peer = (info.endsWith(")") && info.includes("(") && info.slice(info.lastIndexOf("(") + 1, -1)) || "peer";
  const link = `Connection from ${node.text("Router", "NickName")} to ${peer}`;
  if (state !== "established") return `${link} is ${state}`;
  return protocol && protocol !== "fastdp" ? `${link} protocol is ${goQuote(protocol)}, not fastdp` : undefined;
}

/** By title: what each finds in one node's report. */
const WEAVE_TESTS: Record<string, (node: Collected) => string | undefined> = {
  "Available Pod IPs"(node) {
    const [active, all] = [node.number("IPAM", "ActiveIPs"), node.number("IPAM", "RangeNumIPs")];
    return all > 0 && active / all >= NEARLY_FULL
      ? `${active} of ${all} total available IPs have been assigned`
      : undefined;
  },
  "Pending IP Allocation": (node) =>
    node.list("IPAM", "PendingAllocates").length > 0 ? "Waiting for IPs to become available" : undefined,
  "Weave Inter-Node Connections": (node) =>
    node
      .list("Router", "Connections")
      .map((connection) => connectionFault(node, connection))
      .find(Boolean),
};

export const weaveReport = defineAnalyzer({
  kind: "weaveReport",
  scope: "cluster",
  doc: "Warns when Weave has used 85% of its addresses, has allocations pending, or has a connection that is not established or not `fastdp`.",
  example: "reportFileGlob: weave/*/report.json",
  fields: { reportFileGlob: F.text("The files that hold the output of `weave report`.") },
  title: "Weave Report",
  reads: ({ reportFileGlob }) => (reportFileGlob ? [bundlePath(reportFileGlob)] : []),
  collector: "exec",
  product: WEAVE,
  inTroubleshoot: {},
  *subjects({ reportFileGlob }, context) {
    if (!reportFileGlob) {
      return context.lacks(WEAVE)
        ? unmatched("Weave is not installed")
        : unchecked("without `reportFileGlob`, it reads no report");
    }
    const nodes = context.glob(context.savedPath).map((path) => context.saved(path).required());
    for (const [title, test] of Object.entries(WEAVE_TESTS)) {
      const message = nodes.map(test).find(Boolean);
      if (message) yield report("warn", title, message);
    }
    return report("pass", "Weave Report", "No issues detected in weave report");
  },
});
