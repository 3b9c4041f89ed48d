// What `kwhen collect` adds to Troubleshoot's layout: a record of what it asked for, so that nothing else reads as
// "none".
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { writeJson } from "../base/values/json.js";
import { utf8 } from "../base/values/text.js";
import type { Kind } from "../eval/documents.js";
import { fullName } from "../kubernetes/kinds.js";
import { BUILT_IN_KINDS, type KindInfo } from "../kubernetes/known-kinds.js";
import { pathsOf } from "./bundle-files.js";

export interface Failed {
  readonly error: { readonly code: string; readonly message: string; readonly hint?: string | undefined };
}

export interface RecordedList {
  /** Its full name. */
  readonly kind: string;
  /** Absent for all namespaces. */
  readonly namespace?: string | undefined;
  /** Those that have a file; `""` for a cluster-scoped kind. None at all if the cluster has no such kind or object. */
  readonly namespaces?: readonly string[];
  readonly objects?: number;
  readonly error?: Failed["error"];
}

/** What a file cannot show of a map or a list that was saved in part. `true` if all of it was saved. */
export type PartNotes =
  | true
  | {
      /** The file has every key of the map. */
      readonly allKeys?: true;
      /** The keys that were found null or absent. Any other null in the file is a value that was not read. */
      readonly empty?: readonly string[];
      /** By key or index, where there is something to note. */
      readonly within?: Readonly<Record<string, PartNotes>>;
    };

/** Users keep these bundles. A change to the record adds a format, and the reader goes on reading the older ones. */
export const FORMATS = { wholeObjects: 1, parts: 2, hiddenText: 3 } as const;

export interface CollectionRecord {
  readonly format: (typeof FORMATS)[keyof typeof FORMATS];
  readonly collectedAt: string;
  /** By the names that rules used. */
  readonly kinds: Readonly<Record<string, Kind | Failed>>;
  readonly lists: readonly RecordedList[];
  /** Only format 3 has `hidesSecrets`, so that an earlier kwhen refuses the bundle and does not judge such a text. */
  readonly files: Readonly<Record<string, { readonly exists: boolean; readonly hidesSecrets?: boolean } | Failed>>;
  readonly globs: Readonly<Record<string, { readonly paths: readonly string[] } | Failed>>;
  /** Each distinct note once, and by file the index of each object's. Absent with whole objects. */
  readonly parts?: {
    readonly notes: readonly PartNotes[];
    readonly files: Readonly<Record<string, readonly number[]>>;
  };
  /** The fingerprints of the rules whose verdicts are the same without the secrets. */
  readonly unaffectedRules: readonly string[];
}

/** kubectl's copy of an object is not saved. In a file's JSON, a key that ends in another way shows where it was. */
export const [LAST_APPLIED, REMOVED_LAST_APPLIED] = ['last-applied-configuration":', 'removed-by-kwhen":'];

export function fingerprint(rule: unknown): string {
  return bytesToHex(sha256(utf8(writeJson(rule, { sortKeys: true, signedZero: true }))));
}

export function kindInfoOf(kind: Kind): KindInfo {
  const builtIn = BUILT_IN_KINDS.find((known) => fullName(known) === fullName(kind));
  return builtIn ?? { version: "v1", aliases: [], isCustom: true, ...kind };
}

/** The file of a kind's objects in one namespace, or in `""` if it is cluster-scoped. */
export function objectsFile(kind: Kind, namespace: string): string {
  return `${pathsOf(kindInfoOf(kind))[0]}${namespace ? `/${namespace}` : ""}.json`;
}
