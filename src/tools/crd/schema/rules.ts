import type { Budget } from "../../../base/values/budget.js";
import { remembered } from "../../../base/values/memo.js";
import { compileProgram, type Program, type Refusal, type Role } from "../../../dialects/cel/program.js";
import { asResource, typeOfSchema } from "../../../dialects/cel/schema-types.js";
import type { Type } from "../../../dialects/cel/types.js";
import { valuesOf, type Rule, type Schema } from "../../../dialects/openapi/schema.js";
import { NEWEST_RELEASE } from "../../../kubernetes/release.js";

export interface CompiledRule {
  readonly rule: Rule;
  readonly test: Program | Refusal;
  readonly message: Program | Refusal | undefined;
}

/** What the server lets the rules of a schema do. */
export interface Allowance {
  /** The minor release whose libraries for new rules an expression may use. */
  readonly librariesOf: (text: string, role: Role) => number;
  /** A rule's own cost is not limited, though the total is. */
  readonly waivesCost: boolean;
}

export const FOR_NEW_RULES: Allowance = { librariesOf: () => NEWEST_RELEASE.minor, waivesCost: false };
export const FOR_INSTALLED_RULES: Allowance = { librariesOf: () => Infinity, waivesCost: true };

function compileRule(rule: Rule, self: Type, { librariesOf }: Allowance, budget: Budget): CompiledRule {
  const { messageExpression, optionalOldSelf: isOldOptional = false } = rule;
  const compile = (text: string, role: Role): Program | Refusal =>
    compileProgram(text, role, { self, isOldOptional, libraries: librariesOf(text, role), budget });
  const test = compile(rule.rule ?? "", "rule");
  if (!messageExpression || !("evaluate" in test)) return { rule, test, message: undefined };
  return { rule, test, message: compile(messageExpression, "messageExpression") };
}

/** The rules of one schema, each compiled when it is first needed. */
export class CompiledRules {
  readonly allowance: Allowance;
  private readonly resourceRoot: Schema | undefined;
  private readonly budget: Budget;
  private readonly compiled = new Map<Schema, readonly CompiledRule[]>();
  private readonly reach = new Map<Schema, boolean>();

  constructor(resourceRoot: Schema | undefined, allowance: Allowance, budget: Budget) {
    this.budget = budget;
    this.allowance = allowance;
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
      return self ? rules.map((rule) => compileRule(rule, self, this.allowance, this.budget)) : [];
    });
  }

  existAtOrBelow(schema: Schema): boolean {
    return remembered(this.reach, schema, () => {
      const parts = [...Object.values(schema.properties ?? {}), schema.items, valuesOf(schema)];
      return "x-kubernetes-validations" in schema || parts.some((part) => part && this.existAtOrBelow(part));
    });
  }
}
