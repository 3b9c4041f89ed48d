import { counted, listSome } from "../base/diagnostics/wording.js";
import { groupBy } from "../base/values/group-by.js";
import type { CheckedDocument } from "../tools/crd/result.js";
import type { SkipReason } from "../tools/crd/skipped.js";
import { printableLine } from "./terminal.js";

const NOUNS: Readonly<Record<SkipReason, readonly [singular: string, plural?: string]>> = {
  "kustomize-patch": ["kustomize patch", "kustomize patches"],
  "kustomize-input": ["file of settings or data for kustomize", "files of settings or data for kustomize"],
  "helm-template": ["template of a Helm chart", "templates of Helm charts"],
  "helm-values": ["file of Helm values", "files of Helm values"],
  "go-template": ["Go template"],
  "no-object": ["document that is no Kubernetes object", "documents that are no Kubernetes objects"],
  configuration: ["document that configures a tool", "documents that configure tools"],
  "own-kind": ["document of kwhen's own", "documents of kwhen's own"],
  encrypted: ["document whose kind is encrypted", "documents whose kinds are encrypted"],
  "missing-crd": ["resource without a CRD", "resources without a CRD"],
};

const [MOST_FILES, MOST_KINDS] = [2, 10];

/** One line for each reason, however much was skipped. */
export function describeSkipped(documents: readonly CheckedDocument[]): string[] {
  return [...groupBy(documents, ({ skipped }) => skipped)].flatMap(([reason, group]) => {
    if (!reason) return [];
    const byKind = reason === "missing-crd";
    const names = new Set(group.map(({ file, object }) => (byKind ? object.split(" ")[0]! : file)));
    const some = listSome([...names], byKind ? MOST_KINDS : MOST_FILES);
    return printableLine(`Skipped ${counted(group.length, ...NOUNS[reason])}: ${some}`);
  });
}
