import {
  attempt,
  diagnostic,
  hintOf,
  KwhenError,
  type Diagnostic,
  type Severity,
} from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Span } from "../../base/diagnostics/source.js";
import { didYouMean, suggestChoice, type Hint } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { kindOf } from "../../eval/kinds.js";
import { describeKind } from "../../eval/types.js";
import type { Rule } from "./rules.js";

export type TextMap = Readonly<Record<string, string>>;

export interface Metadata {
  readonly labels: TextMap;
  readonly annotations: TextMap;
}

function nameOf({ key, parent }: YamlNode): string {
  return typeof key === "number" && parent ? `an item of ${nameOf(parent)}` : `\`${key}\``;
}

/** Reads the fields of a manifest, and goes on past a mistake so that all are found. A null field is an absent one. */
export class Reader {
  readonly diagnostics: Diagnostic[] = [];
  /** The templates and expressions that were read. */
  readonly rules: Rule[] = [];
  readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  report(code: string, message: string, span: Span, hint?: Hint, severity: Severity = "error"): undefined {
    this.diagnostics.push(diagnostic(severity, code, message, { span, hint }));
    return undefined;
  }

  keep<Kept extends Rule>(rule: Kept): Kept {
    this.rules.push(rule);
    return rule;
  }

  /** Reports what `work` throws. */
  attempt<Result>(place: Span, work: () => Result): Result | undefined {
    const result = attempt(work);
    if (!(result instanceof KwhenError)) return result;
    return this.report(result.code, result.message, result.span ?? place, hintOf(result));
  }

  wrongType(node: YamlNode, wanted: string, hint?: Hint): undefined {
    const found = describeKind(kindOf(node.value ?? null));
    return this.report("type", `${nameOf(node)} must be ${wanted}, not ${found}`, node.span, hint);
  }

  /** Whether the field is there. */
  required(node: YamlNode, hint?: Hint): boolean {
    if (node.value != null && node.value !== "") return true;
    this.report("missing-field", `${nameOf(node)} is ${node.value === "" ? "empty" : "missing"}`, node.span, hint);
    return false;
  }

  text(node: YamlNode): string | undefined {
    const { value } = node;
    if (typeof value === "string" || value == null) return value ?? undefined;
    return this.wrongType(node, "text", "put quotes around the value");
  }

  requiredText(node: YamlNode, hint?: Hint): string {
    return (this.required(node, hint) && this.text(node)) || "";
  }

  flag(node: YamlNode): boolean {
    if (node.value != null && typeof node.value !== "boolean") this.wrongType(node, "true or false");
    return node.value === true;
  }

  count(node: YamlNode): number | undefined {
    if (node.value == null) return undefined;
    return Number.isInteger(node.value) ? (node.value as number) : this.wrongType(node, "a whole number");
  }

  list(node: YamlNode): YamlNode[] {
    if (node.value != null && !Array.isArray(node.value)) this.wrongType(node, "a list", "start each item with `- `");
    return node.items();
  }

  private fields(node: YamlNode): YamlNode[] {
    if (node.value != null && !isMap(node.value)) this.wrongType(node, "a map");
    return node.fields();
  }

  /** A map with no other fields than these. */
  closedMap(node: YamlNode, known: readonly string[]): YamlNode {
    for (const field of this.fields(node)) {
      if (!known.includes(String(field.key))) this.unknownField(field, suggestChoice(String(field.key), known));
    }
    return node;
  }

  /** A map that has more fields than kwhen reads, so only a misspelling of one of these is a mistake. */
  openMap(node: YamlNode, read: readonly string[]): YamlNode {
    for (const field of this.fields(node)) {
      const hint = read.includes(String(field.key)) ? undefined : didYouMean(String(field.key), read);
      if (hint) this.unknownField(field, hint);
    }
    return node;
  }

  private unknownField(field: YamlNode, hint: Hint | undefined): void {
    this.report("unknown-field", `there is no field ${quote(String(field.key))} here`, field.keySpan, hint);
  }

  textMap(node: YamlNode): TextMap {
    return Object.fromEntries(this.fields(node).map((field) => [field.key, this.text(field) ?? ""]));
  }

  metadata(node: YamlNode): Metadata {
    this.openMap(node, ["labels", "annotations"]);
    return { labels: this.textMap(node.get("labels")), annotations: this.textMap(node.get("annotations")) };
  }

  /** A list's items by the text in one of their fields, which no two may share. */
  named(node: YamlNode, field: string, what: string): Map<string, YamlNode> {
    const items = new Map<string, YamlNode>();
    for (const item of this.list(node)) {
      const name = isMap(item.value) ? this.requiredText(item.get(field)) : this.wrongType(item, "a map");
      if (!name) continue;
      if (!items.has(name)) items.set(name, item);
      else {
        this.report(
          "duplicate-name",
          `the ${what} ${quote(name)} is here twice`,
          item.get(field).span,
          "rename or remove one",
        );
      }
    }
    return items;
  }
}
