// `npm run bench`, or `npm run bench -- eval start`. Each runs in a process of its own, so that none warms up another.
import { execFileSync } from "node:child_process";

const ALL = [
  "eval",
  "template",
  "start",
  "analyze",
  "explain",
  "fleet",
  "joins",
  "lint",
  "validate",
  "chart",
  "patch",
  "serve",
  "editor",
  "steps",
];
const named = process.argv.slice(2);
if (named.some((name) => !ALL.includes(name))) {
  console.error(`The benchmarks are: ${ALL.join(", ")}`);
  process.exit(2);
}
for (const name of named.length > 0 ? named : ALL) {
  execFileSync(process.execPath, [`${import.meta.dirname}/${name}.js`], { stdio: "inherit" });
}
