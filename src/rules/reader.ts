import { diagnostic, KwhenError, type Diagnostic, type Severity } from "../base/diagnostics/error.js";
import { attemptWithin, type Limits } from "../base/diagnostics/limits.js";
import type { Span } from "../base/diagnostics/source.js";
import type { Hint } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { isContainer, type DataMap } from "../base/values/data.js";
import { dataKey } from "../base/values/identity.js";
import { lazy, perObject } from "../base/values/memo.js";
import { quoting } from "../base/yaml/edits.js";
import type { YamlNode } from "../base/yaml/node.js";
import { kindOf } from "../eval/kinds.js";
import { describeKind, type KindTypes, type LateType, type Type } from "../eval/types.js";
import { NO_MASKS, type Masks } from "./masks.js";
import type { PlaceholderOptions } from "./placeholders/syntax.js";
import type { Site } from "./sites.js";

/** What the editor can say of a field. */
export interface Described {
  /** For the docs: `text`, `list of text`. */
  readonly label: string;
  readonly doc?: string | undefined;
  /** The values that it usually has. */
  readonly words?: readonly string[] | undefined;
  /** Of a path such as `name.field[0]`: the names that it may start with. */
  readonly names?: Readonly<Record<string, Type | LateType>> | undefined;
}

/** What every document of a run is read with. Without `placeholders`, no file is filled. */
export interface ReadSettings extends PlaceholderOptions {
  readonly limits: Limits;
  /** The names that the caller gives values. */
  readonly variables?: DataMap | undefined;
  readonly kinds?: KindTypes | undefined;
  /** The documents that all the files of the run share: its libraries. One that is given twice is here once. */
  readonly shared?: (() => readonly SharedDocument[]) | undefined;
  /** Is told which fields a map may have, as that often depends on what is written around it. */
  readonly onFields?: ((map: YamlNode, fields: Readonly<Record<string, Described>>) => void) | undefined;
}

export interface SharedDocument {
  readonly node: YamlNode;
  readonly partialValue: unknown;
}

const keyOfValue = perObject<object, string>((value) => dataKey(value));

/** The same for two copies of a document. */
export const contentKey = ({ value }: YamlNode): string => keyOfValue(value as object);

/** A diagnostic with the facts behind it, for a tool that has its own words for them. */
export interface FieldProblem extends Diagnostic {
  readonly node?: YamlNode;
  /** Of a value of the wrong type: what it must be. */
  readonly wanted?: string;
}

function nameOf({ key, parent }: YamlNode): string {
  if (!parent) return "the document";
  return typeof key === "number" ? `an item of ${nameOf(parent)}` : `\`${key}\``;
}

const dashesOf = perObject(({ span: { source, start, end } }: YamlNode): Span[] => {
  const lineStart = source.text.lastIndexOf("\n", start) + 1;
  const dashes = new RegExp(`(?<=^[ -]{${start - lineStart}})-(?!\\S)`, "gm");
  const offsets = Array.from(source.text.slice(lineStart, end).matchAll(dashes), ({ index }) => lineStart + index);
  return offsets.map((offset) => ({ source, start: offset, end: offset + 1 }));
});

/** An item with nothing after its dash has no place of its own, and the list's key may be far above it. */
function dashOf({ value, key, parent }: YamlNode): Span | undefined {
  return value === null && typeof key === "number" && parent ? dashesOf(parent)[key] : undefined;
}

const TYPE_HINTS: Readonly<Record<string, string>> = {
  "a list": "start each item with `- `",
};

function hintForText(node: YamlNode): Hint | undefined {
  const { value } = node;
  if (value == null) return undefined;
  if (!isContainer(value)) return quoting("put quotes around the value", node);
  const [only, ...others] = node.fields();
  return only?.value === null && others.length === 0
    ? "text that ends in `:` is a map: is its end missing?"
    : undefined;
}

