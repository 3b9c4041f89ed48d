// Bundles the command and the library into dist/. `--no-types` skips the declarations, which take most of the time.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname } from "node:path";
import { build } from "esbuild";
import { buildPlayground } from "./build-playground.js";
import { asScript } from "./chunk-script.js";
import { buildCodeCache } from "./code-cache.js";
import makeLauncher from "./launcher.cjs";
import { licensesOf } from "./licenses.js";

const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
const common = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  alias: {
    // Its build for Node imports `vm`, for a script engine that we never use.
    "jsonpath-plus": "./node_modules/jsonpath-plus/dist/index-browser-esm.js",
    yaml: "./scripts/yaml-package.js",
  },
  define: { KWHEN_VERSION: JSON.stringify(version) },
  minify: true,
  legalComments: "none",
  metafile: true,
};

/** The command has each in a file of its own, which the launcher loads on first use. Import only names from them. */
const LATE_PACKAGES = [
  "re2js",
  "js-yaml",
  "yaml",
  "jsonpath-plus",
  "@noble/hashes/legacy.js",
  "@noble/hashes/sha2.js",
  "@exodus/bytes/encoding-lite.js",
];
/** So has the table of built-in schemas, which only rules that name a kind need. */
const SCHEMA_TABLE = "schema-table";
const fileOf = (name) => `package-${name.replaceAll(/\W/g, "-")}`;
/** Each file in `src/cli/workers/` is the entry of a worker thread. */
const workerEntries = fs
  .readdirSync("src/cli", { recursive: true })
  .filter((file) => dirname(file) === "workers")
  .map((file) => ({ in: `src/cli/${file}`, out: `worker-${basename(file, ".ts")}` }));
const command = { ...common, outdir: "dist/cli", write: false };
const leaveOutLatePackages = {
  name: "late-packages",
  setup({ onResolve }) {
    // Another package may want another version, or import more than names.
    onResolve({ filter: new RegExp(`^(${LATE_PACKAGES.join("|")})$`) }, ({ path, importer }) =>
      importer.includes("node_modules") ? undefined : { path: `./${fileOf(path)}.js`, external: true },
    );
    onResolve({ filter: new RegExp(`/${SCHEMA_TABLE}\\.js$`) }, () => ({
      path: `./${fileOf(SCHEMA_TABLE)}.js`,
      external: true,
    }));
  },
};

/** An ES module has no `require`, with which bundled CommonJS packages ask for Node's own modules. */
const importBuiltIns = {
  name: "built-ins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[a-z]/ }, ({ path, kind }) =>
      kind === "require-call" && isBuiltin(path) ? { path, namespace: "built-in" } : undefined,
    );
    onLoad({ filter: /^/, namespace: "built-in" }, ({ path }) => ({
      contents: `import builtIn from "${path}"; module.exports = builtIn;`,
    }));
  },
};

/** The library's entries share their chunks, so it takes the decoders that run in Node and in a browser alike. */
const portableDecoders = {
  name: "portable-decoders",
  setup({ onResolve }) {
    onResolve({ filter: /^@exodus\/bytes\// }, ({ path }) => ({ path: fs.realpathSync(`node_modules/${path}`) }));
  },
};

fs.rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...command,
    entryPoints: [
      { in: "src/cli/main.ts", out: "main" },
      { in: "src/cli/warm-up.ts", out: "warm-up" },
      ...workerEntries,
    ],
    alias: {},
    plugins: [leaveOutLatePackages],
  }),
  build({ ...command, entryPoints: Object.fromEntries(LATE_PACKAGES.map((name) => [fileOf(name), name])) }),
  build({ ...command, entryPoints: { [fileOf(SCHEMA_TABLE)]: `src/kubernetes/${SCHEMA_TABLE}.ts` } }),
  build({
    ...common,
    entryPoints: ["src/index.ts", "src/language.ts", "src/browser.ts", "src/browser/*.ts"],
    outdir: "dist/library",
    plugins: [importBuiltIns, portableDecoders],
  }),
  ...buildPlayground(common),
]);

fs.mkdirSync("dist/cli");
await Promise.all(
  results
    .flatMap(({ outputFiles = [] }) => outputFiles)
    .map(async ({ path, text }) => fs.writeFileSync(path, await asScript(text, common.target))),
);
// Node starts a CommonJS file sooner, so only the library is marked as ES modules.
fs.writeFileSync("dist/package.json", '{"type": "commonjs"}\n');
fs.writeFileSync("dist/library/package.json", '{"type": "module"}\n');
fs.writeFileSync("dist/kwhen.js", `#!/usr/bin/env node\n(${makeLauncher})()(__dirname, "main.js");\n`, { mode: 0o755 });
fs.copyFileSync("LICENSE", "dist/LICENSE.txt");

buildCodeCache();

fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licensesOf(results));

if (!process.argv.includes("--no-types")) execSync("npx tsc", { stdio: "inherit" });
