import fc from "fast-check";
import { expect, test } from "vitest";
import { atLeast } from "./fleet/support.js";
import { analyze } from "../../../src/tools/troubleshoot/analyze.js";
import { bundleWith, specOf } from "./support.js";

const documents = bundleWith();
const checksOf = async (items, options) =>
  (await analyze(specOf(items), documents, options)).results.map(({ check }) => check);

const filtered = (cpuCapacity) => ({ filters: { cpuCapacity } });

test("a name has only as much as tells it from the others", async () => {
  const items = [
    atLeast(1, { checkName: "Size" }),
    atLeast(1, filtered("2")),
    atLeast(2),
    atLeast(1),
    { noSuchAnalyzer: { checkName: "Size" } },
  ];
  expect(await checksOf(items)).toMatchInlineSnapshot(`
    [
      "nodeResources/Size",
      "nodeResources#a88e75/Node Resources",
      "nodeResources#02a423.2/Node Resources",
      "nodeResources#02a423.1/Node Resources",
      "noSuchAnalyzer/Size",
    ]
  `);
});

test("no two share a name, and each keeps its own when all are moved and reworded", async () => {
  const checkName = fc.constantFrom(undefined, "A", " A", "A/B", "#000000.1/A");
  const check = fc.record({ checkName, count: fc.nat(2), cores: fc.nat(1) });
  const property = fc.asyncProperty(fc.array(check, { minLength: 1, maxLength: 6 }), async (checks) => {
    const itemsWith = (message) =>
      checks.map(({ checkName, count, cores }) => atLeast(count, { checkName, message, ...filtered(`${cores}`) }));
    const before = await checksOf(itemsWith("Old"));
    const after = (await checksOf(itemsWith("New").reverse())).reverse();
    expect(new Set(before).size).toBe(checks.length);
    // Exact copies may take each other's names.
    const ruleByName = (names) =>
      Object.fromEntries(names.map((name, at) => [name, { ...checks[at], checkName: checks[at].checkName?.trim() }]));
    expect(ruleByName(after)).toEqual(ruleByName(before));
  });
  await fc.assert(property, { numRuns: 40 });
});

test("an edit of its conditions keeps a name", async () => {
  const itemsWith = (more) => [
    atLeast(1 + more, { checkName: "A" }),
    atLeast(1 + more, filtered("2")),
    atLeast(1 + more),
    atLeast(5 + more),
  ];
  expect(await checksOf(itemsWith(1))).toEqual(await checksOf(itemsWith(0)));
});

test("a name says nothing of a secret, not even by its hash", async () => {
  const namesWith = (password) => {
    const items = [atLeast(1, { checkName: password }), atLeast(1, { collectorName: password }), atLeast(1)];
    return checksOf(items, { variables: { password } });
  };
  expect(await namesWith("hunter22")).toEqual(await namesWith("swordfish"));
});
