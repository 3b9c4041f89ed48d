import { expect, test } from "vitest";
import { prepareTemplate } from "../../src/repl/template.js";
import { kwhen } from "../support/cli.js";

const files = {
  "a.yaml": '\ufeffname: web\r\nports: [80]\r\nbell: "\\a"\r\nbig: 9007199254740993\r\n',
  "two.yaml": "a: 1\n---\na: 2\n",
  "pod.json": { apiVersion: "v1", kind: "Pod", metadata: { name: "db", namespace: "shop" } },
  "broken.yaml": "a: 1\n b: 2\n",
};

test.each([
  [["1 + 1"], "2\n"],
  [["''"], "\n"],
  [["[.name, .ports]", "a.yaml"], "- web\n- - 80\n"],
  [[".bell", "a.yaml"], "\\u0007\n"],
  [[".big", "a.yaml", "-o", "json"], "9007199254740993\n"],
  [["'yes'", "-o", "yaml"], '"yes"\n'],
  [["sum(.a)", "two.yaml"], "3\n"],
  [[".piped"], "here\n"],
  [["a + b[0]", "--var", "a=1", "--var", "b=[2]"], "3\n"],
  [["k", "--var", "k=1.30\r"], "1.30\n"],
  [["resources('po')[0].metadata.name", "--from", "pod.json"], "db\n"],
  [[".name == 'db'", "a.yaml", "--explain"], `from a.yaml\n.name == 'db' → false\n  .name → "web"\nfalse\n`],
  [[".name", "a.yaml", "--explain", "-o", "json"], '"web"\n'],
  [["0", "--exit-status"], "0\n"],
  [["false", "--exit-status"], "false\n", 3],
  [[".none", "a.yaml", "--exit-status"], "null\n", 3],
  [["--template", "{{ .name | upper }}:{{ index .ports 0 }}", "a.yaml"], "WEB:80\n"],
  [["--template", "{{ .piped }} {{ add $n 1 }}", "--var", "n=1", "-o", "json"], '"here 2"\n'],
  [["--template", "{{ eq 1 1 }}", "--exit-status"], "true\n"],
  [["--template", "{{ eq 1 2 }}", "--exit-status"], "false\n", 3],
  [["--template", "{{ .none }}", "--exit-status"], "<no value>\n", 3],
])("eval %j", (args, stdout, status = 0) => {
  expect(kwhen(["eval", ...args], { files, input: "piped: here" })).toMatchObject({ stdout, status });
});

test.each([
  [["1 + + 1"], /\(expression\):1:5: error[^]*\^[^]*hint/],
  [[".a", "broken.yaml"], /broken\.yaml:2:3: error/],
  [[".a", "none.yaml"], /no such file/],
  [[".items | all(false)"], /is empty/],
  [["a", "--var", "a"], /NAME=VALUE/],
  [[".none < 1", "a.yaml", "--explain"], /\?\?/],
  [["--template", "{{ $a }}{{ nope }}", "--var", "a=1"], /\(template\):1:12: error/],
  [["--template", "{{ 1 }}", "--explain"], /does not go with `--explain`/],
  [["--template", "{{ 1 }}", "--from", "pod.json"], /does not go with `--from`/],
  [[`let a = [1]; ${"let a = [a, a]; ".repeat(60)}a`], /`steps` limit/],
])("eval refuses bad input (%#)", (args, message) => {
  expect(kwhen(["eval", ...args], { files })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test.each([
  ["{{ $a }}", false],
  ["{{ range list 1 }}{{ . }}{{ end }}", false],
  ["{{ range list 1 }}{{ $.a }}{{ end }}", true],
  ["{{ .a }}", true],
])("whether %s reads its input", (text, reads) => {
  expect(prepareTemplate({ name: "", text }, { a: 1 }).readsInput).toBe(reads);
});
