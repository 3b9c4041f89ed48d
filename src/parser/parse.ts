import { collectErrors, stopAtFirst } from "../base/diagnostics/collect.js";
import { pointAt, type Diagnostic } from "../base/diagnostics/error.js";
import { DEFAULT_LIMITS, limitError, overflowAsLimit, type Limits } from "../base/diagnostics/limits.js";
import { wholeSpan, type Source } from "../base/diagnostics/source.js";
import { RESERVED_WORDS } from "../lexer/tokens.js";
import { children, type Node } from "./ast.js";
import { continueComparisons } from "./continued.js";
import { ExpressionParser } from "./grammar.js";

/** A chain such as `a + b + c` adds a level for each operator, so a tree may be this much deeper than its brackets. */
export const LEVELS_PER_NESTING = 5;

/** Everything after the parser recurses over the tree, and a continued comparison repeats its left side. */
function checkSize(root: Node, limits: Limits): void {
  let nodes = 0;
  const visit = (node: Node, depth: number): void => {
    if (depth > limits.nesting * LEVELS_PER_NESTING) {
      throw limitError(limits, "nesting", "the chain of operators is too long", root.span);
    }
    if (++nodes > limits.expressionSize * 2) {
      throw limitError(limits, "expressionSize", "the continued comparisons repeat too much", root.span);
    }
    for (const child of children(node)) visit(child, depth + 1);
  };
  visit(root, 0);
}

let parser: ExpressionParser | undefined;

/** Throws the first error, unless `onError` lets it go on. */
export function parse(source: Source, limits: Limits = DEFAULT_LIMITS, onError = stopAtFirst): Node {
  try {
    const root = (parser ??= new ExpressionParser()).parse(source, limits, onError);
    continueComparisons(root, onError);
    checkSize(root, limits);
    return root;
  } catch (error) {
    throw pointAt(overflowAsLimit(error, limits, "nesting"), wholeSpan(source));
  }
}

/** Never throws. With a diagnostic, the tree has what did parse and a placeholder; past a limit, only a placeholder. */
export function parseLeniently(source: Source, limits = DEFAULT_LIMITS): { tree: Node; diagnostics: Diagnostic[] } {
  let tree: Node = { type: "missing", span: wholeSpan(source) };
  const diagnostics = collectErrors((onError) => (tree = parse(source, limits, onError)));
  return { tree, diagnostics };
}

/** Whether it can stand as a bare name. */
export function isName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text) && !RESERVED_WORDS.includes(text);
}
