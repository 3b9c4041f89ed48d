import { KwhenError } from "../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../../base/diagnostics/limits.js";
import { toSources, type Source } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { Budget } from "../../base/values/budget.js";
import { dnsLabel } from "../../dialects/openapi/names.js";
import { DISCOVERY_FILE, SERVER_VERSION_FILE, withDocuments, type Documents } from "../../eval/documents.js";
import { checkAccounts } from "./accounts.js";
import { checkApiServices, checkNativeApis } from "./apis.js";
import { ClusterView } from "./cluster.js";
import { readCsv, type Csv } from "./csv.js";
import { checkDefinitions } from "./definitions.js";
import type { RequirementsResult } from "./result.js";
import type { ClusterKind } from "./shapes.js";
import { checkMinKubeVersion } from "./version.js";

export interface RequirementsOptions extends LimitOptions {
  /** Where the operator would be installed, in place of the ClusterServiceVersion's own namespace. */
  readonly namespace?: string | undefined;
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

function check(csv: Csv, documents: Documents, given: string | undefined, limits: Limits): RequirementsResult {
  const namespace = given ?? (csv.metadata.namespace || "default");
  const cluster = new ClusterView(documents, namespace, limits);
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
    notes: [...namespaceNotes(csv.metadata.namespace, given), ...cluster.notes],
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
  const limits = limitsOf(options);
  const parsed = readCsv(toSources(csv, "(csv)"), limits);
  return withDocuments(documents, () => check(parsed, documents, namespace, limits));
}
