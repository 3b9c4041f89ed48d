import { setOwn, type DataMap } from "../../base/values/data.js";
import type { Documents } from "../../eval/documents.js";
import { Program, type CompileOptions } from "../../eval/program.js";
import { declarationsOf, type Type } from "../../eval/types.js";
import { Schemas } from "../../kubernetes/schemas.js";
import { isLiteral, mentions, type Node } from "../../parser/ast.js";

/** The names that last for a session: those of `--var`, and of each `let` that has no body. */
export class Bindings {
  readonly values: DataMap;
  /** A value has lost the spelling of `1.30` or `5m`, so a name for a literal stays a `let` in each expression. */
  private readonly literals = new Map<string, Node>();

  private readonly types = new Map<string, Type>();
  private readonly input: unknown;
  private readonly kinds: Schemas;

  constructor(values: DataMap, input: unknown, documents: Documents | undefined) {
    this.values = { ...values };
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

  /** The program takes `values` as its variables. This may read the documents, so call it inside `withDocuments`. */
  compile(tree: Node, functions?: CompileOptions["functions"]): Program {
    const { kinds, values, types } = this;
    let body = tree;
    for (const [name, value] of this.literals) {
      if (mentions(tree, name)) body = { type: "let", name, value, body, span: tree.span };
    }
    const variables = { ...declarationsOf(values), ...Object.fromEntries(types) };
    return new Program(body, { variables, subject: kinds.ofData(this.input), kinds, functions });
  }
}
