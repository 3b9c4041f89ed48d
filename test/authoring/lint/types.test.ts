import { expect, test } from "vitest";
import { analyze, lint, memoryDocuments } from "../../../src/index.js";
import { PROXY } from "../../rules/support.js";
import { kwhen } from "../../support/cli.js";
import { analyzerOf, brief, findings, specOf } from "./support.js";

const PODS = "expression: {each: resources('Pod')}";
const SERVICES = "expression: {each: resources('Service')}";
const DEPLOYMENTS = "clusterResource: {kind: Deployment, yamlPath: 'spec.template.spec.containers.[0]'}";

test.each([
  [PODS, ".spec.hostNetwrok"],
  [DEPLOYMENTS, ".securityContext.priviliged"],
  [DEPLOYMENTS, "resource.spec.replica > 1"],
  ["nodeResources", "any(.status.nodeInfo.archtecture == 'arm64')"],
  ["clusterPodStatuses", ".spec.hostNetwrok and true"],
  ["clusterContainerStatuses", ".restartCont > 1 and true"],
  ["deploymentStatus: {name: a, namespace: b}", "resource.spec.pasued"],
  ["event: {reason: Failed}", ".involvedObject.knd == 'Pod'"],
  ["kurlSpec", ".weav != null"],
])("%s knows the fields of %s", (head, when) =>
  expect(brief(analyzerOf(head, [`fail ${when}`]))).toEqual(["6 unknown-name"]),
);

test("a run raises the slip, and gives no pass", async () => {
  const documents = memoryDocuments({ objects: [{ apiVersion: "v1", kind: "Pod", metadata: { name: "a" } }] });
  const { results } = await analyze(analyzerOf(PODS, ["fail .spec.hostNetwrok", "pass"]), documents);
  expect(results).toMatchObject([{ status: "error", message: expect.stringContaining("hostNetwrok") }]);
});

test.each([
  ["status.readyReplica", "did you mean `readyReplicas`?"],
  ["spec.template.spec.containers.image", "give an index first, as in `[0].image`"],
  ["spec.template.metadata.labels.app", undefined],
])("yamlPath: %s", (path, hint) => {
  expect(findings(analyzerOf(`clusterResource: {kind: deploy, yamlPath: ${path}}`, ["pass"]))[0]?.hint).toBe(hint);
});

test.each([
  ["{{ .Value.metadata.nmae }}", ["nmae"]],
  ["{{ with .Value.spec }}{{ .nodeNmae }}{{ $.Value.knd }}{{ end }}", ["nodeNmae", "knd"]],
  ["{{ range $i, $c := .Value.spec.containers }}{{ $c.imgae }}{{ .name }}{{ $i }}{{ end }}", ["imgae"]],
  ['{{ if eq .Value.status.phase "failed" }}a{{ end }}', ["failed"]],
  ["{{ $a := .Value }}{{ $a = 1 }}{{ $a.x }}{{ .Value.metadata.labels.x }}{{ (index .Value 1).x }}", []],
])("a message's template: %s", (message, words) => {
  const spec = specOf(
    `- expression: {each: resources('Pod'), outcomes: [{pass: {message: ${JSON.stringify(message)}}}]}`,
  );
  expect(findings(spec)).toMatchObject(
    words.map((word) => ({ severity: "error", message: expect.stringContaining(word) })),
  );
});

test("proofs know an enum's words", () => {
  const inside = "pass .spec.type in ['ClusterIP', 'ExternalName']";
  expect(findings(analyzerOf(SERVICES, [inside, "warn .spec.type == 'NodePort'"]))).toMatchObject([
    { code: "uncovered-values", message: expect.stringContaining("LoadBalancer") },
  ]);
  expect(brief(analyzerOf(SERVICES, [inside, "warn .spec.type in ['NodePort', 'LoadBalancer']"]))).toEqual([]);
});

test("proofs do not take two spellings of one amount for two values", () => {
  const memory = ".spec.overhead.memory";
  expect(brief(analyzerOf(PODS, [`fail ${memory} == '1Gi' and ${memory} == '1024Mi'`]))).toEqual([]);
});

const crdOf = (group, kind, spec) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `${kind.toLowerCase()}s.${group}` },
  spec: {
    group,
    scope: "Namespaced",
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties: spec } } } },
      },
    ],
  },
});
const PAUSED = { paused: { type: "boolean" } };

test("a custom kind has a type if its CRD is among the files, or in --from", () => {
  const files = {
    "spec.yaml": analyzerOf("expression: {each: resources('Queue')}", ["fail .spec.pasued"]),
    "crd.json": JSON.stringify(crdOf("example.com", "Queue", PAUSED)),
  };
  const statuses = [[], ["crd.json"], ["--from", "crd.json"]].map(
    (more) => kwhen(["lint", "spec.yaml", ...more], { files }).status,
  );
  expect(statuses).toEqual([0, 3, 3]);
});

test("a kind that is a slip away from a known one is a warning, as it may be a custom one", () => {
  expect(findings(analyzerOf("expression: {each: resources('Deploymnet')}", ["pass"]))).toMatchObject([
    { severity: "warning", hint: "did you mean `Deployment`?" },
  ]);
});

const patchSet = (when, more = "") => `apiVersion: kwhen/v1
kind: PatchSet
metadata: {name: a}
spec:
  variables:
    - name: disks
      required: false
      schema: {openAPIV3Schema: {type: array, items: {type: object, properties: {tier: {type: string, enum: [fast, slow]}}}}}
  patches:
    - name: a
      definitions:
        - selector: {apiVersion: example.com/v1, kind: SiteTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches: [{op: add, path: /spec/template/spec/a, value: 1, when: "${when}"${more}}]`;

test.each([
  [patchSet(".spec.pasued"), "paused"],
  [patchSet("disks | any(.teir == 'fast')"), "tier"],
  [patchSet("item.tier == 'Fast'", ", with_items: disks"), "fast"],
  [PROXY.replace("kubernetes < 1.30", "cluster.spec.pasued"), "paused"],
  [PROXY.replace("metadata.name", "metadata.nmae"), "name"],
])("Cluster API's rules have types (%#)", (text, meant) => {
  const crds = [crdOf("example.com", "SiteTemplate", PAUSED), crdOf("cluster.x-k8s.io", "Cluster", PAUSED)];
  const { diagnostics } = lint([text, ...crds.map((crd) => JSON.stringify(crd))]);
  expect(diagnostics).toMatchObject([{ severity: "error", hint: `did you mean \`${meant}\`?` }]);
});

test.each([
  ["spec: {hostNetwrok: false}", 2, "hostNetwork"],
  ["status: {phase: failed}", 2, "Failed"],
  ["spec: {containers: {name: a}}", 2, "must be a list"],
  ["spec: {containers: [{env: [{value: 1}]}]}", 0, "1 passed"],
])("a rule test's object with %s", (fields, status, says) => {
  const object = `{apiVersion: v1, kind: Pod, metadata: {name: a}, ${fields}}`;
  const files = {
    "spec.yaml": analyzerOf(PODS, ["pass"]),
    "a.test.yaml": `{apiVersion: kwhen/v1, kind: RuleTest, rules: [spec.yaml], tests: [{name: a, objects: [${object}], expect: [{status: pass}]}]}`,
  };
  const run = kwhen(["test"], { files });
  expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining(says)]);
});
