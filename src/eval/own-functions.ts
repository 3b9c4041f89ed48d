// Functions that are written in the language. Each call gets a copy of the body, so that types, the spellings of
// literals, proofs and explanations reach inside with no rules of their own.
import { diagnostic, type Diagnostic } from "../base/diagnostics/error.js";
import { limitError, type Limits } from "../base/diagnostics/limits.js";
import { locate, type Span } from "../base/diagnostics/source.js";
import { counted } from "../base/diagnostics/wording.js";
import { children, mapChildren, type Named, type Node, type NodeOf, type Signature } from "../parser/ast.js";
import { LEVELS_PER_NESTING } from "../parser/parse.js";
import { withArgumentAsInput } from "./define.js";

export interface OwnFunction extends Signature {
  readonly name: string;
  readonly doc?: string;
  body(): Node;
}

/** Those of the libraries, by name. */
export type OwnFunctions = ReadonlyMap<string, OwnFunction>;

export const NO_OWN_FUNCTIONS: OwnFunctions = new Map();

/** The key of a bare name in a library's function, which is a field of `.` whatever its caller has named. */
export const FIELD_KEY = ".";

/** `Pod | pullsFrom(registry: text)` */
export function ownUsage({ name, inputType, parameters }: Omit<OwnFunction, "body">): string {
  const list = parameters.map((parameter) => parameter.name + (parameter.type ? `: ${parameter.type}` : ""));
  return `${inputType ? `${inputType} | ` : ""}${name}(${list.join(", ")})`;
}

/** What an error inside a body ends with. */
export function describeCall({ name, nameSpan }: NodeOf<"apply">): string {
  const { file, line, column } = locate(nameSpan);
  return `(in \`${name}\`, called at ${file}:${line}:${column})`;
}

/** What a place in a rule sees. */
interface Scope {
  readonly value?: Required<Named>;
  readonly function?: OwnFunction;
  readonly outer?: Scope;
}

const IN_RULE: Scope = {};
const IN_LIBRARY: Scope = {};

/** The innermost scope that passes the test, or else the outermost. */
function find(scope: Scope, test: (scope: Scope) => boolean): Scope {
  while (scope.outer && !test(scope)) scope = scope.outer;
  return scope;
}

class Inliner {
  readonly diagnostics: Diagnostic[] = [];
  private readonly library: OwnFunctions;
  private readonly limits: Limits;
  private readonly whole: Span;
  /** Those whose bodies are being copied. */
  private readonly open: OwnFunction[] = [];
  private nodes = 0;
  private depth = 0;

  constructor(library: OwnFunctions, limits: Limits, whole: Span) {
    this.library = library;
    this.limits = limits;
    this.whole = whole;
  }

  copy(node: Node, scope: Scope): Node {
    const { limits, whole } = this;
    if (++this.nodes > limits.expressionSize * 2) {
      throw limitError(limits, "expressionSize", "with its functions written out, the expression is too long", whole);
    }
    if (++this.depth > limits.nesting * LEVELS_PER_NESTING) {
      throw limitError(limits, "nesting", "the functions call each other too deep", whole);
    }
    const copied = this.copyOf(node, scope);
    this.depth--;
    return copied;
  }

  private copyOf(node: Node, scope: Scope): Node {
    if (node.type === "name") {
      const found = find(scope, ({ value }) => value?.name === node.name);
      return { ...node, key: found === IN_LIBRARY ? FIELD_KEY : found.value?.key };
    }
    if (node.type === "let") {
      const [[named], inner] = this.withNames([node], scope);
      return { ...node, key: named!.key, value: this.copy(node.value, scope), body: this.copy(node.body, inner) };
    }
    if (node.type === "define") {
      const [parameters, inner] = this.withNames(node.parameters, scope);
      const defined = { name: node.name, parameters: node.parameters, body: () => node.value };
      const value = this.copy(node.value, inner);
      return { ...node, parameters, value, body: this.copy(node.body, { function: defined, outer: scope }) };
    }
    const copied = mapChildren(node, (child) => this.copy(child, scope));
    if (copied.type !== "call") return copied;
    const found = find(scope, (one) => one.function?.name === copied.name);
    const called = found.function ?? this.library.get(copied.name);
    return called ? this.apply(copied, called, found.outer ?? IN_LIBRARY) : copied;
  }

  private withNames<Given extends Named>(names: readonly Given[], scope: Scope): [(Given & Required<Named>)[], Scope] {
    const keyed = names.map((named) => ({ ...named, key: `${named.name} ${this.nodes}` }));
    return [keyed, keyed.reduce<Scope>((outer, value) => ({ value, outer }), scope)];
  }

  private refuse(code: string, message: string, span: Span, hint: string): Node {
    this.diagnostics.push(diagnostic("error", code, message, { span, hint }));
    return { type: "missing", span };
  }

  private apply(call: NodeOf<"call">, called: OwnFunction, around: Scope): Node {
    const { name, span } = call;
    if (this.open.includes(called)) {
      const between = this.open.slice(this.open.indexOf(called) + 1).map((one) => `\`${one.name}\``);
      const message = `\`${name}\` calls itself${between.length > 0 ? `, through ${between.join(" and ")}` : ""}`;
      return this.refuse(
        "circle",
        message,
        call.nameSpan,
        "every rule must end: go through a list with `map` or `all`",
      );
    }
    const { input, args } = called.parameters.length === 0 ? withArgumentAsInput(call) : call;
    if (args.length !== called.parameters.length) {
      const message = `\`${name}\` cannot take ${counted(args.length, "argument")}`;
      return this.refuse("type", message, span, `write \`${ownUsage(called)}\``);
    }
    const [parameters, inner] = this.withNames(called.parameters, around);
    this.open.push(called);
    const body = this.copy(called.body(), inner);
    this.open.pop();
    return { ...call, type: "apply", input, args, inputType: called.inputType, parameters, body };
  }
}

function hasCalls(node: Node, library: OwnFunctions): boolean {
  const isOwn = node.type === "define" || (node.type === "call" && library.has(node.name));
  return isOwn || children(node).some((child) => hasCalls(child, library));
}

/** The tree with an `apply` for each such call. It throws only past a limit. */
export function inlineCalls(
  tree: Node,
  library: OwnFunctions,
  limits: Limits,
): { tree: Node; diagnostics: Diagnostic[] } {
  if (!hasCalls(tree, library)) return { tree, diagnostics: [] };
  const inliner = new Inliner(library, limits, tree.span);
  return { tree: inliner.copy(tree, IN_RULE), diagnostics: inliner.diagnostics };
}
