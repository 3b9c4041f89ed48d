// A CRD's versions, and all that they hold but their schemas.
import { sameData } from "../../../base/values/identity.js";
import { isLongerInUtf8, utf8 } from "../../../base/values/text.js";
import { isPrintable } from "../../../dialects/go/quote.js";
import { dns1035Label } from "../../../dialects/openapi/names.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { duplicate, invalid, required, tooMany, type Fault } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { checkName } from "../metadata.js";
import { resolveFieldPath } from "../schema/resolve-path.js";
import type { Column, Scale, Version } from "./model.js";
import { joined } from "./naming.js";

const SPEC = FieldPath.root.child("spec");
const VERSIONS = SPEC.child("versions");
const COLUMN_TYPES = ["boolean", "date", "integer", "number", "string"];
const COLUMN_FORMATS = ["byte", "date", "date-time", "double", "float", "int32", "int64", "password"];
const MOST_SELECTABLE_FIELDS = 8;

interface Part<Key extends keyof Version> {
  readonly value: NonNullable<Version[Key]>;
  readonly path: FieldPath;
  /** The versions that have it. */
  readonly owners: readonly Version[];
}

/** A part that is equal in all versions is checked once, and the server names it as a field of `spec`. */
export function partsOfVersions<Key extends keyof Version>(versions: readonly Version[], key: Key): Part<Key>[] {
  const first = versions[0]?.[key];
  if (first && versions.slice(1).every((version) => sameData(version[key], first))) {
    const path = SPEC.child(key === "schema" ? "validation" : key, ["versions", 0, key]);
    return [{ value: first, path, owners: versions }];
  }
  return versions.flatMap((version, index) => {
    const value = version[key];
    return value ? { value, path: VERSIONS.key(index).child(key), owners: [version] } : [];
  });
}

function* checkJsonPath(jsonPath: string | undefined, path: FieldPath, ...roots: string[]): Generator<Fault> {
  if (!jsonPath) yield required(path);
  else if (!jsonPath.startsWith(".")) yield invalid(path, jsonPath, "must be a simple json path starting with .");
  else if (roots.length > 0 && !roots.some((root) => jsonPath.startsWith(`${root}.`))) {
    const detail = `should be a json path under ${roots.length > 1 ? "either " : ""}${roots.join(" or ")}`;
    yield invalid(path, jsonPath, detail);
  }
}

function* checkScale(scale: Scale, path: FieldPath): Generator<Fault> {
  yield* checkJsonPath(scale.specReplicasPath, path.child("specReplicasPath"), ".spec");
  yield* checkJsonPath(scale.statusReplicasPath, path.child("statusReplicasPath"), ".status");
  if (scale.labelSelectorPath) {
    yield* checkJsonPath(scale.labelSelectorPath, path.child("labelSelectorPath"), ".spec", ".status");
  }
}

function* checkColumn({ name, type, format, jsonPath }: Column, path: FieldPath): Generator<Fault> {
  if (!name) yield required(path.child("name"));
  if (!type) yield required(path.child("type"), `must be one of ${COLUMN_TYPES}`);
  else if (!COLUMN_TYPES.includes(type)) yield invalid(path.child("type"), type, `must be one of ${COLUMN_TYPES}`);
  if (format && !COLUMN_FORMATS.includes(format)) {
    yield invalid(path.child("format"), format, `must be one of ${COLUMN_FORMATS}`);
  }
  yield* checkJsonPath(jsonPath, path.child("JSONPath", ["jsonPath"]));
}

function* checkSelectable({ value, path: listPath }: Part<"selectableFields">, schema: Schema): Generator<Fault> {
  const seen = new Set<string>();
  for (const [index, { jsonPath }] of value.entries()) {
    const path = listPath.key(index).child("jsonPath");
    const target = jsonPath?.includes("[") ? "array notation is not allowed" : resolveFieldPath(jsonPath ?? "", schema);
    if (!jsonPath) {
      yield required(path);
    } else if (typeof target === "string") {
      yield invalid(path, jsonPath, `is an invalid path: ${target}`);
    } else {
      if (target.path.steps[0] === "metadata") yield invalid(path, jsonPath, "must not point to fields in metadata");
      if (!["string", "boolean", "integer"].includes(target.schema.type ?? "")) {
        const detail =
          "must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.";
        yield invalid(path, jsonPath, detail);
      }
      if (seen.has(target.path.field)) yield duplicate(path, jsonPath);
      seen.add(target.path.field);
    }
  }
  if (seen.size > MOST_SELECTABLE_FIELDS) yield tooMany(listPath, seen.size, MOST_SELECTABLE_FIELDS);
}

