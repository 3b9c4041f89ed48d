import { setOwn, type DataMap } from "../../base/values/data.js";
import { Program, type CompileOptions } from "../../eval/program.js";
import { declarationsOf } from "../../eval/types.js";
import { isLiteral, mentions, type Node } from "../../parser/ast.js";

/** The names that last for a session: those of `--var`, and of each `let` that has no body. */
export class Bindings {
  readonly values: DataMap;
  /** A value has lost the spelling of `1.30` or `5m`, so a name for a literal stays a `let` in each expression. */
  private readonly literals = new Map<string, Node>();

  constructor(values: DataMap) {
    this.values = { ...values };
  }

  bind(name: string, tree: Node, value: unknown): void {
    const written = (tree.type === "name" && this.literals.get(tree.name)) || tree;
    if (written.type === "list" ? written.items.every(isLiteral) : isLiteral(written)) this.literals.set(name, written);
    else this.literals.delete(name);
    setOwn(this.values, name, value);
  }

  /** The program takes `values` as its variables. */
  compile(tree: Node, functions?: CompileOptions["functions"]): Program {
    let body = tree;
    for (const [name, value] of this.literals) {
      if (mentions(tree, name)) body = { type: "let", name, value, body, span: tree.span };
    }
    return new Program(body, { variables: declarationsOf(this.values), functions });
  }
}
