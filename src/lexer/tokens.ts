import { createToken, Lexer, type IToken, type TokenType } from "chevrotain";
import { perObject } from "../base/values/memo.js";
import { BARE_RANGE } from "../base/values/range.js";
import { matchAt } from "../base/values/text.js";
import { contextual, symbol } from "./tokenize.js";

const category = (name: string): TokenType => createToken({ name, pattern: Lexer.NA });

/** A name or a keyword: either may be a map's key. */
export const Word = category("Word");
export const LogicOperator = category("LogicOperator");
export const ComparisonOperator = category("ComparisonOperator");
export const ArithmeticOperator = category("ArithmeticOperator");
export const NotOperator = category("NotOperator");
export const Constant = category("Constant");

export const Name = createToken({ name: "Name", pattern: /[A-Za-z_]\w*/, categories: Word });

function keyword(word: string, ...categories: TokenType[]): TokenType {
  return createToken({ name: word, label: word, pattern: word, longer_alt: Name, categories: [Word, ...categories] });
}

export const Let = keyword("let");
export const If = keyword("if");
export const Then = keyword("then");
export const Else = keyword("else");
export const In = keyword("in");
export const Not = keyword("not", NotOperator);
const KEYWORDS = [Let, If, Then, Else, In, Not, keyword("and", LogicOperator), keyword("or", LogicOperator)];
const CONSTANTS = ["true", "false", "null"].map((word) => keyword(word, Constant));

export const RESERVED_WORDS: readonly string[] = [...KEYWORDS, ...CONSTANTS].map(({ name }) => name);

export const Method = createToken({ name: "Method", pattern: /\.[A-Za-z_]\w*(?=\()/ });
export const Field = createToken({ name: "Field", pattern: /\.[A-Za-z_]\w*(?:-\w+)*/ });
export const Text = createToken({ name: "Text", pattern: /'(?:[^']|'')*'(?!')|"(?:[^"\\]|\\[^(])*"/ });
/** `"a \(b) c \(d) e"` is this, `(b)`, a `TextMiddle`, `(d)` and a `TextEnd`. */
export const TextStart = createToken({ name: "TextStart", pattern: /"(?:[^"\\]|\\[^(])*\\(?=\()/ });
export const DotBracket = symbol(".[");
export const Dot = symbol(".");
export const Dollar = symbol("$");
export const Pipe = symbol("|");
export const Comma = symbol(",");
export const Colon = symbol(":");
export const Semicolon = symbol(";");
export const OpenParen = symbol("(");
export const CloseParen = symbol(")");
export const OpenBracket = symbol("[");
export const CloseBracket = symbol("]");
export const OpenBrace = symbol("{");
export const CloseBrace = symbol("}");
export const CLOSING_BRACKETS = [CloseParen, CloseBracket, CloseBrace];
export const Equals = symbol("=", ComparisonOperator);
export const Minus = symbol("-", ArithmeticOperator);
export const Star = symbol("*", ArithmeticOperator);

/** For the tokens of one text: how many were looked at, and for each open `(` whether it is in quotes. */
const parenthesesOf = perObject<IToken[], { seen: number; open: boolean[]; wasInText: boolean }>(() => ({
  seen: 0,
  open: [],
  wasInText: false,
}));

/** Whether the last token is the `)` of a `\(`. */
function resumesText(before: IToken[]): boolean {
  if (before.at(-1)?.tokenType !== CloseParen) return false;
  const state = parenthesesOf(before);
  for (; state.seen < before.length; state.seen++) {
    const [type, previous] = [before[state.seen]!.tokenType, before[state.seen - 1]?.tokenType];
    if (type === OpenParen) state.open.push(previous === TextStart || previous === TextMiddle);
    else if (type === CloseParen) state.wasInText = state.open.pop() ?? false;
  }
  return state.wasInText;
}

const textPiece = (name: string, pattern: RegExp): TokenType =>
  contextual(name, (text, at, before) =>
    before.at(-1)?.startOffset === at - 1 && resumesText(before) ? matchAt(pattern, text, at)?.[0] : undefined,
  );

