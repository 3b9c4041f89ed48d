import { attempt, KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { counted, quote, shorten } from "../base/diagnostics/wording.js";
import { dig, digText, type DataMap } from "../base/values/data.js";
import { lazy, remembered } from "../base/values/memo.js";
import { API_GROUPS_FILE } from "../eval/documents.js";
import { describeObjects, fullName } from "../kubernetes/kinds.js";
import { BUILT_IN_KINDS, type KindInfo } from "../kubernetes/known-kinds.js";
import { CUSTOM_RESOURCES, filesByNamespace, parseDataFile, pathsOf, RESOURCES } from "./bundle-files.js";
import { readFailures, type Failure } from "./errors-files.js";
import type { FileTree } from "./tree.js";

/** A request for objects, and the namespaces for which the bundle has a file of that kind (`""` if cluster-scoped). */
export interface Request {
  readonly kind: KindInfo;
  readonly namespace: string | undefined;
  readonly files: ReadonlyMap<string, string>;
}

interface Namespaces {
  readonly names: ReadonlySet<string>;
  /** These are all that the cluster had, and not a choice of them. */
  readonly areAll: boolean;
}

const isAnswered = ({ namespace, files }: Request): boolean =>
  namespace === undefined ? files.size > 0 : files.has(namespace);

function concernsNamespace(named: string | undefined, { reason }: Failure, { namespace }: Request): boolean {
  named ??= /in the namespace "([^"]{1,63})"/.exec(reason)?.[1];
  return namespace === undefined || named === undefined || named === namespace;
}

/** All custom kinds share one errors file, whose keys are `plural.group` or `plural.group/namespace`. */
function concernsCustomKind(failure: Failure, request: Request): boolean {
  const [key, namespace] = failure.key?.split("/") ?? [];
  const named = key?.includes(".") ? key : /^([\w.-]{1,253}) is forbidden/.exec(failure.reason)?.[1];
  const name = fullName(request.kind);
  if (named ? named === name : failure.reason.includes(name)) return concernsNamespace(namespace, failure, request);
  // What names no custom kind, such as a failure to list the definitions, concerns all that are missing.
  return request.files.size === 0 && (!named || named.startsWith("customresourcedefinitions."));
}

/** Works out what it means that a bundle has no file, or not every file, for a kind. */
export class BundleGaps {
  private readonly tree: FileTree;
  private readonly limits: Limits;
  /** Undefined unless the bundle has the cluster's whole list. */
  private readonly definitions: () => readonly DataMap[] | undefined;
  private readonly failuresByFile = new Map<string, Failure[]>();

  constructor(tree: FileTree, limits: Limits, definitions: () => readonly DataMap[] | undefined) {
    this.tree = tree;
    this.limits = limits;
    this.definitions = definitions;
  }

  find(request: Request): KwhenError | undefined {
    const objects = describeObjects(request.kind, request.namespace);
    const failed = ({ file, reason }: Failure): KwhenError =>
      new KwhenError("collection-failed", `${objects} could not be collected: ${shorten(reason, 300)} (${file})`, {
        hint: "collect the bundle again, with an account that may list them",
      });
    const failure = this.ownFailure(request);
    if (failure) return failed(failure);
    const lack = request.kind.bundleNames ? this.builtInLack(request) : this.customLack(request);
    if (lack === undefined) return undefined;
    const cause = this.earlierFailure(request);
    if (cause) return failed(cause);
    const isSaved = request.kind.bundleNames || request.kind.isCustom;
    return new KwhenError("not-collected", `${objects} were not collected: ${lack}`, {
      hint: isSaved
        ? "use a bundle whose `clusterResources` collector covered them"
        : "Troubleshoot does not save this kind; use --cluster, or add a manifest of them with another --from",
    });
  }

  private failures(stem: string): Failure[] {
    const file = `${stem}-errors.json`;
    return remembered(this.failuresByFile, file, () => readFailures(this.tree, file, this.limits));
  }

  ownFailure(request: Request): Failure | undefined {
    const own = pathsOf(request.kind)
      .flatMap((stem) => this.failures(stem))
      .find((failure) => concernsNamespace(failure.key, failure, request));
    if (own || request.kind.bundleNames) return own;
    return [`${CUSTOM_RESOURCES}/custom-resources`, CUSTOM_RESOURCES]
      .flatMap((stem) => this.failures(stem))
      .find((failure) => concernsCustomKind(failure, request));
  }

