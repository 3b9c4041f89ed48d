import { hintOf, isInputError, KwhenError } from "../../../base/diagnostics/error.js";
import { overflowAsLimit, type Limits } from "../../../base/diagnostics/limits.js";
import { wholeSpan, type Span } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { Budget } from "../../../base/values/budget.js";
import type { ExplainedPart } from "../../../eval/explanation.js";
import { assumePath } from "./assumed-paths.js";
import type { JsonOperation } from "./json-patch.js";
import { lower } from "./lower.js";
import type { Block, Operation, Patch } from "./model.js";
import { formatPointer, valueAt } from "./pointer.js";
import { Scope, type Patchable } from "./scope.js";
import { selectsSlot, type Slot } from "./selector.js";

export interface Target extends Slot, Patchable {
  readonly name: string;
}

/** Something that a patch did to a target, or left undone. */
export interface Step {
  readonly patch: string;
  readonly target: string;
  readonly outcome: "applied" | "skipped" | "not-selected";
  /** Of the operation that was applied, of what made it be skipped, or else of the patch. */
  readonly span: Span;
  /** The operation, or why it was skipped. */
  readonly text: string;
  /** The index in each `with_items` around it, outermost first. */
  readonly indexes: readonly number[];
  /** What was applied, as plain JSON Patch. */
  readonly operations: readonly JsonOperation[];
  /** Set where Cluster API would have done something else with the same operation. */
  readonly extension?: string | undefined;
  /** The path that was missing, and that an external patch which is skipped is taken to have added. */
  readonly assumed?: string | undefined;
  /** With `explain`, the values inside a `when` that did not hold. */
  readonly parts?: readonly ExplainedPart[] | undefined;
}

/** A step is remembered, so it costs more than its work. */
const STEP_COST = 50;

function withContext(context: string, error: KwhenError, span: Span): KwhenError {
  return new KwhenError(error.code, `${context}: ${error.message}`, { span: error.span ?? span, hint: hintOf(error) });
}

/** Applies patches and keeps the record of it, within one budget. */
export class Engine {
  readonly steps: Step[] = [];
  readonly budget: Budget;
  readonly explains: boolean;
  /** An external patch has been skipped, so what is missing may be there on a live cluster. */
  assumesPaths = false;

  constructor(limits: Limits, explains = false) {
    this.budget = new Budget(limits);
    this.explains = explains;
  }

  /** Changes the target's draft, and gives the same change as plain JSON Patch. */
  apply(patch: Patch, target: Target): JsonOperation[] {
    const first = this.steps.length;
    try {
      new Application(patch, target, this).run();
    } catch (thrown) {
      const error = overflowAsLimit(thrown, this.budget.limits);
      if (!isInputError(error)) throw error;
      throw withContext(`the patch ${quote(patch.name)} fails on ${target.name}`, error, patch.span);
    }
    return this.steps.slice(first).flatMap(({ operations }) => operations);
  }
}

/** One patch on one target. */
class Application {
  private readonly patch: Patch;
  private readonly target: Target;
  private readonly engine: Engine;

  constructor(patch: Patch, target: Target, engine: Engine) {
    this.patch = patch;
    this.target = target;
    this.engine = engine;
  }

  run(): void {
    const { patch, target } = this;
    this.engine.budget.charge(STEP_COST);
    const scope = new Scope(target, this.engine.budget);
    const definitions = patch.definitions.filter(({ selector }) => selectsSlot(selector, target));
    if (definitions.length === 0) return this.record("not-selected", patch.span, "no selector matches", scope);
    const enabling = patch.enabledIf && scope.enables(patch.enabledIf);
    if (enabling && !enabling.isTrue) {
      const reason = `\`enabledIf\` gave ${enabling.output ? quote(enabling.output) : "nothing"}`;
      return this.record("skipped", wholeSpan(patch.enabledIf!.source), reason, scope);
    }
    this.each(patch, scope, (inPatch) => {
      for (const definition of definitions) {
        this.each(definition, inPatch, (inDefinition) => {
          for (const operation of definition.operations) {
            this.each(operation, inDefinition.at(operation.path), (inner) => this.operate(operation, inner));
          }
        });
      }
    });
  }

  /** Runs a block's body once, or once for each of its items, where its `when` holds. */
  private each({ withItems, when }: Block, outer: Scope, body: (scope: Scope) => void): void {
    const { budget, explains } = this.engine;
    const run = (scope: Scope): void => {
      budget.charge(STEP_COST);
      if (!when || scope.holds(when)) return body(scope);
      const parts = explains ? scope.explain(when) : undefined;
      this.record("skipped", wholeSpan(when.source), "`when` does not hold", scope, { parts });
    };
    if (!withItems) return run(outer);
    const items = outer.items(withItems.source, withItems.span);
    if (items.length === 0) this.record("skipped", withItems.span, "`with_items` has no elements", outer);
    for (const [index, item] of items.entries()) run(outer.withItem(item, index));
  }

  private operate(operation: Operation, scope: Scope): void {
    const { draft } = this.target;
    const { assumesPaths, budget } = this.engine;
    const text = `${operation.op} ${formatPointer(operation.path)}`;
    try {
      const evaluated = operation.value ? scope.evaluate(operation.value) : { value: undefined };
      const assumed = assumesPaths ? assumePath(operation, draft.root) : undefined;
      if (assumed) draft.apply(assumed);
      const { operations, extension } = lower(operation, evaluated, draft.root);
      // To prepend moves every element.
      const list = operation.path.at(-1) === "0" && valueAt(draft.root, operation.path.slice(0, -1));
      if (Array.isArray(list)) budget.charge(list.length >> 4);
      for (const plain of operations) draft.apply(plain);
      const done = { operations: assumed ? [assumed, ...operations] : operations, extension, assumed: assumed?.path };
      this.record("applied", operation.span, text, scope, done);
    } catch (error) {
      if (!isInputError(error)) throw error;
      const item = scope.indexes.length > 0 ? `, for the item at ${scope.indexes.join(", ")}` : "";
      throw withContext(`${text}${item}`, error, operation.span);
    }
  }

  private record(outcome: Step["outcome"], span: Span, text: string, { indexes }: Scope, more?: Partial<Step>): void {
    const [patch, target] = [this.patch.name, this.target.name];
    this.engine.steps.push({ patch, target, outcome, span, text, indexes, operations: [], ...more });
  }
}
