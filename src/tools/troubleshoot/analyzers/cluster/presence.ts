// Analyzers that only ask whether something is there.
import { KwhenError } from "../../../../base/diagnostics/error.js";
import { dig, type DataMap } from "../../../../base/values/data.js";
import { T } from "../../../../eval/types.js";
import { readFailures } from "../../../../sources/errors-files.js";
import { PULL_SECRETS, registriesIn } from "../../../../sources/pull-secrets.js";
import { bundlePath } from "../../bundle-path.js";
import type { Context } from "../../context.js";
import { defineAnalyzer, kindIn, type AnalyzerDeclaration } from "../../declaration.js";
import { F, needed } from "../../fields.js";
import type { Rules } from "../../outcome-rules.js";
import { VERDICTS } from "../../outcome.js";
import { worstMatch } from "../../selection.js";
import type { Report, SubjectStream } from "../../subjects.js";

const HOW = "`when` and the order of the outcomes are ignored.";
const OUTCOMES = `outcomes:
  - fail: {message: It is missing}
  - pass: {message: It is there}`;

/**
 * What is found gets the last pass outcome, and what is missing the last fail outcome. With `warns`, the last warn
 * outcome stands in where there is no fail outcome.
 */
function presence({ warns }: { warns: boolean }): Rules {
  return {
    names: { found: T.documented(T.boolean, "Whether it is there.") },
    implied: { pass: "found", fail: "not found", warn: warns ? "not found" : "false" },
    ignoresWhen: VERDICTS,
    select: worstMatch,
    lint: { needsNoOutcomes: true },
  };
}

/** The verdict stands even without an outcome for it. */
function* verdictOn(found: boolean, fallbackMessage = ""): SubjectStream {
  const finish = (result: Report): Report => ({ ...result, message: result.message || fallbackMessage });
  yield { facts: { names: { found } }, finish, isQuiet: true };
  return { status: found ? "pass" : "fail", message: fallbackMessage };
}

const named =
  (name: string) =>
  (object: DataMap): boolean =>
    dig(object, "metadata", "name") === name;

function classAnalyzer(noun: "Storage" | "Ingress"): AnalyzerDeclaration {
  const lower = noun.toLowerCase();
  const field = `${lower}ClassName`;
  const isDefault = (object: DataMap): boolean =>
    dig(object, "metadata", "annotations", `${lower}class.kubernetes.io/is-default-class`) === "true";
  return defineAnalyzer({
    kind: `${lower}Class`,
    scope: "cluster",
    doc: `Whether the cluster has the named ${noun}Class, or a default one. ${HOW}`,
    example: OUTCOMES,
    fields: { [field]: F.text("Without it, any class that is marked as the default.") },
    title: (settings) => (settings[field] ? `${noun} class ${settings[field]}` : `Default ${noun} Class`),
    kinds: () => kindIn(`${noun}Class`),
    rules: presence({ warns: false }),
    inTroubleshoot: {},
    subjects(settings, context) {
      const name = settings[field];
      const found = context.objects(`${noun}Class`).some(name ? named(name) : isDefault);
      return verdictOn(found, name ? "" : `${found ? "" : "No "}Default ${noun} Class found`);
    },
  });
}

const customResourceDefinition = defineAnalyzer({
  kind: "customResourceDefinition",
  scope: "cluster",
  doc: `Whether there is a CustomResourceDefinition of some name. ${HOW}`,
  example: `customResourceDefinitionName: installers.cluster.kurl.sh\n${OUTCOMES}`,
  fields: { customResourceDefinitionName: F.text("The plural and the group, as in `backups.velero.io`.") },
  title: ({ customResourceDefinitionName }) => `Custom resource definition ${customResourceDefinitionName}`,
  kinds: () => kindIn("CustomResourceDefinition"),
  rules: presence({ warns: true }),
  trapIn: ({ customResourceDefinitionName: name }) =>
    name.includes(".")
      ? undefined
      : {
          at: ["customResourceDefinitionName"],
          message: "no CustomResourceDefinition can have this name, so none is ever found",
          hint: "write the plural and the group, as in `backups.velero.io`",
        },
  inTroubleshoot: {},
  subjects({ customResourceDefinitionName }, context) {
    const found = context.objects("CustomResourceDefinition").some(named(customResourceDefinitionName));
    return found ? verdictOn(true) : { facts: { names: { found } } };
  },
});

