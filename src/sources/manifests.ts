import { KwhenError } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import { quote } from "../base/diagnostics/wording.js";
import { joinApiVersion, splitApiVersion } from "../base/values/api-version.js";
import { dig, digText, isMap, type DataMap } from "../base/values/data.js";
import { groupBy } from "../base/values/group-by.js";
import { sameData } from "../base/values/identity.js";
import { writeJson } from "../base/values/json.js";
import { lazy, remembered } from "../base/values/memo.js";
import { listItems } from "../base/yaml/objects.js";
import { DISCOVERY_FILE, SERVER_VERSION_FILE, type Batch, type Collection, type Kind } from "../eval/documents.js";
import { definedKinds, describeObjects, discoveredKinds, resolveKind } from "../kubernetes/kinds.js";
import { BUILT_IN_KINDS, guessPlural, WELL_KNOWN_KINDS, type KindInfo } from "../kubernetes/known-kinds.js";
import { namespaceOf } from "../kubernetes/object-name.js";
import type { Layout, ManifestFile } from "./saved.js";

interface Saved {
  readonly origin: string;
  readonly object: DataMap;
}

/** What the manifests hold of one kind. */
interface SavedKind {
  readonly kind: string;
  readonly apiVersion: string;
  readonly saved: Saved[];
  /** A typed list with no items says that there are none. */
  emptyListOrigin?: string;
}

/** What tells an object from the others of its kind. Undefined if it has no name. */
export function keyWithinKind(object: DataMap, kind: Kind): string | undefined {
  const name = digText(object, "metadata", "name");
  return name && kind.namespaced ? `${namespaceOf(object)}/${name}` : name;
}

/** Ingresses and workloads began in the group `extensions`, and are the same objects under either name. */
function currentApiVersion(kind: string, apiVersion: string | undefined): string {
  if (apiVersion && !apiVersion.startsWith("extensions/")) return apiVersion;
  const known = [...BUILT_IN_KINDS, ...WELL_KNOWN_KINDS].find((candidate) => candidate.kind === kind);
  return known ? joinApiVersion(known) : (apiVersion ?? "v1");
}

const kindKey = (kind: string, group: string): string => `${kind}.${group}`;

const lettersOf = (kind: string): string =>
  kind
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[^a-z\d]/g, "");

/** `kind: pod` would be a kind of its own, whose objects no rule about pods would see. */
function refuseMisspelled(kind: string, group: string, origin: string): void {
  const known = [{ kind: "List", group: "" }, ...BUILT_IN_KINDS, ...WELL_KNOWN_KINDS];
  const letters = lettersOf(kind);
  const meant = known.find((other) => other.group === group && other.kind.toLowerCase() === letters)?.kind;
  if (!meant || meant === kind) return;
  throw new KwhenError("corrupt-file", `${origin} has an object of the kind ${quote(kind)}, which does not exist`, {
    hint: `write \`kind: ${meant}\``,
  });
}

class ManifestIndex {
  readonly savedKinds = new Map<string, SavedKind>();
  readonly resourceLists: DataMap[] = [];
  /** Those that the manifests show anything of. */
  readonly namespaces = new Set<string | undefined>();

  private savedKind(kind: string, written: string | undefined, origin: string): SavedKind {
    const apiVersion = currentApiVersion(kind, written);
    const { group } = splitApiVersion(apiVersion);
    return remembered(this.savedKinds, kindKey(kind, group), () => {
      refuseMisspelled(kind, group, origin);
      return { kind, apiVersion, saved: [] };
    });
  }

  /** The items of a typed list may leave their type to it. */
  add(document: unknown, origin: string, listed?: { kind: string; apiVersion: string | undefined }): void {
    const kind = digText(document, "kind") || listed?.kind;
    const apiVersion = digText(document, "apiVersion") || listed?.apiVersion;
    const items = listItems(document);
    if (items) {
      const itemKind = isMap(document) && kind!.slice(0, -"List".length);
      if (itemKind && items.length === 0) this.savedKind(itemKind, apiVersion, origin).emptyListOrigin = origin;
      for (const item of items) this.add(item, origin, itemKind ? { kind: itemKind, apiVersion } : undefined);
    } else if (isMap(document) && kind === "APIResourceList") {
      this.resourceLists.push(document);
    } else if (isMap(document) && kind) {
      const savedKind = this.savedKind(kind, apiVersion, origin);
      const isTyped = document.kind && document.apiVersion;
      const object = isTyped ? document : { ...document, apiVersion: apiVersion ?? savedKind.apiVersion, kind };
      savedKind.saved.push({ origin, object });
      this.namespaces.add(digText(object, "metadata", kind === "Namespace" ? "name" : "namespace"));
    } else if (apiVersion && isMap(dig(document, "metadata"))) {
      throw new KwhenError("corrupt-file", `${origin} has an object of ${quote(apiVersion)} with no \`kind\``, {
        hint: "add its `kind`",
      });
    }
  }
}

