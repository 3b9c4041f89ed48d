// CRD updates, status writes and releases. The unit tests check what each case expects, and test/cluster asks a server.
import { writeJson } from "../../../../src/base/values/json.js";
import { validate } from "../../../../src/tools/crd/validate.js";

const object = (properties, more) => ({ type: "object", properties, ...more });
const rules = (...texts) => ({
  "x-kubernetes-validations": texts.map((rule) => (typeof rule === "string" ? { rule } : rule)),
});
const text = { type: "string", maxLength: 20 };
const numbers = { type: "array", maxItems: 5, items: { type: "integer" } };

const version = (name, properties = { spec: object({ size: { type: "integer" } }) }, more = {}) => ({
  name,
  served: true,
  storage: name === "v1",
  schema: { openAPIV3Schema: object(properties) },
  ...more,
});

/** Each case has a group of its own on a server. */
export function crdOf(group, spec = {}) {
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `things.${group}` },
    spec: { group, scope: "Cluster", names: { kind: "Thing", plural: "things" }, versions: [version("v1")], ...spec },
  };
}

const withSpec = (spec) => ({ versions: [version("v1", { spec })] });
const RULE = "spec.validation.openAPIV3Schema.properties[spec].x-kubernetes-validations[0]";
const both = { versions: [version("v1"), version("v2")] };
const movedOn = [
  version("v1", undefined, { storage: false, served: false }),
  version("v2", undefined, { storage: true }),
];

/** What is changed in the stored CRD's spec and in the new one's, and the fields at which the update is refused. */
export const UPDATES = [
  ["nothing", {}, {}, []],
  ["the scope", {}, { scope: "Namespaced" }, ["spec.scope"]],
  ["the kind", {}, { names: { kind: "Other", plural: "things" } }, ["spec.names.kind"]],
  ["the plural", {}, { names: { kind: "Thing", plural: "others" } }, ["spec.names.plural"]],
  ["the group", {}, { group: "other.example.com" }, ["spec.group"]],
  ["other names", {}, { names: { kind: "Thing", plural: "things", singular: "one", shortNames: ["t"] } }, []],
  ["a stored version goes", both, { versions: movedOn.slice(1) }, ["status.storedVersions[0]"]],
  ["a stored version is no longer served", both, { versions: movedOn }, []],
  ["a version that was never stored goes", both, {}, []],
  ["no version is for storage", {}, { versions: [version("v1", undefined, { storage: false })] }, ["spec.versions"]],
  [
    "two versions are for storage",
    {},
    { versions: [version("v1"), movedOn[1]] },
    ["spec.versions", "status.storedVersions"],
  ],
  ["a field goes", {}, withSpec(object({})), []],
  [
    "a field that a rule reads goes",
    withSpec(object({ a: text }, rules("self.a != ''"))),
    withSpec(object({ b: text }, rules("self.a != ''"))),
    [`${RULE}.rule`],
  ],
  [
    "a bound goes that kept a rule cheap",
    withSpec({ ...numbers, ...rules("self.all(a, self.all(b, a <= b + 9))") }),
    withSpec({ ...numbers, maxItems: 2000, ...rules("self.all(a, self.all(b, a <= b + 9))") }),
    [`${RULE}.rule`],
  ],
];

const FIELDS = { name: text, namespace: text, list: numbers };
export const withRule = (rule) => withSpec(object(FIELDS, rules(rule)));

/** A rule, and the first minor release that takes it as a new one. */
export const ARRIVALS = [
  ["isQuantity(self.name) || isIP(self.name) || sets.contains(self.list, [1]) || self.?name.hasValue()", 31],
  ["self.__namespace__ != ''", 31],
  ["self.namespace != ''", 32],
  ["!format.dns1123Label().validate(self.name).hasValue()", 32],
  ["self.list.all(i, v, i < v)", 33],
  ["self.list.transformList(i, v, i + v).size() > 0", 33],
  ["isSemver(self.name)", 34],
  ["semver(self.name).major() > 0", 34],
  [{ rule: "true", messageExpression: "isSemver(self.name) ? 'a' : 'b'" }, 34],
  ["self.list.sort() == self.list", 35],
  ["self.list.distinct() == self.list", 35],
  ["self.list.slice(0, 1) == self.list", 35],
];

const STATUS = object(
  {
    count: { type: "integer", maximum: 9, ...rules({ rule: "self >= oldSelf", message: "only grows" }) },
    phase: { type: "string", enum: ["Up", "Down"], default: "Up" },
    even: { type: "integer", ...rules("self % 2 == 0") },
    tags: { type: "array", items: text, "x-kubernetes-list-type": "set" },
    replicas: { type: "integer" },
  },
  { required: ["count"] },
);
const SCALE = { specReplicasPath: ".spec.size", statusReplicasPath: ".status.replicas" };
const WITH_STATUS = version(
  "v1",
  { spec: object({ size: { type: "integer", maximum: 9 } }), status: STATUS },
  { subresources: { status: {}, scale: SCALE } },
);
Object.assign(WITH_STATUS.schema.openAPIV3Schema, rules("!has(self.status) || self.status.count <= self.spec.size"));
export const STATUS_CRD = crdOf("status.example.com", { versions: [WITH_STATUS] });

export const thing = (name, { spec = { size: 5 }, ...rest }) => ({
  apiVersion: "status.example.com/v1",
  kind: "Thing",
  metadata: { name },
  spec,
  ...rest,
});

const counted = (count, more) => ({ status: { count, ...more } });

/** The stored object, the one that is written to its status, and the fields at which that is refused. */
export const STATUS_WRITES = [
  ["a first status", {}, counted(1), []],
  ["no status", counted(1), {}, []],
  ["a rule on the stored status", counted(2), counted(1), ["status.count"]],
  ["keywords", {}, counted(10, { phase: "Sideways" }), ["status.count", "status.phase"]],
  ["a required field", {}, { status: {} }, ["status.count"]],
  ["an unknown field of the status", {}, counted(1, { cuont: 1 }), ["status.cuont"]],
  ["an unknown field of the spec", {}, { spec: { sise: 1 }, ...counted(1) }, ["spec.sise"]],
  ["the request's spec is not checked", {}, { spec: { size: 99 }, ...counted(1) }, []],
  ["a rule sees the stored spec", {}, { spec: { size: 9 }, ...counted(6) }, [""]],
  ["the stored spec is not checked", { spec: { size: -1e10 } }, {}, []],
  ["list types", {}, counted(1, { tags: ["a", "a"] }), ["status.tags[1]"]],
  ["the scale's count", {}, counted(1, { replicas: -1 }), [".status.replicas"]],
  ["an untouched value breaks a rule", counted(1, { even: 3 }), counted(2, { even: 3 }), []],
  ["an untouched value breaks a keyword", counted(1, { phase: "Old" }), counted(2, { phase: "Old" }), []],
  ["a changed value breaks a rule", counted(1, { even: 3 }), counted(2, { even: 5 }), ["status.even"]],
];

export function check(objects, { old, ...options } = {}) {
  const toSources = (list) => list.map((one) => ({ name: "case.json", text: writeJson(one) }));
  return validate(toSources(objects), { ...options, old: old && toSources([old]) });
}
