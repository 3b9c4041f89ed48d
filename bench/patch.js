// How the time of `kwhen patch` grows with the fleet: 1,000 Clusters against 100, of one class.
import assert from "node:assert";
import fs from "node:fs";
import { comparePatches, previewPatches } from "kwhen";
import { measureCalls, printRatios, times } from "./measure.js";

const example = (name) => ({
  name,
  text: fs.readFileSync(`${import.meta.dirname}/../examples/patch-preview/${name}`, "utf8"),
});
const [clusterClass, templates, cluster] = ["class.yaml", "templates.yaml", "cluster.yaml"].map(example);
const oldClass = { name: "old.yaml", text: clusterClass.text.replace("}}.example.com", "}}.example.org") };
const TARGETS = 4;

const fleetOf = (count) => [
  clusterClass,
  templates,
  ...times(count, (index) => ({ name: `edge-${index}.yaml`, text: cluster.text.replace("shop", `edge-${index}`) })),
];

function previewing(count) {
  const sources = fleetOf(count);
  return () => assert.equal(previewPatches(sources).items.length, count * TARGETS);
}

function comparing(count) {
  const sources = fleetOf(count);
  return () => assert.equal(comparePatches(sources, [oldClass]).machines.length, count);
}

for (const [title, work] of Object.entries({
  "Patching Clusters": previewing,
  "Patching against a baseline": comparing,
})) {
  printRatios(title, measureCalls({ "100 Clusters": work(100), "1,000 Clusters": work(1000) }, 5));
}
