import type { Budget } from "../../../base/values/budget.js";
import { capitalize } from "../../../base/values/text.js";
import type { Zone } from "../format/time.js";
import type { Dict, GoStruct, Value } from "../values/types.js";

/** What a function may use of a `time.Time`, whose own methods are functions in turn. */
export interface TimeValue extends GoStruct {
  /** Since 1970. */
  readonly nanoseconds: bigint;
  readonly seconds: bigint;
  readonly zone: Zone;
  format(layout: string, zone?: Zone): string;
}

/** What a function may use of the rendering that calls it, beside the budget. */
export interface Context {
  /** Whether the dialect lets a template depend on `now`. */
  readonly hasClock: boolean;
  now(): TimeValue;
  /** The output of a template that `define` has named. */
  include(name: string, dot: Value): string;
  /** The output of a text, read as a template that sees the same definitions. */
  renderText(text: string, dot: Value): string;
}

/** What the body of a function receives for each kind of parameter. Go converts nothing: any other type is an error. */
interface Received {
  any: Value;
  /** Any value, evaluated only when asked for. */
  lazy: () => Value;
  string: string;
  bool: boolean;
  /** An `int`, not an `int64`. */
  int: number;
  float: number;
  map: Dict;
  /** The elements of any list. The call is charged for visiting each once. */
  list: readonly Value[];
  time: TimeValue;
}

export type Kind = keyof Received;

/** `name:kind`. The last may be `...name:kind`, which takes the remaining arguments as one array. */
type Parameter = `${string}:${Kind}`;

type Argument<Declared> = Declared extends `${infer Name}:${infer Of extends Kind}`
  ? Name extends `...${string}`
    ? Received[Of][]
    : Received[Of]
  : never;

type Arguments<Declared extends readonly Parameter[]> = { -readonly [At in keyof Declared]: Argument<Declared[At]> };

export class TemplateFunction {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly doc: string;
  readonly run: (...args: unknown[]) => Value;

  constructor(name: string, parameters: readonly Parameter[], doc: string, run: TemplateFunction["run"]) {
    this.name = name;
    this.parameters = parameters;
    this.doc = doc;
    this.run = run;
  }

  /** As a call is written: `trunc length text`. */
  get usage(): string {
    const names = this.parameters.map((parameter) => parameter.split(":")[0]!.replace(/^\.\.\.(.*)/, "$1..."));
    return [this.name, ...names].join(" ");
  }

  /** This function, followed by the same one under Sprig's other names for it. */
  alsoNamed(...names: string[]): TemplateFunction[] {
    return [this, ...names.map((name) => new TemplateFunction(name, this.parameters, this.doc, this.run))];
  }
}

/** The one declaration of a function: calls are checked against it, and the docs are made from it. */
export function templateFunction<const Declared extends readonly Parameter[]>(
  name: string,
  parameters: Declared,
  doc: string,
  run: (...args: [...Arguments<Declared>, Budget, Context]) => Value,
): TemplateFunction {
  return new TemplateFunction(name, parameters, doc, run as TemplateFunction["run"]);
}

/** A function of one string. */
export const onText = (name: string, doc: string, run: (text: string, budget: Budget) => Value): TemplateFunction =>
  templateFunction(name, ["text:string"], doc, run);

/** A function of one value of any type. */
export const onValue = (name: string, doc: string, run: (value: Value, budget: Budget) => Value): TemplateFunction =>
  templateFunction(name, ["value:any"], doc, run);

/** A function with its `must` twin, which differs in Sprig only in how Go is told of an error. */
export function withMust(original: TemplateFunction): TemplateFunction[] {
  return original.alsoNamed(`must${capitalize(original.name)}`);
}
