import { createToken, Lexer, type TokenType } from "chevrotain";
import { symbol } from "../../lexer/tokenize.js";

const named = (name: string, pattern: RegExp): TokenType => createToken({ name, pattern });

/** Three quotes take line breaks too. */
const quoted = (character: string): string =>
  String.raw`(?:"""(?:${character}|[\r\n])*?"""|'{3}(?:${character}|[\r\n])*?'{3}|"(?:${character})*?"|'(?:${character})*?')`;

export const Text = named(
  "Text",
  new RegExp(`[bB]?(?:[rR]${quoted(String.raw`[^\r\n]`)}|${quoted(String.raw`[^\\\r\n]|\\[^]`)})`),
);
export const Unsigned = named("Unsigned", /(?:0x[\da-fA-F]+|\d+)[uU]/);
export const Numeral = named("Number", /0x[\da-fA-F]+|(?:\d*\.)?\d+(?:[eE][+-]?\d+)?/);
export const Constant = named("Constant", /(?:true|false|null)\b/);
export const Relation = named("Relation", /[=!]=|[<>]=?|in\b/);
export const Name = named("Name", /[A-Za-z_]\w*/);
export const OptionalDot = named("OptionalDot", /\.[ \t\r\n\f]*\?/);
export const Multiplying = named("Multiplying", /[*/%]/);
export const Adding = named("Adding", Lexer.NA);
export const Minus = symbol("-", Adding);
export const Not = symbol("!");
export const And = symbol("&&");
export const Or = symbol("||");
export const Dot = symbol(".");
export const Comma = symbol(",");
export const Colon = symbol(":");
export const Question = symbol("?");
export const OpenParen = symbol("(");
export const CloseParen = symbol(")");
export const OpenBracket = symbol("[");
export const CloseBracket = symbol("]");
export const OpenBrace = symbol("{");
export const CloseBrace = symbol("}");

export const TOKENS: TokenType[] = [
  createToken({ name: "Blank", pattern: /[ \t\r\n\f]+|\/\/[^\n]*/, group: Lexer.SKIPPED }),
  [Text, Unsigned, Numeral, Constant, Relation, Name, OptionalDot, Dot, OpenParen, CloseParen, And, Or, Not, Comma],
  [Colon, Question, OpenBracket, CloseBracket, OpenBrace, CloseBrace, Multiplying, Adding, Minus, symbol("+", Adding)],
].flat();
