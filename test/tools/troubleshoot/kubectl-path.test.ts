// `test/cluster/jsonpath.test.ts` has kubectl itself confirm these rules.
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { Budget } from "../../../src/base/values/budget.js";
import { readKubectlPath } from "../../../src/tools/troubleshoot/kubectl-path.js";
import { failure } from "../../support/errors.js";

const DATA = {
  files: { "db.conf": 1, db: { conf: 2 }, "a b": 3 },
  parts: [
    { name: "a", state: "up", size: 1, errors: [] },
    { name: "b", state: "down", size: 2.5, errors: ["x"] },
    { name: "c" },
  ],
};

const find = (text, budget = new Budget()) => readKubectlPath({ name: "path", text }, DEFAULT_LIMITS)(DATA, budget);

test.each([
  ["{.files['db\\.conf']}", 1],
  ["{.files['db.conf']}", 2],
  ["{$.files.a\\ b}\n", 3],
  ["{..conf}", 2],
  ["{.files.constructor}", []],
  ["{.parts[].name}", "a"],
  ["{.parts[-1].name}", "c"],
  ["{.parts[::2].name}", ["a", "c"]],
  ["{.parts[0, 1]['name','size']}", ["a", 1, "b", 2.5]],
  ["{.parts[*].errors[*]}", "x"],
  ['{.parts[?(@.state!="up")].name}', "b"],
  ["{.parts[?(@.size > 1)].name}", "b"],
  ["{.parts[?(@.errors)].name}", ["a", "b"]],
  ["{.parts[?(@.name == ')}')].name}", []],
])("%j", (text, found) => expect(find(text)).toEqual(found));

test.each([
  [".parts", "syntax", 1, "braces"],
  ["{parts}", "syntax", 2, "cannot go on"],
  ['{.files["db"]}', "syntax", 9, "no index"],
  ["{.files['a b']}", "syntax", 12, "cannot go on"],
  ["{.parts[?(@.size>1 && @.size<3)]}", "syntax", 20, "cannot go on"],
  ["{.parts[?(@.name='a')]}", "syntax", 11, "no operator `=`"],
  ["{.parts[?(@.size\u00a0== 1)]}", "syntax", 17, "no-break space"],
  ["{.parts[3]}", "bad-path", 8, "`[3]` is outside a list of 3 elements"],
  ["{.files[*]}", "bad-path", 8, "`[*]` needs a list"],
  ['{.parts[?(@.size=="1")]}', "bad-path", 11, "two texts"],
  ["{.parts[?(@.*=='a')]}", "bad-path", 11, "more than one value"],
])("%j is refused", (text, code, column, message) => {
  expect(failure(() => find(text))).toMatchObject({ code, column, message: expect.stringContaining(message) });
});

test("a path that multiplies its results runs out of steps", () => {
  const budget = new Budget({ ...DEFAULT_LIMITS, steps: 10_000 });
  expect(failure(() => find(`{${"['.','.']".repeat(40)}}`, budget)).code).toBe("limit");
});
