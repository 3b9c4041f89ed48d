// What `--explain` adds to a run of many rules over all the pods. A report in HTML costs the same.
import path from "node:path";
import { makeBundle } from "./bundle.js";
import { CLI, measureProcesses, printRatios } from "./measure.js";

const rules = path.join(import.meta.dirname, "../examples/cluster-health");
const plain = [CLI, "analyze", rules, "--from", makeBundle("bundle", 5000)];
const commands = { "without it": plain, "with --explain": [...plain, "--explain"] };
printRatios("Explaining examples/cluster-health, on 5,000 pods", measureProcesses(commands, 3));