/** An object that was saved twice counts once. Two that differ cannot both be the cluster's. */
function withoutRepeats(saved: readonly Saved[], kind: Kind): Saved[] {
  const firsts = new Map<string, Saved>();
  return saved.filter((entry) => {
    const key = keyWithinKind(entry.object, kind);
    if (!key) return true;
    const first = firsts.get(key);
    if (!first) firsts.set(key, entry);
    else if (!sameData(first.object, entry.object)) {
      const places = [...new Set([first.origin, entry.origin])].join(" and ");
      throw new KwhenError("duplicate-object", `${kind.kind} ${quote(key)} is in ${places} twice, and differs`, {
        hint: "remove the one that is out of date",
      });
    }
    return !first;
  });
}

/** Objects in files of any name, as people write them or as `kubectl get -o yaml` does. */
export class ManifestLayout implements Layout {
  readonly sourceType = "manifests";
  readonly readManifests: () => readonly ManifestFile[];
  private readonly name: string;
  private readonly index: () => ManifestIndex;
  private readonly kubectlVersion: () => unknown;
  private readonly distinctByKind = new Map<SavedKind, { all: Saved[]; byNamespace: Map<string, Saved[]> }>();

  /** Nothing is read until an object is asked for, because a folder may be there only for its other files. */
  constructor(name: string, read: () => readonly ManifestFile[], kubectlVersion: () => unknown = () => undefined) {
    this.name = name;
    this.readManifests = read;
    this.kubectlVersion = kubectlVersion;
    this.index = lazy(() => {
      const index = new ManifestIndex();
      for (const { origin, documents } of read()) for (const document of documents) index.add(document, origin);
      return index;
    });
  }

  kinds(): KindInfo[] {
    const known = [...BUILT_IN_KINDS, ...this.described(), ...WELL_KNOWN_KINDS];
    return [...this.index().savedKinds.values()].map(({ kind, apiVersion, saved }) => {
      const { group, version } = splitApiVersion(apiVersion);
      const namespaced = saved.some(({ object }) => digText(object, "metadata", "namespace"));
      const guess = { kind, group, version, plural: guessPlural(kind), namespaced, aliases: [], isCustom: true };
      return known.find((candidate) => candidate.kind === kind && candidate.group === group) ?? guess;
    });
  }

  collection(name: string, wanted?: string): Collection {
    const kind = resolveKind(name, [() => [...this.described(), ...this.held()]]);
    const namespace = kind.namespaced ? wanted : undefined;
    const { savedKinds, namespaces } = this.index();
    const savedKind = savedKinds.get(kindKey(kind.kind, kind.group));
    const saved = savedKind ? this.select(savedKind, kind, namespace) : [];
    const batches = [...groupBy(saved, ({ origin }) => origin)].map(([origin, entries]): Batch => {
      const objects = entries.map(({ object }) => object);
      return { origin, read: () => objects };
    });
    if (batches.length > 0) return { kind, batches };
    if (savedKind && (savedKind.emptyListOrigin || namespaces.has(namespace))) {
      return { kind, batches: [{ origin: savedKind.emptyListOrigin ?? this.name, read: () => [] }] };
    }
    const message = `${describeObjects(kind, namespace)} were not collected: there are none in ${this.name}`;
    const emptyList = `{apiVersion: ${joinApiVersion(kind)}, kind: ${kind.kind}List, items: []}`;
    const hint = `add them; to say that the cluster has none, add \`${emptyList}\``;
    return { kind, batches, gap: new KwhenError("not-collected", message, { hint }) };
  }

  /** The server's version and its discovery, in the form that a bundle has them. */
  derivedFile(path: string): Source | undefined {
    let content: unknown;
    if (path === SERVER_VERSION_FILE) {
      const info = dig(this.kubectlVersion(), "serverVersion");
      if (isMap(info)) content = { info, string: info.gitVersion };
    } else if (path === DISCOVERY_FILE && this.index().resourceLists.length > 0) content = this.index().resourceLists;
    return content ? { name: path, text: writeJson(content, { pretty: true }) } : undefined;
  }

  private select(savedKind: SavedKind, kind: Kind, namespace: string | undefined): readonly Saved[] {
    const distinct = remembered(this.distinctByKind, savedKind, () => {
      const all = withoutRepeats(savedKind.saved, kind);
      return { all, byNamespace: groupBy(all, ({ object }) => namespaceOf(object)) };
    });
    return namespace === undefined ? distinct.all : (distinct.byNamespace.get(namespace) ?? []);
  }

  private readonly held = lazy(() => this.kinds());

  private readonly described = lazy((): KindInfo[] => {
    const { savedKinds, resourceLists } = this.index();
    const definitions = savedKinds.get(kindKey("CustomResourceDefinition", "apiextensions.k8s.io"))?.saved ?? [];
    return [...discoveredKinds(resourceLists), ...definedKinds(definitions.map(({ object }) => object))];
  });
}
