// How the parser of expressions goes on after a syntax error. Chevrotain's re-sync would drop the nodes that the open
// rules have built, so every error is brought to a `CONSUME`, where Chevrotain inserts the token that was expected.
import { createTokenInstance, EOF, tokenMatcher, type IToken, type TokenType } from "chevrotain";
import { stopAtFirst, type OnError } from "../base/diagnostics/collect.js";
import type { KwhenError } from "../base/diagnostics/error.js";
import { joinSpans, spanText, type Span } from "../base/diagnostics/source.js";
import { Stray, strayError } from "../lexer/tokenize.js";
import * as Token from "../lexer/tokens.js";
import type { Node } from "./ast.js";
import { found, SourceParser, wanted } from "./base.js";
import { hintForStray } from "./hints.js";

/** The token that closes a construct, and the one between its items if it has several. */
type Ending = readonly [closer: TokenType, separator?: TokenType];

/** Once an error has left the nesting in doubt, that error may be why one of these is unexpected. */
const NESTING_TOKENS = [EOF, ...Token.CLOSING_BRACKETS, Token.Comma, Token.Semicolon, Token.Then, Token.Else];

/** `node`, and then something that is missing: it is checked, but nothing is known of the value. */
export function followedBy(node: Node, missing: Node): Node {
  return { type: "pipe", input: node, body: missing, span: joinSpans(node.span, missing.span) };
}

/** The same for the last operand in `node`, which is the one that was being written. */
function cutShort(node: Node, missing: Node, end: number): Node {
  if (node.span.end !== end) return followedBy(node, missing);
  const span = joinSpans(node.span, missing.span);
  if ("right" in node) return { ...node, right: cutShort(node.right, missing, end), span };
  // In `| split ','` the arguments are there, without their parentheses.
  const mayLackArguments = node.type === "call" && node.nameSpan.end === end && !spanText(missing.span).startsWith(".");
  return mayLackArguments ? { ...node, args: [missing], span } : followedBy(node, missing);
}

export abstract class RecoveringParser extends SourceParser {
  protected onError: OnError = stopAtFirst;
  /** Of the constructs that are open, outermost first. */
  protected endings: Ending[] = [];
  /** The token at which the parser went on after the latest error. */
  private resumedAt: IToken | undefined;
  private isNestingInDoubt = false;
  /** The first character that starts no token, which the lexer has reported. */
  private firstStray: IToken | undefined;

  protected startRecovery(tokens: IToken[]): IToken[] {
    // Not in the configuration, where it would have each start work out the token sets that only re-sync needs.
    Object.assign(this, { recoveryEnabled: true });
    [this.endings, this.resumedAt, this.isNestingInDoubt] = [[[EOF]], undefined, false];
    this.firstStray = tokens.find(({ tokenType }) => tokenType === Stray);
    return tokens;
  }

  /** Chevrotain inserts a token only if the next may follow it. Its types leave this method out. */
  protected getNextPossibleTokenTypes(): TokenType[] {
    return [this.LA(1).tokenType];
  }

  /** Its `payload` is a placeholder. */
  protected override getTokenToInsert(expected: TokenType): IToken {
    this.errors = [];
    const isCloser = expected === this.endings.at(-1)![0];
    const payload = this.recover(expected, isCloser);
    if (isCloser && this.LA(1).tokenType === expected) this.SKIP_TOKEN();
    return { ...createTokenInstance(expected, "", payload.span.start, NaN, NaN, NaN, NaN, NaN), payload };
  }

  /** Reads the token that closes the innermost construct. Gives a placeholder if it was not the next one. */
  protected close(closer: TokenType): Node | undefined {
    const { payload } = this.CONSUME(closer);
    this.endings.pop();
    return payload;
  }

  /** For a comparison or a lone operand, which `and`, `or` or the end of the construct around it must follow. */
  protected ended(node: Node): Node {
    if (this.RECORDING_PHASE || this.isAtItemEnd()) return node;
    const [end, hasPlaceholder] = [this.readUpTo(), this.resumedAt === this.LA(1)];
    const missing = this.recover(this.endings.at(-1)![0], false);
    return hasPlaceholder ? node : cutShort(node, missing, end);
  }

  /** For an error in tokens that were read. Gives the placeholder for them. */
  protected refuse(error: KwhenError, span: Span): Node {
    if (!this.hasJustResumed()) this.onError(error);
    this.resumedAt = this.LA(1);
    return { type: "missing", span };
  }

  private hasJustResumed(): boolean {
    return this.resumedAt !== undefined && [this.LA(1), this.previous()].includes(this.resumedAt);
  }

  private isAtItemEnd(): boolean {
    const next = this.LA(1);
    return tokenMatcher(next, Token.LogicOperator) || this.endings.at(-1)!.includes(next.tokenType);
  }

  /** Reports the next token, unless an earlier error explains it. Gives the placeholder for what is then skipped. */
  private recover(expected: TokenType, seeksCloser: boolean): Node {
    const [token, previous] = [this.LA(1), this.previous()];
    const lacksValue = expected === Token.Constant || previous?.tokenType === Token.Pipe;
    const isFollowUp =
      this.hasJustResumed() || (this.isNestingInDoubt && !lacksValue && NESTING_TOKENS.includes(token.tokenType));
    const skipped = this.skip(seeksCloser);
    if (!isFollowUp && !skipped.includes(this.firstStray!)) {
      this.onError(
        token.tokenType === Stray
          ? strayError(this.source, token, hintForStray)
          : this.syntaxError(`expected ${describe(expected, previous)}, but found ${found(token)}`, token, previous),
      );
    }
    this.resumedAt = this.LA(1);
    this.isNestingInDoubt ||= !lacksValue || skipped.length > 0;
    const end = this.readUpTo();
    return { type: "missing", span: { source: this.source, start: skipped[0]?.startOffset ?? end, end } };
  }

  /** Up to a token that closes an open construct or, unless one is sought, that starts the next item. */
  private skip(seeksCloser: boolean): IToken[] {
    const { opening, closing } = this.brackets;
    // If a `;` was forgotten, what follows is not in the `let`'s value, where its name is not known yet.
    const takesItem = !seeksCloser && this.endings.at(-1)![0] !== Token.Semicolon;
    const skipped: IToken[] = [];
    for (let depth = 0, type; (type = this.LA(1).tokenType) !== EOF; this.SKIP_TOKEN()) {
      if (depth === 0 && ((takesItem && this.isAtItemEnd()) || this.endings.some(([closer]) => closer === type))) break;
      // Nor is the name of a skipped `let` known.
      if (opening.includes(type) || type === Token.Let) depth++;
      else if (depth > 0 && closing.includes(type)) depth--;
      skipped.push(this.LA(1));
    }
    return skipped;
  }
}

/** Where the grammar has a choice, `expected` is the first token of its fallback. */
function describe(expected: TokenType, previous: IToken | undefined): string {
  if (previous?.tokenType === Token.Pipe) return "a function, a path or `(`";
  if (expected === Token.Constant || expected === Token.Word) return "a value";
  return expected === EOF ? "an operator or the end" : wanted(expected);
}
