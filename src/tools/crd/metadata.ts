import { own, type DataMap } from "../../base/values/data.js";
import { utf8 } from "../../base/values/text.js";
import { flag, listOf, mapOf, refined, text, type ValueOf } from "../../rules/fields.js";
import { anything, int64, struct, time } from "./decoding.js";
import { invalid, required, tooLong, type Fault } from "./faults.js";
import type { FieldPath } from "./field-path.js";
import * as names from "../../dialects/openapi/names.js";

/** The fields that every resource has, whatever its schema says. */
export const RESOURCE_FIELDS: readonly string[] = ["apiVersion", "kind", "metadata"];

const OWNER = struct(
  { apiVersion: text, kind: text, name: text, uid: text },
  { controller: flag, blockOwnerDeletion: flag },
);

export const METADATA = struct({
  name: text,
  generateName: text,
  namespace: text,
  selfLink: text,
  uid: text,
  resourceVersion: text,
  generation: refined(int64, (generation) => generation || undefined),
  creationTimestamp: time,
  deletionTimestamp: time,
  deletionGracePeriodSeconds: int64,
  labels: mapOf(text),
  annotations: mapOf(text),
  finalizers: listOf(text),
  ownerReferences: listOf(OWNER),
  managedFields: listOf(
    struct({
      manager: text,
      operation: text,
      apiVersion: text,
      time,
      fieldsType: text,
      fieldsV1: anything,
      subresource: text,
    }),
  ),
});

export type Metadata = ValueOf<typeof METADATA>;

const MOST_ANNOTATION_BYTES = 256 * 2 ** 10;

export function checkName(path: FieldPath, name: string, rule: names.NameRule): Fault[] {
  return rule(name).map((complaint) => invalid(path, name, complaint));
}

const apiVersionRule: names.NameRule = (text) =>
  text.split("/").length > 2 ? [`unexpected GroupVersion string: ${text}`] : [];

function* checkOwners(owners: readonly ValueOf<typeof OWNER>[], path: FieldPath): Generator<Fault> {
  let controller: string | undefined;
  for (const [index, owner] of owners.entries()) {
    const { apiVersion = "", kind = "", name = "" } = owner;
    const here = path.within(index);
    if (!/^(?:[^/]*\/)?[^/]+$/.test(apiVersion)) {
      yield invalid(here.child("apiVersion"), apiVersion, "version must not be empty");
    }
    for (const key of ["kind", "name", "uid"] as const) {
      if (!owner[key]) yield invalid(here.child(key), "", "must not be empty");
    }
    if (apiVersion === "v1" && kind === "Event") {
      yield invalid(here, undefined, "/v1, Kind=Event is disallowed from being an owner");
    }
    if (!owner.controller) continue;
    if (controller) {
      const detail = `Only one reference can have Controller set to true. Found "true" in references for ${controller} and ${kind}/${name}`;
      yield invalid(here, undefined, detail);
    }
    controller ??= `${kind}/${name}`;
  }
}

function* checkAnnotations(annotations: Record<string, string>, path: FieldPath): Generator<Fault> {
  let size = 0;
  for (const [key, value] of Object.entries(annotations)) {
    yield* checkName(path.within(key), key, (name) => names.qualifiedName(name.toLowerCase()));
    size += utf8(key + value).length;
  }
  if (size > MOST_ANNOTATION_BYTES) yield tooLong(path, MOST_ANNOTATION_BYTES);
}

/** All but `name` and `generateName`, whose rules depend on where the metadata stands. */
function* checkMetadata(metadata: Metadata, path: FieldPath): Generator<Fault> {
  const { namespace, labels = {}, annotations = {}, ownerReferences = [], finalizers = [] } = metadata;
  if (namespace) yield* checkName(path.child("namespace"), namespace, names.dnsLabel);
  for (const [key, value] of Object.entries(labels)) {
    const label = path.child("labels").within(key);
    yield* checkName(label, key, names.qualifiedName);
    yield* checkName(label, value, names.labelValue);
  }
  yield* checkAnnotations(annotations, path.child("annotations"));
  yield* checkOwners(ownerReferences, path.child("ownerReferences"));
  for (const [index, finalizer] of finalizers.entries()) {
    yield* checkName(path.child("finalizers").within(index), finalizer, names.qualifiedName);
  }
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion")) {
    yield invalid(path.child("finalizers"), finalizers, "finalizer orphan and foregroundDeletion cannot be both set");
  }
}

/** The metadata of an object that is sent by itself. */
export function* checkOwnMetadata(metadata: Metadata, path: FieldPath): Generator<Fault> {
  const { name, generateName } = metadata;
  if (generateName) yield* checkName(path.child("generateName"), generateName, names.asPrefix(names.dnsSubdomain));
  if (name) yield* checkName(path.child("name"), name, names.dnsSubdomain);
  else yield required(path.child("name"), "name or generateName is required");
  yield* checkMetadata(metadata, path);
}

/** An `x-kubernetes-embedded-resource`, whose metadata has been decoded. */
export function* checkEmbedded(object: DataMap, path: FieldPath): Generator<Fault> {
  for (const [key, rule] of Object.entries({ apiVersion: apiVersionRule, kind: names.kindName })) {
    const value = own(object, key);
    if (value === undefined) yield required(path.child(key));
    else if (typeof value !== "string") yield invalid(path.child(key), value, "must be a string");
    else if (value === "") yield invalid(path.child(key), value, "must not be empty");
    else yield* checkName(path.child(key), value, rule);
  }
  const metadata: Metadata = own(object, "metadata") ?? {};
  const { name = "", generateName = "", generation = 0 } = metadata;
  const here = path.child("metadata");
  yield* checkName(here.child("generateName"), generateName, names.pathSegmentPrefix);
  yield* checkName(here.child("name"), name, names.pathSegment);
  if (generation < 0) yield invalid(here.child("generation"), generation, "must be greater than or equal to 0");
  yield* checkMetadata(metadata, here);
}
