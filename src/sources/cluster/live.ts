import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { counted, quote } from "../../base/diagnostics/wording.js";
import { joinApiVersion } from "../../base/values/api-version.js";
import type { Budget } from "../../base/values/budget.js";
import type { DataMap } from "../../base/values/data.js";
import { groupBy } from "../../base/values/group-by.js";
import { writeJson } from "../../base/values/json.js";
import { lazy, remembered } from "../../base/values/memo.js";
import { compareText } from "../../base/values/text.js";
import { Time } from "../../base/values/time.js";
import type { Batch, Collection, Documents } from "../../eval/documents.js";
import { describeObjects, discoveredKinds, distinctKinds, fullName, resolveKind } from "../../kubernetes/kinds.js";
import type { KindInfo } from "../../kubernetes/known-kinds.js";
import { checkNamespace, namespaceOf } from "../../kubernetes/object-name.js";
import type { Collector, RunsCollectors } from "../collectors.js";
import { pathMatcher } from "../glob.js";
import { segmentsInside } from "../tree.js";
import type { ApiClient } from "./client.js";
import { collectorApi } from "./collector-api.js";
import { CollectorFiles } from "./collector-files.js";
import { apiPath, Discovery } from "./discovery.js";
import { failureOf, Fetches } from "./fetches.js";
import { makerOfFile, makerOfGlob, type FileMaker } from "./files.js";
import { listObjects } from "./list.js";

/** The objects of a list by their namespace, which is `""` for a cluster-scoped kind. */
interface Listing {
  readonly byNamespace: ReadonlyMap<string, readonly DataMap[]>;
  pathOf(namespace: string): string;
}

interface Catalog {
  readonly kinds: readonly KindInfo[];
  /** Why there may be more. */
  readonly gap: KwhenError | undefined;
}

/** Rules that walk through more namespaces get the rest in one list. */
const MOST_SINGLE_NAMESPACES = 10;

export class LiveDocuments implements Documents, RunsCollectors {
  readonly name: string;
  readonly sourceType = "cluster";
  private readonly client: ApiClient;
  private readonly discovery: Discovery;
  private readonly onProgress: ((activity: string | undefined) => void) | undefined;
  private readonly fetches = new Fetches();
  private readonly noCollectors = this.filesOf(() => []);
  private readonly namespacesAsked = new Map<string, Set<string>>();

  constructor(name: string, client: ApiClient, onProgress: LiveDocuments["onProgress"]) {
    this.name = name;
    this.client = client;
    this.discovery = new Discovery(client);
    this.onProgress = onProgress;
  }

  readonly collectedAt = lazy(() => Time.fromDate(new Date()));

  get misses(): number {
    return this.fetches.misses;
  }

  async load(): Promise<void> {
    await this.fetches.load();
    this.onProgress?.(undefined);
  }

  kinds(): readonly KindInfo[] {
    return distinctKinds(this.catalog().kinds);
  }

  collection(name: string, wanted?: string): Collection {
    const kind = this.resolve(name);
    const namespace = kind.namespaced ? wanted : undefined;
    if (namespace !== undefined) checkNamespace(namespace);
    const listing = this.listing(kind, namespace);
    if (listing instanceof KwhenError) {
      return { kind, batches: [], gap: failureOf(describeObjects(kind, namespace), listing) };
    }
    if (!listing) return { kind, batches: [] };
    // In the order of a bundle's files, so that both give their results in one order.
    const all = (): string[] => [...listing.byNamespace.keys()].sort((a, b) => compareText(`${a}.`, `${b}.`));
    const keys = kind.namespaced && namespace === undefined ? all() : [namespace ?? ""];
    const batch = (key: string): Batch => ({
      origin: listing.pathOf(key),
      read: () => listing.byNamespace.get(key) ?? [],
    });
    return { kind, batches: keys.map(batch) };
  }

  file(written: string, collected = this.noCollectors): Source | undefined {
    const path = segmentsInside(written).join("/");
    const maker = makerOfFile(path);
    if (!maker) return collected.file(path);
    const content = this.made(maker).get(path);
    return content === undefined ? undefined : { name: path, text: `${writeJson(content, { pretty: true })}\n` };
  }

  glob(pattern: string, budget?: Budget, collected = this.noCollectors): string[] {
    const parts = segmentsInside(pattern);
    const maker = makerOfGlob(parts.join("/"));
    if (!maker) return collected.glob(parts, budget);
    const matches = pathMatcher(parts, budget);
    return [...this.made(maker).keys()].filter((path) => matches(path.split("/"))).sort(compareText);
  }

