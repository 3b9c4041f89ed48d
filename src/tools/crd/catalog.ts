// Finds the CRD for a resource: among the inputs first, and then in a cluster's documents.
import type { Limits } from "../../base/diagnostics/limits.js";
import { nearest, slipOf, suggest, type Hint } from "../../base/diagnostics/suggest.js";
import { joinApiVersion } from "../../base/values/api-version.js";
import { dig, digText, isMap, refuseRemovedWithin } from "../../base/values/data.js";
import { groupBy } from "../../base/values/group-by.js";
import { sameData } from "../../base/values/identity.js";
import { lazy, remembered } from "../../base/values/memo.js";
import { goQuote } from "../../dialects/go/quote.js";
import type { Documents } from "../../eval/documents.js";
import { builtInKinds } from "../../kubernetes/built-in-schemas.js";
import { isGroupOfCrds } from "../../kubernetes/built-in.js";
import { definedBy, type GroupKind, type Identity } from "../../kubernetes/object-name.js";
import type { Release } from "../../kubernetes/release.js";
import { adviseApiVersion } from "./built-in.js";
import { compileCrd, type Definition } from "./crd/definition.js";
import type { Fault } from "./faults.js";
import { FieldPath } from "./field-path.js";

export interface CrdEntry {
  readonly object: unknown;
  /** The file that holds it. */
  readonly origin: string;
  /** That file was found in a folder. */
  readonly inFolder?: boolean;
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

/** Why a resource has no CRD to be checked with. */
export interface NoCrd extends Fault {
  /** None is at hand, and nothing suggests that the resource is at fault. */
  readonly isOnlyMissing?: boolean;
}

type Shelf = ReadonlyMap<string, readonly CrdEntry[]>;

/** A kind in the wrong case finds its CRD too, which then says how it is spelled. */
const keyOf = ({ group, kind }: GroupKind): string => `${kind.toLowerCase()}.${group}`;
const shelve = (entries: readonly CrdEntry[]): Shelf => groupBy(entries, ({ object }) => keyOf(definedBy(object)));

const API_VERSION = FieldPath.root.within("apiVersion");

/** As `rbac.k8s.io` and `apps.k8s.io` are. Other domains have such groups of their own, as `apps.kruise.io`. */
function isMeantAs(group: string, builtIn: string): boolean {
  return !!slipOf(group, [builtIn]) || group === `${builtIn.split(".")[0] || "core"}.k8s.io`;
}

function atKind(reason: Fault["reason"], message: string, hint: Hint): Fault {
  return { path: FieldPath.root.within("kind"), reason, message, hint };
}

export class Catalog {
  private readonly given: Shelf;
  private readonly documents: Documents | undefined;
  private readonly limits: Limits;
  private readonly release: Release;
  private readonly found = new Map<string, readonly CrdEntry[] | NoCrd>();
  private installed: { readonly shelf: Shelf; readonly gap: string | undefined } | undefined;

  constructor(entries: readonly CrdEntry[], documents: Documents | undefined, limits: Limits, release: Release) {
    this.given = shelve(entries);
    this.documents = documents;
    this.limits = limits;
    this.release = release;
  }

  defines(kind: GroupKind): boolean {
    return this.entriesOf(kind).length > 0;
  }

  /** The sound CRDs for a resource, or why there is none. Only a folder may hold several, as for two release channels. */
  find(identity: Identity): readonly CrdEntry[] | NoCrd {
    const { group, version, kind } = identity;
    return remembered(this.found, JSON.stringify([group, version, kind]), () => this.search(identity));
  }

  private entriesOf(kind: GroupKind): readonly CrdEntry[] {
    return this.given.get(keyOf(kind)) ?? this.fromCluster()?.get(keyOf(kind)) ?? [];
  }

  private search(identity: Identity): readonly CrdEntry[] | NoCrd {
    const entries = this.entriesOf(identity);
    const distinct = entries.filter(
      (one) => entries.find(({ object }) => sameData(dig(object, "spec"), dig(one.object, "spec"))) === one,
    );
    const [entry, rival] = distinct;
    if (!entry) return this.missing(identity);
    if (rival && !entries.every(({ inFolder }) => inFolder)) {
      const message = `not checked: two different CRDs define this kind, in ${entry.origin} and in ${rival.origin}`;
      return atKind("ConflictingDefinition", message, "leave out the one that the cluster will not have");
    }
    const sound = distinct.filter(({ definition }) => definition().errors.length === 0);
    if (sound.length > 0) return sound;
    const cause = entry.definition().errors[0]!;
    const hint = this.given.has(keyOf(identity)) ? "correct the CRD first" : `${cause.path.field}: ${cause.message}`;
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

  /** What a kind without a CRD may be a slip for. Only those of CRDs are listed by their kind. */
  private readonly known = lazy(() => {
    const entries = [...this.given.values(), ...(this.fromCluster()?.values() ?? [])];
    const defined = entries.map(([entry]) => definedBy(entry!.object));
    return {
      byGroup: groupBy([...defined, ...builtInKinds()], ({ group }) => group),
      byKind: groupBy(defined, ({ kind }) => kind),
    };
  });

  private missing(identity: Identity): NoCrd {
    const { group, kind } = identity;
    const { byGroup, byKind } = this.known();
    const kindsOfGroup = byGroup.get(group)?.map((one) => one.kind) ?? [];
    const groupsOfKind = byKind.get(kind)?.map((one) => one.group) ?? [];
    const mayHaveCrd = isGroupOfCrds(group);
    const gap = this.installed?.gap;
    const message = mayHaveCrd
      ? `no CRD found for group ${goQuote(group)}, kind ${goQuote(kind)}${gap ? `: ${gap}` : ""}`
      : `no matches for kind ${goQuote(kind)} in version ${goQuote(joinApiVersion(identity))}`;
    const atApiVersion = (hint: Hint): NoCrd => ({ ...atKind("NotFound", message, hint), path: API_VERSION });
    const meant = (meantKind: string, meantGroup: string): string =>
      `did you mean kind \`${meantKind}\` of group \`${meantGroup}\`?`;

    // Other projects have kinds of the same name, and a project's kinds may differ in two letters, as TCP and UDP do.
    const nearKind = nearest(kind, kindsOfGroup, mayHaveCrd ? 1 : Infinity);
    if (nearKind)
      return atKind("NotFound", message, suggest(kind, nearKind, group ? meant(nearKind, group) : undefined));
    const nearGroup = mayHaveCrd ? slipOf(group, groupsOfKind)?.meant : groupsOfKind[0];
    if (nearGroup) return atApiVersion(suggest(group, nearGroup, meant(kind, nearGroup)));
    const advice = adviseApiVersion(identity, this.release);
    const isSlip = builtInKinds().some((one) => one.kind === kind && isMeantAs(group, one.group));
    if (advice && (isSlip || !mayHaveCrd)) return atApiVersion(advice);
    if (!mayHaveCrd) return atKind("NotFound", message, "no API server has this kind: check it, and the `apiVersion`");
    const hint = "add the file that holds its CRD, take CRDs from a cluster with --from, or give --skip-missing-crds";
    return { ...atKind("NotFound", message, hint), isOnlyMissing: true };
  }
}
