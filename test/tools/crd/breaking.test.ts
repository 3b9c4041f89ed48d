import fc from "fast-check";
import { expect, test } from "vitest";
import { sameData } from "../../../src/base/values/identity.js";
import { check } from "./cases/writes.js";
import { widget, widgets } from "./support.js";

const [string, integer, number] = ["string", "integer", "number"].map((type) => (more) => ({ type, ...more }));
const object = (properties, more) => ({ type: "object", properties, ...more });
const list = (items, more) => ({ type: "array", items, ...more });
const map = (additionalProperties) => ({ type: "object", additionalProperties });
const OPEN = { "x-kubernetes-preserve-unknown-fields": true };
const ruled = (rule, more) => string({ "x-kubernetes-validations": [{ rule, ...more }] });

function messagesOf(crd, old) {
  const { errors, warnings } = check([crd], { old });
  expect(errors).toEqual([]);
  return warnings.map(({ message }) => message.replace("in v1, ", ""));
}
const changes = (before, after) => messagesOf(widgets({ x: after }), widgets({ x: before }));

test.each([
  [object({ a: string() }), object({}), "`spec.x.a` was removed"],
  [list(map(object({ a: string() }))), list(map(object({ b: string() }))), "`spec.x[*].*.a` was removed"],
  [number(), integer(), "`spec.x` has the type integer, in place of number"],
  [object({}, OPEN), object({ a: string() }, OPEN), "`spec.x.a` has the type string, in place of any"],
  [object({}, OPEN), object({}), "`spec.x` no longer keeps the fields that it does not name"],
  [object({}), object({ a: string() }, { required: ["a"] }), "`spec.x.a` must now be given"],
  [string({ enum: ["a", "b"] }), string({ enum: ["a", "c"] }), '`spec.x` no longer takes "b"'],
  [string({ enum: ["a", "bb"] }), string({ maxLength: 1 }), '`spec.x` no longer takes "bb"'],
  [string(), string({ enum: ["a"] }), '`spec.x` has the enum ["a"]'],
  [integer({ maximum: 9 }), integer({ maximum: 8 }), "`spec.x` has the maximum 8, in place of 9"],
  [number({ minimum: 0 }), number({ minimum: 0, exclusiveMinimum: true }), "`spec.x` may no longer be its minimum, 0"],
  [string(), string({ pattern: "^a" }), '`spec.x` has the pattern "^a"'],
  [string(), string({ format: "date" }), '`spec.x` has the format "date"'],
  [string({ nullable: true }), string(), "`spec.x` may no longer be null"],
  [string({ default: "a" }), string({ default: "b" }), '`spec.x` has the default "b", in place of "a"'],
  [
    list(string()),
    list(string(), { "x-kubernetes-list-type": "set" }),
    '`spec.x` has the x-kubernetes-list-type "set"',
  ],
  [ruled("self != 'a'"), ruled("self != 'b'"), "`spec.x` has a new or changed rule"],
  [ruled("self != 'a b'"), ruled("self != 'ab'"), "`spec.x` has a new or changed rule"],
  [string(), string({ not: { enum: ["a"] } }), "`spec.x` has a new or changed `not`"],
])("from %j to %j warns", (before, after, message) => expect(changes(before, after)).toEqual([message]));

test.each([
  [string({ description: "a" }), string({ description: "b", title: "c", minLength: 0 })],
  [integer({ minimum: 0, exclusiveMinimum: true }), integer({ minimum: 1, format: "int64" })],
  [integer({ multipleOf: 4 }), integer({ multipleOf: 2 })],
  [integer(), { "x-kubernetes-int-or-string": true, anyOf: [integer(), string()], pattern: "%$" }],
  [string({ enum: ["a", "b"] }), string({ enum: ["c", "b", "a"], maxLength: 1 })],
  [string({ format: "date-time" }), string({ format: "datetime" })],
  [object({ a: string() }), object({}, OPEN)],
  [object({ a: string() }), map(string())],
  [object({}), object({ a: string({ default: "" }) }, { required: ["a"] })],
  [object({}), object({ a: object({ b: string() }, { required: ["b"] }) })],
  [ruled("self != 'a'"), ruled('self!="a" // not a\n', { message: "not a" })],
])("from %j to %j is quiet", (before, after) => expect(changes(before, after)).toEqual([]));

test("a resource's own fields can only be restricted", () => {
  const withRoot = (properties) => widgets({}, { version: { schema: { openAPIV3Schema: object(properties) } } });
  const [bare, named] = [withRoot({}), withRoot({ kind: string(), metadata: object({ name: string() }) })];
  expect([...messagesOf(bare, named), ...messagesOf(named, bare)]).toEqual([]);
  const short = withRoot({ metadata: object({ name: string({ maxLength: 9 }) }) });
  expect(messagesOf(short, bare)).toEqual(["`metadata.name` has the maxLength 9"]);
});

test("a version or a subresource that goes warns", () => {
  const old = widgets({}, { version: { subresources: { status: {} } } });
  old.spec.versions.push({ ...old.spec.versions[0], name: "v2", storage: false });
  expect(messagesOf(widgets({}), old).sort()).toEqual([
    "v1 no longer has the status subresource",
    "v2 is no longer served",
  ]);
});

