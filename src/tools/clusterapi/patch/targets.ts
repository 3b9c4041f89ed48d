// The templates of one Cluster, each with its builtin variables.
import { KwhenError } from "../../../base/diagnostics/error.js";
import { wholeSpan } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { splitApiVersion } from "../../../base/values/api-version.js";
import { dig, isContainer, type DataMap } from "../../../base/values/data.js";
import { dnsSubdomain } from "../../../dialects/openapi/names.js";
import type { TemplateSite } from "../../../rules/sites.js";
import { CLUSTER_NAME_LABEL, LAST_APPLIED_ANNOTATION, type Cluster } from "../cluster.js";
import type { Metadata } from "../fields.js";
import type { ClusterClass, TemplateReference } from "./cluster-class.js";
import { overlay, stampMetadata, stampSpec } from "./stamp.js";
import type { Machines, Topology, Worker } from "./topology.js";

/** Stands for the five characters that Cluster API draws for each name. */
export const RANDOM = "xxxxx";
export const LONGEST_NAME = 63;

export type Part = "machineInfrastructure" | "bootstrap" | "infrastructure";

export interface ClusterTarget {
  readonly name: string;
  readonly reference: TemplateReference;
  readonly part: Part | undefined;
  /** The template, with its provider's defaults. */
  readonly template: DataMap;
  /** What Cluster API writes to its `spec.template.metadata`, if anything. */
  readonly specStamp: Metadata | undefined;
  /** As the first patch sees it. */
  readonly stamped: DataMap;
  readonly overrides: DataMap;
  /** Its own part of `builtin`. */
  readonly builtin: DataMap;
}

/** Machines are cloned from their templates later. Any other template becomes an object at once. */
export function isStampedInSpec({ role, node }: TemplateReference): boolean {
  return role !== "machineDeployment" && node.parent!.key !== "machineInfrastructure";
}

export function targetName(role: string, workerName: string | undefined, part: Part | undefined): string {
  return [role, workerName, part].filter(Boolean).join("/");
}

/** As Go writes them: without the fields that are unset or empty. */
function present(fields: Readonly<DataMap>): DataMap {
  const isEmpty = (value: unknown): boolean => value == null || (isContainer(value) && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

/** The annotations that Cluster API does not pass on. */
const DROPPED = [LAST_APPLIED_ANNOTATION, "cluster.x-k8s.io/conversion-data"];

function fitName(name: string): string {
  return name.length > LONGEST_NAME ? name.slice(0, LONGEST_NAME - RANDOM.length) + RANDOM : name;
}

function commonMetadata({ name }: Cluster): Metadata {
  return { labels: { [CLUSTER_NAME_LABEL]: name, "topology.cluster.x-k8s.io/owned": "" }, annotations: {} };
}

function clonedFrom({ apiVersion, kind, name }: TemplateReference): Metadata {
  const groupKind = `${kind}.${splitApiVersion(apiVersion).group}`;
  return {
    labels: {},
    annotations: { "cluster.x-k8s.io/cloned-from-groupkind": groupKind, "cluster.x-k8s.io/cloned-from-name": name },
  };
}

/** `builtin.cluster` */
export function clusterBuiltin(cluster: Cluster, { name, namespace }: ClusterClass, { version }: Topology): DataMap {
  const { labels, annotations } = overlay(cluster, commonMetadata(cluster));
  const kept = Object.entries(annotations).filter(([key]) => !DROPPED.includes(key));
  const network = dig(cluster.object, "spec", "clusterNetwork");
  return present({
    name: cluster.name,
    namespace: cluster.namespace,
    uid: dig(cluster.object, "metadata", "uid") || undefined,
    metadata: present({ labels, annotations: Object.fromEntries(kept) }),
    topology: { version, classRef: { name, namespace }, class: name, classNamespace: namespace },
    network: present({
      serviceDomain: dig(network, "serviceDomain") || undefined,
      services: dig(network, "services", "cidrBlocks"),
      pods: dig(network, "pods", "cidrBlocks"),
    }),
  });
}

function generateName(rule: TemplateSite | undefined, usual: string, data: DataMap): string {
  if (!rule) return usual;
  const name = fitName(rule.template.render({ ...data, random: RANDOM }));
  if (dnsSubdomain(name).length === 0) return name;
  const readable = Object.keys(rule.dataType.fields!).map((known) => `.${known}`);
  const message = `this template gives ${quote(name)}, which cannot be an object's name`;
  const hint = `it can read ${readable.join(", ")}, and must give lower-case letters, digits, \`-\` and \`.\``;
  throw new KwhenError("bad-name", message, { span: wholeSpan(rule.source), hint });
}

export function listTargets(
  cluster: Cluster,
  clusterClass: ClusterClass,
  topology: Topology,
  templateOf: (reference: TemplateReference) => DataMap,
): ClusterTarget[] {
  const common = commonMetadata(cluster);
  const namingData = { cluster: { name: cluster.name } };
  const { version } = topology;

  const target = (
    reference: TemplateReference,
    metadata: Metadata,
    owner?: Machines | Worker,
    builtin: DataMap = {},
    part?: Part,
  ): ClusterTarget => {
    const template = templateOf(reference);
    const stamp = overlay(metadata, clonedFrom(reference));
    const specStamp = isStampedInSpec(reference) ? stamp : undefined;
    const stamped = specStamp ? stampSpec(template, stamp) : stampMetadata(template, stamp);
    const name = targetName(reference.role, owner && "name" in owner ? owner.name : undefined, part);
    return { name, reference, part, template, specStamp, stamped, overrides: owner?.overrides ?? {}, builtin };
  };

  const controlPlaneTargets = (machines: Machines): ClusterTarget[] => {
    const { template, infrastructure, naming, metadata: ofClass } = clusterClass.controlPlane;
    const ofTemplate = dig(templateOf(template), "spec", "template", "metadata");
    const metadata = overlay(ofTemplate, ofClass, machines.metadata, common, clonedFrom(template));
    const usual = fitName(`${cluster.name}-${RANDOM}`);
    const controlPlane = present({
      version,
      metadata,
      name: generateName(naming, usual, namingData),
      replicas: machines.replicas,
      machineTemplate: infrastructure && { infrastructureRef: { name: usual } },
    });
    const own = target(template, metadata, machines, { controlPlane });
    return infrastructure
      ? [own, target(infrastructure, common, machines, { controlPlane }, "machineInfrastructure")]
      : [own];
  };

  const workerTargets = (worker: Worker): ClusterTarget[] => {
    const { role, name, workerClass } = worker;
    const label = `topology.cluster.x-k8s.io/${role === "machinePool" ? "pool" : "deployment"}-name`;
    const stamp = overlay(common, { labels: { [label]: name } });
    const usual = fitName(`${cluster.name}-${name}-${RANDOM}`);
    const builtin = present({
      version,
      metadata: present({ ...overlay(workerClass.metadata, worker.metadata, stamp) }),
      class: worker.className,
      name: generateName(workerClass.naming, usual, { ...namingData, [role]: { topologyName: name } }),
      topologyName: name,
      replicas: worker.replicas,
      bootstrap: { configRef: { name: usual } },
      infrastructureRef: { name: usual },
    });
    return (["bootstrap", "infrastructure"] as const).map((part) =>
      target(workerClass[part], stamp, worker, { [role]: builtin }, part),
    );
  };

  return [
    target(clusterClass.infrastructure, common),
    ...controlPlaneTargets(topology.controlPlane),
    ...topology.workers.flatMap(workerTargets),
  ];
}
