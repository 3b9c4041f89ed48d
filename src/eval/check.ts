import { attempt, diagnostic, hintOf, KwhenError, type Diagnostic, type Severity } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { spanText, type Source, type Span } from "../base/diagnostics/source.js";
import { didYouMean, hintText, suggestChoice, type Hint } from "../base/diagnostics/suggest.js";
import { counted, quote } from "../base/diagnostics/wording.js";
import { Budget } from "../base/values/budget.js";
import { isEquality } from "../base/values/comparison.js";
import { Literal } from "../base/values/literal.js";
import { parseRange } from "../base/values/range.js";
import type { Node, NodeOf, PathStep } from "../parser/ast.js";
import { hintForJqFunction } from "../parser/habits.js";
import { matchArguments, signature, splitInput, type Parameter } from "./define.js";
import type { FunctionTable } from "./functions/index.js";
import { conditionHint, kindOf } from "./kinds.js";
import { fieldHint, VERSION_PARTS } from "./paths.js";
import { declaredField, describeKind, describeKinds, T, toType, type Type } from "./types.js";

/** What an expression may name. */
export interface Environment {
  /** The type of `.` and `$`. */
  readonly subject: Type;
  readonly variables: ReadonlyMap<string, Type>;
  readonly functions: FunctionTable;
  readonly limits: Limits;
}

export interface Checked {
  readonly types: ReadonlyMap<Node, Type>;
  /** Errors keep the expression from compiling. Warnings are for lint. */
  readonly diagnostics: readonly Diagnostic[];
  /** Whether it needs an input at all. */
  readonly readsSubject: boolean;
  /** What syntax errors left out. A tree with any does not compile. */
  readonly placeholders: readonly Node[];
}

interface Scope {
  /** The type of `.`, once it is no longer the subject. */
  readonly current?: Type;
  readonly lets?: { readonly name: string; readonly type: Type; readonly outer: Scope["lets"] };
}

/** A literal's text as a source, so that an error inside it points at the very character. */
export function literalSource({ span }: Node, text: string): Source {
  const at = spanText(span).indexOf(text);
  const origin = (start: number, end: number): Span =>
    at < 0 ? span : { source: span.source, start: span.start + at + start, end: span.start + at + end };
  return { name: span.source.name, text, origin };
}

/** A number unless what it meets reads it as a version or a duration. */
const OPEN_NUMBER: Type = { kind: "number" };

function numeralType({ value, version, duration }: Literal): Type {
  const kind = kindOf(value);
  return kind === "number" && (version || duration) ? OPEN_NUMBER : { kind };
}

const ORDERED: readonly Type["kind"][] = ["any", "number", "text", "duration", "time", "version"];

class Checker {
  readonly types = new Map<Node, Type>();
  readonly diagnostics: Diagnostic[] = [];
  readonly placeholders: Node[] = [];
  readsSubject = false;
  private readonly environment: Environment;
  private readonly budget: Budget;

  constructor(environment: Environment) {
    this.environment = environment;
    this.budget = new Budget(environment.limits);
  }

