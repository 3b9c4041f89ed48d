// Whatever stands in any one place of a good input, the answer is a result or a `KwhenError`.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { emitProxies } from "../../../src/tools/clusterapi/chart/emit.js";
import { resolveCharts } from "../../../src/tools/clusterapi/chart/index.js";
import { attempt } from "../../../src/base/diagnostics/error.js";
import { previewPatches } from "../../../src/tools/clusterapi/patch/index.js";
import { formatReleases } from "../../../src/report/chart.js";
import { formatPatches } from "../../../src/report/patch.js";
import { noPaint } from "../../../src/report/terminal.js";
import { parseDocuments } from "../../../src/base/yaml/parse.js";
import { ROOT } from "../../support/cli.js";

const JUNK = [
  undefined,
  null,
  "",
  "text",
  "{{",
  0,
  1.5,
  true,
  [],
  [null],
  ["text"],
  {},
  JSON.parse('{"__proto__": 1}'),
];

function places(value, steps = []) {
  const children = typeof value === "object" && value ? Object.keys(value) : [];
  return children.flatMap((key) => [[...steps, key], ...places(value[key], [...steps, key])]);
}

function show(result, format) {
  return JSON.stringify(result) + format(result, true, noPaint);
}

const patch = (sources) => show(previewPatches(sources, { diff: true, explain: true }), formatPatches);
const chart = (sources) =>
  show(resolveCharts(sources, { explain: true }), formatReleases) + emitProxies(sources).proxies.length;

test.each([
  [["patch-preview/class", "patch-preview/cluster", "patch-preview/templates"], patch],
  [["patch-serve/class", "patch-serve/cluster", "patch-serve/patchset", "patch-preview/templates"], patch],
  [["chart-versions/proxies", "chart-versions/clusters"], chart],
])("%s", (files, run) => {
  const good = files.flatMap(
    (name) =>
      parseDocuments({ name, text: fs.readFileSync(path.join(ROOT, `examples/${name}.yaml`), "utf8") }).documents,
  );
  const runOn = (documents) => run([{ name: "input.json", text: JSON.stringify(documents) }]);
  expect(runOn(good)).not.toContain('"error"');
  fc.assert(
    fc.property(fc.constantFrom(...places(good)), fc.constantFrom(...JUNK), (steps, junk) => {
      const documents = structuredClone(good);
      steps.slice(0, -1).reduce((parent, key) => parent[key], documents)[steps.at(-1)] = junk;
      expect(() => attempt(() => runOn(documents))).not.toThrow();
    }),
  );
});
