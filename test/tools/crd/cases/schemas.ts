import { lines, withRoot, withSpec } from "./build.js";

const OF_SPEC = lines`
  {}
  {type: array}
  {type: array, items: {}}
  {type: array, items: true}
  {type: array, items: []}
  {type: array, items: [{type: string}], x-kubernetes-list-type: map}
  {type: object, additionalProperties: {}}
  {type: object, additionalProperties: text}
  {type: object, additionalProperties: {type: string, const: a}}
  {type: array, items: {type: object, properties: {a: {type: string, readOnly: true}}}}
  {type: array, items: {type: string, maxLength: two}}
  {type: object, properties: {a: null}}
  {type: object, properties: {}, additionalProperties: {type: string}}
  {type: object, properties: {a: {type: string}}, additionalProperties: false}
  {type: object, properties: {a: {type: string}}, additionalProperties: true}
  {type: string, const: a, examples: [], x-other: 1, externalDocs: {link: a}, not: {Type: a}}
  {type: string, maxLength: 1.5}
  {type: string, maxLength: -1, minimum: 5, maximum: 1, required: [a], default: null, enum: [], description: null}
  {type: 'null'}
  {type: text}
  {type: string, id: a, definitions: {a: {}}, patternProperties: {a: {}}, additionalItems: false, dependencies: {a: [b]}}
  {$ref: '#/a'}
  {$schema: a}
  {type: string, definitions: {}, patternProperties: {}, id: ''}
  {type: array, items: {type: string}, uniqueItems: true}
  {type: string, x-kubernetes-preserve-unknown-fields: false}
  {x-kubernetes-int-or-string: true, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true}
  {x-kubernetes-int-or-string: true, type: string}
  {x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}, {minimum: 1}]}
  {x-kubernetes-int-or-string: true, allOf: [{minimum: 1}, {anyOf: [{type: integer}, {type: string}]}]}
  {x-kubernetes-int-or-string: true, anyOf: [{type: string}, {type: integer}]}
  {type: string, anyOf: [{type: integer}, {type: string}]}
  {type: string, not: {title: a, description: b, default: false, nullable: true, additionalProperties: {type: string}, pattern: '('}}
  {type: object, oneOf: [{additionalProperties: false}, {additionalProperties: true}, {x-kubernetes-preserve-unknown-fields: false}]}
  {type: object, allOf: [{x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true, x-kubernetes-int-or-string: true, x-kubernetes-map-type: atomic}]}
  {type: object, anyOf: [{properties: {metadata: {}, a: {items: {type: string, x-kubernetes-list-type: set, x-kubernetes-list-map-keys: [a]}}}}]}
  {type: string, pattern: 'a**'}
  {type: string, pattern: '[z-a]'}
  {type: string, pattern: '\u0041'}
  {type: string, pattern: '(?<name>a)\pL[[:word:]]'}
  {type: string, pattern: '(?<=a)b'}
  {type: string, pattern: '(a{100}){100}'}
  {type: string, x-kubernetes-embedded-resource: true}
  {type: object, x-kubernetes-embedded-resource: true, additionalProperties: {type: string}}
  {type: object, x-kubernetes-embedded-resource: true, properties: {kind: {type: integer}, apiVersion: {}, metadata: {type: string}}}
  {type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}}}
  {type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object, properties: {labels: {type: object, additionalProperties: {type: string, default: a}}}}}}
  {type: object, x-kubernetes-embedded-resource: true, properties: {kind: {type: string, default: Not_One}, metadata: {type: object, default: {other: 1}, properties: {name: {type: string, default: a/b}, finalizers: {type: array, items: {type: integer, default: 1}}}}}}
  {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, default: {kind: A}}
  {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, default: {apiVersion: v1, kind: A, metadata: {other: 1}}}
  {type: string, x-kubernetes-list-type: bag, x-kubernetes-map-type: loose}
  {x-kubernetes-preserve-unknown-fields: true, x-kubernetes-list-type: '', x-kubernetes-map-type: atomic}
  {type: array, x-kubernetes-list-type: map}
  {type: array, x-kubernetes-list-type: set, x-kubernetes-list-map-keys: [a], items: {type: array, nullable: true, x-kubernetes-list-type: set, items: {type: string}}}
  {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: granular}}
  {type: array, x-kubernetes-list-type: set, items: {type: array, items: {type: string}}}
  {type: array, x-kubernetes-list-map-keys: [a], items: {type: string}}
  {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: string, nullable: true}}
  {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, a, b, c], items: {type: object, required: [b], properties: {a: {type: string, nullable: true}, b: {type: object}}}}
  {type: object, default: {b: 1, a: x}, properties: {a: {type: integer}}}
  {type: object, default: {}, required: [a], properties: {a: {type: integer, default: 1}}}
  {type: object, default: {a: null}, properties: {a: {type: integer}}}
  {type: object, default: {a: x}, additionalProperties: {type: integer, default: x}}
  {type: array, default: [1, 1, x], x-kubernetes-list-type: set, items: {type: integer, default: 0, minimum: 1}}
  {x-kubernetes-int-or-string: true, default: true}
  {x-kubernetes-int-or-string: true, default: true, anyOf: [{type: integer}, {type: string}]}
  {type: string, format: k8s-short-name, default: Not_One}
  {type: integer, format: int32, default: 3000000000}
  {type: string, default: a, not: {enum: [a]}}
  {type: integer, default: 0, x-kubernetes-validations: [{rule: self > 0}]}
  {type: integer, default: 0, x-kubernetes-validations: [{rule: self > oldSelf}]}
  {type: integer, default: 0, x-kubernetes-validations: [{rule: oldSelf.hasValue(), optionalOldSelf: true}]}
  {type: integer, default: 0, x-kubernetes-validations: [{rule: self > other}]}
  {type: integer, default: x, x-kubernetes-validations: [{rule: self > other}]}
  {type: integer, x-kubernetes-validations: [{}, {rule: 'true', message: ' ', messageExpression: ' ', reason: '', fieldPath: ' '}, {rule: other}]}
  {type: integer, x-kubernetes-validations: [{rule: "true\n&& true"}, {rule: "true\n", message: "a\rb", fieldPath: ".a\n"}]}
  {type: integer, x-kubernetes-validations: [{rule: "true\n  && other", message: a}]}
  {type: integer, x-kubernetes-validations: [{rule: 'true', messageExpression: self}, {rule: 'true', messageExpression: other}, {rule: other, messageExpression: other}, {rule: 'true', messageExpression: "string(int('a'))"}]}
  {type: integer, x-kubernetes-validations: [{rule: 'true', optionalOldSelf: false}, {rule: self == oldSelf, optionalOldSelf: true}, {rule: self == oldSelf, optionalOldSelf: false}]}
  {type: object, properties: {a: {type: array, items: {type: string}}}, x-kubernetes-validations: [{rule: 'true', fieldPath: a}, {rule: 'true', fieldPath: '.a[0]'}, {rule: 'true', fieldPath: .a.}, {rule: 'true', fieldPath: '["a"]'}, {rule: 'true', fieldPath: .a.b}]}
  {x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: 'true'}]}
  {type: array, items: {x-kubernetes-preserve-unknown-fields: true}, x-kubernetes-validations: [{rule: 'true'}]}
  {type: array, maxItems: 1, items: {type: array, maxItems: 1, items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}
  {type: object, properties: {a: {type: array, uniqueItems: true, items: {type: string}}, b: {type: integer, x-kubernetes-validations: [{rule: other}]}}, x-kubernetes-validations: [{rule: other}]}`;

