// What each kind of node does at run time: a quick way for the usual values, and a call of `careful` for the others.
//
// `own-copies.ts` compiles each of these again from its own text. So this file imports only types, and none of them
// may use anything around it but JavaScript's own globals.
import type { Budget } from "../base/values/budget.js";
import type { Documents } from "./documents.js";
import type { Frame, Run, Variables } from "./frame.js";

/** Takes a value that has been worked out, and gives what becomes of it. */
export type Careful<Result = unknown> = (value: unknown, frame: Frame) => Result;
export type CarefulPair = (left: unknown, right: unknown, frame: Frame) => unknown;
export type RunCondition = (current: unknown, frame: Frame) => boolean;
export type FunctionBody = (...values: unknown[]) => unknown;
export type Evaluate<Extra> = (input?: unknown, variables?: Variables, documents?: Documents, extra?: Extra) => unknown;

/** Gives the error to throw in place of the one that was caught. */
type Reword = (error: unknown, value?: unknown) => unknown;
type IsMark = (text: string) => boolean;
type Fields = Record<string, Record<string, Record<string, unknown> | undefined> | undefined> | null | undefined;

export const SHARED_CLOSURES = {
  evaluate:
    <Extra>(
      run: Run,
      spare: Frame,
      reword: (error: unknown, ...given: Parameters<Evaluate<Extra>>) => unknown,
    ): Evaluate<Extra> =>
    (input, variables, documents, extra) => {
      const frame = spare.start(input, variables, documents);
      try {
        const value = run(input, frame);
        // The caller may sort it, and later evaluations must not see that.
        return Array.isArray(value) && frame.isShared(value) ? value.slice() : value;
      } catch (error) {
        throw reword(error, input, variables, documents, extra);
      } finally {
        frame.end();
      }
    },

  constant:
    (value: unknown): Run =>
    () =>
      value,

  current: (): Run => (current) => current ?? null,

  /** The second with the value of the first as `.`. */
  pipe:
    (first: Run, second: Run): Run =>
    (current, frame) =>
      second(first(current, frame), frame),

  binary:
    (left: Run, right: Run, careful: CarefulPair): Run =>
    (current, frame) =>
      careful(left(current, frame), right(current, frame), frame),

  // Reading through anything but maps gives undefined, as the names are none that a list or a scalar has.

  oneField:
    (a: string, careful: Careful): Run =>
    (value, frame) =>
      (value as Fields)?.[a] ?? careful(value, frame),

  twoFields:
    (a: string, b: string, careful: Careful): Run =>
    (value, frame) =>
      (value as Fields)?.[a]?.[b] ?? careful(value, frame),

  threeFields:
    (a: string, b: string, c: string, careful: Careful): Run =>
    (value, frame) =>
      (value as Fields)?.[a]?.[b]?.[c] ?? careful(value, frame),

  element:
    (index: number, careful: Careful): Run =>
    (value, frame) =>
      Array.isArray(value) && index < value.length ? (value[index] ?? null) : careful(value, frame),

  condition:
    (run: Run, careful: Careful<boolean>): RunCondition =>
    (current, frame) => {
      const value = run(current, frame);
      return value === true || (value !== false && careful(value, frame));
    },

  not:
    (operand: RunCondition): RunCondition =>
    (current, frame) =>
      !operand(current, frame),

  and:
    (left: RunCondition, right: RunCondition): RunCondition =>
    (current, frame) =>
      left(current, frame) && right(current, frame),

  or:
    (left: RunCondition, right: RunCondition): RunCondition =>
    (current, frame) =>
      left(current, frame) || right(current, frame),

  default:
    (left: Run, right: Run): Run =>
    (current, frame) =>
      left(current, frame) ?? right(current, frame),

  if:
    (condition: RunCondition, then: Run, otherwise: Run): Run =>
    (current, frame) =>
      condition(current, frame) ? then(current, frame) : otherwise(current, frame),

  let:
    (slot: number, named: Run, body: Run): Run =>
    (current, frame) => {
      const value = named(current, frame);
      (frame.slots ??= [])[slot] = value;
      return body(current, frame);
    },

  slot:
    (slot: number): Run =>
    (_, frame) =>
      frame.slots![slot],

  /** The `word` is no mark. */
  compareWithWord:
    (subject: Run, word: string, whenSame: boolean, isMark: IsMark, careful: Careful<boolean>): RunCondition =>
    (current, frame) => {
      const value = subject(current, frame);
      if (typeof value === "string") {
        if (value === word) return whenSame;
        if (!isMark(value)) return !whenSame;
      }
      return careful(value, frame);
    },

  compareWithNumber:
    (subject: Run, number: number, below: boolean, equal: boolean, above: boolean, careful: Careful<boolean>): Run =>
    (current, frame) => {
      const value = subject(current, frame);
      if (typeof value === "number") {
        if (value < number) return below;
        if (value > number) return above;
        if (value === number) return equal;
      }
      return careful(value, frame);
    },

  inWords:
    (item: Run, list: Run, words: ReadonlySet<string>, whenIn: boolean, isMark: IsMark, careful: CarefulPair): Run =>
    (current, frame) => {
      const value = item(current, frame);
      if (typeof value === "string" && !isMark(value)) return words.has(value) === whenIn;
      return careful(value, list(current, frame), frame);
    },

  argument:
    (run: Run, convert: (value: unknown, budget: Budget) => unknown, reword: Reword): Run =>
    (current, frame) => {
      const value = run(current, frame);
      try {
        return convert(value, frame);
      } catch (error) {
        throw reword(error, value);
      }
    },

  /** The whole loop is charged before it starts, so that one that is too long is refused at once. */
  chargeLoop:
    (input: Run, stepsPerElement: number): Run =>
    (current, frame) => {
      const list = input(current, frame) as readonly unknown[];
      frame.charge(list.length * stepsPerElement);
      return list;
    },

  callWithNone:
    (body: FunctionBody, input: Run, reword: Reword): Run =>
    (current, frame) => {
      try {
        return body(input(current, frame), frame) ?? null;
      } catch (error) {
        throw reword(error);
      }
    },

  callWithOne:
    (body: FunctionBody, input: Run, argument: Run, reword: Reword): Run =>
    (current, frame) => {
      try {
        return body(input(current, frame), argument(current, frame), frame) ?? null;
      } catch (error) {
        throw reword(error);
      }
    },
};

export type Closures = typeof SHARED_CLOSURES;
