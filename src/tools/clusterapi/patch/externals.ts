// Finds the PatchSets behind a class's external patches.
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { sameData } from "../../../base/values/identity.js";
import type { Reader } from "../../../rules/reader.js";
import type { ClusterClass } from "./cluster-class.js";
import type { HandlerReference, Patch } from "./model.js";
import { variablesHandlerOf, type Handler, type Handlers, type PatchSet } from "./patch-set.js";
import type { DeclaredVariables } from "./variable-values.js";
import type { Variable, Variables } from "./variables.js";

export interface Externals extends DeclaredVariables {
  /** For each external patch that can run here, its PatchSet and the variables that it is sent. */
  readonly calls: ReadonlyMap<Patch, { readonly patchSet: PatchSet; readonly variables: Variables }>;
}

function sameDefinition(a: Variable, b: Variable): boolean {
  return a.isRequired === b.isRequired && sameData(a.node.get("schema").value, b.node.get("schema").value);
}

export function resolveExternals(
  clusterClass: ClusterClass,
  handlers: Handlers,
  skipsOthers: boolean,
  reader: Reader,
): Externals {
  const calls = new Map<Patch, { patchSet: PatchSet; variables: Variables }>();
  const variables = new Map(clusterClass.variables);
  let hasUnknownVariables = false;

  const find = (reference: HandlerReference | undefined, hook?: Handler["hook"]): PatchSet | undefined => {
    if (!reference) return undefined;
    const [[name = "", config], { span }] = [reference.name.split("."), reference];
    if (!config) {
      const hint = "write `<handler>.<ExtensionConfig>`";
      return reader.report("bad-name", `${quote(reference.name)} names no ExtensionConfig`, span, hint);
    }
    const handler = handlers.get(name);
    if (handler && handler.hook === hook) return handler.patchSet;
    if (skipsOthers) {
      const message = `the handler ${quote(reference.name)} is skipped, so a live cluster may differ`;
      return reader.report("external-skipped", message, span, undefined, "warning");
    }
    const candidates = [...handlers].flatMap(([known, other]) => (other.hook === hook ? known : []));
    const hint =
      didYouMean(name, candidates) ??
      `${hook ? "name the file of its PatchSet too, or " : ""}go on without it with \`--skip-external\``;
    return reader.report("external-patch", `no PatchSet among the inputs has the handler ${quote(name)}`, span, hint);
  };

  for (const patch of clusterClass.patches) {
    if (!patch.external) continue;
    const { generate, validate, discover } = patch.external;
    const patchSet = find(generate, "GeneratePatches");
    const declared = find(discover, "DiscoverVariables")?.variables;
    find(validate);
    const lacksVariables = discover !== undefined && !declared;
    hasUnknownVariables ||= lacksVariables;
    if (patchSet && !lacksVariables) calls.set(patch, { patchSet, variables: declared ?? new Map() });
    if (patchSet && patchSet.variables.size > 0 && !discover) {
      const hint = `add \`discoverVariablesExtension: ${generate!.name.replace(patchSet.name, variablesHandlerOf)}\``;
      const message = `the PatchSet ${patchSet.name} is sent none of its variables`;
      reader.report("variables-not-sent", message, generate!.span, hint, "warning");
    }
    for (const [name, variable] of declared ?? []) {
      if (sameDefinition(variable, variables.get(name) ?? variable)) variables.set(name, variable);
      else {
        const message = `the variable ${quote(name)} is defined twice, and differently`;
        const hint = "make the two the same, or rename one";
        reader.report("duplicate-name", message, variable.node.get("name").span, hint);
      }
    }
  }
  return { calls, variables, hasUnknownVariables };
}