const ROOTS = lines`
  {}
  {type: string, nullable: true}
  {x-kubernetes-preserve-unknown-fields: true}
  {type: object, additionalProperties: true}
  {type: object, properties: {metadata: {type: object, description: a}}}
  {type: object, properties: {metadata: {type: object, required: [name]}}}
  {type: object, properties: {metadata: {type: object, example: {}, properties: {name: {type: string}, generateName: {type: string}}}}}
  {type: object, properties: {metadata: {type: object, properties: {labels: {type: object}}}}}
  {type: object, properties: {metadata: {type: object, default: {}}, kind: {type: string, default: A}}}
  {type: object, properties: {a: {type: array, items: {type: object}}, b: {type: string}}, not: {anyOf: [{properties: {a: {items: {properties: {c: {}}}}, b: {items: {}}, d: {}}}]}}
  {type: object, x-kubernetes-validations: [{rule: has(self.metadata.namespace)}]}
  {type: object, default: {}}`;

const BESIDE_STATUS = lines`
  {type: object, anyOf: [{required: [a]}]}
  {type: object, maxProperties: 0}
  {type: object, x-kubernetes-map-type: atomic}
  {type: array, items: {type: string}}
  {type: object, description: a, required: [a], example: 1, x-kubernetes-preserve-unknown-fields: true}`;

export const SCHEMAS = [
  ...OF_SPEC.map((schema) => withSpec(schema, schema)),
  ...ROOTS.map((root) => withRoot(`root ${root}`, root)),
  ...BESIDE_STATUS.map((root) => withRoot(`beside status ${root}`, root, { version: "{subresources: {status: {}}}" })),
];
