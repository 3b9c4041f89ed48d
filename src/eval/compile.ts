import { attempt, guarded, isInputError, KwhenError } from "../base/diagnostics/error.js";
import { worded } from "../base/diagnostics/wording.js";
import { Budget } from "../base/values/budget.js";
import { setOwn, type DataMap } from "../base/values/data.js";
import { Literal, NOT_SPELLED, plain, plainWithin } from "../base/values/literal.js";
import { keyOf, type Named, type Node, type NodeOf } from "../parser/ast.js";
import { calculate, keepingMinutes, negated } from "./arithmetic.js";
import type { Checked } from "./check.js";
import type { Closures, RunCondition } from "./closures.js";
import { depthOf, isSpelled, type Code, type NodeCompiler, type Scope } from "./code.js";
import { compileArgument, compileCall } from "./compile-call.js";
import { compileComparison, compileMembership, compileRangeTest } from "./compile-comparison.js";
import { compileName, findBinding } from "./compile-name.js";
import { compilePath } from "./compile-path.js";
import { compileInterpolation } from "./compile-text.js";
import { implicitInput } from "./define.js";
import type { Environment } from "./environment.js";
import { Frame, traced, type Run } from "./frame.js";
import { toCondition } from "./kinds.js";
import { parameterNamed } from "./named-types.js";
import { hoisted } from "./optimize/hoist.js";
import { highest, planOf, type Plan } from "./optimize/plan.js";
import { describeCall } from "./own-functions.js";
import { T, type Type } from "./types.js";

const deepest = (codes: readonly Code[]): number =>
  codes.reduce((depth, code) => Math.max(depth, depthOf(code)), NOT_SPELLED);

const notComplete = ({ span }: Node): KwhenError =>
  new KwhenError("syntax", "the expression is not complete", { span });

/** Folding may do only so much work in all, so that compiling is always quick. */
const FOLDING_STEPS = 100_000;

/** Even an empty list or map takes the memory of several elements. */
const COLLECTION_STEPS = 8;

/** Turns a checked tree into closures. With `isTracing` they also record each part's value. */
export class Compiler implements NodeCompiler {
  readonly environment: Environment;
  readonly closures: Closures;
  readonly isTracing: boolean;
  readonly plan: Plan;
  nodeCount = 0;
  readonly parsingBudget: Budget;
  private readonly checked: Checked;
  private readonly foldingFrame: Frame;

  constructor(environment: Environment, checked: Checked, closures: Closures, isTracing = false, plan?: Plan) {
    if (checked.placeholders[0]) throw notComplete(checked.placeholders[0]);
    this.environment = environment;
    this.checked = checked;
    this.closures = closures;
    this.isTracing = isTracing;
    this.plan = plan ?? planOf(checked.tree, environment);
    this.parsingBudget = new Budget(environment.limits);
    this.foldingFrame = new Frame({ ...environment.limits, steps: Math.min(FOLDING_STEPS, environment.limits.steps) });
  }

  typeOf(node: Node): Type {
    return this.checked.types.get(node) ?? T.any;
  }

  untraced(): Compiler {
    return new Compiler(this.environment, this.checked, this.closures, false, this.plan);
  }

  operand(node: Node, scope: Scope): Code {
    const literals = this.literalItems(node, scope);
    // A result gets a plain copy, so every evaluation may share this list.
    return literals?.length
      ? { run: this.closures.constant(literals), spelledDepth: 1 }
      : this.compile(node, scope, true);
  }

  passedOn(node: Node, scope: Scope, keepsSpelling: boolean): Code {
    const literals = keepsSpelling ? (this.literalItems(node, scope) ?? [literalOf(node)]) : [];
    const isPlain = literals.every((literal) => literal?.hasReadings === false);
    return isPlain ? this.value(node, scope) : this.operand(node, scope);
  }

  value(node: Node, scope: Scope): Code {
    const code = this.compile(node, scope, false);
    if (!isSpelled(code)) return code;
    if (code.constant) return this.constant(plain(code.constant.value));
    const depth = depthOf(code);
    return { run: this.closures.pipe(code.run, (value, frame) => plainWithin(value, depth, frame)) };
  }

