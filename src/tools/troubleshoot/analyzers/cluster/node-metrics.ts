import { T } from "../../../../eval/types.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { F } from "../../fields.js";
import { goRecord } from "../../go-data.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { comparison, NUMBER } from "../../shorthands/families.js";
import { nodeFiles } from "./node-files.js";

export const nodeMetrics = defineAnalyzer({
  kind: "nodeMetrics",
  scope: "cluster",
  doc: "Judges how full the persistent volume claims are, from the kubelets' summaries. Only the message of an outcome with a `when` is a template.",
  example: `outcomes:
  - warn: {when: pvcUsedPercentage >= 80, message: "Nearly full: {{ .PVC.ConcatenatedNames }}"}
  - pass: {message: All claims have room}`,
  fields: {
    filters: F.map("Which data counts.", {
      pvc: F.map("Which claims count.", {
        namespace: F.text("Only those in it."),
        nameRegex: F.pattern("Only those whose name matches."),
      }),
    }),
  },
  title: ({ collectorName }) => collectorName || "Node Metrics",
  reads: () => ["node-metrics/*.json"],
  kinds: () => kindIn("Node"),
  collector: "nodeMetrics",
  rules: {
    anyOf: "claim",
    names: {
      pvcUsedPercentage: T.documented({ kind: "number", minimum: 0 }, "How full the claim is, from 0 to 100."),
      namespace: T.documented(T.text, "The claim's namespace."),
      name: T.documented(T.text, "The claim's name."),
    },
    subject: "pvcUsedPercentage",
    shorthand: comparison({ subjects: ["pvcUsedPercentage"], operand: NUMBER }),
    template: T.map({ PVC: T.map({ Names: T.list(T.text), ConcatenatedNames: T.text }) }),
    keepsBrokenTemplates: true,
    lint: { typical: ["pvcUsedPercentage <= 100"] },
  },
  inTroubleshoot: readsOnly("pvcUsedPercentage >= 80", "WORD OP_OR_NE WORD"),
  subjects({ filters: { pvc } }, context) {
    const facts = nodeFiles(context)
      .flatMap((path) => context.saved(path).required().list("pods"))
      .flatMap((pod) => pod.list("volume"))
      .filter(
        (volume) => volume.get("pvcRef").exists && volume.get("usedBytes").exists && volume.number("capacityBytes"),
      )
      .map((volume) => ({
        namespace: volume.text("pvcRef", "namespace"),
        name: volume.text("pvcRef", "name"),
        pvcUsedPercentage: (volume.number("usedBytes") / volume.number("capacityBytes")) * 100,
      }))
      .filter(({ namespace }) => namespace === (pvc.namespace || namespace))
      .filter(({ name }) => pvc.nameRegex?.test(name, context.budget()) ?? true)
      .map((names) => ({ names }));
    return {
      facts,
      data(match) {
        if (match && !match.outcome.when) return undefined;
        const Names = (match?.facts ?? facts).map(({ names }) => `${names!.namespace}/${names!.name}`);
        return goRecord("metrics", { PVC: goRecord("claims", { Names, ConcatenatedNames: Names.join(", ") }) });
      },
    };
  },
});
