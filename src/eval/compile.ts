import { attempt, guarded, KwhenError } from "../base/diagnostics/error.js";
import type { Span } from "../base/diagnostics/source.js";
import { worded } from "../base/diagnostics/wording.js";
import { Budget } from "../base/values/budget.js";
import { isMap, isMark, setOwn, type DataMap } from "../base/values/data.js";
import { Literal, NOT_SPELLED, plain, plainWithin } from "../base/values/literal.js";
import { isNumeric } from "../base/values/number.js";
import { Version } from "../base/values/version.js";
import { keyOf, type Named, type Node, type NodeOf } from "../parser/ast.js";
import { calculate, keepingMinutes, negated } from "./arithmetic.js";
import { implicitInput, unknownNameHint, type Checked, type Environment } from "./check.js";
import {
  depthOf,
  isSpelled,
  type Binding,
  type Code,
  type NodeCompiler,
  type RunCondition,
  type Scope,
} from "./code.js";
import { compileArgument, compileCall } from "./compile-call.js";
import { compileComparison, compileMembership, compileRangeTest } from "./compile-comparison.js";
import { compileInterpolation } from "./compile-text.js";
import { Frame, traced, type Run } from "./frame.js";
import { readDuration, readTime, toCondition, toVersion } from "./kinds.js";
import { parameterNamed } from "./named-types.js";
import { hoisted } from "./optimize/hoist.js";
import { highest, planOf, type Plan } from "./optimize/plan.js";
import { describeCall } from "./own-functions.js";
import { compileCarefulPath, compilePath } from "./paths.js";
import { T, type Type } from "./types.js";

function constant(value: unknown): Code {
  return { run: () => value, constant: { value }, spelledDepth: value instanceof Literal ? 0 : NOT_SPELLED };
}

const deepest = (codes: readonly Code[]): number =>
  codes.reduce((depth, code) => Math.max(depth, depthOf(code)), NOT_SPELLED);

const notComplete = ({ span }: Node): KwhenError =>
  new KwhenError("syntax", "the expression is not complete", { span });

/** Folding may do only so much work in all, so that compiling is always quick. */
const FOLDING_STEPS = 100_000;

/** Even an empty list or map takes the memory of several elements. */
const COLLECTION_STEPS = 8;

/** Text that a host passes for a variable of one of these kinds is read as one. */
const READ_VARIABLE: Partial<Record<Type["kind"], (text: string) => unknown>> = {
  version: Version.installed,
  duration: readDuration,
  time: readTime,
};

/** Turns a checked tree into closures. With `isTracing` they also record each part's value. */
export class Compiler implements NodeCompiler {
  readonly environment: Environment;
  readonly isTracing: boolean;
  readonly plan: Plan;
  nodeCount = 0;
  readonly parsingBudget: Budget;
  private readonly checked: Checked;
  private readonly foldingFrame: Frame;

  constructor(environment: Environment, checked: Checked, isTracing = false, plan?: Plan) {
    if (checked.placeholders[0]) throw notComplete(checked.placeholders[0]);
    this.environment = environment;
    this.checked = checked;
    this.isTracing = isTracing;
    this.plan = plan ?? planOf(checked.tree, environment);
    this.parsingBudget = new Budget(environment.limits);
    this.foldingFrame = new Frame({ ...environment.limits, steps: Math.min(FOLDING_STEPS, environment.limits.steps) });
  }

  typeOf(node: Node): Type {
    return this.checked.types.get(node) ?? T.any;
  }

  untraced(): Compiler {
    return new Compiler(this.environment, this.checked, false, this.plan);
  }

  operand(node: Node, scope: Scope): Code {
    const literals = this.literalItems(node, scope);
    // A result gets a plain copy, so every evaluation may share this list.
    return literals?.length ? { run: () => literals, spelledDepth: 1 } : this.compile(node, scope, true);
  }

  passedOn(node: Node, scope: Scope, keepsSpelling: boolean): Code {
    const literals = keepsSpelling ? (this.literalItems(node, scope) ?? [literalOf(node)]) : [];
    const isPlain = literals.every((literal) => literal?.hasReadings === false);
    return isPlain ? this.value(node, scope) : this.operand(node, scope);
  }

  value(node: Node, scope: Scope): Code {
    const code = this.compile(node, scope, false);
    if (!isSpelled(code)) return code;
    if (code.constant) return constant(plain(code.constant.value));
    const [run, depth] = [code.run, depthOf(code)];
    return { run: (current, frame) => plainWithin(run(current, frame), depth, frame) };
  }

