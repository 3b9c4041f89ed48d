import { attempt, KwhenError, pointAt, throwFirstError } from "../base/diagnostics/error.js";
import { attemptWithin, limitsOf, overflowAsLimit, type LimitOptions } from "../base/diagnostics/limits.js";
import { toSource, type Source } from "../base/diagnostics/source.js";
import { Previewer, withoutSecrets } from "../base/secrets/preview.js";
import type { Node } from "../parser/ast.js";
import { parse } from "../parser/parse.js";
import { check, type Checked } from "./check.js";
import { SHARED_CLOSURES, type Closures, type Evaluate } from "./closures.js";
import { Compiler } from "./compile.js";
import type { LanguageFunction } from "./define.js";
import type { Documents } from "./documents.js";
import type { Environment } from "./environment.js";
import { explainParts, type ExplainedPart } from "./explanation.js";
import { Frame, type Run, type Variables } from "./frame.js";
import { functionTable } from "./functions/index.js";
import { withOwnCopies } from "./own-copies.js";
import { NO_OWN_FUNCTIONS, type OwnFunctions } from "./own-functions.js";
import { Tracer } from "./trace.js";
import { NO_KINDS, T, toType, type KindTypes, type Type, type TypeSpec } from "./types.js";

export interface CompileOptions extends LimitOptions {
  /** The names that the expression may use, with their types. */
  readonly variables?: Readonly<Record<string, TypeSpec>> | undefined;
  /** The type of the input, if it is known. */
  readonly subject?: TypeSpec | undefined;
  /** Functions of the host's own, from `defineFunction`. */
  readonly functions?: readonly LanguageFunction[] | undefined;
  /** Those of the libraries. It is asked for when a rule is checked. */
  readonly ownFunctions?: (() => OwnFunctions) | undefined;
  /** The expression is the body of one, so that nothing is known of `$`. */
  readonly isBody?: boolean | undefined;
  /** The types of what `resources` and `resource` give. */
  readonly kinds?: KindTypes | undefined;
  /** Another tool's spelling keeps that tool's answer, where a value is hidden or a field or a word is unknown. */
  readonly isShorthand?: boolean | undefined;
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
  const { kinds = NO_KINDS } = options;
  return {
    subject: toType(options.subject ?? "any", kinds),
    variables: new Map(Object.entries(options.variables ?? {}).map(([name, type]) => [name, toType(type, kinds)])),
    functions: functionTable(options.functions),
    ownFunctions: options.ownFunctions?.() ?? NO_OWN_FUNCTIONS,
    isBody: options.isBody ?? false,
    kinds,
    toleratesSlips: options.isShorthand ?? false,
    limits: limitsOf(options),
  };
}

/** Copying a node and optimizing the copy takes about as long as running it this often. */
export const HOT_RUNS = 10_000;

/** A compiled expression. No evaluation changes what a later one gives, so it can be evaluated any number of times. */
export class Program {
  /** False if it gives the same value whatever the input. */
  readonly readsInput: boolean;
  /** What is known of its value. */
  readonly type: Type;
  private readonly tree: Node;
  private readonly environment: Environment;
  private readonly checked: Checked;
  private readonly isCondition: boolean;
  private readonly marksAreText: boolean;
  private readonly run: Run;
  private evaluateNow: Evaluate<() => Previewer>;
  private tracedRun: Run | undefined;

  /** `checked` spares the check, for a caller that has made it with the same options. */
  constructor(tree: Node, options: CompileOptions = {}, checked?: Checked) {
    this.tree = tree;
    this.environment = environmentOf(options);
    this.isCondition = options.condition ?? false;
    this.marksAreText = options.isShorthand ?? false;
    try {
      this.checked = checked ?? check(tree, this.environment, this.isCondition);
      throwFirstError(this.checked.diagnostics);
      const compiler = this.compiler(SHARED_CLOSURES);
      this.run = this.compile(compiler);
      this.evaluateNow = this.evaluating(SHARED_CLOSURES, this.untilHot(compiler.nodeCount));
    } catch (error) {
      throw pointAt(overflowAsLimit(error, this.environment.limits, "nesting"), tree.span);
    }
    this.readsInput = this.checked.readsSubject;
    this.type = this.isCondition ? T.boolean : this.checked.types.get(this.checked.tree)!;
  }

