import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changesBetween } from "../../../../src/tools/clusterapi/patch/changes.js";
import { Draft } from "../../../../src/tools/clusterapi/patch/json-patch.js";
import { formatPointer, parsePointer } from "../../../../src/tools/clusterapi/patch/pointer.js";
import { failure } from "../../../support/errors.js";

function freeze(value) {
  if (typeof value === "object" && value) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

/** Everything is frozen, so a write to the input would throw. */
function apply(document, ...operations) {
  const draft = new Draft(freeze(document));
  for (const operation of freeze(operations)) draft.apply(operation);
  return draft.root;
}

const DOCUMENT = { map: { key: 1 }, list: [1, 2], text: "t" };

describe("JSON Patch", () => {
  test.each([
    [{ op: "add", path: "/map/a~1b~01", value: null }, { map: { key: 1, "a/b~1": null } }],
    [{ op: "add", path: "/map/-", value: 2 }, { map: { key: 1, "-": 2 } }],
    [{ op: "add", path: "/list/-", value: [3] }, { list: [1, 2, [3]] }],
    [{ op: "add", path: "/list/1", value: 9 }, { list: [1, 9, 2] }],
    [{ op: "replace", path: "/list/0", value: 9 }, { list: [9, 2] }],
    [{ op: "remove", path: "/list/0" }, { list: [2] }],
    [{ op: "remove", path: "/map/key" }, { map: {} }],
  ])("%j", (operation, changed) => expect(apply(DOCUMENT, operation)).toEqual({ ...DOCUMENT, ...changed }));

  test.each([
    [{ op: "add", path: "/map/a/b/c", value: 1 }, '/map has no "a"'],
    [{ op: "add", path: "/text/a", value: 1 }, '/text, which is text, has no "a"'],
    [{ op: "add", path: "/list/3", value: 1 }, '/list, which is a list, has no "3"'],
    [{ op: "add", path: "/list/01", value: 1 }, 'has no "01"'],
    [{ op: "replace", path: "/constructor", value: 1 }, 'the document has no "constructor"'],
    [{ op: "remove", path: "/list/length" }, 'has no "length"'],
  ])("%j fails", (operation, message) => {
    expect(failure(() => apply(DOCUMENT, { op: "replace", path: "/map/key", value: 1 }, operation)).message).toContain(
      message,
    );
  });

  test("`__proto__` is an ordinary key", () => {
    const patched = apply(
      {},
      { op: "add", path: "/__proto__", value: {} },
      { op: "add", path: "/__proto__/a", value: 1 },
    );
    expect(JSON.stringify(patched)).toBe('{"__proto__":{"a":1}}');
    expect(failure(() => apply({}, { op: "add", path: "/__proto__/a", value: 1 })).code).toBe("missing-path");
  });

  test("any pointer survives being written and read", () => {
    const segment = fc.string({ unit: fc.constantFrom("~", "/", "0", "1", "a") });
    fc.assert(
      fc.property(fc.array(segment), (pointer) => void expect(parsePointer(formatPointer(pointer))).toEqual(pointer)),
    );
  });
});

describe("changes", () => {
  test.each([
    [
      { a: 1, b: 2 },
      { b: 3, c: null },
      [
        { path: "/a", before: 1 },
        { path: "/b", before: 2, after: 3 },
        { path: "/c", after: null },
      ],
    ],
    [
      [1, 2],
      [0, 1, 2, 3],
      [
        { path: "/0", after: 0 },
        { path: "/3", after: 3 },
      ],
    ],
    [[1, 2, 3], [1, 3], [{ path: "/1", before: 2 }]],
    [[{ a: 1, b: 1 }], [{ a: 1, b: 2 }], [{ path: "/0/b", before: 1, after: 2 }]],
  ])("from %j to %j", (before, after, changes) => expect(changesBetween(before, after, [])).toEqual(changes));

  test("they lead from one list to the other", () => {
    const list = fc.array(fc.nat(4));
    fc.assert(
      fc.property(list, list, (before, after) => {
        const changes = changesBetween(before, after, []);
        const removed = new Set(changes.filter((change) => change.after === undefined).map(({ path }) => path));
        const written = changes.filter((change) => change.after !== undefined);
        const operations = written.map(({ path, before: old, after: value }) => ({
          op: old === undefined ? "add" : "replace",
          path,
          value,
        }));
        expect(
          apply(
            before.filter((_, index) => !removed.has(`/${index}`)),
            ...operations,
          ),
        ).toEqual(after);
      }),
    );
  });

  test("a long list that grew at both ends has two", () => {
    const before = Array.from({ length: 20_000 }, (_, index) => ({ index }));
    expect(changesBetween(before, ["first", ...before, "last"], []).map(({ path }) => path)).toEqual(["/0", "/20001"]);
  });
});
