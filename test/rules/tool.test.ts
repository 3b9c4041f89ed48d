import { expect, test } from "vitest";
import { lintWith } from "../../src/authoring/lint/lint.js";
import { T } from "../../src/eval/types.js";
import { record, required } from "../../src/rules/fields.js";
import { expression } from "../../src/rules/site-fields.js";
import { objectOf } from "../../src/rules/tool.js";
import { fixed } from "./support.js";

const scaleWhen = required(expression({ variables: { queueDepth: T.count }, subject: T.map({}), condition: true }));
const SCALER = {
  kinds: [{ group: "scaler.example.com", kind: "Scaler", fields: objectOf({ spec: record({ scaleWhen }) }) }],
};

const scaler = (spec) => `apiVersion: scaler.example.com/v1\nkind: Scaler\nspec:\n  ${spec}\n`;
const lint = (text) => lintWith([SCALER], [{ name: "scaler.yaml", text }]);

test("one declaration is all that lint needs to find a typo in a new tool's rule, and to fix it", () => {
  const text = scaler('scaleWhen: "1 < queueDepht"');
  expect(lint(text).toJSON().diagnostics).toMatchObject([
    {
      code: "unknown-name",
      line: 4,
      column: 19,
      fix: { title: "Change to `queueDepth`", edits: [{ line: 4, column: 19, endColumn: 29, text: "queueDepth" }] },
    },
  ]);
  expect(lint(fixed(text, lint(text).diagnostics[0])).diagnostics).toEqual([]);
});

test.each([
  [scaler("scaleWhen: queueDepth > 9 and queueDepth < 3"), ["never-true"]],
  [scaler("scaleWehn: queueDepth > 9"), ["missing-field", "unknown-field"]],
  [scaler("scaleWhen: [1]"), ["type"]],
  [scaler("scaleWhen: true").replace("Scaler", "Scalre"), ["spec"]],
])("it gets the proofs, and the checks of fields and kinds, too: %j", (text, codes) => {
  expect(lint(text).diagnostics.map(({ code }) => code)).toEqual(codes);
});
