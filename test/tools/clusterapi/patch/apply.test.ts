import { describe, expect, test } from "vitest";
import { previewPatches } from "../../../../src/tools/clusterapi/patch/index.js";
import { writeJson } from "../../../../src/base/values/json.js";
import { failure } from "../../../support/errors.js";
import {
  add,
  ALL_MACHINES,
  AT,
  BASE,
  codes,
  documents,
  patch,
  preview,
  selector,
  site,
  specs,
  toSources,
} from "./support.js";

const concat = (path, source) => ({ op: "concat", path: `${AT}/${path}`, ...source });
const literal = (path, value) => ({ op: "add", path: `${AT}/${path}`, value });

describe("a value", () => {
  const values = {
    text: "yes",
    count: 1_000_000,
    list: ["b", "c"],
    deep: { items: [{ name: "x" }] },
    unset: undefined,
  };

  test.each([
    [{ variable: "text" }, "yes"],
    [{ variable: "deep.items[0].name" }, "x"],
    [{ variable: "builtin.cluster.name" }, "shop"],
    [{ template: "{{ .text }}" }, true],
    [{ template: "n{{ .count }}" }, "n1e+06"],
    [{ template: "{{ .unset }}" }, "<no value>"],
    [{ template: "{{ if .unset }}1{{ end }}" }, null],
    [{ template: "a: {{ .list }}" }, { a: ["b c"] }],
    [{ template: " {{ .list }}\n" }, ["b", "c"]],
    [{ template: "{{ $list := .list }}" }, null],
    [{ template: '{{ set .deep "items" 1 }}' }, { items: 1 }],
    [{ template: "{{ keys .builtin }}" }, ["cluster"]],
    [{ expression: "text" }, "yes"],
    [{ expression: "unset" }, null],
    [{ expression: "[v1.30, 90s, 1Ki, .kind]" }, ["v1.30", "1m30s", 1024, "SiteTemplate"]],
    [{ expression: ".spec.template.metadata.labels['cluster.x-k8s.io/cluster-name']" }, "shop"],
  ])("from %j", (valueFrom, value) => expect(site([add("got", valueFrom)], values).got).toEqual(value));

  test.each([
    [{ variable: "unset" }, "the variable unset is not set"],
    [{ variable: "deep.other.name" }, "deep.other is not set"],
    [{ variable: "list[2]" }, "list has 2 elements, and none at 2"],
    [{ variable: "list[-1]" }, "cannot be a step"],
    [{ variable: "text[0]" }, "text is no list"],
    [{ variable: "builtin.controlPlane.name" }, "builtin.controlPlane is not set"],
    [{ template: "{{ gt .count 1 }}" }, "float64"],
    [{ template: "a: b: c" }, `output is refused, at "a: b: c"`],
    [{ expression: "unset > 1" }, "null"],
  ])("from %j fails", (valueFrom, message) =>
    expect(failure(() => site([add("got", valueFrom)], values)).message).toContain(message),
  );

  test("keeps all the digits of a large integer", () => {
    const [{ name, text }] = toSources(
      documents({ patches: [patch([add("got", { variable: "id" })])], values: { id: "ID" } }),
    );
    const result = previewPatches([{ name, text: text.replace('"ID"', "9007199254740993") }]);
    expect(writeJson(result.toJSON())).toContain('"got":9007199254740993');
  });
});

