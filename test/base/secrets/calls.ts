import { BUILT_IN_FUNCTIONS } from "../../../src/eval/functions/index.js";

/** Every way to fill `count` places. */
export const fillings = (choices, count) =>
  count === 0 ? [[]] : fillings(choices, count - 1).flatMap((rest) => choices.map((one) => [one, ...rest]));

const OPERATORS = ["==", "!=", "<", "in", "+", "-", "??", "and"];

/** Each function and operator of the language, with these operands in every place. */
export function everyUse(operands) {
  // The clock moves between two evaluations.
  const calls = [...BUILT_IN_FUNCTIONS.values()]
    .filter(({ name }) => name !== "now")
    .flatMap(({ name, input, params = [] }) =>
      fillings(operands, params.length + (input ? 1 : 0)).map((args) =>
        input ? `(${args[0]}) | ${name}(${args.slice(1)})` : `${name}(${args})`,
      ),
    );
  const operations = fillings(operands, 2).flatMap(([a, b]) => [
    `(${a})[${b}]`,
    ...OPERATORS.map((operator) => `(${a}) ${operator} (${b})`),
  ]);
  return [...calls, ...operations, ...operands.flatMap((one) => [`-(${one})`, `(${one}).a`, `(${one})[*]`])];
}
