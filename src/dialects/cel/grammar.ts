import type { IToken, ParserMethod, TokenType } from "chevrotain";
import type { Details } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { tokenizer } from "../../lexer/tokenize.js";
import { SourceParser } from "../../parser/base.js";
import type { Brackets } from "../../parser/fold.js";
import { functionCall, methodCall, selection } from "./macros.js";
import type { Entry, Expression } from "./syntax.js";
import { readName, readNumber, readText, readUnsigned } from "./token-values.js";
import type { Value } from "./values.js";
import * as Token from "./tokens.js";

type Rule<Tree> = ParserMethod<[], Tree>;

/** Working out a decision by two tokens would add much to the start of a command. */
const BY_ONE_TOKEN = { MAX_LOOKAHEAD: 1 };

const HINT = "a rule is CEL, such as `!has(self.min) || self.min <= self.max`";
const tokenize = tokenizer(Token.TOKENS, () => ({ hint: HINT }));

function operation(name: string, { startOffset }: IToken, args: Expression[]): Expression {
  return { kind: "call", name, args, at: startOffset };
}

/** CEL as the API server takes it, with optional values. */
export class CelParser extends SourceParser {
  protected readonly brackets: Brackets = {
    opening: [Token.OpenParen, Token.OpenBracket, Token.OpenBrace],
    closing: [Token.CloseParen, Token.CloseBracket, Token.CloseBrace],
    separators: [Token.Comma, Token.Colon, Token.Question],
    standIn: Token.Constant,
  };

  constructor(validate = false) {
    super(Token.TOKENS, validate);
    this.performSelfAnalysis();
  }

  parse(source: Source, limits: Limits): Expression {
    return this.run(source, limits, tokenize, () => this.expression());
  }

  protected inner(): Expression {
    return this.expression();
  }

  protected hintAt(): Details {
    return { hint: HINT };
  }

  /** `a ? b : c ? d : e` is read in a loop, so that a long chain cannot fill the stack. */
  private expression = this.RULE("expression", (): Expression => {
    const branches: [first: IToken, mark: IToken, condition: Expression, then: Expression][] = [];
    let first = this.LA(1);
    let last = this.SUBRULE(this.anyOf);
    this.MANY(() => {
      branches.push([first, this.CONSUME(Token.Question), last, this.SUBRULE1(this.anyOf)]);
      this.CONSUME(Token.Colon);
      first = this.LA(1);
      last = this.SUBRULE2(this.anyOf);
    });
    return branches.reduceRight(
      (otherwise, [start, mark, ...args]) => this.since(start, operation("_?_:_", mark, [...args, otherwise])),
      last,
    );
  });

  private anyOf = this.RULE("anyOf", (): Expression => this.joined(Token.Or, this.allOf));
  private allOf = this.RULE("allOf", (): Expression => this.joined(Token.And, this.relation));
  private relation = this.RULE("relation", (): Expression => this.fromLeft(Token.Relation, this.sum));
  private sum = this.RULE("sum", (): Expression => this.fromLeft(Token.Adding, this.product));
  private product = this.RULE("product", (): Expression => this.fromLeft(Token.Multiplying, this.unary));

  private unary = this.RULE("unary", (): Expression => {
    const first = this.LA(1);
    const prefixed = (which: number, operator: TokenType): Expression => {
      // Two in a row cancel out before any type is checked.
      let isOdd = false;
      this.atLeastOne(which, { ...BY_ONE_TOKEN, DEF: () => (isOdd = this.consume(which, operator) && !isOdd) });
      const operand = this.subrule(which, this.member);
      return isOdd ? this.since(first, operation(`${first.image}_`, first, [operand])) : operand;
    };
    const DEF = [
      // A lone minus before a number is that number's sign.
      { GATE: () => this.LA(2).tokenType !== Token.Numeral, ALT: () => prefixed(1, Token.Minus) },
      { ALT: () => prefixed(2, Token.Not) },
      { ALT: () => this.SUBRULE(this.member) },
    ];
    return this.OR({ ...BY_ONE_TOKEN, DEF, IGNORE_AMBIGUITIES: true });
  });

  private member = this.RULE("member", (): Expression => {
    const first = this.LA(1);
    let node = this.since(first, this.SUBRULE(this.primary));
    this.MANY(() => (node = this.since(first, this.SUBRULE(this.access, { ARGS: [node] }))));
    return node;
  });

  private access = this.RULE("access", (operand: Expression): Expression =>
    this.OR([
      {
        ALT: () => {
          const [dot, { image }, opening] = [this.CONSUME(Token.Dot), this.CONSUME(Token.Name), this.LA(1)];
          const args = this.OPTION(() => this.SUBRULE(this.arguments));
          return this.ACTION(() =>
            args
              ? methodCall(image, operand, args, opening.startOffset)
              : selection(operand, "plain", image, dot.startOffset),
          );
        },
      },
      {
        ALT: () => {
          const [dot, { image }] = [this.CONSUME(Token.OptionalDot), this.CONSUME1(Token.Name)];
          return this.ACTION(() => selection(operand, "optional", image, dot.startOffset));
        },
      },
      {
        ALT: () => {
          const opening = this.CONSUME(Token.OpenBracket);
          const { isOptional, value } = this.SUBRULE(this.item);
          this.CONSUME(Token.CloseBracket);
          return operation(isOptional ? "_[?_]" : "_[_]", opening, [operand, value]);
        },
      },
    ]),
  );

