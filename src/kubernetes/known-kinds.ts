import { splitApiVersion } from "../base/values/api-version.js";
import type { Kind } from "../eval/documents.js";

export interface KindInfo extends Kind {
  /** For objects that were saved without an `apiVersion`. */
  readonly version: string;
  /** Short names, and a singular that is not the kind in lower case. */
  readonly aliases: readonly string[];
  /** Its names under `cluster-resources/`, today's first. Without any, it is saved like a custom kind. */
  readonly bundleNames?: readonly string[] | undefined;
  /** A CustomResourceDefinition makes it, so that a cluster without that has no such object. */
  readonly isCustom: boolean;
}

/** The plural that Kubernetes would guess. */
export function guessPlural(kind: string): string {
  const name = kind.toLowerCase();
  if (name.endsWith("endpoints")) return name;
  return /(?:s|x|ch|sh)$/.test(name) ? `${name}es` : `${name.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}

type Row = string | readonly [kind: string, shortNames: string, ...bundleNames: string[]];
type Table = Record<string, { readonly namespaced?: readonly Row[]; readonly cluster?: readonly Row[] }>;

const BUILT_IN: Table = {
  v1: {
    namespaced: [
      ["ConfigMap", "cm", "configmaps"],
      ["Endpoints", "ep", "endpoints"],
      ["Event", "ev", "events"],
      ["LimitRange", "limits", "limitranges"],
      ["PersistentVolumeClaim", "pvc", "pvcs"],
      ["Pod", "po", "pods"],
      "PodTemplate",
      ["ReplicationController", "rc"],
      ["ResourceQuota", "quota", "resource-quota", "resource-quotas"],
      "Secret",
      ["Service", "svc", "services"],
      ["ServiceAccount", "sa", "serviceaccounts"],
    ],
    cluster: [
      ["ComponentStatus", "cs"],
      ["Namespace", "ns", "namespaces"],
      ["Node", "no", "nodes"],
      ["PersistentVolume", "pv", "pvs"],
    ],
  },
  "admissionregistration.k8s.io/v1": {
    cluster: [
      ["MutatingWebhookConfiguration", "", "mutating-webhook-configurations"],
      "ValidatingAdmissionPolicy",
      "ValidatingAdmissionPolicyBinding",
      ["ValidatingWebhookConfiguration", "", "validating-webhook-configurations"],
    ],
  },
  "apiextensions.k8s.io/v1": { cluster: [["CustomResourceDefinition", "crd crds", "custom-resource-definitions"]] },
  "apiregistration.k8s.io/v1": { cluster: ["APIService"] },
  "apps/v1": {
    namespaced: [
      "ControllerRevision",
      ["DaemonSet", "ds", "daemonsets"],
      ["Deployment", "deploy", "deployments"],
      ["ReplicaSet", "rs", "replicasets"],
      ["StatefulSet", "sts", "statefulsets"],
    ],
  },
  "autoscaling/v2": { namespaced: [["HorizontalPodAutoscaler", "hpa"]] },
  "batch/v1": {
    namespaced: [
      ["CronJob", "cj", "cronjobs"],
      ["Job", "", "jobs"],
    ],
  },
  "certificates.k8s.io/v1": { cluster: [["CertificateSigningRequest", "csr", "certificatesigningrequests"]] },
  "coordination.k8s.io/v1": { namespaced: [["Lease", "", "leases"]] },
  "discovery.k8s.io/v1": { namespaced: [["EndpointSlice", "", "endpointslices"]] },
  "flowcontrol.apiserver.k8s.io/v1": { cluster: ["FlowSchema", "PriorityLevelConfiguration"] },
  "networking.k8s.io/v1": {
    namespaced: [
      ["Ingress", "ing", "ingress"],
      ["NetworkPolicy", "netpol", "network-policy"],
    ],
    cluster: [["IngressClass", "", "ingress-classes"]],
  },
  "node.k8s.io/v1": { cluster: ["RuntimeClass"] },
  "policy/v1": { namespaced: [["PodDisruptionBudget", "pdb", "pod-disruption-budgets"]] },
  "rbac.authorization.k8s.io/v1": {
    namespaced: [
      ["Role", "", "roles"],
      ["RoleBinding", "", "rolebindings"],
    ],
    cluster: [
      ["ClusterRole", "", "clusterroles"],
      ["ClusterRoleBinding", "", "clusterrolebindings", "clusterRoleBindings"],
    ],
  },
  "scheduling.k8s.io/v1": { cluster: [["PriorityClass", "pc", "priorityclasses"]] },
  "storage.k8s.io/v1": {
    namespaced: ["CSIStorageCapacity"],
    cluster: [
      "CSIDriver",
      "CSINode",
      // Old bundles call its errors file `storage-errors.json`.
      ["StorageClass", "sc", "storage-classes", "storage"],
      ["VolumeAttachment", "", "volumeattachments"],
    ],
  },
};

/** What kwhen's own checks read. They must be able to ask a source that has never heard of these. */
const WELL_KNOWN: Table = {
  "cluster.kurl.sh/v1beta1": { namespaced: ["Installer"] },
  "operators.coreos.com/v1alpha1": { namespaced: [["ClusterServiceVersion", "csv csvs"]] },
  "velero.io/v1": {
    namespaced: [
      "Backup",
      "BackupRepository",
      ["BackupStorageLocation", "bsl"],
      "DeleteBackupRequest",
      "DownloadRequest",
      "PodVolumeBackup",
      "PodVolumeRestore",
      "ResticRepository",
      "Restore",
      "Schedule",
      "ServerStatusRequest",
      ["VolumeSnapshotLocation", "vsl"],
    ],
  },
  "velero.io/v2alpha1": { namespaced: ["DataDownload", "DataUpload"] },
  "longhorn.io/v1beta2": {
    namespaced: [
      "BackingImage",
      "Backup",
      "BackupTarget",
      "BackupVolume",
      ["Engine", "lhe"],
      "EngineImage",
      "InstanceManager",
      ["Node", "lhn"],
      "RecurringJob",
      ["Replica", "lhr"],
      "Setting",
      "ShareManager",
      "Snapshot",
      ["Volume", "lhv"],
    ],
  },
};

function readTable(table: Table, isCustom: boolean): KindInfo[] {
  return Object.entries(table).flatMap(([apiVersion, { namespaced = [], cluster = [] }]) =>
    [...namespaced, ...cluster].map((row) => {
      const [kind, shortNames, ...bundleNames] = typeof row === "string" ? [row, ""] : row;
      return {
        kind,
        ...splitApiVersion(apiVersion),
        plural: guessPlural(kind),
        namespaced: namespaced.includes(row),
        aliases: shortNames ? shortNames.split(" ") : [],
        bundleNames: bundleNames.length > 0 ? bundleNames : undefined,
        isCustom,
      };
    }),
  );
}

export const BUILT_IN_KINDS: readonly KindInfo[] = readTable(BUILT_IN, false);
export const WELL_KNOWN_KINDS: readonly KindInfo[] = readTable(WELL_KNOWN, true);
