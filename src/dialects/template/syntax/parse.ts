import { stopAtFirst } from "../../../base/diagnostics/collect.js";
import { attempt, UnfinishedError, type KwhenError } from "../../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../../base/diagnostics/limits.js";
import { startOf, type Source, type Span } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { syntaxError } from "../errors.js";
import { readNumber, readString } from "./literals.js";
import { PipelineParser, unexpected } from "./parse-pipeline.js";
import { Scope } from "./scope.js";
import { tokenize, type Delimiters, type Token } from "./tokens.js";
import type { Branch, Control, Statement, TemplateTree } from "./tree.js";

const isBlank = (body: readonly Statement[]): boolean =>
  body.every((node) => node.kind === "text" && !/\P{White_Space}/u.test(node.text));

const nameInBrokenAction = ({ text }: Token): string => text.replaceAll('"', "");

class Parser extends PipelineParser {
  private readonly definitions = new Map<string, readonly Statement[]>();
  private isInRange = false;
  /** An error has been reported that explains one `end` too many or too few. */
  private isUnbalanced = false;

  tree(): TemplateTree {
    const body = this.statements([], true);
    while (this.peek().kind !== "end") {
      const word = this.takeKeyword();
      this.unbalanced(unexpected(word, "no `if`, `with` or `range` is open"), word.text === "else");
      this.skipAction();
      this.statements(body, true);
    }
    return { body, definitions: this.definitions };
  }

  private unbalanced(error: KwhenError, staysSo: boolean): void {
    if (!this.isUnbalanced) this.onError(error);
    this.isUnbalanced = staysSo;
  }

  /** The word that the next action starts with. After a misplaced hyphen, as in `{{-if`, it still opens its block. */
  private keyword(): string | undefined {
    if (this.peek().kind !== "open") return undefined;
    const { kind, text } = this.peek(1);
    if (kind !== "number" || !text.startsWith("-")) return kind === "name" ? text : undefined;
    return text === "-" && this.peek(2).kind === "name" ? this.peek(2).text : text.slice(1);
  }

  private takeKeyword(): Token {
    this.next();
    const word = this.next();
    if (word.kind === "name") return word;
    this.onError(attempt(() => readNumber(word)) as KwhenError);
    return word.text === "-" ? this.next() : { ...word, text: word.text.slice(1) };
  }

  /** Adds to `body`, up to an `else`, an `end` or the end of the text. */
  private statements(body: Statement[] = [], isTopLevel = false): Statement[] {
    for (let word; this.peek().kind !== "end" && (word = this.keyword()) !== "else" && word !== "end";) {
      const statement = word === "define" ? this.define(isTopLevel) : this.statement();
      if (statement) body.push(statement);
    }
    return body;
  }

  /** Undefined for an action that has an error and opens no block. */
  private statement(): Statement | undefined {
    const { kind, text, span } = this.peek();
    const keyword = this.keyword();
    switch (keyword) {
      case "if":
      case "with":
      case "range":
        return this.nested(span, () => this.scope.enclose(() => this.control(keyword)));
      case "template":
      case "block":
        return this.call();
      case "break":
      case "continue": {
        const word = this.takeKeyword();
        const isRead = this.restOfAction(() => {
          if (!this.isInRange) throw unexpected(word, `\`${keyword}\` works only in the body of a \`range\``);
          return true;
        });
        return isRead ? { kind: keyword, span: this.spanFrom(span) } : undefined;
      }
      default: {
        this.next();
        if (kind === "text") return { kind, span, text };
        const pipeline = this.restOfAction(() => this.pipeline());
        return pipeline && { kind: "action", span: this.spanFrom(span), pipeline };
      }
    }
  }

