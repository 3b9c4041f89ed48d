import { KwhenError } from "../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions } from "../../base/diagnostics/limits.js";
import { toSources, type Source } from "../../base/diagnostics/source.js";
import { counted, quote } from "../../base/diagnostics/wording.js";
import { Budget } from "../../base/values/budget.js";
import { dnsLabel } from "../../dialects/openapi/names.js";
import { DISCOVERY_FILE, SERVER_VERSION_FILE, withDocuments, type Documents } from "../../eval/documents.js";
import { checkAccounts } from "./accounts.js";
import { checkApiServices, checkNativeApis } from "./apis.js";
import { ClusterView } from "./cluster.js";
import { readOperator, type Csv, type Operator } from "./csv.js";
import { checkDefinitions } from "./definitions.js";
import { installedBy, type AddedObject } from "./install.js";
import type { RequirementsResult } from "./result.js";
import type { ClusterKind } from "./shapes.js";
import { checkMinKubeVersion } from "./version.js";

export interface RequirementsOptions extends LimitOptions {
  /** Where the operator would be installed, in place of the ClusterServiceVersion's own namespace. */
  readonly namespace?: string | undefined;
  /** Take the CRDs among the input, and the accounts and roles that the ClusterServiceVersion asks for, as created. */
  readonly installed?: boolean | undefined;
}

function askForAll({ spec }: Csv, cluster: ClusterView): void {
  const { owned, required } = spec.customresourcedefinitions;
  const services = spec.apiservicedefinitions.required;
  const { permissions, clusterPermissions } = spec.install.spec;
  const kinds: ClusterKind[] = [];
  if (owned.length + required.length > 0) kinds.push("CustomResourceDefinition");
  if (services.length > 0) kinds.push("APIService");
  const hasAccounts = permissions.length + clusterPermissions.length > 0;
  if (hasAccounts) kinds.push("ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding");
  if (hasAccounts || (owned.length > 0 && spec.replaces)) kinds.push("ClusterServiceVersion");
  const files = spec.minKubeVersion ? [SERVER_VERSION_FILE] : [];
  if (services.length + spec.nativeAPIs.length > 0) files.push(DISCOVERY_FILE);
  cluster.askFor(kinds, files);
}

function namespaceNotes(own: string, given: string | undefined): string[] {
  const advice = "Give the namespace that it will be installed in with --namespace.";
  if (given !== undefined) {
    return own === "placeholder" && given !== own ? [`Namespace ${given} takes the place of "placeholder".`] : [];
  }
  if (own === "placeholder") return [`Its namespace is "placeholder", as in a published operator. ${advice}`];
  return own ? [] : [`It names no namespace, so "default" was used. ${advice}`];
}

function installNote(added: readonly AddedObject[]): string {
  const { length } = added.filter(({ kind }) => kind === "CustomResourceDefinition");
  return length > 0
    ? `The bundle's ${counted(length, "CRD")}, its accounts and its roles count as created.`
    : "Its accounts and roles count as created. The input has no CRD of apiextensions.k8s.io/v1: name the bundle's folder if it has any.";
}

function check({ csv, manifests }: Operator, documents: Documents, options: RequirementsOptions): RequirementsResult {
  const { namespace: given, installed } = options;
  const limits = limitsOf(options);
  const namespace = given ?? (csv.metadata.namespace || "default");
  const added = installed ? installedBy(csv, manifests, namespace) : [];
  const cluster = new ClusterView(documents, namespace, limits, added);
  askForAll(csv, cluster);
  const statuses = [
    ...checkMinKubeVersion(csv, cluster),
    ...checkDefinitions(csv, cluster),
    ...checkApiServices(csv, cluster),
    ...checkNativeApis(csv, cluster),
    ...checkAccounts(csv, cluster, new Budget(limits)),
  ];
  return {
    met: statuses.every(({ status }) => status === "Present" || status === "DeploymentFound"),
    name: csv.metadata.name,
    namespace,
    statuses,
    notes: [
      ...namespaceNotes(csv.metadata.namespace, given),
      ...(installed ? [installNote(added)] : []),
      ...cluster.notes,
    ],
  };
}

/** Whether Operator Lifecycle Manager would let a ClusterServiceVersion leave `Pending` on a cluster, and why not. */
export async function checkRequirements(
  csv: string | Source | readonly Source[],
  documents: Documents,
  options: RequirementsOptions = {},
): Promise<RequirementsResult> {
  const { namespace } = options;
  if (namespace !== undefined && dnsLabel(namespace).length > 0) {
    throw new KwhenError("usage", `${quote(namespace)} is not the name of a namespace`, {
      hint: "a name has up to 63 lower-case letters, digits and hyphens",
    });
  }
  const operator = readOperator(toSources(csv, "(csv)"), limitsOf(options));
  return withDocuments(documents, () => check(operator, documents, options));
}
