// Large made-up bundles, and the floor of reading every file of one and parsing the JSON.
import { scratchPath, times, write } from "./measure.js";

const PODS_A_NAMESPACE = 500;
const PODS_A_NODE = 25;
const PODS_A_DEPLOYMENT = 5;

const container = (name) => ({
  name,
  image: `registry.example.com/shop/${name}:2.4.1`,
  env: times(16, (index) => ({ name: `SETTING_${index}`, value: `value-${index}` })),
  volumeMounts: times(6, (index) => ({ name: `volume-${index}`, mountPath: `/mnt/volume-${index}`, readOnly: true })),
  resources: { requests: { cpu: "100m", memory: "128Mi" }, limits: { memory: "256Mi" } },
});

function pod(namespace, index, nodeName) {
  const isFailing = index === 0;
  const state = isFailing
    ? { waiting: { reason: "CrashLoopBackOff" } }
    : { running: { startedAt: "2025-06-02T09:00:00Z" } };
  const names = ["app", "proxy", "metrics"];
  return {
    metadata: {
      name: `web-${index}`,
      namespace,
      labels: Object.fromEntries(
        times(8, (n) => [`example.com/label-${n}`, `${Math.floor(index / PODS_A_DEPLOYMENT)}`]),
      ),
    },
    spec: {
      nodeName,
      containers: names.map(container),
      volumes: times(6, (n) => ({ name: `volume-${n}`, configMap: { name: `config-${n}` } })),
    },
    status: {
      phase: "Running",
      conditions: ["Initialized", "Ready", "PodScheduled"].map((type) => ({ type, status: "True" })),
      containerStatuses: names.map((name) => ({ name, ready: !isFailing, restartCount: isFailing ? 4 : 0, state })),
    },
  };
}

export function makeBundle(name, pods) {
  const nodes = times(pods / PODS_A_NODE, (index) => ({
    metadata: { name: `node-${index}` },
    status: { capacity: { memory: "32Gi" } },
  }));
  write(`${name}/cluster-resources/nodes.json`, { kind: "NodeList", items: nodes });
  let placed = 0;
  for (const namespace of times(pods / PODS_A_NAMESPACE, (index) => `shop-${index}`)) {
    write(`${name}/cluster-resources/deployments/${namespace}.json`, {
      kind: "DeploymentList",
      items: times(PODS_A_NAMESPACE / PODS_A_DEPLOYMENT, (index) => ({
        metadata: { name: `web-${index}`, namespace },
        spec: { selector: { matchLabels: { "example.com/label-0": `${index}` } } },
      })),
    });
    write(`${name}/cluster-resources/pods/${namespace}.json`, {
      kind: "PodList",
      items: times(PODS_A_NAMESPACE, (index) => pod(namespace, index, `node-${placed++ % nodes.length}`)),
    });
    write(
      `${name}/logs/${namespace}.log`,
      times(10_000, (index) => `level=info request=${index * 7717} status=200 path=/cart`).join("\n"),
    );
  }
  return scratchPath(name);
}

export const specOf = (name, analyzers) =>
  write(name, { apiVersion: "troubleshoot.sh/v1beta2", kind: "Preflight", spec: { analyzers } });

export const FLOOR = `const fs = require("fs");
for (const name of fs.readdirSync(process.argv[1], { recursive: true }).filter((file) => file.includes("."))) {
  const text = fs.readFileSync(process.argv[1] + "/" + name, "utf8");
  if (name.endsWith(".json")) JSON.parse(text);
}`;
