import { compileProgram, type Program, type Refusal } from "../../../dialects/cel/program.js";
import { asResource, typeOfSchema } from "../../../dialects/cel/schema-types.js";
import { valuesOf, type Schema } from "../../../dialects/openapi/schema.js";
import type { Rule } from "../../../dialects/openapi/schema.js";

export interface CompiledRule {
  readonly rule: Rule;
  readonly test: Program | Refusal;
  readonly message: Program | Refusal | undefined;
}

/** The rules of one schema, each compiled when it is first needed. */
export class Rules {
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
    if (!this.compiled.has(schema)) {
      const self = typeOfSchema(this.view(schema));
      const compile = (rule: Rule): CompiledRule => {
        const { messageExpression, optionalOldSelf = false } = rule;
        const test = compileProgram(rule.rule ?? "", "rule", self!, optionalOldSelf);
        const hasMessage = messageExpression && "evaluate" in test;
        return {
          rule,
          test,
          message: hasMessage
            ? compileProgram(messageExpression, "messageExpression", self!, optionalOldSelf)
            : undefined,
        };
      };
      this.compiled.set(schema, self ? rules.map(compile) : []);
    }
    return this.compiled.get(schema)!;
  }

  existAtOrBelow(schema: Schema): boolean {
    if (!this.reach.has(schema)) {
      const parts = [...Object.values(schema.properties ?? {}), schema.items, valuesOf(schema)];
      this.reach.set(
        schema,
        "x-kubernetes-validations" in schema || parts.some((part) => part && this.existAtOrBelow(part)),
      );
    }
    return this.reach.get(schema)!;
  }
}
