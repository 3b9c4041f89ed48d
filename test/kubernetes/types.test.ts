import { describe, expect, test } from "vitest";
import { compile, defineFunction, memoryDocuments, P, T, withDocuments } from "../../src/index.js";
import { asJson } from "../eval/support.js";
import { fixed } from "../rules/support.js";

const QUEUE_SPEC = {
  paused: { type: "boolean" },
  mode: { type: "string", enum: ["fifo", "lifo"] },
  size: { "x-kubernetes-int-or-string": true, pattern: "^([0-9]+)(([KMGTPE]i)|[numkMGTPE])?$" },
  extra: { type: "object", "x-kubernetes-preserve-unknown-fields": true, properties: { known: { type: "string" } } },
};
const version = (name, properties) => ({
  name,
  schema: { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } },
});
const object = (apiVersion, kind, rest) => ({ apiVersion, kind, metadata: { name: "a", namespace: "shop" }, ...rest });
const container = { name: "web", resources: { limits: { memory: "8Gi", cpu: 2 } } };
const documents = memoryDocuments({
  objects: [
    object("v1", "Pod", { spec: { tomorrow: { on: true }, containers: [container] }, status: { phase: "Paused" } }),
    object("apps/v1", "Deployment", { spec: { replicas: 2 } }),
    object("v1", "Node", { status: { conditions: [{ type: "Readi", status: "True" }] } }),
    object("example.com/v1", "Queue", { spec: { size: "1Ki" } }),
    object("example.com/v1", "Topic", { spec: {} }),
    object("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
      spec: {
        group: "example.com",
        names: { kind: "Queue", plural: "queues" },
        versions: [version("v1", QUEUE_SPEC), version("v1beta1", { former: { type: "string" } })],
      },
    }),
  ],
});

const run = (text, options) => asJson(compile(text, { documents, ...options }).evaluate(null, {}, documents));
const refusal = (text, options) => {
  try {
    compile(text, options ?? { documents });
  } catch (error) {
    return error;
  }
  throw new Error(`${text} compiles`);
};
const ofPods = (test) => `resources('Pod') | count(${test})`;

describe("a slip is refused, and its fix mends it", () => {
  test.each([
    [ofPods(".spec.hostNetwrok"), "hostNetwrok", "hostNetwork"],
    [ofPods(".spec.affinity.nodeAfinity != null"), "nodeAfinity", "nodeAffinity"],
    [ofPods(".status.phase == 'failed'"), "failed", "Failed"],
    [ofPods("'failed' != .status.phase"), "failed", "Failed"],
    [ofPods(".status.phase in ['Pending', 'Runing']"), "Runing", "Running"],
    [ofPods("(.status.phase ?? 'None') == 'Runing'"), "Runing", "Running"],
    [ofPods(".status.conditions | any(.status == 'true')"), "true", "True"],
    [ofPods(".status.conditions | any(.type == 'Redy')"), "Redy", "Ready"],
    [ofPods(".spec.containers.length > 1"), "length", "length()"],
    [ofPods(".spec.containers | (length > 1)"), "length", "length()"],
    [ofPods("spec.hostPID or statuz != null"), "statuz", "status"],
    [ofPods("'hostPid' in .spec"), "hostPid", "hostPID"],
    [ofPods("(.spec.containers[0].image | image).tagg == 'a'"), "tagg", "tag"],
    [ofPods("(.metadata.name | captures('(?P<tier>.)')).teir == 'a'"), "teir", "tier"],
    [ofPods("jsonpath($.spec.containers[?(@.imgae == 'a')]) != []"), "imgae", "image"],
    ["resources('Pod')[*].status.phase | contains('failed')", "failed", "Failed"],
    ["resources('Pod') | map({s: .spec}) | map(.ss)", "ss)", "s)"],
    ["let kind = 'po'; resources(kind) | concat([]) | unique | last | .spec.hostPid", "hostPid", "hostPID"],
    ["resources('Pod') | groupBy(.spec.nodeName) | entries | map(.value[0].spce)", "spce", "spec"],
    ["resources('Node') | count(condition('MemoryPresure'))", "MemoryPresure", "MemoryPressure"],
    ["resources('deploy') | map(.spec.containers)", "containers", "template.spec.containers"],
    ["resources('Queue') | count(.spec.pasued)", "pasued", "paused"],
    ["resources('queues') | count(.spec.mode == 'FIFO')", "FIFO", "fifo"],
    ["resources('Queue') | map(.metadata.nmae)", "nmae", "name"],
    ["resources('Topic') | map(.metadata.lables)", "lables", "labels"],
  ])("%s", (text, written, meant) => {
    // As in a rule file, where the text is in quotes that can take any edit.
    const file = { name: "rule", text };
    const source = { ...file, origin: (start, end) => ({ source: file, start, end }) };
    source.outerEdit = ({ span, text: inserted }) => ({ span: { ...span, source: file }, text: inserted });
    const mended = text.replace(written, meant);
    expect(fixed(text, refusal(source))).toBe(mended);
    expect(() => compile(mended, { documents })).not.toThrow();
  });

  test.each([
    [ofPods(".spec.securityContext.privileged"), "a Pod has it at `.spec.containers[*].securityContext.privileged`"],
    [ofPods(".status.nodeName == 'a'"), "a Pod has it at `.spec.nodeName`"],
    [ofPods(".spec.zzz"), "write `['zzz']`"],
    [ofPods(".status.phase == 'CrashLoopBackOff'"), "it is one of: Failed, Pending, Running, Succeeded, Unknown"],
    [ofPods(".spec.containers == 'web'"), "`any(...)`"],
    [ofPods(".spec.hostPID == 'true'"), "without quotes"],
    [ofPods(".spec.nodeName == true"), "text goes in quotes"],
    [ofPods(".spec.priority == 'high'"), "write a number"],
    [ofPods(".spec.containers[0].resources.limits.memory == 'lots'"), "a quantity"],
    [ofPods("'web' in .spec.containers"), "one of its fields"],
    [ofPods(".spec.containers.name == 'a'"), "`[*].name`"],
    [ofPods(".spec.nodeName"), "compare it"],
  ])("%s", (text, hint) => expect(refusal(text).hint).toContain(hint));

  test.each([
    ofPods(".spec.containers | startsWith('a')"),
    ofPods(".spec.containers[0].resources.limits.memory.amount > 1"),
    ofPods(".spec[0] != null"),
    ofPods(".spec.containers * 2 > 1"),
    ofPods(".spec.containers | any(matchesLabels('a'))"),
    "resources('ConfigMap') | count(condition('Ready'))",
    "false and resources('Pod') | any(.spce != null)",
    "let bad = ['failed']; resources('Pod') | count(.status.phase in bad)",
  ])("%s", (text) => expect(refusal(text).span).toBeDefined());
});

