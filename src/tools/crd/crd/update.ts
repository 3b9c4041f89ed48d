// What the server asks of a CRD because another is stored, and what it forgives.
import { decodeBase64 } from "../../../base/values/base64.js";
import { digText } from "../../../base/values/data.js";
import { sameData } from "../../../base/values/identity.js";
import type { Role } from "../../../dialects/cel/program.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import type { Release } from "../../../kubernetes/release.js";
import { decodeAsServer } from "../decoding.js";
import { invalid, noFaults, type Fault } from "../faults.js";
import { dottedPath, FieldPath } from "../field-path.js";
import { rulesIn } from "../schema/model.js";
import type { Allowance } from "../schema/rules.js";
import { CRD, type Crd, type CrdSpec, type Version } from "./model.js";

export interface StoredCrd {
  readonly spec: CrdSpec;
  readonly isEstablished: boolean;
  /** The versions in which objects may be stored. */
  readonly storedVersions: readonly string[];
  /** The expressions of all its versions. */
  readonly texts: Readonly<Record<Role, ReadonlySet<unknown>>>;
}

const SPEC = FieldPath.root.child("spec");

export const schemaOf = (version: Version | undefined): Schema | undefined => version?.schema?.openAPIV3Schema;

/** One from a file has no status, or an empty one: it counts as established, and its storage version as stored. */
export function readStoredCrd(object: unknown): StoredCrd {
  const { spec = {}, status = {} } = decodeAsServer<Crd>(CRD, object, FieldPath.root, noFaults());
  const { versions = [] } = spec;
  const rules = versions.flatMap((version) => rulesIn(schemaOf(version) ?? {}, FieldPath.root));
  const textsOf = (role: Role): Set<unknown> => new Set(rules.map(({ rule }) => rule[role]));
  return {
    spec,
    isEstablished: status.conditions?.some((one) => one.type === "Established" && one.status === "True") ?? true,
    storedVersions: status.storedVersions ?? versions.flatMap(({ name = "", storage }) => (storage ? name : [])),
    texts: { rule: textsOf("rule"), messageExpression: textsOf("messageExpression") },
  };
}

/** So that a cluster can be rolled back by a release, an expression that is stored may use the next one's libraries. */
export function allowanceFor(version: Version, { minor }: Release, stored: StoredCrd | undefined): Allowance {
  const before = stored?.spec.versions?.find(({ name }) => name === version.name);
  return {
    librariesOf: (text, role) => (stored?.texts[role].has(text) ? minor + 1 : minor),
    waivesCost: before !== undefined && sameData(schemaOf(before), schemaOf(version)),
  };
}

const caBundleOf = ({ conversion }: CrdSpec): string => conversion?.webhook?.clientConfig?.caBundle ?? "";

function lacksCertificate(bundle: string): boolean {
  return bundle !== "" && !decodeBase64(bundle.replaceAll(/\s/g, ""))?.includes("-----BEGIN CERTIFICATE-----");
}

export function* checkUpdate(spec: CrdSpec, { spec: old, isEstablished }: StoredCrd): Generator<Fault> {
  const fixed = [["group"], ["names", "plural"], ...(isEstablished ? [["scope"], ["names", "kind"]] : [])];
  for (const steps of fixed) {
    const [value = "", before = ""] = [spec, old].map((one) => digText(one, ...steps));
    if (value === before) continue;
    const hint = `the stored CRD has \`${before}\`, and only deleting it, with all its objects, can change that`;
    yield { ...invalid(dottedPath(steps, SPEC), value, "field is immutable"), hint };
  }
  if (isEstablished && lacksCertificate(caBundleOf(spec)) && !lacksCertificate(caBundleOf(old))) {
    const client = SPEC.child("conversion").child("webhookClientConfig", ["webhook", "clientConfig"]);
    const detail = "unable to load root certificates: unable to parse bytes as PEM block";
    yield { ...invalid(client.child("caBundle"), undefined, detail), hint: "leave a placeholder such as `Cg==` out" };
  }
}
