import type { Limits } from "../../../base/diagnostics/limits.js";
import { remembered } from "../../../base/values/memo.js";
import { compilePattern, type Pattern } from "../../../base/values/pattern.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { CompiledRules, type Allowance } from "./rules.js";

/** What the checks of a schema and the checks of its values share, so that each rule and pattern is compiled once. */
export class SchemaContext {
  readonly root: Schema;
  /** Whether it describes a whole resource, with `apiVersion`, `kind` and `metadata`. */
  readonly isResource: boolean;
  readonly rules: CompiledRules;
  readonly limits: Limits;
  private readonly patterns = new Map<string, Pattern>();

  constructor(root: Schema, isResource: boolean, limits: Limits, allowance: Allowance) {
    this.root = root;
    this.isResource = isResource;
    this.limits = limits;
    this.rules = new CompiledRules(isResource ? root : undefined, allowance);
  }

  readonly patternOf = ({ pattern }: Schema): Pattern | undefined =>
    pattern ? remembered(this.patterns, pattern, () => compilePattern(pattern)) : undefined;
}
