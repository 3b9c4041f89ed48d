import { expect, test } from "vitest";
import { attempt } from "../../../src/base/diagnostics/error.js";
import { compileTemplate, KURL_DIALECT } from "../../../src/dialects/template/index.js";

const template = compileTemplate("{{ semverCompare .constraint .version }}", { dialect: KURL_DIALECT });

// The answers are those of Masterminds/semver v1.5.0.
test.each([
  ["1.29", "1.29.6", "false"],
  ["1.29", "v1.29.0+k3s1", "true"],
  ["1.29.x", "1.29.6", "true"],
  ["1", "1.29.6", "true"],
  ["<= 1.29", "1.29.6", "false"],
  ["> 1.29", "1.29.6", "true"],
  ["> 1.29.x", "1.29.6", "true"],
  ["!= 1.29", "1.29.6", "true"],
  ["!= 1.29.x", "1.29.6", "false"],
  ["!= 1.29.0", "1.29.6-rc.1", "true"],
  ["!= 1.28.x", "1.29.6-rc.1", "false"],
  ["< 1.29.x", "1.29.6", "true"],
  ["< 2", "2.1.0", "true"],
  ["< 2.5.x", "1.30.0", "false"],
  ["< *", "0.1.0", "false"],
  ["*", "3.0.0", "true"],
  ["^0.25.0", "0.28.7", "true"],
  ["^1.2.3", "2.0.0", "false"],
  ["~1.29", "1.29.6", "true"],
  ["~1.29", "1.30.0", "false"],
  ["~0.0.0", "4.0.0", "true"],
  ["1.6.0 - 1.6.4", "1.6.4", "true"],
  ["1.23 - 1.25", "1.25.1", "false"],
  [">= 1.27.0, < 1.30.0 || 2.x", "1.29.6", "true"],
  [">= 1.27.0-0, < 1.30.0", "1.29.6-rc.1", "false"],
  [">= 1.27.0-0, < 1.30.0-0", "1.29.6-rc.1", "true"],
  [">= 1.27.0 < 1.30.0", "1.29.6", "error"],
  [">= 1.27.0,", "1.29.6", "error"],
  [">= 1.27.0", "latest", "error"],
])("%s on %s is %s", (constraint, version, wanted) => {
  const output = attempt(() => template.render({ constraint, version }));
  expect(typeof output === "string" ? output : "error").toBe(wanted);
});
