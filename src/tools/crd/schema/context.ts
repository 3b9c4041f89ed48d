import type { Limits } from "../../../base/diagnostics/limits.js";
import type { Budget } from "../../../base/values/budget.js";
import { remembered } from "../../../base/values/memo.js";
import { patternWithin, type Pattern } from "../../../base/values/pattern.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { CompiledRules, type Allowance } from "./rules.js";

export interface SchemaOptions {
  /** Whether it describes a whole resource, with `apiVersion`, `kind` and `metadata`. */
  readonly isResource: boolean;
  readonly allowance: Allowance;
  /** Pays for compiling it and for checking its defaults. The schemas of one CRD share it. */
  readonly budget: Budget;
}

/** What the checks of a schema and the checks of its values share, so that each rule and pattern is compiled once. */
export class SchemaContext {
  readonly root: Schema;
  readonly isResource: boolean;
  readonly rules: CompiledRules;
  readonly budget: Budget;
  /** For the budget that each value gets. */
  readonly limits: Limits;
  private readonly patterns = new Map<string, Pattern>();

  constructor(root: Schema, { isResource, allowance, budget }: SchemaOptions) {
    this.root = root;
    this.isResource = isResource;
    this.budget = budget;
    this.limits = budget.limits;
    this.rules = new CompiledRules(isResource ? root : undefined, allowance, budget);
  }

  readonly patternOf = ({ pattern }: Schema): Pattern | undefined =>
    pattern ? remembered(this.patterns, pattern, () => patternWithin(pattern, this.budget)) : undefined;
}
