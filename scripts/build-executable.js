// Makes release/kwhen from dist/ and the Node that runs this, with Node's support for single executables.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { inject } from "postject";
import makeLauncher from "./launcher.cjs";

const IS_MAC = process.platform === "darwin";
const NAME = process.platform === "win32" ? "kwhen.exe" : "kwhen";
const SCRATCH = "release/unfinished";

function refuse(reason) {
  console.error(`Cannot build the executable: ${reason}. Use a Node from nodejs.org.`);
  process.exit(1);
}

function findNodeLicense() {
  const places = ["LICENSE", "../LICENSE", "../share/doc/nodejs/LICENSE"];
  const found = places
    .map((place) => path.resolve(path.dirname(process.execPath), place))
    .find((file) => fs.existsSync(file) && fs.readFileSync(file, "utf8").startsWith("Node.js is licensed"));
  return found ?? refuse(`the licence of ${process.execPath} is not installed with it`);
}

/** All of dist/ but the library, by the names that the launcher asks for. */
function listAssets() {
  const names = fs.readdirSync("dist", { recursive: true }).map((name) => name.replaceAll(path.sep, "/"));
  const files = names.filter((name) => !name.startsWith("library/") && fs.statSync(`dist/${name}`).isFile());
  return { ...Object.fromEntries(files.map((name) => [name, `dist/${name}`])), "NODE-LICENSE.txt": findNodeLicense() };
}

/** It runs here, and the executable starts from the heap that it leaves, with the language loaded and its parser built. */
const MAIN = `
  const launch = (${makeLauncher})();
  launch("dist", "warm-up.js");
  require("node:v8").startupSnapshot.setDeserializeMainFunction(() => launch(undefined, "main.js"));`;

function makeBlob() {
  const [main, config, output] = ["main.js", "config.json", "blob"].map((name) => `${SCRATCH}/${name}`);
  fs.writeFileSync(main, MAIN);
  const settings = { main, output, useSnapshot: true, assets: listAssets(), disableExperimentalSEAWarning: true };
  fs.writeFileSync(config, JSON.stringify(settings));
  execFileSync(process.execPath, ["--experimental-sea-config", config], { stdio: "pipe" });
  return fs.readFileSync(output);
}

/**
 * NODE_OPTIONS is meant for the user's own Node programs, and Node obeys it before any code of ours runs. Node 20 and
 * 22 have no setting against that, so the copy gets another name of the same length for the variable.
 */
function copyNode(to) {
  const bytes = fs.readFileSync(process.execPath);
  const name = "NODE_OPTIONS\0";
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at)) bytes.write("KWHEN_NODEJS", at);
  fs.writeFileSync(to, bytes, { mode: 0o755 });
}

const { variables } = process.config;
if (!variables.single_executable_application) refuse("this Node was built without support for it");
if (Object.entries(variables).some(([name, value]) => name.startsWith("node_shared") && value === true)) {
  refuse("this Node needs shared libraries that other machines lack");
}

fs.rmSync(SCRATCH, { recursive: true, force: true });
fs.mkdirSync(SCRATCH, { recursive: true });
process.on("exit", () => fs.rmSync(SCRATCH, { recursive: true }));

const executable = path.resolve(SCRATCH, NAME);
const blob = makeBlob();
copyNode(executable);
if (IS_MAC) execFileSync("codesign", ["--remove-signature", executable]);
await inject(executable, "NODE_SEA_BLOB", blob, {
  sentinelFuse: "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2",
  machoSegmentName: "NODE_SEA",
});
if (IS_MAC) execFileSync("codesign", ["--sign", "-", executable]);

const trial = spawnSync(executable, ["eval", "1 + 1"], { env: { NODE_OPTIONS: "--no-such-option" }, encoding: "utf8" });
if (trial.stdout !== "2\n") refuse(`what this Node gave does not run (${trial.error ?? trial.signal ?? trial.stderr})`);
fs.renameSync(executable, `release/${NAME}`);
console.log(`Wrote release/${NAME}, with Node ${process.version} for ${process.platform}-${process.arch}.`);
