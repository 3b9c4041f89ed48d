import { describe, expect, test } from "vitest";
import {
  CLUSTER_CLASS_DIALECT,
  compileTemplate,
  extendDialect,
  HELM_CHART_PROXY_DIALECT,
  HELM_DIALECT,
  templateFunction,
  TROUBLESHOOT_DIALECT,
  walkTemplate,
} from "../../../src/dialects/template/index.js";
import { parseTime } from "../../../src/base/values/time.js";
import { failure } from "../../support/errors.js";
import { DATA } from "./arbitraries.js";
import { render } from "./support.js";

test("whole numbers are floats in ClusterClass patches and in Helm", () => {
  const dialects = [CLUSTER_CLASS_DIALECT, HELM_DIALECT, HELM_CHART_PROXY_DIALECT, TROUBLESHOOT_DIALECT];
  expect(dialects.map((dialect) => render("{{ . }}", [2e7], { dialect }))).toEqual([
    "[2e+07]",
    "[2e+07]",
    "[20000000]",
    "[20000000]",
  ]);
});

test.each([
  [CLUSTER_CLASS_DIALECT, ["now", "date", "uuidv4", "env", "toYaml", "required"]],
  [HELM_CHART_PROXY_DIALECT, ["env", "getHostByName", "toYaml", "tpl"]],
  [TROUBLESHOOT_DIALECT, ["fromYaml"]],
  [HELM_DIALECT, ["expandenv"]],
])("what the real tool lacks does not compile, case %#", (dialect, names) => {
  for (const name of names) {
    const error = failure(() => compileTemplate(`{{ ${name} }}`, { dialect }));
    expect(error.code).toBe("unknown-function");
    expect(error.message).toContain(`${dialect.name} leave out`);
  }
});

test("what only kwhen lacks compiles, and fails when it is reached", () => {
  const template = compileTemplate('{{ if . }}{{ env "HOME" }}{{ end }}', { dialect: TROUBLESHOOT_DIALECT });
  expect(template.render(false)).toBe("");
  expect(failure(() => template.render(true))).toMatchObject({ code: "unsupported-function", at: 'env "HOME"' });
});

test("the clock can be set", () => {
  const text = '{{ now | htmlDate }} {{ ago . }} {{ durationRound . }} {{ date "2006" "not a time" }}';
  const template = compileTemplate(text, { dialect: HELM_CHART_PROXY_DIALECT });
  const now = parseTime("2031-05-06T07:08:09.6Z");
  expect(template.render(parseTime("2031-05-04"), { now })).toBe("2031-05-06 55h8m10s 2d 2031");
  const before = Math.floor(Date.now() / 1000);
  expect(Number(render("{{ now.Unix }}", {}, { dialect: TROUBLESHOOT_DIALECT }))).toBeGreaterThanOrEqual(before);
});

describe("Helm", () => {
  const helm = (text) => render(text, DATA, { dialect: HELM_DIALECT });

  test.each([
    ['[{{ .absent }}] {{ (split "," "a")._1 | quote }}', '[] ""'],
    ['{{ define "t" }}<{{ . }}>{{ end }}a{{ include "t" .app | upper }}b', "a<SHOP>b"],
    ['{{ define "t" }}a{{ end }}{{ tpl `{{ template "t" }}{{ .app }}{{ .absent }}` . | len }}', "5"],
    ['{{ define "t" }}a{{ end }}{{ tpl `{{ block "t" . }}b{{ end }}` . }}{{ template "t" }}', "ba"],
    ['{{ required "m" 0 }} {{ lookup "v1" "Pod" "" "" }}', "0 map[]"],
    [
      '{{ fromJson "[]" | keys }} {{ fromJsonArray "[1]" }} {{ fromYamlArray "a: 1" | len }} {{ fromYamlArray "" }}',
      "[Error] [1] 1 []",
    ],
  ])("%s", (text, want) => expect(helm(text)).toBe(want));

  test.each([
    ["{{ .absent.enabled }}", "enabled", "`.absent` is a nil pointer"],
    ['{{ required "set a name" "" }}', 'required "set a name" ""', "set a name"],
    ['{{ tpl "{{ nope }}" . }}', 'tpl "{{ nope }}" .', 'in "{{ nope }}"'],
  ])("%s fails", (text, at, words) => {
    expect(failure(() => helm(text))).toMatchObject({ at, message: expect.stringContaining(words) });
  });
});

test("a consumer adds functions without touching the dialect that it starts from", () => {
  const twice = templateFunction("twice", ["text:string"], "The text, twice.", (text) => text + text);
  expect(render("{{ twice .app }}", DATA, { dialect: extendDialect(TROUBLESHOOT_DIALECT, [twice]) })).toBe("shopshop");
  expect(TROUBLESHOOT_DIALECT.functions.has("twice")).toBe(false);
});

test("other delimiters leave the usual ones as text", () => {
  const text = "{{ .P99 }} {{kurl.app}} {{kurl- if .count -}} a{{kurl/* note */}}{{kurl end }}";
  expect(render(text, DATA, { delimiters: ["{{kurl", "}}"] })).toBe("{{ .P99 }} shopa");
});

test("the walker reaches every name, and knows where dot is the data", () => {
  const text = '{{ if .a }}{{ range $x := (not .b).c }}{{ $x.d }}{{ else }}{{ template "t" .e }}{{ end }}{{ end }}';
  const { tree } = compileTemplate(`${text}{{ define "t" }}{{ .f }}{{ end }}`);
  const seen = [];
  walkTemplate(tree, (node, { dotIsData, definition = "" }) => {
    if (node.kind === "field") seen.push(`${node.names[0].name} ${dotIsData} ${definition}`.trim());
    if (node.kind === "function" || node.kind === "variable") seen.push(node.name);
  });
  expect(seen).toEqual(["a true", "c true", "not", "b true", "d false", "$x", "e true", "f false t"]);
});
