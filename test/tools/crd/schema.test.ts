import fc from "fast-check";
import { expect, test } from "vitest";
import { compileSchema } from "../../../src/tools/crd/schema/compiled.js";
import { copyData } from "../../../src/base/values/data.js";
import { FIXTURE, FIXTURE_SCHEMA } from "./cases/fixture.js";

const fields = (faults) => faults.map(({ path }) => path.field);

test("a schema for any value prunes, defaults and checks under a name", () => {
  const properties = {
    zones: { type: "array", uniqueItems: true, items: { type: "string" } },
    size: { type: "integer", default: 1 },
  };
  const schema = compileSchema({
    type: "object",
    default: { size: 2 },
    properties,
    "x-kubernetes-validations": [{ rule: "self.size > 1" }],
  });
  const value = { zones: ["a", "a"], kind: "x" };
  expect(schema.faults).toEqual([]);
  expect(fields(schema.prune(value, { name: "pool" }))).toEqual(["pool.kind"]);
  expect(schema.applyDefaults(undefined)).toEqual({ size: 2 });
  const { errors } = schema.check(schema.applyDefaults(value), { name: "pool" });
  expect(errors.map(({ path }) => [path.field, path.steps])).toEqual([
    ["pool.zones", ["zones"]],
    ["pool", []],
  ]);
});

test.each([
  [undefined, "schema.type"],
  ["text", "schema"],
  [{ type: "string", maxLenght: 1 }, "schema.maxLenght"],
  [{ "x-kubernetes-int-or-string": true, default: true }, "schema.default"],
])("the fault of %j", (schema, field) =>
  expect(fields(compileSchema(schema, { name: "schema" }).faults)).toEqual([field]),
);

test("pruning and defaulting a second time change nothing, and checking never throws", () => {
  const inner = { type: "object", default: {}, properties: { a: { type: "integer", default: 1 } } };
  const rules = [{ rule: "self == self && self.ints.sum() > size(self.either)" }];
  const schema = compileSchema({
    type: "object",
    properties: { ...FIXTURE_SCHEMA.properties, inner },
    "x-kubernetes-validations": rules,
  });
  const key = fc.constantFrom(...Object.keys(FIXTURE_SCHEMA.properties), "other", "__proto__");
  expect(schema.faults).toEqual([]);
  fc.assert(
    fc.property(fc.dictionary(key, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 }), (changes) => {
      const value = copyData({ ...FIXTURE, ...changes });
      schema.prune(value);
      schema.dropNulls(value);
      schema.applyDefaults(value);
      expect(schema.prune(value)).toEqual([]);
      expect(schema.applyDefaults(copyData(value))).toEqual(value);
      for (const { message } of schema.check(value, { old: FIXTURE }).errors)
        expect(message).not.toContain("undefined");
    }),
  );
});

test("any run of tokens compiles or is refused, and what compiles can be run", () => {
  const tokens =
    "self self.i self.s self.ints x 1 .5 1u 'a' b'a' r'a' null ( ) [ ] { } , : ? . .? - ! + == && in size has dyn .all(x, .map(x,".split(
      " ",
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 7 }), (parts) => {
      const schema = compileSchema({
        ...FIXTURE_SCHEMA,
        "x-kubernetes-validations": [{ rule: `size([${parts.join(" ")}]) > 9` }],
      });
      expect(schema.faults.length > 0 ? schema.faults : schema.check(FIXTURE).errors).not.toEqual([]);
    }),
    { numRuns: 1000 },
  );
});

test("`%f` writes a large number without an exponent", () => {
  const rule = "'%.1f'.format([self]) == '-1,000,000,000,000,000,000,000.0'";
  const schema = compileSchema({ type: "number", "x-kubernetes-validations": [{ rule }] });
  expect([schema.faults, schema.check(-1e21).errors]).toEqual([[], []]);
});

test("one rule is checked anew for each type that it is given", () => {
  const rules = { "x-kubernetes-validations": [{ rule: "self + self != self && 1u < 2u && b'a' != b''" }] };
  const properties = { text: { type: "string", maxLength: 9, ...rules }, count: { type: "integer", ...rules } };
  const schema = compileSchema({ type: "object", properties });
  expect(schema.faults).toEqual([]);
  expect(schema.check({ text: "a", count: 0 }, { explain: true }).errors).toMatchObject([
    { path: { field: "count" }, parts: [{ value: "false" }] },
  ]);
});
