import { quote } from "../../base/diagnostics/wording.js";
import type { ClusterView } from "./cluster.js";
import { listedOnce, type Csv } from "./csv.js";
import type { Assessment, RequirementStatus } from "./result.js";
import { hasCondition } from "./shapes.js";

type Api = Csv["spec"]["nativeAPIs"][number];

const serviceName = ({ version, group }: Api): string => `${version}.${group}`;

function assessRequired(api: Api, cluster: ClusterView): Assessment {
  const status = "NotPresent";
  if (!cluster.isInDiscovery(api)) return { status, hint: `API discovery does not list the kind ${api.kind} for it` };
  // A service that is unavailable drops out of discovery, so that is the next best evidence.
  if (cluster.isLeftOutOfBundle("APIService")) {
    cluster.notes.add(
      "The bundle holds no APIService objects, so a service counts as available if it is in discovery.",
    );
    return { status: "Present" };
  }
  const service = cluster.objects("APIService").get(serviceName(api));
  if (service && hasCondition(service, "Available")) return { status: "Present" };
  if (service) return { status, hint: 'its Available condition is not "True"' };
  cluster.noteGaps("APIService");
  return { status, hint: "there is no APIService of that name" };
}

function assessOwned({ deploymentName }: Api, csv: Csv): Assessment {
  if (csv.spec.install.spec.deployments.some(({ name }) => name === deploymentName))
    return { status: "DeploymentFound" };
  const hint = `\`spec.install.spec.deployments\` has none called ${quote(deploymentName)}`;
  return { status: "DeploymentNotFound", hint };
}

export function checkApiServices(csv: Csv, cluster: ClusterView): RequirementStatus[] {
  return listedOnce(csv.spec.apiservicedefinitions, serviceName).map(({ name, entry, isOwned }) => ({
    group: "apiregistration.k8s.io",
    version: "v1",
    kind: "APIService",
    name,
    ...(isOwned ? assessOwned(entry, csv) : assessRequired(entry, cluster)),
  }));
}

export function checkNativeApis(csv: Csv, cluster: ClusterView): RequirementStatus[] {
  return csv.spec.nativeAPIs.map((api) => {
    const { group, version, kind } = api;
    const subject = { group, version, kind, name: serviceName(api), isNativeApi: true };
    if (cluster.isInDiscovery(api)) return { ...subject, status: "Present", message: "Native API exists" };
    const hint = group === "core" ? { hint: 'the core group is written as ""' } : {};
    return { ...subject, status: "NotPresent", message: "Native API does not exist", ...hint };
  });
}
