// Each analyzer's shorthand, and the full language beside it. A condition is true, false, or an error that says why.
import { describe, expect, test } from "vitest";
import { holds } from "./support.js";

const WEB = { name: "web", namespace: "shop" };
const deployment = (yamlPath, rest) => ({ kind: "deploy", ...WEB, yamlPath, ...rest });
const UNKNOWN = /nothing called/;
const NEVER = /never equals/;

const HTTP = {
  true: [
    "statusCode == 204",
    "statusCode = 204",
    "statusCode in (200, 204)",
    "statusCode in [200, 204]",
    "!(statusCode > 299)",
    "statusCode >= 200 && statusCode < 300",
    ">= 200 < 300",
    "not error and body == 'ok'",
    "headers.Server == 'web'",
  ],
  false: ["error", "statusCode != 204", "error || statusCode == 500", "== 200 or == 201"],
  errors: [
    ["status == 200", UNKNOWN],
    ["statusCode ==", /./],
    ["error == 'true'", NEVER],
  ],
};
const NO_RESPONSE = { true: ["error", "statusCode == null"], false: ["statusCode != 200", "!(statusCode == 200)"] };
const IMAGES = {
  true: ["verified == 2", "missing > 0", "errors === 1", "missing + errors == 2"],
  false: ["errors > 1"],
  errors: [
    ["> 0", /no order/],
    ["== 0", NEVER],
  ],
};

