import { attempt, diagnostic, hintOf, KwhenError, type Diagnostic, type Severity } from "../base/diagnostics/error.js";
import { spanText, type Source, type Span } from "../base/diagnostics/source.js";
import type { Hint } from "../base/diagnostics/suggest.js";
import { Budget } from "../base/values/budget.js";
import { Literal } from "../base/values/literal.js";
import { perObject } from "../base/values/memo.js";
import { parseRange } from "../base/values/range.js";
import { keyOf, type Node, type NodeOf, type PathStep } from "../parser/ast.js";
import { checkApply, checkCall } from "./check-call.js";
import { checkComparison, checkMembership } from "./check-comparison.js";
import type { Parameter } from "./define.js";
import { callHint, unknownNameHint, type Environment } from "./environment.js";
import { conditionHint, kindOf } from "./kinds.js";
import {
  isWrittenData,
  maybeSpelled,
  SPELLED_NUMBER,
  withName,
  type NodeChecker,
  type TypeScope,
} from "./node-checker.js";
import { describeCall, inlineCalls } from "./own-functions.js";
import { isSlip, neverFits, typeOfField, type Slip } from "./slips.js";
import { describeKinds, describeType, elementOf, T, type Type, type ValueKind } from "./types.js";
import { union } from "./union.js";

export interface Checked {
  /** What is to be compiled: the tree with the bodies of its own functions in their calls. */
  readonly tree: Node;
  readonly types: ReadonlyMap<Node, Type>;
  /** Errors keep the expression from compiling. Warnings are for lint. */
  readonly diagnostics: readonly Diagnostic[];
  /** Whether it needs an input at all. */
  readonly readsSubject: boolean;
  /** What syntax errors left out. A tree with any does not compile. */
  readonly placeholders: readonly Node[];
}

const TEXT_KINDS: readonly ValueKind[] = ["text", "number", "boolean", "duration", "time", "version", "null"];

function numeralType({ value, version, duration }: Literal): Type {
  const kind = kindOf(value);
  return kind === "number" && (version || duration) ? SPELLED_NUMBER : { kind };
}

const CONDITIONS: readonly ValueKind[] = ["boolean", "null", "version"];

class Checker implements NodeChecker {
  readonly types = new Map<Node, Type>();
  readonly diagnostics: Diagnostic[] = [];
  readonly placeholders: Node[] = [];
  readsSubject = false;
  readonly environment: Environment;
  readonly budget: Budget;
  readonly defined = new Map<string, boolean>();
  outermostCall: NodeOf<"apply"> | undefined;
  /** A body is checked once for each call, and a mistake in it is reported once. */
  private readonly reported = perObject<Source, Set<string>>(() => new Set());

  constructor(environment: Environment) {
    this.environment = environment;
    this.budget = new Budget(environment.limits);
  }

  typeOf(node: Node, scope: TypeScope): Type {
    let type = this.types.get(node);
    if (type) return type;
    const [placeholders, reported] = [this.placeholders.length, this.diagnostics.length];
    type = this.infer(node, scope);
    if (this.placeholders.length > placeholders) {
      type = T.any;
      // Nobody can tell where its arguments were meant to end, and so how many they are or what `.` is in them.
      if (node.type === "call")
        this.diagnostics.push(...this.diagnostics.splice(reported).filter(({ code }) => code !== "type"));
    }
    this.types.set(node, type);
    return type;
  }

  condition(node: Node, scope: TypeScope): Type {
    const type = this.typeOf(node, scope);
    if (node.type === "numeral" && type.kind === "version") {
      const hint = `say what is tested, as in \`== ${node.spelling}\``;
      this.report("type", "a version alone is no condition", node.span, hint);
    } else if (neverFits(type, (kind) => CONDITIONS.includes(kind))) {
      const message = `a condition must be true or false, but this is ${describeType(type)}`;
      this.report("type", message, node.span, conditionHint(type.kind as ValueKind));
    }
    return T.boolean;
  }

