// What the server does with an object of a built-in kind before it looks at the values: it finds the API, and decodes.
import { suggest, type Hint } from "../../base/diagnostics/suggest.js";
import { joinApiVersion } from "../../base/values/api-version.js";
import { perObject } from "../../base/values/memo.js";
import { isNumeric } from "../../base/values/number.js";
import { isQuantity } from "../../dialects/cel/library/quantity.js";
import { goQuote } from "../../dialects/go/quote.js";
import type { Schema } from "../../dialects/openapi/schema.js";
import { builtInKinds, builtInSchemas } from "../../kubernetes/built-in-schemas.js";
import { arrivalOf, servedVersions } from "../../kubernetes/built-in.js";
import { identityOf, type Identity } from "../../kubernetes/object-name.js";
import { releaseName, type Release } from "../../kubernetes/release.js";
import { declaredBy, flag, listOf, mapOf, text, type Field } from "../../rules/fields.js";
import { anything, bytes, decodeAsServer, float, int32, int64, microTime, struct, textThat, time } from "./decoding.js";
import { noFaults, type Faults } from "./faults.js";
import { FieldPath } from "./field-path.js";

/** The server trims it while it is still JSON, in which only a space is written as itself. */
const quantityText = textThat(
  (read) => !/[^\S ]/.test(read) && isQuantity(read.trim()),
  "a quantity, such as 512Mi or 250m",
);

const BY_FORMAT: Readonly<Record<string, Field>> = {
  byte: bytes,
  "date-time": time,
  "date-time-micro": microTime,
  int32,
  int64,
  double: float,
  quantity: declaredBy<unknown>(({ value }) => (isNumeric(value) ? float : quantityText)),
};

const intOrString = declaredBy<unknown>(({ value }) => (typeof value === "string" ? text : int32));

function objectField(properties: Readonly<Record<string, Schema>>): Field {
  const present = Object.entries(properties).filter(([, schema]) => !schema["x-removed"]);
  // Each is made when an object first has it, since some types hold themselves.
  return struct({}, Object.fromEntries(present.map(([name, schema]) => [name, declaredBy(() => fieldOf(schema))])));
}

const fieldOf: (schema: Schema) => Field = perObject((schema: Schema): Field => {
  const { type, format, items, additionalProperties, properties } = schema;
  if (format) return BY_FORMAT[format]!;
  if (schema["x-kubernetes-int-or-string"]) return intOrString;
  if (items) return listOf(fieldOf(items));
  if (typeof additionalProperties === "object") return mapOf(fieldOf(additionalProperties));
  if (properties) return objectField(properties);
  return type === "string" ? text : type === "boolean" ? flag : anything;
});

/** The API versions under which a release serves a kind, in whichever group. */
function servedApis(kind: string, release: Release): string[] {
  return builtInKinds()
    .filter((known) => known.kind === kind)
    .flatMap((known) => servedVersions(known, release).map(({ version }) => joinApiVersion({ ...known, version })));
}

/** For a kind that is built in, under an `apiVersion` that does not have it. */
export function adviseApiVersion(identity: Identity, release: Release): Hint | undefined {
  const written = joinApiVersion(identity);
  const served = servedApis(identity.kind, release);
  const meant = served.find((api) => api.startsWith(`${identity.group}/`)) ?? served[0];
  const versions = builtInSchemas(identity);
  const known = versions.find(({ version }) => version === identity.version);
  const isRemoved = known ? known.isRemoved : identity.group === "extensions";
  // Another version may have other fields, so that only a mere slip comes with a fix.
  if (meant && !known && !isRemoved) return suggest(written, meant);
  if (meant) return `it ${isRemoved ? "was removed" : "is off by default"}: move to ${meant}`;
  if (versions.length === 0) return undefined;
  if (versions.every((version) => version.isRemoved)) return "the kind was removed from Kubernetes";
  const arrival = arrivalOf(identity);
  const later = arrival ? `; v1 comes with ${releaseName(arrival)}` : "";
  return `Kubernetes ${releaseName(release)} serves no version of this kind by default${later}`;
}

export function checkBuiltIn(object: unknown, release: Release): Faults {
  const faults = noFaults();
  const identity = identityOf(object);
  const served = servedVersions(identity, release).find(({ version }) => version === identity.version);
  if (served) decodeAsServer(fieldOf(served.schema), object, FieldPath.root, faults);
  else {
    faults.errors.push({
      path: FieldPath.root.child("apiVersion"),
      reason: "NotFound",
      message: `no matches for kind ${goQuote(identity.kind)} in version ${goQuote(joinApiVersion(identity))}`,
      hint: adviseApiVersion(identity, release),
    });
  }
  return faults;
}