  /** The collector starts from the lists of namespaces and of definitions. Without them it tries nothing. */
  private earlierFailure({ kind, files }: Request): Failure | undefined {
    if (files.size > 0) return undefined;
    const definitions = kind.isCustom ? this.failures(`${RESOURCES}/custom-resource-definitions`) : [];
    const hadNoNamespaces = kind.namespaced && this.visited().size === 0;
    return definitions[0] ?? (hadNoNamespaces ? this.failures(`${RESOURCES}/namespaces`)[0] : undefined);
  }

  /** The collector writes a file for each namespace that it visits, even an empty one. */
  private builtInLack(request: Request): string | undefined {
    const { kind, namespace, files } = request;
    if (namespace === undefined && kind.namespaced && files.size > 0) return this.skipped(files);
    if (isAnswered(request) || (files.size > 0 && this.cannotExist(namespace))) return undefined;
    const [stem] = pathsOf(kind);
    return `the bundle has no ${stem}${!kind.namespaced ? ".json" : namespace ? `/${namespace}.json` : "/"}`;
  }

  /** For a custom kind the collector writes no file where there is no object, so other evidence must decide. */
  private customLack(request: Request): string | undefined {
    const { kind, namespace, files } = request;
    if (isAnswered(request) && (namespace !== undefined || !kind.namespaced)) return undefined;
    if (files.size === 0) {
      const definitions = this.definitions();
      const isDefined = definitions?.some((definition) => digText(definition, "metadata", "name") === fullName(kind));
      if (isDefined === false && kind.isCustom) return undefined;
      if (!isDefined || !this.hasEveryCustomKind()) return "the bundle has no file for them";
      if (!kind.namespaced) return undefined;
    }
    const visited = this.visited();
    if (namespace !== undefined) {
      return visited.has(namespace) || this.cannotExist(namespace) ? undefined : "the bundle leaves that namespace out";
    }
    if (files.size === 0 && (visited.size === 0 || !this.namespaces().areAll)) {
      return "the bundle has none, but it covers only some namespaces";
    }
    return visited.size === 0 ? undefined : this.skipped({ has: (name) => visited.has(name) || files.has(name) });
  }

  /** Old collectors saved no custom resources, and a bundle that was put together otherwise has no `groups.json`. */
  private hasEveryCustomKind(): boolean {
    return this.tree.names(CUSTOM_RESOURCES).length > 0 && this.tree.fileEntry(API_GROUPS_FILE) !== undefined;
  }

  /** The collector passes over a namespace that its account may not read, and records no error. */
  private skipped(collected: { has(namespace: string): boolean }): string | undefined {
    const missing = [...this.namespaces().names].filter((name) => !collected.has(name));
    if (missing.length === 0) return undefined;
    const others = missing.length > 1 ? ` and ${counted(missing.length - 1, "other")}` : "";
    return `the bundle leaves out namespace ${quote(missing[0]!)}${others}`;
  }

  private cannotExist(namespace: string | undefined): boolean {
    return namespace !== undefined && this.namespaces().areAll && !this.namespaces().names.has(namespace);
  }

  /** The namespaces that the collector went into. */
  private readonly visited = lazy((): ReadonlySet<string> => {
    const folders = BUILT_IN_KINDS.filter((kind) => kind.namespaced && kind.bundleNames).flatMap(pathsOf);
    return new Set(folders.flatMap((folder) => [...filesByNamespace(this.tree, folder).keys()]));
  });

  /** A collector that was given namespaces saves a bare array of them, or the one object; otherwise it saves a list. */
  private readonly namespaces = lazy((): Namespaces => {
    const source = this.tree.file(`${RESOURCES}/namespaces.json`);
    // No rule asked for this file, so if it is broken it only fails to be evidence.
    const documents = source && attempt(() => parseDataFile(source, this.limits));
    const content = Array.isArray(documents) ? documents[0] : undefined;
    const list = dig(content, "items");
    const names = [list ?? content ?? []].flat().map((item) => digText(item, "metadata", "name") ?? "");
    const legible = names.filter((name) => /^[a-z0-9-]+$/.test(name));
    const isWhole = legible.length === names.length && this.failures(`${RESOURCES}/namespaces`).length === 0;
    return { names: new Set(legible), areAll: Array.isArray(list) && names.length > 0 && isWhole };
  });
}