  /** A live file costs one request, so nothing is gained by knowing of it early. */
  expect(): void {}

  withCollectors(collectors: () => readonly Collector[]): Documents {
    const collected = this.filesOf(collectors);
    const { name, sourceType, collectedAt, fetches } = this;
    return {
      name,
      sourceType,
      collectedAt,
      kinds: () => this.kinds(),
      collection: (kind, namespace) => this.collection(kind, namespace),
      file: (path) => this.file(path, collected),
      glob: (pattern, budget) => this.glob(pattern, budget, collected),
      expect: this.expect,
      get misses() {
        return fetches.misses;
      },
      load: () => this.load(),
    };
  }

  private filesOf(collectors: () => readonly Collector[]): CollectorFiles {
    const api = lazy(() => collectorApi(this.client));
    return new CollectorFiles(collectors, (pending) =>
      this.fetches.read(pending, () => {
        this.onProgress?.(pending.what);
        return pending.fetch(api());
      }),
    );
  }

  private made(maker: FileMaker): ReadonlyMap<string, unknown> {
    const files = this.fetches.read(maker.what, () => {
      this.onProgress?.(maker.what);
      return maker.make(this.client, this.discovery);
    });
    if (files instanceof KwhenError) throw failureOf(maker.what, files);
    return files;
  }

  private catalog(): Catalog {
    const catalog = this.fetches.read("the server's kinds", async (): Promise<Catalog> => {
      this.onProgress?.("the server's kinds");
      const served = await this.discovery.all();
      const kinds = discoveredKinds(served.flatMap(({ list }) => (list instanceof KwhenError ? [] : [list])));
      const [gap] = served.flatMap(({ groupVersion, list }) =>
        list instanceof KwhenError ? failureOf(`the kinds of ${groupVersion}`, list) : [],
      );
      return { kinds, gap };
    });
    return catalog instanceof KwhenError ? { kinds: [], gap: failureOf("the server's kinds", catalog) } : catalog;
  }

  /** A name that discovery does not know may belong to a group that did not answer. */
  private resolve(name: string): KindInfo {
    let catalog: Catalog | undefined;
    const kind = attempt(() => resolveKind(name, [() => (catalog = this.catalog()).kinds]));
    const isInDoubt = kind instanceof KwhenError ? kind.code === "unknown-kind" : !catalog?.kinds.includes(kind);
    if (catalog?.gap && isInDoubt) {
      const { code, message, hint } = catalog.gap;
      throw new KwhenError(code, `cannot tell which kind ${quote(name)} is: ${message}`, { hint });
    }
    if (kind instanceof KwhenError) throw kind;
    return kind;
  }

  /** Undefined if the server does not serve the kind. */
  private listing(kind: KindInfo, namespace: string | undefined): Listing | KwhenError | undefined {
    const read = (scope?: string): Listing | KwhenError | undefined =>
      this.fetches.read(describeObjects(kind, scope), () => this.fetchListing(kind, scope));
    const asked = remembered(this.namespacesAsked, fullName(kind), () => new Set());
    if (namespace !== undefined && asked.size < MOST_SINGLE_NAMESPACES) asked.add(namespace);
    const isWalked = namespace !== undefined && !asked.has(namespace);
    const whole = isWalked ? read() : this.fetches.known<Listing>(describeObjects(kind, undefined));
    return whole && !(whole instanceof KwhenError) ? whole : read(namespace);
  }

  private async fetchListing(kind: KindInfo, namespace: string | undefined): Promise<Listing | undefined> {
    const what = describeObjects(kind, namespace);
    this.onProgress?.(what);
    const served = await this.discovery.find(kind);
    if (!served) return undefined;
    const apiVersion = joinApiVersion(served);
    const pathOf = (scope: string | undefined): string =>
      `${apiPath(apiVersion)}${scope ? `/namespaces/${scope}` : ""}/${encodeURIComponent(served.plural)}`;
    const onPage = (count: number): void => this.onProgress?.(`${what}: ${counted(count, "object")}`);
    const items = await listObjects(this.client, { path: pathOf(namespace), onPage });
    // The items of a built-in kind's list leave their type out.
    const objects = items.map((item): DataMap => ({ apiVersion, kind: served.kind, ...item }));
    const keyOf = (object: DataMap): string => (kind.namespaced ? (namespace ?? namespaceOf(object)) : "");
    return { byNamespace: groupBy(objects, keyOf), pathOf };
  }
}
