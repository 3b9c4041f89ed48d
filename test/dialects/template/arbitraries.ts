import fc from "fast-check";
import { HELM_DIALECT } from "../../../src/dialects/template/index.js";
import { joined, words } from "../../base/values/arbitraries.js";

const text = joined(
  words(String.raw`a é 😀 \xff \n % %v %*d %[2] .3 $1 ( 1.2 >= - / : // 2006 Jan 05 Z07 h = [ {{ }}`),
  "",
  5,
).map((inside) => `"${inside}"`);
const integer = words("0 1 2 -1 7 9223372036854775807 -9223372036854775808");
const float = words('0.5 -0.0 1e308 5e-324 (float64\t"nan") (float64\t"inf")');
const BY_KIND = {
  string: text,
  int: integer,
  float,
  bool: words("true false"),
  map: words(".pod $ .absent dict"),
  list: words(".ports list (until\t3) (list\t$\tnil)"),
  time: words('now (toDate\t"2006"\t"0000")'),
};
const atom = fc.oneof(...Object.values(BY_KIND), words('. $x $x.spec .none .none.a .count nil (semver\t"1")'));

export const { body } = fc.letrec((tie) => ({
  operand: fc.oneof(
    { maxDepth: 3 },
    atom,
    tie("call").map((call) => `(${call})`),
  ),
  // Most arguments fit their parameter, so that the bodies of the functions are reached.
  call: fc.constantFrom(...HELM_DIALECT.functions.values()).chain(({ name, parameters }) => {
    const args = parameters.map((parameter) => {
      const fitting = BY_KIND[parameter.split(":")[1]];
      const one = fitting
        ? fc.oneof({ arbitrary: fitting, weight: 9 }, { arbitrary: atom, weight: 1 })
        : tie("operand");
      return parameter.startsWith("...") ? joined(one, " ", 3) : one;
    });
    return fc.tuple(...args).map((written) => [name, ...written].join(" "));
  }),
  statement: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(fc.constantFrom("", "$x = ", "- "), tie("call")).map(([start, call]) => `{{${start}${call}}}`),
    fc
      .tuple(fc.constantFrom("if", "with", "range", "range $i, $x :="), tie("operand"), tie("body"), tie("body"))
      .map(([keyword, value, first, second]) => `{{${keyword} ${value}}}${first}{{else}}${second}{{end}}`),
  ),
  body: joined(tie("statement"), " ", 2),
}));

function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** Frozen, so that any change to the caller's data throws. */
export const DATA = frozen({
  app: "shop",
  count: 2,
  share: 0.5,
  none: null,
  end: "e",
  ports: [8080, 8443],
  pod: { spec: { node: "n1" } },
});
