import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/base/diagnostics/limits.js";
import { lint, resolveCharts, validate } from "../../src/index.js";
import { fillPlaceholders } from "../../src/rules/placeholders/fill.js";

const fill = (text, values = {}, limits = DEFAULT_LIMITS) => fillPlaceholders({ name: "a.yaml", text }, values, limits);
const VALUES = { A: "ab.cd.ab", UP: "AB", EMPTY: "", MARK: "m" };

describe("forms", () => {
  test.each([
    ["${A} ${ A } ${EMPTY}.", "ab.cd.ab ab.cd.ab ."],
    ["${B:=d} ${B=d} ${B:-d} ${EMPTY:=d} ${UP:=${B}}", "d d d d AB"],
    ["${B:=x${C:=${UP}}$$} ${B:={}}", "xAB$ {}"],
    ["$$ $${A} $$${UP} $A $(A)", "$ ${A} $AB $A $(A)"],
    ["${A^^} ${A^} ${UP,,} ${UP,} ${#A}", "AB.CD.AB Ab.cd.ab ab aB 8"],
    ["${A:1:3} ${A:6} ${A:20}.", "b.c ab ."],
    ["${A%.*} ${A%%.*} ${A#*.} ${A##*.} ${A#a?} ${A%x}", "ab.cd ab cd.ab ab .cd.ab ab.cd.ab"],
    ["${A/ab/x} ${A//ab/} ${A/#ab/x} ${A/%ab/x}", "x.cd.ab .cd. x.cd.ab ab.cd.x"],
  ])("%s", (written, filled) => {
    const { source, problems } = fill(`a: \${MARK} ${written}`, VALUES);
    expect([source.text, problems]).toEqual([`a: m ${filled}`, []]);
  });

  const nested = `${"${B:=".repeat(5000)}x${"}".repeat(5000)}`;
  test.each(["${A-d}", "${A[0]}", "${a.b}", "${}", "${A", "${A:?x}", "${A/*/x}", nested])("refuses %#", (written) => {
    expect(fill(`a: \${MARK} ${written}`, VALUES).problems).toMatchObject([{ message: /no form/, hint: /\$\$\{/ }]);
  });

  test("names all that have no value, once", () => {
    const { problems } = fill("a: ${MARK} ${B} ${C:=} ${D:=${E}} ${B} ${constructor}", VALUES);
    expect(problems.map(({ message }) => message)).toEqual(["the placeholders B, C, E, constructor have no value"]);
  });

  test("stops at the limit of a document", () => {
    expect(fill("a: ${A}${A}", VALUES, { ...DEFAULT_LIMITS, documentSize: 15 }).problems[0].code).toBe("limit");
  });
});

describe("which files are filled", () => {
  const optOut = "metadata: {labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}}";
  test.each([
    "a: ${B} $$ ${B:-x}",
    "a: x ${B:=x}",
    "a: |\n  one\n  ${B:=x}\n",
    "a: b # ${A}",
    "a: $${A}",
    `kind: Lamp\n${optOut}\na: \${A}`,
    "apiVersion: troubleshoot.sh/v1beta2\nkind: Preflight\na: ${A}",
    "apiVersion: kwhen/v1\nkind: PatchSet\na: ${B:=x}",
    "kind: Secret\nmetadata: {labels: {troubleshoot.sh/kind: preflight}}\na: ${A}",
  ])("%j stays", (text) => expect(fill(text, VALUES)).toEqual({ source: { name: "a.yaml", text }, problems: [] }));

  test.each([
    ["a: ${B:=x} # ${C}", "a: x # ${C}"],
    ["a: {b: '${B:=x}', c: $$}", "a: {b: 'x', c: $}"],
    ["a: |\n  # ${UP}\n", "a: |\n  # AB\n"],
    ["a: ${B:-${UP}}", "a: AB"],
    [`a: \${UP}\n---\n${optOut}\na: \${B}\n---\na: \${UP}`, `a: AB\n---\n${optOut}\na: \${B}\n---\na: AB`],
  ])("%j is filled", (text, filled) =>
    expect(fill(text, VALUES)).toMatchObject({ source: { text: filled }, problems: [] }),
  );
});

describe("in the tools", () => {
  const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties: {size: {type: integer}, shade: {type: string}}`;
  const lamp = (rest) => `apiVersion: example.com/v1\nkind: Lamp\n${rest}`;
  const check = (texts, placeholders) =>
    validate(
      [crd, ...texts].map((text, index) => ({ name: `${index}.yaml`, text })),
      { placeholders },
    );

  test("a value goes in as typed, and then YAML is read", () => {
    const result = check([lamp('metadata: {name: ${N}}\nsize: ${S:=3}\nshade: "${V}"')], { N: "desk", V: "1.30" });
    expect(result.objects).toMatchObject([{ metadata: { name: "desk" }, size: 3, shade: "1.30" }]);
  });

  test("an error keeps its line after a value of several lines", () => {
    const { errors } = check([lamp("metadata: ${M}\nsize: ${S}")], { M: "\n  name: desk\n", S: "big" });
    expect(errors).toMatchObject([{ file: "1.yaml", line: 4, column: 7, endColumn: 11, field: "size" }]);
  });

  test("one that is left is an error only where it matters, and the other files are still checked", () => {
    const { errors } = check([
      lamp("metadata: {name: a}\nshade: ${SHADE}"),
      lamp("metadata: {name: b}\nsize: ${SIZE}"),
      lamp("metadata:\n  name: c\n  namespace: x-${SPACE}"),
      lamp("metadata: {name: ${NAME}}"),
    ]);
    expect(errors.map(({ file, message }) => [file, /SHADE|SIZE|SPACE|NAME/.exec(message)?.[0]])).toEqual([
      ["2.yaml", "SIZE"],
      ["3.yaml", "SPACE"],
      ["4.yaml", "NAME"],
    ]);
  });

  test("the error for a name lists all that the file will need", () => {
    const { errors } = check([lamp("metadata:\n  name: ${NAME}\nshade: ${SHADE} ${TINT:-red} # ${OLD}")]);
    expect(errors).toMatchObject([{ line: 4, message: "the placeholders NAME, SHADE have no value" }]);
  });

  const proxy = `apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: net}
spec: {clusterSelector: {}, repoURL: "\${URL}", chartName: net, verison: "1"}`;

  test("a fix leads back through the filled text", () => {
    const { diagnostics } = lint(proxy, { placeholders: { URL: "https://charts.example.com" } }).toJSON();
    const column = proxy.split("\n")[3].indexOf("verison") + 1;
    expect(diagnostics).toMatchObject([{ fix: { edits: [{ line: 4, column, text: "version" }] } }]);
  });

  test("a field that fails names its placeholder", () => {
    expect(() => resolveCharts([{ name: "a.yaml", text: proxy }])).toThrow("the placeholder ${URL} is not filled");
  });
});
