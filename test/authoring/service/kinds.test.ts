// Each kind of rule file, and each way to template one.
import { describe, expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import * as service from "../../../src/authoring/service/index.js";
import { toFinding } from "../../../src/base/diagnostics/error.js";
import { examples } from "../../faults/commands.js";
import { CLASS, documents, inSecret, LIBRARY, spec, when, withCursor } from "./support.js";

const sourcesOf = (names) => Object.entries(examples(...names.split(" "))).map(([name, text]) => ({ name, text }));
const FILES = examples("chart-versions", "patch-serve", "crd-validation", "first-check", "templated-specs");
const CONFIG = { name: "config.yaml", text: examples("kots-release")["release/config.yaml"] };
const workspace = () => ({ files: [CONFIG, LIBRARY], documents: documents() });

function changed(text, old, replacement) {
  expect(text).toContain(old);
  return text.replace(old, () => replacement);
}

const collecting = (collectors) => changed(spec(collectors), "analyzers", "collectors");
const kots = (condition) => when("nodeResources", condition);
const embedded = (text) =>
  changed(
    spec(
      `- memory:\n    exclude: '{{ .IsJoin }}'\n    checkName: ${text}\n    outcomes:\n      - pass: {message: fine}`,
    ),
    "Preflight",
    "HostPreflight",
  );
const proxy = (old, text) => changed(FILES["proxies.yaml"], old, text);
const patchSet = (old, text) => changed(FILES["patchset.yaml"], old, text);
const ruleTest = (old, text) => changed(FILES["preflight.test.yaml"], old, text);
const crd = (old, text) => changed(FILES["crd.yaml"], old, text);
const filled = (old, text) =>
  changed(changed(CLASS, "{name: small}", "\n  name: ${NAME:=a-longer-name-than-this}"), old, text);

test.each([
  ["logs", collecting("- ‸")],
  ["logs", inSecret(collecting("- lo‸"))],
  ["selector", collecting("- logs:\n    sel‸")],
  ["maxLines", collecting("- logs:\n    limits: {‸}")],
  ["hostNetwork", collecting("- runPod:\n    podSpec:\n      ‸")],
  ["shop", collecting("- logs:\n    namespace: ‸")],
  ["app=web", collecting("- logs:\n    namespace: shop\n    selector: [app=‸]")],
  ["diskUsage", changed(collecting("- ‸"), "Preflight", "HostPreflight")],
  ["replicas", kots(`'count() < repl{{ ConfigOption "‸" }}'`)],
  ["replicas", kots(`count() < repl{{ ConfigOption "re‸`)],
  ["replicas", kots(`'count() < repl{{ ConfigOption "re‸'`)],
  ["db_password", inSecret(kots(`'{{repl if ConfigOptionEquals "‸" "x" }}true{{repl end }}'`))],
  ["db_password", kots(`'repl{{ "‸" | ConfigOption }}'`)],
  ["replicas", `${CONFIG.text}          when: 'repl{{ ConfigOptionEquals "‸'`],
  ["ConfigOption", kots(`'count() < repl{{ Conf‸ }}'`)],
  ["ConfigOption", kots(`count() < {{repl Conf‸`)],
  ["memoryCapacity", kots(`'min(‸) < repl{{ ConfigOption "replicas" }}'`)],
  ["DataDir", embedded("'{{ .‸ }}'")],
  ["CIDR", embedded("in {{ .PodCIDR.‸")],
  ["printf", embedded("'{{ pri‸ }}'")],
  ["host", filled("proxy.host |", "proxy.‸ |")],
  ["proxy", filled("if .proxy", "if .‸")],
  ["enabledIf", filled("enabledIf: '{{ if .proxy }}true{{ end }}'", "ena‸")],
  ["proxy", changed(CLASS, "variable: proxy.host", "variable: ‸")],
  ["proxy.host", changed(CLASS, "variable: proxy.host", "variable: proxy.‸")],
  ["replace", changed(CLASS, "op: add", "op: ‸")],
  ["kubernetes", proxy("if kubernetes", "if kub‸")],
  ["Cluster", proxy(".Cluster.metadata.name }}", ".‸")],
  ["metadata", proxy(".Cluster.metadata.name", ".Cluster.‸")],
  ["versionExpression", proxy("releaseName: autoscaler", "vers‸")],
  ["volumes", patchSet("when: volumes | count > 0", "when: vol‸")],
  ["size", patchSet("size: .size", "size: .‸")],
  ["volumes", patchSet("with_items: volumes", "with_items: ‸")],
  ["with_items", patchSet("with_items: volumes", "with‸")],
  ["expect", ruleTest("    assert:", "    ex‸\n    assert:")],
  ["restarts", ruleTest(".results | all(.status == 'pass')", "rest‸")],
  ["x-kubernetes-validations", crd("type: integer", "x-‸")],
  ["Namespaced", crd("scope: Namespaced", "scope: ‸")],
  ["integer", crd("type: integer", "type: ‸")],
])("%s is offered: %#", (wanted, text) => {
  const [source, offset] = withCursor(text);
  const found = service.completionsAt(source, offset, workspace());
  expect(found.map(({ label }) => label)).toContain(wanted);
  const { start, end } = found.find(({ label }) => label === wanted);
  expect(source.text.slice(start, end)).toMatch(/^[\w.=-]*$/);
});

test.each([
  [collecting("- lo‸gs: {name: a}"), "logs: collector", /runs it on a live cluster/],
  [collecting("- ex‸ec: {name: a}"), "exec: collector", /does not run it/],
  [inSecret(collecting("- logs: {sel‸ector: []}")), "selector: list of text"],
  [kots(`'count() < repl{{ ConfigOption "repl‸icas" }}'`), "replicas: text", /Web servers/],
  [kots(`'count() < {{repl Config‸Option "replicas" }}'`), expect.stringMatching(/^ConfigOption /), /item's value/],
  [embedded("'{{ .PodCIDR.Si‸ze }}'"), ".Size: any"],
  [filled("proxy.host |", "proxy.ho‸st |"), "proxy.host: text", /Its address/],
  [kots(`'resources("Pod") | cou‸nt > repl{{ ConfigOption "replicas" }}'`), expect.stringContaining("count")],
  [proxy("if kubernetes", "if kuber‸netes"), expect.stringMatching(/^kubernetes: /)],
  [patchSet("when: volumes", "when: vol‸umes"), expect.stringMatching(/^volumes: list/)],
  [ruleTest("| all(", "| a‸ll("), expect.stringContaining("all(")],
  [crd("served:", "ser‸ved:"), "served: boolean"],
  [CLASS.replace("variable: proxy.host", "variable: proxy.ho‸st"), "proxy.host: text", /Its address/],
  [CLASS.replace("variable: proxy.host", "variable: builtin.cluster.na‸me"), "builtin.cluster.name: any"],
  [CLASS.replace("variable: proxy.host", "variable: pro‸xi.host"), undefined],
])("hover: %#", (text, heading, doc = /^/) => {
  const [source, offset] = withCursor(text);
  const hover = service.hoverAt(service.openFile(source, workspace()), offset);
  expect([hover?.heading, hover?.doc ?? ""]).toEqual([heading, expect.stringMatching(doc)]);
});

test.each([
  [
    kots(`'count() < repl{{ ConfigOption "replicas" }}'`),
    ["function count", "keyword repl{{", "function ConfigOption", 'string "replicas"', "keyword }}"],
  ],
  [inSecret(kots(`'count() < {{repl ConfigOption "replicas" }}'`)), ["keyword {{repl", "function ConfigOption"]],
  [embedded("'{{ len .DataDir }}'"), ["function len", "property DataDir"]],
  [filled("upper", "lower"), ["variable proxy", "property .host", "function lower"]],
  [FILES["proxies.yaml"], ["keyword if", "variable kubernetes", "property Cluster"]],
  [FILES["patchset.yaml"], ["variable volumes", "function count"]],
  [FILES["preflight.test.yaml"], ["property .results", "function all"]],
])("colours: %#", (text, wanted) => {
  const tokens = service.colorsOf(service.openFile({ name: "a.yaml", text }, workspace()));
  expect(tokens.map(({ kind, start, end }) => `${kind} ${text.slice(start, end)}`)).toEqual(
    expect.arrayContaining(wanted),
  );
});

test("a function is renamed also where a template writes a part of the condition", () => {
  const text = kots(`'resources("Pod") | any(restarts(repl{{ ConfigOption "replicas" }}) > 0)'`);
  const edits = service.renameAt(
    service.openFile({ name: "a.yaml", text }, workspace()),
    text.indexOf("restarts"),
    "crashes",
  );
  expect(edits.filter(({ span }) => span.source.name === "a.yaml")).toMatchObject([
    { span: { start: text.indexOf("restarts"), end: text.indexOf("(repl") }, text: "crashes" },
  ]);
});

describe("verdicts", () => {
  const verdicts = async (text, more) => {
    const hints = await service.verdictsOf(service.openFile({ name: "a.yaml", text }, { ...workspace(), ...more }));
    return hints.map(({ offset, label }) => `${text.slice(0, offset).split(/[\n ]/).at(-1)} ${label}`);
  };

  test.each([String, inSecret])("of KOTS take the Config's defaults: %#", async (wrap) => {
    const text = wrap(kots(`'count() > repl{{ ConfigOption "replicas" }}'`));
    expect(await verdicts(text)).toEqual(["nodeResources: fail", "fail: chosen"]);
    expect(await verdicts(text, { files: [{ ...CONFIG, text: changed(CONFIG.text, '"1"', '"5"') }] })).toEqual([
      expect.stringContaining("unmatched"),
    ]);
  });

  test("of Embedded Cluster take the values", async () => {
    expect(await verdicts(embedded("a"), { values: { IsJoin: true } })).toEqual([
      expect.stringMatching(/^memory: excluded/),
    ]);
    expect(await verdicts(embedded("a"), { values: {} })).toEqual([expect.stringMatching(/^memory: unchecked/)]);
  });
});

test.each([
  ["patch-preview", "class.yaml", "path: /spec/template/spec/", "path: /spec/templte/spec/"],
  ["patch-preview", "cluster.yaml", "md-0", "MD_0"],
  ["patch-preview", "templates.yaml", /( name: [\w-]+)/, "$1x"],
  ["patch-preview patch-serve", "patchset.yaml", "/spec/template/spec/volumes", "/spec/templte/spec/volumes"],
  ["kots-release", "release/preflight.yaml", '"replicas"', '"replcas"'],
  ["own-library", "library.yaml", /(- name: \w+)/, "$1x"],
])("in %s with a slip in %s, each file gets what lint says of it beside the others", (example, name, old, slip) => {
  const files = sourcesOf(example).map((file) =>
    file.name === name ? { name, text: file.text.replace(old, slip) } : file,
  );
  const wanted = lint(files).toJSON().diagnostics;
  expect(wanted.length).toBeGreaterThan(lint(sourcesOf(example)).diagnostics.length);
  const kept = files.filter(({ text }) => service.mayMatter(text));
  expect(
    files.flatMap((file) => service.diagnosticsOf(service.openFile(file, { files: kept })).map(toFinding)),
  ).toEqual(wanted);
});