/** The analyzer, its settings, the conditions, and the files that differ from the usual. */
const TABLE = [
  [
    "clusterVersion",
    {},
    {
      true: [
        ">= 1.29.3",
        "1.29.3",
        "1.29.x",
        "1.x.x",
        ">=1.26.0 <1.30.0",
        "< 1.20.0 || > 1.28.x",
        "<= 1.29.x",
        "!= 1.28.x",
        "!1.29.0",
        "1.26.0 - 1.30.0",
        "^1.27",
        "< 1.30",
        ">= 1.27 and < 1.30",
        "version.minor == 29",
      ],
      false: ["> 1.29.x", "< 1.29.x", "!= 1.29.x", "< 1.25 or > 1.29", "1.26 - 1.28"],
      errors: [["latest", UNKNOWN]],
    },
  ],
  [
    "clusterVersion",
    {},
    { true: ["< 1.30.x", "< 1.30.0"], false: [">= 1.30.x"] },
    { "cluster-info/cluster_version.json": { string: "v1.30.0-rc.1" } },
  ],
  [
    "distribution",
    {},
    {
      true: ["kurl", "== KURL", "!= docker-desktop", "!== ibmcloud", "kurl or eks", "not dockerDesktop", "'kurl' in ."],
      false: ["== eks", "!= kurl", "== nomad", "!= nomad", "eks or gke"],
      errors: [
        ["== eks or == gke", NEVER],
        ["== 'eks'", NEVER],
        ["!= 'kurl'", NEVER],
        [". in ['eks']", NEVER],
      ],
    },
  ],
  [
    "containerRuntime",
    {},
    {
      true: [
        "== docker",
        "= containerd",
        "!= containerd",
        "== 'cri-o' or == 'docker'",
        "runtime == 'docker' and version < 21",
      ],
      false: ["== cri-o", "runtime == 'docker' and node == 'a'"],
      errors: [["== containerd or == docker", UNKNOWN]],
    },
  ],
  [
    "nodeResources",
    {},
    {
      true: [
        "count() == 2",
        "count < 3",
        "> 1",
        "cpuCapacity == 2",
        "sum(cpuCapacity) == 6",
        "sum(cpuAllocatable) == 7800m",
        "min(memoryCapacity) == 4Gi",
        "max(memoryCapacity) > 16G",
        "min(ephemeralStorageCapacity) == 0",
        "countDistinct(zone) == 2",
        "nodeCondition(Ready) == False",
        "nodeCondition(Ready) != True",
        "min(memoryCapacity) < 8Gi and count() < 3",
        "any(not condition('Ready'))",
      ],
      false: [
        "count() > 2",
        "nodeCondition(Ready) == Unknown",
        "nodeCondition(DiskPressure) != True",
        "count() < 1 or > 5",
      ],
      errors: [
        ["sum(cpu) > 1", UNKNOWN],
        ["min(resourceCapacity) > 0", /null/],
        ["== 1 or == 2", NEVER],
        ["nodeCondition('Ready') == 'True'", NEVER],
        ["< 1 or > 5", /no order/],
      ],
    },
  ],
  ...[
    [{ cpuCapacity: "4" }, 1],
    [{ memoryCapacity: "4Gi" }, 2],
    [{ cpuArchitecture: "ARM64" }, 1],
    [{ selector: { matchLabel: { zone: 1 } } }, 1],
    [{ selector: { matchExpressions: [{ key: "zone", operator: "Exists" }] } }, 2],
    [{ resourceName: "example.com/gpu" }, 1],
    [{ resourceName: "example.com/gpu", resourceCapacity: "3" }, 0],
    [{ resourceName: "example.com/gpu", resourceAllocatable: "1" }, 0],
    [{ taint: { key: "dedicated", effect: "NoSchedule", value: "x" } }, 1],
    [{ taint: { effect: "NoSchedule" } }, 0],
    [{ taint: { key: "dedicated", effect: "NoSchedule" }, cpuCapacity: 4 }, 0],
  ].map(([filters, count]) => ["nodeResources", { filters }, { true: [`count() == ${count}`] }]),
  [
    "nodeResources",
    { filters: { cpuCapacity: "64" } },
    {
      true: ["sum(cpuCapacity) == 0"],
      errors: [
        ["min(cpuCapacity) == 0", /null/],
        ["max(cpuCapacity) < 1", /null/],
      ],
    },
  ],
  ["nodeResources", { filters: { resourceName: "example.com/gpu" } }, { true: ["sum(resourceCapacity) == 2"] }],
  [
    "sysctl",
    {},
    {
      true: [
        "net.ipv4.ip_forward = 1",
        'net.ipv4.ip_forward == "1"',
        "vm.swappiness > 50",
        "vm.swappiness != 60",
        "kernel.only == x y",
        "node == 'b'",
        ".['vm.swappiness'] < 20 and node == 'b'",
      ],
      false: ["vm.swappiness > 60", "no.such == 1", "kernel.only != x y"],
      errors: [
        ["kernel.only > 1", /null/],
        ["vm.swappiness < 5 or vm.swappiness > 50", /swappiness/],
        ["vm.swappiness == null", /swappiness/],
      ],
    },
  ],
  [
    "nodeMetrics",
    {},
    {
      true: ["pvcUsedPercentage >= 85", "pvcUsedPercentage < 10.5", "> 80 and name == 'data'"],
      false: ["pvcUsedPercentage > 85", "pvcUsedPercentage < 10"],
      errors: [
        ["pvcUsedPercentage > 90%", /fraction/],
        ["> 90%", /fraction/],
      ],
    },
  ],
  ["nodeMetrics", { filters: { pvc: { namespace: "other" } } }, { false: ["pvcUsedPercentage > 50"] }],
  [
    "nodeMetrics",
    { filters: { pvc: { nameRegex: "^da" } } },
    { true: ["pvcUsedPercentage > 50"], false: ["pvcUsedPercentage < 50"] },
  ],
  [
    "deploymentStatus",
    WEB,
    {
      true: ["== 2", "< 3", "< 1 or > 1", "ready < replicas", "absent or < 3", "ready < resource.spec.replicas"],
      false: ["absent", "> 2"],
      errors: [["< 50%", /fraction/]],
    },
  ],
  ["statefulsetStatus", WEB, { true: ["= 1"], false: [">= 2"] }],
  [
    "jobStatus",
    WEB,
    {
      true: ["succeeded == 1", "failed > 1", "failed > succeeded"],
      false: ["failed == 0"],
      errors: [
        ["= 0", NEVER],
        ["absent", UNKNOWN],
      ],
    },
  ],
  [
    "replicasetStatus",
    WEB,
    { true: ["ready == 1", "available >= 1"], false: ["ready < 1"], errors: [[">= 1", /no order/]] },
  ],
  [
    "clusterPodStatuses",
    {},
    {
      true: [
        "== Running",
        "== CrashLoopBackOff",
        "== Healthy",
        "!= Healthy",
        "!= CrashLoopBackOff",
        "phase in ['Running', 'Succeeded']",
        "not healthy and .metadata.name == 'jobs'",
      ],
      false: ["!= Running", "== Pending", "== running"],
      errors: [
        ["== Running or == Succeeded", /Running/],
        ["== 'Running'", NEVER],
        ["!= 'Running' and != 'Succeeded'", NEVER],
        ["Healthy", /Healthy/],
      ],
    },
  ],
  [
    "clusterContainerStatuses",
    {},
    {
      true: ["== oomkilled", "== CrashLoopBackOff", "!= OOMKilled", "'OOMKilled' in reasons", ".name == 'worker'"],
      false: ["== Error"],
      errors: [
        ["== 'OOMKilled'", NEVER],
        ["== OOMKilled or == Error", /OOMKilled/],
      ],
    },
  ],
  ["clusterContainerStatuses", { restartCount: 7 }, { true: ["== OOMKilled"], false: ["!= OOMKilled"] }],
  ["clusterContainerStatuses", { restartCount: 8 }, { false: ["== OOMKilled"], errors: [["= = OOMKilled", /./]] }],
  [
    "event",
    { namespace: "shop", reason: "failedscheduling", kind: "POD", regex: "ro+m" },
    { true: ["true", "T", "found and .type == 'Warning'"], false: ["false", "0"] },
  ],
  ["event", { namespace: "shop", reason: "FailedScheduling", kind: "Node" }, { true: ["false"], false: ["true"] }],
  [
    "textAnalyze",
    { fileName: "logs/a.log", regex: "ERROR" },
    { true: ["true", "matched and contains('503')"], false: ["False"], errors: [["matched == 'true'", NEVER]] },
  ],
  [
    "textAnalyze",
    { fileName: "logs/a.log", regexGroups: "code=(?P<Code>\\d+) state=(?P<State>\\w+)(?P<Rest>.*)" },
    {
      true: [
        "Code == 503",
        "Code != 200",
        "Code>=500",
        "State == down",
        "State == 'down'",
        "State != up",
        "Rest == ''",
        "Code >= 500 and State == 'down'",
      ],
      false: ["Code < 500", "State > 1", "State == up", "Other == 1", "Other != x"],
      errors: [
        ["Cod > 1 or Code > 1", UNKNOWN],
        ["== 503", NEVER],
      ],
    },
  ],
  [
    "textAnalyze",
    { fileName: "logs/b.log", regexGroups: "code=(?P<Code>\\d+)" },
    { true: ["not exists(Code)"], false: ["Code != 1", "Code == ''", "Code != x"] },
  ],
  ...[
    [{ path: "server.port", value: "8080" }, true],
    [{ path: "server.port", value: '"8080"' }, false],
    [{ path: "server.none", value: "null" }, true],
    [{ path: "tags", value: '["a", "b"]' }, true],
    [{ path: "deep", value: '{"tags": ["a", "b"]}' }, false],
    [{ path: "tags.[1]", value: '"a"' }, true],
    [{ jsonPath: "{.server.port}", value: "8080" }, true],
    [{ jsonPath: "{$.tags[*]}", value: '["a", "b"]' }, true],
    [{ jsonPath: "{..port}", value: "1" }, false],
  ].map(([settings, equal]) => [
    "jsonCompare",
    { fileName: "config/app.json", ...settings },
    { [equal]: ["true"], [!equal]: ["false"] },
  ]),
  [
    "host jsonCompare",
    { fileName: "config/app.json", path: "server.port" },
    { true: ["> 1024", "in [80, 8080]"], false: ["< 1024"], errors: [["true", /needs `value`/]] },
  ],
  ...[
    [{ path: "enabled", value: "true" }, true],
    [{ path: "server.port", value: "8080" }, true],
    [{ path: "server.port", value: '"8080"' }, false],
    [{ path: "tags", value: "[a, b]" }, false],
  ].map(([settings, equal]) => ["yamlCompare", { fileName: "config/app.yaml", ...settings }, { [equal]: ["true"] }]),
  [
    "clusterResource",
    deployment("spec.replicas"),
    { true: ["== 3", "> 2", "< 1 or > 2", "> resource.status.readyReplicas"], false: ["!= 3"] },
  ],
  ["clusterResource", deployment("spec.cpu"), { true: ["== 250m", "> 100m"], false: ["== 100m", ">= 1"] }],
  [
    "clusterResource",
    deployment("spec.none"),
    {
      true: ["== null"],
      errors: [
        ["== 0", /null/],
        ["< 1", /null/],
      ],
    },
  ],
  [
    "clusterResource",
    deployment("spec.image"),
    { true: ["regex(':(.*)') | semverCompare('>= 2')", "== 'web:2.1'"], errors: [["== web", /web/]] },
  ],
  [
    "clusterResource",
    deployment("spec.replicas", { expectedValue: "3" }),
    { true: ["true", "equal and resource.kind == 'Deployment'"] },
  ],
  ["clusterResource", deployment("spec.image", { regex: "2.1$" }), { true: ["true"] }],
  [
    "clusterResource",
    deployment("status", { regexGroups: "readyReplicas: (?P<Ready>\\d)" }),
    { true: ["Ready == 2", "Ready < resource.spec.replicas"] },
  ],
  ...["postgres", "mysql", "redis", "clickhouse", "s3Status"].map((kind) => [
    kind,
    {},
    {
      true: ["connected == true", "connected != f", "version > 14.x", "version == 14.5", "connected and version 14.x"],
      false: ["version == 14.x", "version <= 14", "not connected"],
      errors: [
        ["conected == true", UNKNOWN],
        ["== true", NEVER],
        ["connected == 'false'", NEVER],
      ],
    },
  ]),
  ["mysql", {}, { true: ["version >= 8.0.32"] }, { "mysql/mysql.json": { version: "8.0.32-log" } }],
  ["redis", {}, { errors: [["version < 7", /version/]] }, { "redis/redis.json": { isConnected: false } }],
  [
    "mssql",
    {},
    { true: ["version > 15.0.2000.1000", "version ~> 15.0"], false: ["version ~> 14.1", "version ~> 15.0.1999.1"] },
  ],
  ["registryImages", {}, IMAGES],
  ["host registryImages", {}, IMAGES],
  ["http", {}, HTTP],
  ["host http", {}, HTTP],
  ["http", {}, NO_RESPONSE, { "result.json": { error: { message: "refused" } } }],
  [
    "cephStatus",
    {},
    {
      true: ["HEALTH_WARN", "== HEALTH_WARN", "< HEALTH_OK", "> HEALTH_ERR", "<= HEALTH_WARN", "status != 'HEALTH_OK'"],
      false: ["HEALTH_OK", ">= HEALTH_OK", "< HEALTH_WARN"],
      errors: [["HEALTH_WARN or HEALTH_ERR", UNKNOWN]],
    },
  ],
  [
    "certificates",
    {},
    { true: ["notAfter < Today + 401 days", "daysLeft > 399"], false: ["notAfter < Today + 399 days"] },
  ],
  [
    "kurlSpec",
    {},
    {
      true: [
        "kubernetes 1.28 - 1.29",
        "containerd and not weave",
        "kotsadm",
        ".kubernetes.version == '1.29.6'",
        '{{ kurl semverCompare ">= 1.6" Installer.Spec.Containerd.Version }}',
        "{{kurl .IsPrimary }}",
      ],
      false: ["weave < 3.0", "weave != 2.8.1", "absent", "{{kurl- if .Installer.Spec.Rook.Version }}true{{kurl end }}"],
      errors: [
        ["kotsadm > 1.0.0", /latest/],
        ["cilium", UNKNOWN],
        ["{{ .Installer.Name }}", /not a condition/],
      ],
    },
  ],
  ["expression", { value: "resources('Node') | count" }, { true: ["== 2"], false: ["> 2"] }],
  [
    "host cpu",
    {},
    {
      true: [
        "== 8",
        "count > 7",
        "Physical == 4",
        "logical != 4",
        "machineArch == x86_64",
        "supports x86-64-v2",
        "cpu SUPPORTS X86-64",
        "hasFlags sse,mmx",
        "logical > physical",
        "flags | supports('x86-64')",
      ],
      false: ["< 2 or > 8", "machineArch != x86_64", "supports x86-64-v3", "hasFlags sse,avx"],
      errors: [
        ["supports x86-64-v9", /no level/],
        ["cores > 2", UNKNOWN],
        ["machineArch == x86_64 or machineArch == aarch64", UNKNOWN],
      ],
    },
  ],
  [
    "host cpu",
    {},
    { true: ["supports x86-64-v3"], false: ["supports x86-64-v4"] },
    {
      "host-collectors/system/cpu.json": {
        logicalCount: 2,
        flags:
          "cmov cx8 fpu fxsr mmx sse sse2 syscall cx16 lahf_lm popcnt sse4_1 sse4_2 ssse3 avx avx2 bmi1 bmi2 f16c fma movbe xsave abm".split(
            " ",
          ),
      },
    },
  ],
  [
    "host memory",
    {},
    {
      true: ["== 16Gi", "> 16G", ">1.5Gi", "> 8e9", "< 8Gi or > 15Gi", ">= 8Gi < 32Gi"],
      false: ["< 8Gi or > 64Gi"],
      errors: [
        ["< 8GB", /./],
        ["< 10%", /fraction/],
      ],
    },
  ],
  [
    "host diskUsage",
    { collectorName: "root" },
    {
      true: [
        "total == 100G",
        "Available < 16G",
        "used/total > 80%",
        "used/total == 0.85",
        "available/total <= 15%",
        "used / total > 80% and available < 20G",
      ],
      false: ["used/total > 80", "used > 90G"],
      errors: [
        ["available < 20%", /fraction/],
        ["< 10Gi", /no order/],
      ],
    },
  ],
  [
    "host diskUsage",
    {},
    { false: ["used/total < 1", "used/total >= 0"] },
    { "host-collectors/diskUsage/diskUsage.json": { total_bytes: 0, used_bytes: 0 } },
  ],
  [
    "host hostOS",
    {},
    {
      true: [
        "rhel > 8",
        "rocky == 8.10",
        "rhel >= 8 && < 9",
        "rhel < 7 || >= 8.04",
        "kernelVersion == 5.15",
        "rocky-8.10-kernel >= 5.4",
        "family == 'rhel' and version 8.x",
        "version >= 8.9",
      ],
      false: ["rhel = 8", "ubuntu != 22.04", "rhel-8.10-kernel >= 5.4"],
      errors: [
        ["rhel >= eight", UNKNOWN],
        ["rhel >= 8 or ubuntu >= 22.04", UNKNOWN],
        ["platform == rocky", UNKNOWN],
      ],
    },
  ],
  [
    "host hostOS",
    {},
    { true: ["opensuse-leap-15.6-kernel >= 6"] },
    {
      "host-collectors/system/hostos_info.json": {
        platform: "opensuse-leap",
        platformVersion: "15.6",
        kernelVersion: "6.4.0",
      },
    },
  ],
  [
    "host time",
    {},
    {
      true: [
        "timezone == Europe/Berlin",
        "timezone != UTC",
        "ntp == synchronized+inactive",
        "timezone == 'EUROPE/BERLIN' and ntp != 'synchronized+active'",
      ],
      false: ["ntp == synchronized+active"],
      errors: [
        ["ntp == synced", UNKNOWN],
        ["timezone in ['UTC', 'Europe/Berlin']", /upper case/],
      ],
    },
  ],
  [
    "host blockDevices",
    {},
    {
      true: [
        ".* == 2",
        "sd[b-z] >= 2",
        "sdb|nvme == 1",
        "count() == 2",
        "sum(.size) > 100G",
        ".[0].size > 100",
        ".|count == 2",
      ],
      false: ["sda > 0"],
      errors: [
        ["count == 0", UNKNOWN],
        ["sd[ > 0", /./],
      ],
    },
  ],
  [
    "host blockDevices",
    { minimumAcceptableSize: 2e9, includeUnmountedPartitions: true, additionalDeviceTypes: ["lvm"] },
    { true: [".* == 3", "sda1|vol == 2"] },
  ],
  [
    "host hostServices",
    {},
    {
      true: [
        "network = active",
        "network == active,running,loaded",
        "network-w = failed",
        "firewalld = *,*,masked",
        "network = ,running",
        "firewalld <> active",
        "network != active,dead",
        "network = *",
        "unit('docker') == null",
      ],
      false: ["docker = active", "docker != active", "network != active", "network != *"],
      errors: [
        ["docker == null", UNKNOWN],
        ["network == active or firewalld == active", UNKNOWN],
      ],
    },
  ],
  [
    "host kernelModules",
    {},
    {
      true: [
        "overlay == loaded",
        "overlay,br_netfilter == loaded,loadable",
        "absent,br_netfilter != loaded",
        "overlay == 'loaded' and .absent == null",
      ],
      false: [
        "overlay,br_netfilter == loaded",
        "absent == loaded",
        "absent,overlay != loaded",
        "overlay,absent != loaded",
      ],
      errors: [["absent == null", /absent/]],
    },
  ],
  [
    "host sysctl",
    {},
    {
      true: [
        "net.ipv4.ip_forward == 1",
        "net.a-b/c.d == reno cubic",
        "fs.file-max > 9223372036854775806",
        "parameter('net.ipv4.ip_forward') in ['1', '2']",
      ],
      false: ["net.ipv4.ip_forward == 01", "net.ipv4.ip_forward < 1"],
      errors: [
        ["net.ipv4.ip_foward == 1", /no kernel parameter/],
        ["net.a-b/c.d > 1", /null/],
      ],
    },
  ],
  ["host ipv4Interfaces", {}, { true: ["count == 1", "> 0", "interfaces | all(.MTU >= 1500)"], false: ["count > 1"] }],
  [
    "host systemPackages",
    {},
    {
      true: [
        "{{ not .IsInstalled }}",
        '{{ and (eq .OSVersionMinor 4) (eq .Name "curl") }}',
        "{{ if .InstalledSize }}T{{ else }}F{{ end }}",
        "installed and details.Version == '7.81'",
      ],
      false: ["{{ eq .OSVersionMajor 20 }}", "{{ if .lower }}true{{ end }}"],
      errors: [
        ["{{ .Name }}", /not a condition/],
        ["{{ .Name", /not closed/],
      ],
    },
  ],
  [
    "host filesystemPerformance",
    {},
    {
      true: [
        "p99 == 7ms600us",
        "P995 > 0.008s",
        "min < 1µs",
        "min > 0",
        "average == 444416ns",
        "p99 < 10ms and max > 1s",
      ],
      false: ["fileNotCollected", "max < 1s"],
      errors: [
        ["iops < 50", UNKNOWN],
        ["p99 < 10", /duration/],
      ],
    },
  ],
  ...["tcpPortStatus", "udpPortStatus", "tcpLoadBalancer", "httpLoadBalancer", "tcpConnect"].map((kind) => [
    `host ${kind}`,
    {},
    {
      true: ["connected", "status in ['connected', 'error']", "!= 'error'"],
      false: ["error", "address-in-use", "no-such-word"],
      errors: [
        ["connected or error", UNKNOWN],
        ["!= connected", UNKNOWN],
        ["not connected", UNKNOWN],
      ],
    },
  ]),
  ["host subnetAvailable", {}, { true: ["a-subnet-is-available"], false: ["no-subnet-available"] }],
  ["host certificate", {}, { true: ["key-pair-valid"], false: ["key-pair-invalid"] }],
  ...[
    ["10.96.0.7/12", "10.111.255.255", true],
    ["10.96.0.0/12", "10.112.0.0", false],
    ["fd00::/8", "fd12::1", true],
    ["10.0.0.0/8", "::ffff:10.1.1.1", true],
    ["::/0", "10.0.0.1", false],
  ].map(([cidr, ip, contained]) => [
    "host subnetContainsIP",
    { cidr, ip },
    { [contained]: ["true"], [!contained]: ["false"] },
  ]),
];

describe.each(TABLE.map(([name, settings, conditions, files]) => ({ name, settings, conditions, files })))(
  "$name $settings",
  ({ name, settings, conditions, files }) => {
    for (const answer of [true, false]) {
      for (const when of conditions[answer] ?? []) {
        test(`${when} is ${answer}`, async () => expect(await holds(name, settings, when, { files })).toBe(answer));
      }
    }
    for (const [when, reason] of conditions.errors ?? []) {
      test(`${when} is an error`, async () =>
        expect(await holds(name, settings, when, { files })).toEqual(expect.stringMatching(reason)));
    }
  },
);
