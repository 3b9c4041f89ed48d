import type { Limits } from "../../../base/diagnostics/limits.js";
import { quote } from "../../../base/diagnostics/wording.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { CLUSTER_CLASS_DIALECT } from "../../../dialects/template/index.js";
import type { GroupKind } from "../../../kubernetes/object-name.js";
import { isV1beta1 } from "../cluster.js";
import { nameOfObject } from "../manifests.js";
import { Reader, type Metadata } from "../reader.js";
import { readTemplate, ruleSource, type TemplateRule } from "../rules.js";
import type { ExtensionUse, PatchList } from "./model.js";
import { PatchReader } from "./read-patches.js";
import { checkSelector, WORKER_ROLES, type Role, type Slot, type WorkerRole } from "./selector.js";
import { readVariables } from "./variables.js";

export const CLUSTER_CLASS: GroupKind = { group: "cluster.x-k8s.io", kind: "ClusterClass" };

export interface TemplateReference extends Slot {
  readonly name: string;
  readonly node: YamlNode;
}

/** The control plane, or a worker class. */
export interface MachineClass {
  readonly node: YamlNode;
  readonly metadata: Metadata;
  readonly naming: TemplateRule | undefined;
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
  /** Those that show without running it. */
  readonly extensionUses: readonly ExtensionUse[];
}

const SPELLINGS = {
  v1beta1: {
    reference: "ref",
    naming: "namingStrategy",
    workerTemplates: ["template"],
    handlers: ["generateExtension", "validateExtension"],
  },
  v1beta2: {
    reference: "templateRef",
    naming: "naming",
    workerTemplates: [],
    handlers: ["generatePatchesExtension", "validateTopologyExtension"],
  },
} as const;

/** Reads a ClusterClass of either API version. What the checks that need no Cluster find is in its `diagnostics`. */
export function readClusterClass(node: YamlNode, limits: Limits): ClusterClass {
  const reader = new Reader(limits);
  const spelling = SPELLINGS[isV1beta1(node, reader) ? "v1beta1" : "v1beta2"];
  const name = reader.requiredText(node.get("metadata", "name"));
  const { namespace } = nameOfObject(node.value);
  const spec = reader.openMap(node.get("spec"), [
    "infrastructure",
    "controlPlane",
    "workers",
    "variables",
    "patches",
    "kubernetesVersions",
  ]);
  const references: TemplateReference[] = [];

  const reference = (holder: YamlNode, role: Role, workerClass?: string): TemplateReference => {
    const written = holder.get(spelling.reference);
    const isThere = reader.required(
      written,
      `${node.get("apiVersion").spelling} names a template with \`${spelling.reference}\``,
    );
    const text = (field: string): string => (isThere ? reader.requiredText(written.get(field)) : "");
    const elsewhere = reader.text(written.get("namespace"));
    if (elsewhere && elsewhere !== namespace) {
      const message = `a template must be in the namespace of its class, ${namespace}, and not in ${quote(elsewhere)}`;
      reader.report("bad-reference", message, written.get("namespace").span);
    }
    references.push({
      role,
      workerClass,
      apiVersion: text("apiVersion"),
      kind: text("kind"),
      name: text("name"),
      node: written,
    });
    return references.at(-1)!;
  };

  const machines = (written: YamlNode, holder: YamlNode, ...names: string[]): MachineClass => ({
    node: written,
    metadata: reader.metadata(holder.get("metadata")),
    naming: readTemplate(
      ruleSource(written.get(spelling.naming, "template"), reader),
      CLUSTER_CLASS_DIALECT,
      { names: ["cluster", "random", ...names] },
      reader,
    ),
  });

  const workerClasses = (role: WorkerRole): Map<string, WorkerClass> => {
    const classes = [...reader.named(spec.get("workers", `${role}s`), "class", "worker class")];
    return new Map(
      classes.map(([workerClass, written]) => {
        const holder = written.get(...spelling.workerTemplates);
        const bootstrap = reference(holder.get("bootstrap"), role, workerClass);
        const infrastructure = reference(holder.get("infrastructure"), role, workerClass);
        return [workerClass, { ...machines(written, holder, role), bootstrap, infrastructure }];
      }),
    );
  };

  const infrastructure = reference(spec.get("infrastructure"), "infrastructureCluster");
  const plane = reader.openMap(spec.get("controlPlane"), ["metadata", "machineInfrastructure"]);
  const planeMachines = plane.get("machineInfrastructure");
  const controlPlane = {
    ...machines(plane, plane),
    template: reference(plane, "controlPlane"),
    infrastructure: planeMachines.value == null ? undefined : reference(planeMachines, "controlPlane"),
  };
  reader.closedMap(
    spec.get("workers"),
    WORKER_ROLES.map((role) => `${role}s`),
  );
  const workers = { machineDeployment: workerClasses("machineDeployment"), machinePool: workerClasses("machinePool") };
  const kubernetesVersions = reader.list(spec.get("kubernetesVersions")).map((item) => reader.requiredText(item));

  const variables = readVariables(spec.get("variables"), reader);
  const patchReader = new PatchReader(variables, reader);
  const patches = patchReader.patches(spec.get("patches"), spelling.handlers);
  // Against a reference that cannot be read, every selector would seem wrong.
  if (references.every(({ apiVersion, kind }) => apiVersion && kind)) {
    for (const { selector } of patches.flatMap(({ definitions }) => definitions)) {
      checkSelector(selector, references, reader);
    }
  }

  const { rules, diagnostics } = reader;
  const templates = { infrastructure, controlPlane, workers, references };
  return {
    node,
    name,
    namespace,
    ...templates,
    kubernetesVersions,
    variables,
    patches,
    extensionUses: patchReader.extensionUses,
    rules,
    diagnostics,
  };
}
