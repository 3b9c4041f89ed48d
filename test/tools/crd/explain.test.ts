import { expect, test } from "vitest";
import { formatParts } from "../../../src/report/explanation.js";
import { noPaint } from "../../../src/report/terminal.js";
import { check } from "./cases/writes.js";
import { widget, widgets } from "./support.js";

const text = { type: "string", maxLength: 40 };
const list = (items) => ({ type: "array", maxItems: 5, items });
const properties = {
  n: { type: "integer" },
  name: text,
  password: text,
  ns: list({ type: "integer" }),
  tokens: list(text),
  secretKey: { ...text, format: "byte" },
};
const DATA = {
  n: 3,
  ns: [1, 5, 7],
  password: "hunter2-swordfish",
  tokens: ["opensesame"],
  secretKey: btoa("abracadabra"),
};

function errorOf(rule, explain = true) {
  const x = { type: "object", properties, "x-kubernetes-validations": [{ rule, message: "no" }] };
  const { errors } = check([widgets({ x }), widget({ x: DATA })], { explain });
  expect(errors.map(({ field }) => field)).toEqual(["spec.x"]);
  return errors[0];
}
const explained = (rule) => formatParts(errorOf(rule).parts, "", noPaint);

test.each([
  [
    "(self.n + 1) * 2 <\n  7",
    ["(self.n + 1) * 2 < 7 → false", "  (self.n + 1) * 2 → 8", "    self.n + 1 → 4", "      self.n → 3"],
  ],
  ["has(self.name) && self.n > 0", ["has(self.name) && self.n > 0 → false", "  has(self.name) → false"]],
  ["self.name == 'a'", ["self.name == 'a' → error", "  self.name → error"]],
  [
    "self.ns.all(v, v < 4)",
    ["self.ns.all(v, v < 4) → false", "  self.ns → [1, 5, 7]", "  for 5", "    v < 4 → false", "      v → 5"],
  ],
  ["self.ns.exists(v, v > 9)", ["self.ns.exists(v, v > 9) → false", "  self.ns → [1, 5, 7]"]],
  [
    "false ? true : self.n in [1] ? true : false",
    [
      "false ? true : self.n in [1] ? true : false → false",
      "  self.n in [1] ? true : false → false",
      "    self.n in [1] → false",
      "      self.n → 3",
    ],
  ],
])("%j", (rule, lines) => expect(explained(rule)).toEqual(lines));

test.each([
  "self.password == 'a'",
  "self.password.upperAscii().substring(2) == 'a'",
  "self.password.split('-').all(part, part == 'a')",
  "[self.password].map(p, p + 'a') == []",
  "self.tokens.all(one, one == 'a')",
  "self.?password.orValue('') == 'a'",
  "string(self.secretKey) == 'a'",
  "self != self",
])("%s shows no secret", (rule) => {
  expect(explained(rule).join("\n")).not.toMatch(/nter2|swordf|opensesame|abracad|YWJy/i);
});

test("nothing is traced unless it is asked for", () => {
  expect(errorOf("self.n < 0", false)).not.toHaveProperty("parts");
});
