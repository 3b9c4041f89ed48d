// Lays out what was read as Troubleshoot does.
import { KwhenError } from "../../../base/diagnostics/error.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { HIDDEN } from "../../../base/secrets/secrets.js";
import { joinApiVersion } from "../../../base/values/api-version.js";
import { digText } from "../../../base/values/data.js";
import { groupBy } from "../../../base/values/group-by.js";
import { writeJson } from "../../../base/values/json.js";
import { remembered } from "../../../base/values/memo.js";
import { API_GROUPS_FILE, DISCOVERY_FILE, SERVER_VERSION_FILE, type Kind } from "../../../eval/documents.js";
import { fullName } from "../../../kubernetes/kinds.js";
import { CUSTOM_RESOURCES, pathsOf } from "../../../sources/bundle-files.js";
import {
  FORMATS,
  kindInfoOf,
  LAST_APPLIED,
  REMOVED_LAST_APPLIED,
  type CollectionRecord,
  type Failed,
  type PartNotes,
  type RecordedList,
} from "../../../sources/collected-record.js";
import { CollectorFailure, isCollectorFile } from "../../../sources/collectors.js";
import { DISCOVERY_ERRORS_FILE } from "../../../sources/errors-files.js";
import { VERSION_FILE } from "../../../sources/root.js";
import type { Part } from "./reads.js";
import type { AskedList, Readings } from "./recorder.js";

export interface Layout {
  /** From each path to its text. */
  readonly files: Map<string, string>;
  /** The paths among them that are links, each with the way from its folder to the file. */
  readonly links: ReadonlyMap<string, string>;
  readonly record: Omit<CollectionRecord, "collectedAt" | "unaffectedRules">;
  readonly hiddenValues: number;
}

const VERSION = "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\nspec:\n  versionNumber: kwhen\n";

export const asJson = (content: unknown): string => `${writeJson(content, { pretty: true })}\n`;

const failed = ({ code, message, hint }: KwhenError): Failed => ({ error: { code, message, hint } });

function recorded<Answer, Entry>(
  answers: ReadonlyMap<string, Answer | KwhenError>,
  entryOf: (answer: Answer) => Entry,
): Record<string, Entry | Failed> {
  return Object.fromEntries(
    [...answers].map(([key, answer]) => [key, answer instanceof KwhenError ? failed(answer) : entryOf(answer)]),
  );
}

/** Troubleshoot saves the kinds that it knows as lists, and the others as bare arrays. */
function contentOf(kind: Kind, items: readonly unknown[]): unknown {
  const info = kindInfoOf(kind);
  if (!info.bundleNames) return items;
  return { kind: `${kind.kind}List`, apiVersion: digText(items[0], "apiVersion") ?? joinApiVersion(info), items };
}

function recordList({ kind, namespace, batches, gap }: AskedList): RecordedList {
  const asked = { kind: fullName(kind), namespace };
  if (gap) return { ...asked, ...failed(gap) };
  const objects = batches.reduce((sum, batch) => sum + batch.read().length, 0);
  return { ...asked, namespaces: batches.map((batch) => batch.namespace), objects };
}

interface ObjectsFile {
  readonly path: string;
  readonly kind: Kind;
  readonly parts: readonly Part[];
}

function objectsFiles({ lists }: Readings): ObjectsFile[] {
  const kinds = new Map(
    [...lists.values()].flatMap(({ kind, batches }) => batches.map((batch) => [batch, kind] as const)),
  );
  return [...kinds].map(([{ path, parts }, kind]) => ({ path, kind, parts: parts() }));
}

function recordParts(saved: readonly ObjectsFile[]): NonNullable<CollectionRecord["parts"]> {
  const notes: PartNotes[] = [];
  const indexes = new Map<string, number>();
  const indexOf = (part: Part): number => remembered(indexes, writeJson(part.notes), () => notes.push(part.notes) - 1);
  return { notes, files: Object.fromEntries(saved.map(({ path, parts }) => [path, parts.map(indexOf)])) };
}

interface Failure {
  readonly file: string;
  /** Without keys, an errors file is a list. */
  readonly key?: string;
  readonly reason: string;
}

