import { describe, expect, test } from "vitest";
import { completionsAt, diagnosticsOf, openFile, signatureAt } from "../../../src/authoring/service/index.js";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { CLASS, documents, inSecret, LIBRARY, spec, value, when, withCursor } from "./support.js";

const workspace = { files: [LIBRARY] };
const complete = (text, given = workspace) => completionsAt(...withCursor(text), given);
const labels = (text, given) => complete(text, given).map(({ label }) => label);
const withSource = () => ({ ...workspace, documents: documents() });

function accept(text, label, given) {
  const { start, end, text: inserted } = complete(text, given).find((one) => one.label === label);
  const [{ text: before }] = withCursor(text);
  return before.slice(0, start) + inserted + before.slice(end);
}

const message = (text) =>
  spec(`- clusterPodStatuses:\n    outcomes:\n      - fail:\n          when: "!= Healthy"\n          message: ${text}`);

const CASES = [
  ["a field by its type", value("resources('Pod') | filter(.status.ph‸"), "phase", "replicas"],
  ["a field after [*]", value("resources('Pod')[*].sp‸"), "spec", "phase"],
  ["a field of a let", value("let p = resources('Node') | first; p.‸"), "status", "count"],
  ["a field in a block", value("|\n      resources('Pod')\n        | all(.spec.‸)"), "containers", "phase"],
  ["a word of an enum", value("resources('Pod') | all(.status.phase == ‸)"), "'Running'", "'Ready'"],
  ["a word in open quotes", value("resources('Pod') | all(.status.phase == 'R‸"), "Running", "count"],
  ["a word in a list", value("resources('Pod') | all(.status.phase in ['Failed', '‸'])"), "Succeeded", "count"],
  ["a function that fits a list", value("resources('Pod') | ‸"), "filter", "upper"],
  ["a function that fits text", value("\"'a' | ‸\""), "upper", "filter"],
  ["a library's function", value("resources('Pod') | first | re‸"), "restarts", "resources"],
  ["a let", value("let most = 3; 1 < m‸"), "most", "least"],
  ["no let in its own value", value("let most = m‸; 1"), "max", "most"],
  ["a parameter", value("let twice(amount) = 2 * a‸; twice(1)"), "amount", "twice"],
  ["a let's function", value("let twice(amount) = 2 * amount; t‸"), "twice", "amount"],
  ["a kind", value("resources('Dep‸')"), "Deployment", "count"],
  ["an analyzer's name", when("deploymentStatus", "rea‸", "name: cart"), "ready", "kubernetes"],
  ["the start of a shorthand", when("nodeResources", "min(mem‸"), "min(memoryCapacity)", "ready"],
  ["a shorthand's word", when("distribution", "== ‸"), "eks", "count"],
  ["a pod's state", when("clusterPodStatuses", '"!= He‸"'), "Healthy", "count"],
  ["a template's field", message('"{{ .Status.‸ }}"'), "Phase", "Spec"],
  ["a field in an open action", message("Pod {{ .Na‸"), "Name", "Phase"],
  ["a template's function", message('"{{ .Name | pr‸ }}"'), "printf", "range"],
  ["a template's keyword", message('"{{ ‸ }}"'), "range", "Name"],
  ["a template's variable", message('"{{ $who := .Name }}{{ $‸ }}"'), "who", "printf"],
  ["an analyzer", spec("- node‸"), "nodeResources", "memory"],
  ["a library's analyzer", spec("- ‸"), "stablePods", "outcomes"],
  ["a setting", spec("- deploymentStatus:\n    name: a\n    ‸"), "namespace", "name"],
  ["a setting above others", spec("- deploymentStatus:\n    na‸\n    outcomes: []"), "name", "outcomes"],
  ["a nested setting", spec("- nodeResources:\n    filters: {cpu‸}"), "cpuArchitecture", "filters"],
  ["a library's setting", spec("- stablePods:\n    ‸"), "most", "filters"],
  ["a verdict", spec("- clusterVersion:\n    outcomes:\n      - ‸"), "warn", "when"],
  ["a field of an outcome", spec("- clusterVersion:\n    outcomes:\n      - fail:\n          wh‸"), "when", "pass"],
  ["a boolean", spec("- clusterVersion:\n    exclude: ‸"), "true", "count"],
];

describe.each([
  ["a plain file", (text) => text],
  ["a Secret", inSecret],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a chart's template", (text) => `{{- if .Values.checks }}\n${text}{{- end }}\n`, /template|action/],
])("in %s", (_, wrap, notFor) => {
  test.each(CASES.filter(([name]) => !notFor?.test(name)))("%s", (_name, text, wanted, unwanted) => {
    const found = labels(wrap(text));
    expect(found).toContain(wanted);
    expect(found).not.toContain(unwanted);
  });
});

