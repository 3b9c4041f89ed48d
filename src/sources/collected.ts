// Reads a bundle that `kwhen collect` made. It answers what the cluster answered, and refuses every other question.
import { attempt, KwhenError } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { quote } from "../base/diagnostics/wording.js";
import { objectLabel } from "../base/secrets/preview.js";
import { HIDDEN } from "../base/secrets/secrets.js";
import { dig, digList, digText, isContainer, setOwn, type DataMap } from "../base/values/data.js";
import { lazy } from "../base/values/memo.js";
import { Removed } from "../base/values/removed.js";
import { parseTime, type Time } from "../base/values/time.js";
import type { Batch, Collection, Documents } from "../eval/documents.js";
import { describeObjects, distinctKinds, fullName, resolveKind } from "../kubernetes/kinds.js";
import type { KindInfo } from "../kubernetes/known-kinds.js";
import { parseDataFile, parseObjects, RECORD_FILE } from "./bundle-files.js";
import { ParseCache } from "./cache.js";
import { withOnlyParts } from "./collected-parts.js";
import {
  fingerprint,
  FORMATS,
  kindInfoOf,
  LAST_APPLIED,
  objectsFile,
  REMOVED_LAST_APPLIED,
} from "./collected-record.js";
import type { Loader } from "./store.js";
import { segmentsInside, type FileReader, type FileTree } from "./tree.js";

const textsAt = (value: unknown, key: string): string[] => digList(value, key).map(String);

function errorIn(entry: unknown): KwhenError | undefined {
  const [code, message, hint] = ["code", "message", "hint"].map((key) => digText(entry, "error", key));
  return dig(entry, "error") ? new KwhenError(code ?? "collection-failed", message ?? "", { hint }) : undefined;
}

function kindIn(entry: unknown): KindInfo[] {
  const [kind, group = "", plural] = ["kind", "group", "plural"].map((key) => digText(entry, key));
  return kind && plural ? [kindInfoOf({ kind, group, plural, namespaced: dig(entry, "namespaced") === true })] : [];
}

const REMOVED_HINT =
  "run this rule with --cluster; if its verdict does not depend on the secret, collecting with it will do";

function removedFrom(object: DataMap, key: string, standIn: string): Removed {
  return new Removed(standIn, () => {
    const place = `${quote(key)} in ${objectLabel(object) ?? "an object"}`;
    return new KwhenError("removed-value", `the value at ${place} was not saved: it may hold a secret`, {
      hint: REMOVED_HINT,
    });
  });
}

/** Puts a `Removed` in the place of each text that has the mark. */
function markRemoved(container: unknown, object: DataMap): void {
  if (!isContainer(container)) return;
  for (const [key, value] of Object.entries(container)) {
    if (typeof value !== "string") markRemoved(value, object);
    else if (value.includes(HIDDEN)) setOwn(container as DataMap, key, removedFrom(object, key, value));
  }
}

export class CollectedDocuments implements Documents {
  readonly name: string;
  readonly sourceType = "bundle";
  readonly withStandIns: Documents["withStandIns"];
  readonly marksAreText: boolean;
  private readonly tree: FileTree;
  private readonly loader: Loader;
  private readonly limits: Limits;
  /** A `CollectionRecord`, if nobody has changed it. */
  private readonly record: unknown;
  private readonly time: Time;
  private readonly unaffected: ReadonlySet<string>;
  private readonly cache = new ParseCache<readonly DataMap[]>();

  /** With an `original`, this is what its `withStandIns` gives. */
  constructor(name: string, tree: FileTree, loader: Loader, limits: Limits, original?: CollectedDocuments) {
    this.name = name;
    this.tree = tree;
    this.loader = loader;
    this.limits = limits;
    this.record = original?.record ?? parseDataFile(this.saved(RECORD_FILE), limits)[0];
    this.marksAreText = original !== undefined;
    if (!original) this.withStandIns = lazy(() => new CollectedDocuments(name, tree, loader, limits, this));
    const format = dig(this.record, "format");
    if (Number(format) > FORMATS.hiddenText) {
      const message = `${name} was collected by a newer kwhen: its format is ${format}, and this one reads up to ${FORMATS.hiddenText}`;
      throw new KwhenError("corrupt-file", message, { hint: "upgrade kwhen to read it" });
    }
    const time = parseTime(digText(this.record, "collectedAt") ?? "");
    if (!time) throw this.damaged(`its ${RECORD_FILE} has no \`collectedAt\``);
    this.time = time;
    this.unaffected = new Set(textsAt(this.record, "unaffectedRules"));
  }

  get misses(): number {
    return this.loader.misses;
  }

  load(): Promise<void> {
    return this.loader.load();
  }

  loadEach(paths: readonly string[]): AsyncIterable<string> {
    return this.tree.loadEach(paths, this.loader);
  }

