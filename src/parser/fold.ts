import { createTokenInstance, type IToken, type TokenType } from "chevrotain";
import type { Source } from "../base/diagnostics/source.js";

/** How a grammar nests. */
export interface Brackets {
  readonly opening: readonly TokenType[];
  readonly closing: readonly TokenType[];
  /** Between brackets, a whole expression may start after one of these. */
  readonly separators: readonly TokenType[];
  /** A token that is a whole expression. The grammar takes its `payload`, if it has one, as that expression's tree. */
  readonly standIn: TokenType;
}

const LEVELS_AT_A_TIME = 16;

/**
 * Chevrotain takes up to 70 stack frames for a level of brackets, which would fill the stack before the nesting limit.
 * So at every 16th level an expression is parsed ahead, innermost first, and one token that carries its tree takes the
 * place of its own.
 */
export function foldDeepExpressions(
  source: Source,
  tokens: readonly IToken[],
  { opening, closing, separators, standIn }: Brackets,
  parse: (tokens: IToken[], depth: number) => unknown,
  enter: (bracket: IToken, depth: number) => void,
): IToken[] {
  const folded: IToken[] = [];
  /** For each open bracket, where in `folded` its latest item starts. */
  const starts: number[] = [];

  const endItem = (): void => {
    const depth = starts.length;
    const start = starts.pop()!;
    const item = depth % LEVELS_AT_A_TIME === 0 ? folded.slice(start) : [];
    // One without brackets may be no expression (a map's key, or `*`), and is not deep.
    if (!item.some(({ tokenType }) => opening.includes(tokenType))) return;
    const [from, to] = [item[0]!.startOffset, item.at(-1)!.startOffset + item.at(-1)!.image.length];
    const token = createTokenInstance(standIn, source.text.slice(from, to), from, NaN, NaN, NaN, NaN, NaN);
    folded.splice(start, item.length, { ...token, payload: parse(item, depth) });
  };

  for (const token of tokens) {
    const isOpening = opening.includes(token.tokenType);
    const isSeparator = starts.length > 0 && separators.includes(token.tokenType);
    if (isSeparator || (starts.length > 0 && closing.includes(token.tokenType))) endItem();
    folded.push(token);
    if (isOpening || isSeparator) starts.push(folded.length);
    if (isOpening) enter(token, starts.length);
  }
  while (starts.length > 0) endItem();
  return folded;
}
