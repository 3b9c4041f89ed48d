import { describe, expect, test } from "vitest";
import { KwhenError } from "../../../src/base/diagnostics/error.js";
import { locate } from "../../../src/base/diagnostics/source.js";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { DISCOVERY_FILE, SERVER_VERSION_FILE } from "../../../src/eval/documents.js";
import { formatRequirements } from "../../../src/report/requirements.js";
import { checkRequirements } from "../../../src/tools/olm/check.js";
import { thrownBy } from "../../support/errors.js";

const CSV = "ClusterServiceVersion";
const named = (kind, name, rest = {}, metadata = {}) => ({
  kind,
  metadata: { name, namespace: "ops", ...metadata },
  ...rest,
});
const csvOf = ({ install, ...spec } = {}, metadata = {}) =>
  JSON.stringify({
    apiVersion: "operators.coreos.com/v1alpha1",
    ...named(CSV, "op.v3", { spec: { ...spec, install: { strategy: "deployment", spec: install } } }, metadata),
  });
const check = (csv, objects = [], files = {}, options = {}) =>
  checkRequirements(csv, memoryDocuments({ objects, files }), options);
const only = async (...args) => {
  const { statuses } = await check(...args);
  expect(statuses).toHaveLength(1);
  return statuses[0];
};
const conditions = (...types) => ({ conditions: types.map((type) => ({ type, status: "True" })) });

const PODS = { verbs: ["get"], apiGroups: [""], resources: ["pods"] };
const ACCOUNT = named("ServiceAccount", "sa");
const wanting = (rules, list = "permissions", metadata = {}) =>
  csvOf({ install: { [list]: [{ serviceAccountName: "sa", rules }] } }, metadata);
const granting = (rules, { role = "Role", binding = "RoleBinding", subject = {}, metadata } = {}) => [
  ACCOUNT,
  named(role, "r", { rules }, metadata),
  named(binding, "b", {
    roleRef: { kind: role, name: "r" },
    subjects: [{ kind: "ServiceAccount", name: "sa", ...subject }],
  }),
];

test.each([
  ["1.25.0", "v1.25.0", "CSV minKubeVersion (1.25.0) less than server version (v1.25.0)"],
  ["v1.09.1-rc.1+b", "v1.10.0-gke.1", "less than server version (v1.10.0-gke.1)"],
  ["1.28.0", "v1.27.5+vmware.1-fips.1", "minKubeVersion (1.28.0) > server version (1.27.5+vmware.1)"],
  ...["1.25", "V1.25.0", "1.25.0-", "1.2.3+a..b", " 1.2.3", `1.2.${"9".repeat(19)}`].map((minimum) => [
    minimum,
    "v1.30.0",
    "CSV version parsing error",
  ]),
  ["1.25", "v1.30", "Server version parsing error"],
  ["1.25.0", undefined, "Server version discovery error"],
])("minKubeVersion %s on %s", async (minKubeVersion, gitVersion, want) => {
  const files = { [SERVER_VERSION_FILE]: gitVersion ? { info: { gitVersion } } : "" };
  const { status, message } = await only(csvOf({ minKubeVersion }), [], files);
  expect(message).toContain(want);
  expect(status).toBe(want.includes("less than") ? "Present" : "PresentNotSatisfied");
});

