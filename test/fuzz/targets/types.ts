// The checker, on the types of Kubernetes and through functions that are written in the language.
import assert from "node:assert/strict";
import fc from "fast-check";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { writeJson } from "../../../src/base/values/json.js";
import { BUILT_IN_FUNCTIONS } from "../../../src/eval/functions/index.js";
import { kindOf } from "../../../src/eval/kinds.js";
import { compile } from "../../../src/eval/program.js";
import { typeText } from "../../../src/eval/type-text.js";
import { alternativesOf, declaredField, elementOf, T } from "../../../src/eval/types.js";
import { Schemas } from "../../../src/kubernetes/schemas.js";
import { parse } from "../../../src/parser/parse.js";
import { memoryDocuments } from "../../../src/sources/memory.js";
import { words } from "../../base/values/arbitraries.js";
import { phrase } from "../grammars.js";
import { limits } from "../target.js";

const container = (name, memory) => ({
  name,
  image: "example.com/web:1.2",
  ports: [{ containerPort: 80, protocol: "TCP" }],
  resources: { limits: { memory, cpu: 2 } },
  livenessProbe: { httpGet: { port: name === "a" ? 80 : "http" } },
});
const pod = (name, rest) => ({ apiVersion: "v1", kind: "Pod", metadata: { name, namespace: "a" }, ...rest });
const PODS = [
  pod("bare"),
  pod("web", {
    metadata: { name: "web", namespace: "a", labels: { a: "1.30" }, creationTimestamp: "2025-01-01T00:00:00Z" },
    spec: { hostNetwork: true, priority: 3, containers: [container("a", "1Gi"), container("b", "500m")] },
    status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
  }),
  pod("db", { spec: { containers: [{ name: "c" }] }, status: { phase: "Pending" } }),
];

const SPEC = {
  size: { type: "string", enum: ["small", "large"] },
  amounts: { type: "object", additionalProperties: { "x-kubernetes-int-or-string": true } },
  rows: { type: "array", items: { type: "array", items: { type: "integer" } } },
};
const schema = { type: "object", properties: { spec: { type: "object", properties: SPEC } } };
const CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "queues.example.com" },
  spec: {
    group: "example.com",
    names: { kind: "Queue", plural: "queues" },
    versions: [{ name: "v1", schema: { openAPIV3Schema: schema } }],
  },
};
const QUEUE = {
  apiVersion: "example.com/v1",
  kind: "Queue",
  metadata: { name: "web" },
  spec: { size: "small", amounts: { a: 1, b: "2Gi" }, rows: [[1, 2], []] },
};

const documents = memoryDocuments({ objects: [...PODS, CRD, QUEUE], collectedAt: "2025-06-01T00:00:00Z" });

const own = (name, inputType, parameters, text) => {
  const tree = parse({ name, text }, limits);
  return [name, { name, inputType, parameters, body: () => tree }];
};
const LIBRARY = new Map([
  own("podName", "Pod", [], ".metadata.name"),
  own("same", undefined, [], "."),
  ...["text", "number", "version", "duration", "list", "map", "any"].map((type) =>
    own(`with_${type}`, undefined, [{ name: "given", type }], "if . == null then given else [given, .][0]"),
  ),
]);

const PATHS = `.metadata.name .metadata.labels .metadata.labels.a .metadata.creationTimestamp .spec .spec.priority
  .spec.hostNetwork .spec.containers .spec.containers[*].name .spec.containers[*].ports[*].containerPort
  .spec.containers[0] .spec.containers[0].image .spec.containers[-1].resources.limits .status.phase .status.conditions
  .spec.containers[*].resources.limits.memory .spec.containers[*].livenessProbe.httpGet.port .status['other']`;
const LEAVES = `null true 0 2 1.30 5m 8Gi 90s 80% v1.2.3 'a' 'Ready' '1.30' [] {} [1,'a'] {a:1} now() resources('Pod')
  resource('Pod','a','web') resources('Queue')[0].spec.size resources('Queue')[*].spec.rows resources('Queue')[0].spec.amounts`;
