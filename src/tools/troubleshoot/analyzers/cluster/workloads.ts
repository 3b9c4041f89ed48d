// Deployments, StatefulSets, Jobs and ReplicaSets: by outcomes for one that is named, or by a built-in test for all.
import { dig, type DataMap } from "../../../../base/values/data.js";
import { parseSelector, selects } from "../../../../base/values/selector.js";
import { goQuote } from "../../../../dialects/go/quote.js";
import { T, type LateType, type Type } from "../../../../eval/types.js";
import type { Field } from "../../../../rules/fields.js";
import type { Collected } from "../../collected.js";
import type { Context } from "../../context.js";
import { defineAnalyzer, kindIn, type AnalyzerDeclaration } from "../../declaration.js";
import { F } from "../../fields.js";
import { readsOnly, type InTroubleshoot } from "../../in-troubleshoot.js";
import type { Rules } from "../../outcome-rules.js";
import { comparison, INTEGER } from "../../shorthands/families.js";
import { either, shorthand } from "../../shorthands/shorthand.js";
import {
  report,
  unchecked,
  unmatched,
  type Subject,
  type SubjectOrReport,
  type SubjectStream,
} from "../../subjects.js";

interface Workload {
  readonly kind: string;
  readonly inTroubleshoot: InTroubleshoot;
  /** As its titles spell it. */
  readonly noun: string;
  /** The names of its conditions, each with the field of `status` that it is. */
  readonly counts: Readonly<Record<string, string>>;
  /** Its shorthand has no name on the left, and it has `absent`. */
  readonly implicit?: string;
  /** For the docs: those that the built-in test reports. */
  readonly faulty: string;
  /** What the built-in test finds wrong, if anything. */
  readonly fault: (object: Collected) => string | undefined;
  /** The built-in test also serves one that is named and has no outcomes. */
  readonly testsNamed: boolean;
  /** Without a name, the outcomes judge each one, and a selector may choose among them. */
  readonly judgesEach?: boolean;
}

function replicasFault(wanted: string): Workload["fault"] {
  return (object) => {
    const [all, ready, good] = ["replicas", "readyReplicas", wanted].map((field) => object.number("status", field));
    return good === all ? undefined : `has ${ready}/${all} replicas`;
  };
}

function rulesOf({ kind, counts, implicit, testsNamed }: Workload): Rules {
  const names: Record<string, Type | LateType> = Object.fromEntries(
    Object.entries(counts).map(([name, field]) => [name, T.documented(T.count, `\`status.${field}\`, or 0.`)]),
  );
  names.resource = T.documented(T.object(kind), "The whole object.");
  const lint = { needsNoOutcomes: testsNamed };
  if (!implicit) return { names, shorthand: comparison({ subjects: Object.keys(counts), operand: INTEGER }), lint };
  names.absent = T.documented(T.boolean, "It does not exist. Only the first outcome can answer for that.");
  return {
    names,
    subject: implicit,
    lint: { ...lint, absence: { name: "absent", isFirstOnly: true } },
    shorthand: either(
      comparison({ implicit, operand: INTEGER }),
      shorthand("absent", "absent", (_, make) => make.name("absent")),
    ),
  };
}

const titleOf = (name: string): string => `${name} Status`;

function subjectOf({ counts }: Workload, object: Collected, name = object.text("metadata", "name")): Subject {
  const values = Object.entries(counts).map(([key, field]) => [key, object.number("status", field)]);
  const names = { ...Object.fromEntries(values), resource: object.value, absent: !object.exists };
  return { facts: { names }, title: titleOf(name) };
}

/** By the outcomes if there are any, and else by the built-in test, which reports only failures. */
function subjectFor(workload: Workload, found: DataMap, context: Context): SubjectOrReport | undefined {
  const { noun, testsNamed } = workload;
  const object = context.typed(found);
  const { outcomes, settings } = context.check;
  if (outcomes.length > 0 || (settings.name && !testsNamed)) return { ...subjectOf(workload, object), about: found };
  const fault = workload.fault(object);
  if (!fault) return undefined;
  const path = `${object.text("metadata", "namespace")}/${object.text("metadata", "name")}`;
  return { ...report("fail", `${path} ${noun} Status`, `The ${noun.toLowerCase()} ${path} ${fault}`), about: found };
}

function* notFound(workload: Workload, name: string, context: Context): SubjectStream {
  const [first] = context.check.outcomes;
  const message = `The ${workload.noun.toLowerCase()} ${goQuote(name)} was not found`;
  if (!workload.implicit) return report("fail", `${name} ${workload.noun} Status`, message);
  if (!first && !workload.testsNamed) return unmatched(`${message}, and there are no outcomes`);
  if (first && /\babsent\b/.test(first.when)) {
    yield { ...subjectOf(workload, context.typed(null), name), outcomes: [first], isQuiet: true };
  }
  return { ...report("fail", titleOf(name), message), uri: first?.uri };
}

