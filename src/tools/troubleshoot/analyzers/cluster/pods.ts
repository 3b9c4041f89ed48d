import { dig, digText, type DataMap } from "../../../../base/values/data.js";
import { groupBy } from "../../../../base/values/group-by.js";
import { memoize } from "../../../../base/values/memo.js";
import { withFields } from "../../../../base/values/view.js";
import { T } from "../../../../eval/types.js";
import type { Context } from "../../context.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { F } from "../../fields.js";
import { goObject, shapeOf } from "../../go-data.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { KUBERNETES_STRUCTS } from "../../kubernetes-structs.js";
import { comparison, isNegation, word } from "../../shorthands/families.js";
import { podState } from "./pod-status.js";

/** The warnings of one namespace by pod. They only add to a message, so a file that cannot be read gives none. */
function warningsByPod(namespace: string, context: Context): Map<unknown, DataMap[]> {
  const warnings = (context.evidence("Event", namespace) ?? []).filter(
    (event) => event.type === "Warning" && digText(event, "message") && dig(event, "involvedObject", "kind") === "Pod",
  );
  return groupBy(warnings, (event) => dig(event, "involvedObject", "name"));
}

const TITLE = { name: "(title)", text: "Pod {{ .Namespace }}/{{ .Name }} status" };
const MESSAGE = { name: "(message)", text: `${TITLE.text} is {{ .Status.Reason }}. Message is: {{ .Status.Message }}` };

export const clusterPodStatuses = defineAnalyzer({
  kind: "clusterPodStatuses",
  scope: "cluster",
  doc: "Judges each pod. In the shorthand, the word is its phase, its reason or `Healthy`. Without `checkName`, a result is titled `Pod <namespace>/<name> status`. The title and the message are templates over the pod, with `.Status.Reason` and `.Status.Message` filled in much as `kubectl get pods` does.",
  example: `outcomes:
  - fail: {when: "!= Healthy", message: "{{ .Name }} is {{ .Status.Reason }}"}
  - pass: {message: "{{ .Name }} is healthy"}`,
  fields: { namespaces: F.list(F.text("Where to look. Without it, everywhere.")) },
  title: "Cluster Pod Status",
  kinds: (settings) => ["Pod", "Event"].flatMap((kind) => kindIn(kind, ...settings.namespaces)),
  rules: {
    names: {
      phase: T.documented(T.text, "`Pending`, `Running`, `Succeeded`, `Failed` or `Unknown`."),
      reason: T.documented(T.text, "Such as `CrashLoopBackOff`, `Init:Error` or `Terminating`."),
      healthy: T.documented(T.boolean, "It has completed, or is running with every container ready."),
    },
    subject: T.documented(T.object("Pod"), "The pod."),
    evidence: ["phase", "reason"],
    shorthand: comparison({
      implicit: "reason",
      operand: word(),
      words: [
        "Healthy",
        "Pending",
        "Running",
        "Succeeded",
        "Failed",
        "Unknown",
        "CrashLoopBackOff",
        "ImagePullBackOff",
      ],
      lower(_, operator, status, make) {
        const isHealthy = status.type === "constant" && status.value === "Healthy";
        const test = isHealthy
          ? make.name("healthy")
          : make.or(...["phase", "reason"].map((name) => make.compare(make.name(name), "==", status)));
        return isNegation(operator) ? make.not(test) : test;
      },
    }),
    template: shapeOf(KUBERNETES_STRUCTS, "Pod"),
  },
  inTroubleshoot: readsOnly("!= Healthy", "EQ_OR_NE WORD"),
  subjects({ checkName, namespaces }, context) {
    const title = checkName ? context.check.node.get("checkName").asSource() : TITLE;
    const warningsIn = memoize(1, (namespace) => warningsByPod(namespace, context));
    const warningsOf = (pod: DataMap): string => {
      const events = warningsIn(digText(pod, "metadata", "namespace") ?? "").get(dig(pod, "metadata", "name"));
      return events?.map((event) => event.message).join(". ") ?? "None";
    };
    return context.eachObject(context.batches("Pod", ...new Set(namespaces)), (pod) => {
      const state = podState(pod);
      const status = (): DataMap =>
        withFields(pod.status as DataMap, { reason: state.reason, message: state.message || warningsOf(pod) });
      return {
        facts: { value: pod, names: { ...state } },
        data: () => goObject(KUBERNETES_STRUCTS, "Pod", withFields(pod, { status: status() })),
        finish: (result, { outcome }, render) => ({
          ...result,
          title: render(title),
          message: (outcome.message ? result.message : render(MESSAGE)).trim(),
        }),
        about: pod,
        isQuiet: true,
      };
    });
  },
});