describe("custom resource definitions", () => {
  const entry = (version) => ({ name: "cats.x.io", version });
  const definition = (status, alongside = []) => {
    const annotations = Object.fromEntries(
      alongside.map((value, index) => [`operatorframework.io/installed-alongside-${index}`, value]),
    );
    const versions = [{ name: "v1", served: true }, { name: "v2" }];
    return named("CustomResourceDefinition", "cats.x.io", { spec: { versions }, status }, { annotations });
  };
  const READY = conditions("Established", "NamesAccepted");

  test.each([
    ["absent", { required: [entry("v1")] }, [], "NotPresent"],
    ["not served", { required: [entry("v2")] }, [definition(READY)], "NotPresent"],
    ["not accepted", { required: [entry("v1")] }, [definition(conditions("Established"))], "PresentNotAvailable"],
    ["listed thrice", { owned: [entry("v2"), entry("v1")], required: [entry("v2")] }, [definition(READY)], "Present"],
  ])("%s", async (_, customresourcedefinitions, objects, want) => {
    expect((await only(csvOf({ customresourcedefinitions }), objects)).status).toBe(want);
  });

  const older = (metadata, status) => [
    named(CSV, "op.v2", { spec: { replaces: "op.v10" }, status }, metadata),
    named(CSV, "op.v10", { spec: { replaces: "op.v2" } }),
  ];
  const BOTH = ["ops/op.v2", "ops/op.v10"];

  test.each([
    ["a chain, even a circular one", BOTH, older(), "op.v10, op.v2"],
    ["a link that is not named", ["ops/op.v10"], older(), undefined],
    ["itself", [...BOTH, "ops/op.v3"], older(), undefined],
    ["other namespaces and shapes", ["dev/op.v2", "ops/op.v2/x", "op.v2"], older(), undefined],
    ["one that is gone", BOTH, [], undefined],
    ["a copy by reason", BOTH, older({}, { reason: "Copied" }), undefined],
    ["a copy by label", BOTH, older({ labels: { "olm.copiedFrom": "" } }), undefined],
    ["a copy by annotation", BOTH, older({ annotations: { "olm.operatorNamespace": "dev" } }), undefined],
  ])("installed alongside %s", async (_, alongside, csvs, want) => {
    const csv = csvOf({ replaces: "op.v2", customresourcedefinitions: { owned: [entry("v1")] } });
    const { message } = await only(csv, [definition(READY, alongside), ...csvs]);
    expect(message.split("other CSV(s): ")[1]).toBe(want);
  });
});

describe("APIs", () => {
  const API = { group: "m.io", version: "v1", kind: "Metric" };
  const DISCOVERY = { kind: "APIResourceList", groupVersion: "m.io/v1", resources: [{ name: "a/b", kind: "Metric" }] };
  const service = (status) => named("APIService", "v1.m.io", { status });
  const required = { apiservicedefinitions: { required: [API] } };
  const owned = (deploymentName) => ({
    apiservicedefinitions: { required: [API], owned: [{ ...API, deploymentName }] },
    install: { deployments: [{ name: "server" }] },
  });

  test.each([
    ["available", required, [DISCOVERY, service(conditions("Available"))], {}, "Present"],
    ["unavailable", required, [DISCOVERY, service({})], {}, "NotPresent"],
    ["undiscovered", required, [service(conditions("Available"))], {}, "NotPresent"],
    ["without its object", required, [DISCOVERY], {}, "NotPresent"],
    ["in a bundle's discovery", required, [], { [DISCOVERY_FILE]: [DISCOVERY] }, "Present"],
    ["owned", owned("server"), [], {}, "DeploymentFound"],
    ["owned, without a deployment", owned("other"), [], {}, "DeploymentNotFound"],
    ["native", { nativeAPIs: [API] }, [DISCOVERY], {}, "Present"],
    ["native, of another kind", { nativeAPIs: [{ ...API, kind: "metric" }] }, [DISCOVERY], {}, "NotPresent"],
  ])("%s", async (_, spec, objects, files, status) => {
    expect(await only(csvOf(spec), objects, files)).toMatchObject({ name: "v1.m.io", status });
  });

  test("a failed discovery is noted", async () => {
    const files = { [DISCOVERY_FILE]: [DISCOVERY], "cluster-resources/groups-resources-errors.json": ["timed out"] };
    const result = await check(csvOf({ nativeAPIs: [{ group: "core", version: "v1", kind: "Pod" }] }), [], files);
    expect(formatRequirements(result)).toMatch(/Native API Pod in core\/v1[^]*written as ""[^]*incomplete.*timed out/);
  });
});

