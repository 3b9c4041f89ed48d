import { analyzeFleet } from "../../../../src/index.js";
import { memoryDocuments } from "../../../../src/sources/memory.js";
import { specOf } from "../support.js";

/** The files of a bundle whose nodes have these numbers of cores. */
export const bundleFiles = (...cores) => ({
  "cluster-resources/nodes.json": {
    kind: "NodeList",
    items: cores.map((cpu, at) => ({ metadata: { name: `node-${at}` }, status: { capacity: { cpu: String(cpu) } } })),
  },
});

export const sourceOf = (name, files) => ({ name, open: () => memoryDocuments({ files }) });

/** With one, two and three nodes. */
export const SOURCES = [[2], [2, 8], [4, 4, 8]].map((cores) => sourceOf(`has-${cores.length}`, bundleFiles(...cores)));

export const outcomes = (when, message = "Bad", verdict = "fail") => [
  { [verdict]: { when, message } },
  { pass: { message: "Fine" } },
];

export const atLeast = (count, { message, verdict, ...settings } = {}) => ({
  nodeResources: { ...settings, outcomes: outcomes(`count() < ${count}`, message, verdict) },
});

export const compare = (before, after, options, sources = SOURCES) =>
  analyzeFleet(specOf(after), sources, { baseline: specOf(before), ...options });
