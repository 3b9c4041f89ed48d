import { KwhenError } from "../../../base/diagnostics/error.js";
import type { Span } from "../../../base/diagnostics/source.js";
import { HIDDEN } from "../../../base/secrets/secrets.js";
import type { Budget } from "../../../base/values/budget.js";
import { isMap, type DataMap } from "../../../base/values/data.js";
import { Exact } from "../../../base/values/number.js";
import { Scalar } from "../../../base/values/scalar.js";
import type { ExplainedPart } from "../../../eval/explanation.js";
import { kindOf } from "../../../eval/kinds.js";
import { describeKind } from "../../../eval/types.js";
import type { ExpressionSite, TemplateSite } from "../../../rules/sites.js";
import { parseRendered } from "../rules.js";
import type { Draft } from "./json-patch.js";
import type { ValueSource } from "./model.js";
import { valueAt, type Pointer } from "./pointer.js";
import { lookUp } from "./variable-path.js";

export interface Evaluated {
  readonly value: unknown;
  /** A template gave only blanks and comments. */
  readonly isNothing?: boolean;
  /** Set where Cluster API would get another value. */
  readonly extension?: string;
}

/** A copy as JSON holds it, paid for by its size. A version, a duration or a time is its text. */
function toPlain(value: unknown, budget: Budget): unknown {
  budget.charge(4);
  if (typeof value === "string") budget.buildText(value.length);
  if (value instanceof Scalar) return value instanceof Exact && value.denominator === 1n ? value : value.toJSON();
  if (Array.isArray(value)) return value.map((item) => toPlain(item, budget));
  return isMap(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toPlain(item, budget)]))
    : value;
}

interface Loop {
  /** The index in each loop, outermost first. */
  readonly indexes: readonly number[];
  /** `item` and `index` */
  readonly names: DataMap;
  /** Those of the elements that are maps. */
  readonly fields: DataMap;
}

const NO_LOOP: Loop = { indexes: [], names: {}, fields: {} };

/** A template, and what its rules may name. */
export interface Patchable {
  /** As patched so far. */
  readonly draft: Draft;
  /** By name, `builtin` among them. */
  readonly variables: DataMap;
}

/** What the rules at one place in a patch can see of one target. */
export class Scope {
  private readonly target: Patchable;
  private readonly budget: Budget;
  private readonly loop: Loop;
  private readonly path: Pointer | undefined;

  constructor(target: Patchable, budget: Budget, loop = NO_LOOP, path?: Pointer) {
    this.target = target;
    this.budget = budget;
    this.loop = loop;
    this.path = path;
  }

  get indexes(): readonly number[] {
    return this.loop.indexes;
  }

  /** For an operation, whose path gives `builtin.currentValue`. */
  at(path: Pointer): Scope {
    return new Scope(this.target, this.budget, this.loop, path);
  }

  withItem(item: unknown, index: number): Scope {
    const { indexes, fields } = this.loop;
    const loop = {
      indexes: [...indexes, index],
      names: { item, index },
      fields: isMap(item) ? { ...fields, ...item } : fields,
    };
    this.budget.charge(Object.keys(loop.fields).length);
    return new Scope(this.target, this.budget, loop, this.path);
  }

  /** Only a rule that names `currentValue` gets it, so that a loop over `builtin` sees just Cluster API's keys. */
  private names(ruleText: string): DataMap {
    const { draft, variables } = this.target;
    const currentValue = this.path && ruleText.includes("currentValue") ? valueAt(draft.root, this.path) : undefined;
    const builtin = currentValue !== undefined && { builtin: { ...(variables.builtin as DataMap), currentValue } };
    return { ...variables, ...builtin, ...this.loop.names };
  }

  private templateData({ source }: TemplateSite): DataMap {
    return { ...this.loop.fields, ...this.names(source.text) };
  }

  enables(rule: TemplateSite): { output: string; isTrue: boolean } {
    const data = this.templateData(rule);
    const output = rule.template.render(data).trim();
    const value = parseRendered(rule, data, output, this.budget.limits);
    const isSecret = output && typeof value !== "boolean" && rule.template.renderSource(data).holdsSecret!(0, Infinity);
    return { output: isSecret ? HIDDEN : output, isTrue: value === true };
  }

  holds({ program, source }: ExpressionSite): boolean {
    return program.evaluate(this.target.draft.root, this.names(source.text)) === true;
  }

  explain({ program, source }: ExpressionSite): readonly ExplainedPart[] {
    return program.explain(this.target.draft.root, this.names(source.text)).parts;
  }

  private render(rule: TemplateSite): Evaluated {
    const data = this.templateData(rule);
    const output = rule.template.renderValue(data);
    if (typeof output !== "string") {
      return { value: output, extension: "a template that is one action giving a list or a map" };
    }
    const value = parseRendered(rule, data, output, this.budget.limits);
    return { value, isNothing: value === null && output.split("\n").every((line) => /^\s*(?:#|$)/.test(line)) };
  }

  private compute(source: ValueSource): Evaluated | { unset: string } {
    switch (source.kind) {
      case "literal":
        return { value: source.value };
      case "variable":
        return lookUp(this.names(source.path), source.path);
      case "template":
        return this.render(source);
      case "expression":
        return { value: source.program.evaluate(this.target.draft.root, this.names(source.source.text)) };
    }
  }

  /** The value shares nothing with the draft, which later operations change. */
  evaluate(source: ValueSource): Evaluated {
    const found = this.compute(source);
    if (!("unset" in found)) return { ...found, value: toPlain(found.value, this.budget) };
    const hint = found.unset.startsWith("builtin.")
      ? "a target has only its own part of `builtin`, without the fields that are unset"
      : "set the variable, give it a `default`, or guard the patch with `enabledIf`";
    throw new KwhenError("unset-variable", `the variable ${found.unset}`, { hint });
  }

  /** The elements for `with_items`. What is not set has none. */
  items(source: ValueSource, span: Span): unknown[] {
    const found = this.compute(source);
    if ("unset" in found || found.value === null || (source.kind === "template" && found.value === "<no value>")) {
      return [];
    }
    if (Array.isArray(found.value)) return toPlain(found.value, this.budget) as unknown[];
    const hint = isMap(found.value) ? "go through a map with the expression `name | entries`" : undefined;
    throw new KwhenError("type", `\`with_items\` needs a list, not ${describeKind(kindOf(found.value))}`, {
      span,
      hint,
    });
  }
}
