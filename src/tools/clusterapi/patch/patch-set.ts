import { throwFirstError } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import { quote } from "../../../base/diagnostics/wording.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { dnsLabel } from "../../../dialects/openapi/names.js";
import type { GroupKind } from "../../../kubernetes/object-name.js";
import type { Manifests } from "../manifests.js";
import { Reader } from "../reader.js";
import type { PatchList } from "./model.js";
import { PatchReader } from "./read-patches.js";
import { readVariables } from "./variables.js";

const API_VERSION = "kwhen/v1";
export const PATCH_SET: GroupKind = { group: "kwhen", kind: "PatchSet" };

export type PatchSet = PatchList;

export interface Handler {
  readonly hook: "GeneratePatches" | "DiscoverVariables";
  readonly patchSet: PatchSet;
}

/** By name. */
export type Handlers = ReadonlyMap<string, Handler>;

export const variablesHandlerOf = (name: string): string => `${name}-variables`;

/** Reads a PatchSet. What the checks that need no Cluster find is in its `diagnostics`. */
export function readPatchSet(node: YamlNode, limits: Limits): PatchSet {
  const reader = new Reader(limits);
  reader.closedMap(node, ["apiVersion", "kind", "metadata", "spec"]);
  if (node.get("apiVersion").value !== API_VERSION) {
    reader.report(
      "unknown-value",
      `the \`apiVersion\` of a PatchSet must be ${API_VERSION}`,
      node.get("apiVersion").span,
    );
  }
  const name = reader.requiredText(node.get("metadata", "name"));
  if (name && [name, variablesHandlerOf(name)].flatMap(dnsLabel).length > 0) {
    const hint = "use at most 53 lower-case letters, digits and hyphens";
    reader.report(
      "bad-name",
      `${quote(name)} cannot be the name of a handler`,
      node.get("metadata", "name").span,
      hint,
    );
  }
  const spec = reader.closedMap(node.get("spec"), ["variables", "patches"]);
  reader.required(spec);
  const variables = readVariables(spec.get("variables"), reader);
  const patches = new PatchReader(variables, reader).patches(spec.get("patches"));
  return { node, name, variables, patches, rules: reader.rules, diagnostics: reader.diagnostics };
}

/** The two handlers of each PatchSet among the manifests. Throws for the first mistake in one. */
export function readHandlers(manifests: Manifests, limits: Limits): Handlers {
  manifests.refuseMisspelled(PATCH_SET);
  const handlers = new Map<string, Handler>();
  for (const node of manifests.ofKind(PATCH_SET)) {
    const patchSet = readPatchSet(node, limits);
    throwFirstError(patchSet.diagnostics);
    const add = (name: string, hook: Handler["hook"]): void => {
      if (handlers.has(name)) {
        throw node
          .get("metadata", "name")
          .error("duplicate-name", `two PatchSets would have a handler called ${name}`, "rename one");
      }
      handlers.set(name, { hook, patchSet });
    };
    add(patchSet.name, "GeneratePatches");
    add(variablesHandlerOf(patchSet.name), "DiscoverVariables");
  }
  return handlers;
}
