import { expect, test } from "vitest";
import { compileTemplate, HELM_DIALECT } from "../../../src/dialects/template/index.js";
import { failure } from "../../support/errors.js";
import { render } from "./support.js";

const SHARED = '{{ $d := dict }}{{ range 80 }}{{ $d = dict "a" $d "b" $d }}{{ end }}';
const CYCLE = '{{ $d := dict }}{{ $_ := set $d "self" $d }}';
const MEGABYTE = '{{ $s := repeat 1000000 "a" }}';
const FEW_STEPS = { steps: 100_000 };

test.each([
  ["templateSize", "x".repeat(2 ** 20 + 1)],
  ["nesting", `{{ ${"(".repeat(201)}1${")".repeat(201)} }}`],
  ["nesting", "{{ if 1 }}".repeat(201)],
  ["nesting", '{{ block "b" 1 }}'.repeat(201)],
  ["callDepth", '{{ define "t" }}{{ template "t" }}{{ end }}{{ template "t" }}'],
  ["callDepth", '{{ define "t" }}{{ include "t" . }}{{ end }}{{ include "t" . }}'],
  ["callDepth", '{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}', { callDepth: 20 }],
  ["outputSize", `${MEGABYTE}{{ range 100 }}{{ $s }}{{ end }}`],
  ["outputSize", '{{ repeat 1000000000000 "a" }}'],
  ["outputSize", '{{ indent 1000000 (repeat 1000 "\\n") }}'],
  ["outputSize", `${MEGABYTE}{{ replace "b" $s (repeat 1000 "b") }}`],
  ["outputSize", `${MEGABYTE}{{ join $s (until 1000) }}`],
  ["outputSize", `${MEGABYTE}{{ wrapWith 1 $s (repeat 1000 "b") }}`],
  ["outputSize", `${MEGABYTE}{{ regexReplaceAllLiteral "b" (repeat 1000 "b") $s }}`],
  ["outputSize", `${MEGABYTE}{{ printf (repeat 1000 "%[1]s") $s }}`],
  ["steps", "{{ until 1000000000 }}"],
  ["steps", '{{ $s := repeat 1000000 "0" }}{{ range 100 }}{{ float64 $s }}{{ end }}'],
  ["steps", "{{ until 6000000 }}"],
  ["steps", "{{ $l := list }}{{ range 5000 }}{{ $l = list $l }}{{ end }}", FEW_STEPS],
  ["steps", '{{ regexFindAll "a*b|a" (repeat 2000 "a") -1 }}', { steps: 150_000 }],
  ["steps", '{{ contains (print "b" (repeat 999 "a")) (repeat 9999 "a") }}', FEW_STEPS],
  ["steps", "{{ seq 9000000000000000000 }}"],
  ["steps", "{{ range 1000000000000 }}{{ end }}", FEW_STEPS],
  ["steps", "{{ $l := list 1 }}{{ range 80 }}{{ $l = concat $l $l }}{{ end }}", FEW_STEPS],
  ["steps", '{{ range $i := 1000 }}{{ regexMatch (print "a{900}" $i) "" }}{{ end }}', FEW_STEPS],
  ...["print", "toJson", "toYaml", "deepCopy", "deepEqual (deepCopy $d)"].map((call) => [
    "steps",
    `${SHARED}{{ ${call} $d }}`,
    FEW_STEPS,
  ]),
  ...["print", "toJson", "deepCopy", "merge $d"].map((call) => ["documentDepth", `${CYCLE}{{ ${call} $d }}`]),
  ["documentDepth", '{{ fromJson (print (repeat 2000 "[") (repeat 2000 "]")) }}'],
])("%s, case %#", (name, text, limits = {}) => {
  const error = failure(() => render(text, {}, { dialect: HELM_DIALECT, limits }));
  expect(error).toMatchObject({ code: "limit", file: "template" });
  expect(error.message).toContain(`\`${name}\``);
});

const LONG_KEYS = '{{ $m := dict }}{{ range 20 }}{{ $_ := set $m (print (repeat 800 "é") .) 1 }}{{ end }}';
const TIME = '{{ $t := toDate "2006" "2024" }}';
const DIGITS = '{{ $s := repeat 1000 "9" }}';

test.each([
  [LONG_KEYS, "{{ range $m }}{{ break }}{{ end }}", 1000],
  [LONG_KEYS, "{{ $_ := keys $m }}", 1000],
  [TIME, "{{ $_ := toStrings (list $t $t $t $t) }}", 200],
  [TIME, "{{ $_ := deepEqual $t $t.UTC }}", 100],
  [DIGITS, "{{ $_ := int $s }}", 1000],
  [DIGITS, "{{ $_ := add1 $s }}", 1000],
  [DIGITS, "{{ $_ := duration $s }}", 1000],
  [DIGITS, "{{ $_ := durationRound $s }}", 1000],
  [DIGITS, "{{ $_ := dig $s 1 (dict) }}", 90],
  ["", '{{ $_ := float64 "0x1p-1070" }}', 200],
  ["", "{{ $_ := subf 1e300 }}", 100],
  ['{{ $n := float64 "nan" }}', "{{ $_ := toJson $n }}", 1000],
])("after %s, %s costs at least %i steps", (before, body, least) => {
  const options = { dialect: HELM_DIALECT, limits: { steps: 1000 * least } };
  const repeating = (count) => render(`${before}{{ range ${count} }}${body}{{ end }}`, {}, options);
  expect(repeating(1)).toBe("");
  expect(failure(() => repeating(1000)).message).toContain("`steps`");
});

test("a partial rendering pays for each failure that it goes on after", () => {
  const dialect = { ...HELM_DIALECT, partial: { standIn: "", earlierFailure: () => undefined } };
  const failing = (count) => render(`{{ range ${count} }}{{ fail "no" }}{{ end }}`, {}, { dialect, limits: FEW_STEPS });
  expect(failing(10)).toBe("");
  expect(failure(() => failing(1000)).message).toContain("`steps`");
});

test("what is just within a limit renders", () => {
  expect(render(`{{ ${"(".repeat(200)}1${")".repeat(200)} }}`)).toBe("1");
  expect(render('{{ define "t" }}{{ if . }}{{ template "t" sub . 1 }}{{ end }}{{ end }}{{ template "t" 499 }}')).toBe(
    "",
  );
  expect(render('{{ repeat 10 "a" }}', {}, { limits: { outputSize: 10 } })).toHaveLength(10);
});

test("long chains are not nesting", () => {
  expect(render(`{{ if 0 }}${"{{ else if 0 }}".repeat(20_000)}{{ else }}a{{ end }}`)).toBe("a");
  expect(render(`{{ 1${" | not".repeat(20_000)} }} {{ ${".x".repeat(20_000)} }}`)).toBe("true <no value>");
});

test("each rendering has a budget of its own", () => {
  const template = compileTemplate("{{ range 100 }}{{ end }}.", { limits: { steps: 300 } });
  expect([1, 2, 3].map(() => template.render({}))).toEqual([".", ".", "."]);
});