describe("what is real is never refused", () => {
  test.each([
    [ofPods(".spec.tomorrow.on"), 1],
    [ofPods(".status.phase == 'Paused'"), 1],
    ["resources('Node') | count(condition('Readi'))", 1],
  ])("%s, if the source has it", (text, value) => {
    expect(run(text)).toBe(value);
    expect(refusal(text, {}).code).toMatch(/^unknown-/);
  });

  test.each([
    [ofPods(".spec['nextYear'].on"), 0],
    [ofPods(".status['phase'] == 'Odd'"), 0],
    [ofPods("jsonpath($.spec['nextYear']) == null"), 1],
    [ofPods("(.metadata.labels ?? {}).anything == 'a'"), 0],
    [ofPods(".spec.hostPID in [true, 'true']"), 0],
    [ofPods("(.status.phase ?? 'None') == 'None'"), 0],
    [ofPods(".spec.nodeName == null and .spec.containers != []"), 1],
    [ofPods("condition('SomebodyElses')"), 0],
    ["(resources('Pod') + resources('deploy')) | map(.spec.replicas ?? .spec.nodeName)", [null, 2]],
    ["resources('Queue') | map([.spec.former, .spec.extra.any.thing])", [[null, null]]],
    ["resources('Topic') | map(.spec.whatever)", [null]],
    ["[{name: 'app'}] | none(.privileged)", true],
    ["[] | all(> 1 and .a)", true],
  ])("%s", (text, value) => expect(run(text)).toEqual(value));

  test("a source that must be loaded first is asked again", async () => {
    let isLoaded = false;
    const late = Object.create(documents, {
      misses: { value: 0, writable: true },
      load: { value: async () => ([isLoaded, late.misses] = [true, 0]) },
      collection: {
        value(...question) {
          if (isLoaded) return documents.collection(...question);
          late.misses++;
          throw Object.assign(refusal("("), { code: "not-loaded" });
        },
      },
    });
    const program = await withDocuments(late, () => compile(ofPods(".spec.tomorrow.on"), { documents: late }));
    expect([isLoaded, program.evaluate(null, {}, late)]).toEqual([true, 1]);
  });
});

test.each([
  ["memory == '8192Mi'", true],
  ["memory != '8192Mi'", false],
  ["memory in ['1Gi', '8192Mi']", true],
  ["memory == '8G'", false],
  ["cpu == '2000m'", true],
  ["memory == $.x", false],
])("a quantity equals a text by amount: %s", (test, holds) => {
  expect(run(`resources('Pod')[0].spec.containers[0].resources.limits | (.${test})`)).toBe(holds);
});

test("a CRD's quantity is known by its pattern", () =>
  expect(run("resources('Queue')[0].spec.size == '1024'")).toBe(true));

test("a host's function says how types flow through it", () => {
  const second = defineFunction({
    name: "second",
    doc: "",
    input: P.list,
    returns: (list) => list.element,
    run: (list) => list[1],
  });
  expect(refusal("(.spec.containers | second).imgae", { subject: T.object("po"), functions: [second] }).hint).toContain(
    "image",
  );
});
