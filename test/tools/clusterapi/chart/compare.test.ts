import { expect, test } from "vitest";
import { compareCharts } from "../../../../src/index.js";
import { formatChartComparison } from "../../../../src/report/chart-comparison.js";
import { noPaint } from "../../../../src/report/terminal.js";
import { codes, file, settings } from "../patch/support.js";

const proxy = (spec, name = "mesh") => ({
  apiVersion: "addons.cluster.x-k8s.io/v1alpha1",
  kind: "HelmChartProxy",
  metadata: { name },
  spec: { clusterSelector: {}, repoURL: "https://charts.example.com", chartName: "mesh", version: "1.0.0", ...spec },
});
const cluster = (spec) => ({
  apiVersion: "cluster.x-k8s.io/v1beta2",
  kind: "Cluster",
  metadata: { name: "shop" },
  spec: { topology: { version: "v1.33.2", variables: settings({ password: "hunter2-long" }) }, ...spec },
});
const compare = (before, after, spec) =>
  compareCharts([file("new.yaml", proxy(after), cluster(spec))], [file("old.yaml", proxy(before))]);
const text = (...sides) => formatChartComparison(compare(...sides), noPaint);

test.each([
  ["1.10.0", "1.9.0", true],
  ["v1.9.0", "1.10.0", false],
  ["1.2.0", "1.2.0-1", true],
  ["1.2.0", "~1.1", true],
  ["1.1", "1.2", false],
  ["1.2.3", "^1.2.3", false],
  ["^1.0", "1.5.0", null],
  ["", "1.0.0", null],
  ["1.0.0", "", false],
  ["main", "1.0.0", null],
])("from %j to %j, `downgrade` is %j", (before, after, downgrade) => {
  expect(compare({ version: before }, { version: after }).changes).toMatchObject([{ before, after, downgrade }]);
});

test("lists fields and values, and orders no versions of different charts", () => {
  expect(
    text({ valuesTemplate: "a: {b: 1}" }, { chartName: "net", version: "0.1.0", valuesTemplate: "a: {b: 2}" }),
  ).toBe(
    'default/shop mesh: 1.0.0 → 0.1.0\n  chartName: "mesh" → "net"\n  values /a/b: 1 → 2\n\n1 of 1 release changed',
  );
  expect(text({ valuesTemplate: "# none" }, { valuesTemplate: "{}" })).toBe("0 of 1 release changed");
});

test("releases and errors come and go", () => {
  const [none, broken] = [{ clusterSelector: { matchLabels: { a: "b" } } }, { valuesTemplate: "[]" }];
  const pairs = [
    [none, {}],
    [{}, none],
    [{}, broken],
    [broken, {}],
  ];
  expect(pairs.map((sides) => compare(...sides).changes[0].change)).toEqual(["added", "removed", "fails", "mended"]);
  expect(text(broken, broken)).toContain("1 not compared");
  const more = compareCharts([file("new.yaml", proxy(), proxy({}, "net"), cluster())], [file("old.yaml", proxy())]);
  expect(more.changes).toMatchObject([{ proxy: "net", change: "added" }]);
});

test("a release that is held does not change", () => {
  expect(compare({}, { version: "2.0.0" }, { paused: true })).toMatchObject({ changes: [], held: [{ proxy: "mesh" }] });
});

test("without Clusters nothing is compared, which is an error", () => {
  expect(() => compareCharts([file("new.yaml", proxy())], [file("old.yaml", proxy())])).toThrow("no Cluster");
});

test("random values are no change by themselves", () => {
  const valuesTemplate = "id: {{ uuidv4 }}";
  expect(compare({ valuesTemplate }, { valuesTemplate }).changes).toEqual([]);
  expect(codes(compare({ valuesTemplate }, { valuesTemplate: `${valuesTemplate}\na: 1` }))).toEqual([
    "warning unrepeatable-values",
  ]);
});

const SECRET = "(index .Cluster.spec.topology.variables 0).value";
test.each([
  "db: {password: hunter2}",
  "url: postgres://me:hunter2@db/a",
  "env: [{name: API_TOKEN, value: hunter2}]",
  `a: x-{{ ${SECRET} }}`,
  `a: {b: {{ ${SECRET} | upper }} }`,
])("the text shows no secret of %s", (valuesTemplate) => {
  for (const printed of [text({}, { valuesTemplate }), text({ valuesTemplate }, {})]) {
    expect(printed).toContain("HIDDEN");
    expect(printed).not.toMatch(/hunter2/i);
  }
});