/** The server looks for the schema where it keeps the fields: both shared by all versions, or both in one version. */
function* checkAllSelectable(versions: readonly Version[]): Generator<Fault> {
  const isShared = ({ path }: { path: FieldPath }): boolean => !path.field.startsWith(VERSIONS.field);
  const hasSharedSchema = partsOfVersions(versions, "schema").some(isShared);
  for (const part of partsOfVersions(versions, "selectableFields")) {
    const schema = part.owners[0]!.schema?.openAPIV3Schema;
    if (schema && isShared(part) === hasSharedSchema) {
      yield* checkSelectable(part, schema);
    } else {
      const when = isShared(part)
        ? "validations.schema is included"
        : "`version.schema.openAPIV3Schema` is not included";
      const hint = "the server wants the versions' `selectableFields` to be all equal just when their schemas are";
      yield { ...invalid(part.path, "", `may only be set when ${when}`), hint };
    }
  }
}

function deprecationComplaints({ deprecated, deprecationWarning: text }: Version): string[] {
  if (text === undefined) return [];
  if (!deprecated) return ["can only be set for deprecated versions"];
  const stray = Array.from(text).find((character) => !isPrintable(character));
  const complaints: string[] = [];
  if (isLongerInUtf8(text, 256)) complaints.push("must be <= 256 characters long");
  if (text === "") complaints.push("must not be an empty string");
  if (stray !== undefined) {
    const at = utf8(text.slice(0, text.indexOf(stray))).length;
    complaints.push(`must only contain printable UTF-8 characters; non-printable character found at index ${at}`);
  }
  return complaints;
}

/** `earlier` are the stored versions before this write, which adds its first storage version to them. */
function* checkStorage(versions: readonly Version[], earlier: readonly string[]): Generator<Fault> {
  const [first, ...others] = versions.filter(({ storage }) => storage).map(({ name = "" }) => name);
  const stored = VERSIONS.named("status.storedVersions");
  if (first === undefined || others.length > 0) {
    yield invalid(VERSIONS, undefined, "must have exactly one version marked as storage version");
  }
  const names = [...new Set(first === undefined ? earlier : [...earlier, first])];
  if (names.length === 0) yield invalid(stored, null, "must have at least one stored version");
  for (const name of others) {
    if (name === first || !names.includes(name)) yield invalid(stored, names, `must have the storage version ${name}`);
  }
  for (const [index, name] of earlier.entries()) {
    if (versions.some((version) => version.name === name)) continue;
    const detail = `missing from spec.versions; ${name} was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in ${name} and removes ${name} from status.storedVersions`;
    yield {
      ...invalid(stored.named(`${stored.field}[${index}]`), name, detail),
      hint: "keep it, with `served: false`",
    };
  }
}

export function* checkVersions(versions: readonly Version[], storedVersions: readonly string[] = []): Generator<Fault> {
  for (const [index, version] of versions.entries()) {
    const { name = "", schema, deprecationWarning = "" } = version;
    const path = VERSIONS.key(index);
    yield* checkName(path.child("name"), name, joined(dns1035Label));
    if (index === 0 && name) yield* checkName(path.child("name").named("spec.version"), name, joined(dns1035Label));
    if (!schema?.openAPIV3Schema) yield required(path.child("schema").child("openAPIV3Schema"));
    yield* checkName(path.child("deprecationWarning"), deprecationWarning, () => deprecationComplaints(version));
  }
  if (new Set(versions.map(({ name }) => name)).size < versions.length) {
    yield invalid(VERSIONS, undefined, "must contain unique version names");
  }
  yield* checkStorage(versions, storedVersions);
  for (const { value, path } of partsOfVersions(versions, "subresources")) {
    if (value.scale) yield* checkScale(value.scale, path.child("scale"));
  }
  for (const { value, path } of partsOfVersions(versions, "additionalPrinterColumns")) {
    for (const [index, column] of value.entries()) yield* checkColumn(column, path.key(index));
  }
  yield* checkAllSelectable(versions);
}