  /** `previewerOf` gives a previewer that knows more of the secrets in the input than the input itself shows. */
  evaluate(input?: unknown, variables?: Variables, documents?: Documents, previewerOf?: () => Previewer): unknown {
    return this.evaluateNow(input, variables, documents, previewerOf);
  }

  /** Undefined where `evaluate` would throw. That traces the rule to word its error, which takes far longer. */
  valueUnlessFailing(variables: Variables): unknown {
    const frame = this.newFrame().start(null, variables);
    const value = attemptWithin(this.environment.limits, () => this.run(null, frame));
    return value instanceof KwhenError ? undefined : value;
  }

  /** Evaluates a second compilation that records its steps, so that `evaluate` pays nothing for it. */
  explain(input?: unknown, variables?: Variables, documents?: Documents, previewerOf?: () => Previewer): Explanation {
    const frame = this.newFrame().start(input, variables, documents);
    const tracer = (frame.tracer = new Tracer());
    const safely = <Result>(work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw this.placed(error);
      }
    };
    const value = attempt(() =>
      safely(() => (this.tracedRun ??= this.compile(this.compiler(SHARED_CLOSURES, true)))(input, frame)),
    );
    const previewer = previewerOf?.() ?? new Previewer();
    const parts = safely(() => {
      previewer.learn([input, variables]);
      return explainParts(tracer.root, previewer, frame);
    });
    const outcome = value instanceof KwhenError ? { error: withoutSecrets(value, () => previewer) } : { value };
    return { ...outcome, parts, origins: [...tracer.origins] };
  }

  /** A value in the error may be made from a secret, which only a trace can tell. */
  private hideByTracing(
    error: unknown,
    ...[input, variables, documents, known]: Parameters<Program["explain"]>
  ): unknown {
    return withoutSecrets(error, () => {
      const previewer = known?.() ?? new Previewer();
      this.explain(input, variables, documents, () => previewer);
      return previewer;
    });
  }

  private placed(error: unknown): unknown {
    return pointAt(overflowAsLimit(error, this.environment.limits), this.tree.span);
  }

  /** The rule as it was first compiled, which measures its own work and makes way for a quicker one when that pays. */
  private untilHot(nodeCount: number): Run {
    let workLeft = nodeCount * HOT_RUNS;
    return (input, frame) => {
      const value = this.run(input, frame);
      workLeft -= nodeCount + frame.limits.steps - frame.stepsLeft;
      if (workLeft <= 0) {
        this.evaluateNow =
          withOwnCopies((closures) => this.evaluating(closures, this.compile(this.compiler(closures)))) ??
          this.evaluating(SHARED_CLOSURES, this.run);
      }
      return value;
    };
  }

  private evaluating(closures: Closures, run: Run): Evaluate<() => Previewer> {
    return closures.evaluate(run, this.newFrame(), (error, ...given) =>
      this.hideByTracing(this.placed(error), ...given),
    );
  }

  private newFrame(): Frame {
    return new Frame(this.environment.limits, this.marksAreText);
  }

  private compiler(closures: Closures, isTracing = false): Compiler {
    return new Compiler(this.environment, this.checked, closures, isTracing);
  }

  private compile(compiler: Compiler): Run {
    const { tree } = this.checked;
    return this.isCondition ? compiler.condition(tree, {}) : compiler.value(tree, {}).run;
  }
}

/** Parses, checks and compiles an expression. Throws a `KwhenError` for the first thing that is wrong with it. */
export function compile(expression: string | Source, options: CompileOptions = {}): Program {
  return new Program(parse(toSource(expression, "(expression)"), limitsOf(options)), options);
}
