import { attempt, KwhenError, UnfinishedError } from "../base/diagnostics/error.js";
import { limitsOf, type LimitOptions, type Limits } from "../base/diagnostics/limits.js";
import type { Source } from "../base/diagnostics/source.js";
import { suggestChoice } from "../base/diagnostics/suggest.js";
import type { DataMap } from "../base/values/data.js";
import { withDocuments } from "../eval/documents.js";
import type { Program } from "../eval/program.js";
import { typeLines } from "../eval/type-text.js";
import type { Node, NodeOf } from "../parser/ast.js";
import { parse } from "../parser/parse.js";
import { formatExplanation } from "../report/explanation.js";
import { printable, type Paint } from "../report/terminal.js";
import { formatValue, type ValueFormat } from "../report/values.js";
import { Bindings, type Context } from "./bindings.js";
import { complete, type Completions } from "./complete.js";
import { COMMANDS, help } from "./help.js";

export interface SessionOptions extends Context, LimitOptions {
  readonly variables: DataMap;
  readonly output: ValueFormat;
  readonly paint: Paint;
  /** What to say of a line that reads `.` while there is no input, if not the command's words. */
  readonly noInput?: { readonly message: string; readonly hint: string };
  print(text: string): void;
  report(error: KwhenError): void;
}

const NO_FILE = {
  message: "this reads `.`, but the session has no file",
  hint: "start with `kwhen repl FILE`; the objects of `--from` are read with `resources('Pod')`",
};

const toSource = (text: string): Source => ({ name: "(repl)", text });

const isTemplate = (text: string): boolean => text.includes("{{") && text.includes("}}");

/** The `let`s of text that is nothing else, each with or without its `;`. */
function bareLets(text: string, limits: Limits): (NodeOf<"let"> | NodeOf<"define">)[] {
  const lets = [];
  for (const ending of ["\n;null", "\nnull"]) {
    let tree = attempt(() => parse(toSource(text + ending), limits));
    for (; !(tree instanceof KwhenError) && (tree.type === "let" || tree.type === "define"); tree = tree.body)
      lets.push(tree);
    if (!(tree instanceof KwhenError) && tree.span.start > text.length) return lets;
    lets.length = 0;
  }
  return lets;
}

/** What the REPL does with each line. It knows nothing of terminals. */
export class Session {
  hasEnded = false;
  private options: SessionOptions;
  private readonly limits: Limits;
  private readonly bindings: Bindings;
  /** The lines of an entry that is not complete. */
  private unfinished = "";
  private latest: Node | undefined;

  constructor(options: SessionOptions) {
    this.options = options;
    this.limits = limitsOf(options);
    this.bindings = new Bindings(options.variables, options, this.limits);
  }

  /** Changes what `.` stands for, and the libraries. The session's names stay. */
  use(context: Pick<SessionOptions, "input" | "functions">): void {
    this.options = { ...this.options, ...context };
    this.bindings.use(this.options);
  }

  get isContinuing(): boolean {
    return this.unfinished !== "";
  }

  /** An empty line ends an entry, complete or not. */
  async enter(line: string): Promise<void> {
    const isCommand = COMMANDS.some((command) => line.trimStart().startsWith(command));
    if (isCommand && this.isContinuing) await this.enter("");
    const text = this.unfinished + line;
    this.unfinished = line.endsWith("\\") ? `${text.slice(0, -1)}\n` : "";
    if (this.isContinuing) return;
    try {
      await this.run(text.trimEnd());
    } catch (error) {
      if (!(error instanceof KwhenError)) throw error;
      if (line.trim() && error instanceof UnfinishedError) this.unfinished = `${text}\n`;
      else this.options.report(error);
    }
  }

  cancel(): void {
    this.unfinished = "";
  }

  /** `line` is what stands before the cursor. */
  complete(line: string): Promise<Completions> {
    return complete(this.unfinished + line, this.options, this.bindings);
  }

  private async run(text: string): Promise<void> {
    if (text.split("\n").every((line) => /^\s*(?:#|$)/.test(line))) return;
    const [, command, rest = ""] = /^\s*(:\S*)\s*([^]*)/.exec(text) ?? [];
    if (command) return this.command(command, rest);
    const lets = bareLets(text, this.limits);
    for (const named of lets) await this.bind(named);
    if (lets.length > 0) return;
    const value = isTemplate(text) ? await this.render(text) : await this.evaluate(this.parse(text));
    this.options.print(formatValue(value, this.options.output, this.limits) || "\n");
  }

  private async bind(named: NodeOf<"let"> | NodeOf<"define">): Promise<void> {
    const { name, value, span } = named;
    if (named.type === "let")
      return this.bindings.bind(name, value, await this.evaluate(value), (await this.compile(value)).type);
    // A mistake in it is told now, and not at each call.
    await this.compile({ ...named, body: { type: "constant", value: null, span } });
    this.bindings.define(named);
  }

  private async command(name: string, rest: string): Promise<void> {
    if (name === ":help") this.options.print(printable(help(rest, this.bindings.library)));
    else if (name === ":explain") await this.explain(rest ? this.parse(rest) : this.latest);
    else if (name === ":type")
      this.options.print(printable(typeLines((await this.compile(this.parse(rest || "."))).type).join("\n")));
    else if (name === ":quit") this.hasEnded = true;
    else throw new KwhenError("usage", `there is no command \`${name}\``, { hint: suggestChoice(name, COMMANDS) });
  }

  /** Taking a missing file for null would let `all(...)` pass. */
  private requireInput({ readsInput }: { readsInput: boolean }): void {
    if (!readsInput || this.options.input !== undefined) return;
    const { message, hint } = this.options.noInput ?? NO_FILE;
    throw new KwhenError("usage", message, { hint });
  }

  private parse(text: string): Node {
    return parse(toSource(text), this.limits);
  }

  private compile(tree: Node): Promise<Program> {
    return withDocuments(this.options.documents, () => this.bindings.compile(tree));
  }

  private async evaluate(tree: Node): Promise<unknown> {
    const { input, documents } = this.options;
    this.latest = tree;
    const program = await this.compile(tree);
    const value = await withDocuments(documents, () => program.evaluate(input, this.bindings.values, documents));
    // Only now, so that a misspelled name gets its own error.
    this.requireInput(program);
    return value;
  }

  private async explain(tree: Node | undefined): Promise<void> {
    if (!tree) {
      throw new KwhenError("usage", "there is nothing to explain yet", { hint: "write `:explain EXPRESSION`" });
    }
    const { input, documents, paint, print } = this.options;
    const program = await this.compile(tree);
    const { value, error, parts, origins } = await withDocuments(documents, () =>
      program.explain(input, this.bindings.values, documents),
    );
    if (!error) this.requireInput(program);
    print(formatExplanation({ origins, parts }, paint).join("\n"));
    if (error) throw error;
    // A constant has no parts.
    if (parts.length === 0) print(formatValue(value, this.options.output, this.limits));
  }

  private async render(text: string): Promise<string> {
    const { prepareTemplate } = await import("./template.js");
    const template = prepareTemplate(toSource(text), this.bindings.values, this.limits);
    this.requireInput(template);
    return template.render(this.options.input ?? null);
  }
}
