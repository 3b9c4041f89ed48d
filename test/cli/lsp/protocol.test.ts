import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lint } from "../../../src/authoring/lint/lint.js";
import { changedLines } from "../../../src/cli/lsp/convert.js";
import { codeBlock, harmless } from "../../../src/cli/lsp/markdown.js";
import { CLASS, inSecret, LIBRARY, spec, value, when } from "../../authoring/service/support.js";
import { codesOf, editorOn, none, some } from "./support.js";

const SLIP = value("resources('Pod') | all(.metadata.name != '😀é' and .status.phse == 'Running')");
const CALLER = value("resources('Pod') | all(restarts(1) == 0)");
const WATCHING = { capabilities: { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } } };
const context = { diagnostics: [] };

describe.each([
  ["plain text", SLIP],
  ["CRLF", SLIP.replaceAll("\n", "\r\n")],
  ["a Secret", inSecret(SLIP)],
  [
    "a BOM, on its line",
    `\ufeff{apiVersion: troubleshoot.sh/v1beta2, kind: Preflight, spec: {analyzers: [{expression: {value: "resources('Pod') | all('😀' != .metadata.name and .status.phse == 'Running')", outcomes: [{pass: {message: fine}}]}}]}}`,
  ],
])("with %s", (_, text) => {
  test("a slip is shown, fixed, and then known", async () => {
    const editor = await editorOn();
    await editor.open("a.yaml", text);
    const [found] = await editor.diagnostics("a.yaml");
    const [wanted] = lint(text.replace("\ufeff", "")).diagnostics;
    expect(found).toMatchObject({ code: wanted.code, severity: 1, message: `${wanted.message}\nhint: ${wanted.hint}` });
    expect(editor.textIn("a.yaml", found.range)).toBe(".phse");

    const [fix] = await editor.ask("codeAction", "a.yaml", { range: found.range, context });
    expect(fix).toMatchObject({ title: "Change to `phase`", kind: "quickfix", isPreferred: true });
    await editor.apply("a.yaml", fix.edit.changes[editor.uri("a.yaml")]);
    expect(editor.text("a.yaml")).toBe(text.replace("phse", "phase"));
    expect(await editor.diagnostics("a.yaml")).toEqual([]);

    const hover = await editor.askAt("hover", "a.yaml", "pha‸se");
    expect([editor.textIn("a.yaml", hover.range), hover.contents.value]).toEqual([
      ".phase",
      expect.stringContaining(".status.phase: "),
    ]);
  });

  test("a completion replaces the word", async () => {
    const editor = await editorOn();
    await editor.open("a.yaml", text);
    const { items } = await editor.askAt("completion", "a.yaml", ".ph‸se");
    const { textEdit, filterText } = items.find(({ label }) => label === "phase");
    await editor.apply("a.yaml", [textEdit]);
    expect([filterText, editor.text("a.yaml")]).toEqual([".phase", text.replace("phse", "phase")]);
  });

  test("colours are on their words", async () => {
    const editor = await editorOn();
    await editor.open("a.yaml", text);
    const { data } = await editor.ask("semanticTokens/full", "a.yaml");
    const { tokenTypes } = editor.server.capabilities.semanticTokensProvider.legend;
    const [lines, words] = [text.split("\n"), []];
    for (let [at, line, column] = [0, 0, 0]; at < data.length; at += 5) {
      [line, column] = [line + data[at], data[at + 1] + (data[at] === 0 ? column : 0)];
      words.push(`${tokenTypes[data[at + 3]]} ${lines[line].slice(column, column + data[at + 2])}`);
    }
    expect(words).toEqual(expect.arrayContaining(["function resources", "string 'Pod'", "property .phse"]));
  });
});

test.each([false, true])("fix-all goes on until nothing is left, with edits resolved later: %s", async (isLater) => {
  const codeAction = { resolveSupport: { properties: isLater ? ["edit"] : [] } };
  const editor = await editorOn({ "library.yaml": LIBRARY.text }, { capabilities: { textDocument: { codeAction } } });
  await editor.open(
    "a.yaml",
    CALLER.replace("expression", "expresion")
      .replace("restarts", "restrats")
      .replace("  analyzers:", "  collectors: [clusterInfp: {}]\n  analyzers:"),
  );
  const action = (await editor.askOfAll("codeAction", "a.yaml", { context })).at(-1);
  expect([action.title, "edit" in action]).toEqual(["Fix all that has one clear answer", !isLater]);
  const { edit } = await editor.connection.sendRequest("codeAction/resolve", action);
  await editor.apply("a.yaml", edit.changes[editor.uri("a.yaml")]);
  expect(editor.text("a.yaml")).toBe(CALLER.replace("  analyzers:", "  collectors: [clusterInfo: {}]\n  analyzers:"));
  expect(await editor.askOfAll("codeAction", "a.yaml", { context: { ...context, only: ["source.fixAll"] } })).toEqual(
    [],
  );
  if (isLater)
    await expect(editor.connection.sendRequest("codeAction/resolve", action)).rejects.toMatchObject({ code: -32801 });
});

