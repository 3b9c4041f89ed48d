import { describe, expect, test } from "vitest";
import { lintAndFix } from "../../../src/authoring/lint/fix/fix.js";
import { lint } from "../../../src/authoring/lint/lint.js";
import { toSarif } from "../../../src/report/annotations.js";
import { fixed as withFix } from "../../rules/support.js";
import { asJson, FORMS } from "./flawed-specs.js";
import { analyzerOf, specOf } from "./support.js";

const TARGET = { target: "troubleshoot" };
const fix = (text, options) => lintAndFix(text, options).changed[0]?.text ?? text;
const nodes = (when) =>
  specOf(`- nodeResources:
    outcomes:
      - fail:
          when: ${when}
          message: Too small # keep
      - pass: {message: Fine}`);

describe("a clear fix is applied", () => {
  test.each([
    ["min(memoryCapacty) < 8Gi", "min(memoryCapacity) < 8Gi"],
    ["cuont() < 3 and any(.spce.unschedulabel)", "count() < 3 and any(.spec.unschedulable)"],
    ["count() \u2264 3", "count() <= 3"],
    ["any(.metadata.name == \u201ca\u201d)", "any(.metadata.name == 'a')"],
    ["count() =< 2 OR count() => 9", "count() <= 2 or count() >= 9"],
    ["< 2 or > 3", "count() < 2 or count() > 3"],
    [">= 3 # why", '">= 3" # why'],
    ["!= 3 # why", '"!= 3" # why'],
    ['"any(.metadata.name == "a")"', `'any(.metadata.name == "a")'`],
  ])("%s", (written, meant) => {
    expect(fix(nodes(written))).toBe(nodes(meant));
  });

  test.each(Object.keys(FORMS))("in %s, round after round", (name) => {
    const right = nodes("min(memoryCapacity) < 8Gi");
    const wrong = ["nodeResources", "outcomes", "when", "memoryCapacity"].reduce(
      (text, word) => text.replace(word, word.slice(0, 1) + word.slice(2)),
      right,
    );
    const { changed, remaining } = lintAndFix(FORMS[name](wrong));
    expect([changed[0].text, remaining.diagnostics]).toEqual([FORMS[name](right), []]);
    const written = changed[0].fixed.map(({ span }) => span.source.text.slice(span.start, span.end));
    expect(written).toEqual(["ndeResources", "otcomes", "wen", "mmoryCapacity"]);
  });

  test.each(Object.keys(FORMS))("to fields beside their verdict, in %s", (name) => {
    const right = nodes(">-\n            count() < 3");
    for (const pattern of [/^ {2}(?= +(?:when|count|message: Too))/gm, /^ {2}(?= +message: Too)/gm]) {
      expect(fix(FORMS[name](right.replaceAll(pattern, "")))).toBe(FORMS[name](right));
    }
  });

  test("to fields beside their verdict that have a slip of their own", () => {
    expect(fix(nodes("cuont() < 3").replaceAll(/^ {2}(?= +(?:when|message):)/gm, ""))).toBe(nodes("count() < 3"));
  });

  test("to an analyzer with nothing under it", () => {
    expect(fix(specOf("- longhorn: # storage"))).toBe(specOf("- longhorn: {} # storage"));
  });

  test("to a library that is also among the files", () => {
    const library = (body) =>
      `apiVersion: kwhen/v1\nkind: RuleLibrary\nmetadata: {name: a}\nspec:\n  functions: [{name: size2, body: ${body}}]\n`;
    const { changed, remaining } = lintAndFix(library("lenght()"), { libraries: [library("lenght()")] });
    expect([changed[0].text, remaining.diagnostics]).toEqual([library("length()"), []]);
  });
});

