// The collectors of Troubleshoot v0.133, by the lists that take them. Each table is made when it is first asked for.
import { lazy } from "../../../base/values/memo.js";
import { builtInSchemas } from "../../../kubernetes/built-in-schemas.js";
import { flag, listOf, mapOf, text, wholeNumber, type Field, type Fields } from "../../../rules/fields.js";
import { certificates } from "./certificates.js";
import { data } from "./data.js";
import type { CollectorDeclaration } from "./declaration.js";
import { declaredLater, fieldOfSchema, struct, textList } from "./decoded.js";
import { logs } from "./logs.js";
import { nodeMetrics } from "./node-metrics.js";

export type CollectorGroup = "cluster" | "host" | "remote" | "v1beta3";
export type CollectorTable = Readonly<Record<string, CollectorDeclaration>>;

const BY_MARK: Readonly<Record<string, Field>> = {
  "": text,
  "?": flag,
  "#": wholeNumber,
  "[]": textList,
  "{}": mapOf(text),
};

const each = <Value>(names: string, make: (name: string) => Value): Record<string, Value> =>
  Object.fromEntries(names.split(" ").map((name) => [name, make(name)]));

/** `name` is text, `name?` a boolean, `name#` a whole number, `name[]` a list of text and `name{}` a map of text. */
function fields(plain: string, others: Fields = {}): Fields {
  const declared = [...plain.matchAll(/(\w+)(\S*)/g)].map(([, name, mark]) => [name, BY_MARK[mark!]]);
  return { ...Object.fromEntries(declared), ...others };
}

const collector = (plain = "", others?: Fields): CollectorDeclaration => ({ fields: fields(plain, others) });

const saving = (saves: string | CollectorDeclaration["saves"], plain = "", others?: Fields): CollectorDeclaration => ({
  ...collector(plain, others),
  saves: typeof saves === "string" ? () => saves.split(" ") : saves!,
});

const tlsWith = (pem: Field): Field =>
  struct(
    fields("skipVerify?", {
      ...each("cacert clientCert clientKey", () => pem),
      secret: struct(fields("name namespace")),
    }),
  );

function requests(): Fields {
  const common = fields("url insecureSkipVerify? headers{} timeout proxy", { tls: tlsWith(text) });
  return { get: struct(common), ...each("post put", () => struct(fields("body", common))) };
}

const databases = (secret: Field): CollectorTable =>
  each("clickhouse mssql mysql postgres redis", (kind) =>
    saving(`${kind}/*.json`, "parameters[]", { uri: secret, tls: tlsWith(secret) }),
  );

function cluster(): CollectorTable {
  const pull = { imagePullSecret: struct(fields("name type data{}")) };
  const podSpec = declaredLater(() =>
    fieldOfSchema(builtInSchemas({ group: "", kind: "Pod" })[0]!.schema.properties!.spec!),
  );
  const startsPod = "namespace image imagePullPolicy timeout";
  const ofPod: CollectorDeclaration["saves"] = ({ name }) => [
    `${name}/*.log`,
    `${name}/${name}.json`,
    `${name}/${name}-events.json`,
  ];
  return {
    logs,
    data,
    certificates,
    nodeMetrics,
    kurlSpec: collector(),
    ...databases(text),
    ...each("configMap secret", (kind) =>
      saving(`${kind.toLowerCase()}s/**`, "name namespace selector[] key includeValue? includeAllData?"),
    ),
    ceph: saving(
      ({ collectorName, namespace }) => [`${collectorName}/ceph/*`, `${collectorName}/${namespace}/ceph/*`],
      "namespace timeout",
    ),
    clusterInfo: saving("cluster-info/*.json"),
    clusterResources: saving(
      () =>
        ["*", "*/*", "*/*/*"].flatMap((path) => ["json", "yaml"].map((type) => `cluster-resources/${path}.${type}`)),
      "namespaces[] ignoreRBAC?",
    ),
    collectd: saving("collectd/**", `${startsPod} hostPath`, pull),
    copy: saving(
      ({ name }) => [`${name}/*/*/**`],
      "name namespace selector[] containerName containerPath extractArchive?",
    ),
    copyFromHost: saving(
      ({ name, hostPath }) => [`${name || hostPath}/*/**`],
      `name ${startsPod} hostPath extractArchive?`,
      pull,
    ),
    customMetrics: saving("metrics/**", "", {
      metricRequests: listOf(struct(fields("namespace objectName resourceMetricName"))),
    }),
    dns: saving("dns/*", "image nonResolvable timeout"),
    etcd: saving("etcd/*", "image"),
    exec: saving(
      ({ name }) => ["stdout.txt", "stderr.txt", "errors.json"].map((ending) => `${name}/*/*/*-${ending}`),
      "name namespace selector[] containerName command[] args[] timeout",
    ),
    goldpinger: saving("goldpinger/*", "namespace image serviceAccountName collectDelay", {
      podLaunchOptions: struct(fields("namespace image serviceAccountName", pull)),
    }),
    helm: saving("helm/**", "namespace releaseName collectValues?"),
    http: saving(({ name, collectorName }) => [`${name}/${collectorName || "result"}.json`], "name", requests()),
    longhorn: saving("longhorn/**", "namespace timeout"),
    registryImages: saving("registry/*.json", "namespace images[]", pull),
    run: saving(ofPod, `name ${startsPod} command[] args[] serviceAccountName`, pull),
    runDaemonSet: saving(ofPod, "name namespace timeout", { ...pull, podSpec }),
    runPod: saving(ofPod, "name namespace timeout annotations{} allowImagePullRetries?", { ...pull, podSpec }),
    s3Status: saving(
      "s3Status/*.json",
      "bucketName endpoint region accessKeyID secretAccessKey usePathStyle? insecure?",
    ),
    sonobuoy: saving("sonobuoy/*", "namespace"),
    supportBundleMetadata: saving("metadata/*", "namespace"),
    sysctl: saving("sysctl/*", `name ${startsPod}`, pull),
  };
}

