// Where Troubleshoot itself accepts less than kwhen, or answers otherwise. An analyzer that is not here is not in it.
import type { Check } from "./check.js";
import type { SettingAdvice } from "./lint-notes.js";
import type { Outcome } from "./outcome.js";

export interface StockAnalyzer {
  /** Of kwhen's shorthands, those that Troubleshoot reads too. */
  readonly when?: RegExp;
  /** How to write one. */
  readonly example?: string;
  /** Conditions of its own that are names in the language. */
  readonly words?: readonly string[];
  readonly rendersWhen?: boolean;
  /** What it does with an outcome in place of what kwhen does, as the end of "Troubleshoot ...". */
  differsIn?(outcome: Outcome, check: Check): string | false;
  differsAt?(check: Check): Omit<SettingAdvice, "hint"> | false;
}

const OP = "(?:={1,3}|[<>]=?)";
const EQ = "={1,3}";
const OP_OR_NE = `(?:${OP}|!==?)`;
const EQ_OR_NE = `(?:${EQ}|!==?)`;
const GO_OP = "(?:==?|!=|[<>]=?)";
const WORD = String.raw`\S+`;

/** Nearly all its analyzers split a condition at single spaces. */
const reads = (example: string, ...forms: string[]): StockAnalyzer => ({
  example,
  when: new RegExp(`^(?:${forms.join("|")})$`),
});

const isNegation = ({ when }: Outcome): boolean => when.includes("!=");
const hasVerdict = ({ outcomes }: Check, wanted: string): boolean => outcomes.some(({ verdict }) => verdict === wanted);

const TERM = String.raw`(?:[<>]=?|==?|!=?)? *(?:\d+\.\d+\.\d+(?:[-+][\w.+-]+)?|\d+(?:\.\d+|\.x)?\.x)`;
const REPLICAS = reads("< 2", `${OP} ${WORD}`, "absent");
const DATABASE = reads("version < 15.0.0", `connected ${EQ_OR_NE} ${WORD}`, `version ${GO_OP} ${WORD}`);
const LOOSE_DATABASE = reads("version < 15.0.0", `${WORD} (?:${OP_OR_NE}|~>) ${WORD}`);
const IMAGES = reads("missing > 0", `${WORD} ${OP} ${WORD}`);
const CERTIFICATES = reads("notAfter < Today + 30 days", String.raw`notAfter < Today \+ \d+ days`);
const JSON_COMPARE: StockAnalyzer = {
  differsAt: ({ node }) =>
    /\?\(.*[<>=] *\d+ *\)/.test(node.get("jsonPath").spelling.slice(0, 1000)) && {
      at: ["jsonPath"],
      message: "cannot compare with an integer in a filter",
    },
};

