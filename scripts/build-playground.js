// Bundles playground/ into dist/playground. scripts/build.js calls it.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const OUTPUT = "dist/playground";

/** A file goes by its own name, and the YAML and JSON files of a folder by their paths from it. */
function filesAt(place) {
  const isFolder = fs.statSync(place).isDirectory();
  const names = isFolder ? fs.readdirSync(place, { recursive: true }).sort() : [path.basename(place)];
  const read = (name) => fs.readFileSync(isFolder ? path.join(place, name) : place, "utf8").replaceAll("\r", "");
  return names
    .filter((name) => /\.(?:yaml|json)$/.test(name))
    .map((name) => ({ name: name.replaceAll(path.sep, "/"), text: read(name) }));
}

/** `import("example:FOLDER/A,B")` gives the files at A and B in examples/FOLDER. */
const examples = {
  name: "examples",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^example:/ }, ({ path: name }) => ({ path: name.split(":")[1], namespace: "example" }));
    onLoad({ filter: /^/, namespace: "example" }, ({ path: name }) => {
      const places = path.basename(name).split(",");
      const files = places.flatMap((place) => filesAt(path.join("examples", path.dirname(name), place)));
      return { contents: `export const files = ${JSON.stringify(files)};` };
    });
  },
};

/** `options` are those of esbuild that every bundle has. Gives a build for each part. */
export function buildPlayground(options) {
  const part = (name, entry) =>
    build({
      ...options,
      platform: "browser",
      target: ["chrome123", "firefox125", "safari17.5"],
      entryPoints: { [name]: `playground/${entry}` },
      chunkNames: `${name}-[hash]`,
      outdir: OUTPUT,
      plugins: [examples],
    });
  fs.mkdirSync(OUTPUT, { recursive: true });
  for (const file of ["index.html", "icon.svg"]) fs.copyFileSync(`playground/${file}`, `${OUTPUT}/${file}`);
  // Built apart, the page holds only what it uses of the files that it shares with the worker.
  return [part("page", "page.tsx"), part("worker", "worker/main.ts"), part("style", "styles/style.css")];
}
