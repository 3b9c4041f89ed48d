// Installs the package as its users do. It tests what is committed, as a git URL would give it.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../support/cli.js";
import { run } from "./support.js";

const manifest = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-package-"));
const clone = path.join(scratch, "clone");
const tarball = path.join(scratch, `kwhen-${manifest.version}.tgz`);
const tool = (name) => path.join(ROOT, "node_modules/.bin", name);

beforeAll(() => {
  run(scratch, "git", "clone", "--quiet", ROOT, clone);
  run(clone, "npm", "run", "setup");
  run(clone, "npm", "pack", "--pack-destination", scratch);
});

afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }), 120_000);

test("publint finds nothing", () => {
  expect(run(clone, tool("publint"), "--strict", tarball)).toContain("All good");
});

const CONSUMER = `
import { compileTemplate, KwhenError, memoryDocuments } from "kwhen";
import { compile, defineFunction, P, T } from "kwhen/language";

const twice = defineFunction({ name: "twice", doc: "", input: P.text, returns: T.text, run: (text) => text.repeat(2) });
// @ts-expect-error The parameters type the body.
defineFunction({ name: "wrong", doc: "", input: P.boolean, returns: T.text, run: (flag) => flag.repeat(2) });

const documents = memoryDocuments({ objects: [{ apiVersion: "v1", kind: "Pod", metadata: { name: "a" } }] });
const name = compile("resources('po')[0].metadata.name | twice", { functions: [twice] }).evaluate(null, {}, documents);
try {
  compile("1 +");
} catch (error) {
  console.log(compileTemplate("{{ . | upper }}").render(name), error instanceof KwhenError && error.code);
}
`;

describe.each([
  ["npm pack", tarball],
  ["a git URL", `git+${pathToFileURL(clone)}`],
])("installed from %s", (_, origin) => {
  const project = fs.mkdtempSync(path.join(scratch, "project-"));

  beforeAll(() => {
    const compilerOptions = {
      strict: true,
      exactOptionalPropertyTypes: true,
      skipLibCheck: false,
      module: "nodenext",
      target: "es2022",
      types: [],
    };
    fs.writeFileSync(path.join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
    fs.writeFileSync(path.join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
    fs.writeFileSync(path.join(project, "main.ts"), CONSUMER);
    run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", origin);
  });

  test("the command works, with the parts that it loads late", () => {
    const kwhen = (...args) => run(project, path.join(project, "node_modules/.bin/kwhen"), ...args);
    expect(kwhen("--version")).toBe(`${manifest.version}\n`);
    expect(kwhen("eval", "resources('Node') | count", "--from", path.join(clone, "examples/expressions"))).toBe("2\n");
    expect(kwhen("eval", "--template", "{{ add 1 2 }}")).toBe("3\n");
  });

  test("the cluster-health library runs from where it is installed", () => {
    const folder = "node_modules/kwhen/examples/cluster-health";
    const args = ["analyze", folder, "--from", `${folder}/tests/healthy`];
    expect(run(project, path.join(project, "node_modules/.bin/kwhen"), ...args)).toMatch(/^\d+ passed$/m);
  });

  test("the library and its types work, with no other package installed", () => {
    const installed = fs.readdirSync(path.join(project, "node_modules")).filter((name) => !name.startsWith("."));
    expect(installed).toEqual(["kwhen"]);
    run(project, tool("tsc"));
    expect(run(project, process.execPath, "main.js")).toBe("AA syntax\n");
  });
});
