import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { DEFAULT_LIMITS } from "../../base/diagnostics/limits.js";
import { memoize } from "../../base/values/memo.js";
import { countCodePoints } from "../../base/values/text.js";
import { CelParser } from "./grammar.js";
import { childrenOf, CompileError, type Expression } from "./syntax.js";

/** The server's limits. The whole expression is the first of its levels. */
const MOST_CHARACTERS = 100_000;
const MOST_DEPTH = 250;
const LIMITS = { ...DEFAULT_LIMITS, expressionSize: Infinity, nesting: MOST_DEPTH - 1 };

const tooDeep = (at: number): CompileError => new CompileError("max recursion depth exceeded", at);

/** A chain such as `a + b + c` adds a level for each operator, with no bracket. */
function checkDepth(node: Expression, depth: number): void {
  if (depth > MOST_DEPTH) throw tooDeep(node.at);
  for (const child of childrenOf(node)) checkDepth(child, depth + 1);
}

let parser: CelParser | undefined;

function parseAnew(text: string): Expression {
  const size = countCodePoints(text);
  if (size > MOST_CHARACTERS) {
    throw new CompileError(`expression code point size exceeds limit: size: ${size}, limit ${MOST_CHARACTERS}`, 0);
  }
  const tree = attempt(() => (parser ??= new CelParser()).parse({ name: "<input>", text }, LIMITS));
  if (tree instanceof KwhenError) {
    const at = tree.span?.start ?? 0;
    throw tree.code === "limit" ? tooDeep(at) : new CompileError(`Syntax error: ${tree.message}`, at, tree.hint);
  }
  checkDepth(tree, 0);
  return tree;
}

/** Generators repeat a type's rules wherever the type is used, and again in each version. */
const sharedTreeOf = memoize(512, parseAnew);

/** A literal's value, which may be of a class, is not copied. */
function copyTree<Part>(part: Part): Part {
  if (Array.isArray(part)) return part.map(copyTree) as Part;
  if (part?.constructor !== Object) return part;
  const copy = { ...part };
  for (const key in copy) copy[key] = copyTree(copy[key]);
  return copy;
}

/** The tree is the caller's own, as the checker writes into it. */
export const parse = (text: string): Expression => copyTree(sharedTreeOf(text));

/** Text that is the same for expressions that differ only in their blanks, comments, quotes and needless brackets. */
export function meaningOf(text: string): string {
  const essence = (key: string, value: unknown): unknown =>
    ["at", "dotAt", "written"].includes(key) ? undefined : typeof value === "bigint" ? [String(value)] : value;
  try {
    return JSON.stringify(sharedTreeOf(text), essence);
  } catch (error) {
    if (error instanceof CompileError) return text;
    throw error;
  }
}
