import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import snippets from "../../editors/vscode/snippets.json";
import { lint } from "../../src/authoring/lint/lint.js";
import { readSettings } from "../../src/cli/lsp/settings.js";
import { ALL_RUNNING, checking, editorWithCommand, podList } from "../cli/lsp/support.js";
import { folderWith, ROOT } from "../support/cli.js";

const files = unzipSync(fs.readFileSync(path.join(ROOT, "release/kwhen.vsix")));
const read = (name) => strFromU8(files[path.posix.join("extension", name)]);
const manifest = JSON.parse(read("package.json"));

test("the server inside it runs by itself, with the arguments that VS Code gives", async () => {
  const server = path.join(folderWith(files), "extension/server/kwhen.js");
  const options = { command: [process.execPath, server], more: [`--clientProcessId=${process.pid}`] };
  const editor = await editorWithCommand({ "pods.json": podList(["Running"]) }, options);
  await editor.open("a.yaml", checking(ALL_RUNNING));
  expect(await editor.verdicts("a.yaml")).toEqual(["✓ pass", "✓ chosen"]);
  expect(editor.server.serverInfo.version).toBe(manifest.version);
});

test("it has its client, which needs only VS Code and Node, and the licences", () => {
  const needed = Array.from(read(manifest.main).matchAll(/\brequire\("(.+?)"\)/g), ([, name]) => name);
  expect(new Set(needed.filter((name) => !isBuiltin(name)))).toEqual(new Set(["vscode"]));
  expect(read("THIRD-PARTY-LICENSES.txt")).toContain("vscode-languageclient ");
  expect(read("server/THIRD-PARTY-LICENSES.txt")).toContain("vscode-languageserver ");
});

test("it declares the server's settings, with their defaults", () => {
  const declared = Object.entries(manifest.contributes.configuration.properties);
  const defaults = Object.fromEntries(declared.map(([name, setting]) => [name.replace("kwhen.", ""), setting.default]));
  expect(Object.keys(defaults)).toEqual(Object.keys(readSettings({})));
  expect(readSettings(defaults)).toEqual(readSettings({}));
});

test.each(Object.entries(snippets))("the snippet %s lints clean", (_, { body }) => {
  const defaults = { 0: "" };
  const text = body
    .join("\n")
    .replaceAll(/\$\{(\d):(.*?)\}|\$(\d)/g, (_, stop, words, again) =>
      again ? defaults[again] : (defaults[stop] = words),
    );
  expect(lint(text, { target: "troubleshoot" }).diagnostics).toEqual([]);
});
