import { attempt, diagnostic, hintOf, KwhenError, type Diagnostic, type Severity } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { findWord, spanText, type Source, type Span } from "../base/diagnostics/source.js";
import { didYouMean, hintText, respell, suggest, suggestChoice, type Hint } from "../base/diagnostics/suggest.js";
import { counted, quote, shorten, withArticle } from "../base/diagnostics/wording.js";
import { Budget } from "../base/values/budget.js";
import { isEquality } from "../base/values/comparison.js";
import { Literal } from "../base/values/literal.js";
import { perObject } from "../base/values/memo.js";
import { parseRange } from "../base/values/range.js";
import { children, isLiteral, keyOf, type Named, type Node, type NodeOf, type PathStep } from "../parser/ast.js";
import { hintForJqFunction } from "../parser/habits.js";
import { matchArguments, signature, splitInput, type Parameter, type TypedCall } from "./define.js";
import type { FunctionTable } from "./functions/index.js";
import { conditionHint, kindOf } from "./kinds.js";
import { isOtherThan, parameterNamed, typeWithin } from "./named-types.js";
import { describeCall, inlineCalls, type OwnFunctions } from "./own-functions.js";
import { describeOrigin, equalitySlips, isSlip, neverFits, typeOfField, type Slip } from "./slips.js";
import {
  describeKind,
  describeKinds,
  describeType,
  elementOf,
  narrowed,
  T,
  toType,
  type KindTypes,
  type Type,
  type ValueKind,
} from "./types.js";
import { union } from "./union.js";

/** What an expression may name. */
export interface Environment {
  /** The type of `.` and `$`. */
  readonly subject: Type;
  readonly variables: ReadonlyMap<string, Type>;
  readonly functions: FunctionTable;
  /** They win over `functions`. */
  readonly ownFunctions: OwnFunctions;
  /** It is the body of a library's function, so `subject` is only the type of `.`. */
  readonly isBody: boolean;
  readonly kinds: KindTypes;
  /** A field or a word that a type lacks is only a warning. */
  readonly toleratesSlips: boolean;
  readonly limits: Limits;
}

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

interface Scope {
  /** The type of `.`, once it is no longer the subject. */
  readonly current?: Type;
  readonly lets?: Named & { readonly type: Type; readonly outer: Scope["lets"] };
}

const withName = (scope: Scope, { name, key }: Named, type: Type): Scope => ({
  ...scope,
  lets: { name, key, type, outer: scope.lets },
});

const TEXT_KINDS: readonly ValueKind[] = ["text", "number", "boolean", "duration", "time", "version", "null"];

/** A literal's text as a source, so that an error inside it points at the very character. */
export function literalSource({ span }: Node, text: string): Source {
  const at = spanText(span).indexOf(text);
  const origin = (start: number, end: number): Span =>
    at < 0 ? span : { source: span.source, start: span.start + at + start, end: span.start + at + end };
  return { name: span.source.name, text, origin };
}

/** A number unless what it meets reads it as a version or a duration. */
const SPELLED_NUMBER: Type = { kind: "number", isSpelled: true };

const maybeSpelled = (type: Type): boolean => narrowed(type, "number")?.isSpelled === true;

function numeralType({ value, version, duration }: Literal): Type {
  const kind = kindOf(value);
  return kind === "number" && (version || duration) ? SPELLED_NUMBER : { kind };
}

const ORDERED: readonly ValueKind[] = ["number", "text", "duration", "time", "version"];
const CONDITIONS: readonly ValueKind[] = ["boolean", "null", "version"];

/** A constant, or a list or a map of them. */
const isWrittenData = (node: Node): boolean =>
  isLiteral(node) || ((node.type === "list" || node.type === "map") && children(node).every(isWrittenData));

class Checker {
  readonly types = new Map<Node, Type>();
  readonly diagnostics: Diagnostic[] = [];
  readonly placeholders: Node[] = [];
  readsSubject = false;
  private readonly environment: Environment;
  private readonly budget: Budget;
  /** The functions that `let` has named so far, and whether their bodies have ended. */
  private readonly defined = new Map<string, boolean>();
  /** The call in the rule itself whose body is being checked. */
  private outermostCall: NodeOf<"apply"> | undefined;
  /** A body is checked once for each call, and a mistake in it is reported once. */
  private readonly reported = perObject<Source, Set<string>>(() => new Set());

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

