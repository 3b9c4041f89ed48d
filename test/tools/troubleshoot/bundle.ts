// A small bundle with something for every analyzer to read.
export const object = (name, rest = {}, metadata = {}) => ({
  metadata: { name, namespace: "shop", ...metadata },
  ...rest,
});
export const list = (...items) => ({ items });

export function node(name, capacity = {}, { labels, annotations, spec, nodeInfo, ready = "True" } = {}) {
  return {
    metadata: { name, labels, annotations },
    spec,
    status: {
      capacity: { cpu: "4", memory: "16Gi", pods: "110", ...capacity },
      allocatable: { cpu: "3900m" },
      nodeInfo: { architecture: "amd64", containerRuntimeVersion: "containerd://1.7.2", ...nodeInfo },
      conditions: [{ type: "Ready", status: ready }],
    },
  };
}

export const pod = (name, phase, containerStatuses, status = {}, rest = {}) =>
  object(name, { status: { phase, containerStatuses, ...status }, ...rest });
export const RUNNING = { name: "app", ready: true, state: { running: {} } };
const CRASHING = {
  name: "worker",
  restartCount: 7,
  state: { waiting: { reason: "CrashLoopBackOff" } },
  lastState: { terminated: { reason: "OOMKilled", exitCode: 137, message: "out of memory" } },
};

export const installer = (spec, name = "stable", creationTimestamp = "2024-01-01T00:00:00Z") => ({
  apiVersion: "cluster.kurl.sh/v1beta1",
  kind: "Installer",
  metadata: { name, namespace: "default", creationTimestamp },
  spec,
});

export const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();
const chain = [{ certificate: "tls.crt", isValid: true, notAfter: inDays(400) }];
const service = { isConnected: true, version: "14.5" };
const response = { response: { status: 204, body: "ok", headers: { Server: "web" } } };
const images = { images: { "b:1": { exists: true }, "a:1": { exists: true }, "c:1": {}, "d:1": { error: "denied" } } };
const device = (name, rest) => ({ name, kernel_name: name, type: "disk", size: 100e9, ...rest });
const unit = (Unit, Active, Sub, Load = "loaded") => ({ Unit, Active, Sub, Load });
const connected = { status: "connected" };
const BASE_FLAGS = "cmov cx8 fpu fxsr mmx sse sse2 syscall cx16 lahf_lm popcnt sse4_1 sse4_2 ssse3";

export const NODES = "cluster-resources/nodes.json";
export const PODS = "cluster-resources/pods/shop.json";
export const INSTALLERS = "cluster-resources/custom-resources/installers.cluster.kurl.sh/default.json";
export const DEFINITIONS = "cluster-resources/custom-resource-definitions.json";
/** Changes that show a cluster to have no Installer. */
export const WITHOUT_KURL = { [INSTALLERS]: undefined, [DEFINITIONS]: list() };
export const veleroFile = (plural) => `cluster-resources/custom-resources/${plural}.velero.io/velero.json`;
export const veleroWith = (image) =>
  list(
    object(
      "velero",
      { spec: { template: { spec: { containers: [{ name: "velero", image }] } } } },
      { namespace: "velero" },
    ),
  );

