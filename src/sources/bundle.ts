import type { Limits } from "../base/diagnostics/limits.js";
import { splitApiVersion } from "../base/values/api-version.js";
import { digText, type DataMap } from "../base/values/data.js";
import { lazy, remembered } from "../base/values/memo.js";
import { isBlank } from "../base/yaml/objects.js";
import { DISCOVERY_FILE, type Batch, type Collection } from "../eval/documents.js";
import { definedKinds, discoveredKinds, fullName, resolveKind } from "../kubernetes/kinds.js";
import { BUILT_IN_KINDS, guessPlural, WELL_KNOWN_KINDS, type KindInfo } from "../kubernetes/known-kinds.js";
import {
  CUSTOM_RESOURCES,
  filesByNamespace,
  findDataFile,
  parseDataFile,
  parseObjects,
  pathsOf,
  withoutExtension,
} from "./bundle-files.js";
import { BundleGaps, type Request } from "./bundle-gaps.js";
import { ParseCache } from "./cache.js";
import type { Layout } from "./saved.js";
import type { FileReader, FileTree } from "./tree.js";

/** The objects of a Troubleshoot support bundle, in any of its layouts. */
export class BundleLayout implements Layout {
  readonly sourceType = "bundle";
  private readonly tree: FileTree;
  private readonly limits: Limits;
  private readonly gaps: BundleGaps;
  private readonly cache = new ParseCache<readonly DataMap[]>();
  private readonly filesByKind = new Map<string, ReadonlyMap<string, string>>();

  constructor(tree: FileTree, limits: Limits) {
    this.tree = tree;
    this.limits = limits;
    this.gaps = new BundleGaps(tree, limits, () => {
      const { batches, gap } = this.collection("customresourcedefinitions");
      return gap ? undefined : batches[0]?.read();
    });
  }

  kinds(): KindInfo[] {
    const builtIn = BUILT_IN_KINDS.filter((kind) => kind.bundleNames && this.filesOf(kind).size > 0);
    return [...builtIn, ...this.savedCustomNames().map((name) => this.resolve(name))];
  }

  collection(name: string, namespace?: string): Collection {
    const kind = this.resolve(name);
    const files = this.filesOf(kind);
    const request = { kind, namespace: kind.namespaced ? namespace : undefined, files };
    const keys =
      request.namespace === undefined ? [...files.keys()] : [request.namespace].filter((key) => files.has(key));
    const read = this.tree.readerOf(keys.map((key) => files.get(key)!));
    const batches = keys.map((key) => this.batch(files.get(key)!, { ...request, namespace: key || undefined }, read));
    return { kind, batches, gap: this.gaps.find(request) };
  }

  private batch(origin: string, request: Request, read: FileReader): Batch {
    const parse = (): { parsed: DataMap[]; size: number } => {
      const source = read(origin)!;
      // A list that failed leaves an empty file behind, which the gap accounts for.
      const hasFailed = isBlank(source) && this.gaps.ownFailure(request);
      return { parsed: hasFailed ? [] : parseObjects(source, request.kind, this.limits), size: source.text.length };
    };
    return { origin, read: () => this.cache.get(fullName(request.kind), origin, parse) };
  }

  /** By namespace; a cluster-scoped kind's one file is under `""`. */
  private filesOf(kind: KindInfo): ReadonlyMap<string, string> {
    const filesAt = (stem: string): ReadonlyMap<string, string> => {
      if (kind.namespaced) return filesByNamespace(this.tree, stem);
      const file = findDataFile(this.tree, stem);
      return new Map(file ? [["", file]] : []);
    };
    return remembered(this.filesByKind, fullName(kind), () => {
      const spellings = pathsOf(kind).map(filesAt);
      return spellings.find(({ size }) => size > 0) ?? new Map();
    });
  }

  private resolve(name: string): KindInfo {
    return resolveKind(name, [this.discovered, this.defined, () => this.savedKindsLike(name)]);
  }

  private readonly discovered = lazy((): KindInfo[] => {
    const source = this.tree.file(DISCOVERY_FILE);
    return source && !isBlank(source) ? discoveredKinds(parseDataFile(source, this.limits).flat()) : [];
  });

  private readonly defined = lazy((): KindInfo[] =>
    definedKinds(this.collection("customresourcedefinitions").batches.flatMap((batch) => batch.read())),
  );

  private readonly savedCustomNames = lazy((): string[] => {
    const names = this.tree.names(CUSTOM_RESOURCES).filter((name) => !/^\.|-errors\.json$/.test(name));
    return [...new Set(names.map(withoutExtension))].filter((name) => /^[a-z0-9-]+(?:\.[a-z0-9.-]+)?$/.test(name));
  });

  /** Without discovery and definitions, a custom kind is known only by its path and its objects. */
  private savedKindsLike(name: string): KindInfo[] {
    const resource = name.toLowerCase().split(".", 1)[0]!;
    return this.savedCustomNames().flatMap((saved) => {
      const wellKnown = WELL_KNOWN_KINDS.find((kind) => fullName(kind) === saved);
      if (wellKnown) return wellKnown;
      const [plural = "", ...group] = saved.split(".");
      if (![resource, `${resource}s`, guessPlural(resource)].includes(plural)) return [];
      const stem = `${CUSTOM_RESOURCES}/${saved}`;
      const clusterFile = findDataFile(this.tree, stem);
      const [file] = clusterFile ? [clusterFile] : filesByNamespace(this.tree, stem).values();
      const first = file && parseDataFile(this.tree.file(file)!, this.limits).flat()[0];
      return {
        kind: digText(first, "kind") ?? resource,
        group: group.join("."),
        version: splitApiVersion(digText(first, "apiVersion") ?? "v1").version,
        plural,
        namespaced: !clusterFile,
        aliases: [],
        isCustom: true,
      };
    });
  }
}
