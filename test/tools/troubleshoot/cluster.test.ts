// What in-cluster analyzers report, besides whether a condition holds.
import { describe, expect, test } from "vitest";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { brief, holds, run, titled } from "./support.js";
import {
  inDays,
  installer,
  DEFINITIONS,
  INSTALLERS,
  WITHOUT_KURL,
  list,
  node,
  NODES,
  object,
  pod,
  PODS,
  RUNNING,
  veleroFile,
  veleroWith,
} from "./bundle.js";

const ALL = "outcomes: [{pass: {message: P}}, {warn: {message: W}}, {fail: {message: F}}]";
const WEB = "name: web, namespace: shop";
const say = (message, when = "") => `outcomes: [${JSON.stringify({ fail: { when, message } })}]`;
const phased = (...phases) =>
  phases.map((phase, index) => object(`n${index}`, { status: { phase } }, { namespace: "velero" }));
const certificates = (...certificateChain) => ({
  "certificates/certificates.json": [{ source: { configMap: "ca", namespace: "shop" }, certificateChain }],
});
const LONGHORN = "longhorn/longhorn-system";
const instance = (desired, current, failedat = "") => ({
  objectmeta: { name: "i" },
  spec: { failedat, instancespec: { desirestate: desired } },
  status: { instancestatus: { currentstate: current } },
});