const CLUSTER = {
  "cluster-info/cluster_version.json": { string: "v1.29.3-gke.1200" },
  [NODES]: list(
    node("a", { "example.com/gpu": "2" }, { labels: { "kurl.sh/cluster": "true", zone: "1" } }),
    node(
      "b",
      { cpu: "2", memory: "4Gi" },
      {
        labels: { zone: "2" },
        spec: { taints: [{ key: "dedicated", effect: "NoSchedule" }] },
        nodeInfo: { architecture: "arm64", containerRuntimeVersion: "docker://20.10.1" },
        ready: "False",
      },
    ),
  ),
  [PODS]: list(
    pod("web", "Running", [RUNNING], {}, { spec: { nodeName: "a", containers: [{ name: "app" }] } }),
    pod(
      "jobs",
      "Running",
      [RUNNING, CRASHING],
      {},
      { spec: { containers: [{ resources: { limits: { memory: "1Gi" } } }] } },
    ),
  ),
  "cluster-resources/events/shop.json": list(
    object("e", {
      type: "Warning",
      reason: "FailedScheduling",
      message: "no room",
      involvedObject: { kind: "Pod", name: "late" },
    }),
  ),
  "cluster-resources/deployments/shop.json": list(
    object("web", {
      spec: { replicas: 3, cpu: "250m", image: "web:2.1" },
      status: { replicas: 3, readyReplicas: 2, availableReplicas: 2 },
    }),
    object("idle", { spec: { replicas: 0 } }),
  ),
  "cluster-resources/deployments/velero.json": veleroWith("registry.example.com:5000/velero:v1.12.0"),
  "cluster-resources/statefulsets/shop.json": list(object("web", { status: { replicas: 2, readyReplicas: 1 } })),
  "cluster-resources/jobs/shop.json": list(
    object("web", { spec: { completions: 2 }, status: { succeeded: 1, failed: 2 } }),
  ),
  "cluster-resources/replicasets/shop.json": list(
    object("web", { status: { readyReplicas: 1, availableReplicas: 1 } }, { labels: { app: "web" } }),
    object("old", { spec: { replicas: 2 } }, { labels: { app: "old" } }),
  ),
  "cluster-resources/storage-classes.json": list({
    metadata: { name: "fast", annotations: { "storageclass.kubernetes.io/is-default-class": "true" } },
  }),
  "cluster-resources/ingress-classes.json": list({ metadata: { name: "nginx" } }),
  [DEFINITIONS]: list({ metadata: { name: "installers.cluster.kurl.sh" } }),
  "cluster-resources/ingress/shop.json": list(object("web")),
  "cluster-resources/image-pull-secrets/shop/pull.json": { "registry.example.com": "robot" },
  [INSTALLERS]: [
    installer({ kubernetes: { version: "1.29.6" }, containerd: { version: "1.6.33" }, kotsadm: { version: "latest" } }),
  ],
  "secrets/shop/database.json": { secretExists: true },
  "secrets/shop/database/host.json": { secretExists: true, keyExists: true, key: "host" },
  "configmaps/shop/database/host.json": { configMapExists: true, keyExists: false, key: "host" },
  "logs/a.log": "start\nERROR code=503 state=down\n",
  "logs/b.log": "start\n",
  "config/app.json": { server: { port: 8080 }, tags: ["b", "a"], size: 1000000, deep: { tags: ["b", "a"] } },
  "config/app.yaml": "server: {port: 8080}\nenabled: yes\ntags: [b, a]\n---\nserver: {port: 1}\n",
  ...Object.fromEntries(
    ["postgres", "mysql", "redis", "clickhouse", "s3Status"].map((kind) => [`${kind}/${kind}.json`, service]),
  ),
  "mssql/mssql.json": { isConnected: true, version: "15.0.2000.1565" },
  "registry/images.json": images,
  "result.json": response,
  "ceph/status.json": { health: { status: "HEALTH_WARN" } },
  "certificates/certificates.json": [{ source: { secret: "tls", namespace: "shop" }, certificateChain: chain }],
  "sysctl/a": "net.ipv4.ip_forward = 1\n/proc/sys/vm/swappiness = 60\nkernel.only = x y\n",
  "sysctl/b": "net.ipv4.ip_forward = 1\nvm.swappiness = 10\n",
  "node-metrics/b.json": { pods: [] },
  "node-metrics/a.json": {
    pods: [
      {
        volume: [
          { pvcRef: { namespace: "shop", name: "data" }, usedBytes: 85, capacityBytes: 100 },
          { pvcRef: { namespace: "other", name: "logs" }, usedBytes: 10, capacityBytes: 100 },
          { pvcRef: { namespace: "other", name: "empty" }, usedBytes: 0, capacityBytes: 0 },
          { usedBytes: 99, capacityBytes: 100 },
        ],
      },
    ],
  },
  "goldpinger/check_all.json": {
    hosts: [{ podName: "a" }],
    responses: { a: { response: { podResults: { a: { OK: true } } } } },
  },
  "weave/a/report.json": { IPAM: { ActiveIPs: 1, RangeNumIPs: 100 } },
  "longhorn/longhorn-system/nodes/a.yaml":
    "objectmeta: {name: a}\nstatus: {conditions: {Schedulable: {status: 'True'}}}",
};

