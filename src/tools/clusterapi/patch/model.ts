// What a ClusterClass and a PatchSet have in common, once read.
import type { Span } from "../../../base/diagnostics/source.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import type { ExpressionSite, Site, TemplateSite } from "../../../rules/sites.js";
import type { Pointer } from "./pointer.js";
import type { PatchSelector } from "./selector.js";
import type { Variables } from "./variables.js";

export type ValueSource =
  | { readonly kind: "literal"; readonly value: unknown }
  | { readonly kind: "variable"; readonly path: string; readonly node: YamlNode }
  | Site;

/** A patch, a definition or an operation: each may have a condition and a loop. */
export interface Block {
  readonly span: Span;
  readonly when: ExpressionSite | undefined;
  readonly withItems: { readonly source: ValueSource; readonly span: Span; readonly keySpan: Span } | undefined;
}

export interface Operation extends Block {
  readonly op: "add" | "replace" | "remove" | "concat";
  readonly opSpan: Span;
  readonly path: Pointer;
  /** A `remove` has none. */
  readonly value: ValueSource | undefined;
}

export interface Definition extends Block {
  readonly selector: PatchSelector;
  readonly operations: readonly Operation[];
}

/** `<name>.<ExtensionConfig>` */
export interface HandlerReference {
  readonly name: string;
  readonly span: Span;
}

export interface External {
  readonly generate: HandlerReference | undefined;
  readonly validate: HandlerReference | undefined;
  readonly discover: HandlerReference | undefined;
}

export interface Patch extends Block {
  readonly name: string;
  readonly enabledIf: TemplateSite | undefined;
  readonly definitions: readonly Definition[];
  readonly external: External | undefined;
}

/** A place that relies on something which Cluster API lacks. */
export interface ExtensionUse {
  readonly feature: string;
  readonly span: Span;
}

export interface PatchList {
  readonly node: YamlNode;
  readonly name: string;
  readonly variables: Variables;
  readonly patches: readonly Patch[];
}
