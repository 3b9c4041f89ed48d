import { limitsOf, type LimitOptions } from "../../../base/diagnostics/limits.js";
import { Budget } from "../../../base/values/budget.js";
import { dig, digText } from "../../../base/values/data.js";
import { capitalize } from "../../../base/values/text.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { NEWEST_RELEASE, type Release } from "../../../kubernetes/release.js";
import { decodeAsServer } from "../decoding.js";
import { addAll, invalid, noFaults, type Fault, type Faults } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { CompiledSchema } from "../schema/compiled.js";
import { partsOf } from "../schema/model.js";
import { FOR_INSTALLED_RULES } from "../schema/rules.js";
import { findBreakingChanges } from "./breaking.js";
import { checkConversion } from "./conversion.js";
import { CRD, CRD_GROUP, CRD_KIND, type Crd, type CrdSpec, type Version } from "./model.js";
import { checkNaming } from "./naming.js";
import { allowanceFor, checkUpdate, readStoredCrd } from "./update.js";
import { checkVersions, partsOfVersions } from "./versions.js";

/** A CRD with what the server says of it. Only one without errors can judge resources. */
export interface Definition extends Faults {
  readonly spec: CrdSpec;
  readonly schemas: ReadonlyMap<Version, CompiledSchema>;
}

export function isCrd(object: unknown): boolean {
  return digText(object, "kind") === CRD_KIND && digText(object, "apiVersion")?.startsWith(`${CRD_GROUP}/`) === true;
}

/** One without any of the fields that say what it defines is meant to be merged into a whole one. */
export function isPatchOfCrd(crd: unknown): boolean {
  return ["group", "names"].every((key) => dig(crd, "spec", key) === undefined);
}

/** What the root may say beside a status subresource, by the keyword and by the name that the server gives it. */
const ALLOWED_BESIDE_STATUS = new Map([
  ..."description type format title maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern maxItems minItems uniqueItems multipleOf required items properties externalDocs example"
    .split(" ")
    .map((keyword) => [keyword, capitalize(keyword)] as const),
  ["x-kubernetes-preserve-unknown-fields", "XPreserveUnknownFields"],
  ["x-kubernetes-validations", "XValidations"],
]);

function checkRootBesideStatus(root: Schema, path: FieldPath): Fault[] {
  const when = "at the root of the schema if the status subresource is enabled";
  if (root.type && root.type !== "object") {
    return [invalid(path.child("type"), root.type, `only "object" is allowed as the type ${when}`)];
  }
  const stray = Object.keys(root).find((keyword) => !ALLOWED_BESIDE_STATUS.has(keyword));
  const detail = `only [${[...ALLOWED_BESIDE_STATUS.values()].join(" ")}] fields are allowed ${when}`;
  return stray
    ? [{ ...invalid(path.within(stray), undefined, detail), hint: `move \`${stray}\` down into \`spec\`` }]
    : [];
}

function hasDefaults(schema: Schema): boolean {
  return schema.default !== undefined || partsOf(schema, FieldPath.root).some((part) => hasDefaults(part.schema));
}

function* checkPreservation(
  { versions = [], conversion }: CrdSpec,
  specPath: FieldPath,
  old: CrdSpec = {},
): Generator<Fault> {
  const path = specPath.child("preserveUnknownFields");
  const instead = "set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead";
  if (!old.preserveUnknownFields) yield invalid(path, true, `cannot set to true, ${instead}`);
  if (versions.some(({ schema }) => hasDefaults(schema?.openAPIV3Schema ?? {}))) {
    yield invalid(path, true, "must be false in order to use defaults in the schema");
  }
  if (conversion && conversion.strategy !== "None") {
    const detail = "must be None if spec.preserveUnknownFields is true";
    yield invalid(specPath.child("conversion").child("strategy"), conversion.strategy ?? "", detail);
  }
}

export interface CrdOptions extends LimitOptions {
  readonly release?: Release;
  /** The stored CRD, for an update. */
  readonly old?: unknown;
  /** A cluster has taken it, so all its rules are stored ones. */
  readonly isInstalled?: boolean;
}

/** Checks a CustomResourceDefinition as the server does when it is written, and compiles its schemas. */
export function compileCrd(object: unknown, options: CrdOptions = {}): Definition {
  const faults = noFaults();
  const { errors } = faults;
  const schemas = new Map<Version, CompiledSchema>();
  const apiVersion = digText(object, "apiVersion");
  if (apiVersion !== `${CRD_GROUP}/v1`) {
    const message = `the server could not find the requested resource: it does not serve ${apiVersion}`;
    const hint = `convert the CRD to ${CRD_GROUP}/v1`;
    errors.push({ path: FieldPath.root.child("apiVersion"), reason: "NotFound", message, hint });
    return { ...faults, spec: {}, schemas };
  }
  const crd = decodeAsServer<Crd>(CRD, object, FieldPath.root, faults);
  if (errors.length > 0) return { ...faults, spec: {}, schemas };

  const { spec = {} } = crd;
  const { versions = [], conversion } = spec;
  const specPath = FieldPath.root.child("spec");
  const { release = NEWEST_RELEASE, old, isInstalled } = options;
  const stored = old === undefined ? undefined : readStoredCrd(old);
  addAll(errors, checkNaming(crd, stored !== undefined));
  addAll(errors, checkVersions(versions, stored?.storedVersions));
  if (stored) addAll(errors, checkUpdate(spec, stored));
  if (conversion) addAll(errors, checkConversion(conversion, specPath.child("conversion")));
  if (spec.preserveUnknownFields) addAll(errors, checkPreservation(spec, specPath, stored?.spec));
  const budget = new Budget(limitsOf(options));
  for (const { value, path: holderPath, owners } of partsOfVersions(versions, "schema")) {
    const [root, path] = [value.openAPIV3Schema, holderPath.child("openAPIV3Schema")];
    if (!root) continue;
    if (owners.some(({ subresources }) => subresources?.status)) addAll(errors, checkRootBesideStatus(root, path));
    const allowance = isInstalled ? FOR_INSTALLED_RULES : allowanceFor(owners[0]!, release, stored);
    const compiled = new CompiledSchema(root, path, { isResource: true, allowance, budget });
    addAll(errors, compiled.faults);
    for (const version of owners) schemas.set(version, compiled);
  }
  if (stored && errors.length === 0) addAll(faults.warnings, findBreakingChanges(spec, schemas, stored));
  return { ...faults, spec, schemas };
}