  expect(paths: readonly string[]): void {
    this.tree.expect(paths);
  }

  collectedAt(): Time {
    return this.time;
  }

  vouchesFor(rule: unknown): boolean {
    return this.unaffected.has(fingerprint(rule));
  }

  kinds(): KindInfo[] {
    const kinds = Object.values(dig(this.record, "kinds") ?? {}).flatMap(kindIn);
    return distinctKinds(kinds);
  }

  /** What was never asked for is thrown, because Troubleshoot's analyzers take a mere gap for "there is none". */
  collection(name: string, wanted?: string): Collection {
    const kind = this.resolve(name);
    const namespace = kind.namespaced ? wanted : undefined;
    const lists = digList(this.record, "lists").filter((list) => dig(list, "kind") === fullName(kind));
    const listOf = (scope?: string): unknown => lists.find((list) => digText(list, "namespace") === scope);
    const whole = listOf();
    const list = listOf(namespace) ?? (errorIn(whole) ? undefined : whole);
    const gap = errorIn(list ?? whole);
    if (gap) return { kind, batches: [], gap };
    if (!Array.isArray(dig(list, "namespaces"))) throw this.notCollected(`${describeObjects(kind, namespace)} were`);

    const keys = textsAt(list, "namespaces").filter((key) => namespace === undefined || key === namespace);
    if (keys.length === 0 && namespace !== undefined && list === whole) {
      return { kind, batches: [{ origin: RECORD_FILE, read: () => [] }] };
    }
    const paths = keys.map((key) => objectsFile(kind, key));
    const read = this.tree.readerOf(paths);
    return { kind, batches: paths.map((path) => this.batch(kind, path, read)) };
  }

  file(path: string): Source | undefined {
    const answer = this.answer("files", path);
    if (dig(answer, "hidesSecrets") && !this.marksAreText) {
      throw new KwhenError("removed-value", `${quote(path)} was saved without parts that may be secret`, {
        hint: REMOVED_HINT,
      });
    }
    return dig(answer, "exists") === false ? undefined : this.saved(path);
  }

  glob(pattern: string): string[] {
    return textsAt(this.answer("globs", pattern), "paths");
  }

  private answer(section: "files" | "globs", path: string): unknown {
    const entry = dig(this.record, section, segmentsInside(path).join("/"));
    const error = entry ? errorIn(entry) : this.notCollected(`${quote(path)} was`);
    if (error) throw error;
    return entry;
  }

  private resolve(name: string): KindInfo {
    const entry = dig(this.record, "kinds", name);
    const error = errorIn(entry);
    if (error) throw error;
    const kind = kindIn(entry)[0] ?? attempt(() => resolveKind(name, [() => this.kinds()]));
    if (!(kind instanceof KwhenError)) return kind;
    throw kind.code === "unknown-kind" ? this.notCollected(`objects of the kind ${quote(name)} were`) : kind;
  }

  private batch(kind: KindInfo, origin: string, read: FileReader): Batch {
    const parse = (): { parsed: DataMap[]; size: number } => {
      const source = this.saved(origin, read);
      const text = source.text.replaceAll(REMOVED_LAST_APPLIED, LAST_APPLIED);
      const objects = parseObjects({ ...source, text }, kind, this.limits);
      if (this.withStandIns && text.includes(HIDDEN)) for (const object of objects) markRemoved(object, object);
      const format = dig(this.record, "format");
      const areWhole = format === FORMATS.wholeObjects || (format === FORMATS.hiddenText && !dig(this.record, "parts"));
      const parsed = areWhole ? objects : this.withOnlyParts(objects, origin);
      return { parsed, size: source.text.length };
    };
    return { origin, read: () => this.cache.get(fullName(kind), origin, parse) };
  }

  private withOnlyParts(objects: readonly DataMap[], path: string): DataMap[] {
    const [notes, indexes] = [digList(this.record, "parts", "notes"), digList(this.record, "parts", "files", path)];
    if (indexes.length !== objects.length) throw this.damaged(`${path} does not have the objects that were saved`);
    return objects.map((object, at) => withOnlyParts(object, notes[Number(indexes[at])], this.name));
  }

  private saved(path: string, read = this.tree.readerOf([path])): Source {
    const source = read(path);
    if (source) return source;
    throw this.damaged(`it has lost ${path}`);
  }

  private damaged(problem: string): KwhenError {
    return new KwhenError("corrupt-file", `${this.name} is damaged: ${problem}`, { hint: "collect the bundle again" });
  }

  private notCollected(subject: string): KwhenError {
    return new KwhenError("not-collected", `${subject} not collected: ${this.name} holds only what its specs read`, {
      hint: "run `kwhen collect` with this rule too, or use a bundle from Troubleshoot",
    });
  }
}
