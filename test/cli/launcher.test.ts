import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ENVIRONMENT, folderWith, ROOT } from "../support/cli.js";

/** With no `node_modules` above it. */
function copyOfDist() {
  const copy = folderWith();
  fs.cpSync(path.join(ROOT, "dist"), copy, { recursive: true, filter: (file) => path.basename(file) !== "types" });
  return copy;
}

const node = (args, cwd) => spawnSync(process.execPath, args, { cwd, env: ENVIRONMENT, encoding: "utf8" });

test.each([
  ["is missing, as under another Node", (file) => fs.rmSync(file), []],
  ["is refused by V8, as under other flags", fs.accessSync, ["--no-opt"]],
])("the command runs when its code cache %s", (_, spoil, flags) => {
  const copy = copyOfDist();
  spoil(path.join(copy, "cli", `${process.version}-${process.arch}.cache`));
  const args = ["kwhen.js", "eval", "'a: [bc]' | fromYaml | jsonpath($.a[*]) | all(matches('b'))"];
  expect(node([...flags, ...args], copy).stdout).toBe("true\n");
});

test("each chunk of the library loads with no other package installed", () => {
  const library = path.join(copyOfDist(), "library");
  const chunks = fs.readdirSync(library).filter((file) => file.endsWith(".js"));
  const script = `${chunks.map((file) => `import "./${file}";`).join("")} console.log("loaded")`;
  expect(chunks).toContain("index.js");
  expect(node(["--input-type=module", "--eval", script], library)).toMatchObject({ stdout: "loaded\n", stderr: "" });
});

test("the licences of kwhen and of the bundled packages are printed", () => {
  const { stdout } = node(["kwhen.js", "licenses"], copyOfDist());
  expect(stdout).toContain(fs.readFileSync(path.join(ROOT, "LICENSE"), "utf8").trim());
  expect(stdout).toMatch(/^commander [\d.]+ \(MIT\)\n\n.*MIT License/m);
  expect(stdout).not.toContain("===== Node.js");
});
