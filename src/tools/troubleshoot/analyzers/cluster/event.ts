import { T } from "../../../../eval/types.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { F, needed } from "../../fields.js";
import { goObject, shapeOf } from "../../go-data.js";
import { KUBERNETES_STRUCTS } from "../../kubernetes-structs.js";
import { truthOf } from "../../shorthands/families.js";

export const event = defineAnalyzer({
  kind: "event",
  scope: "cluster",
  doc: "Looks for the first event that fits. If there is one, the message is a template over it.",
  example: `namespace: shop
reason: FailedScheduling
outcomes:
  - fail: {when: "true", message: "{{ .InvolvedObject.Name }}: {{ .Message }}"}
  - pass: {when: "false", message: All pods were scheduled}`,
  fields: {
    namespace: F.text("Where to look; `default` without it."),
    reason: F.text("The event's reason, in any case. Required."),
    kind: F.text("The kind of the object that it is about, in any case."),
    regex: F.pattern("Its message must match."),
  },
  title: ({ collectorName }) => collectorName || "Event",
  kinds: ({ namespace }) => kindIn("Event", namespace || "default"),
  rules: {
    names: { found: T.documented(T.boolean, "Whether there is such an event.") },
    subject: T.documented(T.object("Event"), "The event, or null."),
    shorthand: truthOf("found"),
    template: shapeOf(KUBERNETES_STRUCTS, "Event"),
  },
  inTroubleshoot: { differsIn: ({ when }) => !when && "gives an error for an outcome without `when`" },
  subjects({ namespace, reason, kind, regex }, context) {
    needed(reason, "reason");
    const fits = (text: string, wanted: string): boolean => !wanted || text.toLowerCase() === wanted.toLowerCase();
    const budget = context.budget();
    const found = context
      .objects("Event", namespace || "default")
      .map((object) => context.typed(object))
      .filter((one) => fits(one.text("reason"), reason) && fits(one.text("involvedObject", "kind"), kind))
      .find((one) => regex?.test(one.text("message"), budget) ?? true);
    return {
      facts: { value: found?.value, names: { found: found !== undefined } },
      data: (match) => (match && !found ? undefined : goObject(KUBERNETES_STRUCTS, "Event", found?.value)),
      fallbackMessage: () =>
        `Event matched. Reason: ${found!.text("reason")} Name: ${found!.text("involvedObject", "name")} Message: ${found!.text("message")}`,
      finish: (result) => (found ? { ...result, message: result.message.trim() } : result),
    };
  },
});
