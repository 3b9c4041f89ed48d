import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { quote } from "../../base/diagnostics/wording.js";
import { joinApiVersion } from "../../base/values/api-version.js";
import { digText } from "../../base/values/data.js";
import { lazy } from "../../base/values/memo.js";
import { refuseRemoved } from "../../base/values/removed.js";
import { isBlank } from "../../base/yaml/objects.js";
import { resourcesByApiVersion } from "../../eval/discovery.js";
import { DISCOVERY_FILE, SERVER_VERSION_FILE, type Documents } from "../../eval/documents.js";
import { decode } from "../../rules/fields.js";
import { parseDataFile } from "../../sources/bundle-files.js";
import { DISCOVERY_ERRORS_FILE, readFailures } from "../../sources/errors-files.js";
import type { AddedObject } from "./install.js";
import { CLUSTER_KINDS, type ClusterKind, type ClusterObject } from "./shapes.js";

interface Listing {
  readonly byName: ReadonlyMap<string, unknown>;
  readonly gap: KwhenError | undefined;
}

/** The cluster as OLM sees it from one namespace. It keeps notes of what the source could not show. */
export class ClusterView {
  readonly namespace: string;
  readonly notes = new Set<string>();
  private readonly documents: Documents;
  private readonly limits: Limits;
  private readonly added: readonly AddedObject[];
  private readonly listings = new Map<ClusterKind, Listing>();

  /** Each of `added` takes the place of the cluster's object of its name. */
  constructor(documents: Documents, namespace: string, limits: Limits, added: readonly AddedObject[]) {
    this.documents = documents;
    this.namespace = namespace;
    this.limits = limits;
    this.added = added;
  }

  /** Names all that may be read, so that one load fetches it. An error comes again if the thing is really needed. */
  askFor(kinds: readonly ClusterKind[], files: readonly string[]): void {
    this.documents.expect(files);
    for (const kind of kinds) attempt(() => this.documents.collection(CLUSTER_KINDS[kind][0], this.namespace));
  }

  private list(kind: ClusterKind): Listing {
    const known = this.listings.get(kind);
    if (known) return known;
    const [fullName, fields] = CLUSTER_KINDS[kind];
    const { batches, gap } = this.documents.collection(fullName, this.namespace);
    // A saved cluster is judged by what was saved. A live one that refuses to answer cannot be judged at all.
    if (gap?.code === "collection-failed" && this.documents.sourceType === "cluster") throw gap;
    const byName = new Map<string, unknown>();
    const added = this.added.filter((one) => one.kind === kind);
    for (const batch of [...batches, ...added.map(({ origin, object }) => ({ origin, read: () => [object] }))]) {
      for (const object of batch.read()) {
        const name = digText(object, "metadata", "name") ?? "";
        const { value: decoded, problems } = decode<unknown>(fields, object);
        for (const { node, wanted, hint } of problems) {
          refuseRemoved(node!.value);
          const field = node!.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
          const message = `${batch.origin}: in ${kind} ${quote(name)}, \`${field.slice(1)}\` must be ${wanted}`;
          throw new KwhenError("type", message, { hint });
        }
        if (name) byName.set(name, decoded);
      }
    }
    this.listings.set(kind, { byName, gap });
    return { byName, gap };
  }

  objects<Kind extends ClusterKind>(kind: Kind): ReadonlyMap<string, ClusterObject<Kind>> {
    return this.list(kind).byName as ReadonlyMap<string, ClusterObject<Kind>>;
  }

  /** Troubleshoot does not collect every kind. */
  isLeftOutOfBundle(kind: ClusterKind): boolean {
    return this.documents.sourceType === "bundle" && this.list(kind).gap?.code === "not-collected";
  }

  /** For a status that rests on not finding something among these kinds. */
  noteGaps(...kinds: ClusterKind[]): void {
    for (const kind of kinds) {
      const { gap } = this.list(kind);
      if (gap) this.notes.add(`${gap.message}. They count as absent, though the cluster may have them.`);
    }
  }

  private readData(path: string, what: string): unknown {
    const source = this.documents.file(path);
    if (source && !isBlank(source)) return parseDataFile(source, this.limits)[0];
    if (this.documents.sourceType === "cluster") {
      throw new KwhenError("collection-failed", `${what} could not be read from ${this.documents.name}`);
    }
    return undefined;
  }

  private noteMissing(path: string, problem: string, adviceForManifests: string): void {
    const { name, sourceType } = this.documents;
    const advice = sourceType === "bundle" ? `its ${path} is missing or empty` : adviceForManifests;
    this.notes.add(`${name} ${problem}: ${advice}.`);
  }

  /** The server's `gitVersion`. */
  serverVersion(): string | undefined {
    const version = digText(this.readData(SERVER_VERSION_FILE, "the server's version"), "info", "gitVersion");
    if (version === undefined) {
      const advice = "save `kubectl version -o json` as version.json beside the manifests";
      this.noteMissing(SERVER_VERSION_FILE, "does not show the server's version", advice);
    }
    return version;
  }

  private readonly discovery = lazy(() =>
    resourcesByApiVersion([this.readData(DISCOVERY_FILE, "API discovery") ?? []].flat()),
  );

  isInDiscovery({ group, version, kind }: { group: string; version: string; kind: string }): boolean {
    const groupVersion = joinApiVersion({ group, version });
    const resources = this.discovery().get(groupVersion);
    if (!resources) this.noteUndiscovered(groupVersion);
    return resources?.some((resource) => digText(resource, "kind") === kind) ?? false;
  }

  private noteUndiscovered(groupVersion: string): void {
    const { sourceType } = this.documents;
    if (sourceType === "manifests" || this.discovery().size === 0) {
      const url = `/${groupVersion.includes("/") ? "apis" : "api"}/${groupVersion}`;
      const advice = `if the cluster serves it, add what \`kubectl get --raw ${url}\` prints`;
      this.noteMissing(
        DISCOVERY_FILE,
        `has no API discovery for ${groupVersion}, so its kinds count as absent`,
        advice,
      );
    } else if (sourceType === "bundle") {
      const [failure] = readFailures(this.documents, DISCOVERY_ERRORS_FILE, this.limits);
      if (failure) this.notes.add(`API discovery was incomplete when the bundle was collected: ${failure.reason}.`);
    }
  }
}
