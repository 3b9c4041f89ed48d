import { limitError, type Limits } from "../../../base/diagnostics/limits.js";
import { startOf, type Source, type Span } from "../../../base/diagnostics/source.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { syntaxError } from "../errors.js";
import { readString } from "./literals.js";
import { PipelineParser, unexpected } from "./parse-pipeline.js";
import { Scope } from "./scope.js";
import { tokenize, type Delimiters, type Token } from "./tokens.js";
import type { Branch, Control, Pipeline, Statement, TemplateTree } from "./tree.js";

const isBlank = (body: readonly Statement[]): boolean =>
  body.every((node) => node.kind === "text" && !/\P{White_Space}/u.test(node.text));

class Parser extends PipelineParser {
  private readonly definitions = new Map<string, readonly Statement[]>();
  private isInRange = false;

  tree(): TemplateTree {
    const body = this.statements(true);
    if (this.peek().kind !== "end") throw unexpected(this.peek(1), "no `if`, `with` or `range` is open");
    return { body, definitions: this.definitions };
  }

  /** The word that the next action starts with. */
  private keyword(): string | undefined {
    return this.peek().kind === "open" && this.peek(1).kind === "name" ? this.peek(1).text : undefined;
  }

  private takeKeyword(): Token {
    this.next();
    return this.next();
  }

  /** Up to an `else`, an `end` or the end of the text. */
  private statements(isTopLevel = false): Statement[] {
    const body: Statement[] = [];
    for (let word; this.peek().kind !== "end" && (word = this.keyword()) !== "else" && word !== "end";) {
      if (word === "define" && isTopLevel) this.define();
      else body.push(this.statement());
    }
    return body;
  }

  private statement(): Statement {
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
      case "define":
        throw unexpected(this.peek(1), "`define` works only at the top level, outside any block");
      case "break":
      case "continue":
        if (!this.isInRange) throw unexpected(this.peek(1), `\`${keyword}\` works only in the body of a \`range\``);
        this.takeKeyword();
        this.expect("close");
        return { kind: keyword, span: this.spanFrom(span) };
      default: {
        this.next();
        if (kind === "text") return { kind, span, text };
        const pipeline = this.closedPipeline();
        return { kind: "action", span: this.spanFrom(span), pipeline };
      }
    }
  }

  private closedPipeline(mostVariables?: number): Pipeline {
    const pipeline = this.pipeline(mostVariables);
    this.expect("close");
    return pipeline;
  }

  private end(opener: Token): void {
    if (this.peek().kind === "end") {
      throw syntaxError(`this \`${opener.text}\` has no \`end\``, opener.span, "close it with an `end` action");
    }
    const word = this.takeKeyword();
    if (word.text !== "end") throw unexpected(word, `the \`${opener.text}\` before it needs its \`end\` first`);
    this.expect("close");
  }

  private branch(kind: Control["kind"]): Branch {
    const pipeline = this.closedPipeline(kind === "range" ? 2 : 1);
    const wasInRange = this.isInRange;
    this.isInRange ||= kind === "range";
    const body = this.statements();
    this.isInRange = wasInRange;
    return { pipeline, body };
  }

  private control(kind: Control["kind"]): Control {
    const start = this.peek().span;
    const opener = this.takeKeyword();
    const branches = [this.branch(kind)];
    let otherwise: Statement[] | undefined;
    while (!otherwise && this.keyword() === "else") {
      this.takeKeyword();
      if (kind !== "range" && this.peek().text === kind) {
        this.next();
        branches.push(this.branch(kind));
      } else {
        this.expect("close", "`else if` can follow only `if`, and `else with` only `with`");
        otherwise = this.statements();
      }
    }
    this.end(opener);
    return { kind, span: this.spanFrom(start), branches, otherwise: otherwise ?? [] };
  }

  private templateName(): string {
    return readString(this.expect("string", "a template's name is written in double quotes"));
  }

  private call(): Statement {
    const start = this.peek().span;
    const opener = this.takeKeyword();
    const name = this.templateName();
    const isBlock = opener.text === "block";
    const pipeline = isBlock || this.peek().kind !== "close" ? this.pipeline() : undefined;
    this.expect("close");
    const span = this.spanFrom(start);
    if (isBlock) this.definition(name, opener, span);
    return { kind: "template", span, name, pipeline };
  }

  private define(): void {
    const start = this.peek().span;
    const opener = this.takeKeyword();
    const name = this.templateName();
    this.expect("close");
    this.definition(name, opener, this.spanFrom(start));
  }

  private definition(name: string, opener: Token, span: Span): void {
    const { scope, isInRange } = this;
    [this.scope, this.isInRange] = [new Scope(), false];
    const body = this.nested(span, () => this.statements());
    [this.scope, this.isInRange] = [scope, isInRange];
    this.end(opener);

    const earlier = this.definitions.get(name);
    if (earlier && isBlank(body) && !isBlank(earlier)) return;
    if (earlier && !isBlank(earlier)) {
      throw syntaxError(`the template ${quote(name)} is defined twice`, span, "rename or remove one of them");
    }
    this.definitions.set(name, body);
  }
}

export function parseTemplate(source: Source, delimiters: Delimiters, limits: Limits): TemplateTree {
  if (source.text.length > limits.templateSize) {
    throw limitError(limits, "templateSize", "the template is too long", startOf(source));
  }
  return new Parser(tokenize(source, delimiters), limits).tree();
}