  condition(node: Node, scope: Scope): RunCondition {
    const { run, isBoolean } = this.value(node, scope);
    if (isBoolean) return run as RunCondition;
    const convert = guarded(node.span, toCondition);
    return (current, frame) => {
      const value = run(current, frame);
      return typeof value === "boolean" ? value : convert(value);
    };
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

  /** An error is left for run time, since the part may never be reached. */
  private folded(code: Code, ...operands: Code[]): Code {
    if (!operands.every((operand) => operand.constant)) return code;
    const value = attempt(() => code.run(null, this.foldingFrame));
    return value instanceof KwhenError ? code : constant(value);
  }

  /** Unless it `keepsSpelling`, the caller wants a plain value, so the parts may as well give one. */
  private build(node: Node, scope: Scope, keepsSpelling: boolean): Code {
    const part = (inner: Node, around = scope): Code => this.passedOn(inner, around, keepsSpelling);
    switch (node.type) {
      case "constant":
      case "numeral":
        return constant(literalOf(node) ?? (node as NodeOf<"constant">).value);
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
        return { run: (current) => current ?? null, spelledDepth: depthOf(scope) };
      case "root":
        return { run: (_, frame) => frame.root ?? null };
      case "name":
        return this.name(node, scope);
      case "path": {
        const target = node.target.type === "current" ? undefined : this.operand(node.target, scope);
        const steps = node.steps.map((step) =>
          step.type === "index" ? { ...step, index: this.value(step.index, scope).run } : step,
        );
        this.nodeCount += steps.length >> 2;
        const depth = depthOf(target ?? scope);
        const spelledDepth = depth - steps.filter(({ type }) => type !== "each").length;
        return { run: (depth < 0 ? compilePath : compileCarefulPath)(target?.run, steps), spelledDepth };
      }
      case "call":
        return compileCall(this, node, scope, keepsSpelling);
      case "pipe":
        return piped(this.passedOn(node.input, scope, true), (spelledDepth) =>
          part(node.body, { ...scope, spelledDepth }),
        );
      case "negate": {
        const operand = this.operand(node.operand, scope);
        const negate = guarded(node.span, negated);
        const run: Run = (current, frame) => negate(operand.run(current, frame), frame);
        return this.folded({ run, spelledDepth: Math.min(depthOf(operand), 0) }, operand);
      }
      case "arithmetic": {
        const [left, right] = [this.operand(node.left, scope), this.operand(node.right, scope)];
        const apply = guarded(node.span, (a, b, frame: Frame) => calculate(node.operator, a, b, frame));
        const run: Run = (current, frame) => apply(left.run(current, frame), right.run(current, frame), frame);
        // Of lists that are joined, the elements are passed on.
        const depth = deepest([left, right]);
        const code = this.folded({ run, spelledDepth: depth > 0 ? depth : NOT_SPELLED }, left, right);
        if (!code.constant) return code;
        return constant(
          keepingMinutes(node.operator, left.constant!.value, right.constant!.value, code.constant.value),
        );
      }
      case "default": {
        const [left, right] = [part(node.left), part(node.right)];
        return {
          run: (current, frame) => left.run(current, frame) ?? right.run(current, frame),
          spelledDepth: deepest([left, right]),
        };
      }
      case "compare":
        return { run: compileComparison(this, node, scope), isBoolean: true };
      case "in":
        return { run: compileMembership(this, node, scope), isBoolean: true };
      case "range":
        return { run: compileRangeTest(this, node, scope), isBoolean: true };
      case "not": {
        const operand = this.condition(node.operand, scope);
        return { run: (current, frame) => !operand(current, frame), isBoolean: true };
      }
      case "logic": {
        const operands = node.operands.map((operand) => this.condition(operand, scope));
        return { run: buildLogic(node.operator, operands), isBoolean: true };
      }
      case "if": {
        const condition = this.condition(node.condition, scope);
        const [then, otherwise] = [part(node.then), part(node.otherwise)];
        return {
          run: (current, frame) => (condition(current, frame) ? then : otherwise).run(current, frame),
          spelledDepth: deepest([then, otherwise]),
        };
      }
      case "let":
        return bound(node, node.value, this.operand(node.value, scope), scope, (inner) => part(node.body, inner));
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
      return bound(parameter, arg, pass(arg, parameter.type), outer, (inner) =>
        this.apply(node, inner, keepsSpelling, index + 1),
      );
    }
    return piped(pass(node.input ?? implicitInput(node), node.inputType), (spelledDepth) => {
      const body = this.passedOn(node.body, { ...outer, spelledDepth, isInCall: true }, keepsSpelling);
      return outer.isInCall ? body : { ...body, run: namingCall(node, body.run) };
    });
  }

  private name(node: NodeOf<"name">, scope: Scope): Code {
    const { name, span } = node;
    const binding = findBinding(keyOf(node), scope);
    if (binding) {
      return binding.code.constant ? binding.code : { ...binding.code, run: (_, frame) => frame.slots![binding.slot] };
    }
    const { environment } = this;
    const declared = environment.variables.get(keyOf(node));
    if (declared) return { run: readVariable(name, declared, span) };
    return {
      spelledDepth: depthOf(scope) - 1,
      run(operand) {
        const current = plain(operand);
        if (isMap(current) && Object.hasOwn(current, name)) return current[name] ?? null;
        const known = [...environment.variables.keys(), ...(isMap(current) ? Object.keys(current) : [])];
        for (let other = scope.binding; other; other = other.outer.binding) known.push(other.name);
        const hint = unknownNameHint(name, known, environment);
        throw new KwhenError("unknown-name", `there is nothing called \`${name}\` here`, { span, hint });
      },
    };
  }
}

function findBinding(key: string, { binding }: Scope): Binding | undefined {
  while (binding && keyOf(binding) !== key) binding = binding.outer.binding;
  return binding;
}

/** What `compileBody` makes, with a name for the value of `node`. */
function bound({ name, key }: Named, node: Node, code: Code, outer: Scope, compileBody: (scope: Scope) => Code): Code {
  const slot = outer.binding ? outer.binding.slot + 1 : 0;
  const inner = compileBody({ ...outer, binding: { name, key, node, code, slot, outer } });
  if (code.constant) return inner;
  const run: Run = (current, frame) => {
    const value = code.run(current, frame);
    (frame.slots ??= [])[slot] = value;
    return inner.run(current, frame);
  };
  return { run, spelledDepth: inner.spelledDepth, isBoolean: inner.isBoolean };
}

function piped({ run: input, spelledDepth }: Code, compileBody: (spelledDepth: number | undefined) => Code): Code {
  const body = compileBody(spelledDepth);
  const { run } = body;
  return { ...body, run: (current, frame) => run(input(current, frame), frame), constant: undefined };
}

/** Missing data is the source's own error, which the engine knows by sight. */
function namingCall(call: NodeOf<"apply">, run: Run): Run {
  return (current, frame) => {
    try {
      return run(current, frame);
    } catch (error) {
      if (!(error instanceof KwhenError) || SOURCE_ERRORS.includes(error.code)) throw error;
      throw new KwhenError(error.code, worded`${error.wording} ${describeCall(call)}`, error);
    }
  };
}

const SOURCE_ERRORS = ["not-loaded", "not-collected", "collection-failed"];

function literalOf(node: Node): Literal | undefined {
  if (node.type === "numeral") return new Literal(node.spelling);
  return node.type === "constant" && typeof node.value === "string" ? new Literal(node.value, true) : undefined;
}

function readVariable(name: string, { kind, optional }: Type, span: Span): Run {
  const read = READ_VARIABLE[kind];
  return (_, { variables }) => {
    const value = variables && Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined && !optional) {
      const hint = "pass it among the variables";
      throw new KwhenError("unknown-name", `no value was given for \`${name}\``, { span, hint });
    }
    // As a number, 1.9 would be above 1.22.
    if (kind === "version" && isNumeric(value)) guarded(span, toVersion)(value);
    return (read && typeof value === "string" && !isMark(value) && read(value)) || (value ?? null);
  };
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
function buildLogic(operator: "and" | "or", operands: readonly Run[]): Run {
  if (operands.length <= 1) return operands[0] ?? (() => operator === "and");
  const half = operands.length >> 1;
  const left = buildLogic(operator, operands.slice(0, half));
  const right = buildLogic(operator, operands.slice(half));
  return operator === "and"
    ? (current, frame) => left(current, frame) && right(current, frame)
    : (current, frame) => left(current, frame) || right(current, frame);
}
