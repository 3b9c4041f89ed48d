// Fails when an import points against the layers that docs/architecture.md describes, or closes a circle.
import fs from "node:fs";
import path from "node:path";

/** A folder may import from itself, from those before it in its row, and from the rows above. */
const ROWS = [
  ["base"],
  ["lexer", "parser", "eval"],
  ["dialects"],
  ["kubernetes"],
  ["sources"],
  ["rules"],
  ["tools"],
  ["authoring"],
  ["report", "repl", "cli"],
  ["browser"],
];
const ORDER = ROWS.flat();
/** No other tool imports another. Cluster API checks its variables and templates with the API server's own code. */
const TOOL_IMPORTS = { clusterapi: ["crd"] };

/** Only these files may use Node, so that the rest runs in a browser too. A folder stands for all that is in it. */
const EDGES = [
  "cli/",
  "sources/node/",
  "sources/cluster/auth-provider.ts",
  "sources/cluster/client.ts",
  "sources/cluster/connect.ts",
  "sources/cluster/credentials.ts",
  "sources/cluster/kubeconfig.ts",
  "sources/cluster/plugin.ts",
  "sources/cluster/proxy.ts",
  "tools/clusterapi/serve/",
  "tools/troubleshoot/collect/archive.ts",
  "authoring/testing/on-disk.ts",
];

/** Each library sits behind one folder. */
const LIBRARY_HOMES = {
  chevrotain: ["lexer/", "parser/", "dialects/cel/"],
  "js-yaml": ["base/yaml/"],
  yaml: ["base/yaml/"],
  re2js: ["base/values/"],
  semver: ["base/values/"],
  "damerau-levenshtein": ["base/diagnostics/"],
  "@noble": ["dialects/template/", "sources/collected-record.ts"],
  pako: ["sources/archive/"],
  "p-limit": ["sources/cluster/", "cli/threads/"],
  commander: ["cli/"],
};

const isIn = (file, places) => places.some((place) => file.startsWith(place));

function faultOfPackage(file, name) {
  if (name.startsWith("node:")) return isIn(file, EDGES) ? undefined : "uses Node outside the edge files";
  const homes = LIBRARY_HOMES[name.split("/")[0]];
  return homes && !isIn(file, homes) ? "uses another folder's library" : undefined;
}

function faultOfFile(file, target) {
  const [[folder, tool], [otherFolder, otherTool]] = [file.split("/"), target.split("/")];
  // The package's entry points stand above all folders.
  if (!tool) return undefined;
  if (!ORDER.includes(folder)) return "is in a folder that has no row";
  if (!otherTool || ORDER.indexOf(otherFolder) > ORDER.indexOf(folder)) return "points against the layers";
  const isOtherTool = folder === "tools" && otherFolder === "tools" && tool !== otherTool;
  return isOtherTool && !TOOL_IMPORTS[tool]?.includes(otherTool) ? "ties one tool to another" : undefined;
}

/** One circle for each import that closes any. Imports of types count too. */
function findCircles(importsOf) {
  const circles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) return void circles.push([...trail.slice(trail.indexOf(file)), file]);
    if (done.has(file)) return;
    for (const target of importsOf.get(file) ?? []) visit(target, [...trail, file]);
    done.add(file);
  };
  for (const file of importsOf.keys()) visit(file, []);
  return circles;
}

const root = process.argv[2] ?? "src";
const faults = [];
const importsOf = new Map();
for (const entry of fs.readdirSync(root, { recursive: true }).sort()) {
  if (!entry.endsWith(".ts")) continue;
  const file = entry.split(path.sep).join("/");
  const text = fs.readFileSync(path.join(root, entry), "utf8");
  importsOf.set(file, new Set());
  for (const [, fixed, dynamic] of text.matchAll(/^(?:import|export) [^;"]*?from "(.+?)"|import\("(.+?)"\)/gm)) {
    const name = fixed ?? dynamic;
    const target = name.startsWith(".") && path.posix.join(path.posix.dirname(file), name).replace(/\.js$/, ".ts");
    if (target) importsOf.get(file).add(target);
    const fault = target ? faultOfFile(file, target) : faultOfPackage(file, name);
    if (fault) faults.push(`${file}: importing ${name} ${fault}`);
  }
  if (/\b(?:Buffer|process)\.\w/.test(text) && !isIn(file, EDGES)) faults.push(`${file}: uses a global of Node's`);
}
for (const circle of findCircles(importsOf)) faults.push(`a circle: ${circle.join(" → ")}`);

for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
