// kURL's Installer, which says what a cluster was provisioned with.
import { KwhenError } from "../../base/diagnostics/error.js";
import { dig, type DataMap } from "../../base/values/data.js";
import { compareBigInts } from "../../base/values/number.js";
import { capitalize } from "../../base/values/text.js";
import type { GoStruct } from "../../dialects/template/index.js";
import type { Documents } from "../../eval/documents.js";
import { readTime } from "../../eval/kinds.js";
import type { Type } from "../../eval/types.js";
import { goObject, shapeOf, type StructTable } from "./go-data.js";
import { META_STRUCTS } from "./kubernetes-structs.js";

const as = (type: string, names: string): string => names.replaceAll(/\w+/g, `$&:${type}`);
const VERSIONED = "S3Override Version";
const NETWORK = `${VERSIONED} PodCIDR PodCidrRange IsEncryptionDisabled:bool`;

/** By YAML key: the Go name where it is not the key with a capital, and the fields. */
const ADD_ONS: Readonly<Record<string, readonly [fields: string, goName?: string]>> = {
  kubernetes: [
    `${VERSIONED} BootstrapToken BootstrapTokenTTL CertKey ClusterName ContainerLogMaxSize EvictionThresholdResources
    InitIgnorePreflightErrors KubeadmToken KubeadmTokenCAHash LoadBalancerAddress MasterAddress ServiceCIDR ServiceCidrRange
    SystemReservedResources UpgradeIgnorePreflightErrors ContainerLogMaxFiles:int MaxPodsPerNode:int
    ${as("bool", "CisCompliance ControlPlane HACluster KubeReserved LoadBalancerUseFirstPrimary UseStandardNodePortRange")}`,
  ],
  rke2: ["Version", "RKE2"],
  k3s: ["Version", "K3S"],
  docker: [
    `${VERSIONED} DaemonConfig DockerRegistryIP ${as("bool", "BypassStorageDriverWarning HardFailOnLoopback NoCEOnEE PreserveConfig")}`,
  ],
  containerd: [`${VERSIONED} TomlConfig PreserveConfig:bool`],
  weave: [`${NETWORK} NoMasqLocal:*bool`],
  antrea: [NETWORK],
  flannel: [`${VERSIONED} PodCIDR PodCIDRRange`],
  calico: [VERSIONED],
  contour: [`${VERSIONED} TLSMinimumProtocolVersion HTTPPort:int HTTPSPort:int`],
  rook: [
    `${VERSIONED} BlockDeviceFilter Nodes StorageClassName CephReplicaCount:int MinimumNodeCount:int
    ${as("bool", "BypassUpgradeWarning HostpathRequiresPrivileged IsBlockStorageEnabled IsSharedFilesystemDisabled")}`,
  ],
  longhorn: [`${VERSIONED} ${as("int", "StorageOverProvisioningPercentage UiBindPort UiReplicaCount")}`],
  openebs: [
    `${VERSIONED} CstorStorageClassName LocalPVStorageClassName Namespace IsCstorEnabled:bool IsLocalPVEnabled:bool`,
    "OpenEBS",
  ],
  minio: [`${VERSIONED} ClaimSize HostPath Namespace`],
  aws: [`${VERSIONED} ExcludeStorageClass:bool`, "AWS"],
  registry: [`${VERSIONED} PublishPort:int`],
  prometheus: [`${VERSIONED} ServiceType`],
  fluentd: [`${VERSIONED} FluentdConfPath FullEFKStack:bool`],
  kotsadm: [
    `${VERSIONED} ApplicationNamespace ApplicationSlug ApplicationVersionLabel Hostname DisableS3:bool UiBindPort:int`,
  ],
  velero: [
    `${VERSIONED} LocalBucket Namespace ResticTimeout ServerFlags:[]string ${as("bool", "DisableCLI DisableRestic ResticRequiresPrivileged")}`,
  ],
  ekco: [
    `${VERSIONED} AutoUpgradeSchedule EnvoyPodsNotReadyDuration NodeUnreachableToleration MinReadyMasterNodeCount:int
    MinReadyWorkerNodeCount:int PodImageOverrides:[]string ${as(
      "bool",
      `EnableInternalLoadBalancer MinioShouldDisableManagement RookShouldDisableReconcileCephCSIResources
      RookShouldDisableReconcileMDSPlacement RookShouldUseAllNodes ShouldDisableClearNodes ShouldDisableRebootServices
      ShouldDisableRestartFailedEnvoyPods ShouldEnablePurgeNodes`,
    )}`,
  ],
  collectd: [VERSIONED],
  certManager: [VERSIONED],
  metricsServer: [VERSIONED],
  sonobuoy: [VERSIONED],
  goldpinger: [VERSIONED],
  helm: ["HelmfileSpec AdditionalImages:[]string"],
  kurl: [
    `HostnameCheck InstallerVersion LicenseURL Nameserver PrivateAddress ProxyAddress PublicAddress HostPreflights:*any
    AdditionalNoProxyAddresses:[]string ${as(
      "bool",
      `Airgap ExcludeBuiltinHostPreflights HostPreflightEnforceWarnings HostPreflightIgnore IPv6 IgnoreRemoteLoadImagesPrompt
      IgnoreRemoteUpgradePrompt NoProxy SkipSystemPackageInstall`,
    )}`,
  ],
  firewalldConfig: [
    `Firewalld FirewalldCmds:[]any ${as("bool", "BypassFirewalldWarning DisableFirewalld HardFailOnFirewalld PreserveConfig")}`,
  ],
  iptablesConfig: ["PreserveConfig:bool IptablesCmds:[]any"],
  selinuxConfig: ["Selinux Type DisableSelinux:bool PreserveConfig:bool ChconCmds:[]any SemanageCmds:[]any"],
  ufwConfig: [as("bool", "BypassUFWWarning DisableUFW HardFailOnUFW"), "UFWConfig"],
};

