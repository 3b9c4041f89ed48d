// Compiles comparisons, `in` and version tests. Most compare with a literal, so those get closures of their own.
import { KwhenError, pointAt } from "../base/diagnostics/error.js";
import { shorten } from "../base/diagnostics/wording.js";
import { isEquality, MIRRORED, orderHolds, type Comparison } from "../base/values/comparison.js";
import { Literal, plain } from "../base/values/literal.js";
import { parseRange } from "../base/values/range.js";
import { isMark } from "../base/values/removed.js";
import type { Node, NodeOf } from "../parser/ast.js";
import { print } from "../parser/print.js";
import type { Careful, CarefulPair, Closures } from "./closures.js";
import { isSpelled, type Code, type NodeCompiler, type Scope } from "./code.js";
import { compare, isIn, literalComparison } from "./compare.js";
import type { Run } from "./frame.js";
import { NULL_HINT, readingSteps, readNumber, readVersion, toSpelledVersion, typeError } from "./kinds.js";
import { narrowingMembership } from "./optimize/list-index.js";
import { highest } from "./optimize/plan.js";

/** A version that may be null stands for a component that may not be installed. */
export function mayBeAbsent(compiler: NodeCompiler, node: Node): boolean {
  const { kind, optional } = compiler.typeOf(node);
  return kind === "version" && optional === true;
}

function isVersion(operand: unknown): boolean {
  return (operand instanceof Literal ? operand.version : readVersion(operand)) !== undefined;
}

/** When null is what went wrong, the error names the path that is missing. */
function blame(error: unknown, whole: Node, side: Node, value: unknown): unknown {
  if (value !== null || !(error instanceof KwhenError) || error.code !== "type") return pointAt(error, whole.span);
  return new KwhenError("type", `\`${shorten(print(side))}\` is null, so it cannot be compared like this`, {
    span: side.span.end > side.span.start ? side.span : whole.span,
    hint: NULL_HINT,
  });
}

/** An annotation's "true" is text, and YAML's unquoted one is not. Calling the two unequal would hide the slip. */
function refuseQuotedBoolean(flag: unknown, text: unknown): void {
  if (typeof flag !== "boolean" || typeof text !== "string" || !/^(?:true|false)$/i.test(text)) return;
  throw typeError(
    `this compares the boolean ${flag} with the text "${text}"`,
    "write both sides with quotes or both without; to take either, write `in [true, 'true']`",
  );
}

/** `test` is the whole rule; the closures only spare it the commonest cases. */
function withShortcuts(
  closures: Closures,
  operator: Comparison,
  { spelling, isQuoted, number }: Literal,
  subject: Run,
  test: Careful<boolean>,
): Run {
  if (isQuoted && isEquality(operator) && !isMark(spelling)) {
    return closures.compareWithWord(subject, spelling, operator === "==", isMark, test);
  }
  if (isQuoted || typeof number !== "number") return closures.pipe(subject, test);
  const [below, equal, above] = [orderHolds(operator, -1), orderHolds(operator, 0), orderHolds(operator, 1)];
  return closures.compareWithNumber(subject, number, below, equal, above, test);
}

const constantLiteral = ({ constant }: Code): Literal | undefined =>
  constant?.value instanceof Literal ? constant.value : undefined;

/** Two texts are equal only if identical, but where a schema says quantity, `8Gi` is `8192Mi`. */
function asAmount(value: unknown): unknown {
  const text = value instanceof Literal && value.isQuoted ? value.spelling : value;
  return (typeof text === "string" ? readNumber(text) : undefined) ?? value;
}

export const isQuantity = (compiler: NodeCompiler, ...nodes: Node[]): boolean =>
  nodes.map((node) => compiler.typeOf(node)).some((type) => type.isQuantity || type.element?.isQuantity);

/** The same code, but text that is a quantity gives its amount, in a list too. */
function byAmount({ run, spelledDepth }: Code): Code {
  return {
    spelledDepth,
    run(current, frame) {
      const value = run(current, frame);
      if (!Array.isArray(value)) return asAmount(value);
      frame.charge(value.length);
      return value.map(asAmount);
    },
  };
}