  report(code: string, message: string, span: Span, hint?: Hint, severity: Severity = "error"): Type {
    const [call, seen, key] = [this.outermostCall, this.reported(span.source), `${span.start} ${message}`];
    const text = call ? `${message} ${describeCall(call)}` : message;
    if (!seen.has(key))
      this.diagnostics.push(
        Object.assign(diagnostic(severity, code, text, { span, hint }), call && { call: call.span }),
      );
    seen.add(key);
    return T.any;
  }

  reportSlip({ code, message, hint, severity }: Slip, span: Span): Type {
    return this.report(code, message, span, hint, this.environment.toleratesSlips ? "warning" : severity);
  }

  reportThrown(span: Span, work: () => unknown): void {
    const error = attempt(work);
    if (error instanceof KwhenError) this.report(error.code, error.message, error.span ?? span, hintOf(error));
  }

  private current(scope: TypeScope): Type {
    this.readsSubject ||= !scope.current;
    return scope.current ?? this.environment.subject;
  }

  private infer(node: Node, scope: TypeScope): Type {
    const typeOf = (child: Node): Type => this.typeOf(child, scope);
    switch (node.type) {
      case "constant":
        return typeof node.value === "string" ? { kind: "text", literals: [node.value] } : { kind: kindOf(node.value) };
      case "numeral":
        return numeralType(new Literal(node.spelling));
      case "interpolation":
        for (const value of node.values) {
          this.expectKinds(value, typeOf(value), TEXT_KINDS, "`\\(...)`", "use `join(', ')` or `toJson`");
        }
        return T.text;
      case "list":
        return T.list(union(node.items.map(typeOf)));
      case "map": {
        const fields = Object.fromEntries(node.entries.map(({ key, value }) => [key, union([typeOf(value)])]));
        return { kind: "map", fields, isPlainData: isWrittenData(node) };
      }
      case "missing":
        this.placeholders.push(node);
        return T.any;
      case "current":
        return this.current(scope);
      case "root":
        return this.environment.isBody ? T.any : this.current({});
      case "name":
        return this.name(node, scope);
      case "path":
        return this.path(typeOf(node.target), node.steps, scope);
      case "call":
        return checkCall(this, node, scope);
      case "pipe":
        return this.typeOf(node.body, { ...scope, current: typeOf(node.input) });
      case "negate":
        return typeOf(node.operand).kind === "number" ? SPELLED_NUMBER : T.any;
      case "arithmetic":
        return this.arithmetic(node, scope);
      case "default": {
        const [left, right] = [typeOf(node.left), typeOf(node.right)];
        return left.kind === "null" ? right : union([left.optional ? { ...left, optional: false } : left, right]);
      }
      case "compare":
        return checkComparison(this, node, scope);
      case "in":
        return checkMembership(this, node, scope);
      case "range":
        if (!maybeSpelled(typeOf(node.subject))) {
          this.expectKinds(node.subject, typeOf(node.subject), ["version", "text"], "a version test");
        }
        this.reportThrown(node.rangeSpan, () => parseRange(node.range));
        return T.boolean;
      case "not":
        return this.condition(node.operand, scope);
      case "logic":
        for (const operand of node.operands) this.condition(operand, scope);
        return T.boolean;
      case "if":
        this.condition(node.condition, scope);
        return union([typeOf(node.then), typeOf(node.otherwise)]);
      case "let":
        return this.typeOf(node.body, withName(scope, node, typeOf(node.value)));
      case "define": {
        const inner = node.parameters.reduce((outer, parameter) => withName(outer, parameter, T.any), scope);
        this.defined.set(node.name, false);
        this.typeOf(node.value, { ...inner, current: T.any });
        this.defined.set(node.name, true);
        return typeOf(node.body);
      }
      case "apply":
        return checkApply(this, node, scope);
    }
  }

