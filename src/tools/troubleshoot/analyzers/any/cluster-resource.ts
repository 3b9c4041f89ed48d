import { Previewer } from "../../../../base/secrets/preview.js";
import { dig, refuseRemovedWithin, type DataMap } from "../../../../base/values/data.js";
import { sameData } from "../../../../base/values/identity.js";
import { parseYaml } from "../../../../base/yaml/parse.js";
import { writeYaml } from "../../../../base/yaml/write.js";
import { isSlip } from "../../../../eval/slips.js";
import { T, type LateType } from "../../../../eval/types.js";
import type { Context } from "../../context.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { F, needed, type SettingsOf } from "../../fields.js";
import { readsOnly, type InTroubleshoot } from "../../in-troubleshoot.js";
import type { Rules } from "../../outcome-rules.js";
import type { Outcome } from "../../outcome.js";
import { compared, QUANTITY } from "../../shorthands/families.js";
import { lowerShorthand } from "../../shorthands/shorthand.js";
import type { SubjectOrReport } from "../../subjects.js";
import { typeAtPath, valueAtPath } from "../../value-path.js";
import { EQUALITY_RULES } from "../compare-files.js";
import {
  bareTruth,
  INVALID_ANALYZER,
  PATTERN_FIELDS,
  patternRules,
  PATTERNS_IN_TROUBLESHOOT,
  patternSubject,
} from "../patterns.js";

const fields = {
  kind: F.text("Any kind, custom ones too, by any name that kubectl takes."),
  name: F.text("The object. Without it, each object of the kind gets a result."),
  namespace: F.text("With `name` it defaults to `default`, and without it to all."),
  clusterScoped: F.boolean("Not needed: the kind's scope is known."),
  yamlPath: F.text("The value to judge, such as `spec.containers.[0].image`. Without it, the whole object."),
  expectedValue: F.parsed("YAML", "The outcomes test whether the value equals it.", (source, limits) => ({
    value: parseYaml(source, limits),
  })),
  ...PATTERN_FIELDS,
};

type Settings = SettingsOf<typeof fields>;

// `number` makes null an error with `==` too, as it is in Troubleshoot.
const amount = compared("", "", QUANTITY, (_, make) => make.call("number", make.current()));

const objectType = ({ kind, name, namespace }: Settings): LateType =>
  T.object(kind, namespace || (name && "default") || undefined);

function rules(settings: Settings): Rules {
  const resource = T.documented(objectType(settings), "The whole object.");
  const value: LateType = (kinds) => {
    const found = typeAtPath(resource(kinds), settings.yamlPath);
    return T.documented(isSlip(found) ? T.any : found, "The value at `yamlPath`, or the whole object.");
  };
  const mode = settings.expectedValue ? { ...EQUALITY_RULES, subject: value } : patternRules(settings);
  if (mode) return { ...mode, names: { resource, ...mode.names } };
  const isShorthand = ({ when }: Outcome): boolean => lowerShorthand(amount, { name: "", text: when }) !== undefined;
  return {
    names: { resource },
    subject: value,
    shorthand: amount,
    template: (kinds) => T.map({ Value: value(kinds), Resource: resource(kinds) }),
    otherwise: (outcomes) => (settings.name && outcomes.every(isShorthand) ? INVALID_ANALYZER : undefined),
    lint: { trapIn: bareTruth("write `== true`, or give an `expectedValue`") },
  };
}

function subjectFor(object: DataMap, settings: Settings, context: Context): SubjectOrReport {
  const { expectedValue, regex, regexGroups } = settings;
  const value = valueAtPath(object, settings.yamlPath);
  if (value === undefined) return { status: "fail", message: "YAML path provided is invalid" };
  if (!expectedValue && (regex || regexGroups)) {
    refuseRemovedWithin(value);
    const text = writeYaml(value, { sortKeys: true, budget: context.budget() }).replace(/\n$/, "");
    const subject = patternSubject(settings, text, context.budget(), { resource: object });
    const previewer = (): Previewer => {
      const knowing = new Previewer();
      knowing.learn(object);
      knowing.learnExtract({ text, groups: subject.data?.(undefined) }, value);
      return knowing;
    };
    return { ...subject, previewer };
  }
  const equality = expectedValue && { equal: sameData(value, expectedValue.value), expected: expectedValue.value };
  return {
    facts: { value, names: { ...equality, resource: object } },
    data: () => ({ Value: value, Resource: object }),
  };
}

