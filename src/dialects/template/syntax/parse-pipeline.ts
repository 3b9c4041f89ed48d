import type { OnError } from "../../../base/diagnostics/collect.js";
import { KwhenError, recover } from "../../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../../base/diagnostics/limits.js";
import { joinSpans, type Span } from "../../../base/diagnostics/source.js";
import { shorten } from "../../../base/diagnostics/wording.js";
import { syntaxError, undeclaredVariable } from "../errors.js";
import { readCharacter, readNumber, readString } from "./literals.js";
import { Scope } from "./scope.js";
import type { Token, TokenKind } from "./tokens.js";
import type { Command, Name, Operand, Pipeline } from "./tree.js";

const KEYWORDS = ["block", "break", "continue", "define", "else", "end", "if", "range", "template", "with"];
const WORD_LITERALS = new Map([
  ["true", true],
  ["false", false],
  ["nil", null],
]);

const isConstant = ({ kind }: Operand): boolean => kind === "literal" || kind === "number" || kind === "dot";

export function unexpected({ kind, text, span }: Token, hint?: string): KwhenError {
  hint ??= kind === "=" ? "to compare, write `eq a b`; to set a variable, write `$name = value`" : undefined;
  return syntaxError(`\`${shorten(text)}\` cannot stand here`, span, hint);
}

/** The part of the parser that reads what is inside an action. */
export class PipelineParser {
  protected scope = new Scope();
  protected readonly onError: OnError;
  private readonly tokens: readonly Token[];
  private readonly limits: Limits;
  private position = 0;
  private depth = 0;

  constructor(tokens: readonly Token[], limits: Limits, onError: OnError) {
    this.tokens = tokens;
    this.limits = limits;
    this.onError = onError;
  }

  protected peek(ahead = 0): Token {
    return this.tokens[this.position + ahead]!;
  }

  protected next(): Token {
    return this.tokens[this.position++]!;
  }

  /** From `start` to the last token that was read. */
  protected spanFrom(start: Span): Span {
    return joinSpans(start, this.peek(-1).span);
  }

  protected expect(kind: TokenKind, hint?: string): Token {
    if (this.peek().kind !== kind) throw unexpected(this.peek(), hint);
    return this.next();
  }

  protected nested<Result>(span: Span, parse: () => Result): Result {
    if (++this.depth > this.limits.nesting) {
      throw limitError(this.limits, "nesting", "the template is nested too deep", span);
    }
    const result = parse();
    this.depth--;
    return result;
  }

  /** Reads the rest of an action, which `parse` must do up to the closing delimiter. Undefined if it has an error. */
  protected restOfAction<Result>(parse: () => Result, hint?: string): Result | undefined {
    const { position, depth } = this;
    if (this.tokens[this.endOfAction()]!.kind === "close") {
      const result = recover(() => {
        const parsed = parse();
        this.expect("close", hint);
        return parsed;
      });
      if (!(result instanceof KwhenError)) return result;
      this.onError(result);
    }
    [this.position, this.depth] = [position, depth];
    return void this.skipAction();
  }

  /** Any variable in it may have been meant as a declaration. */
  protected skipAction(): void {
    for (const end = this.endOfAction(); this.position <= end;) {
      const { kind, text } = this.next();
      if (kind === "variable" && this.scope.slotOf(text) === undefined) this.scope.declare(text);
    }
  }

  private endOfAction(): number {
    let end = this.position;
    while (this.tokens[end]!.kind !== "close" && this.tokens[end]!.kind !== "broken") end++;
    return end;
  }

  /** Stops before the `)` or the closing delimiter. */
  protected pipeline(mostVariables = 1): Pipeline {
    const start = this.peek().span;
    const { variables, assigns } = this.declarations(mostVariables);
    const commands: Command[] = [];
    while (this.peek().kind !== "close" && this.peek().kind !== ")") {
      const command = this.command();
      if (commands.length > 0 && isConstant(command.head)) {
        throw syntaxError("only a function can follow `|`", command.span, "for a fallback, write `| default value`");
      }
      commands.push(command);
      if (this.peek().kind === "|") this.next();
    }
    if (commands.length === 0) throw syntaxError("a value is missing here", this.peek().span);
    return { kind: "pipeline", span: this.spanFrom(start), variables, assigns, commands };
  }

  private declarations(most: number): Pick<Pipeline, "variables" | "assigns"> {
    const variables: Name[] = [];
    while (this.peek().kind === "variable" && [":=", "=", ","].includes(this.peek(1).kind)) {
      const { text: name, span } = this.next();
      variables.push({ name, span });
      this.scope.declare(name);
      const mark = this.next();
      if (mark.kind !== ",") return { variables, assigns: mark.kind === "=" };
      if (variables.length === most || this.peek().kind !== "variable") {
        throw unexpected(mark, "only `range` takes two variables, as in `range $index, $item := .list`");
      }
    }
    return { variables, assigns: false };
  }

  private command(): Command {
    const head = this.operand();
    const args: Operand[] = [];
    while (!["|", ")", "close"].includes(this.peek().kind)) {
      if (!this.peek().followsSpace) throw unexpected(this.peek(), "arguments stand apart by spaces: `f a (g b)`");
      args.push(this.operand());
    }
    return { kind: "command", span: this.spanFrom(head.span), head, args };
  }

  private operand(): Operand {
    const { kind, span } = this.peek();
    const startsWithField = kind === "field";
    const base: Operand = startsWithField ? { kind: "dot", span: { ...span, end: span.start + 1 } } : this.term();
    const names = startsWithField ? [this.fieldName()] : [];
    while (this.peek().kind === "field" && !this.peek().followsSpace) {
      if (!startsWithField && isConstant(base)) throw unexpected(this.peek());
      names.push(this.fieldName());
    }
    return names.length > 0 ? { kind: "field", span: this.spanFrom(span), base, names } : base;
  }

  private fieldName(): Name {
    const { text, span } = this.next();
    return { name: text.slice(1), span: { ...span, start: span.start + 1 } };
  }

  private term(): Operand {
    const token = this.next();
    const { text: name, span } = token;
    switch (token.kind) {
      case ".":
        return { kind: "dot", span };
      case "string":
        return { kind: "literal", span, value: readString(token) };
      case "number":
        return readNumber(token);
      case "character":
        return readCharacter(token);
      case "variable":
        if (this.scope.slotOf(name) === undefined) {
          const error = undeclaredVariable({ name, span }, this.scope.latestNames);
          // In `range $index $item :=` the one slip is the missing comma.
          if (this.peek(1).kind === ":=") throw error;
          this.onError(error);
        }
        return { kind: "variable", span, name };
      case "name": {
        if (KEYWORDS.includes(name)) throw unexpected(token, `\`${name}\` starts an action of its own`);
        const value = WORD_LITERALS.get(name);
        return value === undefined ? { kind: "function", span, name } : { kind: "literal", span, value };
      }
      case "(": {
        const pipeline = this.nested(span, () => this.pipeline());
        if (this.next().kind !== ")") throw syntaxError("this parenthesis is not closed", span, "add a `)`");
        return { ...pipeline, span: this.spanFrom(span) };
      }
      default:
        throw unexpected(token);
    }
  }
}
