// What a tool tells the front end. It has no reader of its own.
import type { KwhenError } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import type { YamlNode } from "../base/yaml/node.js";
import type { GroupKind } from "../kubernetes/object-name.js";
import { record, refuseSlips, unread, type Field, type Fields, type ValuesOf } from "./fields.js";
import type { ReadSettings } from "./reader.js";
import type { TemplateSite } from "./sites.js";

export interface RuleKind<Value = unknown> extends GroupKind {
  /** Any, unless they are listed. */
  readonly versions?: readonly string[];
  /** Earlier names of its group and version, which are read too. */
  readonly formerApiVersions?: readonly string[];
  /** Of the whole document. */
  readonly fields: Field<Value>;
  /** It holds no rules, so lint looks only at how its kind is spelled. */
  readonly holdsNoRules?: boolean;
  /** No diagnostic shows a line of it. */
  readonly holdsSecrets?: boolean;
  /** Other groups have a kind of this name too, so the name alone shows no slip. */
  readonly hasCommonName?: boolean;
  /** What it defines counts in every file of a run. */
  readonly isShared?: boolean;
  /** Its fields refer to each other, so that where a template writes some, only a value by itself can be judged. */
  readonly isJudgedWhole?: boolean;
}

/** How a tool's documents are kept in a Secret or a ConfigMap. */
export interface Wrapping {
  /** The keys of the label by which the tool finds them in a cluster. */
  readonly labels: readonly string[];
  /** By the value of that label, the keys of the data that are read, the usual one first. */
  readonly keys: Readonly<Record<string, readonly string[]>>;
}

/** The templates that are rendered over a tool's whole file, before it is YAML. */
export interface Templating {
  /** What opens an action that is always the file's own. */
  readonly openings?: RegExp;
  /** Whether a plain `{{` is the file's own too. */
  ownsPlainActions?(source: Source): boolean;
  /** Respells the actions that only look like the file's own. */
  spare?(source: Source): Source;
  /** The whole file as a site for each time that kwhen itself would render it. */
  sitesOf(source: Source, settings: ReadSettings): TemplateSite[];
  /** For a file that is not YAML: an error that blames a template which was not rendered, if one is the cause. */
  blame?(error: KwhenError, source: Source): KwhenError | undefined;
}

export interface Tool {
  readonly kinds: readonly RuleKind[];
  /** Whether an object must be of one of these kinds, however far from them its own is. */
  claims?(object: YamlNode): boolean;
  /** The keys under which an unquoted `{{ }}` is text. */
  readonly textKeys?: readonly string[];
  /** What a RuleLibrary may define for it, by the keys of the library's `spec`. */
  readonly libraryParts?: Fields;
  readonly wrapping?: Wrapping;
  readonly templating?: Templating;
}

/** A document of a kind: `apiVersion`, `kind` and `metadata`, and these fields. */
export function objectOf<Own extends Fields>(fields: Own, others = refuseSlips): Field<ValuesOf<Own>> {
  return record({ ...unread("apiVersion", "kind", "metadata", "status"), ...fields }, others);
}
