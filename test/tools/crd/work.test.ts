// The server's cost is no measure of kwhen's work, so all that grows with the input is charged in steps.
import { expect, test } from "vitest";
import { compileSchema } from "../../../src/tools/crd/schema/compiled.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { brief, source, widget, widgets } from "./support.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const LIMIT = expect.objectContaining({ code: "limit" });
const TEXT = { type: "string", maxLength: 40_000 };
const listOf = (items, more) => ({ type: "array", maxItems: 2000, items, ...more });
const UNTYPED = { "x-kubernetes-preserve-unknown-fields": true };

const properties = {
  turns: listOf({ type: "integer" }, { maxItems: 100 }),
  text: TEXT,
  url: TEXT,
  version: TEXT,
  bytes: { ...TEXT, format: "byte" },
  map: { type: "object", maxProperties: 2000, additionalProperties: { type: "integer" } },
  lists: listOf(listOf({ type: "string", maxLength: 1 }), { maxItems: 1 }),
  set: listOf(
    { type: "object", "x-kubernetes-map-type": "atomic", properties: { any: UNTYPED } },
    { maxItems: 1, "x-kubernetes-list-type": "set" },
  ),
};

const dataOf = (size) => ({
  turns: times(100, (index) => index),
  text: "1".repeat(20 * size),
  url: `/?${"a&".repeat(size)}`,
  version: `1.0.0-${"1.".repeat(size)}1`,
  bytes: "YWFh".repeat(5 * size),
  map: Object.fromEntries(times(size, (index) => [`k${index}`, 0])),
  lists: [times(size, () => "")],
  set: [{ any: times(size, () => 0) }],
});

const inLoop = (part) => `self.turns.all(turn, dyn(${part}) != null || true)`;

function check(rule, size) {
  const root = { type: "object", properties, "x-kubernetes-validations": [{ rule }] };
  const schema = compileSchema(root, { limits: { steps: 80_000 } });
  return [...schema.faults, ...schema.check(dataOf(size)).errors];
}

test.each([
  ...["self.text == 'a'", "self.text < 'a'", "self.text.contains('')", "int(self.text)", "duration(self.text)"].map(
    inLoop,
  ),
  ...["{self.text: 1}", "[self.bytes] == [self.bytes]", "optional.ofNonZeroValue(self.text)"].map(inLoop),
  ...["self.map.exists(key, true)", "[1].transformMapEntry(key, value, self.map)"].map(inLoop),
  ...["self.lists.indexOf([])", "sets.intersects(self.lists[0], [])", "self.set == self.set"].map(inLoop),
  `[url(self.url)].all(one, ${inLoop("one.getQuery()")})`,
  `[semver(self.version)].all(one, ${inLoop("one.compareTo(one)")})`,
])("%s takes steps by the size of the data", (rule) => {
  expect(check(rule, 1)).toEqual([]);
  expect(() => check(rule, 2000)).toThrow(LIMIT);
});

test.each([
  ["operands", (size) => `true${" && true".repeat(size)}`],
  ["failures", (size) => `true${" && dyn(1)".repeat(size / 10)}`],
  ["items", (size) => `[turn${", 1".repeat(size)}]`],
  ["time zones", (size) => `[${"timestamp(1).getHours('UTC'),".repeat(size / 100)}]`],
])("a rule takes steps by the number of its %s", (_, partOf) => {
  expect(check(inLoop(partOf(1)), 1)).toEqual([]);
  expect(() => check(inLoop(partOf(1000)), 1)).toThrow(LIMIT);
});

const checkCrd = (fields, spec, options) =>
  validate([source("crd.json", widgets(fields)), source("a.json", widget(spec))], options);
const withRule = (rule, schema = { type: "integer" }) => ({ ...schema, "x-kubernetes-validations": [{ rule }] });
const FEW_STEPS = { limits: { steps: 1_000_000 } };