describe("operations", () => {
  test.each([
    [
      "replace and remove",
      [
        { op: "replace", path: `${AT}/size`, value: false },
        { op: "remove", path: `${AT}/tags/a` },
      ],
      { size: false, tags: {} },
    ],
    ["both ends of a list", [literal("words/-", "z"), literal("words/0", "0")], { words: ["0", "a", "z"] }],
    ["concat", [concat("words", { value: ["a", ["b"]] })], { words: ["a", "a", ["b"]] }],
    [
      "concat makes a list",
      [concat("new", { value: [] }), concat("nothing", { value: [1] })],
      { new: [], nothing: [1] },
    ],
    ["concat of nothing", [concat("words", { valueFrom: { template: "{{ range list }}- x{{ end }}" } })], {}],
    [
      "a list is spread",
      [literal("words/-", ["b", "c"]), literal("empty/-", [{ a: 1 }])],
      { words: ["a", "b", "c"], empty: [{ a: 1 }] },
    ],
    [
      "a list nests",
      [literal("pairs/-", ["c"]), literal("empty/-", ["d"]), literal("words/0", ["e"])],
      { pairs: [["a", "b"], ["c"]], empty: [["d"]], words: [["e"], "a"] },
    ],
    [
      "nothing and null",
      [add("words/-", { template: "# none\n" }), add("words/-", { template: "null" })],
      { words: ["a", null] },
    ],
    [
      "the current value",
      [
        literal("words/-", "b"),
        add("words", { template: "{{ reverse .builtin.currentValue }}" }),
        add("size", { expression: "builtin.currentValue + 1" }),
      ],
      { words: ["b", "a"], size: 2 },
    ],
    ["no current value", [add("new", { template: "[{{ toJson .builtin.currentValue }}]" })], { new: [null] }],
    [
      "a value taken from the template",
      [literal("words/-", "b"), add("old", { expression: ".spec.template.spec.words" }), literal("words/-", "c")],
      { old: ["a", "b"], words: ["a", "b", "c"] },
    ],
  ])("%s", (_, operations, changed) => expect(site(operations)).toEqual({ ...BASE, ...changed }));

  test.each([
    [concat("size", { value: [] }), "names a number"],
    [concat("words", { value: "b" }), "must be a list"],
    [concat("words/-", { value: [] }), "a place in one"],
    [concat("a/b", { value: [] }), 'has no "a"'],
  ])("%j fails", (operation, message) => expect(failure(() => site([operation])).message).toContain(message));

  test("a failure names the patch, its place, the target and the first missing segment, and leaves no items", () => {
    const input = { patches: [patch([literal("tgas/a/b", 1)])] };
    expect(failure(() => specs(input))).toMatchObject({
      message: `the patch "p" fails on infrastructureCluster: add ${AT}/tgas/a/b: ${AT} has no "tgas"`,
      at: `"${AT}/tgas/a/b"`,
      hint: "did you mean `tags`?",
    });
    expect(preview(input, { target: "controlPlane" }).toJSON()).toMatchObject({
      items: [],
      diagnostics: [{ file: "input.yaml", severity: "error" }],
    });
  });
});

describe("conditions", () => {
  test.each([
    [{ enabledIf: " yes\n" }, true],
    [{ enabledIf: '"true"' }, false],
    [{ enabledIf: "1" }, false],
    [{ enabledIf: "{{ .unset }}" }, false],
    [{ when: "builtin.cluster.topology.version 1.31 - 1.33" }, true],
    [{ when: false }, false],
    [{ enabledIf: "true", when: "unset" }, false],
    [{ enabledIf: "false", when: "true" }, false],
    [{ definition: { when: ".spec.template.spec.size > 1" } }, false],
  ])("%j", (more, applies) => expect("got" in site([literal("got", 1)], { unset: undefined }, more)).toBe(applies));
});

