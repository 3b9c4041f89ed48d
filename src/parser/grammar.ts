import type { IToken, TokenType } from "chevrotain";
import type { OnError } from "../base/diagnostics/collect.js";
import { attempt, KwhenError, type Details } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { joinSpans, type Source, type Span } from "../base/diagnostics/source.js";
import { quote } from "../base/diagnostics/wording.js";
import { Literal } from "../base/values/literal.js";
import { tokenizer } from "../lexer/tokenize.js";
import { isLiteral, type Named, type Node, type PathStep } from "./ast.js";
import type { Test } from "./continued.js";
import type { Brackets } from "./fold.js";
import { habitAt } from "./habits.js";
import { hintForNumeral, hintForStray, hintForToken } from "./hints.js";
import { fallback, LenientLookahead } from "./lookahead.js";
import { applyPrecedence, toComparison, type Term } from "./operators.js";
import { followedBy, RecoveringParser } from "./recovery.js";
import { readText, readTextPiece } from "./text.js";
import * as Token from "../lexer/tokens.js";

export const tokenize = tokenizer(Token.TOKENS, hintForStray);

const CONSTANTS: Record<string, boolean> = { true: true, false: false };

/**
 * The grammar of expressions. Chevrotain first runs each rule once with no input, to record its shape;
 * `ACTION` keeps the building of nodes out of that run.
 */
export class ExpressionParser extends RecoveringParser {
  protected readonly brackets: Brackets = {
    opening: [Token.OpenParen, Token.OpenBracket, Token.DotBracket, Token.OpenBrace],
    closing: Token.CLOSING_BRACKETS,
    separators: [Token.Comma, Token.Colon],
    standIn: Token.Constant,
  };

  constructor(validate = false) {
    super(Token.TOKENS, validate, LenientLookahead);
    this.performSelfAnalysis();
  }

  parse(source: Source, limits: Limits, onError: OnError): Node {
    this.onError = onError;
    const tokens = (): IToken[] => this.startRecovery(tokenize(source, onError));
    return this.run(source, limits, tokens, () => this.expression());
  }

  protected inner(): Node {
    return this.expression();
  }

  protected hintAt(token: IToken, previous: IToken | undefined): Details {
    const { source } = this;
    const mayBeHabit = token.image && !source.text.includes("{{");
    const habit = mayBeHabit ? habitAt(source, token.startOffset, previous?.startOffset) : undefined;
    return habit ?? { hint: hintForToken(token.image, previous?.image ?? "", source.text) };
  }

  private expression = this.RULE("expression", (): Node => {
    // `if` and `let` nest without brackets.
    this.ACTION(() => this.checkDepth(this.LA(0), this.depth++));
    const bindings: { keyword: IToken; name: string; parameters: Named[] | undefined; value: Node }[] = [];
    this.MANY(() => {
      const keyword = this.CONSUME(Token.Let);
      this.endings.push([Token.Semicolon]);
      const name = this.CONSUME(Token.Name).image;
      const parameters = this.OPTION(() => this.SUBRULE(this.parameterList));
      this.CONSUME(Token.Equals);
      bindings.push({ keyword, name, parameters, value: this.SUBRULE(this.expression) });
      this.close(Token.Semicolon);
    });
    const body = this.OR([{ ALT: () => this.SUBRULE(this.conditional) }, fallback(() => this.SUBRULE(this.logic))]);
    this.depth--;
    return this.ACTION(() =>
      bindings.reduceRight<Node>((inner, { keyword, parameters, ...named }) => {
        const binding = { ...named, body: inner, span: this.spanFrom(keyword) };
        return parameters ? { type: "define", parameters, ...binding } : { type: "let", ...binding };
      }, body),
    );
  });

  private parameterList = this.RULE("parameterList", (): Named[] => {
    const parameters: Named[] = [];
    this.CONSUME(Token.OpenParen);
    this.endings.push([Token.CloseParen, Token.Comma]);
    this.MANY_SEP({
      SEP: Token.Comma,
      DEF: () => {
        const token = this.CONSUME(Token.Name);
        this.ACTION(() => {
          if (!token.payload && parameters.some(({ name }) => name === token.image)) {
            const details = { span: this.spanOf(token), hint: "rename one" };
            this.onError(new KwhenError("syntax", `two parameters are called \`${token.image}\``, details));
          }
          parameters.push({ name: token.image });
        });
      },
    });
    this.close(Token.CloseParen);
    return parameters;
  });

