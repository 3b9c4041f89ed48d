// npm run fuzz -- [TARGET] [MINUTES]. Without them, ten minutes of CPU time on each target. FUZZ_SEED repeats a run.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const outfile = path.resolve(".cache/fuzz.js");
await build({
  entryPoints: ["test/fuzz/long-run.ts"],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
await import(pathToFileURL(outfile).href);
