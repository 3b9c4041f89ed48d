// Runs the `x-kubernetes-validations` of a schema on a value.
import type { Previewer } from "../../../base/secrets/preview.js";
import { Budget } from "../../../base/values/budget.js";
import { isLongerInUtf8 } from "../../../base/values/text.js";
import { toValue } from "../../../dialects/cel/data.js";
import { Run, TooCostly } from "../../../dialects/cel/evaluate.js";
import type { Program } from "../../../dialects/cel/program.js";
import type { Expression } from "../../../dialects/cel/syntax.js";
import { caught, Failure, NO_OVERLOAD, Optional, type Value } from "../../../dialects/cel/values.js";
import { goQuote } from "../../../dialects/go/quote.js";
import { trimSpace } from "../../../dialects/go/strings.js";
import type { Rule, Schema } from "../../../dialects/openapi/schema.js";
import { explainTrace, type ExplainedPart, type NodeTraits } from "../../../eval/explanation.js";
import { duplicate, FAULT_STEPS, forbidden, invalid, required, type Fault, type Faults } from "../faults.js";
import type { FieldPath } from "../field-path.js";
import type { Change } from "./change.js";
import { visitParts } from "./extensions.js";
import { resolveFieldPath } from "./resolve-path.js";
import type { CompiledRule, CompiledRules } from "./rules.js";

const MOST_COST_PER_OBJECT = 10_000_000;
const MOST_MESSAGE_BYTES = 5 * 1024;
const NO_FURTHER = "no further validation rules will be run";

function ruleFault({ reason }: Rule, path: FieldPath, type: string, message: string): Fault {
  if (reason === "FieldValueForbidden") return forbidden(path, message);
  if (reason === "FieldValueRequired") return required(path, message);
  return reason === "FieldValueDuplicate" ? { ...duplicate(path, type), hint: message } : invalid(path, type, message);
}

interface CheckedValue {
  readonly value: unknown;
  readonly schema: Schema;
  readonly path: FieldPath;
  readonly change: Change | undefined;
  /** The change to this value or, if it has no past, to the nearest one around it that has. */
  readonly nearestChange: Change | undefined;
}

export type CheckedRoot = Omit<CheckedValue, "nearestChange">;

type Slots = readonly (Value | Failure)[];

export interface RuleOptions {
  /** A rule fails even for a value that an update leaves untouched. */
  readonly letsNothingOff?: boolean;
  /** Given to explain the rules that fail. It knows the secrets of the whole value. */
  readonly previewer?: (() => Previewer) | undefined;
}

const CEL_NODES: NodeTraits<Expression> = {
  textOf: ({ written = "" }) => written.replaceAll(/\s*\n\s*/g, " "),
  isCall: ({ kind }) => kind === "call",
};

const startRun = ([self, old]: Slots, budget: Budget): Run =>
  new Run([self!, old ?? new Failure("no such attribute(s): oldSelf")], budget);

class RuleCheck {
  private readonly rules: CompiledRules;
  private readonly budget: Budget;
  private readonly faults: Faults;
  private readonly options: RuleOptions;
  private costLeft = MOST_COST_PER_OBJECT;

  constructor(rules: CompiledRules, budget: Budget, faults: Faults, options: RuleOptions) {
    this.rules = rules;
    this.budget = budget;
    this.faults = faults;
    this.options = options;
  }

  visit(checked: CheckedValue): void {
    const { value, schema, path, change } = checked;
    if (value === null || this.costLeft < 0 || !this.rules.existAtOrBelow(schema)) return;
    const rules = this.rules.of(schema);
    if (rules.length > 0) {
      const read = (data: unknown): Value | Failure =>
        caught(() => toValue(data, this.rules.view(schema), this.budget));
      const slots = change?.old == null ? [read(value)] : [read(value), read(change.old)];
      for (const rule of rules) if (this.costLeft >= 0) this.apply(rule, slots, checked);
    }
    visitParts(value, schema, path, (value, schema, path, key) => {
      const partChange = change?.at(key);
      this.visit({ value, schema, path, change: partChange, nearestChange: partChange ?? checked.nearestChange });
    });
  }

