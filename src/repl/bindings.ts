import type { Limits } from "../base/diagnostics/limits.js";
import { setOwn, type DataMap } from "../base/values/data.js";
import type { Documents } from "../eval/documents.js";
import { NO_OWN_FUNCTIONS, type OwnFunctions } from "../eval/own-functions.js";
import { Program, type CompileOptions } from "../eval/program.js";
import { declarationsOf, T, type Type } from "../eval/types.js";
import { Schemas } from "../kubernetes/schemas.js";
import { children, isLiteral, mentions, type Node, type NodeOf } from "../parser/ast.js";

/** What the session's expressions read, and may call. */
export interface Context {
  /** Undefined if no file was named. */
  readonly input: unknown;
  readonly documents: Documents | undefined;
  /** Those of the libraries. */
  readonly functions?: OwnFunctions;
}

/** The names that last for a session: those of `--var`, and of each `let` that has no body. */
export class Bindings {
  readonly values: DataMap;
  library = NO_OWN_FUNCTIONS;
  /** A value has lost the spelling of `1.30` or `5m`, so a name for a literal stays a `let` in each expression. */
  private readonly literals = new Map<string, Node>();
  /** In the order that they were named. */
  private readonly defined: NodeOf<"define">[] = [];
  private readonly types = new Map<string, Type>();
  private readonly limits: Limits;
  private input: unknown;
  private kinds!: Schemas;

  constructor(values: DataMap, context: Context, limits: Limits) {
    this.values = { ...values };
    this.limits = limits;
    this.use(context);
  }

  use({ input, documents, functions = NO_OWN_FUNCTIONS }: Context): void {
    this.library = functions;
    this.input = input;
    this.kinds = Schemas.around(input, documents);
  }

  bind(name: string, tree: Node, value: unknown, type: Type): void {
    const written = (tree.type === "name" && this.literals.get(tree.name)) || tree;
    if (written.type === "list" ? written.items.every(isLiteral) : isLiteral(written)) this.literals.set(name, written);
    else this.literals.delete(name);
    this.types.set(name, type);
    setOwn(this.values, name, value);
  }

  /** The function keeps what its names stand for now, whatever they are given later. */
  define(definition: NodeOf<"define">): void {
    let { value: body } = definition;
    const { span, parameters } = definition;
    for (const name of Object.keys(this.values)) {
      if (!mentions(body, name) || parameters.some((parameter) => parameter.name === name)) continue;
      const kept = `${name} (${this.defined.length})`;
      Object.defineProperty(this.values, kept, { value: this.values[name] });
      this.types.set(kept, this.types.get(name) ?? T.any);
      body = { type: "let", name, value: this.literals.get(name) ?? { type: "name", name: kept, span }, body, span };
    }
    this.defined.push({ ...definition, value: body });
  }

  /** Of the libraries and of the session. */
  get functionNames(): string[] {
    return [...this.library.keys(), ...this.defined.map(({ name }) => name)];
  }

  /** The tree inside the session's literals and functions: those that it uses, or all the functions. */
  around(tree: Node, takesAll = false): Node {
    let body = tree;
    for (const [name, value] of this.literals) {
      if (mentions(tree, name)) body = { type: "let", name, value, body, span: tree.span };
    }
    for (const definition of this.defined.toReversed()) {
      if (takesAll || calls(body, definition.name)) body = { ...definition, body, span: tree.span };
    }
    return body;
  }

  /** A program with these takes `values` as its variables. This may read the documents. */
  options(): CompileOptions {
    const { kinds, values, types, library, limits } = this;
    const variables = { ...declarationsOf(values), ...Object.fromEntries(types) };
    return { variables, subject: kinds.ofData(this.input), kinds, ownFunctions: () => library, limits };
  }

  /** Call it inside `withDocuments`. */
  compile(tree: Node): Program {
    return new Program(this.around(tree), this.options());
  }
}

function calls(tree: Node, name: string): boolean {
  return (
    ((tree.type === "call" || tree.type === "name") && tree.name === name) ||
    children(tree).some((child) => calls(child, name))
  );
}
