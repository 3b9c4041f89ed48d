// What `validate` passes over, and why.
import { dig } from "../../base/values/data.js";
import { identityOf } from "../../kubernetes/object-name.js";
import type { FileSkipReason } from "./skipped-files.js";
import { isEncrypted } from "./sops.js";

export type SkipReason = FileSkipReason | "no-object" | "configuration" | "own-kind" | "encrypted" | "missing-crd";

/** Of files that only a tool reads. */
const TOOL_GROUP = /\.config\.k8s\.io$|^(?:builtin|skaffold|kind\.x-k8s\.io|kpt\.dev)$/;

/** Why a document whose kind is neither built in nor defined by a CRD was never meant for an API server. */
export function whyNoObject(document: unknown, inFolder: boolean): SkipReason | undefined {
  const { group, version, kind } = identityOf(document);
  const has = (key: string): boolean => dig(document, key) !== undefined;
  // What has any mark of an object must be a whole one.
  if (!group && !["kind", "metadata", "spec"].some(has)) return "no-object";
  if (TOOL_GROUP.test(group || version)) return "configuration";
  if (!inFolder) return undefined;
  if (isEncrypted(kind)) return "encrypted";
  if (group === "kwhen") return "own-kind";
  return has("metadata") || has("spec") ? undefined : "configuration";
}
