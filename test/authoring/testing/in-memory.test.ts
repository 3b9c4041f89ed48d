import { expect, test } from "vitest";
import { filesInMemory, runTests } from "../../../src/authoring/testing/in-memory.js";
import { runTests as runTestsInNode } from "../../../src/authoring/testing/on-disk.js";
import { listFiles, readFileSource } from "../../../src/sources/node/inputs.js";
import { thrownBy } from "../../support/errors.js";

const examples = listFiles("examples/first-check", /./).map((file) => readFileSource(file));
const tests = examples.filter(({ name }) => name.endsWith(".test.yaml"));

test("tests in memory give what they give on disk", async () => {
  const run = await runTests(tests, { files: examples });
  expect(run.coverage.percent).toBe(100);
  expect(run).toEqual(await runTestsInNode(tests));
});

test("with `files`, the disk is not read, and a missing file is the test's error", async () => {
  const { message, span } = await thrownBy(runTestsInNode(tests, { files: [] }));
  expect(message).toBe("cannot read examples/first-check/preflight.yaml: there is no such file or folder");
  expect(span.source.name).toBe(tests[0].name);
});

test("a folder is listed as on disk", () => {
  const names = ["./a.yaml", "a/b.json", "a/.c.yaml", "a/node_modules/d.yaml", "a/e.txt", "ab/f.yml"];
  const system = filesInMemory(names.map((name) => ({ name, text: "" })));
  const list = (path) => system.list(system.resolve(path, "ab/x.test.yaml"));
  expect(list("..")).toEqual(["a/b.json", "a.yaml", "ab/f.yml"]);
  expect(list("../")).toEqual(list(".."));
  expect([list("../a/"), list("../a/e.txt"), list(".")]).toEqual([["a/b.json"], ["a/e.txt"], ["ab/f.yml"]]);
});
