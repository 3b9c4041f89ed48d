import { createToken, Lexer, type ILexerConfig, type IToken, type TokenType } from "chevrotain";
import { KwhenError } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";

export function symbol(text: string, ...categories: TokenType[]): TokenType {
  return createToken({ name: text, label: text, pattern: text, categories });
}

/** `safeMode` leaves out an index of tokens by first character, which takes longer to make than it saves on rules. */
const SETTINGS: ILexerConfig = {
  positionTracking: "onlyOffset",
  skipValidations: true,
  recoveryEnabled: false,
  safeMode: true,
};

/** Makes a function from source to tokens. The lexer is built on first use, since most runs need only one of them. */
export function tokenizer(
  types: TokenType[],
  hintFor: (rest: string) => string | undefined,
): (source: Source) => IToken[] {
  let lexer: Lexer | undefined;
  return (source) => {
    lexer ??= new Lexer(types, SETTINGS);
    const { tokens, errors } = lexer.tokenize(source.text);
    const start = errors[0]?.offset;
    if (start === undefined) return tokens;
    const rest = source.text.slice(start);
    const character = String.fromCodePoint(rest.codePointAt(0)!);
    const span = { source, start, end: start + character.length };
    throw `'"`.includes(character)
      ? new KwhenError("syntax", "this text has no closing quote", { span, hint: `end it with ${character}` })
      : new KwhenError("syntax", `\`${character}\` has no meaning here`, { span, hint: hintFor(rest) });
  };
}
