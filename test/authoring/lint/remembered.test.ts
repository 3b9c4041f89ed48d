import { expect, test, vi } from "vitest";
import { Program } from "../../../src/eval/program.js";
import { analyzerOf, brief, findings } from "./support.js";

const deployment = (...outcomes) => analyzerOf("clusterResource: {kind: Deployment, name: web}", outcomes);

test("conditions that have not changed are not evaluated again, and their findings move with them", () => {
  const spec = deployment("warn .spec.replicas < 71", "fail .spec.replicas < 70");
  const evaluate = vi.spyOn(Program.prototype, "valueUnlessFailing");
  expect(brief(spec)).toEqual(["7 unreachable-outcome"]);
  expect(evaluate).toHaveBeenCalled();
  evaluate.mockClear();
  expect(brief(`\n${spec}`)).toEqual(["8 unreachable-outcome"]);
  expect(evaluate).not.toHaveBeenCalled();
  expect(brief(spec.replace("< 70", "< 72"))).toEqual([]);
  evaluate.mockRestore();
});

test("the same tests of a value of another type have answers of their own", () => {
  const between = (name) => analyzerOf("nodeResources", [`fail (${name}) > 1 and (${name}) < 2`]);
  expect(brief(between("count()"))).toEqual(["6 never-true"]);
  expect(brief(between("min(cpuCapacity)"))).toEqual([]);
});

test("an example names its own subject", () => {
  for (const name of [".spec.replicas", ".spec.minReadySeconds"]) {
    const [{ message }] = findings(deployment(`fail ${name} < 3`, `pass ${name} > 3`));
    expect(message).toBe(`no outcome holds when \`${name}\` is 3`);
  }
});