const ingress = defineAnalyzer({
  kind: "ingress",
  scope: "cluster",
  doc: `Whether there is an Ingress of some name. ${HOW}`,
  example: `ingressName: web\nnamespace: shop\n${OUTCOMES}`,
  fields: { ingressName: F.text("Its name."), namespace: F.text("Its namespace.") },
  title: ({ ingressName }) => `Ingress ${ingressName}`,
  kinds: ({ namespace }) => kindIn("Ingress", namespace),
  rules: presence({ warns: false }),
  inTroubleshoot: {},
  subjects: ({ ingressName, namespace }, context) =>
    verdictOn(context.objects("Ingress", needed(namespace, "namespace")).some(named(ingressName))),
});

function keyedAnalyzer(kind: "secret" | "configMap", noun: string): AnalyzerDeclaration {
  const field = `${kind}Name`;
  const nameIn = (settings: DataMap): string => String(settings[field]);
  return defineAnalyzer({
    kind,
    scope: "cluster",
    doc: `Whether the \`${kind}\` collector found a ${noun}, and a key in it. Among manifests it looks for the ${noun} itself. ${HOW}`,
    example: `${field}: database\nnamespace: shop\nkey: host\n${OUTCOMES}`,
    fields: {
      [field]: F.text("Its name."),
      namespace: F.text("Its namespace."),
      key: F.text("A key that it must have."),
    },
    title: (settings) => `${noun} ${nameIn(settings)}`,
    reads: (settings) => [
      `${bundlePath(`${kind.toLowerCase()}s`, settings.namespace, nameIn(settings), settings.key)}.json`,
    ],
    rules: presence({ warns: true }),
    inTroubleshoot: {
      differsAt: ({ outcomes }) =>
        outcomes.every(({ verdict }) => verdict !== "fail") && {
          at: [],
          message: "crashes if it is missing and there is no fail outcome",
        },
    },
    subjects(settings, context) {
      const { namespace, key } = settings;
      const { documents } = context;
      if (documents.sourceType === "manifests" && !documents.optional(() => context.fileIfThere(context.savedPath))) {
        const object = context.objects(noun, namespace || "default").find(named(nameIn(settings)));
        const hasKey = ["data", "stringData", "binaryData"].some((part) => dig(object, part, key) !== undefined);
        return verdictOn(key ? hasKey : object !== undefined);
      }
      const saved = context.saved();
      return verdictOn(
        saved.boolean(`${kind}Exists`) && (!key || (saved.boolean("keyExists") && saved.text("key") === key)),
      );
    },
  });
}

const PULL_SECRET_FILES = [`${PULL_SECRETS}/*.json`, `${PULL_SECRETS}/*/*.json`];

function hasRegistry(registry: string, context: Context): boolean {
  const files = PULL_SECRET_FILES.flatMap((glob) => context.glob(glob));
  const saved = files.flatMap((file) => context.saved(file).entries()).map(([name]) => name);
  const secrets = context.documents.sourceType === "manifests" ? context.read(context.batches("Secret")) : [];
  if ([...saved, ...secrets.flatMap(registriesIn)].includes(registry)) return true;
  const [failure] = readFailures(context.run.documents, `${PULL_SECRETS}-errors.json`, context.run.limits);
  if (!failure) return false;
  const message = `pull secrets could not be collected: ${failure.reason} (${failure.file})`;
  throw new KwhenError("collection-failed", message, {
    hint: "collect the bundle again, with the right to list Secrets",
  });
}

const imagePullSecret = defineAnalyzer({
  kind: "imagePullSecret",
  scope: "cluster",
  doc: `Whether some pull secret has credentials for a registry. ${HOW}`,
  example: `registryName: registry.example.com\n${OUTCOMES}`,
  fields: { registryName: F.text("The registry, exactly as the secret names it.") },
  title: "Image Pull Secrets",
  reads: () => PULL_SECRET_FILES,
  rules: presence({ warns: false }),
  inTroubleshoot: { differsAt: () => ({ at: [], message: "gives an error whenever the bundle has a pull secret" }) },
  subjects({ registryName }, context) {
    const found = context.documents.optional(() => hasRegistry(registryName, context));
    return verdictOn(found, `Credentials to pull from: ${registryName} ${found ? "found" : "not found"}`);
  },
});

export const presenceAnalyzers = [
  classAnalyzer("Storage"),
  classAnalyzer("Ingress"),
  customResourceDefinition,
  ingress,
  keyedAnalyzer("secret", "Secret"),
  keyedAnalyzer("configMap", "ConfigMap"),
  imagePullSecret,
];
