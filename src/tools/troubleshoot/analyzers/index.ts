import type { AnalyzerDeclaration } from "../declaration.js";
import { clusterResource } from "./any/cluster-resource.js";
import { expression } from "./any/expression.js";
import { kurlSpec } from "./any/kurl-spec.js";
import { certificates, certificatesCollection } from "./certificates.js";
import { cephStatus } from "./cluster/ceph.js";
import { clusterContainerStatuses } from "./cluster/containers.js";
import { containerRuntime, distribution } from "./cluster/distribution.js";
import { event } from "./cluster/event.js";
import { longhorn } from "./cluster/longhorn.js";
import { goldpinger, weaveReport } from "./cluster/network.js";
import { nodeMetrics } from "./cluster/node-metrics.js";
import { nodeResources } from "./cluster/node-resources.js";
import { clusterPodStatuses } from "./cluster/pods.js";
import { presenceAnalyzers } from "./cluster/presence.js";
import { serviceAnalyzers } from "./cluster/services.js";
import { velero } from "./cluster/velero.js";
import { clusterVersion } from "./cluster/version.js";
import { workloadAnalyzers } from "./cluster/workloads.js";
import { jsonCompare, yamlCompare } from "./compare-files.js";
import { blockDevices, diskUsage } from "./host/disks.js";
import { filesystemPerformance } from "./host/filesystem-performance.js";
import { cpu, memory } from "./host/hardware.js";
import { kernelConfigs, kernelModules } from "./host/kernel.js";
import { ipv4Interfaces, networkNamespaceConnectivity, subnetContainsIP } from "./host/network.js";
import { hostOS } from "./host/operating-system.js";
import { systemPackages } from "./host/packages.js";
import { statusAnalyzers } from "./host/statuses.js";
import { hostServices, time } from "./host/system.js";
import { hostHttp, http } from "./http.js";
import { hostRegistryImages, registryImages } from "./images.js";
import { hostSysctl, sysctl } from "./sysctl.js";
import { textAnalyze } from "./text-analyze.js";

/** Of several analyzers in one item, the one that comes first here runs. */
export const ANALYZERS: readonly AnalyzerDeclaration[] = [
  // In a cluster, in Troubleshoot's order.
  [clusterVersion, ...presenceAnalyzers, ...workloadAnalyzers, clusterPodStatuses, clusterContainerStatuses],
  [containerRuntime, distribution, nodeResources, textAnalyze("cluster"), yamlCompare, jsonCompare("cluster")],
  [...serviceAnalyzers, cephStatus, velero, longhorn, registryImages, weaveReport, sysctl, clusterResource],
  [certificates, goldpinger, event, nodeMetrics, http],
  // On a host.
  [cpu, memory, diskUsage, hostOS, time, blockDevices, hostServices, systemPackages, filesystemPerformance],
  [kernelModules, kernelConfigs, hostSysctl, ...statusAnalyzers, hostHttp, ipv4Interfaces, subnetContainsIP],
  [networkNamespaceConnectivity, hostRegistryImages, certificatesCollection, textAnalyze("host"), jsonCompare("host")],
  // kwhen's own.
  [kurlSpec, expression],
].flat();