describe("service accounts", () => {
  const ownedBy = (uid) => named("ServiceAccount", "sa", {}, { ownerReferences: [{ kind: CSV, name: "op.v3", uid }] });
  const installed = named(CSV, "op.v3", {}, { uid: "1" });

  test.each([
    ["elsewhere", {}, [named("ServiceAccount", "sa", {}, { namespace: "dev" })], "NotPresent"],
    ["its own", { uid: "1" }, [ownedBy("1")], "Present"],
    ["another's", { uid: "2" }, [ownedBy("1"), installed], "PresentNotSatisfied"],
    ["of the installed one", {}, [ownedBy("1"), installed], "Present"],
    ["with no uid on either side", {}, [ownedBy("")], "PresentNotSatisfied"],
  ])("%s", async (_, metadata, objects, want) => {
    expect((await only(wanting([], "permissions", metadata), objects)).status).toBe(want);
  });

  const CLUSTER = { role: "ClusterRole", binding: "ClusterRoleBinding", subject: { namespace: "ops" } };
  const SCALE = { ...PODS, resources: ["pods/scale"] };
  const url = (...nonResourceURLs) => ({ verbs: ["get"], nonResourceURLs });
  const owner = (apiVersion) => ({ metadata: { ownerReferences: [{ apiVersion, kind: CSV, name: "x", uid: "9" }] } });

  // The last column is `true` if the rule is satisfied, and else what is said of the nearest grant.
  // prettier-ignore
  test.each([
    ["wildcards", PODS, granting([{ verbs: ["*"], apiGroups: ["*"], resources: ["*"] }]), true],
    ["several rules together", { ...PODS, verbs: ["get", "list"] }, granting([PODS, { ...PODS, verbs: ["list"] }]), true],
    ["a ClusterRole in the namespace", PODS, granting([PODS], { role: "ClusterRole" }), true],
    ["a cluster-wide grant", PODS, granting([PODS], CLUSTER), true],
    ["a User", PODS, granting([PODS], { subject: { kind: "User", name: "system:serviceaccount:ops:sa" } }), true],
    ["a role that OLM made for another", PODS, granting([PODS], owner("operators.coreos.com/v1alpha1")), true],
    ["a name", { ...PODS, resourceNames: ["a"] }, granting([{ ...PODS, resourceNames: ["a"] }]), true],
    ["a URL prefix", url("/logs/a"), granting([url("/x", "/logs/**")]), true],
    ["another URL", url("/logs/a"), granting([url("/logs")]), undefined],
    ["another resource", PODS, granting([{ ...PODS, resources: ["Pods"] }]), undefined],
    ["another account", PODS, granting([PODS], { subject: { name: "other" } }), undefined],
    ["a Group", PODS, granting([PODS], { subject: { kind: "Group", name: "system:serviceaccounts" } }), "OLM ignores groups"],
    ["a namesake", PODS, granting([PODS], { subject: { namespace: "dev" } }), 'in namespace "dev"'],
    ["a cluster subject without a namespace", PODS, granting([PODS], { ...CLUSTER, subject: {} }), 'in namespace ""'],
    ["a Role in a ClusterRoleBinding", PODS, granting([PODS], { ...CLUSTER, role: "Role" }), "which is not there"],
    ["another's role", PODS, granting([PODS], owner("v1alpha1")), "belongs to another"],
    ["a wanted star", { ...PODS, verbs: ["*"] }, granting([PODS]), "nothing but `*`"],
    ["a star for a name", PODS, granting([{ ...PODS, resourceNames: ["*"] }]), "only by the names *"],
    ["another group", PODS, granting([{ ...PODS, apiGroups: ["core"] }]), "only in the API groups core"],
    ...["*/scale", "pods/*", "pods"].map((resource) => [resource, SCALE, granting([{ ...PODS, resources: [resource] }]), `grants ${resource}, which`]),
  ])("a rule and %s", async (_, rule, objects, want) => {
    const [{ status, nearGrants }] = (await only(wanting([rule]), objects)).dependents;
    expect(status).toBe(want === true ? "Satisfied" : "NotSatisfied");
    if (want !== true) expect(nearGrants).toEqual(want ? [expect.stringContaining(want)] : []);
  });

  test("a cluster rule needs a ClusterRoleBinding, and says exactly what it lacks", async () => {
    const rule = { resourceNames: ["<a>"], resources: ["pods"], apiGroups: [""], verbs: ["get"], nonResourceURLs: [] };
    const result = await check(wanting([rule, url("/healthz")], "clusterPermissions"), granting([PODS]));
    expect(result.statuses[0].dependents[0]).toEqual({
      status: "NotSatisfied",
      message:
        'cluster rule:{"verbs":["get"],"apiGroups":[""],"resources":["pods"],"resourceNames":["\\u003ca\\u003e"]}',
      missing: [{ verbs: ["get"], clusterWide: true, apiGroup: "", resource: "pods", resourceName: "<a>" }],
      nearGrants: ["Role r (through RoleBinding b) grants it in one namespace, and a cluster rule needs all"],
    });
    expect(formatRequirements(result)).toMatch(/cluster-wide: get on pods named <a>\n.*\n.*get on \/healthz/);
  });

  test.each([{ resources: ["pods"] }, { ...url("/x"), apiGroups: [""] }])("%j fails once reached", async (rule) => {
    expect((await only(wanting([rule]))).status).toBe("NotPresent");
    await expect(check(wanting([rule]), [ACCOUNT])).rejects.toMatchObject({ code: "invalid-rule" });
  });

  test("a rule of countless combinations is refused", async () => {
    const many = Array.from({ length: 300 }, (_, index) => `x${index}`);
    const csv = wanting([{ verbs: many, apiGroups: many, resources: many, resourceNames: many }]);
    await expect(check(csv, [ACCOUNT])).rejects.toMatchObject({ code: "limit" });
  });
});