  private arithmetic({ operator, left, right }: NodeOf<"arithmetic">, scope: TypeScope): Type {
    const [a, b] = [this.typeOf(left, scope), this.typeOf(right, scope)];
    const user = `\`${operator}\``;
    const kinds: ValueKind[] = ["number", "text", "duration", "time", ...(operator === "+" ? (["list"] as const) : [])];
    for (const [node, type] of [
      [left, a],
      [right, b],
    ] as const) {
      if (type.origins) this.expectKinds(node, type, kinds, user);
    }
    if (a.isSpelled && b.isSpelled) return SPELLED_NUMBER;
    if (operator === "+" && a.kind === "list" && b.kind === "list") return T.list(union([a, b].map(elementOf)));
    return a.kind === b.kind && (a.kind === "number" || (operator === "+" && a.kind === "text"))
      ? { kind: a.kind }
      : T.any;
  }

  private name(node: NodeOf<"name">, scope: TypeScope): Type {
    const { name, span } = node;
    const known = [...this.environment.variables.keys()];
    for (let binding = scope.lets; binding; binding = binding.outer) {
      if (keyOf(binding) === keyOf(node)) return binding.type;
      known.push(binding.name);
    }
    const declared = this.environment.variables.get(keyOf(node));
    if (declared) return declared;
    const holder = this.current(scope);
    const current = holder.needsPath ? T.map({}) : holder;
    const field = current.kind === "null" || current.kind === "version" ? undefined : typeOfField(current, name);
    if (field && !isSlip(field)) return field;
    known.push(...Object.keys(current.fields ?? {}));
    const isFunction = this.functionNames().includes(name);
    const hint = isFunction
      ? callHint(name)
      : (current.origins && field?.hint) || unknownNameHint(name, known, this.environment);
    return this.report("unknown-name", `there is nothing called \`${name}\` here`, span, hint);
  }

  functionNames(): string[] {
    return [...this.defined.keys(), ...this.environment.ownFunctions.keys(), ...this.environment.functions.keys()];
  }

  private path(target: Type, steps: readonly PathStep[], scope: TypeScope): Type {
    let type = target;
    for (const step of steps) {
      if (step.type === "each") type = elementOf(type);
      else if (step.type === "index") type = this.indexed(type, step.index, scope);
      else
        type = spanText(step.span).endsWith("]")
          ? this.quotedField(type, step.name)
          : this.field(type, step.name, step.span);
    }
    return steps.some((step) => step.type === "each") ? T.list(type) : type;
  }

  /** A name in brackets is never checked, so that it is the way to a field or a word that a schema lacks. */
  private quotedField(type: Type, name: string): Type {
    const found = type.origins && type.fields ? T.any : typeOfField(type, name);
    return isSlip(found) ? T.any : found;
  }

  private indexed(type: Type, index: Node, scope: TypeScope): Type {
    const { kind } = this.typeOf(index, scope);
    if (type.origins && kind === "number") this.expectKinds(index, type, ["list"], "a number in brackets");
    const element = elementOf(type);
    return element.kind === "version" ? T.any : element;
  }

  field(type: Type, name: string, span: Span): Type {
    const found = typeOfField(type, name);
    return isSlip(found) ? this.reportSlip(found, span) : found;
  }

  expectKinds(node: Node, type: Type, kinds: Parameter["kinds"], user: string, hint?: Hint): void {
    if (!kinds || !neverFits(type, (kind) => kinds.includes(kind))) return;
    this.report("type", `${user} needs ${describeKinds(kinds)}, but this is ${describeType(type)}`, node.span, hint);
  }
}

export function check(written: Node, environment: Environment, asCondition = false): Checked {
  const { tree, diagnostics: ofCalls } = inlineCalls(written, environment.ownFunctions, environment.limits);
  const checker = new Checker(environment);
  if (asCondition) checker.condition(tree, {});
  else checker.typeOf(tree, {});
  const { types, diagnostics, readsSubject, placeholders } = checker;
  return { tree, types, diagnostics: [...ofCalls, ...diagnostics], readsSubject, placeholders };
}