test("the changed lines make the new text", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n") });
  const check = (before, after) => {
    const [{ start = 0, end = 0, text = "" } = {}] = changedLines(before, after);
    expect(before.slice(0, start) + text + before.slice(end)).toBe(after);
  };
  fc.assert(fc.property(text, text, check), { seed: 1, numRuns: 500 });
});

test("a call is closed for an editor that takes snippets, and its signature is shown", async () => {
  const textDocument = { completion: { completionItem: { snippetSupport: true } } };
  const editor = await editorOn({}, { capabilities: { textDocument } });
  await editor.open("untitled:1", value("resources('Pod', "));
  const { signatures, activeParameter } = await editor.askAt("signatureHelp", "untitled:1", "'Pod', ‸");
  expect(signatures[0].label.slice(...signatures[0].parameters[activeParameter].label)).toMatch(/^namespace/);
  await editor.replace("untitled:1", "resources('Pod', ", "resou");
  const { items } = await editor.askAt("completion", "untitled:1", "resou‸");
  expect(items.find(({ label }) => label === "resources").textEdit.newText).toBe("resources($0)");
});

test.each([
  ["- expr‸", "expression", "expression:\n    $0"],
  ["- expression:\n    out‸", "outcomes", "outcomes:\n  - $0"],
  ["- expression:\n    val‸", "value", "value: "],
  ["- expression: {out‸}", "outcomes", "outcomes:"],
  ["- expression:\n    out‸: []", "outcomes", "outcomes"],
])("in %j, %s is completed to %j", async (typed, key, wanted) => {
  const textDocument = { completion: { completionItem: { snippetSupport: true } } };
  const editor = await editorOn({}, { capabilities: { textDocument } });
  await editor.open("a.yaml", spec(typed.replace("‸", "")));
  const { items } = await editor.askAt("completion", "a.yaml", /\w+‸/.exec(typed)[0]);
  expect(items.find(({ label }) => label === key).textEdit.newText).toBe(wanted);
});

test("the outline has the checks and their outcomes", async () => {
  const editor = await editorOn();
  await editor.open("a.yaml", when("clusterVersion", "< 1.30.0", "checkName: Version"));
  expect(await editor.ask("documentSymbol", "a.yaml")).toMatchObject([
    { name: "checks", children: [{ name: "Version", children: [{ name: "fail", detail: "< 1.30.0" }] }] },
  ]);
});

test.each(["a: [", "apiVersion: v1\nkind: Pod\nspec: {a: 1, a: 2}\n", "on: push\njobs:\n  a:\n    when: .x ==\n", ""])(
  "nothing is said of %j",
  async (text) => {
    const editor = await editorOn({}, { settings: { from: "absent" } });
    await editor.open("other.yaml", text);
    const position = editor.position("other.yaml", `${text}‸`);
    for (const method of ["completion", "hover", "signatureHelp", "prepareRename", "semanticTokens/full"])
      expect(await editor.ask(method, "other.yaml", { position })).toBeNull();
    for (const method of ["documentSymbol", "inlayHint", "codeAction"])
      expect(await editor.askOfAll(method, "other.yaml", { context })).toEqual([]);
    await editor.tell("workspace/didChangeConfiguration", { settings: { kwhen: {} } });
    await editor.open("a.yaml", SLIP);
    await editor.diagnostics("a.yaml");
    await editor.close("other.yaml");
    await editor.ask("documentSymbol", "a.yaml");
    expect(new Set(editor.heard.map(({ params }) => params.uri))).toEqual(new Set([editor.uri("a.yaml")]));
  },
);

test("diagnostics go when a file is closed, or is no longer ours", async () => {
  const editor = await editorOn();
  for (const name of ["a.yaml", "b.yaml"]) await editor.open(name, SLIP).then(() => editor.diagnostics(name));
  await editor.replace("a.yaml", SLIP, "a: b");
  await editor.diagnostics("a.yaml", none);
  await editor.close("b.yaml");
  await expect.poll(() => editor.heard.at(-1).params).toEqual({ uri: editor.uri("b.yaml"), diagnostics: [] });
});