describe("with_items", () => {
  const values = {
    list: ["u", "v"],
    disks: [{ name: "d", size: 1 }, { size: 2 }],
    size: 9,
    "odd-name": ["z"],
    unset: undefined,
  };
  const say = (template, more) => add("empty/-", { template }, more);

  test.each([
    [
      "on an operation",
      [say("{{ .index }}{{ .item }}", { with_items: "{{ .list }}" }), say("end")],
      {},
      ["0u", "1v", "end"],
    ],
    [
      "on a definition",
      [say("a{{ .item }}"), say("b{{ .item }}")],
      { definition: { with_items: "list" } },
      ["au", "bu", "av", "bv"],
    ],
    [
      "nested",
      [say("{{ .item }}{{ .name | default 0 }}", { with_items: "list" })],
      { with_items: "disks" },
      ["ud", "vd", "u0", "v0"],
    ],
    ["a variable wins over a field", [say("s{{ .size }}{{ .item.size }}")], { with_items: "disks" }, ["s91", "s92"]],
    ["as a variable", [add("empty/-", { variable: "item.size" })], { with_items: "disks" }, [1, 2]],
    [
      "with a condition",
      [add("empty/-", { expression: "item" })],
      { with_items: "list + ['z']", when: "index != 1" },
      ["u", "z"],
    ],
    ["a name with a hyphen", [say("{{ .item }}")], { with_items: "odd-name" }, ["z"]],
    [
      "unset",
      ["unset", "{{ .unset.below }}", "odd-name.below"].map((items) => say("a", { with_items: items })),
      {},
      [],
    ],
  ])("%s", (_, operations, more, list) => expect(site(operations, values, more).empty).toEqual(list));

  test("may be an unquoted template", () => {
    const [{ name, text }] = toSources(
      documents({ patches: [patch([say("i{{ .item }}")], { with_items: "ITEMS" })], values }),
    );
    expect(
      previewPatches([{ name, text: text.replace('"ITEMS"', "{{ .list }}") }]).items[0].spec.template.spec.empty,
    ).toEqual(["iu", "iv"]);
  });

  test("needs a list, and a failure says for which item", () => {
    expect(failure(() => site([say("a")], values, { with_items: "disks[0]" }))).toMatchObject({
      code: "type",
      at: '"disks[0]"',
    });
    expect(
      failure(() => site([add("got", { variable: "item.name" })], values, { with_items: "disks" })).message,
    ).toContain("for the item at 1");
  });

  test.each([
    ["a value that doubles", { op: "concat", path: `${AT}/words`, valueFrom: { expression: "builtin.currentValue" } }],
    ["loops in loops", say("a", { with_items: "many", when: false })],
  ])("%s runs into a limit", (_, operation) => {
    const input = { patches: [patch([operation], { with_items: "many" })], values: { many: Array(100).fill(1) } };
    expect(failure(() => specs(input, { limits: { steps: 100_000 } })).code).toBe("limit");
  });
});

describe("a selector", () => {
  const deployments = (...names) => selector("BootTemplate", { machineDeploymentClass: { names } });

  test.each([
    [deployments("small-x86", "small*"), ["machineDeployment/a/bootstrap"]],
    [deployments("*arm"), ["machineDeployment/b/bootstrap"]],
    [
      selector("BootTemplate", { controlPlane: false, machinePoolClass: { names: ["*"] } }),
      ["machinePool/c/bootstrap"],
    ],
    [
      ALL_MACHINES,
      [
        "controlPlane/machineInfrastructure",
        "machineDeployment/a/infrastructure",
        "machineDeployment/b/infrastructure",
        "machinePool/c/infrastructure",
      ],
    ],
  ])("%j", (chosen, targets) => {
    const { steps } = preview({ patches: [patch([literal("got", 1)], { selector: chosen })] });
    expect(steps.filter(({ outcome }) => outcome === "applied").map(({ target }) => target)).toEqual(targets);
  });
});

describe("the notice of an extension", () => {
  test.each([
    [concat("words", { value: [] }), "`op: concat`"],
    [{ ...literal("got", 1), when: false }, "`when`"],
    [{ ...literal("got", 1), with_items: "[]" }, "`with_items`"],
    [add("got", { expression: "1" }), "`valueFrom.expression`"],
    [add("size", { variable: "builtin.currentValue" }), "`builtin.currentValue`"],
    [add("got", { template: "{{ list 1 }}" }), "one action"],
    [literal("words/-", ["b"]), "a list added"],
    [add("words/-", { template: " " }), "renders nothing"],
  ])("%j", (operation, feature) => {
    expect(preview({ patches: [patch([operation])] }).diagnostics).toMatchObject([
      {
        code: "needs-extension",
        message: expect.stringContaining(feature),
        hint: expect.stringContaining("kwhen serve"),
      },
    ]);
  });

  test("is not given for what Cluster API does too", () => {
    expect(
      codes(
        preview({ patches: [patch([literal("pairs/-", ["c"]), add("got", { template: "{{ list 1 | toJson }}" })])] }),
      ),
    ).toEqual([]);
  });
});
