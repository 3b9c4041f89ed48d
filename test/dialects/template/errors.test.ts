import { expect, test } from "vitest";
import { CLUSTER_CLASS_DIALECT, compileTemplate } from "../../../src/dialects/template/index.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { readYaml } from "../../../src/base/yaml/read.js";
import { failure } from "../../support/errors.js";
import { DATA } from "./arbitraries.js";
import { render } from "./support.js";

test.each([
  // The template, the code, the text pointed at, and a part of the message or hint.
  ["{{ uper .app | qoute }}", "unknown-function", "uper", "did you mean `upper`?"],
  ["{{ if false }}{{ constructor }}{{ end }}", "unknown-function", "constructor", "write `.constructor`"],
  ['{{ env "HOME" }}', "unknown-function", "env", "reads the environment"],
  ["{{ uuidv4 }}", "unknown-function", "uuidv4", "random"],
  ["{{ genCA }}", "unknown-function", "genCA", "key material"],
  ["{{ now }}", "unknown-function", "now", "clock"],
  ['{{ include "a" . }}', "unknown-function", "include", "Helm's own"],
  ["{{ $name := 1 }}{{ $nmae }}", "syntax", "$nmae", "did you mean `$name`?"],
  ["{{ .my-key }}", "syntax", "-", 'index . "my-key"'],
  ["{{ .ports[0] }}", "syntax", "[", "index .list 0"],
  ["{{ if .count > 1 }}", "syntax", ">", "no operators"],
  ["{{ if .count == 1 }}", "syntax", "=", "eq a b"],
  ["a {{ with .app }} b", "syntax", "with", "has no `end`"],
  [String.raw`{{ regexFind "\d" .app }}`, "syntax", String.raw`\d`, "backquotes"],
  ["{{ eq .app 'shop' }}", "syntax", "'shop'", 'write "shop"'],
  ["{{ .none.name }}", "template", "name", "`.none` is a nil pointer"],
  ["{{ range .ports }}{{ .app }}{{ end }}", "template", "app", "the data is `$`"],
  ['{{ indent .count "a" }}', "template", 'indent .count "a"', "write `(int .count)`"],
  ["{{ .count | upper }}", "template", "upper", "put `| toString`"],
  ["{{ upper .absent }}", "template", ".absent", "`default`"],
  ["{{ trunc .app }}", "template", "trunc .app", "write `trunc length text`"],
  ["{{ gt .share 1 }}", "template", "gt .share 1", "write `(float64 1)`"],
  ['{{ eq "2" .count }}', "template", 'eq "2" .count', 'write `(int "2")`'],
  ['{{ define "one" }}{{ end }}{{ template "on" }}', "template", '{{ template "on" }}', "did you mean `one`?"],
  ['{{ mustFromJson "[" }}', "template", 'mustFromJson "["', "JSON"],
  ['{{ date "2006" "today" }}', "template", 'date "2006" "today"', "`toDate`"],
  ['{{ date "2006" 9000000000000000 }}', "template", 'date "2006" 9000000000000000', "out of range"],
  ['{{ regexFind "(" "" }}', "bad-pattern", 'regexFind "(" ""', "RE2"],
])("%s", (text, code, at, words) => {
  const error = failure(() => render(text));
  expect(error).toMatchObject({ code, at });
  expect(`${error.message}\n${error.hint}`).toContain(words);
});

test("comparing a float with an integer says to convert the float", () => {
  const error = failure(() => render("{{ eq .count 3 }}", DATA, { dialect: CLUSTER_CLASS_DIALECT }));
  expect(error.hint).toBe("write `(int .count)`");
});

test("an error points into the file that holds the template", () => {
  const [document] = readYaml(
    { name: "class.yaml", text: "a: 1\ntemplate: |\n  x\n  {{ .none.y }}\n" },
    DEFAULT_LIMITS,
  ).documents;
  const error = failure(() => compileTemplate(document.get("template").asSource()).render(DATA));
  expect(error).toMatchObject({ file: "class.yaml", line: 4, column: 12 });
});

test.each([
  "semver .data.password",
  "semver (b64dec .data.password)",
  "semver (b64dec .data.pin)",
  "semver (b64dec .data.long)",
  'mustRegexMatch (printf "(%s" (b64dec .data.password)) "a"',
  'mustToDate "2006" .url',
])("the error of %s shows no secret", (action) => {
  const data = { password: btoa("hunter2"), pin: btoa("x7"), long: btoa("hunter2\n".repeat(50)) };
  const secret = { kind: "Secret", data, url: "postgres://shop:hunter2@db/shop" };
  const { message } = failure(() => compileTemplate(`{{ ${action} }}`).render(secret));
  expect(message).toContain("***HIDDEN***");
  expect(message).not.toMatch(/hunter|aHVud|x7/);
});

test("an error still shows a value that is no secret", () => {
  const secret = { kind: "Secret", metadata: { name: "shop" }, data: { password: btoa("hunter2") } };
  expect(failure(() => compileTemplate("{{ semver .metadata.name }}").render(secret)).message).toContain('"shop"');
});