const HOST = {
  "system/cpu.json": { logicalCount: 8, physicalCount: 4, machineArch: "x86_64", flags: BASE_FLAGS.split(" ") },
  "system/memory.json": { total: 16 * 2 ** 30 },
  "diskUsage/root.json": { total_bytes: 100e9, used_bytes: 85e9 },
  "system/hostos_info.json": {
    platform: "rocky",
    platformFamily: "rhel",
    platformVersion: "8.10",
    kernelVersion: "5.15.0-119-generic",
  },
  "system/time.json": { timezone: "EUROPE/BERLIN", ntp_synchronized: true, ntp_active: false },
  "system/block_devices.json": [
    device("sda"),
    device("sda1", { type: "part", parent_kernel_name: "sda" }),
    device("sdb"),
    device("sdc", { size: 1e9 }),
    device("sdd", { filesystem_type: "xfs" }),
    device("sde", { removable: true }),
    device("sdf", { read_only: true }),
    device("sdg", { mountpoint: "/data" }),
    device("vol", { type: "lvm" }),
  ],
  "system/systemctl_services.json": [
    unit("network-wait.service", "failed", "failed"),
    unit("network.service", "active", "running"),
    unit("firewalld.service", "inactive", "dead", "masked"),
  ],
  "system/kernel_modules.json": { overlay: { status: "loaded" }, br_netfilter: { status: "loadable" } },
  "system/kernel-configs.json": { CONFIG_CGROUPS: "y", CONFIG_OVERLAY_FS: "m", CONFIG_BLANK: "" },
  "system/sysctl.json": {
    "net.ipv4.ip_forward": "1",
    "net.a-b/c.d": "reno cubic",
    "fs.file-max": "9223372036854775807",
  },
  "system/ipv4Interfaces.json": [{ Name: "eth0", MTU: 1500 }],
  "system/packages-packages.json": {
    os: "ubuntu",
    osVersion: "22.04",
    packages: [
      { name: "curl", exitCode: "0", details: "Version: 7.81\nInstalled-Size: 442\n: odd\nlower: no" },
      { name: "nfs", exitCode: "1", details: "package nfs is not installed" },
    ],
  },
  "filesystemPerformance/filesystemPerformance.json": {
    jobs: [
      {
        jobname: "fsperf",
        sync: {
          lat_ns: { min: 850, max: 2e9, mean: 444416.7, percentile: { "99.000000": 7600000, "99.500000": 9e6 } },
        },
      },
    ],
  },
  "http/result.json": response,
  ...Object.fromEntries(
    ["tcpPortStatus", "udpPortStatus", "tcpLoadBalancer", "httpLoadBalancer", "connect"].map((kind) => [
      `${kind}/${kind}.json`,
      connected,
    ]),
  ),
  "subnetAvailable/result.json": { status: "a-subnet-is-available" },
  "certificate/certificate.json": "key-pair-valid\n",
  "certificatesCollection/certificatesCollection.json": [
    { certificatePath: "/a.crt", message: "cert-valid", certificateChain: chain },
  ],
  "system/networkNamespaceConnectivity.json": { from_cidr: "10.0.0.0/24", to_cidr: "10.0.1.0/24", success: true },
  "registry-images/images.json": images,
};

export const FILES = {
  ...CLUSTER,
  ...Object.fromEntries(Object.entries(HOST).map(([path, content]) => [`host-collectors/${path}`, content])),
};