  condition(node: Node, scope: Scope): RunCondition {
    const { run, isBoolean } = this.value(node, scope);
    return isBoolean ? (run as RunCondition) : this.closures.condition(run, guarded(node.span, toCondition));
  }

  literalItems(node: Node, scope: Scope): Literal[] | undefined {
    const binding = node.type === "name" ? findBinding(keyOf(node), scope) : undefined;
    if (binding) return this.literalItems(binding.node, binding.outer);
    const items = node.type === "list" ? node.items.map(literalOf) : [undefined];
    return items.every((item) => item !== undefined) ? items : undefined;
  }

  private compile(node: Node, scope: Scope, keepsSpelling: boolean): Code {
    this.nodeCount++;
    const code = this.build(node, scope, keepsSpelling);
    if (code.constant) return code;
    let run = this.isTracing ? traced(node, code.run) : code.run;
    if (this.plan.hoisted.has(node)) run = hoisted(run, highest(this.plan.levelsOf(node)), Boolean(scope.loopDepth));
    return run === code.run ? code : { ...code, run };
  }

  private constant(value: unknown): Code {
    const spelledDepth = value instanceof Literal ? 0 : NOT_SPELLED;
    return { run: this.closures.constant(value), constant: { value }, spelledDepth };
  }

  /** An error is left for run time, since the part may never be reached. */
  private folded(code: Code, ...operands: Code[]): Code {
    if (!operands.every((operand) => operand.constant)) return code;
    const value = attempt(() => code.run(null, this.foldingFrame));
    return value instanceof KwhenError ? code : this.constant(value);
  }

  /** Unless it `keepsSpelling`, the caller wants a plain value, so the parts may as well give one. */
  private build(node: Node, scope: Scope, keepsSpelling: boolean): Code {
    const part = (inner: Node, around = scope): Code => this.passedOn(inner, around, keepsSpelling);
    const { closures } = this;
    switch (node.type) {
      case "constant":
      case "numeral":
        return this.constant(literalOf(node) ?? (node as NodeOf<"constant">).value);
      case "interpolation":
        return { run: compileInterpolation(this, node, scope) };
      case "list":
      case "map": {
        const written = node.type === "list" ? node.items : node.entries.map(({ value }) => value);
        const items = written.map((item) => part(item));
        this.nodeCount += COLLECTION_STEPS;
        return { run: buildCollection(node, items), spelledDepth: deepest(items) + 1 };
      }
      case "missing":
        throw notComplete(node);
      case "current":
        return { run: closures.current(), spelledDepth: depthOf(scope) };
      case "root":
        return { run: (_, frame) => frame.root ?? null };
      case "name":
        return compileName(this, node, scope);
      case "path":
        return compilePath(this, node, scope);
      case "call":
        return compileCall(this, node, scope, keepsSpelling);
      case "pipe":
        return this.piped(this.passedOn(node.input, scope, true), (spelledDepth) =>
          part(node.body, { ...scope, spelledDepth }),
        );
      case "negate": {
        const operand = this.operand(node.operand, scope);
        const run = closures.pipe(operand.run, guarded(node.span, negated));
        return this.folded({ run, spelledDepth: Math.min(depthOf(operand), 0) }, operand);
      }
      case "arithmetic": {
        const [left, right] = [this.operand(node.left, scope), this.operand(node.right, scope)];
        const apply = guarded(node.span, (a, b, frame: Frame) => calculate(node.operator, a, b, frame));
        const run = closures.binary(left.run, right.run, apply);
        // Of lists that are joined, the elements are passed on.
        const depth = deepest([left, right]);
        const code = this.folded({ run, spelledDepth: depth > 0 ? depth : NOT_SPELLED }, left, right);
        if (!code.constant) return code;
        return this.constant(
          keepingMinutes(node.operator, left.constant!.value, right.constant!.value, code.constant.value),
        );
      }
      case "default": {
        const [left, right] = [part(node.left), part(node.right)];
        return { run: closures.default(left.run, right.run), spelledDepth: deepest([left, right]) };
      }
      case "compare":
        return { run: compileComparison(this, node, scope), isBoolean: true };
      case "in":
        return { run: compileMembership(this, node, scope), isBoolean: true };
      case "range":
        return { run: compileRangeTest(this, node, scope), isBoolean: true };
      case "not":
        return { run: closures.not(this.condition(node.operand, scope)), isBoolean: true };
      case "logic": {
        const operands = node.operands.map((operand) => this.condition(operand, scope));
        return { run: buildLogic(closures, node.operator, operands), isBoolean: true };
      }
      case "if": {
        const condition = this.condition(node.condition, scope);
        const [then, otherwise] = [part(node.then), part(node.otherwise)];
        return { run: closures.if(condition, then.run, otherwise.run), spelledDepth: deepest([then, otherwise]) };
      }
      case "let":
        return this.bound(node, node.value, this.operand(node.value, scope), scope, (inner) => part(node.body, inner));
      case "define":
        return part(node.body);
      case "apply":
        return this.apply(node, scope, keepsSpelling);
    }
  }

