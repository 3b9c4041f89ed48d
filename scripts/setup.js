// Lets `npm start` and `npm test` work by themselves on a fresh clone, and `npm install --global` from a git address.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// npm passes `--global` on to the commands below, which would then leave the build without its tools.
process.env.npm_config_global = "false";
// Under Node 20 it would warn of Chevrotain's `engines`, though all that is bundled of it runs there.
const INSTALL = "npm ci --include=dev --ignore-scripts --loglevel=error";
if (!existsSync("node_modules/.bin/esbuild")) execSync(INSTALL, { stdio: "inherit" });
await import("./build.js");