  /** Text says which cost limit was passed; no rule runs after that. */
  private run({ evaluate }: Program, slots: Slots): { result: Value | Failure } | "rule" | "object" {
    const run = startRun(slots, this.budget);
    let outcome: { result: Value | Failure } | "rule" = "rule";
    try {
      outcome = { result: caught(() => evaluate(run)) };
    } catch (error) {
      if (!(error instanceof TooCostly)) throw error;
    }
    if ((this.costLeft -= run.cost) < 0) return "object";
    if (outcome === "rule") this.costLeft = -1;
    return outcome;
  }

  private apply(compiled: CompiledRule, slots: Slots, checked: CheckedValue): void {
    const { rule, test } = compiled;
    const { schema, path } = checked;
    const refuse = (detail: string, more?: Partial<Fault>): void =>
      void this.faults.errors.push({ ...invalid(path, schema.type ?? "", detail), ...more });
    if (!("evaluate" in test)) return rule.rule ? refuse(`rule compile error: ${test.detail}`) : undefined;
    this.budget.charge(1);
    const [self, old] = slots;
    if (test.usesOldSelf && old === undefined && !rule.optionalOldSelf) return;

    const given = rule.optionalOldSelf && !(old instanceof Failure) ? [self!, new Optional(old)] : slots;
    const outcome = this.run(test, given);
    if (typeof outcome === "object" && outcome.result === true) return;
    const name = trimSpace(rule.message ?? rule.rule!);
    this.budget.charge(FAULT_STEPS + name.length);
    if (outcome === "object") return refuse(`validation failed due to running out of cost budget, ${NO_FURTHER}`);
    if (outcome === "rule") {
      return refuse(
        `'operation cancelled: actual cost limit exceeded': ${NO_FURTHER} due to call cost exceeds limit for rule: ${name}`,
      );
    }
    const { result } = outcome;
    const parts = this.partsOf(test, given);
    if (result === NO_OVERLOAD) {
      const mismatch = "call arguments did not match a supported operator, function or macro signature";
      return refuse(`'${NO_OVERLOAD.message}': ${mismatch} for rule: ${name}`, { parts });
    }
    if (result instanceof Failure) return refuse(`${result.message} evaluating rule: ${name}`, { parts });
    // A rule about a change is never let off.
    const isLetOff = !test.usesOldSelf && checked.nearestChange?.isUntouched && !this.options.letsNothingOff;
    (isLetOff ? this.faults.warnings : this.faults.errors).push({
      ...this.faultOf(compiled, slots, checked),
      rule,
      parts,
    });
  }

  /** It has a budget of its own, so that explaining never changes a verdict. */
  private partsOf({ trace }: Program, slots: Slots): readonly ExplainedPart[] | undefined {
    const previewer = this.options.previewer?.();
    return previewer && explainTrace(trace(startRun(slots, new Budget(this.budget.limits))), previewer, CEL_NODES);
  }

  private faultOf({ rule, message }: CompiledRule, slots: Slots, { schema, path: base }: CheckedValue): Fault {
    const field = resolveFieldPath(rule.fieldPath ?? "", schema);
    const path = typeof field === "string" ? base : base.child(field.path.field, field.path.steps);
    const type = schema.type ?? "";
    // The server shows a message `oldSelf` only if a rule of the same node uses it, and never as an optional.
    const seesOld = (): boolean => this.rules.of(schema).some(({ test }) => "evaluate" in test && test.usesOldSelf);
    const outcome =
      message && "evaluate" in message ? this.run(message, seesOld() ? slots : slots.slice(0, 1)) : { result: "" };
    if (outcome === "object") {
      return invalid(
        path,
        type,
        `messageExpression evaluation failed due to running out of cost budget, ${NO_FURTHER}`,
      );
    }
    if (outcome === "rule") {
      return invalid(
        path,
        type,
        `${NO_FURTHER} due to call cost exceeds limit for messageExpression: ${goQuote(rule.messageExpression!)}`,
      );
    }
    const computed = typeof outcome.result === "string" ? trimSpace(outcome.result) : "";
    const isUsable = computed !== "" && !computed.includes("\n") && !isLongerInUtf8(computed, MOST_MESSAGE_BYTES);
    const written = rule.message ? trimSpace(rule.message) : `failed rule: ${trimSpace(rule.rule!)}`;
    return ruleFault(rule, path, type, isUsable ? computed : written);
  }
}

export function checkRules(
  { value, schema, path, change }: CheckedRoot,
  rules: CompiledRules,
  budget: Budget,
  faults: Faults,
  options: RuleOptions = {},
): void {
  new RuleCheck(rules, budget, faults, options).visit({ value, schema, path, change, nearestChange: change });
}
