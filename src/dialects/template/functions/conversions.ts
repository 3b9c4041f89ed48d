import { fitsInt64 } from "../../go/numbers.js";
import { toText } from "../format/print.js";
import { clampToInt64, parseDigits, toFloat64, toInt64 } from "../values/numbers.js";
import { goInt, int64, kindOf, List, typeOf } from "../values/types.js";
import { templateFunction, type TemplateFunction } from "./define.js";
import { toTexts } from "./strings.js";

export const CONVERSION_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction("toString", ["value:any"], "As `%v` prints it.", (value, { budget }) => toText(value, budget)),
  templateFunction("toStrings", ["list:any"], "The elements as text. Nil is skipped.", (list, { budget }) =>
    list instanceof List && list.type === "[]string" ? list : new List(toTexts(list, budget), "[]string"),
  ),
  templateFunction("int", ["value:any"], 'An `int`, or 0. `"010"` is octal, and a fraction is dropped.', (value) =>
    goInt(toInt64(value)),
  ),
  templateFunction("int64", ["value:any"], "As `int`, but an `int64`.", (value) => int64(toInt64(value))),
  templateFunction("float64", ["value:any"], "A `float64`, or 0.", (value, { budget }) => toFloat64(value, budget)),
  templateFunction("atoi", ["text:string"], "Decimal digits as an `int`, or 0.", (text) =>
    goInt(clampToInt64(parseDigits(text, 10))),
  ),
  templateFunction("toDecimal", ["value:any"], "Octal digits as an `int64`, or 0.", (value, { budget }) => {
    const text = toText(value, budget);
    budget.scanText(text.length);
    const number = parseDigits(text, 8);
    return int64(fitsInt64(number) ? number : 0n);
  }),
  templateFunction("typeOf", ["value:any"], "Go's name of the type, such as `[]string`.", typeOf),
  templateFunction(
    "typeIs",
    ["type:string", "value:any"],
    "Whether `typeOf` gives this.",
    (type, value) => typeOf(value) === type,
  ),
  templateFunction(
    "typeIsLike",
    ["type:string", "value:any"],
    "As `typeIs`, or a pointer to that type.",
    (type, value) => [type, `*${type}`].includes(typeOf(value)),
  ),
  templateFunction(
    "kindOf",
    ["value:any"],
    "`string`, `bool`, `int`, `int64`, `float64`, `slice`, `map` or `invalid`.",
    kindOf,
  ),
  templateFunction(
    "kindIs",
    ["kind:string", "value:any"],
    "Whether `kindOf` gives this.",
    (kind, value) => kindOf(value) === kind,
  ),
];
