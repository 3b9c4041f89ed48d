// From a condition's tree to a formula. What is not logic, or a test of something against literals, is opaque.
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import type { Span } from "../../../base/diagnostics/source.js";
import { isEquality } from "../../../base/values/comparison.js";
import { Literal } from "../../../base/values/literal.js";
import { remembered } from "../../../base/values/memo.js";
import { parseRange } from "../../../base/values/range.js";
import { check, type Checked } from "../../../eval/check.js";
import { splitInput } from "../../../eval/define.js";
import type { Environment } from "../../../eval/environment.js";
import { FIELD_KEY } from "../../../eval/own-functions.js";
import { environmentOf, Program, type CompileOptions } from "../../../eval/program.js";
import { T, type Type } from "../../../eval/types.js";
import { children, isLiteral, keyOf, mentions, type Node, type NodeOf, type PathStep } from "../../../parser/ast.js";
import { print } from "../../../parser/print.js";
import type { ExpressionSite } from "../../../rules/sites.js";
import { and, not, or, testOf, type Formula } from "./formula.js";
import { OPAQUE, STAND_IN, Subject } from "./subject.js";
import type { SubjectFacts } from "./witness.js";

/** What the conditions of one analyzer may name. */
export interface Vocabulary {
  readonly options: CompileOptions;
  /** The name that `.` is. */
  readonly subjectName?: string | undefined;
  /** `.` is the map of the names. */
  readonly namesAreFields?: boolean;
}

/** Within one condition. */
interface Scope {
  readonly types: ReadonlyMap<Node, Type>;
  /** A `let` that is used twice is lowered once, or a chain of them would double the work at each. */
  readonly lowered: Map<Node, Formula>;
  readonly binding?: { readonly key: string; readonly value: Node; readonly outer: Scope };
  /** What `.` is, in the body of a function that was given an input. */
  readonly input?: { readonly value: Node; readonly outer: Scope } | undefined;
  /** A function that `let` names may be another in the next condition. */
  readonly hasFunctions?: boolean;
}

const standInAt = (span: Span): Node => ({ type: "name", name: STAND_IN, span });

const textOf = (node: Node | undefined): string | undefined =>
  node?.type === "constant" && typeof node.value === "string" ? node.value : undefined;

const fieldOf = (step: PathStep): string | undefined =>
  step.type === "field" ? step.name : step.type === "index" ? textOf(step.index) : undefined;

/** What a name that `let` gave stands for, or the `.` of a function. */
function resolve(node: Node, scope: Scope): [Node, Scope] {
  if (node.type === "current" && scope.input) return resolve(scope.input.value, scope.input.outer);
  for (let { binding } = scope; binding && node.type === "name"; binding = binding.outer.binding) {
    if (binding.key === keyOf(node)) return resolve(binding.value, binding.outer);
  }
  return [node, scope];
}

export const callsOwnFunction = (node: Node): boolean => node.type === "apply" || children(node).some(callsOwnFunction);

function dependsOnLet(node: Node, { binding }: Scope): boolean {
  return binding !== undefined && (mentions(node, binding.key) || dependsOnLet(node, binding.outer));
}

/** Whether the same text may mean something else in another place. */
function dependsOnScope(node: Node, scope: Scope): boolean {
  const isOwnCall = scope.hasFunctions === true && callsOwnFunction(node);
  return (
    scope.input !== undefined ||
    isOwnCall ||
    dependsOnLet(node, scope) ||
    (node.type !== "apply" && mentions(node, FIELD_KEY))
  );
}

/** A declared type of one of these kinds makes text into another value. */
const CONVERTING = ["number", "version", "duration", "time"];

/** The scope of a function's body. Undefined if it would not see the very values that it is given. */
function scopeWithin(call: NodeOf<"apply">, outer: Scope, current: Type | undefined): Scope | undefined {
  const { input, inputType, parameters, args } = call;
  const isUnchanged = (node: Node | undefined, type = "any"): boolean =>
    !CONVERTING.includes(type) || node?.type === "numeral" || (node ? outer.types.get(node) : current)?.kind === type;
  if (!parameters.every(({ type }, index) => isUnchanged(args[index], type)) || !isUnchanged(input, inputType))
    return undefined;
  const start: Scope = { ...outer, input: input ? { value: input, outer } : outer.input };
  return parameters.reduce<Scope>(
    (scope, parameter, index) => ({
      ...scope,
      binding: { key: keyOf(parameter), value: args[index]!, outer: { ...outer, binding: scope.binding } },
    }),
    start,
  );
}