  private conditional = this.RULE("conditional", (): Node => {
    const keyword = this.CONSUME(Token.If);
    this.endings.push([Token.Else], [Token.Then]);
    const condition = this.SUBRULE(this.expression);
    this.close(Token.Then);
    const then = this.SUBRULE1(this.expression);
    this.close(Token.Else);
    const otherwise = this.SUBRULE2(this.expression);
    return { type: "if", condition, then, otherwise, span: this.spanFrom(keyword) };
  });

  private logic = this.RULE("logic", (): Node =>
    this.operation(Token.LogicOperator, Token.NotOperator, "not", () => this.ended(this.SUBRULE(this.comparison))),
  );

  private comparison = this.RULE("comparison", (): Node => {
    const first = this.LA(1);
    const tests: Test[] = [];
    const left = this.OR<Node | undefined>([
      fallback(() => this.SUBRULE(this.arithmetic)),
      { ALT: () => void tests.push(this.SUBRULE(this.test, { ARGS: [this.unwrittenLeft(), first] })) },
    ]);
    this.MANY(() => {
      const ARGS: [Node, IToken] = left && tests.length === 0 ? [left, first] : [this.unwrittenLeft(), this.LA(1)];
      tests.push(this.SUBRULE1(this.test, { ARGS }));
    });
    return this.ACTION(() => (tests.length > 0 ? this.chain(tests) : left!));
  });

  private test = this.RULE("test", (left: Node, first: IToken): Test =>
    this.OR<Test>([
      {
        ALT: () => {
          const operator = toComparison(this.CONSUME(Token.ComparisonOperator).image);
          const right = this.SUBRULE(this.arithmetic);
          return { type: "compare", operator, left, right, span: this.ACTION(() => this.spanFrom(first)) };
        },
      },
      {
        ALT: () => {
          const negated = this.OPTION(() => this.CONSUME(Token.Not)) !== undefined;
          this.CONSUME(Token.In);
          const right = this.SUBRULE1(this.arithmetic);
          return { type: "in", negated, left, right, span: this.ACTION(() => this.spanFrom(first)) };
        },
      },
      {
        ALT: () => {
          const token = this.CONSUME(Token.Range);
          const span = this.ACTION(() => this.spanFrom(first));
          return { type: "range", subject: left, range: token.image, rangeSpan: this.spanOf(token), span };
        },
      },
    ]),
  );

  private arithmetic = this.RULE("arithmetic", (): Node =>
    this.operation(Token.ArithmeticOperator, Token.Minus, "negate", () => this.SUBRULE(this.operand)),
  );

  private operand = this.RULE("operand", (): Node => {
    const first = this.LA(1);
    let node = this.SUBRULE(this.primary);
    this.MANY(() => {
      node = this.OR<Node>([
        { ALT: () => this.call(this.CONSUME(Token.Method), this.SUBRULE(this.argumentList), node, first) },
        { ALT: () => this.SUBRULE(this.pipe, { ARGS: [node, first] }) },
        {
          ALT: () => {
            const steps: PathStep[] = [];
            this.AT_LEAST_ONE(() => steps.push(this.SUBRULE(this.step)));
            return { type: "path", target: node, steps, span: this.spanFrom(first) };
          },
        },
      ]);
    });
    return node;
  });

  private pipe = this.RULE("pipe", (input: Node, first: IToken): Node => {
    this.CONSUME(Token.Pipe);
    const into = (body: Node): Node => this.ACTION(() => ({ type: "pipe", input, body, span: this.spanFrom(first) }));
    return this.OR([
      fallback(() => {
        const name = this.CONSUME(Token.Name);
        if (name.payload) return into(name.payload);
        return this.call(name, this.OPTION(() => this.SUBRULE(this.argumentList)) ?? [], input, first);
      }),
      { ALT: () => this.call(this.CONSUME(Token.Method), this.SUBRULE1(this.argumentList), input, first) },
      { ALT: () => into(this.SUBRULE(this.path)) },
      { ALT: () => into(this.SUBRULE(this.group)) },
    ]);
  });

