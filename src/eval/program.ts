import { attempt, KwhenError, pointAt, throwFirstError } from "../base/diagnostics/error.js";
import { limitsOf, overflowAsLimit, type LimitOptions } from "../base/diagnostics/limits.js";
import { toSource, type Source } from "../base/diagnostics/source.js";
import { Previewer } from "../base/secrets/preview.js";
import { refusingRemoved } from "../base/secrets/removed.js";
import type { Node } from "../parser/ast.js";
import { parse } from "../parser/parse.js";
import { check, type Checked, type Environment } from "./check.js";
import { Compiler } from "./compile.js";
import type { LanguageFunction } from "./define.js";
import type { Documents } from "./documents.js";
import { explainParts, type ExplainedPart } from "./explanation.js";
import { Frame, type Run, type Variables } from "./frame.js";
import { functionTable } from "./functions/index.js";
import { Tracer } from "./trace.js";
import { toType, type TypeSpec } from "./types.js";

export interface CompileOptions extends LimitOptions {
  /** The names that the expression may use, with their types. */
  readonly variables?: Readonly<Record<string, TypeSpec>> | undefined;
  /** The type of the input, if it is known. */
  readonly subject?: TypeSpec | undefined;
  /** Functions of the host's own, from `defineFunction`. */
  readonly functions?: readonly LanguageFunction[] | undefined;
  /** The expression must be a condition, and gives true or false. */
  readonly condition?: boolean | undefined;
}

/** An evaluation with the value of each part. It has either a `value` or an `error`. */
export interface Explanation {
  readonly value?: unknown;
  readonly error?: KwhenError;
  readonly parts: readonly ExplainedPart[];
  /** The files that the expression read. */
  readonly origins: readonly string[];
}

export function environmentOf(options: CompileOptions): Environment {
  return {
    subject: toType(options.subject ?? "any"),
    variables: new Map(Object.entries(options.variables ?? {}).map(([name, type]) => [name, toType(type)])),
    functions: functionTable(options.functions),
    limits: limitsOf(options),
  };
}

/** A compiled expression. It keeps no state, so one can be evaluated any number of times. */
export class Program {
  /** False if it gives the same value whatever the input. */
  readonly readsInput: boolean;
  private readonly tree: Node;
  private readonly environment: Environment;
  private readonly checked: Checked;
  private readonly isCondition: boolean;
  private readonly run: Run;
  private tracedRun: Run | undefined;

  constructor(tree: Node, options: CompileOptions = {}) {
    this.tree = tree;
    this.environment = environmentOf(options);
    this.isCondition = options.condition ?? false;
    try {
      this.checked = check(tree, this.environment, this.isCondition);
      throwFirstError(this.checked.diagnostics);
      this.run = this.compile(false);
    } catch (error) {
      throw pointAt(overflowAsLimit(error, this.environment.limits, "nesting"), tree.span);
    }
    this.readsInput = this.checked.readsSubject;
  }

  /** `previewerOf` gives a previewer that knows more of the secrets in the input than the input itself shows. */
  evaluate(input?: unknown, variables?: Variables, documents?: Documents, previewerOf?: () => Previewer): unknown {
    const { limits } = this.environment;
    try {
      return this.run(input, new Frame(limits, input, variables, documents));
    } catch (error) {
      // The value that a message quotes may be a secret, or made from one, which only a trace can tell.
      if (error instanceof KwhenError && error.message.includes('"') && !documents?.misses) {
        error.message = this.explain(input, variables, documents, previewerOf).error?.message ?? error.message;
      }
      throw pointAt(overflowAsLimit(error, limits), this.tree.span);
    }
  }

  /** Evaluates a second compilation that records its steps, so that `evaluate` pays nothing for it. */
  explain(input?: unknown, variables?: Variables, documents?: Documents, previewerOf?: () => Previewer): Explanation {
    const { limits } = this.environment;
    const frame = new Frame(limits, input, variables, documents);
    const tracer = (frame.tracer = new Tracer());
    const safely = <Result>(work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw pointAt(overflowAsLimit(error, limits), this.tree.span);
      }
    };
    const value = attempt(() => safely(() => (this.tracedRun ??= this.compile(true))(input, frame)));
    const previewer = (previewerOf && refusingRemoved(false, previewerOf)) ?? new Previewer();
    const parts = refusingRemoved(false, () =>
      safely(() => {
        previewer.learn([input, variables]);
        return explainParts(tracer.root, previewer);
      }),
    );
    if (value instanceof KwhenError) value.message = previewer.hideInMessage(value.message);
    return { ...(value instanceof KwhenError ? { error: value } : { value }), parts, origins: [...tracer.origins] };
  }

  private compile(isTracing: boolean): Run {
    const compiler = new Compiler(this.environment, this.checked, isTracing);
    return this.isCondition ? compiler.condition(this.tree, undefined) : compiler.value(this.tree, undefined).run;
  }
}

/** Parses, checks and compiles an expression. Throws a `KwhenError` for the first thing that is wrong with it. */
export function compile(expression: string | Source, options: CompileOptions = {}): Program {
  return new Program(parse(toSource(expression, "(expression)"), limitsOf(options)), options);
}
