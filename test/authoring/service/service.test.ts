import { describe, expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import * as service from "../../../src/authoring/service/index.js";
import { toFinding } from "../../../src/base/diagnostics/error.js";
import { locate, spanText } from "../../../src/base/diagnostics/source.js";
import { CLASS, documents, inSecret, LIBRARY, spec, value, when, withCursor } from "./support.js";

const { openFile } = service;

function at(text, workspace = { files: [LIBRARY] }, name) {
  const [source, offset] = withCursor(text, name);
  return [openFile(source, workspace), offset];
}

const open = (text, workspace) => at(text, workspace)[0];
const withSource = () => ({ files: [LIBRARY], documents: documents() });

describe("diagnostics", () => {
  test.each([
    value("resources('Pod') | all(.status.phse == 1"),
    inSecret(when("clusterVersion", "< 1.2x")),
    CLASS.replace("proxy.host |", "prxy |"),
  ])("are lint's: %#", (text) => {
    const wanted = lint([{ name: "spec.yaml", text }]).toJSON().diagnostics;
    expect(wanted).not.toEqual([]);
    expect(service.diagnosticsOf(open(text)).map(toFinding)).toEqual(wanted);
  });

  test.each(["a: [", "apiVersion: v1\nkind: Pod\nspec: {a: 1, a: 2}", ""])("are none for %j", (text) => {
    expect(service.diagnosticsOf(open(text))).toEqual([]);
  });

  test("know the CRDs of the workspace", () => {
    const schema =
      "{openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}";
    const text = `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: queues.x.io}\nspec: {group: x.io, scope: Cluster, names: {kind: Queue, plural: queues}, versions: [{name: v1, served: true, storage: true, schema: ${schema}}]}`;
    const found = service.diagnosticsOf(
      open(value("resources('Queue') | all(.spec.siez > 1)"), { files: [{ name: "crd.yaml", text }] }),
    );
    expect(found.map(({ fix }) => fix.title)).toEqual(["Change to `size`"]);
  });

  test("show at the call what it makes of a library's function", () => {
    const library = { name: "more.yaml", text: LIBRARY.text.replace("      input: Pod\n", "") };
    const [found, ...others] = service.diagnosticsOf(
      open(value("resources('Node') | all(restarts(1) > 0)"), { files: [library] }),
    );
    expect([spanText(found.span), found.message, others]).toEqual([
      "restarts(1)",
      expect.stringMatching(/^more.yaml:8: .*containerStatuses/),
      [],
    ]);
  });
});

describe("hover", () => {
  test.each([
    [value("resources('Pod') | all(.sta‸tus.phase == 'Running')"), ".status: map", ".status"],
    [value("resources('Pod') | al‸l(true)"), expect.stringMatching(/^list \| all\(.*\) → boolean$/), "all"],
    [value("let n‸ = 1; n"), expect.stringContaining(": number"), "let n = 1; n"],
    [value("resources('Pod') | first | rest‸arts(1)"), "Pod | restarts(least: number) → number", "restarts"],
    [when("clusterVersion", "<‸ 1.27.0"), expect.stringContaining("1.27.0: boolean"), "< 1.27.0"],
    [spec("- stable‸Pods: {}"), "stablePods: analyzer", "stablePods"],
    [inSecret(spec("- stablePods: {mo‸st: 1}")), "most: number", "most"],
    [CLASS.replace("| toJson", "| to‸Json"), "toJson value", "toJson"],
    [CLASS.replace("if .proxy", "if .proxy.ho‸st"), ".host: text", "host"],
  ])("%#", (text, heading, covered) => {
    const [file, offset] = at(text);
    const hover = service.hoverAt(file, offset);
    expect([hover.heading, file.source.text.slice(hover.start, hover.end), hover.values]).toEqual([
      heading,
      covered,
      [],
    ]);
  });

  test("has the docs, and a condition's shorthand", () => {
    expect(service.hoverAt(...at(spec("- stable‸Pods: {}"))).doc).toBe("No Pod restarts.");
    expect(service.hoverAt(...at(when("nodeResources", "count() < 1").replace("when", "wh‸en"))).doc).toContain(
      "`sum|min|max(amount) OP quantity`",
    );
  });

  test.each([
    [value("resources('Pod') | cou‸nt"), ["2"]],
    [value("resources('Node') | all(false and .metadata.na‸me == nothing)"), ['for each element, ["one", "two"]']],
    [when("expression", ".status.ph‸ase == 'Failed'", "each: resources('Pod', 'shop')"), ['Pod shop/web: "Running"']],
    [when("deploymentStatus", "rea‸dy < 1", "name: cart\nnamespace: shop"), [expect.stringMatching(/2$/)]],
    [when("nodeResources", "min(memoryCapacity) <‸ 8Gi"), ["true"]],
    [
      when("clusterPodStatuses", "'!= Healthy'", "namespaces: [data]").replace(
        "message: no",
        "message: '{{ .Na‸me }}'",
      ),
      ["Pod data/db: db"],
    ],
  ])("shows the value on a source: %#", (text, values) => {
    expect(service.hoverAt(...at(text, withSource())).values).toEqual(values);
  });

  test.each([
    value("resource('Secret', 'shop', 'key').data.tok‸en"),
    value("resource('Secret', 'shop', 'key').data.token | base64Decode | upp‸er"),
    value("resources('Pod') | map(.spec.containers[0].en‸v)"),
    when("expression", "‸. == 'a'", "value: resource('Secret', 'shop', 'key').data.token | base64Decode"),
    when("expression", "'true'", "value: resource('Secret', 'shop', 'key').data.token | base64Decode").replace(
      "message: no",
      "message: '{{ .Val‸ue }}'",
    ),
  ])("hides secrets: %#", (text) => {
    const { values } = service.hoverAt(...at(text, withSource()));
    expect(values).toHaveLength(1);
    expect(values[0]).not.toMatch(/opensesame|b3Blbn|hunter2/i);
  });
});

describe("verdicts", () => {
  const shown = async (text) =>
    (await service.verdictsOf(open(text, withSource()))).map(
      ({ offset, label }) => `${text.slice(0, offset).split("\n").at(-1).trim()} ${label}`,
    );
  const SPEC = spec(`- nodeResources:
    outcomes:
      - warn: {when: count() > 5, message: big}
      - fail: {when: min(memoryCapacity) < 8Gi, message: small}
      - pass: {message: fine}
- stablePods: {}
- expression: {value: nothing, outcomes: [{pass: {message: a}}]}`);

  test.each([SPEC, inSecret(SPEC), SPEC.replaceAll("\n", "\r\n")])(
    "stand beside each analyzer and the outcome that was chosen: %#",
    async (text) => {
      expect(await shown(text)).toEqual([
        "- nodeResources: fail",
        "- fail: {when: min(memoryCapacity) < 8Gi, message: small} chosen",
        "- stablePods: {} 1 fail, 1 pass",
        expect.stringMatching(/^- expression: .* error: there is nothing called `nothing`/),
      ]);
    },
  );

  test("are none without a source", async () => expect(await service.verdictsOf(open(SPEC))).toEqual([]));

  test.each([
    ["# kwhen-from: ../a b.tar.gz \nkind: X", "../a b.tar.gz"],
    ["\ufeff---\r\n# About\r\n\r\n#kwhen-from: '/b'\r\n", "/b"],
    ["kind: X\n# kwhen-from: a", undefined],
  ])("come from the source that %j names", (text, path) => expect(service.sourceNamedIn(text)?.path).toBe(path));
});

describe("names", () => {
  const CLUSTER = {
    name: "cluster.yaml",
    text: "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: a}\nspec:\n  topology:\n    classRef: {name: small}\n    variables: [{name: proxy, value: {}}]\n",
  };
  const OTHER = { name: "other.yaml", text: CLUSTER.text.replace("small", "large") };
  const USER = {
    name: "user.yaml",
    text: inSecret(spec("- stablePods: {most: 1}\n- expression: {value: \"resources('Pod') | sum(restarts(1))\"}")),
  };
  const workspace = { files: [LIBRARY, CLUSTER, OTHER, USER] };
  const places = (spans) => spans.map((span) => `${span.source.name}:${locate(span).line}`);
  const inLibrary = (from, to) => at(LIBRARY.text.replace(from, to), workspace, LIBRARY.name);

  test.each([
    [
      "a function",
      () => at(value("resources('Pod') | map(rest‸arts(1))"), workspace),
      "library.yaml:5",
      ["spec.yaml:7", "library.yaml:5", "library.yaml:16", "user.yaml:13"],
    ],
    [
      "an analyzer",
      () => at(spec("- stab‸lePods: {}"), workspace),
      "library.yaml:11",
      ["spec.yaml:6", "library.yaml:11", "user.yaml:12"],
    ],
    [
      "a setting",
      () => inLibrary("(most)", "(mo‸st)"),
      "library.yaml:13",
      ["library.yaml:13", "library.yaml:16", "library.yaml:16", "user.yaml:12"],
    ],
    ["a parameter", () => inLibrary(">= least", ">= le‸ast"), "library.yaml:8", ["library.yaml:8", "library.yaml:9"]],
    [
      "a variable",
      () => at(CLASS.replace(".proxy", ".pro‸xy"), workspace),
      "spec.yaml:8",
      ["spec.yaml:8", "spec.yaml:13", "spec.yaml:17", "spec.yaml:18", "spec.yaml:19", "cluster.yaml:7"],
    ],
  ])("%s has its definition and its references", (_, find, definition, references) => {
    expect(places(service.definitionsAt(...find()))).toEqual([definition]);
    expect(places(service.referencesAt(...find()))).toEqual(references);
    expect(places(service.renameAt(...find(), "fresh").map(({ span }) => span))).toEqual(references);
  });

  const renamed = (text, name) => {
    const [file, offset] = at(value(text));
    const edits = service.renameAt(file, offset, name).toReversed();
    return /value: (.*)/.exec(
      edits.reduce(
        (done, { span, text: inserted }) => done.slice(0, span.start) + inserted + done.slice(span.end),
        file.source.text,
      ),
    )[1];
  };

  test.each([
    ["let a = 1; (let a = a + 1; a) + ‸a", "let b = 1; (let a = b + 1; a) + b"],
    ["let f(‸f) = f + 1; f(1)", "let f(b) = b + 1; f(1)"],
    ["let f(f) = f + 1; ‸f(1)", "let b(f) = f + 1; b(1)"],
    ["let ‸a = 2; a > 1 and < 3", "let b = 2; b > 1 and < 3"],
  ])("%s is renamed by its scope", (text, wanted) => expect(renamed(text, "b")).toBe(wanted));

  test.each([
    ["let ‸a = 1; let b = 2; a + b", "b", "already means"],
    ["let ‸f() = 1; [1] | count + f()", "count", "already means"],
    ["let ‸a = 1; a", "if", "cannot be a name"],
    ["resour‸ces('Pod')", "b", "no name here"],
  ])("%s is not renamed to %s", (text, name, message) => expect(() => renamed(text, name)).toThrow(message));

  test("a class's variable may have a hyphen, unless a rule writes it as a name", () => {
    const rename = (text, name) => service.renameAt(...at(text.replace("- name: ", "- name: ‸")), name);
    const asText = CLASS.replaceAll(/.*(?:enabledIf|expression).*\n/g, "");
    expect(rename(asText, "web-proxy").map(({ text }) => text)).toEqual(["web-proxy", "web-proxy", "web-proxy"]);
    expect(rename(asText.replaceAll("proxy", "web-proxy"), "proxy").map(({ span }) => spanText(span))).toEqual([
      "web-proxy",
      "web-proxy",
      "web-proxy",
    ]);
    expect(() => rename(CLASS, "web-proxy")).toThrow("cannot be written in the rule at spec.yaml:13");
    expect(() => rename(asText, "web.proxy")).toThrow("cannot be a name");
  });

  test("a use in base64 stops a rename", () => {
    const text = `apiVersion: v1\nkind: Secret\nmetadata: {labels: {troubleshoot.sh/kind: preflight}}\ndata: {preflight.yaml: ${btoa(spec("- stablePods: {}"))}}`;
    const files = [LIBRARY, { name: "wrapped.yaml", text }];
    expect(() => service.renameAt(...at(spec("- stab‸lePods: {}"), { files }), "calm")).toThrow("wrapped.yaml:4");
  });
});

test("the outline has the checks, with their outcomes", () => {
  const names = ({ name, detail, children }) => [`${name} ${detail}`.trim(), ...children.flatMap(names)];
  const outline = (text) => service.outlineOf(open(text)).flatMap(names);
  expect(outline(inSecret(when("nodeResources", "count() < 3", "checkName: Size")))).toEqual([
    "checks Preflight",
    "Size nodeResources",
    "fail count() < 3",
  ]);
  expect(outline(CLASS)).toEqual(["small ClusterClass", "proxy", "first"]);
  expect(outline(LIBRARY.text)).toEqual(["RuleLibrary RuleLibrary", "restarts", "stablePods"]);
  expect(outline("apiVersion: v1\nkind: Pod")).toEqual([]);
});

test.each([
  [
    value("'not [1] | any(.a == ''é'')'"),
    "keyword:not operator:[ number:1 operator:] operator:| function:any operator:( property:.a operator:== string:''é'' operator:)",
  ],
  [when("clusterPodStatuses", "== Failed"), "operator:== string:Failed"],
  [
    when("clusterPodStatuses", "'{{ if eq .Name \"a\" }}true{{ end }}'"),
    'keyword:{{ if function:eq property:Name string:"a" keyword:}} keyword:{{ end keyword:}}',
  ],
])("colours: %#", (text, wanted) => {
  const tokens = service.colorsOf(open(text)).map(({ start, end, kind }) => `${kind}:${text.slice(start, end)}`);
  expect(tokens.join(" ")).toBe(wanted);
});