test.each([
  ["types that double", { a: withRule(`[1]${".map(x, {x: x})".repeat(50)} == []`) }],
  ["patterns in rules", { a: withRule(times(500, (index) => `'a'.matches('${index}')`).join(" || ")) }],
  ["patterns", Object.fromEntries(times(500, (index) => [`a${index}`, { type: "string", pattern: `${index}` }]))],
])("compiling %s is bounded", (_, fields) => expect(() => checkCrd(fields, {}, FEW_STEPS)).toThrow(LIMIT));

test("a pattern past kwhen's own limit is no fault of the CRD", () =>
  expect(() => checkCrd({ a: { type: "string", pattern: "a".repeat(70_000) } })).toThrow(LIMIT));

test("the faults of many branches are paid for", () => {
  const items = { type: "object", allOf: times(300, (index) => ({ required: [`a${index}`] })) };
  expect(() => checkCrd({ list: listOf(items) }, { list: times(300, () => ({})) }, FEW_STEPS)).toThrow(LIMIT);
});

test("a literal pattern is compiled once, however many others there are", () => {
  const rule = times(80, (index) => `!self.matches('x${index}')`).join(" && ");
  const list = listOf(withRule(rule, { type: "string", maxLength: 1 }));
  expect(checkCrd({ list }, { list: times(50, () => "a") }, { limits: { steps: 2_000_000 } }).errors).toEqual([]);
});

test("a long `enum` is looked up, and not searched", () => {
  const words = times(2000, (index) => `word${index}`);
  const fieldsWith = (choices) => ({ list: listOf({ type: "string", enum: choices }) });
  const old = [source("old.json", widgets(fieldsWith(words)))];
  const kept = words.slice(1000);
  const { errors, warnings } = checkCrd(fieldsWith(kept), { list: kept }, { ...FEW_STEPS, old });
  expect([errors, warnings.map(({ reason }) => reason)]).toEqual([[], ["BreakingChange", "NoStoredObject"]]);
});

test("a list that cannot be read is tried once", () => {
  const list = listOf({ type: "string", format: "byte" });
  const rule = "self.turns.all(turn, size(self.list) > 0 || true)";
  const a = withRule(rule, { type: "object", properties: { turns: properties.turns, list } });
  const spec = { a: { turns: dataOf(0).turns, list: [...times(1999, () => "YWFh"), "++++"] } };
  expect(brief(checkCrd({ a }, spec, { limits: { steps: 100_000 } }).errors)).toEqual([]);
});

test("a value that doubles is explained without being spelled out", () => {
  const a = withRule(`[self]${".map(x, [x, x])".repeat(50)}.size() == 0`);
  expect(checkCrd({ a }, { a: 1 }, { explain: true }).errors[0].parts).not.toEqual([]);
});

test("a Secret's value is hidden in a hint too", () => {
  const rule = { rule: "false", reason: "FieldValueDuplicate", messageExpression: "self.stringData.key" };
  const stringData = { type: "object", properties: { key: { type: "string" } } };
  const secret = { type: "object", properties: { kind: TEXT, stringData }, "x-kubernetes-validations": [rule] };
  const { errors } = checkCrd({ secret }, { secret: { kind: "Secret", stringData: { key: "hunter22" } } });
  expect(errors.map(({ hint }) => hint)).toEqual(["***HIDDEN***"]);
});

test("hiding many values in many faults is paid for", () => {
  const stringData = { type: "object", additionalProperties: { type: "integer" } };
  const secret = { type: "object", properties: { kind: TEXT, stringData } };
  const checkWith = (count) => {
    const values = Object.fromEntries(times(count, (index) => [`k${index}`, `hunter${index}`]));
    return checkCrd({ secret }, { secret: { kind: "Secret", stringData: values } }, FEW_STEPS);
  };
  expect(checkWith(100).errors).toHaveLength(100);
  expect(() => checkWith(1000)).toThrow(LIMIT);
});
