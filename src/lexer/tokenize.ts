import { createToken, Lexer, type ILexerConfig, type IToken, type TokenType } from "chevrotain";
import { stopAtFirst, type OnError } from "../base/diagnostics/collect.js";
import { KwhenError, type Details } from "../base/diagnostics/error.js";
import { lookalikeError } from "../base/diagnostics/lookalikes.js";
import type { Source } from "../base/diagnostics/source.js";

export function symbol(text: string, ...categories: TokenType[]): TokenType {
  return createToken({ name: text, label: text, pattern: text, categories });
}

/** `safeMode` leaves out an index of tokens by first character, which takes longer to make than it saves on rules. */
const SETTINGS: ILexerConfig = {
  positionTracking: "onlyOffset",
  skipValidations: true,
  safeMode: true,
};

/** A character that starts no other token. A quote that is never closed takes the rest of the text with it. */
export const Stray = createToken({ name: "Stray", pattern: /['"][^]*|[^]/, line_breaks: true });

/** The hint for a character that starts no token, and the span that it is about if that is a longer one. */
type HintFor = (source: Source, start: number) => Details;

export function strayError(source: Source, { startOffset: start }: IToken, hintFor: HintFor): KwhenError {
  const character = String.fromCodePoint(source.text.codePointAt(start)!);
  const span = { source, start, end: start + character.length };
  if (`'"`.includes(character)) {
    return new KwhenError("syntax", "this text has no closing quote", { span, hint: `end it with ${character}` });
  }
  const message = `\`${character}\` has no meaning here`;
  return lookalikeError(source, start) ?? new KwhenError("syntax", message, { span, ...hintFor(source, start) });
}

/**
 * Makes a function from source to tokens, which reports the first `Stray`. The lexer is built on first use, since most
 * runs need only one of them.
 */
export function tokenizer(types: TokenType[], hintFor: HintFor): (source: Source, onError?: OnError) => IToken[] {
  let lexer: Lexer | undefined;
  return (source, onError = stopAtFirst) => {
    const { tokens } = (lexer ??= new Lexer([...types, Stray], SETTINGS)).tokenize(source.text);
    const stray = tokens.find(({ tokenType }) => tokenType === Stray);
    if (stray) onError(strayError(source, stray, hintFor));
    return tokens;
  };
}