function remote(): CollectorTable {
  const background =
    "backgroundIOPSWarmupSeconds# backgroundReadIOPS# backgroundReadIOPSJobs# backgroundWriteIOPS# backgroundWriteIOPSJobs#";
  return {
    ...each("blockDevices cpu hostOS hostServices ipv4Interfaces kernelModules memory systemPackages time", () =>
      collector(),
    ),
    ...each("tcpPortStatus udpPortStatus", () => collector("interface port#")),
    certificate: collector("certificatePath keyPath"),
    diskUsage: collector("path"),
    filesystemPerformance: collector(
      `directory fileSize operationSize# sync? datasync? runTime timeout enableBackgroundIOPS? ${background}`,
    ),
    http: collector("", requests()),
    httpLoadBalancer: collector("address port# path timeout"),
    subnetAvailable: collector("CIDRRangeAlloc desiredCIDR#"),
    tcpConnect: collector("address timeout"),
    tcpLoadBalancer: collector("address port# timeout"),
  };
}

function host(): CollectorTable {
  const systems =
    "amzn amzn2 centos centos7 centos8 centos9 ol ol7 ol8 ol9 rhel rhel7 rhel8 rhel9 rocky rocky8 rocky9 ubuntu ubuntu16 ubuntu18 ubuntu20";
  return {
    ...remote(),
    ...each("kernelConfigs kubernetes kurlSpec sysctl", () => collector()),
    certificatesCollection: collector("paths[]"),
    cgroups: saving("host-collectors/system/cgroups.json", "mountPoint"),
    copy: saving(({ collectorName }) => [`host-collectors/${collectorName || "copy"}/**`], "path"),
    dns: saving("host-collectors/dns/**", "hostnames[]"),
    journald: saving(
      "host-collectors/journald/*",
      "units[] system? dmesg? since until output lines# reverse? utc? timeout",
    ),
    networkNamespaceConnectivity: collector("fromCIDR toCIDR port# timeout"),
    registryImages: collector("images[] username password"),
    run: saving(
      "host-collectors/run-host/**",
      "command args[] env[] inheritEnvs[] ignoreParentEnvs? input{} outputDir timeout",
    ),
    systemPackages: collector(
      "",
      each(systems, () => textList),
    ),
  };
}

/** The collectors of a v1beta3 SupportBundle. */
function v1beta3(): CollectorTable {
  const valueFrom = struct(each("secretKeyRef configMapKeyRef", () => struct(fields("name namespace key optional?"))));
  return { kurlSpec: collector(), ...databases(struct(fields("value", { valueFrom }))) };
}

export const COLLECTORS: Readonly<Record<CollectorGroup, () => CollectorTable>> = {
  cluster: lazy(cluster),
  host: lazy(host),
  remote: lazy(remote),
  v1beta3: lazy(v1beta3),
};
