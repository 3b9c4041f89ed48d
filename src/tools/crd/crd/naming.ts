// A CRD's own name, its group, and the names of its resources.
import { own } from "../../../base/values/data.js";
import { parseUrl, requestUriComplaint } from "../../../dialects/openapi/formats/url.js";
import { dns1035Label, dnsSubdomain, kindName, type NameRule } from "../../../dialects/openapi/names.js";
import { invalid, notSupported, required, type Fault } from "../faults.js";
import { FieldPath } from "../field-path.js";
import { checkName, checkOwnMetadata } from "../metadata.js";
import type { Crd, Names } from "./model.js";

const SCOPES = ["Cluster", "Namespaced"];
const APPROVAL = "api-approved.kubernetes.io";

/** Here the server gives all its complaints about a name as one. */
export const joined =
  (rule: NameRule): NameRule =>
  (name) =>
    [rule(name).join(",")].filter(Boolean);

export function checkChoice(path: FieldPath, value: string | undefined, choices: readonly string[]): Fault[] {
  return !value ? [required(path)] : choices.includes(value) ? [] : [notSupported(path, value, choices)];
}

function* checkNames(given: Names, path: FieldPath): Generator<Fault> {
  const { kind } = given;
  const names = { singular: kind?.toLowerCase(), listKind: kind && `${kind}List`, ...given };
  for (const key of ["plural", "singular", "kind", "listKind"] as const) {
    const name = names[key];
    if (name) yield* checkName(path.child(key), name, /kind/i.test(key) ? kindName : joined(dns1035Label));
    else yield required(path.child(key));
  }
  if (kind && kind === names.listKind) {
    yield invalid(path.child("listKind"), kind, "kind and listKind may not be the same");
  }
  for (const key of ["shortNames", "categories"] as const) {
    for (const [index, name] of names[key]?.entries() ?? []) {
      yield* checkName(path.child(key).key(index), name, joined(dns1035Label));
    }
  }
}

function* checkApproval(annotations: Record<string, string>, path: FieldPath): Generator<Fault> {
  const value = own(annotations, APPROVAL) as string | undefined;
  const see = "see https://github.com/kubernetes/enhancements/pull/1111";
  const need = `protected groups must have approval annotation "${APPROVAL}"`;
  if (!value) return yield required(path.key(APPROVAL), `${need}, ${see}`);
  const url = requestUriComplaint(value) ?? parseUrl(value);
  if (value.startsWith("unapproved") || (typeof url !== "string" && url.scheme && url.host)) return;
  yield invalid(path.key(APPROVAL), value, `${need} with either a URL or a reason starting with "unapproved", ${see}`);
}

/** In an update the name is the stored one, and is not compared with the rest. */
export function* checkNaming({ metadata = {}, spec = {} }: Crd, isUpdate: boolean): Generator<Fault> {
  const { group = "", names = {} } = spec;
  const [metadataPath, specPath] = [FieldPath.root.child("metadata"), FieldPath.root.child("spec")];
  yield* checkOwnMetadata({ ...metadata, namespace: undefined }, metadataPath);
  const fullName = `${names.plural ?? ""}.${group}`;
  for (const key of ["name", "generateName"] as const) {
    if (isUpdate || !metadata[key] || metadata[key] === fullName) continue;
    const fault = invalid(metadataPath.child(key), metadata[key], 'must be spec.names.plural+"."+spec.group');
    yield { ...fault, hint: `that is \`${fullName}\`` };
  }

  const groupPath = specPath.child("group");
  if (!group) yield required(groupPath);
  else if (dnsSubdomain(group).length > 0) yield* checkName(groupPath, group, joined(dnsSubdomain));
  else if (!group.includes(".")) yield invalid(groupPath, group, "should be a domain with at least one dot");
  if (/(?:^|\.)(?:k8s|kubernetes)\.io$/.test(group)) {
    yield* checkApproval(metadata.annotations ?? {}, metadataPath.child("annotations"));
  }
  yield* checkChoice(specPath.child("scope"), spec.scope, SCOPES);
  yield* checkNames(names, specPath.child("names"));
}
