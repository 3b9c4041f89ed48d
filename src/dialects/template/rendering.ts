import { hintOf, isInputError, KwhenError } from "../../base/diagnostics/error.js";
import { limitError } from "../../base/diagnostics/limits.js";
import type { Segment } from "../../base/diagnostics/rewrite.js";
import { suggestChoice } from "../../base/diagnostics/suggest.js";
import { relayed, shown, worded } from "../../base/diagnostics/wording.js";
import type { Budget } from "../../base/values/budget.js";
import { Removed } from "../../base/values/removed.js";
import { ELEMENT_STEPS } from "../../base/values/text.js";
import { Time } from "../../base/values/time.js";
import { mendText } from "../go/bytes.js";
import type { Runtime } from "./compile/frame.js";
import { compileProgram, type Program } from "./compile/statements.js";
import type { Dialect } from "./dialect.js";
import { renderError } from "./errors.js";
import { TemplateFunction } from "./functions/define.js";
import { parseTemplate } from "./syntax/parse.js";
import type { Statement } from "./syntax/tree.js";
import { enterField } from "./values/data.js";
import { GoTime } from "./values/time.js";
import { Dict, GoStruct, List, structText, type Value } from "./values/types.js";

const CALL_STEPS = 8;
/** For each character of a template that is compiled while another renders. */
const COMPILE_STEPS = 16;
/** Each piece of the output stays in memory, and a segment is the size of several. */
const SEGMENT_STEPS = 6 * ELEMENT_STEPS;

export interface RenderedSegment extends Segment {
  /** In a partial rendering: why this text only stands in for what the template would write. */
  readonly failure?: KwhenError | undefined;
}

/** The state of one `render`. */
export class Rendering implements Runtime {
  readonly budget: Budget;
  lastPrinted: Value;
  /** If it is set, it gets the final output piece by piece, each with the statement that wrote it. */
  segments: RenderedSegment[] | undefined;
  private readonly dialect: Dialect;
  private captures = 0;
  private definitions: Program["definitions"] = new Map();
  private output = "";
  private depth = 0;
  private time: Time | undefined;
  private members: WeakMap<GoStruct, Map<string, Value>> | undefined;

  constructor(dialect: Dialect, budget: Budget, time: Time | undefined) {
    this.dialect = dialect;
    this.budget = budget;
    this.time = time;
  }

  /** The output of a whole template, whose definitions hide any that are there already. */
  run({ main, definitions }: Program, dot: Value): string {
    const outer = this.definitions;
    this.budget.charge(outer.size);
    this.definitions = outer.size === 0 ? definitions : new Map([...outer, ...definitions]);
    const output = this.capture(() => main(this, dot));
    this.definitions = outer;
    return this.dialect.finish(output);
  }

  write(text: string, { kind, span }: Statement, failure?: KwhenError): void {
    const { budget } = this;
    if (this.output.length + text.length > budget.limits.outputSize) {
      throw limitError(budget.limits, "outputSize", "the template writes too much");
    }
    budget.charge((this.segments ? SEGMENT_STEPS : ELEMENT_STEPS) + (text.length >> 4));
    this.output += text;
    if (this.captures === 1)
      this.segments?.push({ text, start: span.start, end: span.end, isCopy: kind === "text", failure });
  }

  call(name: string, dot: Value): void {
    const routine = this.definitions.get(name);
    if (!routine) {
      this.budget.charge(this.definitions.size * ELEMENT_STEPS);
      const hint = suggestChoice(name, [...this.definitions.keys()]) ?? "name it with `define` in the same text";
      throw renderError(worded`there is no template called ${shown(name)}`, hint);
    }
    this.deeper(() => routine(this, dot));
  }

  include(name: string, dot: Value): string {
    return this.capture(() => this.call(name, dot));
  }

  renderText(text: string, dot: Value): string {
    try {
      this.budget.charge(text.length * COMPILE_STEPS);
      const source = { name: "tpl", text };
      const program = compileProgram(parseTemplate(source, undefined, this.budget.limits), this.dialect);
      return this.deeper(() => this.run(program, dot));
    } catch (error) {
      // The text is in no file, so the call is the place to point at.
      if (!isInputError(error) || error.span?.source.text !== text) throw error;
      const message = error.code === "limit" ? error.message : worded`in ${shown(text)}: ${relayed(error.wording)}`;
      throw new KwhenError(error.code, message, { hint: hintOf(error) });
    }
  }

  get hasClock(): boolean {
    return this.dialect.functions.has("ago");
  }

  now(): GoTime {
    this.time ??= Time.fromDate(new Date());
    return new GoTime(this.time.nanoseconds);
  }

  /** A map in a struct stays the same map, so that what `set` does to it lasts. */
  memberOf(struct: GoStruct, name: string): Value | TemplateFunction {
    const known = this.members?.get(struct);
    if (known?.has(name)) return known.get(name);
    this.budget.charge(CALL_STEPS);
    let data = struct.field(name);
    if (data === undefined && name === "String") data = structText(struct, this.budget);
    if (data === undefined || data instanceof TemplateFunction) return data;
    const value = data instanceof Removed ? this.dialect.enter(data) : enterField(data);
    if (value instanceof Dict || value instanceof List || value instanceof GoStruct) {
      (this.members ??= new WeakMap()).set(struct, (known ?? new Map()).set(name, value));
    }
    return value;
  }

  private deeper<Result>(work: () => Result): Result {
    const { limits } = this.budget;
    this.budget.charge(CALL_STEPS);
    if (++this.depth > limits.callDepth) throw limitError(limits, "callDepth", "templates call each other too deep");
    const result = work();
    this.depth--;
    return result;
  }

  private capture(work: () => void): string {
    const outer = this.output;
    this.output = "";
    this.captures++;
    work();
    this.captures--;
    const captured = mendText(this.output, this.budget);
    this.output = outer;
    return captured;
  }
}
