import { yaml } from "./build.js";

/** A field of each kind, small enough for most rules to be cheap. */
export const FIXTURE_SCHEMA = yaml(`
type: object
properties:
  i: {type: integer}
  big: {type: integer}
  d: {type: number}
  flag: {type: boolean}
  s: {type: string, maxLength: 25}
  mode: {type: string, enum: [slow, much-faster-than-that]}
  long: {type: string}
  absent: {type: string, maxLength: 5}
  nothing: {type: string, maxLength: 5, nullable: true}
  either: {x-kubernetes-int-or-string: true, maxLength: 10}
  wait: {type: string, format: duration}
  day: {type: string, format: date}
  at: {type: string, format: date-time}
  blob: {type: string, format: byte, maxLength: 50}
  ints: {type: array, maxItems: 4, items: {type: integer}}
  words: {type: array, maxItems: 3, items: {type: string, maxLength: 10}}
  holes: {type: array, maxItems: 3, items: {type: integer, nullable: true}}
  set: {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: string, maxLength: 5}}
  map: {type: object, maxProperties: 3, additionalProperties: {type: string, maxLength: 15}}
  rows:
    type: array
    maxItems: 2
    items:
      type: object
      properties:
        name: {type: string, maxLength: 20}
        tags: {type: array, maxItems: 2, items: {type: string, maxLength: 5}}
  inner: {type: object, properties: {a: {type: integer}, b: {type: object, properties: {c: {type: integer}}}}}
  twin: {type: object, properties: {a: {type: integer}}}
  free: {x-kubernetes-preserve-unknown-fields: true}
  namespace: {type: string, maxLength: 5}
  a-b.c/d__e: {type: integer}
  prototype: {type: integer}
`);

export const FIXTURE = yaml(`{
  i: 7, big: 9223372036854775807, d: 2, flag: true, s: "héllo 😀 wörld", nothing: null, either: 50%, wait: 1d 2h, day: 2024-02-29,
  at: "2024-03-10T23:30:45.678-02:00", blob: aGk=, ints: [3, 1, 2], words: [b, a], holes: [1, null], set: [p, q], map: {k: v},
  rows: [{name: a, tags: [t]}, {name: b}], inner: {a: 1}, namespace: ns, a-b.c/d__e: 1, prototype: 2}`);
