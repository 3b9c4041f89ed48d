import { describe, expect, test, vi } from "vitest";
import { compile, memoryDocuments } from "../../src/index.js";
import { object, ownedBy } from "./documents.js";
import { cases, expectOutcome, fails } from "./support.js";

const over = (documents, expression, input) => () =>
  compile(expression, { documents }).evaluate(input ?? null, {}, documents);

describe("containers", () => {
  const spec = { ephemeralContainers: [{ name: "c" }], containers: [{ name: "b" }], initContainers: [{ name: "a" }] };
  const workload = { template: { spec } };
  const NAMES = "containers() | map(.name) | join('')";
  cases([
    [NAMES, { kind: "Pod", spec }, "abc"],
    ...["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job"].map((kind) => [
      NAMES,
      { kind, spec: workload },
      "abc",
    ]),
    [NAMES, { apiVersion: "batch/v1", kind: "CronJob", spec: { jobTemplate: { spec: workload } } }, "abc"],
    [NAMES, { kind: "PodTemplate", ...workload }, "abc"],
    [NAMES, { spec }, "abc"],
    [NAMES, spec, "abc"],
    [NAMES, { kind: "Service" }, fails("type", '"Service"')],
    [NAMES, { apiVersion: "example.com/v1", kind: "Job", spec: workload }, fails("type", "custom workload")],
    [NAMES, { kind: "Deployment", spec }, fails("type", "no containers")],
    [NAMES, { kind: "Pod", spec: { containers: "web" } }, fails("type", "a list")],
    [NAMES, { kind: "Pod", spec: { ...spec, initContainers: "***HIDDEN***" } }, fails("removed-value")],
  ]);

  test.each([
    [
      "resources('CronJob') | map(containers() | map(.imgae))",
      fails("unknown-name", "spec.containers[*]` has no field"),
    ],
    ["resources('Job') | map(.spec.template | containers | map(.limits))", fails("unknown-name", ".resources.limits`")],
    [
      "containers() | any(.imagePullPolicy == 'always')",
      fails("unknown-value", "`.spec.containers[*].imagePullPolicy` is never"),
    ],
    ["resources('Service') | map(containers())", fails("type", "the kind Service", "containers")],
    ["resources('Pod') | map(.status | containers)", fails("type", "`.status` of Pod")],
    ["resources('Pod') | map(owner().metadata.nmae)", fails("unknown-name", "`name`")],
    ["serves('batch')", fails("type", "`batch/v1`")],
    ["serves('core/v1')", fails("type", "`v1`")],
  ])("%s is refused before it runs", (expression, want) => expectOutcome(() => compile(expression), want));
});

describe("owner", () => {
  const withUid = (uid, one) => ({ ...one, metadata: { ...one.metadata, uid } });
  const documents = memoryDocuments({
    objects: [
      withUid("1", object("ReplicaSet", "shop", "web")),
      withUid("2", object("ReplicaSet", "blog", "web")),
      object("ReplicaSet", "blog", "posts"),
      withUid("3", object("Node", undefined, "north")),
      object("Node", undefined, "***HIDDEN***"),
      { ...withUid("4", object("ReplicaSet", "shop", "web")), apiVersion: "example.com/v1" },
    ],
  });
  const web = { apiVersion: "apps/v1", kind: "ReplicaSet", name: "web" };

  test.each([
    [web, "1"],
    [{ ...web, apiVersion: "apps/v1beta2", uid: "1" }, "1"],
    [{ ...web, apiVersion: "example.com/v1" }, "4"],
    [{ apiVersion: "v1", kind: "Node", name: "north" }, "3"],
    [{ ...web, uid: "earlier" }, null],
    [{ ...web, name: "posts" }, null],
    [{ ...web, controller: false }, null],
    [{ ...web, kind: "StatefulSet" }, fails("not-collected", "statefulsets")],
    [{ ...web, kind: "Rollout" }, fails("not-collected", "Rollout")],
    [{ ...web, apiVersion: "example/v1" }, fails("not-collected")],
    [{ ...web, name: undefined }, fails("type", "`name`")],
    [{ ...web, uid: "***HIDDEN***" }, fails("removed-value")],
    [{ apiVersion: "v1", kind: "Node", name: "south" }, fails("removed-value")],
  ])("%j", (reference, want) => {
    expectOutcome(over(documents, "owner().metadata.uid", ownedBy(reference, object("Pod", "shop", "p"))), want);
  });

  test("the owners are read once, however many evaluations ask", () => {
    const source = memoryDocuments({
      objects: [object("ReplicaSet", "shop", "web"), object("Node", undefined, "north")],
    });
    const collection = vi.spyOn(source, "collection");
    const program = compile("owner().metadata.name");
    for (const namespace of ["a", "b", "a", "b"]) {
      const mirror = ownedBy({ apiVersion: "v1", kind: "Node", name: "north" }, object("Pod", namespace, "p"));
      expect(program.evaluate(mirror, {}, source)).toBe("north");
      expect(program.evaluate(ownedBy(web, object("Pod", "shop", namespace)), {}, source)).toBe("web");
    }
    // Once for each kind and namespace.
    expect(collection).toHaveBeenCalledTimes(3);
  });
});

describe("serves", () => {
  const resources = [
    { name: "deployments", kind: "Deployment", shortNames: ["deploy"] },
    { name: "deployments/scale", kind: "Scale" },
  ];
  const lists = { "cluster-resources/resources.json": JSON.stringify([{ groupVersion: "apps/v1", resources }]) };
  const groups = ["apps/v1", "metrics.k8s.io/v1beta1"].map((groupVersion) => ({ versions: [{ groupVersion }] }));
  const whole = { ...lists, "cluster-resources/groups.json": JSON.stringify(groups) };

  test.each([
    ["['Deployment', 'deploy', 'deployments.apps', 'deployments.v1.apps'] | all(serves('apps/v1', .))", whole, true],
    ["[serves('apps/v1', 'Job'), serves('apps/v1', 'Scale'), serves('apps/v2')]", whole, [false, false, false]],
    ["serves('apps/v1', 'deployments.batch')", whole, fails("type", "cannot be a kind")],
    ["serves('metrics.k8s.io/v1beta1')", whole, fails("not-collected", "got no kinds")],
    ["serves('apps/v1')", lists, true],
    ["serves('apps/v2')", lists, fails("not-collected", "no API discovery")],
    ["serves('v1')", {}, fails("not-collected", "no API discovery")],
  ])("%s (%#)", (expression, files, want) => expectOutcome(over(memoryDocuments({ files }), expression), want));
});
