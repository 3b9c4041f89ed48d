import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze } from "../../../../src/index.js";
import { changedResults } from "../../../../src/tools/troubleshoot/fleet/compare.js";
import { specOf } from "../support.js";
import { atLeast, compare, outcomes, SOURCES } from "./support.js";

const brief = ({ changes }) =>
  changes.map(({ source, title, subject, before, after }) =>
    [source, subject ?? title, before, after].map(String).join(" "),
  );

const [A, B] = ["A", "B"].map((checkName) => ({ checkName }));
const eachNode = (when, subject) => ({ expression: { each: "resources('Node')", subject, outcomes: outcomes(when) } });

test.each([
  ["a stricter condition", [atLeast(2, A)], [atLeast(3, A)], ["has-2 A pass fail"]],
  ["other settings", [atLeast(2, A)], [atLeast(2, { ...A, filters: { cpuCapacity: "4" } })], ["has-2 A pass fail"]],
  [
    "an added check",
    [atLeast(1, A)],
    [atLeast(1, A), atLeast(3, B)],
    ["has-1 B null fail", "has-2 B null fail", "has-3 B null pass"],
  ],
  [
    "a removed check",
    [atLeast(1, A), atLeast(2, B)],
    [atLeast(1, A)],
    ["has-1 B fail null", "has-2 B pass null", "has-3 B pass null"],
  ],
  [
    "an added namesake",
    [atLeast(2, A)],
    [atLeast(1, A), atLeast(2, A)],
    ["has-1 A null pass", "has-2 A null pass", "has-3 A null pass"],
  ],
  [
    "an edit that turns the order of namesakes",
    [atLeast(1, A), atLeast(2, A)],
    [atLeast(3, A), atLeast(2, A)],
    ["has-1 A pass fail", "has-2 A pass fail"],
  ],
  [
    "namesakes that swap their conditions",
    [atLeast(1, { ...A, message: "x" }), atLeast(2, { ...A, message: "y" })],
    [atLeast(2, { ...A, message: "x" }), atLeast(1, { ...A, message: "y" })],
    ["has-1 A pass fail", "has-1 A fail pass"],
  ],
  [
    "subjects of one name that swap their verdicts",
    [eachNode(".status.capacity.cpu == 2", "'node'")],
    [eachNode(".status.capacity.cpu == 8", "'node'")],
    ["has-1 node fail pass", "has-2 node fail pass", "has-2 node pass fail", "has-3 node pass fail"],
  ],
])("%s", async (_, before, after, changes) => {
  expect(brief(await compare(before, after))).toEqual(changes);
});

test("a removed check does not take the name of one that stays", async () => {
  const { changes, checks } = await compare(
    [1, 2, 3].map((count) => atLeast(count)),
    [atLeast(2), atLeast(3)],
  );
  expect(changes).toHaveLength(3);
  expect(checks.map(({ check }) => check)).not.toContain(changes[0].check);
});

test("`only` may name a new check, and what it leaves out is no change", async () => {
  const fleet = await compare([atLeast(1, A), atLeast(1)], [atLeast(3, A), atLeast(2, B)], { only: ["B"] });
  expect(brief(fleet)).toEqual(["has-1 B null fail", "has-2 B null pass", "has-3 B null pass"]);
});

const check = fc.record({
  count: fc.integer({ min: 1, max: 3 }),
  checkName: fc.constantFrom("A", "B"),
  message: fc.constantFrom("x", "y"),
  collectorName: fc.constantFrom("", "c"),
  exclude: fc.boolean(),
});
const checks = fc.array(check, { minLength: 1, maxLength: 5 });
const toItems = (all) => all.map(({ count, ...settings }) => atLeast(count, settings));

test("the changes lead from all of the old verdicts to all of the new ones", async () => {
  const source = SOURCES[1];
  const property = fc.asyncProperty(checks.map(toItems), checks.map(toItems), async (before, after) => {
    const { changes, sources } = await compare(before, after, {}, [source]);
    const { results: old } = await analyze(specOf(before), source.open());
    const verdicts = (list, key) => list.flatMap((one) => (one[key] ? `${one.title} ${one[key]}` : []));
    expect([...verdicts(old, "status"), ...verdicts(changes, "after")].sort()).toEqual(
      [...verdicts(sources[0].results, "status"), ...verdicts(changes, "before")].sort(),
    );
    expect(new Set(changes.map(({ check }) => check)).size).toBe(changes.length);
  });
  await fc.assert(property, { numRuns: 60 });
});

test("moving and rewording is no change, even among namesakes", async () => {
  const property = fc.asyncProperty(checks, async (all) => {
    const reworded = all.map((one, at) => ({ ...one, message: `new ${at}` })).reverse();
    expect((await compare(toItems(all), toItems(reworded))).changes).toEqual([]);
  });
  await fc.assert(property, { numRuns: 40 });
});

test("results have no change only if each subject has the same verdicts in the same order", () => {
  const result = fc.record({
    subject: fc.constantFrom(undefined, "a"),
    title: fc.constantFrom("node 1", "node 2"),
    status: fc.constantFrom("pass", "fail"),
  });
  const bySubject = (results) => {
    const nameOf = ({ subject, title }) => `${subject} ${title}`;
    return JSON.stringify(results.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b))));
  };
  const results = fc.array(result, { maxLength: 3 });
  const property = fc.property(results, results, (before, after) => {
    expect(changedResults(before, after).length === 0).toBe(bySubject(before) === bySubject(after));
  });
  fc.assert(property, { numRuns: 3000 });
});
