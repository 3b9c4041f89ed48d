import { quote } from "../../../base/diagnostics/wording.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { CLUSTER_CLASS_DIALECT } from "../../../dialects/template/index.js";
import { namespaceOf } from "../../../kubernetes/object-name.js";
import {
  declaredBy,
  ignoreOthers,
  listOf,
  namedList,
  optional,
  record,
  refined,
  refuseSlips,
  required,
  text,
  under,
  type Field,
} from "../../../rules/fields.js";
import type { TemplateSite } from "../../../rules/sites.js";
import { objectOf, type RuleKind } from "../../../rules/tool.js";
import { API_VERSIONS, isV1beta1, METADATA, OWN_METADATA, requiredText, type Metadata } from "../fields.js";
import { dataWith, templateOver } from "../rules.js";
import type { PatchList } from "./model.js";
import { patchFields } from "./patch-fields.js";
import { checkSelector, WORKER_ROLES, type Role, type Slot, type WorkerRole } from "./selector.js";

export interface TemplateReference extends Slot {
  readonly name: string;
  readonly node: YamlNode;
}

/** The control plane, or a worker class. */
export interface MachineClass {
  readonly node: YamlNode;
  readonly metadata: Metadata;
  readonly naming: TemplateSite | undefined;
}

export interface ControlPlaneClass extends MachineClass {
  readonly template: TemplateReference;
  readonly infrastructure: TemplateReference | undefined;
}

export interface WorkerClass extends MachineClass {
  readonly bootstrap: TemplateReference;
  readonly infrastructure: TemplateReference;
}

export interface ClusterClass extends PatchList {
  readonly namespace: string;
  readonly infrastructure: TemplateReference;
  readonly controlPlane: ControlPlaneClass;
  readonly workers: Readonly<Record<WorkerRole, ReadonlyMap<string, WorkerClass>>>;
  readonly references: readonly TemplateReference[];
  readonly kubernetesVersions: readonly string[];
}

const SPELLINGS = {
  v1beta1: { reference: "ref", naming: "namingStrategy", handlers: ["generateExtension", "validateExtension"] },
  v1beta2: {
    reference: "templateRef",
    naming: "naming",
    handlers: ["generatePatchesExtension", "validateTopologyExtension"],
  },
} as const;

/** The fields of a class's templates, in the spelling of its API version. */
function templateFields(object: YamlNode): {
  infrastructure: Field<TemplateReference>;
  controlPlane: Field<ControlPlaneClass>;
  workers: Field<Record<`${WorkerRole}s`, Map<string, WorkerClass>>>;
} {
  const spelling = SPELLINGS[isV1beta1(object) ? "v1beta1" : "v1beta2"];
  const namespace = namespaceOf(object.value);
  const ownNamespace = refined(text, (other, node, reader) => {
    if (!other || other === namespace) return;
    const message = `a template must be in the namespace of its class, ${namespace}, and not in ${quote(other)}`;
    reader.report("bad-reference", message, node.span);
  });
  const written = required(
    record({ apiVersion: requiredText, kind: requiredText, name: requiredText, namespace: ownNamespace }, refuseSlips),
    `${object.get("apiVersion").spelling} names a template with \`${spelling.reference}\``,
  );
  const reference = (role: Role, workerClass?: string): Field<TemplateReference> => {
    const placed = refined(written, (values, node) => ({ ...values, role, workerClass, node }));
    return under(spelling.reference, placed);
  };
  const naming = (...names: string[]): Field<TemplateSite | undefined> => {
    const rule = templateOver(dataWith("cluster", "random", ...names), CLUSTER_CLASS_DIALECT);
    return under(spelling.naming, under("template", rule));
  };

  const controlPlane = refined(
    record({ metadata: METADATA, machineInfrastructure: optional(reference("controlPlane")) }, refuseSlips),
    ({ metadata, machineInfrastructure }, node, reader): ControlPlaneClass => ({
      node,
      metadata,
      naming: naming().read(node, reader),
      template: reference("controlPlane").read(node, reader),
      infrastructure: machineInfrastructure,
    }),
  );
  const workers = (role: WorkerRole): Field<Map<string, WorkerClass>> => {
    const named = record({ class: requiredText }, ignoreOthers);
    const worker = refined(named, ({ class: name }, node, reader): WorkerClass => {
      const fields = { metadata: METADATA, bootstrap: reference(role, name), infrastructure: reference(role, name) };
      const templates = record(fields, refuseSlips).read(isV1beta1(object) ? node.get("template") : node, reader);
      return { node, ...templates, naming: naming(role).read(node, reader) };
    });
    return namedList(worker, "class", "worker class");
  };
  return {
    infrastructure: reference("infrastructureCluster"),
    controlPlane,
    workers: record({ machineDeployments: workers("machineDeployment"), machinePools: workers("machinePool") }),
  };
}

const FIELDS = declaredBy((object, reader) => {
  const { handlers } = SPELLINGS[isV1beta1(object) ? "v1beta1" : "v1beta2"];
  const fields = {
    ...templateFields(object),
    kubernetesVersions: listOf(requiredText),
    ...patchFields(object.get("spec"), reader, handlers),
  };
  return objectOf({ metadata: OWN_METADATA, spec: record(fields, refuseSlips) });
});

export const CLUSTER_CLASS: RuleKind<ClusterClass> = {
  group: "cluster.x-k8s.io",
  kind: "ClusterClass",
  versions: API_VERSIONS,
  isJudgedWhole: true,
  fields: refined(FIELDS, ({ metadata: { name }, spec }, node, reader): ClusterClass => {
    const { infrastructure, controlPlane, patches } = spec;
    const workers = { machineDeployment: spec.workers.machineDeployments, machinePool: spec.workers.machinePools };
    const workerClasses = WORKER_ROLES.flatMap((role) => [...workers[role].values()]);
    const ofWorkers = workerClasses.flatMap((one) => [one.bootstrap, one.infrastructure]);
    const references = [infrastructure, controlPlane.template, controlPlane.infrastructure ?? [], ofWorkers].flat();
    // Against a reference that cannot be read, every selector would seem wrong.
    if (references.every(({ apiVersion, kind }) => apiVersion && kind)) {
      for (const { selector } of patches.flatMap(({ definitions }) => definitions))
        checkSelector(selector, references, reader);
    }
    return { ...spec, node, name, namespace: namespaceOf(node.value), workers, references };
  }),
};