const small = fc.integer({ min: 0, max: 3 });
const some = (fields) => fc.record(fields, { requiredKeys: ["type"], noNullPrototype: true });
const typed = (type, fields) => some({ type: fc.constant(type), nullable: fc.constant(true), ...fields });
const WORDS = ["", "a", "bb", "ccc"];
const { schema: anySchema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 2 },
    typed("string", { minLength: small, maxLength: small, enum: fc.subarray(WORDS, { minLength: 1 }) }),
    typed("integer", { minimum: small, maximum: small, exclusiveMinimum: fc.boolean() }),
    typed("number", { minimum: small, maximum: small, exclusiveMaximum: fc.boolean() }),
    fc
      .tuple(tie("schema"), typed("array", { minItems: small, maxItems: small }))
      .map(([items, rest]) => ({ items, ...rest })),
    tie("schema").map(map),
    typed("object", {
      properties: fc.record({ a: tie("schema"), b: tie("schema") }, { requiredKeys: [], noNullPrototype: true }),
      required: fc.subarray(["a", "b"]),
      "x-kubernetes-preserve-unknown-fields": fc.constant(true),
    }),
  ),
}));

/** A copy in which `edit` has had each node. */
function edited(schema, edit) {
  const { items, additionalProperties, properties } = schema;
  const parts = Object.entries(properties ?? {}).map(([name, part]) => [name, edited(part, edit)]);
  return edit({
    ...schema,
    ...(items && { items: edited(items, edit) }),
    ...(additionalProperties && { additionalProperties: edited(additionalProperties, edit) }),
    ...(properties && { properties: Object.fromEntries(parts) }),
  });
}

const LIMITS = ["minLength", "maxLength", "enum", "minimum", "maximum", "minItems", "maxItems", "required"];

test("a looser or reworded schema is always quiet", () => {
  fc.assert(
    fc.property(anySchema, fc.infiniteStream(fc.boolean()), (schema, coins) => {
      const heads = () => coins.next().value;
      const looser = edited(schema, (node) => {
        for (const keyword of LIMITS) {
          if (heads()) delete node[keyword];
          else if (typeof node[keyword] === "number" && keyword.startsWith("max")) node[keyword]++;
        }
        if (node.type === "integer" && heads()) node.type = "number";
        return { ...node, description: "other", ...(heads() && { nullable: true }) };
      });
      expect(changes(schema, looser)).toEqual([]);
    }),
    { seed: 1, numRuns: 100 },
  );
});

/** Values of a schema's shape, of which some fit it. */
function valuesOf(schema) {
  const { type, items, additionalProperties, properties = {} } = schema;
  const fields = () => Object.entries(properties).map(([name, part]) => valuesOf(part).map((one) => [name, one]));
  const values = {
    string: () => WORDS,
    integer: () => [-1, 0, 1, 2, 3, 4],
    number: () => [-1, 0, 0.5, 1, 2, 2.5, 3, 4],
    array: () => valuesOf(items).flatMap((item, at) => [[item], Array(at % 5).fill(item)]),
    object: () =>
      additionalProperties
        ? valuesOf(additionalProperties).map((a) => ({ a }))
        : [
            {},
            { c: 1 },
            ...fields()
              .flat()
              .map((field) => Object.fromEntries([field])),
          ],
  };
  return [null, ...values[type]()].slice(0, 30);
}

test("an update that refuses or changes a value that was taken always warns", () => {
  const kept = (schema, values) => {
    const resources = values.map((x, at) => widget({ x }, { metadata: { name: `n${at}` } }));
    const { documents, objects } = check([widgets({ x: schema }), ...resources]);
    const isKept = (resource, at) =>
      documents[at + 1].status === "valid" && objects.some((one) => sameData(one, resource));
    return values.filter((_, at) => isKept(resources[at], at));
  };
  let broken = 0;
  fc.assert(
    fc.property(anySchema, fc.infiniteStream(fc.integer({ min: 0, max: 11 })), (loose, dice) => {
      // Each keyword is sometimes left out on one side, so that the two differ in little.
      const thinned = () =>
        edited(loose, (node) => {
          for (const keyword of Object.keys(node)) {
            const die = dice.next().value;
            if (die === 0 && keyword !== "type" && keyword !== "items") delete node[keyword];
            else if (die === 1 && typeof node[keyword] === "number") node[keyword]++;
          }
          return node;
        });
      const [before, after] = [thinned(), thinned()];
      const values = kept(before, valuesOf(loose));
      if (kept(after, values).length === values.length) return;
      broken++;
      expect(changes(before, after)).not.toEqual([]);
    }),
    { seed: 2, numRuns: 100 },
  );
  expect(broken).toBeGreaterThan(5);
});

test.each([
  [string({ pattern: "^a" }), string({ pattern: "^[ab]" })],
  [ruled("self == 'a'"), ruled("self in ['a', 'b']")],
])("from %j to %j says that it may be no tighter", (before, after) => {
  const { warnings } = check([widgets({ x: after })], { old: widgets({ x: before }) });
  expect(warnings.map(({ hint }) => hint)).toEqual([expect.stringContaining("cannot tell")]);
});
