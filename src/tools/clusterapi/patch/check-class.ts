// A class with all that it refers to. This is done once, however many Clusters use it.
import { throwFirstError, type Diagnostic } from "../../../base/diagnostics/error.js";
import type { RuleDocument } from "../../../rules/document.js";
import { Reader } from "../../../rules/reader.js";
import type { ClusterClass, TemplateReference } from "./cluster-class.js";
import { resolveExternals, type Externals } from "./externals.js";
import { checkPaths } from "./check-paths.js";
import type { Handlers } from "./patch-set.js";
import type { Providers, ProviderTemplate } from "./providers.js";
import { plannedFor } from "./planned.js";

export interface CheckedClass {
  readonly clusterClass: ClusterClass;
  readonly templates: ReadonlyMap<TemplateReference, ProviderTemplate>;
  readonly externals: Externals;
  /** Warnings about the class, its templates and its PatchSets. */
  readonly notices: readonly Diagnostic[];
}

/** Throws for the first thing that Cluster API would refuse. */
export function checkClass(
  document: RuleDocument<ClusterClass>,
  providers: Providers,
  handlers: Handlers,
  skipsExternal: boolean,
): CheckedClass {
  throwFirstError(document.diagnostics);
  const clusterClass = document.value;
  const reader = new Reader(document.settings);
  const templates = providers.templatesOf(clusterClass, reader);
  const externals = resolveExternals(clusterClass, handlers, skipsExternal, reader);
  throwFirstError(reader.problems);

  const patchSets = new Set([...externals.calls.values()].map(({ patchSet }) => handlers.get(patchSet.name)!));
  const lostLists = [...templates].flatMap(
    ([reference, template]) =>
      checkPaths(plannedFor(reference, clusterClass, externals), reference, template).lostLists,
  );
  const notices = [document, ...patchSets, reader].flatMap(({ diagnostics }) => diagnostics);
  // Several workers may share a template.
  const distinct = new Map(lostLists.map((found) => [found.span, found]));
  return { clusterClass, templates, externals, notices: [...notices, ...distinct.values()] };
}