describe("a guess is offered, and not applied", () => {
  const presence = (when) => specOf(`- storageClass:\n    outcomes:\n      - fail:\n${when}          message: None`);
  test.each([
    ["one of two near names", nodes("mix(cpuCapacity) + 0 < 3"), /Change to `m(in|ax)`/],
    ["the opposite", nodes("any(.spec.schedulable)"), "Change to `unschedulable`"],
    ["another digit", analyzerOf("host ipv6Interfaces", ["fail count < 1"]), "Change to `ipv4Interfaces`"],
    ["a field that is elsewhere", nodes("any(.unschedulable)"), "Change to `spec.unschedulable`"],
    ["what may be a function", nodes("any(kind => kind)"), "Change to `>=`"],
    ["what may be a comment", nodes("count() < 3 // small"), "Change to `??`"],
    ["a word that may be right", analyzerOf("distribution", ["fail == minikub"]), "Change to `minikube`"],
    ["another meaning", analyzerOf("postgres", ["fail version > 14.x"]), "Change to `>= 15`"],
    ["a `when` that is not read", presence("          when: 'false'\n"), "Delete `when: false`", presence("")],
    ["a copy", specOf("- longhorn: {}\n- longhorn: {}"), "Delete `- longhorn`", specOf("- longhorn: {}")],
  ])("%s", (_, text, title, accepted) => {
    const found = lint(text).diagnostics.find((one) => one.fix);
    expect(found.fix.title).toMatch(title);
    expect([found.fix.isClear, fix(text)]).toEqual([false, text]);
    if (accepted) expect(withFix(text, found)).toBe(accepted);
  });
});

describe("a fix that does harm is left out", () => {
  test("and the others are not", () => {
    const spec = (name) => specOf(`- deploymentStatus:\n    nmae: [web]\n    ${name}: shop`);
    expect(fix(spec("namepsace"))).toBe(spec("namespace"));
  });

  test("two slips of one key do not become the key twice", () => {
    const text = fix(nodes("< 3").replace("when: < 3", "wehn: < 3\n              whne: < 4"));
    expect(text.match(/when:/g)).toHaveLength(1);
  });

  test("in broken YAML, no name is changed", () => {
    const text = `${nodes("cuont() < 3")}  : [`;
    expect(fix(text)).toBe(text);
  });
});

describe("for Troubleshoot", () => {
  const failing = (head, conditions) =>
    analyzerOf(
      head,
      conditions.map((when) => `fail ${when}`),
    );
  test.each([
    ["clusterVersion", "< 1.27", "< 1.27.0"],
    ["clusterVersion", "<= 1.27", "<= 1.27.x"],
    ["clusterVersion", "> v1.27.3", "> 1.27.3"],
    ["clusterVersion", "1.27", "1.27.x"],
    ["clusterVersion", ">= 1.26, < 1.30", ">= 1.26.0 < 1.30.0"],
    ["clusterVersion", "1.26 - 1.30", ">= 1.26.0 < 1.31.0"],
    ["clusterVersion", "^1.27", ">= 1.27.0 < 2.0.0"],
    ["clusterVersion", "~1.27.3", ">= 1.27.3 < 1.28.0"],
    ["clusterVersion", "!= 1.27.x", "< 1.27.0 || >= 1.28.0"],
    ["clusterVersion", "version < 1.26 or version >= 1.30", "< 1.26.0 || >= 1.30.0"],
    ["nodeResources", "count()<2", "count() < 2"],
    ["nodeResources", "2 > count()", "count() < 2"],
    ["nodeResources", "count() != 3", "count() < 3", "count() > 3"],
    ["nodeResources", "count() in [1, 2]", "count() == 1", "count() == 2"],
    ["nodeResources", "count() < 2 or min(cpuCapacity) < 4", "count() < 2", "min(cpuCapacity) < 4"],
    ["distribution", "eks or not gke", "== eks", "!= gke"],
    ["deploymentStatus: {name: a, namespace: b}", "absent or ready < 1", "absent", "< 1"],
    ["clusterPodStatuses", "phase == 'Error' or reason == 'Error'", "== Error"],
    ["postgres", "not connected", "connected == false"],
    ["postgres", "version === 14.1.0", "version == 14.1.0"],
    ["host memory", "<7.5Gi", "< 7680Mi"],
    ["host memory", "< 8Gi ", "< 8Gi"],
    ["host memory", "total < 8Gi", "< 8Gi"],
    ["host hostOS", "ubuntu>=22.04", "ubuntu >= 22.04"],
  ])("%s: %s", (head, written, ...meant) => {
    const { changed, remaining } = lintAndFix(failing(head, [written]), TARGET);
    expect(changed[0]?.text).toBe(failing(head, meant));
    expect(remaining.diagnostics.filter(({ code }) => code.startsWith("troubleshoot"))).toEqual([]);
    expect(fix(failing(head, [written]))).toBe(failing(head, [written]));
  });

  test.each([
    ["nodeResources", "count() < 3 and min(cpuCapacity) < 4"],
    ["nodeResources", "count() < 3 or any(.spec.unschedulable)"],
    ["nodeResources", "cpuCapacity<4"],
    ["clusterVersion", "version.minor < 27"],
    ["clusterVersion", "< 1.27 or kubernetes > 1.30"],
    ["deploymentStatus: {name: a, namespace: b}", "ready < 1 or absent"],
    ["containerRuntime", "runtime == 'docker' or runtime == 'cri-o'"],
    ["clusterContainerStatuses", "reason == 'Error' or reason == 'OOMKilled'"],
    ["postgres", "version > 14 or not connected"],
  ])("%s: %s stays", (head, written) => {
    const { changed, remaining } = lintAndFix(failing(head, [written]), TARGET);
    expect(changed).toEqual([]);
    expect(remaining.diagnostics.some(({ severity }) => severity === "error")).toBe(true);
  });

  const either = nodes("count() < 2 or count() > 3");
  const both = nodes("count() > 3").replace(
    "- fail:",
    "- fail:\n              when: count() < 2\n              message: Too small\n          - fail:",
  );
  test.each(Object.keys(FORMS))("`or` becomes two outcomes in %s", (name) => {
    expect(fix(FORMS[name](either), TARGET)).toBe(FORMS[name](both));
  });

  test("JSON stays JSON", () => {
    expect(fix(asJson(either), TARGET)).toBe(asJson(both));
    expect(fix(asJson(nodes("true")), TARGET)).toContain('"when": "true"');
  });

  test("an outcome that an alias shares is not split", () => {
    const text = specOf(`- nodeResources:
    outcomes:
      - &size {fail: {when: count() < 2 or count() > 3, message: Wrong}}
- nodeResources:
    checkName: Again
    outcomes: [*size]`);
    expect(fix(text, TARGET)).toBe(text);
  });

  test("a comment leaves the line of `---`", () => {
    const spec = nodes("< 3");
    expect(fix(`${spec}--- # more\n${spec}`, TARGET)).toBe(`${spec}---\n# more\n${spec}`);
  });
});

