// Bundles playground/ into dist/playground. scripts/build.js calls it.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const OUTPUT = "dist/playground";

/** `import("example:NAME")` gives the rules and the data in examples/NAME. */
const examples = {
  name: "examples",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^example:/ }, ({ path: name }) => ({ path: name.split(":")[1], namespace: "example" }));
    onLoad({ filter: /^/, namespace: "example" }, ({ path: folder }) => {
      const files = fs
        .readdirSync(`examples/${folder}`, { recursive: true })
        .map((name) => name.replaceAll(path.sep, "/"))
        .filter((name) => /\.(?:yaml|json)$/.test(name))
        .sort()
        .map((name) => ({ name, text: fs.readFileSync(`examples/${folder}/${name}`, "utf8").replaceAll("\r", "") }));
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