function workloadAnalyzer(workload: Workload): AnalyzerDeclaration {
  const { kind, noun, counts, implicit, faulty, judgesEach } = workload;
  const selector = F.list(
    F.parsed("selector", "Label selectors that must all hold.", ({ text }) => parseSelector(text)),
  );
  return defineAnalyzer({
    kind: `${kind.toLowerCase()}Status`,
    scope: "cluster",
    doc: `Judges one ${kind} by its outcomes. Without \`name\`, ${judgesEach ? "the outcomes judge each one, and if there are none " : ""}a built-in test fails each one ${faulty}. One that is named and missing fails. Results are titled by the object, and never by \`checkName\`.`,
    example: `name: web
namespace: shop
outcomes:
  - fail: {when: "${implicit ? "" : `${Object.keys(counts)[0]} `}< 1", message: It is down}
  - pass: {message: It is up}`,
    fields: {
      name: F.text("The one to judge."),
      namespace: F.text("Needed with `name`."),
      namespaces: F.list(F.text("Without `name`: where to look, besides `namespace`. With neither, everywhere.")),
      ...(judgesEach && { selector }),
    } as { name: Field<string>; namespace: Field<string>; namespaces: Field<string[]>; selector: typeof selector },
    title: ({ name }) => `${name} ${noun} Status`.trim(),
    subjectTitle: ({ name }) => name && titleOf(name),
    kinds: ({ name, namespace, namespaces }) => kindIn(kind, namespace, ...(name ? [] : namespaces)),
    rules: ({ name }) => (name || judgesEach ? rulesOf(workload) : undefined),
    rulesDependOn: ["name"],
    trapIn: ({ name, namespace }) =>
      name && !namespace
        ? { at: ["name"], message: "`name` without `namespace` never gives a result", hint: "add `namespace`" }
        : undefined,
    inTroubleshoot: workload.inTroubleshoot,
    *subjects({ name, namespace, namespaces, selector: selectors = [] }, context) {
      if (name && !namespace) return unchecked("`name` needs a `namespace`");
      const batches = context.batches(kind, namespace, ...(name ? [] : namespaces));
      if (batches.length === 0) return unmatched(`there are no ${kind}s${name && ` in namespace ${namespace}`}`);
      if (name) {
        const object = context.read(batches).find((one) => dig(one, "metadata", "name") === name);
        if (!object) return yield* notFound(workload, name, context);
        return subjectFor(workload, object, context) ?? unmatched(`the built-in test finds nothing wrong with ${name}`);
      }
      const requirements = selectors.flatMap((one) => one ?? []);
      yield* context.eachObject(batches, (object) =>
        selects(requirements, dig(object, "metadata", "labels")) ? subjectFor(workload, object, context) : undefined,
      );
      return unmatched(`no ${kind} ${context.check.outcomes.length > 0 ? "was selected" : "fails the built-in test"}`);
    },
  });
}

const REPLICAS = {
  counts: { ready: "readyReplicas", available: "availableReplicas", replicas: "replicas" },
  implicit: "ready",
  inTroubleshoot: readsOnly("< 2", "OP WORD", "absent"),
};

const WORKLOADS: readonly Workload[] = [
  {
    ...REPLICAS,
    kind: "Deployment",
    noun: "Deployment",
    faulty: "whose replicas are not all available",
    fault: replicasFault("availableReplicas"),
    testsNamed: false,
  },
  {
    ...REPLICAS,
    kind: "StatefulSet",
    noun: "Statefulset",
    faulty: "whose replicas are not all ready",
    fault: replicasFault("readyReplicas"),
    testsNamed: true,
    inTroubleshoot: {
      ...REPLICAS.inTroubleshoot,
      differsAt: ({ settings, outcomes }) =>
        Boolean(settings.name) &&
        outcomes.length === 0 && { at: ["name"], message: "crashes if it is missing and there are no outcomes" },
    },
  },
  {
    kind: "Job",
    noun: "Job",
    counts: { succeeded: "succeeded", failed: "failed" },
    faulty: "that has failed pods and is not complete",
    fault(job) {
      const [completions, succeeded] = [job.get("spec", "completions"), job.number("status", "succeeded")];
      const isComplete = completions.exists ? succeeded === completions.number() : succeeded > 1;
      return job.number("status", "failed") > 0 && !isComplete ? "is not complete" : undefined;
    },
    testsNamed: true,
    inTroubleshoot: {
      ...readsOnly("failed > 0", "WORD OP WORD"),
      differsAt: ({ settings, node }) =>
        !settings.name &&
        Boolean(settings.namespace) &&
        node.get("namespaces").items().length === 0 && {
          at: ["namespace"],
          message: "reports this namespace, and then all of them",
        },
    },
  },
  {
    kind: "ReplicaSet",
    noun: "ReplicaSet",
    counts: { ready: "readyReplicas", available: "availableReplicas" },
    faulty: "that has not as many replicas available as it asks for",
    fault(set) {
      const wanted = set.get("spec", "replicas").value ?? 1;
      return set.number("status", "availableReplicas") === wanted ? undefined : "is not ready";
    },
    testsNamed: true,
    inTroubleshoot: readsOnly("ready < 2", "WORD OP WORD"),
    judgesEach: true,
  },
];

export const workloadAnalyzers = WORKLOADS.map(workloadAnalyzer);