test.each([
  [CLASS.replace("variable: proxy.host", "variable: ‸"), "builtin.cluster.name"],
  [CLASS.replace("proxy.host | upper", "proxy.‸"), "host"],
  [CLASS.replace("if .proxy", "if .‸"), "proxy"],
  [CLASS.replace("op: add", "op: ‸"), "replace"],
  [LIBRARY.text.replace(">= least", ">= l‸"), "least"],
  [LIBRARY.text.replace("type: number", "type: ‸"), "duration"],
  ["apiVersion: tro‸\n", "troubleshoot.sh/v1beta2"],
  ["apiVersion: troubleshoot.sh/v1beta2\nkind: ‸\n", "Preflight"],
  ["apiVersion: troubleshoot.sh/v1beta2\nkind: Preflight\n‸", "spec"],
])("in other kinds: %#", (text, wanted) => expect(labels(text)).toContain(wanted));

test.each([
  "‸",
  "apiVersion: ‸",
  "apiVersion: v1\nkind: ‸",
  "apiVersion: v1\nkind: Pod\nspec:\n  ‸",
  "name: ci\non: ‸",
])("says nothing in %j", (text) => expect(labels(text)).toEqual([]));

describe("with a source", () => {
  test.each([
    [value("resources('Pod', '‸')"), ["shop", "data"]],
    [value("resource('Pod', 'data', '‸')"), ["db"]],
    [value("resources('Pod') | any(.metadata.name == '‸')"), ["web", "db"]],
    [value("resources('Pod') | any(.metadata.labels.‸)"), ["app", "example.com/tier"]],
    [value("resources('Node') | count(matchesLabels('‸'))"), ["pool=large"]],
    [value("file('logs/‸')"), ["logs/app.log"]],
    [spec("- deploymentStatus:\n    namespace: ‸"), ["shop"]],
    [spec("- deploymentStatus:\n    namespace: shop\n    name: ‸"), ["cart"]],
    [spec("- nodeResources:\n    filters:\n      selector:\n        matchLabel:\n          ‸"), ["pool"]],
    [spec("- nodeResources:\n    filters:\n      selector:\n        matchLabel:\n          pool: ‸"), ["large"]],
    [when("expression", ".metadata.namespace == '‸'", "each: resources('Pod')"), ["shop", "data"]],
  ])("%#", (text, wanted) => expect(labels(text, withSource()).sort()).toEqual(wanted.toSorted()));

  test.each([
    "resources('Secret') | any(.data.token == '‸')",
    "resources('Secret') | map(.data.token | base64Decode) | any(. == '‸')",
    "resources('Pod') | any(.spec.containers[0].env[0].value == '‸')",
  ])("offers no secret in %s", (expression) => expect(labels(value(expression), withSource())).toEqual([]));

  test.each([
    [".data.‸", ["plain"]],
    [".stringData.‸", ["users"]],
    [".stringData.users | fromJson | .‸", []],
    [".data.plain | base64Decode | fromJson | .‸", []],
  ])("offers a Secret's own keys, and none from inside its values: %s", (path, wanted) => {
    const users = '{"alice": "opensesame"}';
    const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "a" } };
    const objects = [{ ...secret, data: { plain: btoa(users) }, stringData: { users } }];
    const text = value(`resources('Secret') | first | ${path}`);
    expect(labels(text, { documents: memoryDocuments({ objects }) })).toEqual(wanted);
  });
});

test.each([
  [value("resources('Pod') | all(.status.p‸hase == 'Running')"), "podIP", ".status.podIP == 'Running')"],
  [value("'resources(''Pod'') | all(.status.phase == ‸)'"), "'Failed'", "== ''Failed'')'"],
  [value("resources('Pod') | all(.metadata.labels.‸ == 'a')"), "example.com/tier", "labels.['example.com/tier'] =="],
  [value("resources('Pod') | fi‸(true)"), "filter", "| filter(true)"],
  [value("resources('Po‸"), "Pod", "resources('Pod'\n"],
  [spec("- deploymentStatus:\n    nam‸: a"), "namespace", "namespace: a"],
])("what is accepted fits in: %#", (text, label, wanted) =>
  expect(accept(text, label, withSource())).toContain(wanted),
);

test("an accepted word leaves nothing to lint", () => {
  const text = accept(inSecret(value("'resources(''Pod'') | all(.status.phase == ‸)'")), "'Running'");
  expect(diagnosticsOf(openFile({ name: "spec.yaml", text }))).toEqual([]);
});

test.each([
  [value("resource('Pod', ‸"), "resource(kind: text, namespace?: text, name: text)", "namespace?: text"],
  [
    value("resources('Pod') | filter([1, 2, ‸"),
    expect.stringContaining("filter("),
    expect.stringContaining("condition"),
  ],
  [value("resources('Pod') | first | restarts(‸)"), "Pod | restarts(least: number)", "least: number"],
  [value("let add(a, b) = a + b; add(1, ‸)"), "add(a, b)", "b"],
  [CLASS.replace("| toJson", '| replace "a" ‸'), "replace old new text", "new"],
])("signature help: %#", (text, label, parameter) => {
  const help = signatureAt(...withCursor(text), workspace);
  const { start, end } = help.parameters[help.active];
  expect([help.label, help.label.slice(start, end)]).toEqual([label, parameter]);
});

test("there is no signature outside a call", () => {
  expect(signatureAt(...withCursor(value("resources('Pod') | ‸")))).toBeUndefined();
});
