import { fitsInt64 } from "../../go/numbers.js";
import { toText } from "../format/print.js";
import { clampToInt64, parseDigits, toFloat64, toInt64 } from "../values/numbers.js";
import { goInt, int64, kindOf, List, typeOf } from "../values/types.js";
import { onText, onValue, templateFunction, type TemplateFunction } from "./define.js";
import { toTexts } from "./strings.js";

const typeTest = (name: string, doc: string, fits: (type: string, found: string) => boolean): TemplateFunction =>
  templateFunction(name, ["type:string", "value:any"], doc, (type, value) => fits(type, typeOf(value)));

export const CONVERSION_FUNCTIONS: readonly TemplateFunction[] = [
  onValue("toString", "As `%v` prints it.", toText),
  templateFunction("toStrings", ["list:any"], "The elements as text. Nil is skipped.", (list, budget) =>
    list instanceof List && list.type === "[]string" ? list : new List(toTexts(list, budget), "[]string"),
  ),
  onValue("int", 'An `int`, or 0. `"010"` is octal, and a fraction is dropped.', (value, budget) =>
    goInt(toInt64(value, budget)),
  ),
  onValue("int64", "As `int`, but an `int64`.", (value, budget) => int64(toInt64(value, budget))),
  onValue("float64", "A `float64`, or 0.", toFloat64),
  onText("atoi", "Decimal digits as an `int`, or 0.", (text) => goInt(clampToInt64(parseDigits(text, 10)))),
  onValue("toDecimal", "Octal digits as an `int64`, or 0.", (value, budget) => {
    const text = toText(value, budget);
    budget.scanText(text.length);
    const number = parseDigits(text, 8);
    return int64(fitsInt64(number) ? number : 0n);
  }),
  onValue("typeOf", "Go's name of the type, such as `[]string`.", typeOf),
  typeTest("typeIs", "Whether `typeOf` gives this.", (type, found) => found === type),
  typeTest("typeIsLike", "As `typeIs`, or a pointer to that type.", (type, found) =>
    [type, `*${type}`].includes(found),
  ),
  onValue("kindOf", "`string`, `bool`, `int`, `int64`, `float64`, `slice`, `map` or `invalid`.", kindOf),
  templateFunction(
    "kindIs",
    ["kind:string", "value:any"],
    "Whether `kindOf` gives this.",
    (kind, value) => kindOf(value) === kind,
  ),
];
