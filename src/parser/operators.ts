import { joinSpans, type Span } from "../base/diagnostics/source.js";
import type { Comparison } from "../base/values/comparison.js";
import type { ArithmeticOperator, Node } from "./ast.js";

/** One of a run of operands, with the operator before it. Its span takes in any parentheses. */
export interface Term {
  readonly operator: string;
  readonly node: Node;
  readonly span: Span;
}

const SYNONYMS: Record<string, string> = { "=": "==", "===": "==", "!==": "!=", "&&": "and", "||": "or" };

export function toComparison(written: string): Comparison {
  return (SYNONYMS[written] ?? written) as Comparison;
}

/** Tightest first. The grammar reads a flat run, which takes fewer rules and less of the stack. */
const LEVELS = [["*", "/"], ["+", "-"], ["??"], ["and"], ["or"]];

function join(group: readonly Term[]): Term {
  const first = group[0]!;
  const operator = group[1]?.operator;
  if (operator === "and" || operator === "or") {
    const span = joinSpans(first.span, group.at(-1)!.span);
    return { ...first, span, node: { type: "logic", operator, operands: group.map(({ node }) => node), span } };
  }
  return group.reduce((left, right) => {
    const sides = { left: left.node, right: right.node, span: joinSpans(left.span, right.span) };
    const node: Node =
      right.operator === "??"
        ? { type: "default", ...sides }
        : { type: "arithmetic", operator: right.operator as ArithmeticOperator, ...sides };
    return { operator: left.operator, node, span: node.span };
  });
}

/** Builds the tree of a run of operands by precedence. The first term's operator is ignored. */
export function applyPrecedence(run: readonly Term[]): Node {
  if (run.length === 1) return run[0]!.node;
  let terms = run.map((term) => ({ ...term, operator: SYNONYMS[term.operator] ?? term.operator }));
  for (const level of LEVELS) {
    const groups: Term[][] = [];
    for (const term of terms) {
      if (groups.length > 0 && level.includes(term.operator)) groups.at(-1)!.push(term);
      else groups.push([term]);
    }
    terms = groups.map(join);
  }
  return terms[0]!.node;
}