describe("the workspace", () => {
  test("is read before the first diagnostics, and an editor wins over the disk", async () => {
    const editor = await editorOn({ "deep/library.yaml": LIBRARY.text }, WATCHING);
    await editor.open("a.yaml", CALLER);
    expect(await editor.diagnostics("a.yaml")).toEqual([]);
    await editor.open("deep/library.yaml", "emptied");
    expect(codesOf(await editor.diagnostics("a.yaml", some))).toEqual(["unknown-function"]);
    await editor.close("deep/library.yaml");
    await editor.diagnostics("a.yaml", none);
  });

  test("leaves out node_modules and hidden folders, and follows folders that come and go", async () => {
    const editor = await editorOn({ "node_modules/a/l.yaml": LIBRARY.text, ".git/l.yaml": LIBRARY.text }, WATCHING);
    const changed = (...names) =>
      editor.tell("workspace/didChangeWatchedFiles", {
        changes: names.map((name) => ({ uri: editor.uri(name), type: 2 })),
      });
    fs.symlinkSync(editor.folder, path.join(editor.folder, "circle"));
    await changed("node_modules/a/l.yaml");
    await editor.open("a.yaml", CALLER);
    expect(codesOf(await editor.diagnostics("a.yaml"))).toEqual(["unknown-function"]);
    fs.renameSync(path.join(editor.folder, "node_modules"), path.join(editor.folder, "rules"));
    await changed("node_modules", "rules");
    await editor.diagnostics("a.yaml", none);
    fs.rmSync(path.join(editor.folder, "rules"), { recursive: true });
    await changed("rules");
    await editor.diagnostics("a.yaml", some);
  });

  test("is looked at again on a save, for an editor that watches no files", async () => {
    const editor = await editorOn();
    await editor.open("a.yaml", CALLER);
    await editor.diagnostics("a.yaml", some);
    fs.writeFileSync(path.join(editor.folder, "library.yaml"), LIBRARY.text);
    await editor.tell("textDocument/didSave", { textDocument: { uri: editor.uri("a.yaml") } });
    expect(await editor.diagnostics("a.yaml", none)).toEqual([]);
  });

  test("loses the files of a folder that is taken out", async () => {
    const editor = await editorOn(
      { "l.yaml": LIBRARY.text },
      { capabilities: { workspace: { workspaceFolders: true } } },
    );
    await editor.open("a.yaml", CALLER);
    await editor.diagnostics("a.yaml", none);
    await editor.tell("workspace/didChangeWorkspaceFolders", {
      event: { added: [], removed: [{ uri: editor.uri("") }] },
    });
    expect(codesOf(await editor.diagnostics("a.yaml", some))).toEqual(["unknown-function"]);
  });

  test("has definitions, references and renames, in the texts as they are now", async () => {
    const editor = await editorOn({ "l.yaml": LIBRARY.text, "closed ü.yaml": CALLER }, WATCHING);
    await editor.open("a.yaml", CALLER);
    expect(await editor.askAt("definition", "a.yaml", "rest‸arts")).toEqual([
      { uri: editor.uri("l.yaml"), range: { start: { line: 4, character: 12 }, end: { line: 4, character: 20 } } },
    ]);
    await editor.open("l.yaml", LIBRARY.text);
    const uses = await editor.askAt("references", "l.yaml", "rest‸arts", { context: { includeDeclaration: false } });
    expect(uses.map(({ uri }) => uri).sort()).toEqual(["a.yaml", "closed ü.yaml", "l.yaml"].map(editor.uri));
    expect(await editor.askAt("prepareRename", "l.yaml", "rest‸arts")).toMatchObject({ placeholder: "restarts" });

    await editor.replace("a.yaml", "spec:", "\n\nspec:");
    fs.writeFileSync(path.join(editor.folder, "closed ü.yaml"), `# new\n${CALLER}`);
    const { changes } = await editor.askAt("rename", "l.yaml", "rest‸arts", { newName: "crashes" });
    await expect(editor.askAt("rename", "l.yaml", "rest‸arts", { newName: "a b" })).rejects.toThrow(
      /cannot be a name: use letters/,
    );
    await editor.open("closed ü.yaml", `# new\n${CALLER}`);
    for (const name of ["a.yaml", "closed ü.yaml", "l.yaml"]) {
      const wanted = editor.text(name).replaceAll(/restarts(?!\.)/g, "crashes");
      await editor.apply(name, changes[editor.uri(name)]);
      expect(editor.text(name)).toBe(wanted);
    }
  });
});

