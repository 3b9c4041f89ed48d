import { remembered } from "../../../base/values/memo.js";
import { compileProgram, type Program, type Refusal } from "../../../dialects/cel/program.js";
import { asResource, typeOfSchema } from "../../../dialects/cel/schema-types.js";
import type { Type } from "../../../dialects/cel/types.js";
import { valuesOf, type Rule, type Schema } from "../../../dialects/openapi/schema.js";

export interface CompiledRule {
  readonly rule: Rule;
  readonly test: Program | Refusal;
  readonly message: Program | Refusal | undefined;
}

function compileRule(rule: Rule, self: Type): CompiledRule {
  const { messageExpression, optionalOldSelf = false } = rule;
  const test = compileProgram(rule.rule ?? "", "rule", self, optionalOldSelf);
  if (!messageExpression || !("evaluate" in test)) return { rule, test, message: undefined };
  return { rule, test, message: compileProgram(messageExpression, "messageExpression", self, optionalOldSelf) };
}

/** The rules of one schema, each compiled when it is first needed. */
export class CompiledRules {
  private readonly resourceRoot: Schema | undefined;
  private readonly compiled = new Map<Schema, readonly CompiledRule[]>();
  private readonly reach = new Map<Schema, boolean>();

  constructor(resourceRoot: Schema | undefined) {
    this.resourceRoot = resourceRoot;
  }

  /** A node as its own rules see it. */
  view(schema: Schema): Schema {
    return schema === this.resourceRoot ? asResource(schema) : schema;
  }

  /** None for a node that has no CEL type. */
  of(schema: Schema): readonly CompiledRule[] {
    const rules = schema["x-kubernetes-validations"];
    if (!rules) return [];
    return remembered(this.compiled, schema, () => {
      const self = typeOfSchema(this.view(schema));
      return self ? rules.map((rule) => compileRule(rule, self)) : [];
    });
  }

  existAtOrBelow(schema: Schema): boolean {
    return remembered(this.reach, schema, () => {
      const parts = [...Object.values(schema.properties ?? {}), schema.items, valuesOf(schema)];
      return "x-kubernetes-validations" in schema || parts.some((part) => part && this.existAtOrBelow(part));
    });
  }
}
