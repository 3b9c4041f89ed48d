// Generators of text that follows a grammar. Those for expressions and templates stand beside their own tests.
import fc from "fast-check";
import { joined, words } from "../base/values/arbitraries.js";

/** A tagged template over arbitraries. */
export const phrase = (fixed, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: fixed }, ...values));
export const some = (part, separator) =>
  fc.array(part, { minLength: 1, maxLength: 3 }).map((list) => list.join(separator));
export const maybe = (part) => fc.oneof(fc.constant(""), part);

const operator = words("== != < <= > >=");
const integer = words("0 1 2 -1 7 007 9007199254740993 99999999999999999999");

export const { jsonPath } = fc.letrec((tie) => {
  const name = words("a b v1 index __proto__ é");
  const literal = fc.oneof(integer, words(`true null 1.5 1e400 'a' "b" '\\u00e9' '(a*)*b' '['`));
  const query = phrase`${words("@ $")}${joined(tie("segment"), "", 2)}`;
  const value = fc.oneof(literal, phrase`@.${name}`, phrase`length(@)`, phrase`${words("count value")}(${query})`);
  const slice = phrase`${maybe(integer)}:${maybe(integer)}:${maybe(integer)}`;
  const selector = fc.oneof(integer, slice, words("* 'a' 'b'"), phrase`?${tie("test")}`);
  return {
    jsonPath: phrase`$${joined(tie("segment"), "", 4)}${fc.constantFrom("", "", "", ".length()")}`,
    segment: fc.oneof(
      { maxDepth: 3 },
      phrase`${words(". ..")}${name}`,
      words(".* ..*"),
      phrase`${fc.constantFrom("", ".", "..")}[${some(selector, ",")}]`,
    ),
    test: fc.oneof(
      { maxDepth: 3 },
      phrase`@.${name}`,
      query,
      phrase`${value} ${operator} ${value}`,
      phrase`${words("match search")}(${value}, ${value})`,
      phrase`!(${tie("test")})`,
      phrase`${tie("test")} ${words("&& ||")} ${tie("test")}`,
    ),
  };
});

const label = words("a b v1 example.com/tier constructor __proto__");
export const selector = joined(
  fc.oneof(
    phrase`${maybe(words("!"))}${label}`,
    phrase`${label}${words("= == !=")}${maybe(words("a b 1.9"))}`,
    phrase`${label} ${words("< >")} ${integer}`,
    phrase`${label} ${words("in notin")} (${joined(words("a b 5m"), ", ", 3)})`,
  ),
  ",",
  4,
);

const suffix = fc.oneof({ weight: 3, arbitrary: fc.constant("") }, words("-0 -rc.1 -beta.01 -eks-1 +k3s1 .x .*"));
const part = fc.oneof({ weight: 60, arbitrary: words("0 1 2 30") }, words("01 18446744073709551616"));
export const version = phrase`${maybe(words("v"))}${part}${maybe(phrase`.${some(part, ".")}${suffix}`)}`;
const term = fc.oneof(
  phrase`${fc.oneof(operator, words("= ^ ~ ~> =>"))}${maybe(fc.constant(" "))}${version}`,
  phrase`${version} - ${version}`,
  phrase`${version}${maybe(words("+"))}`,
  words("* x"),
);
export const range = some(fc.oneof(some(term, " "), some(term, ", ")), " || ");

const PLACEHOLDERS = {
  OP: fc.oneof(operator, words("= === !== <>")),
  n: integer,
  number: words("0 1.5 . 1.2.3 -3"),
  quantity: words("1 8Gi 500m 1e3 1e999999999 0.0000000001n 1.Ki"),
  ratio: words("80% 0.5 . 1.1.1%"),
  duration: words("1ms 1h30m 1µs 1.5 99999999999999999999h"),
  version,
  boolean: words("true F 1"),
  amount: words("cpuCapacity memoryAllocatable podCapacity"),
  level: words("x86-64-v2 x86-64-v9"),
  STATUS: words("HEALTH_OK HEALTH_ERR"),
  pattern: words(".* sd[a-z] ( (a*)*b"),
  ...Object.fromEntries(
    "word name key value label unit status active sub load Type Status"
      .split(" ")
      .map((name) => [name, words("a Running eks True 1 a.b/c 'a' * constructor")]),
  ),
};

/** Text in a shorthand's form, as the docs give it: `[count|logical] OP n`. */
export function inForm(form) {
  if (/^[>\d]/.test(form)) return range;
  const parts = form.replace(/, with .*/, "").split(/(\[[^[\]]*\]|[\w/=!&-]+(?:\|[\w/=!-]+)*)/);
  const fill = (part) => {
    if (part.startsWith("[") && part.endsWith("]")) return maybe(inForm(part.slice(1, -1).replace("&&,||", "&&")));
    return Object.hasOwn(PLACEHOLDERS, part) ? PLACEHOLDERS[part] : fc.constantFrom(...part.split("|"));
  };
  return fc.tuple(...parts.map(fill)).map((filled) => filled.join(""));
}

/** A value of one of the language's declared types. */
export function valueOf(type, anything) {
  const fieldsOf = (fields) => Object.entries(fields).map(([key, field]) => [key, valueOf(field, anything)]);
  const byKind = {
    boolean: () => fc.boolean(),
    number: () => fc.constantFrom(0, 1, 7, 2 ** 60),
    text: () => fc.constantFrom(...(type.words ?? ["", "a", "Running", "1.2.3", "8Gi"])),
    list: () => fc.array(type.element ? valueOf(type.element, anything) : anything, { maxLength: 2 }),
    map: () => fc.record(Object.fromEntries(fieldsOf(type.fields ?? { a: { kind: "any" } }))),
  };
  const value = byKind[type.kind]?.() ?? anything;
  return type.optional ? fc.option(value) : value;
}

export const { yamlText } = fc.letrec((tie) => {
  const scalar = words(`a b 1.30 0x1F yes ~ '' 'it''s' "\\x41\\n" é😀 ***HIDDEN*** 9007199254740993 {{.a}}`);
  const key = words(`a b 1.30 "a" 'c' __proto__`);
  const indented = (block) => block.map((text) => `\n${text}`.replaceAll("\n", "\n  "));
  const flow = fc.oneof(
    { maxDepth: 2 },
    scalar,
    phrase`[${joined(tie("flow"), ", ", 3)}]`,
    phrase`{${joined(phrase`${key}: ${tie("flow")}`, ", ", 3)}}`,
  );
  const blockScalar = phrase`${words("| > |- >+")}${indented(some(maybe(scalar), "\n"))}`;
  const value = phrase`${fc.constantFrom("", "", "", "&y ", "!t ")}${fc.oneof({ maxDepth: 3 }, flow, words("*x #c"), blockScalar, indented(tie("block")))}`;
  const map = some(fc.oneof({ weight: 6, arbitrary: phrase`${key}: ${value}` }, fc.constant("<<: *x")), "\n");
  return {
    flow,
    block: fc.oneof(map, some(phrase`- ${value}`, "\n")),
    yamlText: some(phrase`first: &x {a: 1}\n${map}`, "\n---\n"),
  };
});
