import fc from "fast-check";
import { expect, test } from "vitest";
import { spanText } from "../../../src/base/diagnostics/source.js";
import { checkTemplate, compileTemplate, HELM_DIALECT, walkTemplate } from "../../../src/dialects/template/index.js";
import { expectFirstIsThrown, expectSpansIn, garbled } from "../../support/garble.js";
import { body } from "./arbitraries.js";

const checked = (text, options?) => checkTemplate({ name: "template", text }, options);

function nodesOf(tree) {
  const nodes = [];
  walkTemplate(tree, (node) => nodes.push(node));
  return nodes;
}

test.each([
  ["{{ if .a }}{{ upper .b }}{{ end }}", []],
  ["{{ .a > 1 }} {{ (.b }} {{ 1x }}", [">", "(", "1x"]],
  ["{{ uper (lowr .a) | qoute }}{{ uper 1 }}", ["uper", "lowr", "qoute", "uper"]],
  ["{{ print $a $b }}{{ uper $c }}", ["$a", "$b", "$c", "uper"]],
  ["{{ end }}{{ if .a }}{{ end }}{{ end }}", ["end", "end"]],
  ["{{ if .a }}{{ with .b }}", ["with", "if"]],
  ['{{ define "a" }}a{{ end }}{{ define "a" }}b{{ end }}{{ break }}', ['{{ define "a" }}', "break"]],
  // A broken action still opens or closes its block.
  ["{{ if .a == 1 }}{{ uper 1 }}{{ else }}b{{ end }}", ["=", "uper"]],
  ["{{ range }}{{ break }}{{ end }}", ["}}"]],
  ["{{ if .a \n text {{ end }}", ["{"]],
  ["{{ if .a }}{{ end }{{ uper 1 }}", ["}", "uper"]],
  ["{{-if .a }}a{{ - else }}b{{-end}}", ["-if", "-", "-end"]],
  ['{{ if eq .a "x }}a{{ end }}{{ if eq .b "y" }}b{{ end }}', ['"']],
  ["{{ define a }}{{ uper 1 }}{{ end }}", ["a", "uper"]],
  ["{{ if .a }}{{ else with .b }}{{ else }}{{ end }}", ["with"]],
  ["{{ if .a }}{{ with .b }}{{ en", ["{{"]],
  ["{{/* {{ a }} */ }}{{ uper 1 }}", ["{{", "uper"]],
  // One action too few is one error.
  ["a{{ else if .b }}b{{ else }}c{{ end }}", ["else"]],
  ["{{ if .a }}{{ if .b }}{{ else }}{{ else }}{{ end }}", ["else"]],
  ['{{ define "a" }}{{ define "b" }}{{ end }}{{ define "c" }}{{ end }}', ["define"]],
  // A broken declaration still declares.
  ["{{ $a := }}{{ $a }}", ["}}"]],
  ["{{ $a=1 }}{{ $a }}", ["="]],
  ["{{ range $i $v := .a }}{{ $i }}{{ $v }}{{ end }}{{ $v }}", ["$i", "$v"]],
])("the errors of %j are at %j", (text, places) => {
  expect(checked(text).diagnostics.map(({ span }) => spanText(span))).toEqual(places);
});

test("the tree holds the actions that did parse", () => {
  const { tree } = checked("{{ .a }}{{ .my-key }}{{ if > }}{{ .b }}{{ end }}{{ end }}{{ .c }}");
  const fields = nodesOf(tree).filter(({ kind }) => kind === "field");
  expect(fields.map(({ span }) => spanText(span))).toEqual([".a", ".b", ".c"]);
});

test("each near name has its fix", () => {
  const { diagnostics } = checked("<< $name := 1 >><< uper $nmae >>", { delimiters: ["<<", ">>"] });
  expect(diagnostics.map(({ fix }) => fix.edits[0].text)).toEqual(["$name", "upper"]);
});

test.each([
  ["{{ 1x }}" + "{{ if 1 }}".repeat(201), 2],
  ["{{ uper 1 }}".repeat(200), 101],
])("a limit is the last diagnostic %#", (text, count) => {
  const { diagnostics } = checked(text);
  expect([diagnostics.length, diagnostics.at(-1).code]).toEqual([count, "limit"]);
});

test("any text gives a tree, and errors only if it does not compile", () => {
  const actions = ["end", "else", "break", 'define "a"', 'block "a" .', "/* a */"].map((inside) => `{{${inside}}}`);
  const pieces = [..."(){}\"`'|,=-$>\n😀", "{{", "}}", " := ", "/*", ...actions];
  const texts = garbled(
    body.map((text) => `{{ $x := 1 }}${text}`),
    pieces,
  );
  const options = { dialect: HELM_DIALECT };
  const property = fc.property(texts, (text) => {
    const { tree, diagnostics } = checked(text, options);
    expectFirstIsThrown(diagnostics, () => compileTemplate(text, options));
    expectSpansIn(text, [...diagnostics, ...nodesOf(tree)]);
  });
  fc.assert(property, { numRuns: 1000 });
});
