import { expect, test } from "vitest";
import { spanText } from "../../src/base/diagnostics/source.js";
import { check } from "../../src/eval/check.js";
import { environmentOf } from "../../src/eval/program.js";
import { T } from "../../src/eval/types.js";
import { parse } from "../../src/parser/parse.js";

const node = T.map({ name: T.text, cpu: T.count, state: T.word(["Ready", "Down"]) });
const environment = environmentOf({
  subject: T.map({ nodes: T.list(node), wait: T.duration }),
  variables: { kubernetes: T.version, total: T.count },
});

function checked(text, asCondition) {
  const tree = parse({ name: "rule", text });
  const { diagnostics, types } = check(tree, environment, asCondition);
  return { diagnostics, type: types.get(tree) };
}

test.each([
  ["kubernets > 1.2", "unknown-name", "kubernets", "`kubernetes`"],
  ["nodes | all(state == Ready)", "unknown-name", "Ready", "quotes"],
  [".nodez", "unknown-name", ".nodez", "`nodes`"],
  ["nodes | cuont", "unknown-function", "cuont", "`count`"],
  ["frobnicate(1)", "unknown-function", "frobnicate", ":help"],
  ["'a' | split", "type", "'a' | split", "split(separator)"],
  ["'a' | upper('b')", "type", "'a' | upper('b')", "1 argument"],
  ["resource('a')", "type", "resource('a')", "namespace?"],
  ["total | upper", "type", "total", "needs text"],
  ["nodes.name", "type", ".name", "[*].name"],
  ["nodes > 1", "type", "nodes", "count"],
  ["true < 1", "type", "true", "no order"],
  ["wait > 10", "type", "wait > 10", "unit"],
  ["total > 10s", "type", "total > 10s", "quantity"],
  ["kubernetes > 8Gi", "type", "kubernetes > 8Gi", "version"],
  ["total 1.2 - 1.4", "type", "total", "version test"],
  ["kubernetes v1-v2", "bad-range", "v1-v2", "no version"],
  ["'a' in 'abc'", "type", "'abc'", "contains"],
  ["total and true", "type", "total", "> 0"],
  ["kubernetes 1.2.x or 1.4.x", "type", "1.4.x", "== 1.4.x"],
  ["nodes | filter(name)", "type", "name", "condition"],
  ["'a' | matches('(?=a)')", "bad-pattern", "'(?=a)'", "lookaround"],
  ["kubernetes | semverCompare('newest')", "bad-range", "'newest'", "range"],
  ["{} | matchesLabels('a in b')", "bad-selector", "'a in b'", "selector"],
])("%s is an error", (text, code, at, says) => {
  const found = checked(text).diagnostics.map((d) => [d.severity, d.code, spanText(d.span), `${d.message} ${d.hint}`]);
  expect(found).toEqual([["error", code, at, expect.stringContaining(says)]]);
});

test.each([
  ["nodes | any(state == 'ready')", "unknown-value", "`Ready`"],
  ["nodes[0].state in ['Ready', 'Up']", "unknown-value", "Ready, Down"],
])("%s is a warning", (text, code, hint) =>
  expect(checked(text).diagnostics).toMatchObject([{ severity: "warning", code, hint: expect.stringContaining(hint) }]),
);

test.each([
  ["nodes | sum(cpu)", { kind: "number", whole: true, minimum: 0 }],
  ["nodes | max(cpu)", { kind: "number", optional: true }],
  ["nodes | filter(cpu > 1) | first | .name", { kind: "text" }],
  ["nodes[*].cpu", { kind: "list", element: T.count }],
  ["(nodes | groupBy(state) | values)[0][0].cpu", T.count],
  ["let k = kubernetes; k.minor", T.count],
  ["if true then 'a' else 'b'", T.text],
  ["total ?? 'a'", T.any],
  ["wait > 5m", T.boolean],
])("the type of %s", (text, type) => expect(checked(text)).toMatchObject({ diagnostics: [], type }));

test("the greatest of what may be text may be a time or a version", () => {
  expect(checked("nodes | max(if cpu > 1 then name else cpu)").type).toEqual(T.any);
});

test("reports every problem, not only the first", () => {
  expect(checked("nope or nodes | cuont(oops()) > 1").diagnostics).toHaveLength(3);
});

test("a rule must be a condition", () => {
  expect(checked("total").diagnostics).toEqual([]);
  expect(checked("total", true).diagnostics).toMatchObject([{ code: "type" }]);
});
