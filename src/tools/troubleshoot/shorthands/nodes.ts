import type { Span } from "../../../base/diagnostics/source.js";
import type { ArithmeticOperator, Node } from "../../../parser/ast.js";
import { toComparison } from "../../../parser/operators.js";

/** A stretch of a condition. */
export interface Piece {
  readonly text: string;
  readonly span: Span;
}

/** What the user wrote, with its own span, or what the shorthand only implies. */
type Written = Piece | string;

const textOf = (written: Written): string => (typeof written === "string" ? written : written.text);

/** Builds the language's nodes for a shorthand. A node that nobody wrote has the span of the whole condition. */
export class NodeMaker {
  readonly span: Span;

  constructor(span: Span) {
    this.span = span;
  }

  private spanOf(written: Written): Span {
    return typeof written === "string" ? this.span : written.span;
  }

  /** The subject, or inside a call's argument the element. */
  current(): Node {
    return { type: "current", span: this.span };
  }

  /** `name` is given where it differs from what was written, as in case. */
  name(written: Written, name = textOf(written)): Node {
    return { type: "name", name, span: this.spanOf(written) };
  }

  text(written: Written, value = textOf(written)): Node {
    return { type: "constant", value, span: this.spanOf(written) };
  }

  constant(value: boolean | null): Node {
    return { type: "constant", value, span: this.span };
  }

  numeral(written: Written, spelling = textOf(written)): Node {
    const span = this.spanOf(written);
    const operand: Node = { type: "numeral", spelling: spelling.replace(/^[+-]/, "").replace(/^\./, "0."), span };
    return spelling.startsWith("-") ? { type: "negate", operand, span } : operand;
  }

  list(items: readonly Node[]): Node {
    return { type: "list", items, span: this.span };
  }

  path(target: Node, ...names: Written[]): Node {
    const steps = names.map((name) => ({ type: "field", name: textOf(name), span: this.spanOf(name) }) as const);
    return { type: "path", target, steps, span: this.span };
  }

  call(name: string, input: Node | undefined, ...args: Node[]): Node {
    return { type: "call", name, nameSpan: this.span, input, args, span: this.span };
  }

  /** Takes every spelling of an operator that Troubleshoot has. */
  compare(left: Node, written: Written, right: Node): Node {
    const operator = toComparison(textOf(written).replace("<>", "!="));
    return { type: "compare", operator, left, right, span: this.span };
  }

  /** Whether some element of a list compares so. */
  anyIs(list: Node, operator: Written, right: Node): Node {
    return this.call("any", list, this.compare(this.current(), operator, right));
  }

  arithmetic(left: Node, operator: ArithmeticOperator, right: Node): Node {
    return { type: "arithmetic", operator, left, right, span: this.span };
  }

  exists(value: Node): Node {
    return this.compare(value, "!=", this.constant(null));
  }

  isIn(left: Node, right: Node, negated = false): Node {
    return { type: "in", negated, left, right, span: this.span };
  }

  not(operand: Node): Node {
    return { type: "not", operand, span: this.span };
  }

  and(...operands: Node[]): Node {
    return operands.length === 1 ? operands[0]! : { type: "logic", operator: "and", operands, span: this.span };
  }

  or(...operands: Node[]): Node {
    return operands.length === 1 ? operands[0]! : { type: "logic", operator: "or", operands, span: this.span };
  }
}
