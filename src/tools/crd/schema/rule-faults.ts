// Whether the server takes a schema's rules: they must compile, and their worst case must be cheap enough.
import { UNBOUNDED } from "../../../dialects/cel/library/costs.js";
import type { Program, Refusal, Role } from "../../../dialects/cel/program.js";
import { REQUEST_BYTES, typeOfSchema } from "../../../dialects/cel/schema-types.js";
import { forbidden, invalid, type Fault } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import type { SchemaNode } from "./nodes.js";
import type { CompiledRules } from "./rules.js";

const MOST_ESTIMATE_PER_RULE = 10_000_000;
const MOST_ESTIMATE_PER_SCHEMA = 100_000_000;
const DEAREST_NAMED = 4;

/** How often a node's value can occur in one object. Undefined if some list or map around it has no bound. */
function occurrencesOf({ parent }: SchemaNode): number | undefined {
  if (!parent) return 1;
  const { type, additionalProperties, maxProperties, maxItems } = parent.schema;
  const isMap = type === "object" && additionalProperties !== undefined;
  const [outer, most] = [occurrencesOf(parent), isMap ? maxProperties : type === "array" ? maxItems : 1];
  return outer === undefined || most === undefined ? undefined : Math.min(UNBOUNDED, outer * Math.max(0, most));
}

/** The outermost list around a node whose items have no past. */
function unmatchedListAround({ parent }: SchemaNode): FieldPath | undefined {
  if (!parent) return undefined;
  const { schema, path } = parent;
  return unmatchedListAround(parent) ?? (schema.items && schema["x-kubernetes-list-type"] !== "map" ? path : undefined);
}

function overBudget(path: FieldPath, what: string, cost: number, limit: number): Fault {
  const ratio = cost / limit;
  const factor = ratio > 100 ? "more than 100" : ratio.toFixed(ratio < 1.5 ? 6 : 1);
  const advice =
    "try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared";
  return forbidden(path, `${what} exceeds budget by factor of ${factor}x (${advice})`);
}

export class RuleFaults {
  private readonly rules: CompiledRules;
  private readonly faults: Fault[] = [];
  private readonly costs: { readonly path: FieldPath; readonly cost: number }[] = [];

  constructor(rules: CompiledRules) {
    this.rules = rules;
  }

  checkNode(node: SchemaNode): void {
    const { schema, path } = node;
    const listPath = path.child("x-kubernetes-validations");
    const type = typeOfSchema(this.rules.view(schema));
    if (!type) {
      const message =
        "Internal error: internal error: failed to construct type information for x-kubernetes-validations rules: unable to convert structural schema to CEL declarations";
      this.faults.push({
        path: listPath,
        reason: "InternalError",
        message,
        hint: "a node with rules needs a `type`, and so do its items or values",
      });
      return;
    }
    const unmatchedList = unmatchedListAround(node);
    const times = occurrencesOf(node) ?? Math.floor(REQUEST_BYTES / (type.minJsonSize! + 1));
    for (const [index, { rule, test, message }] of this.rules.of(schema).entries()) {
      const here = listPath.key(index);
      this.checkProgram(test, here, "rule", times);
      if (message) this.checkProgram(message, here, "messageExpression", 1);
      const usesOldSelf = "evaluate" in test && test.usesOldSelf;
      if (usesOldSelf && unmatchedList) {
        const detail = `oldSelf cannot be used on the uncorrelatable portion of the schema within ${unmatchedList.field}`;
        this.faults.push({
          ...invalid(here.child("rule"), rule.rule, detail),
          hint: "only the items of a list with `x-kubernetes-list-type: map` have an old value",
        });
      } else if (!usesOldSelf && rule.optionalOldSelf !== undefined) {
        this.faults.push(
          invalid(here.child("optionalOldSelf"), rule.optionalOldSelf, "may not be set if oldSelf is not used in rule"),
        );
      }
    }
  }

  /** All that was found, with any fault in the total cost. */
  finish(root: FieldPath): Fault[] {
    const total = this.costs.reduce((sum, { cost }) => sum + cost, 0);
    if (total <= MOST_ESTIMATE_PER_SCHEMA) return this.faults;
    const dearest = this.costs
      .filter(({ cost }) => cost >= MOST_ESTIMATE_PER_SCHEMA / 100)
      .sort((a, b) => b.cost - a.cost);
    const blame = "contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema";
    return [
      ...this.faults,
      ...dearest.slice(0, DEAREST_NAMED).map(({ path }) => forbidden(path, blame)),
      overBudget(
        root,
        "x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema",
        total,
        MOST_ESTIMATE_PER_SCHEMA,
      ),
    ];
  }

  private checkProgram(program: Program | Refusal, rulePath: FieldPath, role: Role, times: number): void {
    const path = rulePath.child(role);
    if (!("evaluate" in program)) {
      this.faults.push({ ...invalid(path, undefined, program.detail), within: program.within, hint: program.hint });
      return;
    }
    const cost = Math.min(UNBOUNDED, program.cost * times);
    this.costs.push({ path, cost });
    if (cost > MOST_ESTIMATE_PER_RULE && !this.rules.allowance.waivesCost) {
      this.faults.push(overBudget(path, `estimated ${role} cost`, cost, MOST_ESTIMATE_PER_RULE));
    }
  }
}
