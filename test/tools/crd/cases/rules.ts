import { withRoot, withSpec, yaml } from "./build.js";

const ruled = (schema, ...rules) => ({
  ...yaml(schema),
  "x-kubernetes-validations": rules.map((rule) => (typeof rule === "string" ? { rule } : rule)),
});
const object = (properties) => ({ type: "object", properties });
const INT = { type: "integer" };
const range = (length) => Array.from({ length }, (_, index) => index);
const FIXED = ruled(INT, "self == oldSelf");
const keyed = (properties) => ({
  type: "array",
  maxItems: 9,
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["id"],
  items: { ...object({ id: INT, ...properties }), required: ["id"] },
});
const numbers = (maxItems) => ({ type: "array", maxItems, items: INT });

export const RULES = [
  withSpec(
    "messages",
    ruled(
      object({ a: INT, "x.y": INT, map: { type: "object", additionalProperties: INT } }),
      { rule: " false ", reason: "FieldValueForbidden", fieldPath: ".a" },
      { rule: "false", message: " padded ", reason: "FieldValueRequired", fieldPath: "['x.y']" },
      { rule: "false", reason: "FieldValueDuplicate", fieldPath: ".map.key" },
      { rule: "false", message: "blank", messageExpression: "' '", fieldPath: ".map['it\\'s']" },
      { rule: "false", message: "broken", messageExpression: "'a\\nb'" },
      { rule: "false", message: "failing", messageExpression: "'%d'.format([self.a])" },
      { rule: "false", messageExpression: "' computed '" },
      { rule: "false", message: "too long", messageExpression: `'${"a".repeat(5121)}'` },
      { rule: "self.a > 0", reason: "FieldValueForbidden", fieldPath: ".a" },
    ),
    ["{}"],
  ),
  withSpec(
    "where rules run",
    object({
      list: { type: "array", maxItems: 5, items: ruled({ ...INT, nullable: true }, "self > 0") },
      map: { type: "object", maxProperties: 5, additionalProperties: ruled(INT, "self > 0") },
      "1st": ruled({ ...INT, default: 1, minimum: -5, enum: [1, 0, -9] }, "self > 0"),
      either: ruled("{x-kubernetes-int-or-string: true}", "self > 0"),
      blob: ruled("{type: string, format: byte}", "size(self) == 3"),
      when: ruled("{type: string, format: date-time}", "self.getFullYear() == 2024"),
    }),
    [
      "{list: [1, null, 0], map: {a.b: 0}, 1st: 0}",
      "{1st: -9}",
      "{1st: 5, list: [0]}",
      "{either: a, blob: '+/+/', when: '2024-01-01t00:00:00z'}",
      "{either: 1, blob: YWJj}",
    ],
  ),
  withRoot(
    "a rule on the root",
    ruled(
      object({ spec: INT }),
      { rule: "self.metadata.name == self.kind", fieldPath: ".spec" },
      "!has(self.metadata.generateName)",
      "self.apiVersion == ''",
    ),
    { creates: [{}] },
  ),
  withSpec(
    "an embedded resource",
    ruled(
      "{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}",
      "self.kind == self.metadata.name",
    ),
    ["{apiVersion: v1, kind: a, metadata: {name: a}}", "{apiVersion: v1, kind: a}"],
  ),
  withSpec(
    "transitions",
    object({
      fixed: FIXED,
      grows: ruled(INT, { rule: "self >= oldSelf", messageExpression: "'was %d'.format([oldSelf])" }),
      first: ruled(
        INT,
        { rule: "oldSelf.hasValue() || self == 1", optionalOldSelf: true },
        {
          rule: "oldSelf.orValue(0) < 5",
          optionalOldSelf: true,
          messageExpression: "'was %d'.format([oldSelf.value()])",
        },
      ),
      rows: keyed({ size: FIXED }),
      map: { type: "object", maxProperties: 5, additionalProperties: FIXED },
    }),
    ["{fixed: 1, first: 2}", "{first: 1}"],
    [
      ["{fixed: 1, grows: 5, first: 7}", "{fixed: 2, grows: 4, first: 7}"],
      ["{fixed: 1}", "{grows: 1, first: 2}"],
      [
        "{rows: [{id: 1, size: 1}, {id: 2, size: 2}], map: {a: 1}}",
        "{rows: [{id: 2, size: 2}, {id: 1, size: 5}, {id: 3, size: 1}], map: {a: 2, b: 1}}",
      ],
    ],
  ),
  withSpec(
    "equality with the stored value",
    object({
      set: ruled("{type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: integer}}", "self == oldSelf"),
      doubles: ruled(
        "{type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: number}}",
        "self == oldSelf",
      ),
      dates: ruled(
        "{type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: string, format: date}}",
        "self == oldSelf",
      ),
      list: ruled(numbers(5), "self == oldSelf"),
      rows: ruled(keyed({ size: INT }), "self == oldSelf", "(oldSelf + self).all(row, row.size == 2)"),
      spaced: ruled(
        `{type: array, maxItems: 5, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [namespace],
        items: {type: object, required: [namespace], properties: {namespace: {type: integer}}}}`,
        "self == oldSelf",
      ),
      open: ruled(
        "{type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: integer, default: 1}, any: {x-kubernetes-preserve-unknown-fields: true}}}",
        "self == oldSelf",
      ),
    }),
    [],
    [
      [
        "{set: [1, 2], list: [1, 2], rows: [{id: 1, size: 2}, {id: 2, size: 2}]}",
        "{set: [2, 1], list: [2, 1], rows: [{id: 2, size: 2}, {id: 1, size: 2}]}",
      ],
      ["{set: [1, 2], rows: [{id: 1, size: 1}]}", "{set: [1, 3], rows: [{id: 1, size: 2}]}"],
      ["{spaced: [{namespace: 1}, {namespace: 2}]}", "{spaced: [{namespace: 1}, {namespace: 2}]}"],
      ["{doubles: [1.5]}", "{doubles: [1.5]}"],
      ["{doubles: [1], dates: [2024-01-01]}", "{doubles: [1], dates: [2024-01-01]}"],
      ["{open: {b: [1], any: 1}}", "{open: {a: 1, b: [1], any: 1}}"],
      ["{open: {b: [1]}}", "{open: {b: [2]}}"],
      ["{open: {any: 1}}", "{open: {any: 2}}"],
      ["{open: {b: 1}}", "{open: {c: 1}}"],
    ],
  ),
  withSpec(
    "untouched values may stay wrong",
    {
      ...object({
        other: INT,
        small: { ...INT, maximum: 1 },
        ruled: ruled(INT, "self < 2"),
        broken: ruled(INT, "1 / (self - 5) == 0"),
        list: { type: "array", maxItems: 5, items: ruled({ ...INT, maximum: 8 }, "self < 2") },
        rows: keyed({ size: { ...INT, maximum: 1 } }),
        set: { ...numbers(5), "x-kubernetes-list-type": "set" },
        inner: { ...object({ a: INT, b: INT }), required: ["a"] },
        branch: { ...object({ a: INT, b: INT }), allOf: [{ properties: { a: { maximum: 1 } } }] },
      }),
    },
    [],
    [
      [
        "{small: 5, ruled: 5, list: [9], inner: {}, set: [1, 1]}",
        "{other: 1, small: 5, ruled: 5, list: [9], inner: {}, set: [2, 2]}",
      ],
      ["{small: 5, ruled: 5, list: [9], set: [1]}", "{small: 6, ruled: 6, list: [9, 1], set: [1, 1]}"],
      ["{rows: [{id: 1, size: 5}], broken: 5}", "{rows: [{id: 2, size: 5}, {id: 1, size: 5}], broken: 5}"],
      ["{inner: {b: 1}}", "{inner: {b: 2}}"],
      ["{branch: {a: 5}}", "{branch: {a: 5, b: 1}}"],
    ],
  ),
  withSpec("the cost of one rule at run time", ruled(numbers(1000), "self.all(a, self.all(b, a + b >= 0))", "false"), [
    range(377),
    range(378),
  ]),
  withSpec(
    "the cost of building lists at run time",
    ruled(numbers(600), "self.map(a, self.filter(b, b >= 0)).exists_one(c, size(c) == 0)"),
    [range(250), range(265)],
  ),
  withSpec(
    "the cost of an object at run time",
    ruled(numbers(900), ...range(14).map(() => "sets.contains(self, self)"), "false"),
    [range(840), range(850)],
  ),
];
