import type { IToken, TokenType } from "chevrotain";
import { KwhenError, type Details } from "../base/diagnostics/error.js";
import { DEFAULT_LIMITS, type Limits } from "../base/diagnostics/limits.js";
import { wholeSpan, type Source } from "../base/diagnostics/source.js";
import type { Comparison } from "../base/values/comparison.js";
import { tokenizer } from "../lexer/tokenize.js";
import { SourceParser } from "./base.js";
import type { Brackets } from "./fold.js";
import type { Filter, JsonPath, Query, Segment, Selector } from "./jsonpath-ast.js";
import { functionCall, inRole, readIndex, readNumber, readString } from "./jsonpath-rules.js";
import * as Token from "../lexer/jsonpath-tokens.js";

const HINT = "a JSONPath looks like `$.items[?@.kind == 'Pod'].metadata['my-key']`";
const tokenize = tokenizer(Token.TOKENS, () => ({ hint: HINT }));

/** RFC 9535, plus kubectl's `.[0]` and a final `.length()`. */
export class JsonPathParser extends SourceParser {
  protected readonly brackets: Brackets = {
    opening: [Token.OpenSelectors, Token.OpenCall, Token.OpenParen],
    closing: [Token.CloseBracket, Token.CloseParen],
    separators: [Token.Comma, Token.Question],
    standIn: Token.Constant,
  };

  constructor(validate = false) {
    super(Token.TOKENS, validate);
    this.performSelfAnalysis();
  }

  parse(source: Source, limits: Limits): JsonPath {
    if (/^[ \t\r\n]/.test(source.text) || /[ \t\r\n]/.test(source.text.at(-1) ?? "")) {
      throw new KwhenError("syntax", "a JSONPath may not start or end with a blank", { span: wholeSpan(source) });
    }
    return this.run(source, limits, tokenize, () => this.jsonPath());
  }

  protected inner(): Filter {
    return this.anyOf();
  }

  protected hintAt(): Details {
    return { hint: HINT };
  }

  private jsonPath = this.RULE("jsonPath", (): JsonPath => {
    this.CONSUME(Token.Root);
    const query: Query = { type: "query", isRelative: false, segments: this.SUBRULE(this.segments) };
    return { query, wantsLength: this.OPTION(() => this.CONSUME(Token.Length)) !== undefined };
  });

  private segments = this.RULE("segments", (): Segment[] => {
    const segments: Segment[] = [];
    this.MANY(() => {
      const descends = this.LA(1).image.startsWith("..");
      const selectors: Selector[] = [];
      this.OR([
        {
          ALT: () => {
            const name = this.CONSUME(Token.Member).image.slice(descends ? 2 : 1);
            selectors.push(name === "*" ? { type: "wildcard" } : { type: "name", name });
          },
        },
        {
          ALT: () => {
            this.CONSUME(Token.OpenSelectors);
            const DEF = (): unknown => selectors.push(this.SUBRULE(this.selector));
            this.AT_LEAST_ONE_SEP({ SEP: Token.Comma, ERR_MSG: "a name, an index, a slice, `*` or a filter", DEF });
            this.CONSUME(Token.CloseBracket);
          },
        },
      ]);
      segments.push({ descends, selectors });
    });
    return segments;
  });

  private selector = this.RULE("selector", (): Selector =>
    this.OR<Selector>([
      { ALT: () => ({ type: "name", name: this.string(this.CONSUME(Token.Text)) }) },
      { ALT: () => this.CONSUME(Token.Star) && { type: "wildcard" } },
      { ALT: () => this.SUBRULE(this.slice) },
      { ALT: () => ({ type: "index", index: this.index(this.CONSUME(Token.Numeral)) }) },
      {
        ALT: () => {
          const first = this.CONSUME(Token.Question);
          return { type: "filter", test: this.asTest(this.SUBRULE(this.anyOf), first) };
        },
      },
    ]),
  );