  private primary = this.RULE("primary", (): Expression => {
    const at = this.LA(1).startOffset;
    const literal = (token: IToken, read: (written: string, at: number) => Value): Expression =>
      this.ACTION(() => token.payload ?? { kind: "literal", value: read(token.image, at), at });
    return this.OR<Expression>([
      { ALT: () => this.SUBRULE(this.nameOrCall) },
      { ALT: () => literal(this.CONSUME(Token.Text), readText) },
      { ALT: () => literal(this.CONSUME(Token.Unsigned), readUnsigned) },
      { ALT: () => literal(this.CONSUME(Token.Constant), (word) => (word === "null" ? null : word === "true")) },
      {
        ALT: () => {
          const isNegative = this.OPTION(() => this.CONSUME(Token.Minus)) !== undefined;
          return literal(this.CONSUME(Token.Numeral), (written) => readNumber(written, isNegative, at));
        },
      },
      { ALT: () => ({ kind: "list", entries: this.entries(1, Token.OpenBracket, this.item, Token.CloseBracket), at }) },
      { ALT: () => ({ kind: "map", entries: this.entries(2, Token.OpenBrace, this.pair, Token.CloseBrace), at }) },
      {
        ALT: () => {
          this.CONSUME(Token.OpenParen);
          const inner = this.SUBRULE(this.expression);
          this.CONSUME(Token.CloseParen);
          return inner;
        },
      },
    ]);
  });

  private nameOrCall = this.RULE("nameOrCall", (): Expression => {
    // A dot says that the name is in no package, and a rule has none.
    this.OPTION(() => this.CONSUME(Token.Dot));
    const [{ image, startOffset: at }, opening] = [this.CONSUME(Token.Name), this.LA(1)];
    const name = readName(image, at);
    const args = this.OPTION1(() => this.SUBRULE(this.arguments));
    return this.ACTION(() => (args ? functionCall(name, args, opening.startOffset) : { kind: "name", name, at }));
  });

  private arguments = this.RULE("arguments", (): Expression[] => {
    const args: Expression[] = [];
    this.CONSUME(Token.OpenParen);
    this.MANY_SEP({ SEP: Token.Comma, DEF: () => args.push(this.SUBRULE(this.expression)) });
    this.CONSUME(Token.CloseParen);
    return args;
  });

  private item = this.RULE("item", (): Entry => ({
    isOptional: this.OPTION(() => this.CONSUME(Token.Question)) !== undefined,
    value: this.SUBRULE(this.expression),
  }));

  private pair = this.RULE("pair", (): Entry => {
    const { isOptional, value: key } = this.SUBRULE(this.item);
    this.CONSUME(Token.Colon);
    return { isOptional, key, value: this.SUBRULE(this.expression) };
  });

  /** Notes a node's text, from its first token to the one just read. One in brackets has it already. */
  private since({ startOffset }: IToken, node: Expression): Expression {
    this.ACTION(() => {
      const last = this.LA(0);
      node.written ??= this.source.text.slice(startOffset, last.startOffset + last.image.length);
    });
    return node;
  }

  /** A comma may come before the closing bracket, even after no entry. */
  private entries(which: number, opening: TokenType, entry: Rule<Entry>, closing: TokenType): Entry[] {
    const entries: Entry[] = [];
    this.consume(which, opening);
    this.option(which, () => {
      entries.push(this.subrule(0, entry));
      this.many(which, () => this.consume(which, Token.Comma) && entries.push(this.subrule(1, entry)));
    });
    this.option(which + 2, () => this.consume(which + 2, Token.Comma));
    this.consume(which, closing);
    return entries;
  }

  /** `a && b && c` is one call, so that a long chain is not a deep tree. */
  private joined(separator: TokenType, operand: Rule<Expression>): Expression {
    const [start, operands, first] = [this.LA(1), [this.SUBRULE(operand)], this.LA(1)];
    this.MANY(() => this.CONSUME(separator) && operands.push(this.SUBRULE1(operand)));
    return operands.length === 1 ? operands[0]! : this.since(start, operation(`_${first.image}_`, first, operands));
  }

  private fromLeft(operators: TokenType, operand: Rule<Expression>): Expression {
    const first = this.LA(1);
    let left = this.SUBRULE(operand);
    this.MANY(() => {
      const operator = this.CONSUME(operators);
      const name = operator.image === "in" ? "@in" : `_${operator.image}_`;
      left = this.since(first, operation(name, operator, [left, this.SUBRULE1(operand)]));
    });
    return left;
  }
}