/** Lowers the conditions of one list of outcomes, so that they share their subjects. */
export class Lowering {
  private readonly vocabulary: Vocabulary;
  private readonly environment: Environment;
  private readonly subjects = new Map<unknown, Subject>();

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
    this.environment = environmentOf(vocabulary.options);
  }

  /** The tree must have no errors but placeholders, with which nothing is known of it. */
  lower(written: Node): Formula {
    return this.lowerChecked(check(written, this.environment, true));
  }

  /** A site has been checked already, but a shorthand's without the functions of the libraries. */
  lowerSite(site: ExpressionSite): Formula {
    const isCheckedAlike = !site.environment.isShorthand || this.environment.ownFunctions.size === 0;
    return isCheckedAlike ? this.lowerChecked(site.checked()) : this.lower(site.tree);
  }

  private lowerChecked({ tree, types, placeholders }: Checked): Formula {
    return placeholders.length > 0 ? this.unknown(tree, tree) : this.condition(tree, { types, lowered: new Map() });
  }

  /** A condition of which nothing is known, but that it is the same as any other with this key. */
  unknown(key: unknown, { span }: Pick<Node, "span">): Formula {
    return testOf(
      this.subject(key, () => OPAQUE),
      standInAt(span),
    );
  }

  private subject(key: unknown, facts: () => SubjectFacts): Subject {
    return remembered(this.subjects, key, () => new Subject(facts()));
  }

  private condition(written: Node, around: Scope): Formula {
    const [node, scope] = resolve(written, around);
    return remembered(scope.lowered, node, () => this.formulaOf(node, scope));
  }

  private formulaOf(node: Node, scope: Scope): Formula {
    const lower = (part: Node): Formula => this.condition(part, scope);
    switch (node.type) {
      case "constant":
        return { type: "constant", value: node.value === true };
      case "not":
        return not(lower(node.operand));
      case "logic":
        return { type: node.operator, operands: node.operands.map(lower) };
      case "if": {
        const condition = lower(node.condition);
        return or(and(condition, lower(node.then)), and(not(condition), lower(node.otherwise)));
      }
      case "let":
        return this.condition(node.body, { ...scope, binding: { key: keyOf(node), value: node.value, outer: scope } });
      case "define":
        return this.condition(node.body, { ...scope, hasFunctions: true });
      case "apply": {
        const inner = scopeWithin(node, scope, scope.input ? undefined : this.environment.subject);
        return inner ? this.condition(node.body, inner) : this.asBoolean(node, scope);
      }
      case "in":
        if (node.negated && textOf(node.left) !== undefined) {
          return not(this.asBoolean({ ...node, negated: false }, scope));
        }
    }
    return this.test(node, scope) ?? this.asBoolean(node, scope);
  }

  private asBoolean(node: Node, scope: Scope): Formula {
    const subject = this.subjectOf(node, scope);
    subject.isTestedAsBoolean = true;
    return testOf(subject, standInAt(node.span));
  }

  /** Undefined unless the node tests one thing against literals. */
  private test(node: Node, scope: Scope): Formula | undefined {
    const { span } = node;
    const standIn = standInAt(span);
    const against = (tested: Node, literals: readonly Node[], test: Node): Formula => {
      const subject = this.subjectOf(tested, scope);
      for (const literal of literals) {
        const text = textOf(literal);
        if (literal.type !== "constant") subject.literals.push(new Literal(print(literal)));
        else if (text !== undefined) subject.literals.push(new Literal(text, true));
        else if (literal.value !== null) subject.isTestedAsBoolean = true;
      }
      if (test.type === "range") subject.ranges.push(parseRange(test.range));
      return testOf(subject, test);
    };

    if (node.type === "range") return against(node.subject, [], { ...node, subject: standIn });
    if (node.type === "in") {
      const [list] = resolve(node.right, scope);
      const isWritten = list.type === "list" && list.items.every(isLiteral);
      return isWritten ? against(node.left, list.items, { ...node, left: standIn, right: list }) : undefined;
    }
    if (node.type === "compare") {
      const [[left], [right]] = [resolve(node.left, scope), resolve(node.right, scope)];
      if (isLiteral(left) && isLiteral(right)) {
        const value = attempt(() => new Program({ ...node, left, right }).evaluate());
        return value instanceof KwhenError ? undefined : { type: "constant", value: value === true };
      }
      const literal = [left, right].find(isLiteral);
      // Quoted text that is ordered may be a time, of which there are no witnesses.
      if (!literal || (literal.type === "constant" && !isEquality(node.operator))) return undefined;
      return literal === right
        ? against(node.left, [literal], { ...node, left: standIn, right })
        : against(node.right, [literal], { ...node, left, right: standIn });
    }
    if (node.type !== "call") return undefined;
    const definition = this.environment.functions.get(node.name)!;
    const { input = { type: "current", span }, args } = splitInput(definition, node);
    const range = definition.testsVersion ? textOf(args[0]) : undefined;
    if (range !== undefined) {
      return against(input, [], { type: "range", subject: standIn, range, rangeSpan: span, span });
    }
    if (node.name !== "exists") return undefined;
    const right: Node = { type: "constant", value: null, span };
    return against(input, [], { type: "compare", operator: "!=", left: standIn, right, span });
  }

  /** One spelling for each subject: `.` by its name, and `.a['b']` as `.a.b`. */
  private canonical(node: Node): Node {
    const { subjectName, namesAreFields } = this.vocabulary;
    const { span } = node;
    if (node.type === "current" || node.type === "root") {
      return subjectName ? { type: "name", name: subjectName, span } : { type: "current", span };
    }
    if (node.type === "call") {
      const { input, args } = splitInput(this.environment.functions.get(node.name)!, node);
      const from = input && this.canonical(input);
      return { ...node, input: from?.type === "current" ? undefined : from, args };
    }
    if (node.type === "default") return { ...node, left: this.canonical(node.left) };
    if (node.type !== "path") return node;
    const target = this.canonical(node.target);
    const steps = node.steps.map((step): PathStep => {
      const name = fieldOf(step);
      return name === undefined ? step : { type: "field", name, span };
    });
    const name = namesAreFields && target.type === "current" && steps.length === 1 && fieldOf(steps[0]!);
    return name && this.environment.variables.has(name) ? { type: "name", name, span } : { ...node, target, steps };
  }

  private pathOf(node: Node): string[] | undefined {
    if (node.type === "current") return ["."];
    if (node.type === "name") return this.environment.variables.has(node.name) ? [node.name] : [".", node.name];
    if (node.type === "default") return isLiteral(node.right) ? this.pathOf(node.left) : undefined;
    if (node.type !== "path" || node.target.type !== "current") return undefined;
    const fields = node.steps.map(fieldOf);
    return fields.every((field) => field !== undefined) ? [".", ...fields] : undefined;
  }

  /** `'a' in list` or `list | any(. == 'a')`. */
  private memberOf(node: Node, scope: Scope): SubjectFacts["member"] {
    const [test] = node.type === "call" && node.name === "any" ? node.args : [];
    const isSame = test?.type === "compare" && test.operator === "==" && test.left.type === "current";
    const [list, word] =
      node.type === "in"
        ? [node.right, textOf(node.left)]
        : [node.type === "call" ? node.input : undefined, isSame ? textOf(test.right) : undefined];
    if (!list || word === undefined || list.type === "list") return undefined;
    return { list: print(list), word, words: scope.types.get(list)?.element?.words };
  }

  private subjectOf(written: Node, around: Scope): Subject {
    const [node, scope] = resolve(written, around);
    const spelled = this.canonical(node);
    const label = print(spelled);
    const isBound = dependsOnScope(node, scope);
    return this.subject(isBound ? node : label, () => {
      const path = isBound ? undefined : this.pathOf(spelled);
      // The checker never saw a node that was made here.
      const known = scope.types.get(node) ?? (node.type === "current" ? this.environment.subject : T.boolean);
      // A literal that comes through `if` or `let` is read as whatever it meets.
      const type: Type = ["if", "let", "define", "apply", "numeral", "negate"].includes(node.type) ? T.any : known;
      const isExactlyTyped = ["name", "call", "compare", "in"].includes(spelled.type) && type.kind !== "any";
      const member = isBound ? undefined : this.memberOf(node, scope);
      const isMeasure =
        node.type === "call" ||
        node.type === "path" ||
        node.type === "default" ||
        (node.type === "arithmetic" && node.operator === "/");
      const isOpaque = !path && !member && (isBound || !isMeasure || type.kind === "boolean");
      return { label, type, mayBeNull: type.optional === true || !isExactlyTyped, path, member, isOpaque };
    });
  }
}
