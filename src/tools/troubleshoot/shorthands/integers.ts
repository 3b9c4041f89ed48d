import { fromFraction } from "../../../base/values/number.js";
import { defineFunction } from "../../../eval/define.js";
import { P } from "../../../eval/parameters.js";
import { T } from "../../../eval/types.js";

export const INTEGER_TEXT = /^[+-]?\d{1,19}$/;

/** Stricter than `number`, as Troubleshoot is: `1.5` and `2k` are not integers. */
export const integer = defineFunction({
  name: "integer",
  doc: "Text of digits as a whole number. Null for any other text, and for null.",
  input: P.oneOf("text", "null"),
  returns: T.optional({ kind: "number", whole: true }),
  run: (text) => (typeof text === "string" && INTEGER_TEXT.test(text) ? fromFraction(BigInt(text)) : null),
});
