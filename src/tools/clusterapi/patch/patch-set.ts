import { throwFirstError, type Diagnostic } from "../../../base/diagnostics/error.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { dnsLabel } from "../../../dialects/openapi/names.js";
import { declaredBy, record, refined, refuseOthers, required, under } from "../../../rules/fields.js";
import { objectOf, type RuleKind, type Tool } from "../../../rules/tool.js";
import { CLUSTER } from "../cluster.js";
import { requiredText } from "../fields.js";
import type { Manifests } from "../manifests.js";
import { CLUSTER_CLASS } from "./cluster-class.js";
import type { PatchList } from "./model.js";
import { patchFields } from "./patch-fields.js";

export type PatchSet = PatchList;

export interface Handler {
  readonly hook: "GeneratePatches" | "DiscoverVariables";
  readonly patchSet: PatchSet;
  /** Warnings about it. */
  readonly diagnostics: readonly Diagnostic[];
}

/** By name. */
export type Handlers = ReadonlyMap<string, Handler>;

export const variablesHandlerOf = (name: string): string => `${name}-variables`;

const HANDLER_NAME = refined(requiredText, (name, node, reader) => {
  if (name && [name, variablesHandlerOf(name)].flatMap(dnsLabel).length > 0) {
    const hint = "use at most 53 lower-case letters, digits and hyphens";
    reader.report("bad-name", `${quote(name)} cannot be the name of a handler`, node.span, hint);
  }
  return name;
});

const SPEC = required(declaredBy((spec, reader) => record(patchFields(spec, reader))));

export const PATCH_SET: RuleKind<PatchSet> = {
  group: "kwhen",
  kind: "PatchSet",
  versions: ["v1"],
  isJudgedWhole: true,
  fields: refined(
    objectOf({ metadata: under("name", HANDLER_NAME), spec: SPEC }, refuseOthers),
    ({ metadata: name, spec }, node) => ({ node, name, ...spec }),
  ),
};

export const PATCHES: Tool = { kinds: [CLUSTER_CLASS, PATCH_SET, CLUSTER], textKeys: ["with_items"] };

/** The two handlers of each PatchSet among the manifests. Throws for the first mistake in one. */
export function readHandlers(manifests: Manifests): Handlers {
  const handlers = new Map<string, Handler>();
  for (const document of manifests.documentsOf(PATCH_SET)) {
    const { node, diagnostics } = document;
    throwFirstError(diagnostics);
    const patchSet = document.value;
    const names = { GeneratePatches: patchSet.name, DiscoverVariables: variablesHandlerOf(patchSet.name) };
    for (const [hook, name] of Object.entries(names) as [Handler["hook"], string][]) {
      const message = `two PatchSets would have a handler called ${name}`;
      if (handlers.has(name)) throw node.get("metadata", "name").error("duplicate-name", message, "rename one");
      handlers.set(name, { hook, patchSet, diagnostics });
    }
  }
  return handlers;
}