const INNER = ". .name .a .value .ports .metadata .spec.containers .status.phase .resources.limits";
const leaf = fc.constantFrom(...`${PATHS.replaceAll(/(?<=^|\s)\./g, "$.")} ${LEAVES}`.split(/\s+/));

const calls = (argument, perElement) =>
  [...BUILT_IN_FUNCTIONS.values()]
    .filter(({ input, name }) => input && name !== "jsonpath")
    .map(({ name, params = [] }) =>
      fc
        .tuple(...params.map(([, parameter]) => (parameter.perElement ? perElement : argument)))
        .map((args) => `${name}(${args.join(", ")})`),
    );

const anyCall = fc.oneof(
  { weight: 5, arbitrary: fc.oneof(...calls(leaf, fc.oneof(words(INNER), leaf, words("true .!=null [.] {a:.}")))) },
  words("podName same count sum min max sort jsonpath($..name) jsonpath($[*]) jsonpath($.a) jsonpath($[0:1])"),
  phrase`with_${words("text number version duration list map any")}(${leaf})`,
);

/** Each makes a larger expression of `@`. */
const growth = fc.oneof(
  { weight: 6, arbitrary: phrase`(@ | ${anyCall})` },
  { weight: 2, arbitrary: phrase`(@ | map(${anyCall}))` },
  phrase`(@ ${words("?? ?? + + - * / == < in and")} ${leaf})`,
  phrase`(${leaf} ${words("?? + - * /")} @)`,
  phrase`(if ${words("true false $.spec.hostNetwork")} then @ else ${leaf})`,
  phrase`(@)${words("[0] [-1] [*] [*][*] ['a'] .a .name .value [*].name [$.metadata.name] .spec")}`,
  phrase`[@, ${leaf}]`,
  phrase`{a: @, name: ${leaf}}`,
  phrase`(let f(x) = ${words("x [x,.] x??. {a:x} x+.")}; ${leaf} | f(@))`,
  words(`(-@) [@] "\\(@)"`),
  fc.constant("(let x = @; x)"),
);

const options = {
  limits,
  subject: T.object("Pod"),
  kinds: new Schemas({ source: () => documents }),
  ownFunctions: () => LIBRARY,
};

/** A step that does not compile is left out, so that most expressions get far. */
function grown(start, steps) {
  return steps.reduce((text, step) => {
    const larger = step.replace("@", () => text);
    return attempt(() => compile(larger, options)) instanceof KwhenError ? text : larger;
  }, start);
}

/** Null fits any type, as a function that is given null mostly gives null. */
function fits(value, type) {
  if (value === null) return true;
  const kind = kindOf(value);
  const fitsOne = (one) => {
    if (one.isSpelled) return ["number", "version", "duration"].includes(kind);
    if (one.kind !== kind) return false;
    if (kind === "text") return (one.literals ?? one.words)?.includes(value) ?? true;
    if (kind === "number") return (!one.whole || Number.isInteger(Number(value))) && !(Number(value) < one.minimum);
    if (kind === "list") return value.every((item) => fits(item, elementOf(one)));
    const typeOf = (key) => declaredField(one, key) ?? (one.fields && !one.open ? undefined : (one.element ?? T.any));
    return kind !== "map" || Object.entries(value).every(([key, field]) => typeOf(key) && fits(field, typeOf(key)));
  };
  return type.oneOf?.length !== 0 && (alternativesOf(type)?.some(fitsOne) ?? true);
}

export const types = {
  inputs: fc.tuple(leaf, fc.array(growth, { minLength: 1, maxLength: 8 })),
  runs: 400,
  run(start, steps) {
    const text = grown(start, steps);
    const program = compile(text, options);
    const results = PODS.map((input) => attempt(() => program.evaluate(input, {}, documents)));
    const values = results.filter((result) => !(result instanceof KwhenError));
    for (const value of values)
      assert.ok(fits(value, program.type), `${text} gave ${writeJson(value)}, which is no ${typeText(program.type)}`);
    return values.length === PODS.length;
  },
};
