import fc from "fast-check";
import { expect, test } from "vitest";
import { placesAfterEdit } from "../../../src/base/yaml/edited-places.js";
import { findPlaces } from "../../../src/base/yaml/places.js";

const TEXT = `a: one two # note
b:
  - "x < 1"
  - 'it is'
  - &n name
  - {c: .d == 1, e: [f, "g", h: i], j}
  - &m [k, l]
  - *m
? [ m, n ]
: o
p: q
  r
s: |
  t u
*n : v
w: [
.x, "y
z" ]\r
last: 1
---
 nul
---
- end`;

const after = (text) => placesAfterEdit({ text: TEXT, places: findPlaces(TEXT) }, text);

test.each([
  ["one two", "one or two"],
  ["x < 1", "x: {1}"],
  ["it is", ""],
  ["== 1", "== 10"],
  ["end", "e"],
])("changing %s to %s only moves the places", (old, text) => {
  const edited = TEXT.replace(old, text);
  expect(after(edited)).toEqual(findPlaces(edited));
});

test.each([
  ["one two", "one: two"],
  ["x < 1", 'x", "1'],
  ["name", "names"],
  ["[ m, n", "[ mm, n"],
  ["nul", "null"],
  ["last", "least"],
])("changing %s to %s takes the parser", (old, text) => {
  expect(after(TEXT.replace(old, text))).toBeUndefined();
});

test("whatever the edit, the places are the parser's", () => {
  const inserted = fc.string({ unit: fc.constantFrom(..."aab1.  \"'\\:#,[]{}&*!|>-?%\t\r\n\u00a0"), maxLength: 3 });
  let spared = 0;
  const property = fc.property(fc.nat(TEXT.length), fc.nat(2), inserted, (at, removed, text) => {
    const edited = TEXT.slice(0, at) + text + TEXT.slice(at + removed);
    const places = edited === TEXT ? undefined : after(edited);
    if (!places) return;
    spared++;
    expect(places).toEqual(findPlaces(edited));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(spared).toBeGreaterThan(50);
});