  typeOf(node: Node, scope: Scope): Type {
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

  condition(node: Node, scope: Scope): Type {
    const { kind } = this.typeOf(node, scope);
    if (node.type === "numeral" && kind === "version") {
      const hint = `say what is tested, as in \`== ${node.spelling}\``;
      this.report("type", "a version alone is no condition", node.span, hint);
    } else if (kind !== "any" && kind !== "boolean" && kind !== "null" && kind !== "version") {
      const message = `a condition must be true or false, but this is ${describeKind(kind)}`;
      this.report("type", message, node.span, conditionHint(kind));
    }
    return T.boolean;
  }

  private report(code: string, message: string, span: Span, hint?: Hint, severity: Severity = "error"): Type {
    this.diagnostics.push(diagnostic(severity, code, message, { span, hint }));
    return T.any;
  }

  private reportThrown(span: Span, work: () => unknown): void {
    const error = attempt(work);
    if (error instanceof KwhenError) this.report(error.code, error.message, error.span ?? span, hintOf(error));
  }

  private current(scope: Scope): Type {
    this.readsSubject ||= !scope.current;
    return scope.current ?? this.environment.subject;
  }

  private infer(node: Node, scope: Scope): Type {
    const typeOf = (child: Node): Type => this.typeOf(child, scope);
    switch (node.type) {
      case "constant":
        return { kind: kindOf(node.value) };
      case "numeral":
        return numeralType(new Literal(node.spelling));
      case "list":
        node.items.forEach(typeOf);
        return T.list();
      case "map":
        for (const { value } of node.entries) typeOf(value);
        return T.map();
      case "missing":
        this.placeholders.push(node);
        return T.any;
      case "current":
        return this.current(scope);
      case "root":
        return this.current({});
      case "name":
        return this.name(node, scope);
      case "path":
        return this.path(typeOf(node.target), node.steps, scope);
      case "call":
        return this.call(node, scope);
      case "pipe":
        return this.typeOf(node.body, { ...scope, current: typeOf(node.input) });
      case "negate":
        return typeOf(node.operand).kind === "number" ? OPEN_NUMBER : T.any;
      case "arithmetic": {
        const [left, right] = [typeOf(node.left).kind, typeOf(node.right).kind];
        if (typeOf(node.left) === OPEN_NUMBER && typeOf(node.right) === OPEN_NUMBER) return OPEN_NUMBER;
        const staysInKind = left === "number" || (node.operator === "+" && (left === "text" || left === "list"));
        return left === right && staysInKind ? { kind: left } : T.any;
      }
      case "default":
        return this.either(node.left, node.right, scope);
      case "compare":
        return this.comparison(node, scope);
      case "in": {
        const hint = "to look inside text, use `contains`";
        this.expectKinds(node.right, typeOf(node.right), ["list", "map", "null"], "`in`", hint);
        const left = typeOf(node.left);
        if (node.right.type === "list") for (const item of node.right.items) this.word(left, item);
        return T.boolean;
      }
      case "range":
        if (typeOf(node.subject) !== OPEN_NUMBER) {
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
        return this.either(node.then, node.otherwise, scope);
      case "let":
        return this.typeOf(node.body, {
          ...scope,
          lets: { name: node.name, type: typeOf(node.value), outer: scope.lets },
        });
    }
  }

  private either(a: Node, b: Node, scope: Scope): Type {
    const [{ kind }, other] = [this.typeOf(a, scope), this.typeOf(b, scope)];
    return kind !== other.kind ? T.any : kind === "number" ? OPEN_NUMBER : { kind };
  }

  private name({ name, span }: NodeOf<"name">, scope: Scope): Type {
    const known = [...this.environment.variables.keys()];
    for (let binding = scope.lets; binding; binding = binding.outer) {
      if (binding.name === name) return binding.type;
      known.push(binding.name);
    }
    const declared = this.environment.variables.get(name);
    if (declared) return declared;
    const holder = this.current(scope);
    const current = holder.needsPath ? T.map({}) : holder;
    const field = declaredField(current, name);
    const mayHaveIt = current.kind === "any" || (current.kind === "map" && (!current.fields || current.open));
    if (field || mayHaveIt) return field ?? current.element ?? T.any;
    known.push(...Object.keys(current.fields ?? {}));
    const hint = unknownNameHint(name, known, this.environment);
    return this.report("unknown-name", `there is nothing called \`${name}\` here`, span, hint);
  }

  private path(target: Type, steps: readonly PathStep[], scope: Scope): Type {
    let type = target;
    for (const step of steps) {
      if (step.type === "field") type = this.field(type, step.name, step.span);
      else type = type.element ?? T.any;
      if (step.type === "index") this.typeOf(step.index, scope);
    }
    return steps.some((step) => step.type === "each") ? T.list(type) : type;
  }

  private field(type: Type, name: string, span: Span): Type {
    const { kind, fields, open } = type;
    if (kind === "any" || kind === "null") return T.any;
    if (kind === "version" && VERSION_PARTS.includes(name)) return T.count;
    if (kind !== "map") {
      return this.report("type", `${describeKind(kind)} has no field \`${name}\``, span, fieldHint(kind, name));
    }
    const field = declaredField(type, name);
    if (field || !fields || open) return field ?? type.element ?? T.any;
    const hint = suggestChoice(name, Object.keys(fields));
    const message = `there is no field \`${name}\` here, so this is always null`;
    return this.report("unknown-name", message, span, hint, "warning");
  }

  private comparison({ operator, left, right, span }: NodeOf<"compare">, scope: Scope): Type {
    const sides = [left, right].map((node) => ({ node, type: this.typeOf(node, scope) }));
    for (const [index, { node, type }] of sides.entries()) {
      const other = sides[1 - index]!;
      if (isEquality(operator)) this.word(type, other.node);
      else if (!ORDERED.includes(type.kind)) {
        const hint = type.kind === "list" ? "compare its `count`, or test its elements with `all(...)`" : undefined;
        this.report("type", `${describeKind(type.kind)} has no order`, node.span, hint);
      }
      const { kind } = type;
      if (other.node.type !== "numeral" || type === OPEN_NUMBER || node.type === "numeral") continue;
      const { spelling } = other.node;
      const needsUnit = kind === "number" || kind === "duration" || kind === "version";
      if (needsUnit && new Literal(spelling)[kind] === undefined) {
        this.report("type", `${describeKind(kind)} cannot be compared with \`${spelling}\``, span, UNIT_HINTS[kind]);
      }
    }
    return T.boolean;
  }

  private word({ words }: Type, node: Node): void {
    if (!words || node.type !== "constant" || typeof node.value !== "string" || words.includes(node.value)) return;
    const hint = suggestChoice(node.value, words);
    this.report("unknown-value", `the value is never ${quote(node.value)}`, node.span, hint, "warning");
  }

  private expectKinds(node: Node, { kind }: Type, kinds: Parameter["kinds"], user: string, hint?: Hint): void {
    if (!kinds || kind === "any" || kinds.includes(kind)) return;
    this.report("type", `${user} needs ${describeKinds(kinds)}, but this is ${describeKind(kind)}`, node.span, hint);
  }

  private argument(node: Node, parameter: Parameter, user: string, scope: Scope, input: Type): Type {
    if (parameter.perElement) {
      const inner = { ...scope, current: input.element ?? T.any };
      return parameter.perElement === "condition" ? this.condition(node, inner) : this.typeOf(node, inner);
    }
    const type = this.typeOf(node, scope);
    const reported = this.diagnostics.length;
    if (!(parameter.keepsSpelling && type === OPEN_NUMBER)) this.expectKinds(node, type, parameter.kinds, user);
    if (node.type === "constant" && typeof node.value === "string" && this.diagnostics.length === reported) {
      const text = node.value;
      this.reportThrown(node.span, () => parameter.convert(text, this.budget, literalSource(node, text)));
    }
    return type;
  }

  private call(node: NodeOf<"call">, scope: Scope): Type {
    const { functions } = this.environment;
    const definition = functions.get(node.name);
    const { input, args } = definition ? splitInput(definition, node) : node;
    const matched = definition && matchArguments(definition, args);
    if (!definition || !matched) {
      if (input) this.typeOf(input, scope);
      for (const arg of args) this.typeOf(arg, { ...scope, current: T.any });
      if (definition) {
        const hint = `write \`${definition.input ? "value | " : ""}${signature(definition)}\``;
        return this.report("type", `\`${node.name}\` cannot take ${counted(args.length, "argument")}`, node.span, hint);
      }
      const hint =
        hintForJqFunction(node) ??
        didYouMean(node.name, functions.keys()) ??
        "`kwhen repl` lists the functions under `:help`";
      return this.report("unknown-function", `there is no function called \`${node.name}\``, node.nameSpan, hint);
    }

    const user = `\`${node.name}\``;
    let inputType: Type = T.any;
    if (definition.input) inputType = this.argument(input ?? implicitInput(node), definition.input, user, scope, T.any);
    else if (input) this.typeOf(input, scope);
    const argumentTypes = (definition.params ?? []).flatMap(([, parameter], index) =>
      matched[index] ? this.argument(matched[index], parameter, user, scope, inputType) : [],
    );
    const { returns } = definition;
    return typeof returns === "function" ? returns(inputType, argumentTypes) : toType(returns);
  }
}

const UNIT_HINTS = {
  number: "write a number or a quantity",
  duration: "give it a unit, as in `10ms` or `5min`",
  version: "write a version, as in `1.29` or `v1.29.3`",
};

/** The `.` that a call takes when nothing is on its left. */
export function implicitInput({ nameSpan }: NodeOf<"call">): Node {
  return { type: "current", span: nameSpan };
}

export function unknownNameHint(name: string, known: readonly string[], { functions }: Environment): Hint {
  if (functions.has(name)) return `to call the function, write \`${name}()\``;
  return (
    didYouMean(name, known) ??
    `text goes in quotes, as in \`'${name}'\`; ${hintText(suggestChoice(name, known)) ?? `a field that may be missing is \`.${name}\``}`
  );
}

export function check(root: Node, environment: Environment, asCondition = false): Checked {
  const checker = new Checker(environment);
  if (asCondition) checker.condition(root, {});
  else checker.typeOf(root, {});
  return checker;
}
