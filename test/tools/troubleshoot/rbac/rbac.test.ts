import fc from "fast-check";
import { expect, test } from "vitest";
import { rbacFor } from "../../../../src/tools/troubleshoot/rbac/rbac.js";
import { rolesFor } from "../../../../src/tools/troubleshoot/rbac/roles.js";
import { spec } from "../../../sources/cluster/server.js";
import { kwhen } from "../../../support/cli.js";

const outcomes = [{ pass: { message: "ok" } }];
const reading = (value) => ({ expression: { value, outcomes } });

/** The grants as text, and then the diagnostics. */
async function needsOf(texts, options) {
  const { roles, diagnostics } = await rbacFor(
    [texts].flat().map((text, index) => ({ name: `${index}.yaml`, text })),
    options,
  );
  const grants = roles.flatMap(({ metadata, rules }) =>
    rules.map(({ verbs, resources, resourceNames = "" }) =>
      `${metadata.namespace ?? "*"}: ${verbs} ${resources} ${resourceNames}`.trim(),
    ),
  );
  return [...grants, ...diagnostics.map(({ severity, message }) => `${severity}: ${message}`)];
}

const like = (wanted) => wanted.map((one) => (typeof one === "string" ? one : expect.stringMatching(one)));

test.each([
  ["resources('po', 'a')", ["a: list pods"]],
  ["resource('Pod', 'web')", ["*: list pods"]],
  ["resource('Secret', 'a', 'web')", ["a: list secrets"]],
  ["resources('Node', 'a')", ["*: list nodes"]],
  ["[resources('Pod', 'a'), resources('Pod'), resources('svc', 'a')]", ["*: list pods", "a: list services"]],
  ["if resources('Node') | count > 9 then resources('Pod', 'a') else []", ["*: list nodes", "a: list pods"]],
  ["['a', 'b'] | map(resources('Pod', .))", ["a: list pods", "b: list pods"]],
  ["let of(kind) = resources(kind, 'a'); [of('Pod'), of('Service')]", ["a: list pods,services"]],
  ["resources('Pod', place)", ["shop: list pods"]],
  ["places | map(resources('Pod', .))", ["x: list pods", "y: list pods"]],
  ["file('secrets/a/db/key.json')", ["a: get secrets db"]],
  ["[serves('v1'), file('cluster-info/cluster_version.json'), file('host/x')]", []],
  ["resources('Pod', 'A' | lower)", ["*: list pods", /^info: the namespace is known only in a run/]],
  ["resources('Pod', 'a' + 'b')", ["*: list pods", /^info/]],
  ["resources('ns') | map(resources('Pod', .metadata.name))", ["*: list namespaces,pods", /^info/]],
  ["resources('ns') | map(resources('Pod', .metadata.labels.x ?? 'a'))", ["*: list namespaces,pods", /^info/]],
  ["resources('backups.velero.io', 'a')", ["*: list customresourcedefinitions", "a: list backups", /^info: CRDs/]],
  ["resources('P' + 'od')", [/^warning: the kind that `resources` reads is known only in a run/]],
  ["file('a' + 'b')", [/^warning: the path that `file` reads/]],
  ["resources('Pod', 'a') | map(owner())", ["a: list pods", /^warning: the kind that `owner` reads/]],
  ["resources('Widget')", [/^warning: .*no kind called "Widget"/]],
  ["resources('Pod', '')", [/^warning: .*not the name of a namespace/]],
  ["resources('Pod', 'a') | nonsense", ["a: list pods", /^warning: .*nonsense/]],
])("%s", async (value, wanted) => {
  expect(await needsOf(spec([reading(value)]), { variables: { place: "shop", places: ["x", "y"] } })).toEqual(
    like(wanted),
  );
});

test("conditions and messages count, and an excluded analyzer does not", async () => {
  const fail = { when: "resources('Pod', 'a') | count > 0", messageExpression: "resources('svc', 'a') | toJson" };
  const analyzers = [{ clusterVersion: { outcomes: [{ fail }] } }, { nodeResources: { exclude: true } }];
  expect(await needsOf(spec(analyzers))).toEqual(["a: list pods,services"]);
});

test("a library's analyzer reads what its settings name", async () => {
  const library = `apiVersion: kwhen/v1
kind: RuleLibrary
spec:
  analyzers:
    - name: counted
      settings: [{name: namespace, type: text, default: a}]
      needs: [Node]
      value: resources('Pod', namespace) | count
      outcomes: [{pass: {when: "resources('svc', namespace) | count > 0", message: ok}}]
    - {name: unused, value: "resources('Secret')"}`;
  expect(await needsOf([spec([{ counted: {} }, { counted: { namespace: "b" } }]), library])).toEqual([
    "*: list nodes",
    "a: list pods,services",
    "b: list pods,services",
  ]);
  expect(await needsOf(spec([{ counted: {} }]))).toEqual(like([/^warning: .*no analyzer called "counted"/]));
});

test("a collector counts if its files are read", async () => {
  const collectors = ["a", "b"].map((name) => ({ logs: { name, namespace: name } }));
  const analyzer = { textAnalyze: { fileName: "a/*/*.log", regex: "x", outcomes } };
  expect(await needsOf(spec([analyzer], collectors))).toEqual(["a: list pods", "a: get pods/log"]);
  expect(await needsOf(spec([], [{ kurlSpec: {} }]))).toEqual(["*: list installers"]);
  await expect(needsOf(spec([], collectors))).rejects.toThrow("no analyzer");
});

test("a template that reads the cluster is named", async () => {
  const text = spec([{ nodeResources: { checkName: "{{kurl .Installer.Name }}", outcomes } }]);
  expect(await needsOf(text)).toEqual(like(["*: list nodes", "*: list installers", /^warning: a template reads/]));
});

test("roles allow just what their rights do", () => {
  const some = (...values) => fc.constantFrom(...values);
  const access = { group: some("", "g"), resource: some("r", "s"), namespace: some(undefined, "a", "b") };
  const right = fc.record({
    ...access,
    verbs: fc.subarray(["get", "list"]),
    names: some(undefined, ["x"], ["x", "y"]),
  });
  const asked = fc.record({ ...access, verb: some("get", "list"), name: some("x", "y", "z") });
  fc.assert(
    fc.property(fc.array(right, { minLength: 4 }), asked, (rights, { group, resource, namespace, verb, name }) => {
      const allows = (scope, groups, resources, verbs, names = [name]) =>
        [undefined, namespace].includes(scope) &&
        groups.includes(group) &&
        resources.includes(resource) &&
        verbs.includes(verb) &&
        names.includes(name);
      const byRoles = rolesFor(rights, "n").some(({ metadata, rules }) =>
        rules.some((rule) =>
          allows(metadata.namespace, rule.apiGroups, rule.resources, rule.verbs, rule.resourceNames),
        ),
      );
      expect(byRoles).toBe(
        rights.some((one) => allows(one.namespace, [one.group], [one.resource], one.verbs, one.names)),
      );
    }),
  );
});

test("the command prints what it can, and exits with 3 if that may be too little", () => {
  const input = spec([reading("[resources('Pod', 'a'), resources('Widget')]")]);
  const { status, stdout, stderr } = kwhen(["collect", "-", "--print-rbac", "-o", "json"], { input });
  expect(JSON.parse(stdout)).toMatchObject({ kind: "List", items: [{ kind: "Role", metadata: { name: "kwhen" } }] });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/"Widget"[^]*name the file of its CRD/)]);
  expect(kwhen(["collect", "-", "--cluster"], { input })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--to"),
  });
});