  private primary = this.RULE("primary", (): Node => {
    const first = this.LA(1);
    const span = this.spanOf(first);
    return this.OR<Node>([
      { ALT: () => this.numeral(this.CONSUME(Token.Numeral)) },
      { ALT: () => this.text(this.CONSUME(Token.Text)) },
      { ALT: () => this.SUBRULE(this.interpolation) },
      fallback(() => this.constant(this.CONSUME(Token.Constant), span)),
      { ALT: () => ({ type: "constant", value: this.CONSUME(Token.JsonPath).image, span }) },
      { ALT: () => this.call(this.CONSUME(Token.Name), this.SUBRULE(this.argumentList), undefined, first) },
      { ALT: () => this.call(this.CONSUME(Token.Method), this.SUBRULE1(this.argumentList), undefined, first) },
      { ALT: () => ({ type: "name", name: this.CONSUME1(Token.Name).image, span }) },
      { ALT: () => this.SUBRULE(this.path) },
      { ALT: () => this.SUBRULE(this.list) },
      { ALT: () => this.SUBRULE(this.map) },
      { ALT: () => this.SUBRULE(this.group) },
    ]);
  });

  private interpolation = this.RULE("interpolation", (): Node => {
    const pieces = [this.CONSUME(Token.TextStart)];
    const values = [this.SUBRULE(this.group)];
    this.MANY(() => {
      pieces.push(this.CONSUME(Token.TextMiddle));
      values.push(this.SUBRULE1(this.group));
    });
    const last = this.CONSUME(Token.TextEnd);
    return this.ACTION(() => {
      const span = this.spanFrom(pieces[0]!);
      if (last.payload) return followedBy({ type: "list", items: values, span }, last.payload);
      const texts = attempt(() =>
        [...pieces, last].map((piece, index) => readTextPiece(this.spanOf(piece), index === 0)),
      );
      return texts instanceof KwhenError ? this.refuse(texts, span) : { type: "interpolation", texts, values, span };
    });
  });

  private path = this.RULE("path", (): Node => {
    const first = this.LA(1);
    const steps: PathStep[] = [];
    this.OR([
      { ALT: () => steps.push(this.SUBRULE(this.dotStep)) },
      { ALT: () => this.CONSUME(Token.Dot) },
      { ALT: () => this.CONSUME(Token.Dollar) },
    ]);
    this.MANY(() => steps.push(this.SUBRULE(this.step)));
    const span = { ...this.spanOf(first), end: first.startOffset + 1 };
    const target: Node = { type: first.tokenType === Token.Dollar ? "root" : "current", span };
    return steps.length > 0 ? { type: "path", target, steps, span: this.spanFrom(first) } : target;
  });

  private step = this.RULE("step", (): PathStep =>
    this.OR([
      { ALT: () => this.SUBRULE(this.dotStep) },
      { ALT: () => this.SUBRULE(this.subscript, { ARGS: [this.CONSUME(Token.OpenBracket)] }) },
    ]),
  );

  private dotStep = this.RULE("dotStep", (): PathStep =>
    this.OR<PathStep>([
      { ALT: () => ({ type: "field", name: this.CONSUME(Token.Field).image.slice(1), span: this.spanOf(this.LA(0)) }) },
      { ALT: () => this.SUBRULE(this.subscript, { ARGS: [this.CONSUME(Token.DotBracket)] }) },
    ]),
  );

  private subscript = this.RULE("subscript", (opening: IToken): PathStep => {
    this.endings.push([Token.CloseBracket]);
    const written = this.OR<Node | undefined>([
      { ALT: () => void this.CONSUME(Token.Star) },
      fallback(() => this.SUBRULE(this.expression)),
    ]);
    const missing = this.close(Token.CloseBracket);
    const index = written ?? missing;
    return this.ACTION(() => {
      const span = this.spanFrom(opening);
      if (!index) return { type: "each", span };
      const isKey = index.type === "constant" && typeof index.value === "string";
      return isKey ? { type: "field", name: index.value as string, span } : { type: "index", index, span };
    });
  });

  private group = this.RULE("group", (): Node => {
    this.CONSUME(Token.OpenParen);
    this.endings.push([Token.CloseParen]);
    const inner = this.SUBRULE(this.expression);
    this.close(Token.CloseParen);
    return inner;
  });

  private argumentList = this.RULE("argumentList", (): Node[] => {
    this.CONSUME(Token.OpenParen);
    return this.items(Token.CloseParen, () => this.SUBRULE(this.expression));
  });

