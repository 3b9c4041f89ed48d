import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/index.js";
import { builtInKinds, builtInSchemas, objectMetaSchema } from "../../src/kubernetes/built-in-schemas.js";
import { BUILT_IN_KINDS } from "../../src/kubernetes/known-kinds.js";

const KINDS = builtInKinds().filter(({ group, kind }) =>
  BUILT_IN_KINDS.some((one) => one.group === group && one.kind === kind),
);

/** Each gives a list of the same elements as the list that it is given. */
const CHAINS = [
  (list) => `(${list} | filter(true))`,
  (list) => `(${list} | map(.))`,
  (list) => `(${list} | sort(1))`,
  (list) => `(${list} | unique)`,
  (list) => `(${list} | concat([]))`,
  (list) => `([] + ${list})`,
  (list) => `(${list} ?? [])`,
  (list) => `(if true then [] else ${list})`,
  (list) => `(let all = ${list}; all)`,
  (list) => `([${list}] | flatten)`,
  (list) => `[${list} | first, null]`,
  (list) => `[${list} | find(true)]`,
  (list) => `[${list}[-1]]`,
  (list) => `(${list}[*])`,
  (list) => `(${list} | map({held: .}) | map(.held))`,
  (list) => `(${list} | groupBy('a') | values | flatten)`,
  (list) => `(${list} | groupBy('a') | entries | map(.value) | last)`,
  (list) => `(${list} | jsonpath($[*]))`,
];

/** The fields on a random way down a schema, each with the names beside it and how to get at its elements. */
function walk(schema, choices) {
  const steps = [];
  for (const choice of choices) {
    const properties = { ...schema.properties, ...(steps.length === 0 && { metadata: objectMetaSchema() }) };
    const names = Object.keys(properties).filter((name) => /^[a-z]\w*$/i.test(name));
    if (names.length === 0 || schema["x-kubernetes-preserve-unknown-fields"]) break;
    const name = names[choice % names.length];
    let after = "";
    for (schema = properties[name]; schema.items || schema.additionalProperties?.type;) {
      after += schema.items ? "[0]" : ".anyKey";
      schema = schema.items ?? schema.additionalProperties;
    }
    steps.push({ name, after });
  }
  return steps;
}

const SLIPS = [(name) => `${name}x`, (name) => `${name[0]}${name}`, (name) => `${name.slice(0, -1)}_`];

test("a true path through any chain of functions compiles, and the same with one slip is refused at that slip", () => {
  const naturals = (most) => fc.array(fc.nat(), { minLength: 1, maxLength: most, size: "max" });
  const cases = fc.tuple(fc.constantFrom(...KINDS), naturals(7), naturals(5), fc.nat(), fc.constantFrom(...SLIPS));
  const property = fc.property(cases, ([kind, choices, chains, slipped, misspell]) => {
    const versions = builtInSchemas(kind);
    const steps = walk(versions[slipped % versions.length].schema, choices);
    const write = (nameOf) =>
      steps.reduce(
        (list, step, index) => {
          const chained = index < chains.length ? CHAINS[chains[index] % CHAINS.length](list) : list;
          return `(${chained} | map(.${nameOf(step, index)}${step.after}))`;
        },
        `resources('${[kind.kind, kind.group].filter(Boolean).join(".")}')`,
      );
    compile(write(({ name }) => name));

    const at = slipped % steps.length;
    const wrong = misspell(steps[at].name);
    expect(() => compile(write(({ name }, index) => (index === at ? wrong : name)))).toThrow(
      `has no field \`${wrong}\``,
    );
  });
  fc.assert(property, { numRuns: 2000 });
});
