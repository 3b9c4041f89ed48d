// How the time to validate grows with each size of the job, and how soon the slowest CEL rules are refused.
import assert from "node:assert";
import { validate } from "kwhen";
import { times } from "./measure.js";

const file = (name, ...objects) => ({ name, text: objects.map((one) => JSON.stringify(one, null, 1)).join("\n---\n") });
const mapOf = (count, make) => Object.fromEntries(times(count, (index) => [`f${index}`, make(index)]));
const TEXT = { type: "string", maxLength: 64 };
const withRules = (schema, ...rules) => ({ ...schema, "x-kubernetes-validations": rules.map((rule) => ({ rule })) });

/** With a version for each map of the properties of `spec`. */
function crd(kind, ...specs) {
  const plural = `${kind.toLowerCase()}s`;
  const versions = specs.map((properties, index) => ({
    name: `v${index + 1}`,
    served: true,
    storage: index === 0,
    schema: { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } },
  }));
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com` },
    spec: { group: "example.com", scope: "Namespaced", names: { kind, plural }, versions },
  };
}

const resource = (kind, spec, namespace = "a") => ({
  apiVersion: "example.com/v1",
  kind,
  metadata: { name: "a", namespace },
  spec,
});

const one = (specs, spec) => [file("crd.yaml", crd("A", ...specs)), file("a.yaml", resource("A", spec))];
const many = (count, spec) => [
  file("crd.yaml", crd("A", { a: withRules(TEXT, "self != ''") })),
  file("a.yaml", ...times(count, (index) => resource("A", spec, `n${index}`))),
];

/** Each with its usual size. */
const JOBS = {
  properties: [500, (count) => one([mapOf(count, () => ({ ...TEXT, default: "a" }))], {})],
  versions: [
    5,
    (count) =>
      one(
        times(count, (at) => mapOf(10, () => withRules(TEXT, `self != '${at}'`))),
        {},
      ),
  ],
  rules: [
    50,
    (count) =>
      one(
        [mapOf(count, (at) => withRules(TEXT, `self.matches('a|${at}')`))],
        mapOf(count, () => "a"),
      ),
  ],
  "words of an enum": [600, (count) => one([{ a: { ...TEXT, enum: times(count, String) } }], { a: "1" })],
  "items of a list": [
    2000,
    (count) => {
      const list = { type: "array", maxItems: count, items: TEXT, "x-kubernetes-list-type": "set" };
      return one([{ a: withRules(list, "self == oldSelf", "self.all(x, x != '')") }], { a: times(count, String) });
    },
  ],
  resources: [200, (count) => many(count, { a: "a" })],
  "invalid resources": [100, (count) => many(count, { a: "" })],
  "kinds, in two files each": [
    30,
    (count) =>
      times(count, (at) => [
        { ...file(`crds/${at}.yaml`, crd(`K${at}`, { a: TEXT })), inFolder: true },
        { ...file(`samples/${at}.yaml`, resource(`K${at}`, { a: "a" })), inFolder: true },
      ]).flat(),
  ],
};

function cpuMilliseconds(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

function printGrowth() {
  console.log("\nValidate: CPU time at the usual size and at ten times that, and then the same with `old`");
  for (const [name, [usual, make]] of Object.entries(JOBS)) {
    const sizes = [make(usual), make(10 * usual)];
    validate(sizes[0], { old: sizes[0] });
    const columns = [false, true].flatMap((isUpdate) =>
      sizes.map((files) =>
        cpuMilliseconds(() =>
          assert.equal(validate(files, isUpdate ? { old: files } : {}).valid, isUpdate || !name.startsWith("invalid")),
        ),
      ),
    );
    console.log(`  ${`${usual} ${name}`.padEnd(32)}${columns.map((time) => `${time} ms`.padStart(10)).join("")}`);
  }
}

/** Each gets `self` as the texts of a list. */
const SLOWEST = {
  "1 / (turn - turn)": ["a"],
  "cidr(self[0])": ["2001:db8::/64"],
  "duration(self[0])": ["1h2.5m"],
  "isQuantity(self[0])": ["1.123456789012345678e200"],
  "string(timestamp(turn))": ["a"],
  "timestamp(turn).getHours(self[turn])": Intl.supportedValuesOf("timeZone").slice(0, 100),
  "self[0] == 'a'": ["😀".repeat(1000)],
  "isIP(self[0])": ["\n".repeat(1000)],
};

/** Each default may take a whole object's cost, so only the steps end a run with many. */
function printRefusals(limits) {
  console.log("\nValidate: CPU time until a loop of this is refused for its steps");
  const turns = JSON.stringify(times(100, (index) => index));
  for (const [part, texts] of Object.entries(SLOWEST)) {
    const rule = `${turns}.all(round, ${turns}.all(turn, round > 80 || dyn(${part}) != null || true))`;
    const list = withRules({ type: "array", items: { type: "string" }, default: texts }, rule);
    const files = [
      file(
        "crd.yaml",
        crd(
          "A",
          mapOf(300, () => list),
        ),
      ),
    ];
    const time = cpuMilliseconds(() => assert.throws(() => validate(files, { limits }), { code: "limit" }));
    console.log(`  ${part.padEnd(42)}${`${time} ms`.padStart(10)}`);
  }
}

printGrowth();
printRefusals({});