  private list = this.RULE("list", (): Node => {
    const opening = this.CONSUME(Token.OpenBracket);
    const items = this.items(Token.CloseBracket, () => this.SUBRULE(this.expression));
    return { type: "list", items, span: this.spanFrom(opening) };
  });

  private map = this.RULE("map", (): Node => {
    const keys: string[] = [];
    const opening = this.CONSUME(Token.OpenBrace);
    const values = this.items(Token.CloseBrace, () => {
      const key = this.OR<string | Node>([
        fallback(() => this.CONSUME(Token.Word).image),
        { ALT: () => this.text(this.CONSUME(Token.Text)) },
      ]);
      this.CONSUME(Token.Colon);
      const value = this.SUBRULE(this.expression);
      keys.push(typeof key === "string" ? key : key.type === "constant" ? String(key.value) : "");
      return typeof key !== "string" && key.type === "missing" ? key : value;
    });
    const entries = values.map((value, index) => ({ key: keys[index] ?? "", value }));
    return { type: "map", entries, span: this.spanFrom(opening) };
  });

  /** Operands with an `infix` between them. Each `prefix` before one puts it in a node of that `type`. */
  private operation(infix: TokenType, prefix: TokenType, type: "not" | "negate", operand: () => Node): Node {
    const terms: Term[] = [];
    this.AT_LEAST_ONE_SEP({
      SEP: infix,
      DEF: () => {
        const [operator, first] = [this.LA(0).image, this.LA(1)];
        const prefixes: IToken[] = [];
        this.MANY(() => prefixes.push(this.CONSUME(prefix)));
        let node = operand();
        for (const token of prefixes.reverse()) node = { type, operand: node, span: this.spanFrom(token) };
        terms.push({ operator, node, span: this.spanFrom(first) });
      },
    });
    return applyPrecedence(terms);
  }

  /** What stands between commas, up to and with `closer`. */
  private items(closer: TokenType, item: () => Node): Node[] {
    const items: Node[] = [];
    this.endings.push([closer, Token.Comma]);
    this.MANY_SEP({ SEP: Token.Comma, DEF: () => items.push(item()) });
    const missing = this.close(closer);
    return missing && items.length === 0 ? [missing] : items;
  }

  private text(token: IToken): Node {
    const span = this.spanOf(token);
    const value = this.ACTION(() => attempt(() => readText(span)));
    return value instanceof KwhenError ? this.refuse(value, span) : { type: "constant", value, span };
  }

  private numeral(token: IToken): Node {
    const [spelling, span] = [token.image, this.spanOf(token)];
    if (this.RECORDING_PHASE || new Literal(spelling).value !== undefined) return { type: "numeral", spelling, span };
    const message = `${quote(spelling)} is not a number, a quantity, a duration or a version`;
    return this.refuse(new KwhenError("syntax", message, { span, hint: hintForNumeral(spelling) }), span);
  }

  private call(token: IToken, args: Node[], input: Node | undefined, first: IToken): Node {
    return this.ACTION(() => {
      const name = token.image.replace(".", "");
      const written = this.spanOf(token);
      const nameSpan = { ...written, start: written.end - name.length };
      return { type: "call", name, nameSpan, input, args, span: this.spanFrom(first) };
    });
  }

  /** `continueComparisons` later puts the left side of the comparison before in its place, if there is one. */
  private unwrittenLeft(): Node {
    const span = this.spanOf(this.LA(1));
    return { type: "current", span: { ...span, end: span.start } };
  }

  private constant({ image, payload }: IToken, span: Span): Node {
    return payload ?? { type: "constant", value: CONSTANTS[image] ?? null, span };
  }

  /** Tests of one left side with nothing between them must all hold. */
  private chain(tests: Test[]): Node {
    const [first, second] = [tests[0]!, tests[1]];
    if (!second) return first;
    const span = joinSpans(first.span, tests.at(-1)!.span);
    if (tests.every((test) => test.type === "range" || (test.type === "compare" && isLiteral(test.right)))) {
      return { type: "logic", operator: "and", operands: tests, span };
    }
    const message = "comparisons can follow one another only when their right sides are literals";
    const hint = "join them with `and`, as in `.x > 1 and .x < 5`";
    const error = new KwhenError("syntax", message, { span: second.span, hint });
    return followedBy(first, this.refuse(error, joinSpans(second.span, span)));
  }
}
