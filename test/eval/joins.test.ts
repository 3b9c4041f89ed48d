import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { Budget } from "../../src/base/values/budget.js";
import { Removed } from "../../src/base/values/removed.js";
import { defineFunction } from "../../src/eval/define.js";
import { P } from "../../src/eval/parameters.js";
import { compile } from "../../src/eval/program.js";
import { T } from "../../src/eval/types.js";
import { compile as compileWithKinds } from "../../src/language.js";
import { withOnlyParts } from "../../src/sources/collected-parts.js";
import { memoryDocuments } from "../../src/sources/memory.js";
import { Reads } from "../../src/tools/troubleshoot/collect/reads.js";
import { object } from "./documents.js";

const optimizer = vi.hoisted(() => ({ isOn: true }));
vi.mock("../../src/eval/optimize/plan.js", async (original) => {
  const actual = await original();
  const nothing = { hoisted: new Set(), levelsOf: () => [Infinity] };
  return { ...actual, planOf: (...args) => (optimizer.isOn ? actual.planOf(...args) : nothing) };
});

function plainly(work) {
  optimizer.isOn = false;
  try {
    return work();
  } finally {
    optimizer.isOn = true;
  }
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const documentsOf = (kinds) => ({
  name: "test",
  collection: (kind) => ({ batches: [{ origin: `${kind}.json`, read: () => kinds[kind] }] }),
});

const told = (error) => error && [error.code, error.message, error.hint, error.span.start, error.span.end];

function outcomeOf(program, input, documents) {
  const value = attempt(() => program.evaluate(input, undefined, documents));
  return value instanceof KwhenError ? { error: told(value) } : { value };
}

function stepsOf(work) {
  const { charge } = Budget.prototype;
  let steps = 0;
  Budget.prototype.charge = function (count) {
    steps += count;
    charge.call(this, count);
  };
  try {
    work();
  } finally {
    Budget.prototype.charge = charge;
  }
  return steps;
}

describe("a rule and its plain form", () => {
  const removed = new Removed("***HIDDEN***", () => new KwhenError("removed-value", "it was not saved"));
  const usual = fc.constantFrom("a", "b", "1", null);
  const harmless = fc.constantFrom(1, 2, 1.1, "1.1", "1k", 1000, true, false, "v1.2.0", [], ["a"], { a: 1 });
  const failing = fc.constantFrom("true", "1.10", "***HIDDEN***", removed);
  const selector = fc.constantFrom(
    "app=a",
    "app in (a,b,a),tier",
    "tier!=a,app=b",
    "!tier",
    "app>0",
    "",
    null,
    {},
    { app: "a", tier: "b" },
    { matchLabels: { tier: "1" } },
    { matchExpressions: [{ key: "app", operator: "NotIn", values: ["a"] }] },
  );

  /** Where errors are common, the first of them would hide all else. */
  const dataWith = (oddValue, odd = fc.constant({})) => {
    const rarely = (common, rare) => fc.oneof({ arbitrary: common, weight: 25 }, { arbitrary: rare, weight: 1 });
    const value = rarely(fc.oneof(usual, usual, usual, harmless), oddValue);
    const mapOf = (fields) => rarely(fc.record(fields), odd);
    const item = mapOf({
      k: value,
      j: value,
      on: rarely(fc.constantFrom(true, true, false, null), odd),
      spec: mapOf({ k: value }),
      selector: rarely(selector, odd),
      metadata: mapOf({ labels: mapOf({ app: value, tier: value }) }),
    });
    return fc.record({
      inner: fc.array(item, { minLength: 30, maxLength: 50 }),
      outer: fc.array(item, { minLength: 3, maxLength: 4 }),
    });
  };
  const data = fc.oneof(dataWith(usual), dataWith(failing), dataWith(usual, fc.oneof(failing, harmless, usual)));

  const conjunct = fc.constantFrom(
    ".k == o.k",
    "o.j == .j",
    ".spec.k == o.spec.k",
    ".k != o.j",
    "k == o.k",
    ".k == (o.k ?? 1.10)",
    "(.j ?? 1) == o.j",
    ".k == word",
    ".j == amount",
    "(.k ?? 'v1.2') == (o.j ?? '1.1')",
    ".k == '***HIDDEN***'",
    "matchesLabels(o.selector)",
    "matchesLabels(o.selector)",
    "(.spec | matchesLabels(o.selector))",
    ".on",
    "o.on",
    ".j == 'a'",
    ".k > o.k",
    "(.on or .k == o.k)",
    "not (.k == o.k)",
    "(let x = .spec.k; let y = o.spec.k; x == y)",
    "(let o = .spec; o.k == word)",
    "(let x = o.k.a; .j == o.j)",
    "(.spec | (.k == o.k))",
    "(let e = .; o | (.k == e.k))",
    "has(o.k)",
    "(.spec | has(o.j))",
    "same(o, .)",
    ".k in (INNER | map(.j))",
    "o.k in keys",
    ".j not in keys",
    "(OUTER | count(.k == o.k)) > 1",
    "(let e = .; INNER | any(.j == e.k and .k == o.k))",
    "(resources('Outer') | first).k == .k",
    ".k == (if o.on then (resources('Outer') | last).k else o.k)",
  );
  const rule = fc
    .tuple(
      fc.array(conjunct, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("count", "filter", "find", "any", "none", "all"),
      fc.constantFrom("INNER", "(INNER | filter(.k != null))", "(INNER | filter(.on == o.on))"),
      fc.constantFrom("OUTER | map(let o = .; JOIN)", "let o = .one; JOIN"),
      fc.boolean(),
    )
    .map(([conjuncts, loop, list, around, readsDocuments]) =>
      `let has(v) = .k == v; let same(a, b) = a.j == b.j; let word = 'a'; let amount = 1k; let keys = INNER[*].k; ${around}`
        .replace("JOIN", `${list} | ${loop}(${conjuncts.join(" and ")})`)
        .replace(conjuncts.join().includes("keys") ? "" : "let keys = INNER[*].k;", "")
        .replaceAll("INNER", readsDocuments ? "resources('Inner')" : "$.inner")
        .replaceAll("OUTER", readsDocuments ? "resources('Outer')" : "$.outer"),
    );

  test("give the same values, errors and explanations", () => {
    const property = fc.property(rule, data, (text, { inner, outer }) => {
      const all = () => {
        const [program, documents] = [compile(text), documentsOf({ Inner: inner, Outer: outer })];
        return outer.slice(0, 2).map((one) => {
          const { error, ...explained } = program.explain({ inner, outer, one }, undefined, documents);
          return [outcomeOf(program, { inner, outer, one }, documents), told(error), explained];
        });
      };
      expect(all()).toEqual(plainly(all));
    });
    fc.assert(property, { seed: 15, numRuns: 400, endOnFailure: true });
  });

  test("can both be answered from the parts that the rule has read", () => {
    const property = fc.property(rule, dataWith(usual), (text, lists) => {
      const reads = new Reads({ ...lists, one: lists.outer[0] });
      const outcomeOn = (input) => {
        const kinds = {
          get Inner() {
            return input.inner;
          },
          get Outer() {
            return input.outer;
          },
        };
        return JSON.stringify(outcomeOf(compile(text), input, documentsOf(kinds)));
      };
      const recorded = outcomeOn(reads.view);
      const { data: saved, notes } = reads.part();
      expect(outcomeOn(withOnlyParts(saved, notes, "test"))).toBe(recorded);
      expect(plainly(() => outcomeOn(withOnlyParts(saved, notes, "test")))).toBe(recorded);
    });
    fc.assert(property, { seed: 15, numRuns: 100, endOnFailure: true });
  });
});

function cluster(size) {
  const namespace = (index) => `team-${index % 2}`;
  const pod = (index) => ({
    ...object("Pod", namespace(index), `pod-${index}`),
    metadata: { name: `pod-${index}`, namespace: namespace(index), labels: { tier: "web", app: `app-${index}` } },
    spec: { nodeName: index % 10 === 0 ? null : `node-${index}` },
    status: { phase: "Running", conditions: [{ type: "Ready", status: index % 5 === 0 ? "False" : "True" }] },
  });
  const selector = (index) => (index % 10 === 0 ? null : { tier: "web", app: `app-${index}` });
  const service = (index) =>
    object("Service", namespace(index), `web-${index}`, { spec: { selector: selector(index) } });
  const node = (index) => object("Node", undefined, `node-${index}`);
  return memoryDocuments({ objects: [pod, service, node].flatMap((make) => times(size, make)) });
}

describe("joins take steps in proportion to the data", () => {
  const eachNode = (test) => `resources('Node') | count(let node = .metadata.name; ${test})`;
  const eachService = (test) => `resources('Service') | count(let s = .; ${test})`;
  const selected = "matchesLabels(s.spec.selector) and condition('Ready')";
  const [small, large] = [cluster(100), cluster(400)];
  test.each([
    [eachNode("resources('Pod') | any(.spec.nodeName == node)"), 90],
    [eachNode("resources('Pod') | any(condition('Ready') and node == .spec.nodeName)"), 80],
    [eachNode("node in (resources('Pod') | map(.spec.nodeName))"), 90],
    [
      `let pods = resources('Pod') | filter(condition('Ready')); ${eachNode("pods | none(.spec.nodeName == node)")}`,
      20,
    ],
    [`let on(n) = .spec.nodeName == n; ${eachNode("resources('Pod') | any(on(node))")}`, 90],
    [
      `let on(n) = resources('Pod') | filter(condition('Ready')) | any(.spec.nodeName == n); ${eachNode("on(node)")}`,
      80,
    ],
    [eachService(`resources('Pod') | none(.metadata.namespace == s.metadata.namespace and ${selected})`), 20],
    [eachService(`resources('Pod', s.metadata.namespace) | none(${selected})`), 20],
    [eachService("resources('Pod') | any(.metadata.namespace == s.metadata.namespace)"), 100],
    ["resources('Pod') | count(resource('Node', .spec.nodeName ?? '') == null)", 10],
  ])("%s", (text, percent) => {
    const stepsOn = (documents, want) =>
      stepsOf(() => expect(compileWithKinds(text).evaluate(null, undefined, documents)).toBe(want));
    expect(stepsOn(large, percent * 4)).toBeLessThan(stepsOn(small, percent) * 4.5);
  });

  test("also in the input, and when it is explained", () => {
    const names = times(2000, (index) => ({ name: `n${index}` }));
    const program = compile("$ | all(let n = .name; $ | count(.name == n) == 1)", { limits: { steps: 200_000 } });
    expect([program.evaluate(names), program.explain(names).value]).toEqual([true, true]);
  });
});

describe("what is kept", () => {
  const onNode = "let node = .; resources('Pod') | filter(.status.phase == 'Running') | count(.spec.nodeName == node)";

  test("the documents are read and indexed once for all evaluations, each of which pays the same", () => {
    let reads = 0;
    const spec = (index) => ({
      get nodeName() {
        return (reads++, `node-${index}`);
      },
    });
    const pods = times(100, (index) => ({ status: { phase: "Running" }, spec: spec(index) }));
    const fits = (steps, program = compile(onNode, { limits: { steps } }), documents = documentsOf({ Pod: pods })) =>
      times(3, (index) => !outcomeOf(program, `node-${index}`, documents).error);
    expect(fits(10_000)).toEqual([true, true, true]);
    expect(reads).toBe(100 + 3);
    let [low, high] = [1, 10_000];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (fits(middle)[0]) high = middle;
      else low = middle;
    }
    expect(fits(high)).toEqual([true, true, true]);
    expect(fits(low)).toEqual([false, false, false]);
  });

  test("other documents give their own answers", () => {
    const program = compile("resources('Pod') | count");
    expect([3, 4].map((size) => program.evaluate(null, undefined, cluster(size)))).toEqual([3, 4]);
  });

  test("a host may change its input, and the list that it gets", () => {
    const [program, list] = [compile("['a', 'a', 'a'] | map(let n = .; $ | count(. == n))"), times(20, () => "b")];
    program.evaluate(list);
    list[3] = "a";
    expect(program.evaluate(list)).toEqual([1, 1, 1]);
    const [pods, documents] = [compile("resources('Pod')"), cluster(3)];
    pods.evaluate(null, undefined, documents).pop();
    expect(pods.evaluate(null, undefined, documents)).toHaveLength(3);
  });

  test("a host's function is called as often as it is reached", () => {
    let calls = 0;
    const next = defineFunction({ name: "next", doc: "", returns: T.number, run: () => ++calls });
    const noted = defineFunction({
      name: "noted",
      doc: "",
      input: P.any,
      returns: T.any,
      run: (value) => (calls++, value),
    });
    const evaluate = (text) => compile(text, { functions: [next, noted] }).evaluate(times(10, (index) => index));
    expect(evaluate("[1, 2, 3] | map(let n = next(); [1, 2] | map(n + 0))")).toEqual([
      [1, 1],
      [2, 2],
      [3, 3],
    ]);
    evaluate("map(let n = .; $ | count(noted(.) == n))");
    expect(calls).toBe(3 + 100);
  });

  test("what is hoisted out of a loop fails only if it is reached", () => {
    expect(compile("[[] | map($.x | number), [1] | any(. == 1 or ($.x | number) > 0)]").evaluate({ x: "?" })).toEqual([
      [],
      true,
    ]);
  });
});
