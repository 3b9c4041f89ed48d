// Three joins as people write them, against the floor of reading every file and parsing the JSON.
import { FLOOR, makeBundle, specOf } from "./bundle.js";
import { CLI, measureProcesses, peakMebibytes, printRatios } from "./measure.js";

// A wrong answer would be quick to get, so it fails the run.
const passOn = (when) => ({ outcomes: [{ pass: { when, message: "Right" } }, { fail: { message: "Wrong" } }] });
const onNode = "let node = .metadata.name; resources('Pod') | count(.spec.nodeName == node) == 25";
const selected = `let d = .; resources('Pod')
  | count(.metadata.namespace == d.metadata.namespace and matchesLabels(d.spec.selector)) == 5`;
const orphans = "resources('Pod') | count(let node = .spec.nodeName; resources('Node') | none(.metadata.name == node))";
const spec = specOf("joins.json", [
  { clusterResource: { kind: "Node", ...passOn(onNode) } },
  { clusterResource: { kind: "Deployment", ...passOn(selected) } },
  { expression: { value: orphans, ...passOn("== 0") } },
]);

const [small, large] = [makeBundle("small", 2000), makeBundle("large", 20_000)];
const commands = {
  "the floor, 20,000 pods": ["-e", FLOOR, large],
  "three joins, 20,000 pods": [CLI, "analyze", spec, "--from", large],
  "three joins, 2,000 pods": [CLI, "analyze", spec, "--from", small],
};
const memory = Object.fromEntries(Object.entries(commands).map(([name, args]) => [name, `${peakMebibytes(args)} MiB`]));
printRatios("Joins", measureProcesses(commands, 3, [0]), memory);
