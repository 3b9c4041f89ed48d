import { digText } from "../base/values/data.js";

export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

/** What says which Kubernetes object a document is, in any version. */
export interface ObjectName extends GroupKind {
  readonly namespace: string;
  readonly name: string;
}

/** As it is written: a missing part is empty. */
export interface Identity extends ObjectName {
  readonly version: string;
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

export function joinApiVersion({ group, version }: Pick<Identity, "group" | "version">): string {
  return group ? `${group}/${version}` : version;
}

/** As kubectl applies it, an object that names no namespace is in `default`. */
export function namespaceOf(object: unknown): string {
  return digText(object, "metadata", "namespace") || "default";
}

export function identityOf(object: unknown): Identity {
  return {
    ...splitApiVersion(digText(object, "apiVersion") ?? ""),
    kind: digText(object, "kind") ?? "",
    namespace: digText(object, "metadata", "namespace") ?? "",
    name: digText(object, "metadata", "name") ?? "",
  };
}

/** The group and kind of the resources that a CRD defines. */
export function definedBy(crd: unknown): GroupKind {
  return { group: digText(crd, "spec", "group") ?? "", kind: digText(crd, "spec", "names", "kind") ?? "" };
}

/** `Widget shop/blue` */
export function describeObject({ kind, namespace, name }: Omit<ObjectName, "group">): string {
  return [kind, [namespace, name].filter(Boolean).join("/")].filter(Boolean).join(" ");
}
