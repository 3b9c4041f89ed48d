// What the server does with one custom resource, in its order.
import { splitApiVersion } from "../../base/values/api-version.js";
import { copyData, digText, isMap, own, type DataMap } from "../../base/values/data.js";
import { goQuote } from "../../dialects/go/quote.js";
import { asInt64 } from "../../dialects/go/wording.js";
import { NEWEST_RELEASE, type Release } from "../../kubernetes/release.js";
import type { Definition } from "./crd/definition.js";
import type { Scale, Version } from "./crd/model.js";
import { addAll, invalid, noFaults, type Fault, type Faults } from "./faults.js";
import { FieldPath } from "./field-path.js";
import { checkOwnMetadata, type Metadata } from "./metadata.js";
import type { CompiledSchema } from "./schema/compiled.js";
import { withoutSecretValues } from "./secrets.js";

export interface Admission extends Faults {
  /** A copy of the resource, pruned and defaulted. Missing if it was refused before that. */
  readonly object?: DataMap;
}

export interface WriteOptions {
  /** Check each resource as a write to this part of it. */
  readonly subresource?: "status" | undefined;
  /** Give a failed CEL rule the values of its parts. */
  readonly explain?: boolean | undefined;
}

export interface AdmitOptions extends WriteOptions {
  /** The stored resource, for an update. */
  readonly old?: DataMap | undefined;
  readonly release?: Release;
  /** The CRD gets a conversion webhook on its way to the cluster. */
  readonly getsWebhook?: boolean | undefined;
}

const MOST_REPLICAS = 2 ** 31 - 1;
/** Stands for the five random characters that the server adds to a `generateName`, which it first cuts to fit 63. */
const GENERATED_SUFFIX = "xxxxx";

function* checkScale(object: DataMap, scale: Scale, subresource: WriteOptions["subresource"]): Generator<Fault> {
  for (const [key, jsonPath] of Object.entries(scale) as [keyof Scale, string][]) {
    if (subresource && key === "specReplicasPath") continue;
    const steps = jsonPath.slice(1).split(".");
    const path = FieldPath.root.child(jsonPath, steps);
    const isSelector = key === "labelSelectorPath";
    // A step into anything but a map is an error too.
    const value = steps.reduce<unknown>(
      (at, step) => (isMap(at) ? own(at, step) : at == null ? undefined : []),
      object,
    );
    const count = asInt64(value);
    if (value === undefined || (isSelector && typeof value === "string")) continue;
    if (isSelector || count === undefined) {
      const detail = `${jsonPath} accessor error: expected ${isSelector ? "string" : "int64"}`;
      yield invalid(path, isSelector ? "" : 0, detail);
    } else if (count < 0) yield invalid(path, value, "should be a non-negative integer");
    else if (count > MOST_REPLICAS) yield invalid(path, value, `should be less than or equal to ${MOST_REPLICAS}`);
  }
}

function notServed({ spec }: Definition, apiVersion: string): Fault {
  const served = spec.versions!.filter((version) => version.served).map(({ name }) => name);
  return {
    path: FieldPath.root.child("apiVersion"),
    reason: "NotFound",
    message: `no matches for kind ${goQuote(spec.names!.kind!)} in version ${goQuote(apiVersion)}`,
    hint: served.length > 0 ? `its CRD serves ${served.join(", ")}` : "its CRD serves no version",
  };
}

/** Gives a copy as the server would hold it, and the faults that keep it from decoding. */
function decodeResource(given: DataMap, schema: CompiledSchema): [DataMap, Fault[]] {
  const object = copyData(given);
  object.metadata ??= {};
  const faults = schema.prune(object);
  schema.dropNulls(object);
  schema.applyDefaults(object);
  return [object, faults];
}

/** Without a webhook, a resource is stored as it is under the storage version's schema, and loses what that lacks. */
function passThroughStorage(object: DataMap, version: Version, { spec, schemas }: Definition): Fault[] {
  const storage = spec.versions!.find((one) => one.storage)!;
  const [schema, storageSchema] = [schemas.get(version)!, schemas.get(storage)!];
  if (schema === storageSchema || spec.conversion?.strategy === "Webhook") return [];
  const lost = storageSchema.prune(object);
  storageSchema.dropNulls(object);
  storageSchema.applyDefaults(object);
  schema.prune(object);
  return lost.map(({ path }) => ({
    path,
    reason: "IgnoredField",
    message: `the server silently drops the field ${goQuote(path.field)}, which the storage version ${storage.name} does not have`,
    hint: `write the resource as ${storage.name}, or give the CRD a conversion webhook`,
  }));
}

function noStatus({ name }: Version, kind: string): Fault {
  return {
    path: FieldPath.root.within("kind"),
    reason: "NotFound",
    message: `the server could not find the requested resource: ${kind} has no status subresource in ${name}`,
    hint: "give that version of the CRD `subresources: {status: {}}`, or write the whole resource",
  };
}

function withStatusOf({ status }: DataMap, object: DataMap): DataMap {
  const result: DataMap = { ...object, status };
  if (status === undefined) delete result.status;
  return result;
}

/** What the server says to creating a resource of a valid CRD or, given the stored one as `old`, to updating it. */
export function admit(definition: Definition, resource: DataMap, options: AdmitOptions = {}): Admission {
  const { subresource, explain, release = NEWEST_RELEASE } = options;
  const { spec } = definition;
  const faults = noFaults();
  const [apiVersion, kind] = [digText(resource, "apiVersion") ?? "", spec.names!.kind!];
  const version = spec.versions!.find(({ name, served }) => served && name === splitApiVersion(apiVersion).version);
  if (!version) return { ...faults, errors: [notServed(definition, apiVersion)] };
  const { status, scale } = version.subresources ?? {};
  if (subresource && !status) return { ...faults, errors: [noStatus(version, kind)] };
  if (version.deprecated) {
    const message = version.deprecationWarning ?? `${apiVersion} ${kind} is deprecated`;
    faults.warnings.push({ path: FieldPath.root.child("apiVersion"), reason: "Deprecated", message });
  }

  const schema = definition.schemas.get(version)!;
  const [given, undecodable] = decodeResource(resource, schema);
  if (undecodable.length > 0) return { ...faults, errors: undecodable };
  if (given.kind !== kind) {
    return { ...faults, errors: [invalid(FieldPath.root.child("kind"), given.kind, `must be ${kind}`)] };
  }

  const old = options.old ?? (subresource && withStatusOf({}, resource));
  const [stored] = old ? decodeResource({ ...old, apiVersion }, schema) : [];
  const object = subresource ? withStatusOf(given, stored!) : status ? withStatusOf(stored ?? {}, given) : given;
  const metadata = object.metadata as Metadata;
  if (spec.scope === "Cluster") delete metadata.namespace;
  const name = metadata.name ?? (metadata.generateName && metadata.generateName.slice(0, 58) + GENERATED_SUFFIX);
  const named = { ...object, metadata: name ? { ...metadata, name } : metadata };
  addAll(faults.errors, checkOwnMetadata(named.metadata, FieldPath.root.child("metadata")));
  if (scale) addAll(faults.errors, checkScale(object, scale, subresource));
  if (subresource) schema.checkStatus(named, release, { old: stored, faults, explain });
  else schema.check(named, { old: stored, faults, explain });
  if (faults.errors.length === 0 && !options.getsWebhook)
    addAll(faults.warnings, passThroughStorage(object, version, definition));
  const hide = (found: Fault[]): Fault[] => withoutSecretValues(found, [object, stored], schema.limits);
  return { errors: hide(faults.errors), warnings: hide(faults.warnings), object };
}
