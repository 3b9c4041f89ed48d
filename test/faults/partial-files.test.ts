// A file that holds only a part of what it was meant to is an error that names it, wherever objects are read.
import { describe, expect, test } from "vitest";
import { examples, run } from "./commands.js";

const ITEMS = "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: web\n";

const PARTS = [
  [ITEMS, "looks cut off"],
  [`${ITEMS}kind: List\nmetadata:\n  continue: next\n`, "one page"],
  ["", "is empty"],
];

describe.each([
  ["eval . @", "expressions", "part.yaml"],
  ["eval resources('pods') --from @part.yaml", "expressions", "part.yaml"],
  ["requirements @csv.yaml --from @cluster --namespace finance", "operator-requirements", "cluster/part.yaml"],
  ["analyze @preflight.yaml @part.yaml --from @bundle", "first-check", "part.yaml"],
  ["validate @crd.yaml @queue.yaml @part.yaml", "crd-validation", "part.yaml"],
  ["validate @crd.yaml @queue.yaml --old @stored.yaml --old @part.yaml", "crd-validation", "part.yaml"],
  ["patch @", "patch-preview", "part.yaml"],
  ["chart @", "chart-versions", "part.yaml"],
])("%s", (args, example, name) => {
  test("refuses each", async () => {
    for (const [text, message] of PARTS) {
      const { status, stderr } = await run({ args }, { ...examples(example), [name]: text });
      expect([status, stderr]).toEqual([2, expect.stringMatching(new RegExp(`part\\.yaml.*${message}`))]);
    }
  });
});

test("data that is no dump may have `items`", async () => {
  const data = { "data.json": { items: [{ apiVersion: "v1", kind: "Pod" }] } };
  expect(await run({ args: "eval .items[0].kind @data.json" }, data)).toMatchObject({ status: 0, stdout: "Pod\n" });
});