test("SARIF has the edits of a fix, with columns in UTF-16 units", () => {
  const text = nodes("any(.kind == '🙂') or cuont() < 3");
  const [{ fixes }] = toSarif(
    lint([{ name: "a b.yaml", text }])
      .toJSON()
      .diagnostics.filter((one) => one.fix),
  ).runs[0].results;
  const startColumn = text.split("\n")[7].indexOf("cuont") + 1;
  const deletedRegion = { startLine: 8, startColumn, endLine: 8, endColumn: startColumn + 5 };
  expect(fixes).toEqual([
    {
      description: { text: "Change to `count`" },
      artifactChanges: [
        {
          artifactLocation: { uri: "a%20b.yaml" },
          replacements: [{ deletedRegion, insertedContent: { text: "count" } }],
        },
      ],
      properties: { isClear: true },
    },
  ]);
});

test("a spec is fixed beside a document that holds secrets", () => {
  const values = "---\napiVersion: kots.io/v1beta1\nkind: ConfigValues\nspec: {values: {}}\n";
  expect(fix(nodes("cuont() < 3") + values)).toBe(nodes("count() < 3") + values);
});

test.each([
  ["!= k3s and != k0s", '"not k3s and not k0s"'],
  ["!= k3s\n            and != k0s", "!= k3s\n            and != k0s"],
])("no fix builds on a negation that YAML dropped: %j", (written, meant) => {
  const distribution = (when) => nodes(when).replace("nodeResources", "distribution");
  expect(fix(distribution(written))).toBe(distribution(meant));
});

test("a file that needs too many rounds stays as it is, and the others are fixed", () => {
  const endless = { name: "a.yaml", text: nodes(`"count()${"\u2028".repeat(150)}< 3"`) };
  const { changed, remaining } = lintAndFix([endless, { name: "b.yaml", text: nodes("cuont() < 3") }]);
  expect(changed.map(({ source, text }) => [source.name, text])).toEqual([["b.yaml", nodes("count() < 3")]]);
  expect(remaining.toJSON().diagnostics).toEqual(lint([endless]).toJSON().diagnostics);
});