/** Gathers the sites and the problems of a document while its fields are read. It goes on past every mistake. */
export class Reader {
  /** A command cannot use what was read if one of these is an error. */
  readonly problems: FieldProblem[] = [];
  /** Mistakes that the real tool passes over in silence. */
  readonly tolerated: Diagnostic[] = [];
  readonly settings: ReadSettings;
  readonly masks: Masks;
  private readonly ownSites: Site[] = [];
  private readonly parts: Reader[] = [];
  private readonly putOff: (() => unknown)[] = [];

  constructor(settings: ReadSettings, masks = NO_MASKS) {
    this.settings = settings;
    this.masks = masks;
  }

  /** For a part that fails by itself, as one analyzer does, while the rest of the document can be used. */
  part(): Reader {
    this.parts.push(new Reader(this.settings, this.masks));
    return this.parts.at(-1)!;
  }

  /** For parts without sites that few runs need. They are read when they, or the diagnostics, are first asked for. */
  later<Value>(read: () => Value): () => Value {
    const value = lazy(read);
    this.putOff.push(value);
    return value;
  }

  get sites(): Site[] {
    return [...this.ownSites, ...this.parts.flatMap(({ sites }) => sites)];
  }

  /** All that is wrong: in the fields, in the sites and in the parts. */
  get diagnostics(): Diagnostic[] {
    for (const read of this.putOff) read();
    const inSites = this.ownSites.flatMap(({ diagnostics }) => diagnostics).filter((found) => this.isCertain(found));
    return [...this.problems, ...this.tolerated, ...inSites, ...this.parts.flatMap(({ diagnostics }) => diagnostics)];
  }

  /** What is wrong with the stand-in for a template, or for broken YAML, says nothing of the user's file. */
  isCertain({ span }: Diagnostic): boolean {
    return !span || !this.masks.overlaps(span);
  }

  add(problem: FieldProblem): undefined {
    if (this.isCertain(problem)) this.problems.push(problem);
    return undefined;
  }

  report(code: string, message: string, span: Span, hint?: Hint, severity: Severity = "error"): undefined {
    return this.add(diagnostic(severity, code, message, { span, hint }));
  }

  tolerate(code: string, message: string, span: Span, hint?: Hint, severity: Severity = "error"): void {
    const found = diagnostic(severity, code, message, { span, hint });
    if (this.isCertain(found)) this.tolerated.push(found);
  }

  /** Reports what `work` throws, at `span` if the error has no place of its own. */
  attempt<Result>(span: Span, work: () => Result): Result | undefined {
    const result = attemptWithin(this.settings.limits, work);
    if (!(result instanceof KwhenError)) return result;
    result.span ??= span;
    return this.add(result);
  }

  keep<Kept extends Site>(site: Kept): Kept {
    this.ownSites.push(site);
    return site;
  }

  wrongType(node: YamlNode, wanted: string, hint?: string): undefined {
    if (this.masks.touches(node)) return undefined;
    const message = `${nameOf(node)} must be ${wanted}, not ${describeKind(kindOf(node.value ?? null))}`;
    const usual = wanted === "text" ? hintForText(node) : TYPE_HINTS[wanted];
    const details = { span: dashOf(node) ?? node.span, hint: hint ?? usual ?? "check its indentation and its quotes" };
    return this.add(Object.assign(diagnostic("error", "type", message, details), { node, wanted }));
  }

  unknownField(node: YamlNode, hint: Hint | undefined): void {
    const message = `there is no field ${quote(String(node.key))} here`;
    this.add(Object.assign(diagnostic("error", "unknown-field", message, { span: node.keySpan, hint }), { node }));
  }

  /** Whether the field is there. */
  requires(node: YamlNode, hint?: string): boolean {
    if (node.value != null && node.value !== "") return true;
    this.report("missing-field", `${nameOf(node)} is ${node.value === "" ? "empty" : "missing"}`, node.span, hint);
    return false;
  }
}