export function compileComparison(compiler: NodeCompiler, node: NodeOf<"compare">, scope: Scope): Run {
  const operands = [compiler.operand(node.left, scope), compiler.operand(node.right, scope)];
  // Against a written number, text is read as an amount anyway.
  const needsAmounts =
    isEquality(node.operator) && isQuantity(compiler, node.left, node.right) && node.right.type !== "numeral";
  const [left, right] = (needsAmounts ? operands.map(byAmount) : operands) as [Code, Code];
  const literalIsRight = constantLiteral(right) !== undefined;
  const literal = constantLiteral(literalIsRight ? right : left);
  const [side, subject] = literalIsRight ? [node.left, left] : [node.right, right];

  if (literal && !isSpelled(subject)) {
    const operator = literalIsRight ? node.operator : MIRRORED[node.operator];
    const holds = literalComparison(operator, literal);
    const absentFails = mayBeAbsent(compiler, side) && isVersion(literal);
    return withShortcuts(compiler.closures, operator, literal, subject.run, (value, frame) => {
      try {
        refuseQuotedBoolean(value, literal.spelling);
        return value === null && absentFails ? false : holds(value, frame);
      } catch (error) {
        throw blame(error, node, side, value);
      }
    });
  }

  const [leftMayBeAbsent, rightMayBeAbsent] = [mayBeAbsent(compiler, node.left), mayBeAbsent(compiler, node.right)];
  return compiler.closures.binary(left.run, right.run, (a, b, frame) => {
    if ((a === null && leftMayBeAbsent && isVersion(b)) || (b === null && rightMayBeAbsent && isVersion(a))) {
      return false;
    }
    try {
      refuseQuotedBoolean(plain(a), plain(b));
      refuseQuotedBoolean(plain(b), plain(a));
      return compare(node.operator, a, b, frame);
    } catch (error) {
      throw a === null ? blame(error, node, node.left, a) : blame(error, node, node.right, b);
    }
  });
}

export function compileMembership(compiler: NodeCompiler, node: NodeOf<"in">, scope: Scope): Run {
  const { negated } = node;
  const needsAmounts = isQuantity(compiler, node.left, node.right) && compiler.typeOf(node.right).kind === "list";
  const runOf = (side: Node): Run =>
    (needsAmounts ? byAmount(compiler.operand(side, scope)) : compiler.operand(side, scope)).run;
  const item = runOf(node.left);
  const literals = compiler.literalItems(node.right, scope);
  const container = runOf(node.right);
  const words = literals?.every(({ isQuoted }) => isQuoted)
    ? new Set(literals.map(({ spelling }) => spelling))
    : undefined;
  const leftMayBeAbsent = mayBeAbsent(compiler, node.left);
  const staysTheSame =
    !literals && !needsAmounts && highest(compiler.plan.levelsOf(node.right)) < (scope.loopDepth ?? 0);
  const narrow = staysTheSame ? narrowingMembership() : undefined;
  const test: CarefulPair = (value, elements, frame) => {
    if (value === null && leftMayBeAbsent && Array.isArray(elements) && elements.some(isVersion)) return false;
    try {
      return isIn(value, plain(narrow ? narrow(value, elements, frame) : elements), frame) !== negated;
    } catch (error) {
      throw blame(error, node, node.left, value);
    }
  };
  const { closures } = compiler;
  return words
    ? closures.inWords(item, container, words, !negated, isMark, test)
    : closures.binary(item, container, test);
}

export function compileRangeTest(compiler: NodeCompiler, node: NodeOf<"range">, scope: Scope): Run {
  const subject = compiler.operand(node.subject, scope).run;
  const range = parseRange(node.range);
  const absentFails = mayBeAbsent(compiler, node.subject);
  return compiler.closures.pipe(subject, (value, frame) => {
    if (value === null && absentFails) return false;
    try {
      frame.charge(readingSteps(value));
      return range.includes(toSpelledVersion(value));
    } catch (error) {
      throw blame(error, node, node.subject, value);
    }
  });
}