describe("the namespace and the notes", () => {
  test.each([
    ["placeholder", undefined, "placeholder", /"placeholder".*--namespace/],
    ["placeholder", "ops", "ops", /takes the place of "placeholder"/],
    [undefined, undefined, "default", /"default" was used/],
    ["dev", "ops", "ops", /^MET .*\n\nop.v3 in namespace ops would leave Pending: 1 of 1 requirement met.$/],
  ])("%s, given %s", async (own, namespace, want, text) => {
    const result = await check(wanting([], "permissions", { namespace: own }), [ACCOUNT], {}, { namespace });
    expect(result).toMatchObject({ namespace: want, met: want === "ops" });
    expect(formatRequirements(result)).toMatch(text);
  });

  test("what a bundle cannot show is noted", async () => {
    const files = { "cluster-resources/clusterroles.json": "", "cluster-resources/clusterroles-errors.json": ["no"] };
    const { met, notes } = await check(wanting([PODS], "clusterPermissions"), [ACCOUNT], files);
    expect(met).toBe(false);
    expect(notes).toEqual([
      expect.stringContaining("could not be collected: no"),
      expect.stringMatching(/^clusterrolebindings.*were not collected.*count as absent/),
    ]);
  });

  test("names cannot steer a terminal", async () => {
    expect(formatRequirements(await check(csvOf({}, { name: "a\x1b[2J\nb" })))).toBe(
      "a\\u001b[2J\\nb in namespace ops has no requirements.",
    );
  });
});

describe("a live cluster", () => {
  function live(objects, forbidden) {
    const saved = memoryDocuments({ objects });
    const [asked, loaded] = [new Set(), new Set()];
    const documents = {
      ...saved,
      sourceType: "cluster",
      loads: 0,
      collection(kind, namespace) {
        if (!loaded.has(kind)) {
          documents.misses = asked.add(kind).size;
          throw new KwhenError("not-loaded", kind);
        }
        const gap = kind.startsWith(forbidden) ? new KwhenError("collection-failed", "forbidden") : undefined;
        return { ...saved.collection(kind, namespace), gap };
      },
      async load() {
        for (const kind of asked) loaded.add(kind);
        Object.assign(documents, { misses: 0, loads: documents.loads + 1 });
      },
    };
    return documents;
  }

  test("is loaded once, and may refuse what does not matter", async () => {
    const documents = live(granting([PODS]), "clusterserviceversions");
    expect([(await checkRequirements(wanting([PODS]), documents)).met, documents.loads]).toEqual([true, 1]);
  });

  test.each([
    [wanting([PODS]), "serviceaccounts"],
    [wanting([PODS]), "clusterrolebindings"],
    [csvOf({ minKubeVersion: "1.0.0" }), "nothing"],
  ])("never has a refusal read as absence (%#)", async (csv, forbidden) => {
    const result = checkRequirements(csv, live(granting([PODS]), forbidden));
    await expect(result).rejects.toMatchObject({ code: "collection-failed" });
  });
});