function listFailure({ kind, namespace = "", gap }: AskedList): Failure[] {
  if (!gap) return [];
  const [info, reason] = [kindInfoOf(kind), gap.message];
  if (!info.bundleNames) {
    const key = namespace ? `${fullName(kind)}/${namespace}` : fullName(kind);
    return [{ file: `${CUSTOM_RESOURCES}/custom-resources-errors.json`, key, reason }];
  }
  return [{ file: `${pathsOf(info)[0]}-errors.json`, ...(kind.namespaced && { key: namespace }), reason }];
}

function errorsFileOf(path: string): string {
  if (path === SERVER_VERSION_FILE) return "cluster-info/errors.json";
  if (path === DISCOVERY_FILE || path === API_GROUPS_FILE) return DISCOVERY_ERRORS_FILE;
  return `${path.split("/", path.startsWith("cluster-resources/") ? 2 : 1).join("/")}-errors.json`;
}

function errorsFiles({ lists, files, globs }: Readings): [path: string, text: string][] {
  const fileFailures = [...files, ...globs].flatMap(([path, answer]): Failure[] =>
    answer instanceof KwhenError && answer.code === "collection-failed"
      ? [
          {
            file: (answer instanceof CollectorFailure && answer.errorsFile) || errorsFileOf(path),
            reason: answer.message,
          },
        ]
      : [],
  );
  const failures = [...[...lists.values()].flatMap(listFailure), ...fileFailures];
  return [...groupBy(failures, ({ file }) => file)].map(([file, own]) => {
    const isList = own[0]!.key === undefined;
    const entries = own.map(({ key, reason }) => [key, reason]);
    return [file, asJson(isList ? [...new Set(own.map(({ reason }) => reason))] : Object.fromEntries(entries))];
  });
}

/** Two collectors with different limits may read one log. Then the second's text is saved in place of its link. */
function addFiles(sources: readonly Source[], files: Map<string, string>): Map<string, string> {
  for (const { name, text } of sources) files.set(name, text);
  const links = new Map<string, string>();
  for (const { name, text, savedAt } of sources.filter(isCollectorFile)) {
    if (savedAt === name || (files.get(savedAt) ?? text) !== text) continue;
    files.set(savedAt, text);
    links.set(name, "../".repeat(name.split("/").length - 1) + savedAt);
  }
  return links;
}

const marksIn = (text: string): number => text.split(HIDDEN).length - 1;

const lostSecrets = (source: Source): boolean =>
  isCollectorFile(source) && source.mayHoldSecrets && source.text.includes(HIDDEN);

export function layOut(readings: Readings, wholeObjects: boolean): Layout {
  const files = new Map([[VERSION_FILE, VERSION], ...errorsFiles(readings)]);
  const sources = [...readings.files.values()].flatMap((one) => (one && !(one instanceof KwhenError) ? one : []));
  const links = addFiles(sources, files);
  const redacted = sources.filter(lostSecrets);
  const saved = objectsFiles(readings);
  let hiddenValues = redacted.reduce((sum, { text }) => sum + marksIn(text), 0);
  for (const { path, kind, parts } of saved) {
    const items = parts.map(({ data }) => data);
    const text = asJson(contentOf(kind, items));
    files.set(path, text.replaceAll(LAST_APPLIED, REMOVED_LAST_APPLIED));
    hiddenValues += marksIn(text);
  }
  const record = {
    format: redacted.length > 0 ? FORMATS.hiddenText : wholeObjects ? FORMATS.wholeObjects : FORMATS.parts,
    kinds: recorded(readings.kinds, ({ kind, group, plural, namespaced }) => ({ kind, group, plural, namespaced })),
    lists: [...readings.lists.values()].map(recordList),
    files: recorded(readings.files, (source) => ({
      exists: source !== undefined,
      ...(source && lostSecrets(source) && { hidesSecrets: true }),
    })),
    globs: recorded(readings.globs, (paths) => ({ paths })),
    ...(!wholeObjects && { parts: recordParts(saved) }),
  };
  return { files, links, record, hiddenValues };
}