/** The kinds that Troubleshoot's own knows. */
const NAMESPACED_KINDS =
  `deployment daemonset statefulset replicaset pod job service ingress networkpolicy resourcequota
  configmap persistentvolumeclaim pvc`.split(/\s+/);
const CLUSTER_KINDS = `persistentvolume pv namespace node storageclass validatingwebhookconfiguration
  mutatingwebhookconfiguration`.split(/\s+/);

const inTroubleshoot: InTroubleshoot = {
  ...readsOnly("< 2", String.raw`\w+`, "(?:WORD )?OP_OR_NE WORD"),
  differsIn(outcome, check) {
    const { verdict, when, message } = outcome;
    if (check.settings.regexGroups) return PATTERNS_IN_TROUBLESHOOT.differsIn!(outcome, check);
    if (message.includes("{{") && check.rules?.template) return "shows this message as it is written";
    if (!/^\s*[<>=!]/.test(when)) return false;
    return verdict === "warn"
      ? "crashes on a comparison in a warn outcome"
      : /\dm\s*$/.test(when) && "rounds quantities up to whole units";
  },
  differsAt({ node, settings }) {
    const kind = node.get("kind").spelling.toLowerCase();
    if (![...NAMESPACED_KINDS, ...CLUSTER_KINDS].includes(kind)) {
      return { at: ["kind"], message: "does not know this kind" };
    }
    if (!settings.name) return { at: [], message: "judges one object only, and needs its `name`" };
    if (CLUSTER_KINDS.includes(kind) && !settings.clusterScoped) {
      return { at: ["kind"], message: "finds this kind only with `clusterScoped: true`" };
    }
    const message = "ends the text with a line break, before which `$` does not match";
    return /[^\\]\$$/.test(node.get("regex").spelling) && { at: ["regex"], message };
  },
};

export const clusterResource = defineAnalyzer({
  kind: "clusterResource",
  scope: "any",
  doc: "Judges one Kubernetes object, or each object of a kind. The first of `expectedValue`, `regex` and `regexGroups` that is set decides what the outcomes test; with none, they test the value itself. A missing object or a bad path fails.",
  example: `checkName: The shop has replicas
kind: Deployment
namespace: shop
name: web
outcomes:
  - fail:
      when: (.status.readyReplicas ?? 0) < .spec.replicas
      message: "{{ .Resource.metadata.name }} is not ready"
  - pass:
      message: All replicas are ready`,
  fields,
  title: ({ collectorName }) => collectorName,
  kinds: ({ kind, name, namespace }) => (kind ? kindIn(kind, namespace || (name && "default")) : []),
  rules,
  rulesDependOn: ["expectedValue", "regex", "regexGroups", "kind", "name", "namespace", "yamlPath"],
  slipIn(settings, kinds) {
    const found = typeAtPath(objectType(settings)(kinds), settings.yamlPath);
    return isSlip(found) ? { ...found, at: ["yamlPath"] } : undefined;
  },
  inTroubleshoot,
  *subjects(settings, context) {
    const [kind, name] = [needed(settings.kind, "kind"), settings.name];
    const namespace = settings.namespace || (name && "default");
    const collection = context.documents.collection(kind, namespace || undefined);
    yield* context.eachObject(context.batches(kind, namespace), (object) =>
      name && dig(object, "metadata", "name") !== name
        ? undefined
        : { ...subjectFor(object, settings, context), about: object, isIndependent: true },
    );
    if (!name && collection.gap) return;
    // Troubleshoot's message has the namespace as it was written, so it is empty where `default` is meant.
    const hasPlace = collection.kind.namespaced && !settings.clusterScoped && namespace;
    const place = hasPlace ? ` in namespace ${settings.namespace}` : "";
    return { status: "fail", message: name ? `${kind} ${name}${place} does not exist` : `no ${kind} exists${place}` };
  },
});
