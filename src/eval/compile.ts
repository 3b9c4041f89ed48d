import { attempt, KwhenError, pointAt } from "../base/diagnostics/error.js";
import type { Span } from "../base/diagnostics/source.js";
import { Budget } from "../base/values/budget.js";
import { isMap, setOwn, type DataMap } from "../base/values/data.js";
import { Literal, plain } from "../base/values/literal.js";
import { isNumeric } from "../base/values/number.js";
import { Version } from "../base/values/version.js";
import type { Node, NodeOf } from "../parser/ast.js";
import { calculate, keepingMinutes, negated } from "./arithmetic.js";
import { unknownNameHint, type Checked, type Environment } from "./check.js";
import type { Binding, Code, NodeCompiler, RunCondition, Scope } from "./code.js";
import { compileCall } from "./compile-call.js";
import { compileComparison, compileMembership, compileRangeTest } from "./compile-comparison.js";
import { Frame, traced, type Run } from "./frame.js";
import { readDuration, readTime, toCondition, toVersion } from "./kinds.js";
import { compilePath } from "./paths.js";
import { T, type Type } from "./types.js";

function constant(value: unknown): Code {
  return { run: () => value, constant: { value }, isSpelled: value instanceof Literal };
}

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
  nodeCount = 0;
  readonly parsingBudget: Budget;
  private readonly checked: Checked;
  private readonly foldingFrame: Frame;

  constructor(environment: Environment, checked: Checked, isTracing = false) {
    if (checked.placeholders[0]) throw notComplete(checked.placeholders[0]);
    this.environment = environment;
    this.checked = checked;
    this.isTracing = isTracing;
    this.parsingBudget = new Budget(environment.limits);
    this.foldingFrame = new Frame({ ...environment.limits, steps: Math.min(FOLDING_STEPS, environment.limits.steps) });
  }

  typeOf(node: Node): Type {
    return this.checked.types.get(node) ?? T.any;
  }

  operand(node: Node, scope: Scope): Code {
    this.nodeCount++;
    const code = this.build(node, scope);
    return this.isTracing && !code.constant ? { ...code, run: traced(node, code.run) } : code;
  }

  value(node: Node, scope: Scope): Code {
    const code = this.operand(node, scope);
    const { run } = code;
    if (!code.isSpelled) return code;
    return code.constant
      ? constant(plain(code.constant.value))
      : { run: (current, frame) => plain(run(current, frame)) };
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

  content(node: Node, scope: Scope): Code {
    const literals = this.literalItems(node, scope);
    if (literals) return { run: () => literals };
    if (node.type !== "list" && node.type !== "map") return this.operand(node, scope);
    this.nodeCount++;
    const run = buildCollection(node, (item) => this.content(item, scope).run);
    return { run: this.isTracing ? traced(node, run) : run };
  }

  literalItems(node: Node, scope: Scope): Literal[] | undefined {
    const binding = node.type === "name" ? findBinding(node.name, scope) : undefined;
    if (binding) return this.literalItems(binding.node, binding.outer);
    const items = node.type === "list" ? node.items.map(literalOf) : [undefined];
    return items.every((item) => item !== undefined) ? items : undefined;
  }

  /** An error is left for run time, since the part may never be reached. */
  private folded(code: Code, ...operands: Code[]): Code {
    if (!operands.every((operand) => operand.constant)) return code;
    const value = attempt(() => code.run(null, this.foldingFrame));
    return value instanceof KwhenError ? code : constant(value);
  }

  private build(node: Node, scope: Scope): Code {
    switch (node.type) {
      case "constant":
      case "numeral":
        return constant(literalOf(node) ?? (node as NodeOf<"constant">).value);
      case "list":
      case "map":
        this.nodeCount += COLLECTION_STEPS;
        return { run: buildCollection(node, (item) => this.value(item, scope).run) };
      case "missing":
        throw notComplete(node);
      case "current":
        return { run: (current) => current ?? null };
      case "root":
        return { run: (_, frame) => frame.root ?? null };
      case "name":
        return this.name(node, scope);
      case "path": {
        const target = node.target.type === "current" ? undefined : this.value(node.target, scope).run;
        const steps = node.steps.map((step) =>
          step.type === "index" ? { ...step, index: this.value(step.index, scope).run } : step,
        );
        this.nodeCount += steps.length >> 2;
        return { run: compilePath(target, steps) };
      }
      case "call":
        return compileCall(this, node, scope);
      case "pipe": {
        const input = this.value(node.input, scope).run;
        const body = this.value(node.body, scope);
        const { run } = body;
        return { run: (current, frame) => run(input(current, frame), frame), isBoolean: body.isBoolean };
      }
      case "negate": {
        const operand = this.operand(node.operand, scope);
        const negate = guarded(node.span, negated);
        const run: Run = (current, frame) => negate(operand.run(current, frame), frame);
        return this.folded({ run, isSpelled: operand.isSpelled }, operand);
      }
      case "arithmetic": {
        const [left, right] = [this.operand(node.left, scope), this.operand(node.right, scope)];
        const apply = guarded(node.span, (a, b, frame: Frame) => calculate(node.operator, a, b, frame));
        const run: Run = (current, frame) => apply(left.run(current, frame), right.run(current, frame), frame);
        const code = this.folded({ run }, left, right);
        if (!code.constant) return code;
        return constant(
          keepingMinutes(node.operator, left.constant!.value, right.constant!.value, code.constant.value),
        );
      }
      case "default": {
        const [left, right] = [this.operand(node.left, scope), this.operand(node.right, scope)];
        return {
          run: (current, frame) => left.run(current, frame) ?? right.run(current, frame),
          isSpelled: left.isSpelled || right.isSpelled,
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
        const [then, otherwise] = [this.operand(node.then, scope), this.operand(node.otherwise, scope)];
        return {
          run: (current, frame) => (condition(current, frame) ? then : otherwise).run(current, frame),
          isSpelled: then.isSpelled || otherwise.isSpelled,
        };
      }
      case "let":
        return this.binding(node, scope);
    }
  }

  private binding({ name, value, body }: NodeOf<"let">, outer: Scope): Code {
    const code = this.operand(value, outer);
    const slot = outer ? outer.slot + 1 : 0;
    const inner = this.operand(body, { name, node: value, code, slot, outer });
    if (code.constant) return inner;
    const run: Run = (current, frame) => {
      const bound = code.run(current, frame);
      (frame.slots ??= [])[slot] = bound;
      return inner.run(current, frame);
    };
    return { run, isSpelled: inner.isSpelled, isBoolean: inner.isBoolean };
  }

  private name({ name, span }: NodeOf<"name">, scope: Scope): Code {
    const binding = findBinding(name, scope);
    if (binding) {
      return binding.code.constant ? binding.code : { ...binding.code, run: (_, frame) => frame.slots![binding.slot] };
    }
    const { environment } = this;
    const declared = environment.variables.get(name);
    if (declared) return { run: readVariable(name, declared, span) };
    return {
      run(current) {
        if (isMap(current) && Object.hasOwn(current, name)) return current[name] ?? null;
        const known = [...environment.variables.keys(), ...(isMap(current) ? Object.keys(current) : [])];
        for (let other = scope; other; other = other.outer) known.push(other.name);
        const hint = unknownNameHint(name, known, environment);
        throw new KwhenError("unknown-name", `there is nothing called \`${name}\` here`, { span, hint });
      },
    };
  }
}

function findBinding(name: string, scope: Scope): Binding | undefined {
  while (scope && scope.name !== name) scope = scope.outer;
  return scope;
}

function literalOf(node: Node): Literal | undefined {
  if (node.type === "numeral") return new Literal(node.spelling);
  return node.type === "constant" && typeof node.value === "string" ? new Literal(node.value, true) : undefined;
}

/** The same function, whose errors point at `span`. */
function guarded<Args extends unknown[], Result>(
  span: Span,
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    try {
      return work(...args);
    } catch (error) {
      throw pointAt(error, span);
    }
  };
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
    return (read && typeof value === "string" && read(value)) || (value ?? null);
  };
}

function buildCollection(node: NodeOf<"list"> | NodeOf<"map">, compileItem: (item: Node) => Run): Run {
  if (node.type === "list") {
    const items = node.items.map(compileItem);
    return (current, frame) => items.map((item) => item(current, frame));
  }
  const entries = node.entries.map(({ key, value }) => [key, compileItem(value)] as const);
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