describe("settings", () => {
  const EXTENDED = when("clusterVersion", "< 1.27.0 or > 1.40.0");

  test.each([{}, { workspace: { configuration: true } }])(
    "give the target, for an editor with %j",
    async (capabilities) => {
      const editor = await editorOn({}, { capabilities, settings: { target: "troubleshoot" } });
      await editor.open("a.yaml", EXTENDED);
      const wanted = codesOf(lint(EXTENDED, { target: "troubleshoot" }).diagnostics);
      expect(codesOf(await editor.diagnostics("a.yaml"))).toEqual(wanted);
      editor.settings = {};
      await editor.tell("workspace/didChangeConfiguration", { settings: { kwhen: {} } });
      expect(codesOf(await editor.diagnostics("a.yaml", ({ length }) => length < wanted.length))).toEqual(
        codesOf(lint(EXTENDED).diagnostics),
      );
    },
  );

  test("fill placeholders", async () => {
    const editor = await editorOn();
    await editor.open("a.yaml", CLASS.replace("{name: small}", "\n  name: ${NAME}"));
    expect(codesOf(await editor.diagnostics("a.yaml"))).toContain("placeholder");
    await editor.tell("workspace/didChangeConfiguration", { settings: { kwhen: { var: ["NAME=small"] } } });
    await editor.diagnostics("a.yaml", (found) => !codesOf(found).includes("placeholder"));
  });

  test.each([
    [{ target: "troubleshot" }, "did you mean `troubleshoot`"],
    [{ form: "x" }, "did you mean `from`"],
    [{ from: 1 }, "must be text"],
    [{ var: ["x"] }, "NAME=VALUE"],
  ])("%j are refused, and the server goes on", async (settings, words) => {
    const editor = await editorOn({}, { settings });
    await editor.open("a.yaml", SLIP);
    expect(await editor.diagnostics("a.yaml")).toHaveLength(1);
    expect(editor.heardOf("window/showMessage")).toEqual([{ type: 2, message: expect.stringContaining(words) }]);
  });
});

describe("Markdown", () => {
  test.each([
    ["[a](command:x) ![b](http://c/d)", String.raw`\[a\](command:x) !\[b\](http\://c/d)`],
    ["<img src=x> &lt; www.a.b c@d.e", String.raw`\<img src=x\> \&lt; www\.a.b c\@d.e`],
    ["`a[0]` and \\`[a](b)`", "`a[0]` and \\\\`[a](b)`"],
    ["`` `[a](b)` ``", "\\`\\` `[a](b)` \\`\\`"],
    ["a\n:--\n`[a](b)|`", "a\n\\:--\n`[a](b)|`"],
    ["```js\n[a](b)\n```\n[c](d)\n```\n[e](f)", "```text\n[a](b)\n```\n\\[c\\](d)\n\\`\\`\\`\n\\[e\\](f)"],
  ])("%j stays text", (written, wanted) => expect(harmless(written)).toBe(wanted));

  test("a block cannot be closed from inside", () => {
    expect(codeBlock("```\n[a](b)\x1b")).toBe("````text\n```\n[a](b)\\u001b\n````");
  });

  test("a library's docs give no link", async () => {
    const editor = await editorOn({ "l.yaml": LIBRARY.text.replace("How often", "See [this](command:x). How often") });
    await editor.open("a.yaml", CALLER);
    const { items } = await editor.askAt("completion", "a.yaml", "rest‸arts");
    const docs = [
      items.find(({ label }) => label === "restarts").documentation,
      (await editor.askAt("hover", "a.yaml", "rest‸arts")).contents,
    ];
    for (const { value } of docs) expect(value).toContain("See \\[this\\](command:x)");
  });
});

test("no half-typed text and no place makes a request fail", async () => {
  const editor = await editorOn({ "l.yaml": LIBRARY.text });
  const deep = spec(`- expression: {value: ${"[".repeat(3000)}}`);
  const texts = [inSecret(SLIP), CLASS, LIBRARY.text, deep];
  const edits = fc.tuple(
    fc.constantFrom(...texts),
    fc.nat(),
    fc.nat(30),
    fc.constantFrom("", "'", "{{", "\r", "\ud83d", "\0", "\n- ", "*a", "${"),
  );
  for (const [whole, at, length, typed] of fc.sample(edits, { seed: 1, numRuns: 40 })) {
    const before = whole.slice(0, at % whole.length) + typed;
    await editor.open("a.yaml", before + whole.slice((at % whole.length) + length));
    const params = { position: editor.position("a.yaml", `${before}‸`), context };
    for (const method of "completion hover signatureHelp references prepareRename documentSymbol semanticTokens/full codeAction".split(
      " ",
    ))
      await editor.askOfAll(method, "a.yaml", params);
  }
  expect(await editor.ask("hover", "a.yaml", { position: { line: 1e6, character: 1e6 } })).toBeNull();
  expect(await editor.ask("hover", "closed.yaml", { position: { line: 0, character: 0 } })).toBeNull();
  expect(editor.heardOf("window/logMessage")).toEqual([]);
});
