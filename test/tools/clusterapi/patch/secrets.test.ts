import { expect, test } from "vitest";
import { add, AT, patch, preview } from "./support.js";

const everything = (operations, more) =>
  JSON.stringify(
    preview(
      { patches: [patch(operations, more)], values: { password: "a: hunter2: b", token: "hunter2" } },
      { explain: true },
    ),
    (key, value) => (key === "span" ? undefined : value instanceof Error ? value.message : value),
  );

test.each([
  [[{ op: "concat", path: `${AT}/words`, valueFrom: { variable: "token" } }], {}, "must be a list, but is text"],
  [[add("a", { template: "x: 1\ny: {{ .password | upper }}" })], {}, "refused, at its line 2"],
  [[add("a", { template: "x: {{ .token }}\ny: a: b" })], {}, 'refused, at \\"y: a: b\\"'],
  [[add("a", { template: "1" })], { enabledIf: "{{ .token }}" }, "HIDDEN"],
])("what is said of %j shows no secret", (operations, more, said) => {
  expect(everything(operations, more)).toContain(said);
  expect(everything(operations, more)).not.toMatch(/hunter2/i);
});