describe("bad input", () => {
  const HEAD = `apiVersion: operators.coreos.com/v1alpha1\nkind: ${CSV}\n`;

  test.each([
    ["apiVersion: v1\nkind: Pod", "there is no ClusterServiceVersion", 2],
    [`${HEAD}---\n${HEAD}`, "a second", 4],
    [`${HEAD}spec: {}`, "strategy is missing", 3],
    [`${HEAD}spec:\n  install:\n    strategy: Deployment`, 'no install strategy called "Deployment"', 5],
    [`${HEAD}spec:\n  minKubeVersion: 1.25`, "`minKubeVersion` must be text", 4],
    [`${HEAD}spec:\n  nativeAPIs: {}`, "must be a list", 4],
    [`${HEAD}spec:\n  nativeAPIs:\n  - v1`, "an item of `nativeAPIs` must be a map", 5],
    [`${HEAD}spec:\n  minKubeVerison: 1.25.0`, 'no field "minKubeVerison"', 4],
    [HEAD.replace("Version\n", "Verison\n"), 'no kind "ClusterServiceVerison"', 2],
    [`${HEAD}metadata:\n  labels: []`, "must be a map", 4],
  ])("%j", async (text, message, line) => {
    const error = await thrownBy(check(text));
    expect([error.message, locate(error.span).line]).toEqual([expect.stringContaining(message), line]);
  });

  test("a wrong type in the cluster's objects", async () => {
    const definition = named("CustomResourceDefinition", "a", { spec: { versions: [{ served: "true" }] } });
    await expect(check(csvOf({ customresourcedefinitions: { owned: [{ name: "a" }] } }), [definition])).rejects.toThrow(
      'in CustomResourceDefinition "a", `spec.versions[0].served` must be true or false',
    );
  });

  test("a namespace that cannot be one", async () => {
    await expect(check(csvOf(), [], {}, { namespace: "" })).rejects.toMatchObject({ code: "usage" });
  });
});

describe("once the bundle is installed", () => {
  const definition = (name, version = "v1") => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name },
    spec: { versions: [{ name: version, served: true }] },
  });
  const csv = csvOf({
    customresourcedefinitions: {
      owned: [{ name: "as.example.com", version: "v1" }],
      required: [{ name: "bs.example.com", version: "v1" }],
    },
    install: {
      permissions: [{ serviceAccountName: "op", rules: [PODS] }],
      clusterPermissions: [{ serviceAccountName: "op", rules: [{ ...PODS, resources: ["nodes"] }] }],
    },
  });
  const unmet = async (manifests, objects, installed = true) => {
    const { statuses } = await check([csv, JSON.stringify(manifests)], objects, {}, { installed });
    return statuses.filter(({ status }) => status !== "Present").map(({ name }) => name);
  };
  const established = (...args) => ({ ...definition(...args), status: conditions("Established", "NamesAccepted") });

  test("its own CRDs, accounts and roles are there, and no others", async () => {
    const own = [definition("as.example.com")];
    expect(await unmet(own, [], false)).toEqual(["bs.example.com", "as.example.com", "op"]);
    expect(await unmet(own, [])).toEqual(["bs.example.com"]);
    expect(await unmet(own, [established("bs.example.com")])).toEqual([]);
    expect(await unmet([], [established("bs.example.com")])).toEqual(["as.example.com"]);
  });

  test("its CRD takes the place of the cluster's", async () => {
    const cluster = [established("as.example.com"), established("bs.example.com")];
    expect(await unmet([definition("as.example.com", "v2")], cluster)).toEqual(["as.example.com"]);
  });
});
