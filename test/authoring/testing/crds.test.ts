import path from "node:path";
import { expect, test } from "vitest";
import { runTests } from "../../../src/authoring/testing/on-disk.js";
import { noPaint } from "../../../src/report/terminal.js";
import { formatTests } from "../../../src/report/tests.js";
import { folderWith } from "../../support/cli.js";
import { widget, widgets } from "../../tools/crd/support.js";

const ruled = (rule) => ({ type: "integer", "x-kubernetes-validations": [{ rule }] });
const CRD = widgets({ size: ruled("self < 9"), count: ruled("self >= oldSelf"), part: ruled("6 / self > 1") });
const json = (data) => JSON.stringify(data, null, 1);
const named = (name, spec) => widget(spec, { metadata: { name } });
const [GOOD, BAD] = [named("good", { size: 1 }), named("bad", { size: 10 })];
const SPEC = {
  apiVersion: "troubleshoot.sh/v1beta2",
  kind: "Preflight",
  spec: { analyzers: [{ clusterVersion: { outcomes: [{ pass: { message: "Fine" } }] } }] },
};

const FILES = {
  "crd.json": json(CRD),
  "patch.json": json({ ...CRD, spec: { conversion: {} } }),
  "broken.json": json(widgets({ size: ruled("slef < 9") })),
  "spec.json": json(SPEC),
  "mixed/a.json": json([GOOD, BAD]),
  "mixed/b.json": json({ apiVersion: "v1", kind: "Namespace", metadata: { name: "a" } }),
};

function run(body, rules = ["crd.json", "patch.json"]) {
  const text = json({ apiVersion: "kwhen/v1", kind: "RuleTest", rules, tests: [{ name: "t", ...body }] });
  return runTests([{ name: path.join(folderWith(FILES), "a.test.yaml"), text }]);
}

const [VALID, REFUSED] = [true, false].map((valid) => ({ expect: [{ valid }] }));

test.each([
  [{ objects: [GOOD], ...VALID }, ""],
  [{ objects: [BAD], expect: [{ valid: false, field: "spec.size", error: "self < 9" }] }, ""],
  [{ objects: [BAD], expect: [{ field: "spec" }] }, 'field is "spec.size"'],
  [{ objects: [BAD], expect: [{ valid: false, error: "other" }] }, "the error is"],
  [{ objects: [GOOD], expect: [{ valid: "yes please" }] }, "valid is true"],
  [{ from: "mixed", ...VALID }, "Widget bad"],
  [{ from: "mixed", ...REFUSED }, "Widget good"],
  [{ from: "mixed", objects: [named("bad", {})], ...VALID }, ""],
  [{ objects: [widget({ count: 1 })], old: [widget({ count: 2 })], ...REFUSED }, ""],
  [{ objects: [GOOD], assert: [".objects | all(.spec.size == 2)"] }, "does not hold"],
  [{ objects: [widget({ sise: 1 })], assert: [".objects | all(.spec.size == 2)"] }, "is refused"],
  [{ objects: [widget({ sise: 10 })], ...REFUSED }, "looks like a slip"],
  [{ objects: [widget({}, { metadata: {} })], ...REFUSED }, "looks like a slip"],
  [{ objects: [{ ...BAD, apiVersion: "example.com/v2" }], ...REFUSED }, "looks like a slip"],
  [{ objects: [BAD], subresource: "status", ...REFUSED }, "looks like a slip"],
  [{ objects: [widget({ sise: 10 })], expect: [{ valid: false, field: "spec.sise" }] }, ""],
  [{ objects: [widget({ colour: 10 })], ...REFUSED }, ""],
])("%j", async (body, message) => {
  const [result] = (await run(body)).tests;
  expect(result).toMatchObject({ passed: !message, message: expect.stringContaining(message) });
});

test.each([
  [VALID, "has no custom resource"],
  [{ from: "mixed/b.json", ...REFUSED }, "has no custom resource"],
  [{ objects: [{ ...BAD, kind: "Gadget" }], ...REFUSED }, "no CRD found"],
  [{ objects: [GOOD], old: [BAD], ...VALID }, "no earlier state"],
  [{ objects: [GOOD], old: [named("good", { cuont: 2 })], ...VALID }, 'unknown field "spec.cuont"'],
  [{ objects: [GOOD], subresource: "scale", ...VALID }, "no subresource"],
  [{ objects: [GOOD], expect: [{ vaild: true }] }, "no field"],
  [{ objects: [BAD], ...REFUSED }, "undeclared reference to 'slef'", ["broken.json"]],
  [{ objects: [GOOD], old: [GOOD], ...VALID }, "no CRD found", ["spec.json"]],
])("%j cannot be run", (body, message, rules) => expect(run(body, rules)).rejects.toThrow(message));

test("beside a spec, a test says which it is for", async () => {
  const rules = ["crd.json", "spec.json"];
  const files = { "cluster-info/cluster_version.json": { string: "v1.30.0" } };
  expect((await run({ files, expect: [{ status: "pass" }] }, rules)).tests[0].passed).toBe(true);
  expect((await run({ objects: [BAD], ...REFUSED }, rules)).tests[0].passed).toBe(true);
});

test("a rule is reached by refusing a resource, not by an error or a value that is let off", async () => {
  const missed = async (body) => (await run({ ...body, ...REFUSED })).coverage.missed.map(({ outcome }) => outcome);
  expect(await missed({ objects: [BAD] })).toEqual(["fail self >= oldSelf", "fail 6 / self > 1"]);
  const update = { old: [widget({ size: 10, count: 2 })], objects: [widget({ size: 10, count: 1, part: 0 })] };
  expect(await missed(update)).toEqual(["fail self < 9", "fail 6 / self > 1"]);
});

test("a failed test shows the parts of the rule", async () => {
  expect(formatTests(await run({ objects: [BAD], ...VALID }), noPaint)).toContain("self → 10");
});

test("a built-in object is refused as one", async () => {
  const objects = [{ apiVersion: "v1", kind: "Service", metadata: { name: "a" } }];
  await expect(async () => run({ objects, ...VALID })).rejects.toThrow("Service is a built-in kind");
});
