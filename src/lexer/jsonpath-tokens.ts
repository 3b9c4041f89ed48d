import { createToken, Lexer, type TokenType } from "chevrotain";
import { symbol } from "./tokenize.js";

const NAME = String.raw`[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*`;

// RFC 9535 allows no blank after a dot or before a function's parenthesis, so those are inside the tokens.
export const Length = symbol(".length()");
export const Member = createToken({ name: "Member", pattern: new RegExp(String.raw`\.\.?(?:\*|${NAME})`) });
export const OpenSelectors = createToken({ name: "OpenSelectors", pattern: /\.{0,2}\[/ });
/** Without a bound, a long word with no parenthesis would be read again from each of its letters. */
export const OpenCall = createToken({ name: "OpenCall", pattern: /[a-z][a-z\d_]{0,99}\(/ });
export const Constant = createToken({ name: "Constant", pattern: /true|false|null/ });
export const Numeral = createToken({ name: "Number", pattern: /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/ });
export const Text = createToken({ name: "String", pattern: /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/ });
export const Comparison = createToken({ name: "Comparison", pattern: /[=!]=|[<>]=?/ });
export const Root = symbol("$");
export const Current = symbol("@");
export const CloseBracket = symbol("]");
export const OpenParen = symbol("(");
export const CloseParen = symbol(")");
export const Star = symbol("*");
export const Question = symbol("?");
export const Colon = symbol(":");
export const Comma = symbol(",");
export const And = symbol("&&");
export const Or = symbol("||");
export const Not = symbol("!");

export const TOKENS: TokenType[] = [
  createToken({ name: "Blank", pattern: /[ \t\r\n]+/, group: Lexer.SKIPPED }),
  [Length, Member, OpenSelectors, OpenCall, Constant, Numeral, Text, Comparison],
  [Root, Current, CloseBracket, OpenParen, CloseParen, Star, Question, Colon, Comma, And, Or, Not],
].flat();
