import { dig, digText, type DataMap } from "../../../../base/values/data.js";
import { goInt } from "../../../../dialects/template/index.js";
import { T, type LateType, type Type } from "../../../../eval/types.js";
import type { Collected } from "../../collected.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { F } from "../../fields.js";
import { goRecord } from "../../go-data.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { everyMatch } from "../../selection.js";
import { comparison, isNegation, word } from "../../shorthands/families.js";
import type { Match, Subject } from "../../subjects.js";
import { typeAtPath } from "../../value-path.js";

/** Where a container has a reason, in the order that Troubleshoot looks. */
const STATES = [
  ["lastState", "terminated"],
  ["state", "terminated"],
  ["state", "waiting"],
];

const reasonIn = (state: unknown): string => digText(state, "reason") ?? "";
const statesOf = (container: unknown): unknown[] => STATES.map((path) => dig(container, ...path)).filter(reasonIn);

function templateFields(pod: Collected, container: Collected, when = ""): DataMap {
  const state = statesOf(container.value).find((one) => when.toLowerCase().includes(reasonIn(one).toLowerCase()));
  return {
    Namespace: pod.text("metadata", "namespace"),
    PodName: pod.text("metadata", "name"),
    ContainerName: container.text("name"),
    Ready: container.boolean("ready"),
    RestartCount: goInt(Math.trunc(container.number("restartCount"))),
    Message: digText(state, "message") ?? "",
  };
}

function containersSubject(pod: Collected, containers: readonly Collected[]): Subject {
  const podReasons = containers.flatMap(({ value }) => statesOf(value)).map(reasonIn);
  const fields = (match: Match | undefined): DataMap => {
    const container = containers.find(({ value }) => value === match?.facts[0]?.value) ?? containers[0]!;
    return templateFields(pod, container, match?.outcome.when);
  };
  return {
    facts: containers.map(({ value }) => ({ value, names: { reasons: statesOf(value).map(reasonIn), podReasons } })),
    data: (match) => goRecord("container", fields(match)),
    fallbackMessage(match) {
      const { ContainerName, Namespace, PodName } = fields(match);
      return `Container matched. Container: ${ContainerName}, Namespace: ${Namespace}, Pod: ${PodName}`;
    },
    finish: (result) => ({ ...result, message: result.message.trim() }),
  };
}

const STATUS_TYPE: LateType = (kinds) => typeAtPath(T.object("Pod")(kinds), "status.containerStatuses.[0]") as Type;

export const clusterContainerStatuses = defineAnalyzer({
  kind: "clusterContainerStatuses",
  scope: "cluster",
  doc: "Judges the containers of each pod, init containers apart. In the shorthand, `==` holds for a pod if one of them has that reason, in any case, and `!=` if none has. An outcome without `when` ends the list, and is one result only if there is no other.",
  example: `outcomes:
  - fail: {when: == OOMKilled, message: "{{ .PodName }} ran out of memory"}
  - pass: {message: Nothing ran out of memory}`,
  fields: {
    namespaces: F.list(F.text("Where to look. Without it, everywhere.")),
    restartCount: F.number("Only containers with at least this many restarts count."),
  },
  title: "Cluster Container Status",
  kinds: (settings) => kindIn("Pod", ...settings.namespaces),
  rules: {
    anyOf: "container of a pod",
    names: {
      reasons: T.documented(T.list(T.text), "Why it last ended, has ended, or is waiting."),
      podReasons: T.documented(T.list(T.text), "The same for all of the pod's containers that count."),
    },
    subject: T.documented(STATUS_TYPE, "The container's status."),
    shorthand: comparison({
      implicit: "reasons",
      operand: word((text) => text.toLowerCase()),
      words: ["OOMKilled", "CrashLoopBackOff", "ImagePullBackOff", "Error", "Completed"],
      lower(_, operator, reason, make) {
        const isIt = make.compare(make.call("lower", make.current()), "==", reason);
        if (!isNegation(operator)) return make.call("any", make.name("reasons"), isIt);
        return make.call("none", make.name("podReasons"), isIt);
      },
    }),
    select: { ...everyMatch, hides: (other, _, otherIsEarlier) => otherIsEarlier && !other.when },
    template: T.map({
      Namespace: T.text,
      PodName: T.text,
      ContainerName: T.text,
      Ready: T.boolean,
      RestartCount: T.count,
      Message: T.text,
    }),
  },
  inTroubleshoot: readsOnly("== OOMKilled", "EQ_OR_NE WORD"),
  *subjects({ namespaces, restartCount }, context) {
    const all = context.check.outcomes;
    const fallback = all.find(({ when }) => !when);
    const outcomes = fallback ? all.slice(0, all.indexOf(fallback)) : all;
    // A condition that does not compile must not leave the fallback to pass just because no container counts.
    yield { facts: [], outcomes: outcomes.filter(({ when }) => !when.includes("{{")), isQuiet: true };
    yield* context.eachObject(context.batches("Pod", ...new Set(namespaces)), (object) => {
      const pod = context.typed(object);
      const containers = pod
        .list("status", "containerStatuses")
        .filter((one) => one.number("restartCount") >= restartCount);
      if (containers.length === 0) return undefined;
      return { ...containersSubject(pod, containers), outcomes, about: object, isQuiet: true };
    });
    return fallback && { facts: [], outcomes: [fallback], data: () => undefined };
  },
});