  private slice = this.RULE("slice", (): Selector => {
    const bound = (which: number): number | undefined =>
      this.option(which, () => this.index(this.consume(which, Token.Numeral)));
    const start = bound(0);
    this.CONSUME(Token.Colon);
    const end = bound(1);
    const step = this.OPTION3(() => this.CONSUME1(Token.Colon) && bound(2));
    return { type: "slice", start, end, step };
  });

  private anyOf = this.RULE("anyOf", (): Filter => this.joined("or", Token.Or, () => this.SUBRULE(this.allOf)));

  private allOf = this.RULE("allOf", (): Filter => this.joined("and", Token.And, () => this.SUBRULE(this.filterTest)));

  private filterTest = this.RULE("filterTest", (): Filter => {
    const first = this.LA(1);
    const isNegated = this.OPTION(() => this.CONSUME(Token.Not)) !== undefined;
    const term = this.SUBRULE(this.filterTerm);
    const left: Filter = isNegated ? { type: "not", operand: this.asTest(term, first) } : term;
    const comparison = this.OPTION1(() => {
      const operator = this.CONSUME(Token.Comparison).image as Comparison;
      const right = this.SUBRULE1(this.filterTerm);
      const asValue = (side: Filter): Filter => inRole("value", side, this.spanFrom(first));
      return this.ACTION((): Filter => ({ type: "compare", operator, left: asValue(left), right: asValue(right) }));
    });
    return comparison ?? left;
  });

  private filterTerm = this.RULE("filterTerm", (): Filter => {
    const first = this.LA(1);
    return this.OR<Filter>([
      { ALT: () => ({ type: "literal", value: this.string(this.CONSUME(Token.Text)) }) },
      { ALT: () => ({ type: "literal", value: readNumber(this.CONSUME(Token.Numeral).image) }) },
      {
        ALT: () => {
          const { image, payload } = this.CONSUME(Token.Constant);
          return payload ?? { type: "literal", value: { true: true, false: false }[image] ?? null };
        },
      },
      {
        ALT: () => {
          this.OR1([{ ALT: () => this.CONSUME(Token.Current) }, { ALT: () => this.CONSUME(Token.Root) }]);
          return { type: "query", isRelative: first.image === "@", segments: this.SUBRULE(this.segments) };
        },
      },
      {
        ALT: () => {
          const args: Filter[] = [];
          const name = this.CONSUME(Token.OpenCall).image.slice(0, -1);
          this.MANY_SEP({ SEP: Token.Comma, DEF: () => args.push(this.SUBRULE(this.anyOf)) });
          this.CONSUME(Token.CloseParen);
          return this.ACTION(() => functionCall(name, args, this.spanFrom(first)));
        },
      },
      {
        ALT: () => {
          this.CONSUME(Token.OpenParen);
          const inner = this.SUBRULE1(this.anyOf);
          this.CONSUME1(Token.CloseParen);
          return { type: "group", operand: this.asTest(inner, first) };
        },
      },
    ]);
  });

  private joined(type: "and" | "or", separator: TokenType, operand: () => Filter): Filter {
    const first = this.LA(1);
    const operands: Filter[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: separator, DEF: () => operands.push(operand()) });
    return operands.length === 1 ? operands[0]! : { type, operands: operands.map((part) => this.asTest(part, first)) };
  }

  private asTest(filter: Filter, first: IToken): Filter {
    return this.ACTION(() => inRole("test", filter, this.spanFrom(first)));
  }

  private string(token: IToken): string {
    return this.ACTION(() => readString(this.spanOf(token)));
  }

  private index(token: IToken): number {
    return this.ACTION(() => readIndex(this.spanOf(token)));
  }
}

let parser: JsonPathParser | undefined;

export function parseJsonPath(source: Source, limits: Limits = DEFAULT_LIMITS): JsonPath {
  return (parser ??= new JsonPathParser()).parse(source, limits);
}
