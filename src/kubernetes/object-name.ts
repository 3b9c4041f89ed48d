import { KwhenError } from "../base/diagnostics/error.js";
import { quote } from "../base/diagnostics/wording.js";
import { splitApiVersion } from "../base/values/api-version.js";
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

/** As kubectl applies it, an object that names no namespace is in `default`. */
export function namespaceOf(object: unknown): string {
  return digText(object, "metadata", "namespace") || "default";
}

export function identityOf(object: unknown): Identity {
  const { group, version } = splitApiVersion(digText(object, "apiVersion") ?? "");
  return {
    group,
    version,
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

export function checkNamespace(namespace: string): void {
  if (/^[a-z0-9-]{1,63}$/.test(namespace)) return;
  throw new KwhenError("usage", `${quote(namespace)} is not the name of a namespace`, {
    hint: "a name has up to 63 lower-case letters, digits and hyphens",
  });
}