const TEXT: StockAnalyzer = {
  ...reads("Minor < 19", String.raw`\w+`, `${WORD} ${OP} ${WORD}`, String.raw`${WORD} !==? [+-]?\d+`),
  differsIn: (outcome) =>
    /!==? [+-]?\d+$/.test(outcome.when)
      ? "never finds a group `!=` a number"
      : /= (["']).+\1$/.test(outcome.when) && "takes the quotes for part of the text",
};

const KEYED: StockAnalyzer = {
  differsAt: (check) =>
    !hasVerdict(check, "fail") && { at: [], message: "crashes if it is missing and there is no fail outcome" },
};

const RESOURCE_KINDS = `deployment daemonset statefulset replicaset pod job service ingress networkpolicy resourcequota
  configmap persistentvolumeclaim pvc`.split(/\s+/);
const CLUSTER_KINDS = `persistentvolume pv namespace node storageclass validatingwebhookconfiguration
  mutatingwebhookconfiguration`.split(/\s+/);

const CLUSTER_RESOURCE: StockAnalyzer = {
  ...reads("< 2", String.raw`\w+`, `(?:${WORD} )?${OP_OR_NE} ${WORD}`),
  differsIn(outcome, check) {
    const { verdict, when, message } = outcome;
    if (check.settings.regexGroups) return TEXT.differsIn!(outcome, check);
    if (message.includes("{{") && check.rules?.template) return "shows this message as it is written";
    if (!/^\s*[<>=!]/.test(when)) return false;
    return verdict === "warn"
      ? "crashes on a comparison in a warn outcome"
      : /\dm\s*$/.test(when) && "rounds quantities up to whole units";
  },
  differsAt({ node, settings }) {
    const kind = node.get("kind").spelling.toLowerCase();
    if (![...RESOURCE_KINDS, ...CLUSTER_KINDS].includes(kind)) {
      return { at: ["kind"], message: "does not know this kind" };
    }
    if (!settings.name) return { at: [], message: "judges one object only, and needs its `name`" };
    if (CLUSTER_KINDS.includes(kind) && !settings.clusterScoped) {
      return { at: ["kind"], message: "finds this kind only with `clusterScoped: true`" };
    }
    return (
      /[^\\]\$$/.test(node.get("regex").spelling) && {
        at: ["regex"],
        message: "ends the text with a line break, before which `$` does not match",
      }
    );
  },
};

const IN_CLUSTER: Readonly<Record<string, StockAnalyzer>> = {
  clusterVersion: {
    ...reads(">= 1.26.0 < 1.30.0", String.raw`${TERM}(?: +(?:\|\| +)?(?! )${TERM})*`),
    differsIn: ({ when }) =>
      /!=? *[\d.]+x/.test(when)
        ? "never finds a version `!=` a series"
        : when.includes(".x.x") && "reads `1.x.x` as 1.0.x",
  },
  storageClass: {},
  ingressClass: {},
  customResourceDefinition: {},
  ingress: {},
  secret: KEYED,
  configMap: KEYED,
  imagePullSecret: { differsAt: () => ({ at: [], message: "gives an error whenever the bundle has a pull secret" }) },
  deploymentStatus: REPLICAS,
  statefulsetStatus: {
    ...REPLICAS,
    differsAt: ({ settings, outcomes }) =>
      Boolean(settings.name) &&
      outcomes.length === 0 && { at: ["name"], message: "crashes if it is missing and there are no outcomes" },
  },
  jobStatus: {
    ...reads("failed > 0", `${WORD} ${OP} ${WORD}`),
    differsAt: ({ settings, node }) =>
      !settings.name &&
      Boolean(settings.namespace) &&
      node.get("namespaces").items().length === 0 && {
        at: ["namespace"],
        message: "reports this namespace, and then all of them",
      },
  },
  replicasetStatus: reads("ready < 2", `${WORD} ${OP} ${WORD}`),
  clusterPodStatuses: reads("!= Healthy", `${EQ_OR_NE} ${WORD}`),
  clusterContainerStatuses: reads("== OOMKilled", `${EQ_OR_NE} ${WORD}`),
  containerRuntime: {
    ...reads("== containerd", `${EQ_OR_NE} ${WORD}`),
    differsIn: (outcome) => isNegation(outcome) && "never finds a runtime `!=` a name",
  },
  distribution: {
    ...reads("== eks", String.raw`(?:${EQ_OR_NE} )?[\w-]+`),
    differsIn: ({ when }) => /tanzu/i.test(when) && "never recognizes Tanzu",
  },
  nodeResources: {
    ...reads(
      "min(memoryCapacity) < 8Gi",
      String.raw`(?:${WORD}\s+)?${OP}\s+${WORD}`,
      String.raw`nodeCondition\S+\s+!==?\s+${WORD}`,
    ),
    differsIn: (outcome) => isNegation(outcome) && "reads this `!=` as `==`",
    differsAt({ node }) {
      const keys = node
        .get("filters")
        .fields()
        .map(({ key }) => String(key));
      const isDropped = keys.includes("taint") && keys.some((key) => /Architecture|Capacity|Allocatable/.test(key));
      return (
        isDropped && {
          at: ["filters", "taint"],
          message: "drops the filters on architecture and amounts beside a taint",
        }
      );
    },
  },
  textAnalyze: TEXT,
  yamlCompare: {},
  jsonCompare: JSON_COMPARE,
  postgres: DATABASE,
  mysql: { ...DATABASE, differsIn: ({ verdict }) => verdict === "warn" && "crashes on a warn outcome here" },
  mssql: LOOSE_DATABASE,
  redis: DATABASE,
  clickhouse: LOOSE_DATABASE,
  s3Status: DATABASE,
  cephStatus: reads("< HEALTH_OK", String.raw`(?:${OP} )?\w+`),
  velero: {},
  longhorn: {},
  registryImages: IMAGES,
  weaveReport: {},
  sysctl: reads("vm.swappiness > 10", String.raw`${WORD}\s+${OP}\s.+`),
  clusterResource: CLUSTER_RESOURCE,
  certificates: CERTIFICATES,
  goldpinger: {},
  event: { differsIn: ({ when }) => !when && "gives an error for an outcome without `when`" },
  nodeMetrics: reads("pvcUsedPercentage >= 80", `${WORD} ${OP_OR_NE} ${WORD}`),
  http: {},
};

/** It takes `7.5G`, but no fraction of a binary unit. */
const SIZE = String.raw`(?!\d*\.\d+[A-Z]i$)${WORD}`;
const STATUSES = "tcpPortStatus udpPortStatus tcpLoadBalancer httpLoadBalancer tcpConnect subnetAvailable certificate";

const ON_HOSTS: Readonly<Record<string, StockAnalyzer>> = {
  ...Object.fromEntries(STATUSES.split(" ").map((kind) => [kind, {}])),
  cpu: {
    ...reads("count < 2", `(?:${WORD} )?${OP_OR_NE} ${WORD}`, String.raw`(?:\w+ )?[A-Za-z]+ ${WORD}`),
    differsIn: ({ when }) => /x86-64-v[34]/i.test(when) && "asks for the flag `lzcnt`, which no Linux host has",
  },
  memory: reads("< 8Gi", `${OP} ${SIZE}`),
  diskUsage: reads("available < 10Gi", `${WORD} ${OP} ${SIZE}`),
  hostOS: {
    ...reads("rhel >= 8 && < 9", String.raw`${WORD} ${GO_OP} ${WORD}(?: (?:&&|\|\|) ${GO_OP} ${WORD})*`),
    differsIn: ({ when }) =>
      /^[^\s-]+(?:-[^\s-]+){2,}-kernel/.test(when) && "never matches a platform with a hyphen in its name",
  },
  time: {
    ...reads("timezone != UTC", `timezone (?:${EQ}|!=) ${WORD}`, `ntp ${EQ} ${WORD}`),
    differsIn: ({ when }) => /^timezone \S+ .*[a-z]/.test(when) && "compares the zone in upper case only",
  },
  blockDevices: reads("sd[b-z] >= 1", `${WORD} ${OP} ${WORD}`),
  hostServices: reads("firewalld = active", `${WORD} (?:==?|!=|<>) ${WORD}`),
  systemPackages: { rendersWhen: true },
  filesystemPerformance: { ...reads("p99 < 10ms", `${WORD} ${OP} ${WORD}`), words: ["fileNotCollected"] },
  kernelModules: reads("overlay != loaded,loadable", `${WORD} (?:==?|!=|<>) ${WORD}`),
  kernelConfigs: {
    differsIn: ({ message }) =>
      message.replaceAll("{{ .ConfigsNotFound }}", "").includes(".ConfigsNotFound") &&
      "fills in `{{ .ConfigsNotFound }}` only with these spaces",
  },
  sysctl: reads("vm.swappiness > 10", String.raw`${WORD}\s+${OP}\s.+`),
  http: {},
  ipv4Interfaces: reads("count == 0", `count ${OP} ${WORD}`),
  subnetContainsIP: reads("true", "true", "false"),
  networkNamespaceConnectivity: {},
  registryImages: IMAGES,
  certificatesCollection: CERTIFICATES,
  textAnalyze: TEXT,
  jsonCompare: JSON_COMPARE,
};

export function stockAnalyzer({ item, analyzer }: Check): StockAnalyzer | undefined {
  const table = item.scope === "host" ? ON_HOSTS : IN_CLUSTER;
  return Object.hasOwn(table, analyzer.kind) ? table[analyzer.kind] : undefined;
}
