import { findWord, spanText, type Source, type Span } from "../base/diagnostics/source.js";
import { didYouMean, suggest } from "../base/diagnostics/suggest.js";
import { counted, quote, withArticle } from "../base/diagnostics/wording.js";
import type { Node, NodeOf } from "../parser/ast.js";
import { hintForJqFunction } from "../parser/habits.js";
import { expectEqual } from "./check-comparison.js";
import { implicitInput, matchArguments, signature, splitInput, type Parameter, type TypedCall } from "./define.js";
import { isOtherThan, parameterNamed, typeWithin } from "./named-types.js";
import { maybeSpelled, withName, type NodeChecker, type TypeScope } from "./node-checker.js";
import { describeOrigin } from "./slips.js";
import { elementOf, T, toType, type Type } from "./types.js";
import { union } from "./union.js";

/** A literal's text as a source, so that an error inside it points at the very character. */
export function literalSource({ span }: Node, text: string): Source {
  const at = spanText(span).indexOf(text);
  const origin = (start: number, end: number): Span =>
    at < 0 ? span : { source: span.source, start: span.start + at + start, end: span.start + at + end };
  return { name: span.source.name, text, origin };
}

function checkArgument(
  checker: NodeChecker,
  node: Node,
  parameter: Parameter,
  user: string,
  scope: TypeScope,
  input: Type,
): Type {
  if (parameter.perElement) {
    const inner = { ...scope, current: elementOf(input) };
    return parameter.perElement === "condition" ? checker.condition(node, inner) : checker.typeOf(node, inner);
  }
  const type = checker.typeOf(node, scope);
  const reported = checker.diagnostics.length;
  if (!(parameter.keepsSpelling && maybeSpelled(type))) checker.expectKinds(node, type, parameter.kinds, user);
  if (node.type === "constant" && typeof node.value === "string" && checker.diagnostics.length === reported) {
    const text = node.value;
    checker.reportThrown(node.span, () => parameter.convert(text, checker.budget, literalSource(node, text)));
  }
  return type;
}

export function checkCall(checker: NodeChecker, node: NodeOf<"call">, scope: TypeScope): Type {
  const { functions } = checker.environment;
  const definition = functions.get(node.name);
  const { input, args } = definition ? splitInput(definition, node) : node;
  const matched = definition && matchArguments(definition, args);
  if (!definition || !matched) {
    if (input) checker.typeOf(input, scope);
    for (const arg of args) checker.typeOf(arg, { ...scope, current: T.any });
    if (definition) {
      const hint = `write \`${definition.input ? "value | " : ""}${signature(definition)}\``;
      return checker.report(
        "type",
        `\`${node.name}\` cannot take ${counted(args.length, "argument")}`,
        node.span,
        hint,
      );
    }
    const hint =
      (checker.defined.get(node.name) === false
        ? "a function sees only what was named before it, and not itself"
        : undefined) ??
      hintForJqFunction(node) ??
      didYouMean(node.name, checker.functionNames()) ??
      "`kwhen repl` lists the functions under `:help`";
    return checker.report("unknown-function", `there is no function called \`${node.name}\``, node.nameSpan, hint);
  }

  const user = `\`${node.name}\``;
  let inputType: Type = T.any;
  if (definition.input)
    inputType = checkArgument(checker, input ?? implicitInput(node), definition.input, user, scope, T.any);
  else if (input) checker.typeOf(input, scope);
  const argumentTypes = (definition.params ?? []).flatMap(([, parameter], index) =>
    matched[index] ? checkArgument(checker, matched[index], parameter, user, scope, inputType) : [],
  );
  const { returns } = definition;
  if (typeof returns !== "function") return toType(returns);
  return returns(
    inputType,
    argumentTypes,
    typedCall(
      checker,
      node,
      matched.flatMap((arg) => arg ?? []),
    ),
  );
}

function typedCall(checker: NodeChecker, { nameSpan }: NodeOf<"call">, args: readonly Node[]): TypedCall {
  const { kinds } = checker.environment;
  const literalsOf = (index = -1): readonly string[] | undefined =>
    args[index] && checker.types.get(args[index])!.literals;
  const typeOfKind = (name: string, namespace: string | undefined, { span }: Node): Type => {
    const type = kinds.typeOf(name, namespace);
    const near = !type && kinds.nearKind(name);
    // It may be a custom kind, whose CRD is not at hand.
    if (near)
      checker.report("unknown-name", `no kind called ${quote(name)} is known`, span, suggest(name, near), "warning");
    return type ?? T.map();
  };
  return {
    kinds,
    refuse: (message, hint) => checker.report("type", message, nameSpan, hint),
    typeOfKind: (kind, namespace) =>
      union(literalsOf(kind)?.map((name) => typeOfKind(name, literalsOf(namespace)?.[0], args[kind]!)) ?? [T.map()]),
    field: (type, name, index = -1) =>
      checker.field(type, name, args[index] ? (findWord(args[index].span, name) ?? args[index].span) : nameSpan),
    expectEqual: (type, index) => void expectEqual(checker, type, args[index]!, checker.types.get(args[index]!)!),
  };
}

export function checkApply(checker: NodeChecker, node: NodeOf<"apply">, scope: TypeScope): Type {
  const { kinds } = checker.environment;
  const user = `\`${node.name}\``;
  const pass = (given: Node, typeName: string | undefined): Type => {
    if (!typeName) return checker.typeOf(given, scope);
    const type = checkArgument(checker, given, parameterNamed(typeName), user, scope, T.any);
    if (isOtherThan(typeName, type, kinds)) {
      checker.report(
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
  const outer = checker.outermostCall;
  checker.outermostCall ??= node;
  const type = checker.typeOf(node.body, { ...inner, current });
  checker.outermostCall = outer;
  return type;
}