  private report(code: string, message: string, span: Span, hint?: Hint, severity: Severity = "error"): Type {
    const [call, seen, key] = [this.outermostCall, this.reported(span.source), `${span.start} ${message}`];
    const text = call ? `${message} ${describeCall(call)}` : message;
    if (!seen.has(key))
      this.diagnostics.push(
        Object.assign(diagnostic(severity, code, text, { span, hint }), call && { call: call.span }),
      );
    seen.add(key);
    return T.any;
  }

  private reportSlip({ code, message, hint, severity }: Slip, span: Span): Type {
    return this.report(code, message, span, hint, this.environment.toleratesSlips ? "warning" : severity);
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
        return this.call(node, scope);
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
        return this.comparison(node, scope);
      case "in":
        return this.membership(node, scope);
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
        return this.apply(node, scope);
    }
  }

  private apply(node: NodeOf<"apply">, scope: Scope): Type {
    const { kinds } = this.environment;
    const user = `\`${node.name}\``;
    const pass = (given: Node, typeName: string | undefined): Type => {
      if (!typeName) return this.typeOf(given, scope);
      const type = this.argument(given, parameterNamed(typeName), user, scope, T.any);
      if (isOtherThan(typeName, type, kinds)) {
        this.report(
          "type",
          `${user} needs ${withArticle(typeName)}, but this is ${describeOrigin(type)}`,
          given.span,
          `call it on ${withArticle(typeName)}, or change the type that it declares`,
        );
      }
      return typeWithin(typeName, type, kinds);
    };
    // Without an input, it reads the subject only if its body does.
    const current =
      node.input || node.inputType ? pass(node.input ?? implicitInput(node), node.inputType) : scope.current;
    const inner = node.parameters.reduce(
      (outer, parameter, index) => withName(outer, parameter, pass(node.args[index]!, parameter.type)),
      scope,
    );
    const outer = this.outermostCall;
    this.outermostCall ??= node;
    const type = this.typeOf(node.body, { ...inner, current });
    this.outermostCall = outer;
    return type;
  }

  private arithmetic({ operator, left, right }: NodeOf<"arithmetic">, scope: Scope): Type {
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

  private name(node: NodeOf<"name">, scope: Scope): Type {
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

  private functionNames(): string[] {
    return [...this.defined.keys(), ...this.environment.ownFunctions.keys(), ...this.environment.functions.keys()];
  }

  private path(target: Type, steps: readonly PathStep[], scope: Scope): Type {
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

  private indexed(type: Type, index: Node, scope: Scope): Type {
    const { kind } = this.typeOf(index, scope);
    if (type.origins && kind === "number") this.expectKinds(index, type, ["list"], "a number in brackets");
    const element = elementOf(type);
    return element.kind === "version" ? T.any : element;
  }

  private field(type: Type, name: string, span: Span): Type {
    const found = typeOfField(type, name);
    return isSlip(found) ? this.reportSlip(found, span) : found;
  }

  /** `node` is what a value of the type is compared with, and `other` is its type or that of its elements. */
  private expectEqual(type: Type, node: Node, other: Type): boolean {
    const slips = equalitySlips(type, other, shorten(spanText(node.span), 40));
    for (const slip of slips)
      this.reportSlip(slip, (node.type === "list" && slip.word && findWord(node.span, slip.word)) || node.span);
    return slips.length === 0;
  }

  private comparison({ operator, left, right, span }: NodeOf<"compare">, scope: Scope): Type {
    const sides = [left, right].map((node) => ({ node, type: this.typeOf(node, scope) }));
    for (const [index, { node, type }] of sides.entries()) {
      const other = sides[1 - index]!;
      if (!isEquality(operator) && neverFits(type, (kind) => ORDERED.includes(kind))) {
        const hint = type.kind === "list" ? "compare its `count`, or test its elements with `all(...)`" : undefined;
        this.report("type", `${describeType(type)} has no order`, node.span, hint);
      }
      // Two constants are unequal for all to see.
      if (isEquality(operator) && !isWrittenData(node) && !this.expectEqual(type, other.node, other.type)) break;
      const { kind } = type;
      if (other.node.type !== "numeral" || type.isSpelled || node.type === "numeral") continue;
      const { spelling } = other.node;
      const needsUnit = kind === "number" || kind === "duration" || kind === "version";
      if (needsUnit && new Literal(spelling)[kind] === undefined) {
        this.report("type", `${describeKind(kind)} cannot be compared with \`${spelling}\``, span, UNIT_HINTS[kind]);
      }
    }
    return T.boolean;
  }

  private membership({ left, right }: NodeOf<"in">, scope: Scope): Type {
    const [item, container] = [this.typeOf(left, scope), this.typeOf(right, scope)];
    this.expectKinds(right, container, ["list", "map", "null"], "`in`", "to look inside text, use `contains`");
    if (container.kind === "map" && container.origins)
      for (const key of item.literals ?? []) this.field(container, key, left.span);
    if (container.kind !== "list") return T.boolean;
    const element = elementOf(container);
    const isFine = isWrittenData(left) || this.expectEqual(item, right, element);
    if (isFine && !isWrittenData(right)) this.expectEqual(element, left, item);
    return T.boolean;
  }

  private expectKinds(node: Node, type: Type, kinds: Parameter["kinds"], user: string, hint?: Hint): void {
    if (!kinds || !neverFits(type, (kind) => kinds.includes(kind))) return;
    this.report("type", `${user} needs ${describeKinds(kinds)}, but this is ${describeType(type)}`, node.span, hint);
  }

  private argument(node: Node, parameter: Parameter, user: string, scope: Scope, input: Type): Type {
    if (parameter.perElement) {
      const inner = { ...scope, current: elementOf(input) };
      return parameter.perElement === "condition" ? this.condition(node, inner) : this.typeOf(node, inner);
    }
    const type = this.typeOf(node, scope);
    const reported = this.diagnostics.length;
    if (!(parameter.keepsSpelling && maybeSpelled(type))) this.expectKinds(node, type, parameter.kinds, user);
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
        (this.defined.get(node.name) === false
          ? "a function sees only what was named before it, and not itself"
          : undefined) ??
        hintForJqFunction(node) ??
        didYouMean(node.name, this.functionNames()) ??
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
    if (typeof returns !== "function") return toType(returns);
    return returns(
      inputType,
      argumentTypes,
      this.typedCall(
        node,
        matched.flatMap((arg) => arg ?? []),
      ),
    );
  }

  private typedCall({ nameSpan }: NodeOf<"call">, args: readonly Node[]): TypedCall {
    const { kinds } = this.environment;
    const literalsOf = (index = -1): readonly string[] | undefined =>
      args[index] && this.types.get(args[index])!.literals;
    const typeOfKind = (name: string, namespace: string | undefined, { span }: Node): Type => {
      const type = kinds.typeOf(name, namespace);
      const near = !type && kinds.nearKind(name);
      // It may be a custom kind, whose CRD is not at hand.
      if (near)
        this.report("unknown-name", `no kind called ${quote(name)} is known`, span, suggest(name, near), "warning");
      return type ?? T.map();
    };
    return {
      kinds,
      refuse: (message, hint) => this.report("type", message, nameSpan, hint),
      typeOfKind: (kind, namespace) =>
        union(literalsOf(kind)?.map((name) => typeOfKind(name, literalsOf(namespace)?.[0], args[kind]!)) ?? [T.map()]),
      field: (type, name, index = -1) =>
        this.field(type, name, args[index] ? (findWord(args[index].span, name) ?? args[index].span) : nameSpan),
      expectEqual: (type, index) => void this.expectEqual(type, args[index]!, this.types.get(args[index]!)!),
    };
  }
}

const UNIT_HINTS = {
  number: "write a number or a quantity",
  duration: "give it a unit, as in `10ms` or `5min`",
  version: "write a version, as in `1.29` or `v1.29.3`",
};

/** The `.` that a call takes when nothing is on its left. */
export function implicitInput({ nameSpan }: NodeOf<"call"> | NodeOf<"apply">): Node {
  return { type: "current", span: nameSpan };
}

const callHint = (name: string): Hint => respell(name, `${name}()`, `to call the function, write \`${name}()\``);

export function unknownNameHint(
  name: string,
  known: readonly string[],
  { functions, ownFunctions }: Environment,
): Hint {
  if (functions.has(name) || ownFunctions.has(name)) return callHint(name);
  return (
    didYouMean(name, known) ??
    `text goes in quotes, as in \`'${name}'\`; ${hintText(suggestChoice(name, known)) ?? `a field that may be missing is \`.${name}\``}`
  );
}

export function check(written: Node, environment: Environment, asCondition = false): Checked {
  const { tree, diagnostics: ofCalls } = inlineCalls(written, environment.ownFunctions, environment.limits);
  const checker = new Checker(environment);
  if (asCondition) checker.condition(tree, {});
  else checker.typeOf(tree, {});
  const { types, diagnostics, readsSubject, placeholders } = checker;
  return { tree, types, diagnostics: [...ofCalls, ...diagnostics], readsSubject, placeholders };
}
