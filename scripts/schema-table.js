// Makes the table that src/kubernetes/schema-table.ts describes, from what API servers say of themselves.
import { parseMembers } from "../src/kubernetes/schema-members.js";
import { request } from "../test/cluster/support/client.js";
import { startServer } from "../test/cluster/support/server.js";

const EVERYTHING_ON = { "runtime-config": "api/all=true", "feature-gates": "AllAlpha=true,AllBeta=true" };

/** Types that are written in JSON otherwise than as an object of their fields. */
const SCALARS = {
  Quantity: "quantity",
  IntOrString: "intOrString",
  Time: "time",
  MicroTime: "microTime",
  RawExtension: "anyObject",
  FieldsV1: "anyObject",
  JSON: "any",
  JSONSchemaPropsOrArray: "any",
  JSONSchemaPropsOrBool: "any",
  JSONSchemaPropsOrStringArray: "any",
};

/** `core.v1.Pod` for `io.k8s.api.core.v1.Pod` */
const shortName = (name) => name.split(".").slice(-3).join(".");

function typeOf({ $ref, type, format, items, additionalProperties, enum: words }) {
  if ($ref) return SCALARS[$ref.split(".").at(-1)] ?? shortName($ref);
  if (items) return `[]${typeOf(items)}`;
  if (additionalProperties) return `{}${typeOf(additionalProperties)}`;
  return words ? `=${words.join("|")}` : (format ?? type);
}

const printMembers = (members) =>
  members.map(({ name, type, isRemoved }) => `${isRemoved ? "-" : ""}${name}:${type}`).join(", ");

export function tableOf(definitions) {
  const [kinds, types] = [{}, {}];
  for (const [fullName, definition] of Object.entries(definitions)) {
    const fields = Object.entries(definition.properties ?? {}).map(([name, field]) => ({ name, type: typeOf(field) }));
    types[shortName(fullName)] = printMembers(fields);
    // Lists, options and the server's answers have a kind too, but are no objects.
    if (!fields.some(({ name, type }) => name === "metadata" && type === "meta.v1.ObjectMeta")) continue;
    for (const { group, kind, version } of definition["x-kubernetes-group-version-kind"] ?? []) {
      kinds[`${group}/${kind}`] = `${kinds[`${group}/${kind}`] ?? ""}, ${version}:${shortName(fullName)}`;
    }
  }
  return { kinds, types };
}

/** The table of one release. It reads OpenAPI v2, which old releases have too, and which has all that we keep of v3. */
export async function readTable(programs, flags = {}) {
  const { server, stop } = await startServer({ programs, flags: { ...EVERYTHING_ON, ...flags } });
  try {
    const { body } = await request(server, "GET", "/openapi/v2");
    // Older releases do not say that it is JSON.
    return tableOf((typeof body === "string" ? JSON.parse(body) : body).definitions);
  } finally {
    await stop();
  }
}

/** The newer type, but an enum keeps the words that it once had. */
function mergeTypes(newer, older = "") {
  const [[prefix, words], [, olderWords]] = [newer.split("="), older.split("=")];
  if (!words || !olderWords) return newer;
  return `${prefix}=${[...new Set(`${words}|${olderWords}`.split("|"))].join("|")}`;
}

function mergeEntries(newer, older) {
  const merged = { ...older };
  for (const [key, entry] of Object.entries(newer)) {
    const members = new Map(parseMembers(older[key] ?? "").map((old) => [old.name, { ...old, isRemoved: true }]));
    for (const member of parseMembers(entry)) {
      members.set(member.name, { ...member, type: mergeTypes(member.type, members.get(member.name)?.type) });
    }
    merged[key] = printMembers([...members.values()]);
  }
  return merged;
}

/** Old releases tell no enums, and new ones leave some out. So a text takes the enum that it has in another version. */
function shareEnums(types) {
  const entries = Object.entries(types).map(([key, entry]) => [key, parseMembers(entry)]);
  const withoutVersion = (key, { name }) => `${key.replace(/\..+\./, ".")}.${name}`;
  const enums = new Map();
  for (const [key, fields] of entries) {
    for (const field of fields) if (field.type.includes("=")) enums.set(withoutVersion(key, field), field.type);
  }
  for (const [key, fields] of entries) {
    for (const field of fields) {
      if (field.type.endsWith("string")) field.type = enums.get(withoutVersion(key, field)) ?? field.type;
    }
  }
  return Object.fromEntries(entries.map(([key, fields]) => [key, printMembers(fields)]));
}

/** As Kubernetes ranks them: v2, v1, v2beta1, v1beta2, v1beta1, v1alpha1. */
function newestFirst(a, b) {
  const stage = ({ name }) => ["alpha", "beta", undefined].indexOf(/alpha|beta/.exec(name)?.[0]);
  return stage(b) - stage(a) || b.name.localeCompare(a.name, "en", { numeric: true });
}

const byName = (a, b) => a.name.localeCompare(b.name, "en");

function sortEntries(entries, keys, order) {
  return Object.fromEntries([...keys].sort().map((key) => [key, printMembers(parseMembers(entries[key]).sort(order))]));
}

function typesInUse(kinds, types) {
  const used = new Set();
  const visit = (entry) => {
    for (const { type } of parseMembers(entry)) {
      const name = type.replace(/^[[\]{}]+/, "");
      if (!Object.hasOwn(types, name) || used.has(name)) continue;
      used.add(name);
      visit(types[name]);
    }
  };
  Object.values(kinds).forEach(visit);
  return used;
}

/** A table with one more release, which is newer than those in it. What that release lacks is marked as removed. */
export function addRelease(table, release) {
  // A kind that is gone has lost all its versions. A type that is gone stays as it last was.
  const goneKinds = Object.fromEntries(Object.keys(table.kinds).map((key) => [key, ""]));
  const kinds = mergeEntries({ ...goneKinds, ...release.kinds }, table.kinds);
  const types = shareEnums(mergeEntries(release.types, table.types));
  return {
    kinds: sortEntries(kinds, Object.keys(kinds), newestFirst),
    types: sortEntries(types, typesInUse(kinds, types), byName),
  };
}
