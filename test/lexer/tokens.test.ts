import { expect, test } from "vitest";
import { tokenizer } from "../../src/lexer/tokenize.js";
import { TOKENS } from "../../src/lexer/tokens.js";

const tokenize = tokenizer(TOKENS, () => ({}));

test.each([
  ["v1 v1x", "Name(v1) Name(v1x)"],
  ["v1.2, 10.x, 1.2.3-rc.1+b", "Numeral(v1.2) , Numeral(10.x) , Numeral(1.2.3-rc.1+b)"],
  ["1e-3 + 1h30m + 80%", "Numeral(1e-3) + Numeral(1h30m) + Numeral(80%)"],
  ["1.5-1.25", "Numeral(1.5) - Numeral(1.25)"],
  ["1.5-beta.1", "Numeral(1.5-beta.1)"],
  ["a -1", "Name(a) - Numeral(1)"],
  ["a-b .a-b .a - b", "Name(a) - Name(b) Field(.a-b) Field(.a) - Name(b)"],
  ["k 1.2 -1.4 or", "Name(k) Range(1.2 -1.4) or"],
  [".k v1.2-v1.4", "Field(.k) Range(v1.2-v1.4)"],
  ["k^1.2", "Name(k) Range(^1.2)"],
  ["f() v1.7+", "Name(f) ( ) Range(v1.7+)"],
  ["then 1.2", "then Numeral(1.2)"],
  [". in .in index", ". in Field(.in) Name(index)"],
  [".a.f(.[0])", "Field(.a) Method(.f) ( .[ Numeral(0) ] )"],
  [String.raw`"\(a) # (b)${"\n"}c`, String.raw`TextStart("\) ( Name(a) ) Name(c)`],
  ["a||b|c", "Name(a) || Name(b) | Name(c)"],
  ["'#''' # gone\r\n1", "Text('#''') Range(1)"],
  ["jsonpath($[?(@ == ')')] ) + f($)", "Name(jsonpath) ( JsonPath($[?(@ == ')')]) ) + Name(f) ( $ )"],
])("%j", (text, want) => {
  const show = ({ image, tokenType: { name } }) => (image === name ? image : `${name}(${image})`);
  expect(tokenize({ name: "", text }).map(show).join(" ")).toBe(want);
});
