import fc from "fast-check";
import { BUILT_IN_FUNCTIONS } from "../../src/eval/functions/index.js";
import { COMPARISONS } from "../base/values/arbitraries.js";

const oneOf = fc.constantFrom;
const shape = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
const few = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });

const NUMERALS = ["0", "1", "2", "1.30", "0.5", "5m", "8Gi", "80%", "1e3", "90s", "v1.2", "1.2.3", "1.x", "1.2.3-rc.1"];
const TEXTS = [
  "",
  "a",
  "b",
  "1.9",
  "v1.2.3",
  "5m",
  "2025-01-01",
  "(",
  "$..a",
  "it's",
  "a\n\\",
  "in",
  "a-b",
  "__proto__",
];
const text = fc.oneof({ weight: 4, arbitrary: oneOf(...TEXTS) }, fc.string({ unit: "binary", maxLength: 3 }));
const name = oneOf("a", "b", "v1", "index");

/** Trees without spans. Most are nonsense, which is the point. */
export const { tree } = fc.letrec((tie) => {
  const node = tie("tree");
  const sides = { left: node, right: node };
  // The parser makes a field of `['a']`.
  const index = node.filter(({ value, type }) => type !== "constant" || typeof value !== "string");
  const step = fc.oneof(shape("field", { name: text }), shape("each"), shape("index", { index }));
  const leaf = fc.oneof(
    shape("constant", { value: fc.oneof(text, oneOf(true, false, null)) }),
    shape("numeral", { spelling: oneOf(...NUMERALS) }),
    shape("current"),
    shape("root"),
    shape("name", { name }),
  );
  return {
    tree: fc.oneof(
      { maxDepth: 3, depthIdentifier: "tree" },
      { weight: 6, arbitrary: leaf },
      shape("list", { items: few(node) }),
      shape("map", { entries: few(fc.record({ key: text, value: node }, { noNullPrototype: true })) }),
      shape("path", { target: node, steps: few(step, 1) }),
      {
        weight: 4,
        arbitrary: shape("call", {
          name: oneOf(...BUILT_IN_FUNCTIONS.keys()).filter((known) => known !== "age" && known !== "now"),
          input: fc.option(node, { nil: undefined }),
          args: fc.array(node, { maxLength: 1 }),
        }),
      },
      shape("pipe", { input: node, body: node }),
      shape("negate", { operand: node }),
      shape("not", { operand: node }),
      shape("arithmetic", { operator: oneOf(..."+-*/"), ...sides }),
      shape("default", sides),
      shape("compare", { operator: oneOf(...COMPARISONS), ...sides }),
      shape("in", { negated: fc.boolean(), ...sides }),
      shape("range", { subject: node, range: oneOf("1.2 - 1.4", "^1.2", "1.x", "v1.2+", "~1.2.3") }),
      shape("logic", { operator: oneOf("and", "or"), operands: few(node, 2) }),
      shape("if", { condition: node, then: node, otherwise: node }),
      shape("let", { name, value: node, body: node }),
      shape("define", {
        name,
        parameters: oneOf([], [{ name: "a" }], [{ name: "b" }, { name: "a" }]),
        value: node,
        body: node,
      }),
      shape("interpolation", { texts: fc.tuple(text, text, text), values: fc.tuple(node, node) }),
    ),
  };
});

export const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(text, oneOf(null, true, 0, 2, 1.5, -1, 1e300, 5e-324)),
    few(tie("data")),
    fc.dictionary(name, tie("data")),
  ),
}));

const PIECES = [
  ...NUMERALS,
  ...".$|,:;()[]{}+-*/<>=!?'\"\\#@^~&%\n é😀",
  ...'let if then else in not and or true null a .a .[ jsonpath( count( ?? f( "\\( )"'.split(" "),
];

/** Text made of the language's own pieces, which gets further into the parser than random characters do. */
export const scraps = fc
  .array(fc.tuple(oneOf(...PIECES), oneOf("", " ")), { maxLength: 8 })
  .map((pieces) => pieces.flat().join(""));
