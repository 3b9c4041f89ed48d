// What kind of cluster it is.
import { splitApiVersion } from "../../../../base/values/api-version.js";
import { digText, type DataMap } from "../../../../base/values/data.js";
import { DISCOVERY_FILE } from "../../../../eval/documents.js";
import { T } from "../../../../eval/types.js";
import type { Collected } from "../../collected.js";
import { defineAnalyzer, kindIn } from "../../declaration.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { comparison, EQUALITY, isNegation, WORD, word } from "../../shorthands/families.js";
import { shorthand } from "../../shorthands/shorthand.js";
import { KURL } from "../products.js";

interface Evidence {
  readonly nodes: readonly DataMap[];
  readonly groups: readonly string[];
}

type Sign = (evidence: Evidence) => boolean;

function onNode(path: string[], test: (value: string) => boolean = () => true): Sign {
  return ({ nodes }) => nodes.map((node) => digText(node, ...path)).some((value) => value !== undefined && test(value));
}

const label = (key: string, value?: string): Sign =>
  onNode(["metadata", "labels", key], (found) => found === (value ?? found));
const provider = (prefix: string): Sign => onNode(["spec", "providerID"], (id) => id.startsWith(`${prefix}:`));
const group =
  (name: string): Sign =>
  ({ groups }) =>
    groups.includes(name);
const anyOf =
  (...signs: Sign[]): Sign =>
  (evidence) =>
    signs.some((sign) => sign(evidence));

const ownControlPlane = anyOf(label("node-role.kubernetes.io/master"), label("node-role.kubernetes.io/control-plane"));

const SIGNS: Record<string, Sign> = {
  eks: (evidence) => provider("aws")(evidence) && !ownControlPlane(evidence),
  gke: provider("gce"),
  aks: label("kubernetes.azure.com/role"),
  digitalocean: provider("digitalocean"),
  ibm: provider("ibm"),
  oke: label("oci.oraclecloud.com/fault-domain"),
  openshift: anyOf(group("apps.openshift.io"), label("node.openshift.io/os_id")),
  tanzu: anyOf(group("run.tanzu.vmware.com"), label("run.tanzu.vmware.com/kubernetesDistributionVersion")),
  kurl: ({ nodes }) => nodes.some(KURL.isSign),
  "embedded-cluster": label("kots.io/embedded-cluster-role"),
  k0s: label("node.k0sproject.io/role"),
  k3s: anyOf(label("node.kubernetes.io/instance-type", "k3s"), label("beta.kubernetes.io/instance-type", "k3s")),
  rke2: onNode(["metadata", "annotations", "rke2.io/node-args"]),
  microk8s: label("microk8s.io/cluster", "true"),
  minikube: label("minikube.k8s.io/version"),
  kind: provider("kind"),
  "docker-desktop": onNode(["status", "nodeInfo", "osImage"], (image) => image === "Docker Desktop"),
};

const DISTRIBUTIONS = Object.keys(SIGNS);

/** All that the nodes and API discovery, where it was collected, show signs of. */
export function findDistributions(nodes: readonly DataMap[], discovery: Collected | undefined): string[] {
  const groups = (discovery?.list() ?? []).map((list) => splitApiVersion(list.text("groupVersion")).group);
  return DISTRIBUTIONS.filter((name) => SIGNS[name]!({ nodes, groups }));
}

const toName = (distribution: string): string =>
  distribution.replace(/-(.)/, (_, letter: string) => letter.toUpperCase());
const fold = (text: string): string => text.toLowerCase().replaceAll("-", "").replace("ibmcloud", "ibm");
const knownAs = (text: string): string | undefined => DISTRIBUTIONS.find((known) => fold(known) === fold(text));
const DISTRIBUTION_TEST = String.raw`(?:(?<operator>${EQUALITY})\s*)?(?<name>${WORD})`;

export const distribution = defineAnalyzer({
  kind: "distribution",
  scope: "cluster",
  doc: "Tells which distribution of Kubernetes it is, from the nodes and the API groups. Several can hold at once. In the shorthand, case and hyphens are ignored, and an unknown name is false even with `!=`.",
  example: `outcomes:
  - fail: {when: minikube or dockerDesktop, message: This is no cluster for production}
  - pass: {when: == kurl, message: kURL is supported}`,
  title: "Kubernetes Distribution",
  kinds: () => kindIn("Node"),
  reads: () => [DISCOVERY_FILE],
  rules: {
    names: Object.fromEntries(
      DISTRIBUTIONS.map((name) => [toName(name), T.documented(T.boolean, `Whether it is ${name}.`)]),
    ),
    subject: T.documented(T.list(T.word(DISTRIBUTIONS)), "The distributions that were recognized."),
    evidence: ["."],
    shorthand: shorthand("[==|!=] name", DISTRIBUTION_TEST, ({ operator, name }, make) => {
      const known = knownAs(name!.text);
      if (!known) return make.anyIs(make.current(), "==", make.text(name!));
      const test = make.name(name!, toName(known));
      return operator && isNegation(operator) ? make.not(test) : test;
    }),
    otherwise(outcomes) {
      const names = outcomes.flatMap(
        ({ when }) => new RegExp(`^${DISTRIBUTION_TEST}$`).exec(when.trim())?.groups?.name ?? [],
      );
      const unknown = names.filter((name) => !knownAs(name)).map((name) => `- Unknown distribution: ${name} `);
      return { status: "warn", message: unknown.join("") || "None of the conditionals were met" };
    },
  },
  inTroubleshoot: {
    ...readsOnly("== eks", String.raw`(?:EQ_OR_NE )?[\w-]+`),
    differsIn: ({ when }) => /tanzu/i.test(when) && "never recognizes Tanzu",
  },
  subjects(_, context) {
    const nodes = context.objects("Node");
    const discovery = context.documents.optional(() => context.fileIfThere(DISCOVERY_FILE)) && context.saved();
    const value = findDistributions(nodes, discovery);
    const names = Object.fromEntries(DISTRIBUTIONS.map((name) => [toName(name), value.includes(name)]));
    return { facts: { value, names } };
  },
});

export const containerRuntime = defineAnalyzer({
  kind: "containerRuntime",
  scope: "cluster",
  doc: "Judges the container runtimes of the nodes.",
  example: `outcomes:
  - warn: {when: "!= containerd", message: A node has another runtime}
  - pass: {message: All nodes run containerd}`,
  title: "Container Runtime",
  kinds: () => kindIn("Node"),
  rules: {
    anyOf: "node",
    names: {
      runtime: T.documented(T.text, "The name, such as `containerd`, `docker` or `cri-o`."),
      version: T.documented(T.version, "Its version."),
      node: T.documented(T.text, "The node's name."),
    },
    subject: "runtime",
    shorthand: comparison({ implicit: "runtime", operand: word() }),
  },
  inTroubleshoot: {
    ...readsOnly("== containerd", "EQ_OR_NE WORD"),
    differsIn: (outcome) => outcome.when.includes("!=") && "never finds a runtime `!=` a name",
  },
  subjects(_, context) {
    const facts = context.objects("Node").map((object) => {
      const node = context.typed(object);
      const [runtime, version = ""] = node.text("status", "nodeInfo", "containerRuntimeVersion").split("://");
      return { names: { runtime, version, node: node.text("metadata", "name") } };
    });
    return { facts };
  },
});
