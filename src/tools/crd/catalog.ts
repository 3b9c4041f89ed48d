// Finds the CRD for a resource: among the inputs first, and then in a cluster's documents.
import type { Limits } from "../../base/diagnostics/limits.js";
import { nearest, suggest, type Hint } from "../../base/diagnostics/suggest.js";
import { dig, digText, groupBy, isMap, refuseRemovedWithin } from "../../base/values/data.js";
import { sameData } from "../../base/values/identity.js";
import { lazy } from "../../base/values/memo.js";
import { goQuote } from "../../dialects/go/quote.js";
import type { Documents } from "../../eval/documents.js";
import { definedBy, type GroupKind, type Identity } from "../../kubernetes/object-name.js";
import { compileCrd, type Definition } from "./crd/definition.js";
import { CRD_GROUP, CRD_KIND } from "./crd/model.js";
import type { Fault } from "./faults.js";
import { FieldPath } from "./field-path.js";

export interface CrdEntry {
  readonly object: unknown;
  /** The file that holds it. */
  readonly origin: string;
  /** Compiled on first use, and only once. */
  readonly definition: () => Definition;
}

/** A cluster has taken it, so only what bears on its resources is checked. A bundle may have redacted the rest. */
function installedEntry(object: unknown, origin: string, limits: Limits): CrdEntry {
  const spec = dig(object, "spec");
  const metadata = {
    name: digText(object, "metadata", "name") ?? null,
    annotations: { "api-approved.kubernetes.io": "unapproved" },
  };
  const essence = {
    apiVersion: digText(object, "apiVersion"),
    metadata,
    spec: { ...(isMap(spec) && spec), conversion: null },
  };
  const definition = lazy(() => {
    refuseRemovedWithin(essence);
    return compileCrd(essence, { limits, isInstalled: true });
  });
  return { object, origin, definition };
}

type Shelf = ReadonlyMap<string, readonly CrdEntry[]>;

/** A kind in the wrong case finds its CRD too, which then says how it is spelled. */
const keyOf = ({ group, kind }: GroupKind): string => `${kind.toLowerCase()}.${group}`;
const shelve = (entries: readonly CrdEntry[]): Shelf => groupBy(entries, ({ object }) => keyOf(definedBy(object)));

function atKind(reason: Fault["reason"], message: string, hint: Hint): Fault {
  return { path: FieldPath.root.within("kind"), reason, message, hint };
}

export class Catalog {
  private readonly given: Shelf;
  private readonly documents: Documents | undefined;
  private readonly limits: Limits;
  private installed: { readonly shelf: Shelf; readonly gap: string | undefined } | undefined;

  constructor(entries: readonly CrdEntry[], documents: Documents | undefined, limits: Limits) {
    this.given = shelve(entries);
    this.documents = documents;
    this.limits = limits;
  }

  /** The one sound CRD for a resource, or why there is none. */
  find(identity: Identity): CrdEntry | Fault {
    const key = keyOf(identity);
    const [entry, ...others] = this.given.get(key) ?? this.fromCluster()?.get(key) ?? [];
    if (!entry) return this.missing(identity);
    const rival = others.find(({ object }) => !sameData(dig(object, "spec"), dig(entry.object, "spec")));
    if (rival) {
      const message = `not checked: two different CRDs define this kind, in ${entry.origin} and in ${rival.origin}`;
      return atKind("ConflictingDefinition", message, "leave out the one that the cluster will not have");
    }
    const [cause] = entry.definition().errors;
    if (!cause) return entry;
    const hint = this.given.has(key) ? "correct the CRD first" : `${cause.path.field}: ${cause.message}`;
    return atKind("NotFound", `not checked: the server would refuse its CRD, in ${entry.origin}`, hint);
  }

  private fromCluster(): Shelf | undefined {
    if (this.documents && !this.installed) {
      const { batches, gap } = this.documents.collection("customresourcedefinitions.apiextensions.k8s.io");
      // A live cluster that cannot show its CRDs has not said that one is missing.
      if (gap && this.documents.sourceType === "cluster") throw gap;
      const entries = batches.flatMap((batch) =>
        batch.read().map((object) => installedEntry(object, batch.origin, this.limits)),
      );
      this.installed = { shelf: shelve(entries), gap: gap?.message };
    }
    return this.installed?.shelf;
  }

  private missing({ group, kind }: Identity): Fault {
    const entries = [...this.given.values(), ...(this.installed?.shelf.values() ?? [])];
    const known = [...entries.map(([entry]) => definedBy(entry!.object)), { group: CRD_GROUP, kind: CRD_KIND }];
    const ofGroup = known.filter((one) => one.group === group).map((one) => one.kind);
    const nearKind = nearest(kind, ofGroup);
    const similar = known.find((one) => (nearKind ? one.group === group && one.kind === nearKind : one.kind === kind));
    const gap = this.installed?.gap;
    const message = `no CRD found for group ${goQuote(group)}, kind ${goQuote(kind)}${gap ? `: ${gap}` : ""}`;
    const hint = "add the file that holds its CRD, or take the CRDs from a bundle with --from";
    const fault = atKind("NotFound", message, hint);
    if (!similar) return fault;
    const text = `did you mean kind \`${similar.kind}\` of group \`${similar.group}\`?`;
    if (nearKind) return { ...fault, hint: suggest(kind, nearKind, text) };
    return { ...fault, path: FieldPath.root.within("apiVersion"), hint: suggest(group, similar.group, text) };
  }
}
