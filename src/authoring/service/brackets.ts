// What the tokens of half-typed text show, where the parser would skip them.
import { CLOSING_BRACKETS, Comma, DotBracket, OpenBrace, OpenBracket, OpenParen } from "../../lexer/tokens.js";
import { tokenize } from "../../parser/grammar.js";

export const tokensOf = (text: string): ReturnType<typeof tokenize> => tokenize({ name: "", text }, () => {});

export interface Unclosed {
  readonly bracket: string;
  /** The word before it, which for a parenthesis may name a function. */
  readonly word: string;
  commas: number;
}

/** Those that are still open at the end, outermost first. */
export function openBrackets(text: string): Unclosed[] {
  const open: Unclosed[] = [];
  let word = "";
  for (const { tokenType, image } of tokensOf(text)) {
    if ([OpenParen, OpenBracket, DotBracket, OpenBrace].includes(tokenType))
      open.push({ bracket: image.at(-1)!, word, commas: 0 });
    else if (CLOSING_BRACKETS.includes(tokenType)) open.pop();
    else if (tokenType === Comma && open.length > 0) open.at(-1)!.commas++;
    word = image.replace(/^\./, "");
  }
  return open;
}
