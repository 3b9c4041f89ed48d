import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { addRelease } from "../../scripts/schema-table.js";
import { builtInKinds, builtInSchemas, objectMetaSchema } from "../../src/kubernetes/built-in-schemas.js";
import { BUILT_IN_KINDS } from "../../src/kubernetes/known-kinds.js";
import { parseMembers } from "../../src/kubernetes/schema-members.js";
import { SCHEMA_TABLE } from "../../src/kubernetes/schema-table.js";
import { CONDITION_TYPES, ENUMS, USUAL_VALUES } from "../../src/kubernetes/schema-words.js";
import { ROOT } from "../support/cli.js";

const kindOf = (name) => builtInKinds().find(({ kind }) => kind === name);

/** The schema at a path such as `Pod.spec.containers.*.name`, in the kind's newest version. */
function at(path) {
  const [kind, ...keys] = path.split(".");
  const step = (schema, key) => (key === "*" ? (schema.items ?? schema.additionalProperties) : schema.properties[key]);
  return keys.reduce(step, builtInSchemas(kindOf(kind))[0].schema);
}

const text = { type: "string" };
const FREE = { "x-kubernetes-preserve-unknown-fields": true };
const CRD_SCHEMA = "CustomResourceDefinition.spec.versions.*.schema.openAPIV3Schema";

test.each([
  ["Pod.spec.hostNetwork", { type: "boolean" }],
  ["Deployment.spec.replicas", { type: "integer", format: "int32" }],
  ["Node.status.capacity.*", { "x-kubernetes-int-or-string": true, format: "quantity" }],
  ["Service.spec.ports.*.targetPort", { "x-kubernetes-int-or-string": true }],
  ["Lease.spec.renewTime", { ...text, format: "date-time-micro" }],
  ["Secret.data", { type: "object", additionalProperties: { ...text, format: "byte" } }],
  ["ControllerRevision.data", { type: "object", ...FREE }],
  ["Pod.metadata.managedFields.*.fieldsV1", { type: "object", ...FREE }],
  [`${CRD_SCHEMA}.properties.*.not.items`, FREE],
  ["APIService.spec.group", text],
  ["Pod.status.phase", { ...text, enum: ["Failed", "Pending", "Running", "Succeeded", "Unknown"] }],
  ["Pod.spec.os.name", { ...text, enum: ["linux", "windows"] }],
  ["CSIDriver.spec.volumeLifecycleModes.*", { ...text, enum: ["Ephemeral", "Persistent"] }],
  ["Pod.spec.tolerations.*.operator", { ...text, enum: ["Equal", "Exists", ""] }],
  ["Node.status.conditions.*.status", { ...text, enum: ["True", "False", "Unknown"] }],
  ["Event.type", { ...text, "x-usual-values": ["Normal", "Warning"] }],
  // These three share one type of condition.
  ["PodDisruptionBudget.status.conditions.*.type", { ...text, "x-usual-values": ["DisruptionAllowed"] }],
  ["ServiceCIDR.status.conditions.*.type", { ...text, "x-usual-values": ["Ready"] }],
  ["ValidatingAdmissionPolicy.status.conditions.*.type", text],
  ["EndpointSlice.endpoints.*.conditions.ready", { type: "boolean" }],
  ["Pod.metadata.clusterName", { ...text, "x-removed": true }],
  ["Service.spec.topologyKeys", { type: "array", items: text, "x-removed": true }],
  ["StatefulSet.spec.volumeClaimTemplates.*.status.resizeStatus", { ...text, "x-removed": true }],
  ["Pod.spec.resourceClaims.*.source.resourceClaimName", text],
])("%s", (path, schema) => expect(at(path)).toEqual(schema));

test("an enum's word may hold a space", () => {
  expect(at("CertificateSigningRequest.spec.usages.*").enum).toContain("client auth");
});

test("versions come newest first, and say whether they are still served", () => {
  const versions = (kind) => builtInSchemas(kindOf(kind)).map(({ version, isRemoved }) => [version, isRemoved]);
  expect(versions("HorizontalPodAutoscaler")).toEqual([
    ["v2", false],
    ["v1", false],
    ["v2beta2", true],
    ["v2beta1", true],
  ]);
  expect(versions("PodSecurityPolicy")).toEqual([["v1beta1", true]]);
});

test("a kind is known by its group too", () => {
  expect(BUILT_IN_KINDS.filter((kind) => builtInSchemas(kind).length === 0)).toEqual([]);
  expect(builtInSchemas({ group: "example.com", kind: "Pod" })).toEqual([]);
  expect(builtInSchemas({ group: "", kind: "constructor" })).toEqual([]);
});

test("every version of every kind can be walked to its end, and has the usual metadata", () => {
  const seen = new Set();
  const visit = (schema) => {
    if (!schema || seen.has(schema)) return;
    seen.add(schema);
    [schema.items, schema.additionalProperties, ...Object.values(schema.properties ?? {})].forEach(visit);
  };
  for (const { schema } of builtInKinds().flatMap(builtInSchemas)) {
    visit(schema);
    expect(schema.properties.metadata).toBe(objectMetaSchema());
  }
  expect(seen.size).toBeGreaterThan(1000);
});

test("the hand-kept words are about fields that the table has", () => {
  const fields = Object.entries(SCHEMA_TABLE.types).flatMap(([type, entry]) =>
    parseMembers(entry).map(({ name }) => `${type.split(".").at(-1)}.${name}`),
  );
  const conditions = Object.keys(CONDITION_TYPES).map((owner) => `${owner}.conditions`);
  const named = [...Object.keys(ENUMS), ...Object.keys(USUAL_VALUES), ...conditions];
  expect(named.filter((field) => !fields.includes(field))).toEqual([]);
});

test("the command has the table in a file of its own", () => {
  const folder = `${ROOT}/dist/cli`;
  const holdsTable = (file) => file.endsWith(".js") && fs.readFileSync(`${folder}/${file}`).includes("core.v1.PodSpec");
  expect(fs.readdirSync(folder).filter(holdsTable)).toEqual(["package-schema-table.js"]);
});

describe("adding a release", () => {
  const older = {
    kinds: { "a/Gone": "v1:a.v1.Gone", "a/Kept": "v1beta1:a.v1beta1.Kept" },
    types: { "a.v1.Gone": "", "a.v1beta1.Kept": "mode:string", "a.v1.Kept": "mode:=A|B, old:int32" },
  };
  const newer = { kinds: { "a/Kept": "v1:a.v1.Kept" }, types: { "a.v1.Kept": "mode:=B|C", "a.v1.Unused": "" } };
  const table = addRelease(older, newer);

  test("keeps what is gone, marks it, and tells an old version its enums", () => {
    expect(table).toEqual({
      kinds: { "a/Gone": "-v1:a.v1.Gone", "a/Kept": "v1:a.v1.Kept, -v1beta1:a.v1beta1.Kept" },
      types: { "a.v1.Gone": "", "a.v1.Kept": "mode:=B|C|A, -old:int32", "a.v1beta1.Kept": "mode:=B|C|A" },
    });
  });

  test("changes nothing the second time", () => expect(addRelease(table, newer)).toEqual(table));
});