/** The analyzer, its settings, its results, and the files that differ from the usual. */
const TABLE = [
  ["storageClass", ALL, ["pass: Default Storage Class: P"]],
  ["storageClass", "", ["pass: Default Storage Class: Default Storage Class found"]],
  ["storageClass", `storageClassName: slow, ${ALL}`, ["fail: Storage class slow: F"]],
  [
    "storageClass",
    "storageClassName: fast, outcomes: [{pass: {message: first}}, {pass: {when: 'false', message: last}}]",
    ["pass: Storage class fast: last"],
  ],
  ["ingressClass", "outcomes: [{warn: {message: W}}]", ["fail: Default Ingress Class: No Default Ingress Class found"]],
  ["ingressClass", `ingressClassName: nginx, ${ALL}`, ["pass: Ingress class nginx: P"]],
  [
    "customResourceDefinition",
    `customResourceDefinitionName: a.b, ${ALL}`,
    ["fail: Custom resource definition a.b: F"],
  ],
  [
    "customResourceDefinition",
    "customResourceDefinitionName: a.b, outcomes: [{warn: {message: W}}]",
    ["warn: Custom resource definition a.b: W"],
  ],
  [
    "customResourceDefinition",
    "customResourceDefinitionName: a.b, outcomes: [{pass: {message: P}}]",
    ["unmatched: Custom resource definition a.b: no outcome holds"],
  ],
  ["ingress", `ingressName: api, namespace: shop, ${ALL}`, ["fail: Ingress api: F"]],
  ["ingress", `ingressName: web, ${ALL}`, ["error: Ingress web: this analyzer needs `namespace`"]],
  ["secret", `secretName: database, namespace: shop, ${ALL}`, ["pass: Secret database: P"]],
  [
    "secret",
    `secretName: database, namespace: shop, ${ALL}`,
    ["fail: Secret database: F"],
    { "secrets/shop/database.json": {} },
  ],
  [
    "configMap",
    "configMapName: database, namespace: shop, key: host, outcomes: [{warn: {message: W}}]",
    ["warn: ConfigMap database: W"],
  ],
  [
    "imagePullSecret",
    "registryName: example.com",
    ["fail: Image Pull Secrets: Credentials to pull from: example.com not found"],
  ],
  [
    "imagePullSecret",
    "registryName: example.com",
    [/^error.*could not be collected: forbidden/],
    { "cluster-resources/image-pull-secrets-errors.json": ["forbidden"] },
  ],

  [
    "deploymentStatus",
    `checkName: unused, ${ALL}`,
    ["fail: shop/web Deployment Status: The deployment shop/web has 2/3 replicas"],
  ],
  ["deploymentStatus", "namespaces: [velero]", ["unmatched: Deployment Status: no Deployment fails the built-in test"]],
  ["deploymentStatus", WEB, ["unmatched: web Status: it has no outcomes"]],
  ["deploymentStatus", `name: web, ${ALL}`, [/^unchecked.*needs a `namespace`/]],
  [
    "deploymentStatus",
    `name: web, namespace: gone, ${say("F", "absent")}`,
    [/^unchecked.*in namespace "gone" were not collected/],
  ],
  [
    "deploymentStatus",
    "name: x, namespace: shop, outcomes: [{warn: {when: absent, message: W}}]",
    ["warn: x Status: W"],
  ],
  [
    "deploymentStatus",
    "name: x, namespace: shop, outcomes: [{pass: {when: '< 1'}}, {warn: {when: absent}}]",
    ['fail: x Status: The deployment "x" was not found'],
  ],
  ["deploymentStatus", "name: x, namespace: shop", [/^unmatched.*there are no outcomes/]],
  [
    "deploymentStatus",
    "",
    [/^error.*deployments\/shop.json: `.status.replicas` should be a number/],
    { "cluster-resources/deployments/shop.json": list(object("web", { status: { replicas: "3" } })) },
  ],
  ["statefulsetStatus", WEB, ["fail: shop/web Statefulset Status: The statefulset shop/web has 1/2 replicas"]],
  ["statefulsetStatus", "name: x, namespace: shop", ['fail: x Status: The statefulset "x" was not found']],
  ["jobStatus", String.raw`name: "\a", namespace: shop`, [/The job "\\a" was not found$/]],
  ["jobStatus", "namespace: shop", ["fail: shop/web Job Status: The job shop/web is not complete"]],
  [
    "jobStatus",
    WEB,
    [/^unmatched.*finds nothing wrong/],
    { "cluster-resources/jobs/shop.json": list(object("web", { status: { failed: 1, succeeded: 2 } })) },
  ],
  ["jobStatus", `name: x, namespace: shop, ${ALL}`, ['fail: x Job Status: The job "x" was not found']],
  ["replicasetStatus", "", ["fail: shop/old ReplicaSet Status: The replicaset shop/old is not ready"]],
  ["replicasetStatus", `selector: ["app in (web, old)", "app!=old"], ${ALL}`, ["pass: web Status: P"]],

  [
    "clusterPodStatuses",
    say("", "!= Healthy"),
    ["fail: Pod shop/jobs status: Pod shop/jobs status is CrashLoopBackOff. Message is: out of memory"],
  ],
  [
    "clusterPodStatuses",
    `checkName: "{{ .Name }}", ${say(" on {{ .Spec.NodeName }}: {{ .Status.Message }} ", "== Healthy")}`,
    ["fail: web: on a: None"],
  ],
  [
    "clusterPodStatuses",
    say("{{ .Status.Message }}"),
    ["fail: Pod shop/late status: no room"],
    { [PODS]: list(pod("late", "Pending")) },
  ],
  ["clusterPodStatuses", say("{{ .Nome }}"), [/^error.*Nome/]],
  ["clusterPodStatuses", `namespaces: [gone], ${ALL}`, [/^unchecked.*pods in namespace "gone" were not collected/]],
  [
    "clusterContainerStatuses",
    say("{{ .PodName }}/{{ .ContainerName }} {{ .Ready }} {{ .RestartCount }} {{ .Message }}", "== OOMKilled"),
    ["fail: Cluster Container Status: jobs/worker false 7 out of memory"],
  ],
  [
    "clusterContainerStatuses",
    say("{{ .Nome }}", "== OOMKilled"),
    ["fail: Cluster Container Status: Container matched. Container: worker, Namespace: shop, Pod: jobs"],
  ],
  [
    "clusterContainerStatuses",
    "checkName: C, outcomes: [{fail: {when: == OOMKilled, message: F}}, {warn: {when: '!= OOMKilled', message: W}}, {pass: {}}]",
    ["fail: C: F", "warn: C: W"],
  ],
  [
    "clusterContainerStatuses",
    "checkName: C, outcomes: [{fail: {when: == Error}}, {pass: {message: '{{ .Ready }}'}}, {fail: {when: == OOMKilled}}]",
    ["pass: C: {{ .Ready }}"],
  ],
  [
    "event",
    `namespace: shop, reason: FailedScheduling, ${say("{{ .InvolvedObject.Name }} {{ .Count }} ")}`,
    ["fail: Event: late 0"],
  ],
  [
    "event",
    `namespace: shop, reason: FailedScheduling, ${say("{{ .Nome }}")}`,
    ["fail: Event: Event matched. Reason: FailedScheduling Name: late Message: no room"],
  ],
  ["event", `namespace: shop, reason: Other, ${say("{{ .Reason }}")}`, ["fail: Event: {{ .Reason }}"]],
  ["event", `namespace: shop, ${ALL}`, [/^error.*needs `reason`/]],
  ["event", `namespace: shop, reason: x, regex: "(", ${ALL}`, [/^error/]],

  [
    "nodeResources",
    `filters: {cpuCapacity: 4}, ${say("{{ .NodeCount }} with {{ .CPUCapacity }}")}`,
    ["fail: Node Resources: 1 with 4"],
  ],
  ["nodeResources", `filters: {cpuCapacity: many}, ${ALL}`, [/^error.*not a valid quantity/]],
  ["nodeResources", ALL, [/^warn.*No node resources were collected/], { [NODES]: undefined }],
  ["nodeResources", `ignoreIfNoFiles: true, ${ALL}`, [/^unmatched/], { [NODES]: undefined }],
  [
    "nodeResources",
    `ignoreIfNoFiles: true, ${ALL}`,
    [/^error.*forbidden/],
    { [NODES]: undefined, "cluster-resources/nodes-errors.json": ["forbidden"] },
  ],
  [
    "nodeResources",
    ALL,
    [/^error.*nodes.json: `.status.capacity.cpu` is not a quantity/],
    { [NODES]: list(node("a", { cpu: "***HIDDEN***" })) },
  ],
  [
    "clusterVersion",
    ALL,
    [/^error.*cluster_version.json: `.string` is not a version/],
    { "cluster-info/cluster_version.json": {} },
  ],
  ["distribution", say("F", "== eks"), ["warn: Kubernetes Distribution: None of the conditionals were met"]],
  ["distribution", say("F", "!= nomad"), ["warn: Kubernetes Distribution: - Unknown distribution: nomad "]],
  ["sysctl", say("F", "net.ipv4.ip_forward = 1"), ["fail: Sysctl: Nodes a, b: F"]],
  ["sysctl", say("F", "vm.swappiness = 10"), ["fail: Sysctl: Node b: F"]],
  ["sysctl", ALL, [/^unchecked/], { "sysctl/a": undefined, "sysctl/b": undefined }],
  [
    "nodeMetrics",
    say("{{ .PVC.ConcatenatedNames }}", "pvcUsedPercentage > 5"),
    ["fail: Node Metrics: shop/data, other/logs"],
  ],
  ["nodeMetrics", say("{{ .PVC.Nomes }}", "pvcUsedPercentage > 5"), ["fail: Node Metrics: {{ .PVC.Nomes }}"]],
  ["nodeMetrics", say("{{ .PVC.Names }}"), ["fail: Node Metrics: {{ .PVC.Names }}"]],

  ["textAnalyze", `collectorName: logs, fileName: "*.log", regex: ERROR, ${ALL}`, ["pass: logs: P", "fail: logs: F"]],
  ["textAnalyze", `fileName: /logs/*, excludeFiles: ["logs/[a]*"], regex: ERROR, ${ALL}`, ["fail: : F"]],
  [
    "textAnalyze",
    `collectorName: run, fileName: ls-stdout.txt, regex: x, ${ALL}`,
    ["pass: run: P"],
    { "run/shop/web/ls-stdout.txt": "x" },
  ],
  [
    "textAnalyze",
    `collectorName: run, fileName: "*/*/*", excludeFiles: [ls-stderr.txt], regex: x, ${ALL}`,
    ["warn: run: No matching files"],
    { "run/shop/web/ls-stderr.txt": "x" },
  ],
  ["textAnalyze", `fileName: "logs/*", regex: x, regexGroups: y, ${ALL}`, [/^error.*both `regex` and `regexGroups`/]],
  ["textAnalyze", `fileName: "log*", ignoreIfNoFiles: true, regex: x, ${ALL}`, [/^unmatched.*`ignoreIfNoFiles`/]],
  ["textAnalyze", `fileName: logs/*, ${ALL}`, ["fail: : Invalid analyzer"]],
  [
    "textAnalyze",
    `fileName: logs/*, regexGroups: 'code=(?P<Code>\\d+)', ${say("{{ .Code }}")}`,
    ["fail: : 503", "fail: : <no value>"],
  ],
  [
    "jsonCompare",
    `fileName: config/app.json, value: "1", ${say('{{ .size }} {{ printf "%.1f" .server.port }}')}`,
    ["fail: Json Compare: 1e+06 8080.0"],
  ],
  [
    "jsonCompare",
    `fileName: config/app.json, value: "1", outcomes: [{pass: {}}]`,
    ["fail: Json Compare: Invalid analyzer"],
  ],
  [
    "jsonCompare",
    `fileName: config/app.json, path: tags.a, value: "1", ${ALL}`,
    [/^error.*config\/app.json has no "tags.a"/],
  ],
  ["jsonCompare", `fileName: config/app.json, jsonPath: .tags, value: "1", ${ALL}`, [/^error.*braces/]],
  ["jsonCompare", `fileName: config/app.json, value: bare, ${ALL}`, [/^error/]],
  ["yamlCompare", `fileName: config/app.yaml, value: "1", ${say("{{ .server.port }}")}`, ["fail: : 8080"]],
  [
    "clusterResource",
    `kind: Deployment, namespace: shop, yamlPath: spec.replicas, ${say("{{ .Resource.metadata.name }} {{ .Value }}")}`,
    ["fail: : web 3", "fail: : idle 0"],
  ],
  [
    "clusterResource",
    `kind: Deployment, namespace: shop, ${say("F", ".status.readyReplicas < 3")}`,
    ["fail: : F", /^error.*null/],
  ],
  [
    "clusterResource",
    `kind: Deployment, ${WEB}, yamlPath: spec.replicas, ${say("F", "> 5")}`,
    ["fail: : Invalid analyzer"],
  ],
  [
    "clusterResource",
    `kind: Deployment, ${WEB}, yamlPath: spec.replicas, ${say("F", "> 5 or < 1")}`,
    ["unmatched: : no outcome holds"],
  ],
  ["clusterResource", `kind: Deployment, ${WEB}, yamlPath: a.b, ${ALL}`, ["fail: : YAML path provided is invalid"]],
  [
    "clusterResource",
    `kind: deployment, name: x, namespace: gone, ${ALL}`,
    ["fail: : deployment x in namespace gone does not exist"],
  ],
  ["clusterResource", `kind: Node, name: x, ${ALL}`, ["fail: : Node x does not exist"]],
  ["clusterResource", `kind: Node, name: a, ${ALL}`, ["pass: : P"]],
  ["clusterResource", `kind: Service, ${ALL}`, [/^unchecked.*services were not collected/]],
  [
    "clusterResource",
    `kind: Service, ${ALL}`,
    ["fail: : no Service exists"],
    { "cluster-resources/services/shop.json": list() },
  ],
  [
    "clusterResource",
    `kind: Ingress, ${ALL}`,
    ["pass: : P", /^error.*forbidden/],
    { "cluster-resources/ingress-errors.json": { other: "forbidden" } },
  ],
  ["clusterResource", `kind: Dployment, ${ALL}`, [/^error.*no kind called/]],
  [
    "expression",
    `each: "[1, null, 3]", ${say("{{ .Value }}", "> 2")}`,
    [/^unmatched/, /^error/, "fail: Expression: 3"],
  ],
  ["expression", `each: "[]", ${ALL}`, [/^unmatched.*empty list/]],
  ["expression", `each: "1", ${ALL}`, [/^error.*must give a list/]],
  ["expression", `value: "1", each: "[1]", ${ALL}`, [/^error.*either/]],
  [
    "kurlSpec",
    say("{{ .Installer.Name }}"),
    ["fail: kURL Installer: new"],
    { [INSTALLERS]: [installer({}, "new", "2025-01-01T00:00:00Z"), installer({})] },
  ],
  ["kurlSpec", ALL, [/^warn.*not provisioned with kURL/], WITHOUT_KURL],
  [
    "kurlSpec",
    "outcomes: [{fail: {when: not weave}}, {pass: {when: absent, message: P}}]",
    ["pass: kURL Installer: P"],
    WITHOUT_KURL,
  ],
  [
    "kurlSpec",
    ALL,
    [/^error.*forbidden/],
    {
      [INSTALLERS]: undefined,
      "cluster-resources/custom-resources/custom-resources-errors.json": { "installers.cluster.kurl.sh": "forbidden" },
    },
  ],

  [
    "postgres",
    `collectorName: db, ${say("F", "connected == false")}`,
    ["fail: db: F refused"],
    { "postgres/db.json": { error: "refused" } },
  ],
  ["postgres", say("F"), ["fail: postgres: F"], { "postgres/postgres.json": { error: "refused" } }],
  ["redis", say("F", "connected == false"), ["fail: redis: F"], { "redis/redis.json": { error: "refused" } }],
  ["cephStatus", ALL, ["warn: Ceph Status: W"]],
  ["cephStatus", "namespace: other", [/^unchecked.*other\/ceph\/status.json/], { [DEFINITIONS]: undefined }],
  [
    "cephStatus",
    "namespace: rook-ceph",
    [
      "fail: Ceph Status: Ceph status is HEALTH_ERR\n1/3 OSDs up\nOSD disk is nearly full\nPG storage usage is 85.7%\nOSD_DOWN: 2 down",
    ],
    {
      "ceph/status.json": {
        health: { status: "HEALTH_ERR", checks: { OSD_DOWN: { summary: { message: "2 down" } } } },
        osdmap: { osdmap: { num_osds: 3, num_up_osds: 1, nearfull: true } },
        pgmap: { bytes_total: 7, bytes_used: 6 },
      },
    },
  ],
  [
    "certificates",
    "checkName: C, outcomes: [{pass: {message: P}}, {warn: {when: notAfter < Today + 30 days, message: W}}, {fail: {when: x, message: F}}]",
    ["fail: C: a F", "warn: C: b W in 30 days", "pass: C: c P"].map(
      (start) => `${start}, obtained from ca configmap within shop namespace`,
    ),
    certificates(
      { certificate: "a" },
      { certificate: "b", isValid: true, notAfter: inDays(3) },
      { certificate: "c", isValid: true, notAfter: inDays(31) },
    ),
  ],
  ["certificates", ALL, [/^error.*notAfter` is not a time/], certificates({ isValid: true, notAfter: "soon" })],

  [
    "goldpinger",
    "",
    [
      'fail: Ping from "a" pod to "t" pod failed: Ping error: timeout',
      'warn: Missing ping results for "t" pod: Ping result for "t" pod from "b" pod is missing',
    ],
    {
      "goldpinger/check_all.json": {
        hosts: [{ podName: "t" }],
        responses: { b: {}, a: { response: { podResults: { t: { error: "timeout" } } } } },
      },
    },
  ],
  ["weaveReport", "reportFileGlob: none/*", [/^unchecked/]],
  [
    "weaveReport",
    "reportFileGlob: weave/*/*",
    [
      "warn: Available Pod IPs: 85 of 100 total available IPs have been assigned",
      "warn: Pending IP Allocation: Waiting for IPs to become available",
      'warn: Weave Inter-Node Connections: Connection from b to c protocol is "sleeve", not fastdp',
    ],
    {
      "weave/b/report.json": {
        IPAM: { ActiveIPs: 85, RangeNumIPs: 100, PendingAllocates: ["x"] },
        Router: {
          NickName: "b",
          Connections: [
            { Info: "cannot connect to ourself" },
            { Info: "sleeve 1:2(c)", State: "established", Attrs: { name: "sleeve" } },
          ],
        },
      },
    },
  ],
  [
    "weaveReport",
    "reportFileGlob: weave/*/*",
    [/Connection from b to peer is failed/],
    { "weave/b/report.json": { Router: { NickName: "b", Connections: [{ State: "failed" }] } } },
  ],
  ["longhorn", "namespace: other", [/^unmatched/]],
  [
    "longhorn",
    "",
    [
      "warn: Longhorn Node Schedulable: HIDDEN: Node schedulable status not found",
      "warn: Longhorn Replica: i: Longhorn replica i failed at noon",
      'warn: Longhorn Engine: i: Longhorn engine i current status "stopped", should be "running"',
      "warn: Longhorn Volume Replica Corruption: v: Replica corruption detected",
      /^warn: Longhorn volume with low replicas: Longhorn volume v has less than two/,
    ],
    {
      [`${LONGHORN}/nodes/b.yaml`]: "objectmeta:\n  name: ***HIDDEN***\n",
      [`${LONGHORN}/replicas/a.yaml`]: instance("running", "running", "noon"),
      [`${LONGHORN}/replicas/b.yaml`]: instance("running", "running"),
      [`${LONGHORN}/engines/a.yaml`]: instance("running", "stopped"),
      [`${LONGHORN}/volumes/v.yaml`]: { objectmeta: { name: "v" }, spec: { numberofreplicas: 1 } },
      [`${LONGHORN}/volumes/v/replicachecksums/a`]: "1  /a/disk.img\n",
      [`${LONGHORN}/volumes/v/replicachecksums/b`]: "2  /b/disk.img\n",
      [`${LONGHORN}/volumes/w.yaml`]: { objectmeta: { name: "w" }, spec: { numberofreplicas: 2 } },
      [`${LONGHORN}/volumes/w/replicachecksums/a`]: "1  /a/disk.img\n",
      [`${LONGHORN}/volumes/w/replicachecksums/b`]: "1  /b/disk.img\n",
    },
  ],
  [
    "velero",
    "",
    [
      "warn: Backup Repository n1: Backup Repository [n1] is in phase New",
      "pass: At least 1 Backup Repository configured: Found 2 backup repositories configured and 1 Ready",
      "warn: Velero logs for pod [velero/logs/node-agent-1/a.log]: Found 'permission denied' in node-agent* pod log file(s)",
      "pass: Velero Logs analysis for kind [node-agent*]: Found 2 log files",
      "fail: Backup n0: Backup n0 phase is PartiallyFailed",
      "pass: Velero Backups: Found 1 backups",
      /^warn: Backup Storage Location n0/,
      /^warn.*but none are available/,
      "warn: Delete Backup Requests summary: Found 1 delete backup requests in progress",
      "pass: Pod Volume Backups: Found 1 pod volume backups",
      "fail: Restore n0: Restore n0 phase is Failed",
      "warn: Velero Status: Velero setup is not entirely healthy",
    ],
    {
      [veleroFile("backuprepositories")]: phased("Ready", "New"),
      [veleroFile("backups")]: phased("PartiallyFailed"),
      [veleroFile("backupstoragelocations")]: phased("Unavailable"),
      [veleroFile("deletebackuprequests")]: phased("InProgress"),
      [veleroFile("podvolumebackups")]: phased("Completed"),
      [veleroFile("restores")]: phased("Failed"),
      "velero/logs/node-agent-1/a.log": "error: permission denied",
      "velero/logs/node-agent-1/b.log": "well",
    },
  ],
  [
    "velero",
    "",
    [/^pass: At least 1 Restic Repository/, /^pass/, "pass: Velero Status: Velero setup is healthy"],
    {
      "cluster-resources/deployments/velero.json": veleroWith("velero:v1.9.0"),
      [veleroFile("resticrepositories")]: phased("Ready"),
      [veleroFile("backupstoragelocations")]: phased("Available"),
    },
  ],
  [
    "velero",
    "",
    [/^error.*has no version as its tag/],
    { "cluster-resources/deployments/velero.json": veleroWith("velero:latest") },
  ],
  ["velero", "", [/^error.*no Deployment/], { "cluster-resources/deployments/velero.json": list() }],
];

test.each(TABLE.map(([kind, settings, want, files]) => ({ kind, settings, want, files })))(
  "$kind: $settings",
  async ({ kind, settings, want, files }) => {
    const lines = want.map((line) => (line instanceof RegExp ? expect.stringMatching(line) : line));
    expect(titled(await run(kind, `{${settings}}`, { files }))).toEqual(lines);
  },
);

const ended = (terminated) => ({ state: { terminated } });
const waiting = (reason, last) => ({ state: { waiting: { reason } }, lastState: { terminated: last } });
const init = (...initContainerStatuses) =>
  pod("p", "Pending", [], { initContainerStatuses }, { spec: { initContainers: [{ restartPolicy: "Always" }, {}] } });
const condition = (type, status, message) => ({ conditions: [{ type, status, message }] });

test.each([
  ["Completed ExitCode:0 true", pod("p", "Succeeded", [ended({ reason: "Completed" })])],
  ["Running None false", pod("p", "Running", [{ state: { running: {} } }])],
  ["Evicted low disk false", pod("p", "Failed", [], { reason: "Evicted", message: "low disk" })],
  ["Signal:9 None false", pod("p", "Running", [ended({ signal: 9 })])],
  ["A ExitCode:2ExitCode:1 false", pod("p", "Running", [waiting("A", { exitCode: 1 }), waiting("B", { exitCode: 2 })])],
  ["NotReady ExitCode:0 false", pod("p", "Running", [ended({ reason: "Completed" }), RUNNING])],
  [
    "Running ExitCode:0 false",
    pod("p", "Running", [ended({ reason: "Completed" }), RUNNING], condition("Ready", "True")),
  ],
  ["Pending no nodes false", pod("p", "Pending", [], condition("PodScheduled", "False", "no nodes"))],
  ["Init:1/2 None false", init(RUNNING, waiting("PodInitializing"))],
  ["Init:ExitCode:3 None false", init(ended({}), ended({ exitCode: 3 }))],
  ["Init:BackOff why false", init(waiting("BackOff", { message: "why" }))],
  [
    "Terminating None false",
    {
      ...pod("p", "Running", [RUNNING]),
      metadata: { name: "p", namespace: "shop", deletionTimestamp: "2025-01-01T00:00:00Z" },
    },
  ],
])("a pod's reason, message and health: %s", async (want, one) => {
  const message = "{{ .Status.Reason }} {{ .Status.Message }}";
  const outcomes = [{ pass: { when: "== Healthy", message } }, { fail: { message } }];
  const [result] = await run("clusterPodStatuses", { outcomes }, { files: { [PODS]: list(one) } });
  expect(`${result.message} ${result.status === "pass"}`).toBe(want);
});

test.each([
  ["{{ .ObjectMeta.Name }} {{ .Kind }} {{ .Labels.app }} {{ .Generation }}", "p Pod web 0"],
  [
    "{{ range .Spec.Containers }}{{ .Image }} {{ range .Ports }}{{ .ContainerPort }}{{ .Name }}{{ end }}{{ end }}",
    "web:1 80",
  ],
  ['{{ .CreationTimestamp.Format "2006" }} {{ .Status.StartTime }} {{ .Spec.Priority }}', "2025 <nil> 5"],
  [
    "{{ toJson (index .Spec.Containers 0).Ports }} {{ (index .Spec.Volumes 0).Projected.Sources }}",
    '[{"containerPort":80}] [{a}]',
  ],
  ["{{ .Spec.Containers | len }} {{ (index .Spec.Containers 0).Resources }}", "1 {map[] map[] []}"],
])("a template sees a pod as Go's struct: %s", async (message, want) => {
  const metadata = { name: "p", namespace: "shop", labels: { app: "web" }, creationTimestamp: "2025-03-01T00:00:00Z" };
  const containers = [{ image: "web:1", ports: [{ containerPort: 80 }] }];
  const files = {
    [PODS]: list({
      metadata,
      spec: { containers, priority: 5, volumes: [{ projected: { sources: [{ name: "a" }] } }] },
    }),
  };
  expect(brief(await run("clusterPodStatuses", { outcomes: [{ pass: { message } }] }, { files }))).toEqual([
    `pass: ${want}`,
  ]);
});

const label = (key, value = "") => ({ labels: { [key]: value } });
const provider = (providerID) => ({ spec: { providerID } });

test.each([
  [["eks"], provider("aws:///a")],
  [[], { ...provider("aws:///a"), ...label("node-role.kubernetes.io/control-plane") }],
  [["gke"], provider("gce://a")],
  [["digitalocean"], provider("digitalocean://a")],
  [["ibm"], provider("ibm://a")],
  [["kind"], provider("kind://a")],
  [["aks"], label("kubernetes.azure.com/role")],
  [["oke"], label("oci.oraclecloud.com/fault-domain")],
  [["minikube"], label("minikube.k8s.io/version")],
  [["microk8s"], label("microk8s.io/cluster", "true")],
  [[], label("kurl.sh/cluster", "false")],
  [["k3s"], label("beta.kubernetes.io/instance-type", "k3s")],
  [["tanzu"], label("run.tanzu.vmware.com/kubernetesDistributionVersion")],
  [["embedded-cluster", "k0s"], { labels: { "node.k0sproject.io/role": "", "kots.io/embedded-cluster-role": "" } }],
  [["rke2"], { annotations: { "rke2.io/node-args": "[]" } }],
  [["docker-desktop"], { nodeInfo: { osImage: "Docker Desktop" } }],
])("recognizes %j", async (names, signs) => {
  const files = { [NODES]: list(node("a", {}, signs)) };
  expect(await holds("distribution", {}, `. == ${JSON.stringify(names)}`, { files })).toBe(true);
});

describe("among manifests", () => {
  const typed = (kind, one) => ({ apiVersion: "v1", kind, ...one });
  const documents = memoryDocuments({
    objects: [
      typed("Node", node("a")),
      typed("APIResourceList", { groupVersion: "apps.openshift.io/v1", resources: [] }),
      typed("Secret", object("pull", { data: { ".dockerconfigjson": btoa('{"auths": {"example.com": {}}}') } })),
      typed("Secret", object("database", { stringData: { host: "db" } })),
      typed("Pod", pod("web", "Running", [RUNNING])),
    ],
  });

  test.each([
    ["distribution", say("F", "== openshift"), "fail: F"],
    ["nodeResources", say("F", "count() == 1"), "fail: F"],
    ["clusterPodStatuses", say("{{ .Status.Message }}", "== Healthy"), "fail: None"],
    ["secret", `secretName: database, namespace: shop, key: host, ${ALL}`, "pass: P"],
    ["secret", `secretName: database, namespace: shop, key: port, ${ALL}`, "fail: F"],
    ["secret", `secretName: other, namespace: shop, ${ALL}`, "fail: F"],
    ["configMap", `configMapName: a, namespace: shop, ${ALL}`, /^error.*not collected/],
    ["imagePullSecret", `registryName: example.com, ${ALL}`, "pass: P"],
    ["imagePullSecret", `registryName: example.org, ${ALL}`, "fail: F"],
    ["clusterVersion", ALL, /^error.*cluster_version.json/],
  ])("%s: %s", async (kind, settings, want) => {
    expect(brief(await run(kind, `{${settings}}`, { documents })).join("\n")).toMatch(want);
  });
});