  /** What follows a misplaced `else` is added to `body`. */
  private end(opener: Token, body: Statement[]): void {
    while (this.keyword() === "else") {
      this.onError(unexpected(this.takeKeyword(), `the \`${opener.text}\` before it needs its \`end\` first`));
      this.isUnbalanced = true;
      this.skipAction();
      this.statements(body);
    }
    if (this.peek().kind !== "end") {
      this.takeKeyword();
      this.restOfAction(() => undefined);
    } else if (this.peek(-1).kind !== "broken") {
      const details = { span: opener.span, hint: "close it with an `end` action" };
      this.unbalanced(new UnfinishedError(`this \`${opener.text}\` has no \`end\``, details), false);
    }
  }

  private branch(kind: Control["kind"]): Branch {
    const { span } = this.peek(-1);
    const pipeline = this.restOfAction(() => this.pipeline(kind === "range" ? 2 : 1));
    const wasInRange = this.isInRange;
    this.isInRange ||= kind === "range";
    const body = this.statements();
    this.isInRange = wasInRange;
    return { pipeline: pipeline ?? { kind: "pipeline", span, variables: [], assigns: false, commands: [] }, body };
  }

  private control(kind: Control["kind"]): Control {
    const start = this.peek().span;
    const opener = this.takeKeyword();
    const branches = [this.branch(kind)];
    const otherwise: Statement[] = [];
    for (let hasElse; !hasElse && this.keyword() === "else";) {
      this.takeKeyword();
      if (kind !== "range" && this.peek().text === kind) {
        this.next();
        branches.push(this.branch(kind));
      } else {
        hasElse = this.restOfAction(() => true, "`else if` can follow only `if`, and `else with` only `with`");
        this.statements(otherwise);
      }
    }
    this.end(opener, otherwise);
    return { kind, span: this.spanFrom(start), branches, otherwise };
  }

  private templateName(): string {
    return readString(this.expect("string", "a template's name is written in double quotes"));
  }

  private call(): Statement | undefined {
    const start = this.peek().span;
    const [opener, written] = [this.takeKeyword(), this.peek()];
    const isBlock = opener.text === "block";
    const call = this.restOfAction(() => ({
      name: this.templateName(),
      pipeline: isBlock || this.peek().kind !== "close" ? this.pipeline() : undefined,
    }));
    const span = this.spanFrom(start);
    if (isBlock) this.definition(call?.name ?? nameInBrokenAction(written), opener, span);
    return call && { kind: "template", span, ...call };
  }

  private define(isTopLevel: boolean): undefined {
    const start = this.peek().span;
    const [opener, written] = [this.takeKeyword(), this.peek()];
    if (!isTopLevel)
      this.unbalanced(unexpected(opener, "`define` works only at the top level, outside any block"), true);
    const name = this.restOfAction(() => this.templateName());
    this.definition(name ?? nameInBrokenAction(written), opener, this.spanFrom(start));
  }

  private definition(name: string, opener: Token, span: Span): void {
    const { scope, isInRange } = this;
    [this.scope, this.isInRange] = [new Scope(), false];
    const body = this.nested(span, () => {
      const statements = this.statements();
      this.end(opener, statements);
      return statements;
    });
    [this.scope, this.isInRange] = [scope, isInRange];

    const earlier = this.definitions.get(name);
    if (!earlier || isBlank(earlier)) this.definitions.set(name, body);
    else if (!isBlank(body)) {
      this.onError(syntaxError(`the template ${quote(name)} is defined twice`, span, "rename or remove one of them"));
    }
  }
}

/** Throws the first error, unless `onError` lets it go on. */
export function parseTemplate(
  source: Source,
  delimiters: Delimiters | undefined,
  limits: Limits,
  onError = stopAtFirst,
): TemplateTree {
  if (source.text.length > limits.templateSize) {
    throw limitError(limits, "templateSize", "the template is too long", startOf(source));
  }
  // As in Go, an empty delimiter stands for the usual one.
  const tokens = tokenize(source, [delimiters?.[0] || "{{", delimiters?.[1] || "}}"], onError);
  return new Parser(tokens, limits, onError).tree();
}
