import { memoryDocuments } from "../../../src/sources/memory.js";

export const CURSOR = "‸";

/** A file, and the offset at which its text had the cursor. */
export const withCursor = (text, name = "spec.yaml") => [
  { name, text: text.replace(CURSOR, "") },
  text.indexOf(CURSOR),
];

export const indented = (text, width) => text.replace(/^(?=.)/gm, " ".repeat(width));

export const spec = (analyzers) =>
  `apiVersion: troubleshoot.sh/v1beta2\nkind: Preflight\nmetadata: {name: checks}\nspec:\n  analyzers:\n${indented(analyzers, 4)}\n`;

export const when = (analyzer, condition, settings = "") =>
  spec(
    `- ${analyzer}:\n${settings && `${indented(settings, 4)}\n`}    outcomes:\n      - fail:\n          when: ${condition}\n          message: no`,
  );

export const value = (expression) =>
  spec(`- expression:\n    value: ${expression}\n    outcomes:\n      - pass: {message: fine}`);

export const inSecret = (text) =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  labels: {troubleshoot.sh/kind: preflight}\nstringData:\n  preflight.yaml: |\n${indented(text, 4)}`;

export const LIBRARY = {
  name: "library.yaml",
  text: `apiVersion: kwhen/v1
kind: RuleLibrary
spec:
  functions:
    - name: restarts
      doc: How often a Pod was restarted.
      input: Pod
      params: [{name: least, type: number}]
      body: .status.containerStatuses | count(.restartCount >= least)
  analyzers:
    - name: stablePods
      doc: No Pod restarts.
      settings: [{name: most, type: number, default: 3, doc: The limit.}]
      each: resources('Pod')
      outcomes:
        - fail: {when: restarts(most) > 0, message: "over {{ .most }}"}
        - pass: {message: stable}
`,
};

export const CLASS = `apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  infrastructure: {templateRef: {apiVersion: x.io/v1, kind: XClusterTemplate, name: a}}
  controlPlane: {templateRef: {apiVersion: x.io/v1, kind: XControlPlaneTemplate, name: b}}
  variables:
    - name: proxy
      required: true
      schema: {openAPIV3Schema: {type: object, properties: {host: {type: string, description: Its address.}}}}
  patches:
    - name: first
      enabledIf: '{{ if .proxy }}true{{ end }}'
      definitions:
        - selector: {apiVersion: x.io/v1, kind: XClusterTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches:
            - {op: add, path: /spec/a, valueFrom: {variable: proxy.host}}
            - {op: add, path: /spec/b, valueFrom: {expression: proxy.host | upper}}
            - {op: add, path: /spec/c, valueFrom: {template: '{{ index . "proxy" | toJson }}'}}
`;

const pod = (name, namespace, phase, restartCount) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, namespace, labels: { app: name, "example.com/tier": "front" } },
  spec: { containers: [{ name: "main", env: [{ name: "DB_PASSWORD", value: "hunter2hunter2" }] }] },
  status: { phase, containerStatuses: [{ name: "main", restartCount, ready: phase === "Running" }] },
});

const node = (name, memory) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { pool: "large" } },
  status: { capacity: { memory, cpu: "4" } },
});

export const documents = () =>
  memoryDocuments({
    objects: [
      pod("web", "shop", "Running", 0),
      pod("db", "data", "Pending", 9),
      node("one", "16Gi"),
      node("two", "4Gi"),
      {
        apiVersion: "apps/v1",
        kind: "Deployment",
        metadata: { name: "cart", namespace: "shop" },
        status: { readyReplicas: 2 },
      },
      {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name: "key", namespace: "shop" },
        data: { token: btoa("opensesame99") },
      },
    ],
    files: { "logs/app.log": "started" },
  });
