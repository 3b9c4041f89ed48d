import type { Source } from "../base/diagnostics/source.js";
import type { Budget } from "../base/values/budget.js";
import type { Node, NodeOf } from "../parser/ast.js";
import type { CallContext } from "./frame.js";
import type { KindTypes, LateType, Type, TypeSpec, ValueKind } from "./types.js";

/** What a function takes in one place, and how its body gets it. */
export interface Parameter<Value = unknown> {
  /** For the docs: `text`, `pattern`. */
  readonly label: string;
  /** The kinds of value that it takes; all if absent. */
  readonly kinds?: readonly ValueKind[];
  /** Runs once, when the rule is compiled, if the argument is a constant. `written` is a literal's own text. */
  convert(value: unknown, budget: Budget, written?: Source): Value;
  readonly optional?: boolean;
  /** The argument is not evaluated once but for each element of the input, as a value or as a condition. */
  readonly perElement?: "value" | "condition";
  /** It gets a literal the way it was spelled, as a `Literal`; also one in a list or a map that is written out. */
  readonly keepsSpelling?: boolean;
}

/** How a function's body evaluates an argument for one element. */
export type PerElement<Value> = (element: unknown, context: CallContext) => Value;

type NamedParameters = readonly (readonly [name: string, Parameter])[];

/** An expression and its value. */
export type Example = readonly [source: string, value: unknown];

/** What a function's `returns` can ask of the checker. An argument goes by its index among those that are given. */
export interface TypedCall {
  readonly kinds: KindTypes;
  /** Reports that the call can never work, and gives the type to go on with. */
  refuse(message: string, hint?: string): Type;
  /** The type of the objects of the kind that an argument names, as far as the rule's text says which. */
  typeOfKind(kind: number, namespace?: number): Type;
  /** The type of a field. It is an error, shown at the argument if one is named, if the type lacks it. */
  field(type: Type, name: string, argument?: number): Type;
  /** It is an error if an argument can never equal a value of this type. */
  expectEqual(type: Type, argument: number): void;
}

type Arguments<Parameters> = {
  [Index in keyof Parameters]: Parameters[Index] extends readonly [string, Parameter<infer Value>] ? Value : never;
};

export interface FunctionDefinition<Input = unknown, Parameters extends NamedParameters = NamedParameters> {
  readonly name: string;
  readonly doc: string;
  /** What it takes from the left. Absent for a function that ignores its input. */
  readonly input?: Parameter<Input>;
  readonly params?: Parameters;
  /** Given the types of the input and the arguments, where it depends on them. */
  readonly returns: Exclude<TypeSpec, LateType> | ((input: Type, args: readonly Type[], call: TypedCall) => Type);
  readonly examples?: readonly Example[];
  /**
   * What it reads that takes a right: `objects` of the kind and namespace in its first two parameters, the `files` in
   * its first, or `owners`, whose kinds only their objects name.
   */
  readonly reads?: "objects" | "files" | "owners";
  /** A component that is not installed fails it, as it fails every version test. */
  readonly testsVersion?: boolean;
  /**
   * For a function that passes elements on: it may be given them as `Literal`s, and its per-element argument may give
   * one. From their `Code.spelledDepth`s, this gives its result's.
   */
  readonly spelledDepth?: (input: number, argument: number) => number;
  /** Whether this result was decided by the last element tried, which `--explain` then shows. */
  readonly lastElementDecides?: (result: unknown) => boolean;
  /** An element for which its condition is false makes no difference to it, so an index may leave that one out. */
  readonly ignoresFalse?: boolean;
  /** For a function that tests its input's labels, which this gives, against its one argument, a `P.selector`. */
  readonly labelsOf?: (input: Input, budget: Budget) => unknown;
  /** The same arguments may give another value the next time, as is assumed of every function of a host. */
  readonly isImpure?: boolean;
  run(input: Input, ...rest: [...Arguments<Parameters>, context: CallContext]): unknown;
}

export type LanguageFunction = Omit<FunctionDefinition, "run"> & { run(...values: never[]): unknown };

/** Declares a function once, for the checker, the evaluator, the REPL and the docs. The parameters type its body. */
export function defineFunction<Input = undefined, const Parameters extends NamedParameters = []>(
  definition: FunctionDefinition<Input, Parameters>,
): LanguageFunction {
  return definition as unknown as LanguageFunction;
}

/** `resource(kind, namespace?, name)` */
export function signature({ name, params = [] }: LanguageFunction): string {
  return `${name}(${params.map(([label, { optional }]) => (optional ? `${label}?` : label)).join(", ")})`;
}

/** `text | split(separator: text)`, for the REPL's help and the docs. */
export function usage({ name, input, params = [] }: LanguageFunction): string {
  const list = params.map(
    ([key, { optional, label }]) => `${key}${optional ? "?" : ""}${key === label ? "" : `: ${label}`}`,
  );
  return `${input ? `${input.label} | ` : ""}${name}${list.length > 0 ? `(${list.join(", ")})` : ""}`;
}

/** The argument for each parameter. Optional ones are filled from the left, with what the others leave over. */
export function matchArguments<Argument>(
  { params = [] }: LanguageFunction,
  args: readonly Argument[],
): (Argument | undefined)[] | undefined {
  let spare = args.length - params.filter(([, { optional }]) => !optional).length;
  if (spare < 0 || args.length > params.length) return undefined;
  let next = 0;
  return params.map(([, { optional }]) => (optional && spare-- <= 0 ? undefined : args[next++]));
}

/** The `.` that a call takes when nothing is on its left. */
export function implicitInput({ nameSpan }: NodeOf<"call"> | NodeOf<"apply">): Node {
  return { type: "current", span: nameSpan };
}

type Operands = Pick<NodeOf<"call">, "input" | "args">;

/** A function with no parameters may take its input as its argument: `length(.items)`. */
export function withArgumentAsInput(call: Operands): Operands {
  return !call.input && call.args.length === 1 ? { input: call.args[0], args: [] } : call;
}

export function splitInput(definition: LanguageFunction, call: NodeOf<"call">): Operands {
  return definition.input && !definition.params?.length ? withArgumentAsInput(call) : call;
}