const addOns = Object.entries(ADD_ONS).map(([key, [fields, goName = capitalize(key)]]) => ({ key, fields, goName }));

export const ADD_ON_KEYS: readonly string[] = Object.keys(ADD_ONS);
export const VERSIONED_ADD_ONS: readonly string[] = addOns
  .filter(({ fields }) => /\bVersion\b/.test(fields))
  .map(({ key }) => key);

const STRUCTS: StructTable = {
  ...META_STRUCTS,
  Installer: "+TypeMeta= +ObjectMeta=metadata Spec:InstallerSpec Status:any",
  InstallerSpec: addOns.map(({ goName }) => `${goName}:${goName}`).join(" "),
  ...Object.fromEntries(addOns.map(({ goName, fields }) => [goName, fields])),
};

export const INSTALLER_SHAPE: Type = shapeOf(STRUCTS, "Installer");

/** What templates see as `.Installer`. An add-on that is absent is an empty struct. */
export function goInstaller(installer: DataMap | undefined): GoStruct {
  return goObject(STRUCTS, "Installer", installer);
}

export const INSTALLERS = "installers.cluster.kurl.sh";

export interface FoundInstaller {
  readonly installer: DataMap;
  readonly origin: string;
}

/** The newest Installer. Undefined means that there is none; not being allowed to look is an error. */
export function findInstaller(documents: Pick<Documents, "collection">): FoundInstaller | undefined {
  const { batches, gap } = documents.collection(INSTALLERS);
  if (gap?.code === "collection-failed") throw new KwhenError(gap.code, gap.message, { hint: gap.hint });
  const created = ({ installer }: FoundInstaller): bigint =>
    readTime(dig(installer, "metadata", "creationTimestamp"))?.nanoseconds ?? 0n;
  const all = batches.flatMap((batch) => batch.read().map((installer) => ({ installer, origin: batch.origin })));
  return all.sort((a, b) => compareBigInts(created(a), created(b))).at(-1);
}