  /** A `let` for each argument, and then a pipe into the body. */
  private apply(node: NodeOf<"apply">, outer: Scope, keepsSpelling: boolean, index = 0): Code {
    const pass = (given: Node, typeName: string | undefined): Code => {
      const code = this.operand(given, outer);
      if (!typeName || typeName === "any") return code;
      const run = compileArgument(this, given, code, parameterNamed(typeName), node.name);
      return this.folded({ run, spelledDepth: depthOf(code) > 0 ? depthOf(code) : NOT_SPELLED }, code);
    };
    const [parameter, arg] = [node.parameters[index], node.args[index]!];
    if (parameter) {
      return this.bound(parameter, arg, pass(arg, parameter.type), outer, (inner) =>
        this.apply(node, inner, keepsSpelling, index + 1),
      );
    }
    return this.piped(pass(node.input ?? implicitInput(node), node.inputType), (spelledDepth) => {
      const body = this.passedOn(node.body, { ...outer, spelledDepth, isInCall: true }, keepsSpelling);
      return outer.isInCall ? body : { ...body, run: namingCall(node, body.run) };
    });
  }

  /** What `compileBody` makes, with a name for the value of `node`. */
  private bound({ name, key }: Named, node: Node, code: Code, outer: Scope, compileBody: (scope: Scope) => Code): Code {
    const slot = outer.binding ? outer.binding.slot + 1 : 0;
    const inner = compileBody({ ...outer, binding: { name, key, node, code, slot, outer } });
    if (code.constant) return inner;
    const { spelledDepth, isBoolean } = inner;
    return { run: this.closures.let(slot, code.run, inner.run), spelledDepth, isBoolean };
  }

  private piped(input: Code, compileBody: (spelledDepth: number | undefined) => Code): Code {
    const body = compileBody(input.spelledDepth);
    return { ...body, run: this.closures.pipe(input.run, body.run), constant: undefined };
  }
}

/** Missing data is the source's own error, which the engine knows by sight. */
function namingCall(call: NodeOf<"apply">, run: Run): Run {
  return (current, frame) => {
    try {
      return run(current, frame);
    } catch (error) {
      if (!isInputError(error) || SOURCE_ERRORS.includes(error.code)) throw error;
      throw new KwhenError(error.code, worded`${error.wording} ${describeCall(call)}`, error);
    }
  };
}

const SOURCE_ERRORS = ["not-loaded", "not-collected", "collection-failed"];

function literalOf(node: Node): Literal | undefined {
  if (node.type === "numeral") return new Literal(node.spelling);
  return node.type === "constant" && typeof node.value === "string" ? new Literal(node.value, true) : undefined;
}

function buildCollection(node: NodeOf<"list"> | NodeOf<"map">, codes: readonly Code[]): Run {
  const items = codes.map(({ run }) => run);
  if (node.type === "list") return (current, frame) => items.map((item) => item(current, frame));
  const entries = node.entries.map(({ key }, index) => [key, items[index]!] as const);
  return (current, frame) => {
    const map: DataMap = {};
    for (const [key, value] of entries) setOwn(map, key, value(current, frame));
    return map;
  };
}

/** Halving keeps the calls few and shallow, however long the chain. */
function buildLogic(closures: Closures, operator: "and" | "or", operands: readonly RunCondition[]): RunCondition {
  if (operands.length <= 1) return operands[0] ?? (() => operator === "and");
  const half = operands.length >> 1;
  const left = buildLogic(closures, operator, operands.slice(0, half));
  return closures[operator](left, buildLogic(closures, operator, operands.slice(half)));
}