export const TextMiddle = textPiece("TextMiddle", /(?:[^"\\]|\\[^(])*\\(?=\()/y);
export const TextEnd = Object.assign(textPiece("TextEnd", /(?:[^"\\]|\\[^(])*"/y), { LABEL: '"' });

const SUFFIX = String.raw`(?:(?!-v?\d+\.\d)[-+][A-Za-z\d][\w.]*)*`;
const NUMERAL = new RegExp(
  [
    String.raw`v?\d+(?:\.\d+)*(?:\.[xX*])+(?!\w)`,
    String.raw`(?:v\d+(?:\.\d+)+|\d+(?:\.\d+){2,})\w*${SUFFIX}`,
    // After a plain decimal a hyphen subtracts, unless a pre-release follows.
    String.raw`\d+\.\d+(?=-(?:0(?![\w.%])|(?:alpha|beta|rc)(?![a-z])))${SUFFIX}`,
    // Any unit is taken here, so that a wrong one gets a good error.
    String.raw`\d(?:[eE][+-]\d|\.\d|[\wµμ])*%?`,
  ].join("|"),
  "y",
);

/** A number, quantity, percentage, duration or version. */
export const Numeral = contextual("Numeral", (text, at) => matchAt(NUMERAL, text, at)?.[0]);

const RANGE = new RegExp(String.raw`(?:${BARE_RANGE})(?![\w%])`, "y");
const OPERAND_ENDS = new Set([Name, Field, Dot, Dollar, CloseParen, CloseBracket, Text, TextEnd]);

/** Only where an operand has just ended, so `1.5 - 1.25` still subtracts. */
export const Range = contextual("Range", (text, at, before) =>
  OPERAND_ENDS.has(before.at(-1)?.tokenType as TokenType) && /\s|[\^~]/.test(text.slice(at - 1, at + 1))
    ? matchAt(RANGE, text, at)?.[0]
    : undefined,
);

const JSON_PATH_PIECE = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|[^]/y;

/** In `jsonpath($...)`, everything up to the matching parenthesis. */
export const JsonPath = contextual("JsonPath", (text, start, before) => {
  if (text[start] !== "$" || before.at(-1)?.tokenType !== OpenParen) return undefined;
  if (!/^\.?jsonpath$/.test(before.at(-2)?.image ?? "")) return undefined;
  let at = start;
  for (let depth = 0; at < text.length;) {
    const piece = matchAt(JSON_PATH_PIECE, text, at)![0];
    if (piece === "(") depth++;
    if (piece === ")" && depth-- === 0) break;
    at += piece.length;
  }
  return text.slice(start, at).trimEnd();
});

/** The first that matches wins, so longer symbols come before their prefixes. */
export const TOKENS: TokenType[] = [
  [TextMiddle, TextEnd],
  createToken({ name: "Blank", pattern: /[ \t\r\n\ufeff]+/, group: Lexer.SKIPPED }),
  createToken({ name: "Comment", pattern: /#.*/, group: Lexer.SKIPPED }),
  [JsonPath, Range, Numeral, Text, TextStart, Method, Field, ...KEYWORDS, ...CONSTANTS, Name],
  ["&&", "||"].map((text) => symbol(text, LogicOperator)),
  ["===", "==", "!==", "!=", "<=", ">=", "<", ">"].map((text) => symbol(text, ComparisonOperator)),
  ["??", "+", "/"].map((text) => symbol(text, ArithmeticOperator)),
  symbol("!", NotOperator),
  // No rule takes it. As two dots, JSONPath's `..name` would be read as `.name`.
  symbol(".."),
  [Equals, Minus, Star, DotBracket, Dot, Dollar, Pipe, Comma, Colon, Semicolon],
  [OpenParen, CloseParen, OpenBracket, CloseBracket, OpenBrace, CloseBrace],
  [Word, LogicOperator, ComparisonOperator, ArithmeticOperator, NotOperator, Constant],
].flat();
