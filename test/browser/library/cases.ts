// Cases for `answer.js`. The `source` of each is named from the top of a folder of its own.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { listFiles, readFileSource } from "../../../src/sources/node/inputs.js";

const SHARED = "../shared";
const SAMPLE_SIZES = { library: 100, command: 10 };

const read = (name) => listFiles(name, /./).map((file) => readFileSource(file));
const isRules = ({ name }) => /\.(?:ya?ml|json)$/.test(name);
const within = (files, top) => files.filter(({ name }) => top === "." || `${name}/`.startsWith(`${top}/`));

function sourceOf(files, top) {
  return within(files, top).map(({ name, text }) => ({ name: path.relative(path.dirname(top), name), text }));
}

export function exampleCases() {
  const files = read("examples");
  const example = (command, names, from, options) => ({
    command,
    inputs: names.split(" ").flatMap((name) => within(files, `examples/${name}`)),
    source: from && sourceOf(files, `examples/${from}`),
    options,
  });
  const tests = files.filter(({ name }) => name.endsWith(".test.yaml"));
  return {
    analyze: [
      example("analyze", "first-check/preflight.yaml own-checks/checks.yaml", "first-check/bundle", { explain: true }),
      example("analyze", "own-library", "first-check/bundle"),
      example("analyze", "kots-release/release", "first-check/bundle"),
      example("analyze", "cluster-health/spec.yaml cluster-health/library", "cluster-health/tests/healthy"),
    ],
    validate: [example("validate", "crd-validation/crd.yaml crd-validation/mistakes.yaml expressions/deployment.yaml")],
    patch: [example("patch", "patch-preview/class.yaml patch-preview/cluster.yaml patch-preview/templates.yaml")],
    chart: [example("chart", "chart-versions/proxies.yaml chart-versions/clusters.yaml")],
    requirements: [example("requirements", "operator-requirements/csv.yaml", "operator-requirements/cluster")],
    lint: ["lint", "fix"].map((command) => example(command, "first-check/preflight.yaml patch-preview crd-validation")),
    service: [example("service", "first-check/preflight.yaml")],
    test: tests.map((test) => ({ command: "test", inputs: [test], options: { files } })),
  };
}

const FLAGS = Object.fromEntries(
  ["from", "old", "library", "var", "set", "namespace", "module", "subresource", "kubernetes-version"].map((name) => [
    name,
    { type: "string" },
  ]),
);

/** Its command, with its files and source. A line of shell has no meaning in a browser, so its files are linted and fixed. */
function toCase({ args, shell, files: written = {}, ...rest }) {
  if (!args && !shell) return { ...rest, command: "template" in rest ? "template" : "expression" };
  const own = Object.entries(written).map(([name, content]) => ({
    name,
    text: typeof content === "string" ? content : JSON.stringify(content, null, 2),
  }));
  if (shell) return { id: rest.id, command: "fix", inputs: own.filter(isRules) };
  const named = args.filter((arg) => arg.startsWith("public/")).flatMap((arg) => read(path.join(SHARED, arg)));
  const files = [...own, ...named.map(({ name, text }) => ({ name: path.relative(SHARED, name), text }))];
  const { values, positionals } = parseArgs({ args, options: FLAGS, strict: false });
  const [command, ...operands] = positionals;
  const inputsOf = (names) => names.flatMap((name) => within(files, name)).filter(isRules);
  return {
    id: rest.id,
    command,
    inputs: inputsOf([...operands, values.module, values.library].filter(Boolean)),
    source: values.from && sourceOf(files, values.from),
    options: { old: values.old && inputsOf([values.old]) },
  };
}

/** By suite, a function that gives a seeded sample. None where the conformance cases are not beside the project. */
export function conformanceSamples() {
  const top = path.join(SHARED, "conformance");
  const suites = fs.existsSync(top) ? fs.readdirSync(top, { withFileTypes: true }) : [];
  const sample = (suite) => {
    const lines = listFiles(path.join(top, suite), /\.jsonl$/).flatMap((file) => readFileSource(file).text.split("\n"));
    const all = lines.filter(Boolean).map((line) => JSON.parse(line));
    const usable = all.filter(
      ({ shell, files = {} }) => !shell || Object.keys(files).some((name) => isRules({ name })),
    );
    const length = Math.min(usable.length, SAMPLE_SIZES[all[0].args || all[0].shell ? "command" : "library"]);
    const [chosen] = fc.sample(fc.shuffledSubarray(usable, { minLength: length, maxLength: length }), 1);
    return chosen.map(toCase);
  };
  return suites.filter((entry) => entry.isDirectory()).map(({ name }) => [name, () => sample(name)]);
}
