import { withRoot, withSpec } from "./build.js";

const list = (items) => `{type: array, items: ${items}}`;
const ONE_OF_EACH = '[1, 1.5, "1", true, null, [], {}, 1e19, 9223372036854775807, 3.0, 1.0000000001]';
const OPEN = "{type: object, x-kubernetes-preserve-unknown-fields: true}";
const EMBEDDED = "{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}";
const withMetadata = (...all) => all.map((metadata) => `{metadata: ${metadata}}`);
const version = (
  name,
  storage,
  properties,
) => `{name: ${name}, served: true, storage: ${storage}, schema: {openAPIV3Schema:
  {type: object, properties: {spec: {type: object, properties: ${properties}}}}}}`;

export const RESOURCES = [
  ...[
    "{type: integer}",
    "{type: number}",
    "{type: string}",
    "{type: boolean, nullable: true}",
    "{type: object}",
    "{type: array, items: {type: string}}",
    "{type: integer, format: int32}",
    "{type: string, format: date}",
    "{type: integer, format: date}",
    "{x-kubernetes-int-or-string: true}",
    "{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^a', minimum: 2}",
    "{x-kubernetes-preserve-unknown-fields: true}",
    "{x-kubernetes-preserve-unknown-fields: true, format: date}",
    "{x-kubernetes-preserve-unknown-fields: true, nullable: true, enum: [1, '<', null, [], {}]}",
  ].map((schema) => withSpec(`each type for ${schema}`, list(schema), [ONE_OF_EACH])),
  withSpec("enum converts", list("{x-kubernetes-preserve-unknown-fields: true, enum: [A, 2, 2.5]}"), [
    "[65, 66, 2.9, 2.5, 3.5, '2']",
  ]),
  withSpec("bounds", list("{type: number, minimum: 0.5, maximum: 2000000.5}"), [
    "[0, 0.25, -1, 2000000, 2000001, 2000000.75, 1e30, 0.00001]",
  ]),
  withSpec(
    "exclusive bounds",
    list("{type: number, minimum: -1.5, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: true}"),
    ["[-1, -1.5, -1.25, 0, 1, 0.99]"],
  ),
  withSpec("64-bit bounds", list("{type: integer, maximum: 9007199254740992}"), [
    "[9007199254740992, 9007199254740993]",
  ]),
  withSpec("a bound past 64 bits", list("{type: integer, maximum: 9223372036854775807, minimum: -1e19}"), ["[0]"]),
  ...[0.1, 0.01, 2.5, 3, -2].map((factor) =>
    withSpec(`multipleOf ${factor}`, list(`{type: number, multipleOf: ${factor}}`), [
      "[0.3, 0.7, 19.99, 0.07, -0.3, -0.07, 7.5, 4, 6, 0, 1.1, 4.35]",
    ]),
  ),
  withSpec("texts", list("{type: string, minLength: 2, maxLength: 3, pattern: '^\\w.$', enum: [ab, 'a😀']}"), [
    ["ab", "a😀", "😀", "abcd", "a\n", "é\u0007", 'a"\u00a0', "a\r"],
  ]),
  withSpec("one character", "{type: string, maxLength: 1}", ["ab"]),
  withSpec(
    "sizes",
    "{type: object, minProperties: 2, maxProperties: 3, additionalProperties: {type: array, minItems: 1, maxItems: 2, items: {type: integer}}}",
    ["{a: []}", "{a: [1], b: [1, 2, x], c.d: [1], e: [1]}", "{a: [1], b: null}", "{__proto__: [1], constructor: [2]}"],
  ),
  withSpec(
    "unknown fields",
    `{type: object, properties: {text: {type: string}, bare: {type: object}, any: {type: object, additionalProperties: true},
      none: {type: object, additionalProperties: false}, rows: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object, properties: {inner: {type: object}}}},
      open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {shut: {type: object}}}}}`,
    [
      "{txet: a, text: {a: 1}, bare: {a: {b: 1}}, toString: 1}",
      "{text: [{a: 1}]}",
      "{any: {a: 1, b: {c: 1}, d: [{e: 1}]}}",
      "{any: {a: null, b: [1], c: {}}}",
      "{none: {a: 1, b: 2}}",
      "{open: {a: {b: null}, shut: {c: 1}}}",
      "{open: {a: {b: null}}, rows: [{x: 1}]}",
      "{rows: [{inner: {x: 1}}]}",
      "{nothing: null}",
    ],
  ),
  withSpec(
    "nulls and defaults",
    `{type: object, default: {}, properties: {plain: {type: string}, filled: {type: string, default: a}, kept: {type: string, nullable: true, default: b},
      shut: {type: boolean, default: false}, __proto__: {type: integer, default: 0},
      nested: {type: object, default: {}, properties: {size: {type: integer, default: 1}}}, absent: {type: object, properties: {size: {type: integer, default: 2}}},
      items: {type: array, items: {type: string, default: c}}, values: {type: object, additionalProperties: {type: object, default: {}, properties: {k: {type: string, default: d}}}}}}`,
    [
      "null",
      "{plain: null, filled: null, kept: null, nested: null, absent: null}",
      "{items: [null, x], values: {a: null, b: {}}, absent: {}, filled: ''}",
    ],
  ),
  withSpec(
    "combinators",
    `{type: object, properties: {a: {type: string}, b: {type: integer}, c: {type: array, items: {type: string}}},
      oneOf: [{required: [a], properties: {a: {minLength: 2}}}, {required: [b], properties: {b: {minimum: 1}, c: {items: {maxLength: 1}}}}],
      anyOf: [{properties: {a: {format: ipv4}}}, {properties: {a: {pattern: '^x'}, b: {maximum: 5}}}],
      allOf: [{maxProperties: 2}, {not: {required: [c]}}, {maxProperties: 2}]}`,
    [
      "{}",
      "{a: xx}",
      "{a: x}",
      "{a: xx, b: 1}",
      "{b: 0}",
      "{a: q, b: 0}",
      "{a: q, b: 9, c: [long]}",
      "{b: 0, c: [long]}",
    ],
  ),
  withSpec("a set", "{type: array, x-kubernetes-list-type: set, items: {x-kubernetes-int-or-string: true}}", [
    "[1, '1', 1, 1, a, a]",
    "[1, 2]",
  ]),
  withSpec(
    "a list of type map",
    `{type: object, additionalProperties: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port, kind], items: {type: object, required: [port],
      properties: {port: {type: integer}, kind: {type: string, default: tcp}, note: {type: string}}}}}`,
    [
      "{a.b: [{port: 1}, {port: 1, kind: tcp, note: x}, {port: 1, kind: udp}]}",
      "{a: [{}, {}, null]}",
      "{a: [{port: 1}, 5]}",
    ],
  ),
  withSpec("embedded resources", `{type: object, additionalProperties: ${EMBEDDED}}`, [
    "{a: {}}",
    "{a: {apiVersion: '', kind: ''}, b: {apiVersion: a/b/c, kind: My_Kind}}",
    "{a: {apiVersion: 1, kind: A}}",
    "{a: {apiVersion: v1, kind: null}}",
    "{a: {apiVersion: v1, kind: A, metadata: {nmae: x}}}",
    "{a: {apiVersion: v1, kind: A, metadata: []}}",
    "{a: {apiVersion: v1, kind: A, metadata: {name: '..', generateName: 'a/%', namespace: A, generation: -1}}}",
    "{a: {apiVersion: v1, kind: A, metadata: {name: Any Name, namespace: '', creationTimestamp: null, labels: {}, generation: 0, annotations: {a: null}}, more: 1}}",
    "{a: {apiVersion: v1, kind: A, metadata: null}}",
  ]),
  withRoot("metadata", "{type: object}", {
    creates: withMetadata(
      "null",
      "{}",
      "5",
      "{name: A_b}",
      "{name: a.b-c}",
      "{generateName: web-}",
      "{generateName: web_-, name: a}",
      "{generateName: Web, name: a}",
      `{name: ${"a".repeat(254)}}`,
      "{name: a, lables: {}, ownerReferences: [{x: 1}]}",
      "{name: a, labels: {a: 1}}",
      "{name: a, labels: [], other: 1}",
      "{name: a, creationTimestamp: yesterday}",
      "{name: a, creationTimestamp: '2024-01-01T00:00:00Z', generation: -1, uid: x, labels: {a: null}, finalizers: null}",
      "{name: a, generation: 1.5}",
      `{name: a, labels: {'': a, /a: b, a/: c, A.b/c: d, a/b/c: e, ${"k".repeat(64)}: ${"v".repeat(64)}, ok: '-x'}}`,
      "{name: a, annotations: {Example.COM/Key: any text, 'b c': x}}",
      `{name: a, annotations: {a: ${"é".repeat(2 ** 17)}}}`,
      "{name: a, finalizers: [orphan, foregroundDeletion, 'x y']}",
      "{name: a, ownerReferences: [{}, {apiVersion: a/, kind: A, name: a, uid: a}, {apiVersion: v1, kind: Event, name: a, uid: b}]}",
      "{name: a, ownerReferences: [{apiVersion: v1, kind: A, name: a, uid: a, controller: true}, {apiVersion: v1, kind: B, name: b, uid: b, controller: true}]}",
    ),
  }),
  withRoot(
    "a restricted name",
    "{type: object, properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 8}}}}}",
    {
      creates: withMetadata("{name: much-too-long}", "{generateName: abc}", "{generateName: abcd}"),
    },
  ),
  withRoot("cluster scope", "{type: object}", {
    spec: { scope: "Cluster" },
    creates: [...withMetadata("{name: a, namespace: Not_One}"), { kind: "widget" }, { spec: {} }],
  }),
  withRoot(
    "the status subresource",
    "{type: object, required: [status], properties: {status: {type: object, properties: {k: {type: integer}}}}}",
    {
      version: "{subresources: {status: {}}}",
      creates: ["{status: {k: x}}", "{status: {m: 1}}"],
    },
  ),
  withRoot("scale", `{type: object, properties: {spec: ${OPEN}, status: ${OPEN}}}`, {
    version:
      "{subresources: {scale: {specReplicasPath: .spec.a.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector}}}",
    creates: [
      "{spec: {a: {size: 2147483647}}, status: {selector: a=b}}",
      "{spec: {a: {size: 2147483648}}, status: {size: -1, selector: 1}}",
      "{spec: {a: {size: two}}}",
      "{spec: {a: 1}}",
      "{spec: {a: null}}",
      "{spec: {a: {size: null}}}",
    ],
  }),
  withRoot("another storage version", "{}", {
    spec: `{versions: [${version("v1", false, "{both: {type: string}, old: {type: string}, late: {type: string}, early: {type: string, default: a}}")},
      ${version("v2", true, "{both: {type: string}, new: {type: string, default: b}, late: {type: string, default: c}}")}]}`,
    creates: ["{spec: {both: x, old: x}}"],
  }),
];
