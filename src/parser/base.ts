import { EmbeddedActionsParser, EOF, type IParserErrorMessageProvider, type IToken, type TokenType } from "chevrotain";
import { KwhenError, UnfinishedError, type Details } from "../base/diagnostics/error.js";
import { DEFAULT_LIMITS, limitError, type Limits } from "../base/diagnostics/limits.js";
import { startOf, type Source, type Span } from "../base/diagnostics/source.js";
import { shorten } from "../base/diagnostics/wording.js";
import { foldDeepExpressions, type Brackets } from "./fold.js";
import { LazyLookahead } from "./lookahead.js";

export const found = (token: IToken | undefined): string =>
  !token || token.tokenType === EOF ? "the end" : `\`${shorten(token.image, 30)}\``;

export const wanted = ({ LABEL, name }: TokenType): string => (LABEL ? `\`${LABEL}\`` : `a ${name.toLowerCase()}`);

const noChoiceFits = ({
  customUserDescription,
  actual,
}: {
  customUserDescription?: string;
  actual: IToken[];
}): string => `expected ${customUserDescription ?? "a value"}, but found ${found(actual[0])}`;

const MESSAGES: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected, actual }) => `expected ${wanted(expected)}, but found ${found(actual)}`,
  buildNotAllInputParsedMessage: ({ firstRedundant }) =>
    `expected an operator or the end, but found ${found(firstRedundant)}`,
  buildNoViableAltMessage: noChoiceFits,
  buildEarlyExitMessage: noChoiceFits,
};

/** What the parsers of expressions and of JSONPath share: spans, the limits, and errors as `KwhenError`s. */
export abstract class SourceParser extends EmbeddedActionsParser {
  protected source: Source = { name: "", text: "" };
  protected limits: Limits = DEFAULT_LIMITS;
  protected depth = 0;
  protected abstract readonly brackets: Brackets;

  /** `validate` has Chevrotain check the grammar, which is too slow for every start. A test does it. */
  constructor(tokens: TokenType[], validate: boolean, Lookahead = LazyLookahead) {
    super(tokens, {
      lookaheadStrategy: new Lookahead({ maxLookahead: 2 }),
      skipValidations: !validate,
      errorMessageProvider: MESSAGES,
    });
  }

  /** The hint for an unexpected token, and the span that it is about if that is not the token's. */
  protected abstract hintAt(token: IToken, previous: IToken | undefined): Details;

  /** The rule for what may stand between brackets. */
  protected abstract inner(): unknown;

  protected run<Tree>(source: Source, limits: Limits, tokenize: (source: Source) => IToken[], rule: () => Tree): Tree {
    if (source.text.length > limits.expressionSize) {
      throw limitError(limits, "expressionSize", "the expression is too long", startOf(source));
    }
    [this.source, this.limits] = [source, limits];
    const tokens = foldDeepExpressions(
      source,
      tokenize(source),
      this.brackets,
      (item, depth) => this.parseTokens(item, depth, () => this.inner()),
      (bracket, depth) => this.checkDepth(bracket, depth),
    );
    return this.parseTokens(tokens, 0, rule);
  }

  private parseTokens<Tree>(tokens: IToken[], depth: number, rule: () => Tree): Tree {
    [this.input, this.depth] = [tokens, depth];
    const tree = rule();
    const [error] = this.errors;
    if (!error) return tree;
    const { token, message } = error;
    throw this.syntaxError(message, token, token.tokenType === EOF ? tokens.at(-1) : tokens[tokens.indexOf(token) - 1]);
  }

  protected syntaxError(message: string, token: IToken, previous: IToken | undefined): KwhenError {
    const details = this.hintAt(token, previous);
    if (token.tokenType !== EOF) return new KwhenError("syntax", message, { span: this.spanOf(token), ...details });
    const end = previous ? this.spanOf(previous).end : 0;
    return new UnfinishedError(message, { span: { source: this.source, start: end, end }, ...details });
  }

  protected spanOf(first: IToken, last = first): Span {
    return { source: this.source, start: first.startOffset, end: last.startOffset + last.image.length };
  }

  /** The token that was read last. */
  protected previous(): IToken | undefined {
    const token = this.LA(0);
    return token.tokenType === EOF ? undefined : token;
  }

  /** The offset at which that token ends. */
  protected readUpTo(): number {
    const token = this.previous();
    return token ? token.startOffset + token.image.length : this.LA(1).startOffset || 0;
  }

  /** From `first` to the token that was read last. It is empty if an error kept `first` from being read. */
  protected spanFrom({ startOffset }: IToken): Span {
    const end = this.readUpTo();
    return { source: this.source, start: startOffset < end ? startOffset : end, end };
  }

  protected checkDepth(token: IToken, depth: number): void {
    if (depth <= this.limits.nesting) return;
    throw limitError(this.limits, "nesting", "the expression is nested too deep", this.spanOf(token));
  }
}
