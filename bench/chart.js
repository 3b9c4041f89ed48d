// How the time of `kwhen chart` grows with the fleet: 1,000 Clusters against 100, each with 20 proxies.
import assert from "node:assert";
import { compareCharts, resolveCharts } from "kwhen";
import { measureCalls, printRatios } from "./measure.js";

const PROXIES = 20;

const VERSION_RULES = [
  "versionMap: {v1.32+: 3.0.0, v1.30-v1.31: 2.0.0, v1.20-v1.29: 1.0.0}",
  `versionExpression: "if kubernetes >= 1.31 then '2.0.0' else '1.0.0'"`,
  `versionTemplate: '{{ if versionGeq .ControlPlane.spec.version "1.31" }}2.0.0{{ else }}1.0.0{{ end }}'`,
  "version: 1.0.0",
];

const proxy = (index) => `
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: addon-${index}}
spec:
  clusterSelector: {matchLabels: {fleet: edge}}
  repoURL: https://charts.example.com
  chartName: addon-${index}
  ${VERSION_RULES[index % VERSION_RULES.length]}
  valuesTemplate: |
    name: {{ .Cluster.metadata.name }}
    replicas: {{ .ControlPlane.spec.replicas }}
    pods: {{ .Cluster.spec.clusterNetwork.pods.cidrBlocks | toJson }}
`;

const cluster = (index) => `
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: edge-${index}, labels: {fleet: edge}}
spec:
  clusterNetwork: {pods: {cidrBlocks: [10.${index % 256}.0.0/16]}}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: edge-${index}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: edge-${index}}
spec: {version: v1.${28 + (index % 6)}.3, replicas: 3}
`;

const file = (name, count, write) => ({
  name,
  text: Array.from({ length: count }, (_, index) => write(index)).join("---"),
});

function resolving(clusters) {
  const sources = [file("proxies.yaml", PROXIES, proxy), file("clusters.yaml", clusters, cluster)];
  return () => assert.equal(resolveCharts(sources).releases.filter(({ error }) => !error).length, clusters * PROXIES);
}

function comparing(clusters) {
  const sources = [file("proxies.yaml", PROXIES, proxy), file("clusters.yaml", clusters, cluster)];
  const baseline = [file("old.yaml", PROXIES, (index) => proxy(index).replace("replicas:", "size:"))];
  return () => assert.equal(compareCharts(sources, baseline).changes.length, clusters * PROXIES);
}

printRatios("Choosing charts", measureCalls({ "100 Clusters": resolving(100), "1,000 Clusters": resolving(1000) }));
printRatios(
  "Charts against a baseline",
  measureCalls({ "100 Clusters": comparing(100), "1,000 Clusters": comparing(1000) }, 3),
);
