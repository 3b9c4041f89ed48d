import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { create } from "tar";
import { expect, test } from "vitest";
import { examples } from "../../faults/commands.js";
import { kwhen } from "../../support/cli.js";
import { ALL_RUNNING, checking, codesOf, editorWithCommand, none, podList, some } from "./support.js";

const PODS = { "pods.json": podList(["Running", "Pending"]) };
const REFRESHING = { capabilities: { workspace: { inlayHint: { refreshSupport: true } } } };
/** A busy machine may make the server answer without the source at first. */
const eventually = (ask) => expect.poll(ask, { timeout: 60_000 });

test("verdicts, values and names come from the source that a comment names, and follow an edit", async () => {
  const editor = await editorWithCommand(PODS, { settings: { from: "absent" } });
  await editor.open("rules/a.yaml", checking(ALL_RUNNING, "../pods.json"));
  expect(await editor.askOfAll("inlayHint", "rules/a.yaml")).toMatchObject([
    { label: "✗ fail", position: editor.position("rules/a.yaml", "expression:‸") },
    { label: "✗ chosen", position: editor.position("rules/a.yaml", "fail:‸") },
  ]);
  await eventually(async () => (await editor.askAt("hover", "rules/a.yaml", "pha‸se")).contents.value).toContain(
    '"Pending"',
  );
  await editor.replace("rules/a.yaml", ALL_RUNNING, "any(.metadata.name == 'web-1')");
  expect(await editor.verdicts("rules/a.yaml")).toEqual(["✓ pass", "✓ chosen"]);
  const names = async () =>
    (await editor.askAt("completion", "rules/a.yaml", "'web‸"))?.items.map(({ label }) => label);
  await eventually(names).toEqual(["web-0", "web-1"]);

  await editor.connection.sendRequest("shutdown");
  await editor.tell("exit");
  expect([await once(editor.child, "close"), editor.stderr]).toEqual([[0, null], ""]);
});

test("diagnostics are those of `lint --from`, and fix-all spares what the source excuses", async () => {
  const pods = podList(["Running"]);
  pods.items[0].status.phse = "new";
  const text = checking("all(.status.phse == 'new' and .spec.nodeNme == 'a')", "");
  const editor = await editorWithCommand({ "pods.json": pods, "a.yaml": text }, { settings: { from: "pods.json" } });
  const lint = (...more) =>
    JSON.parse(kwhen(["lint", "a.yaml", "-o", "json", ...more], { cwd: editor.folder }).stdout).diagnostics;
  const wanted = lint("--from", "pods.json").map(({ message, hint }) => `${message}\nhint: ${hint}`);
  expect([lint().length, wanted.length]).toEqual([2, 1]);
  await editor.open("a.yaml", text);
  expect((await editor.diagnostics("a.yaml", ({ length }) => length < 2)).map(({ message }) => message)).toEqual(
    wanted,
  );
  const [{ edit }] = await editor.askOfAll("codeAction", "a.yaml", {
    context: { diagnostics: [], only: ["source.fixAll"] },
  });
  await editor.apply("a.yaml", edit.changes[editor.uri("a.yaml")]);
  expect(editor.text("a.yaml")).toBe(text.replace("Nme", "Name"));
});

test("a source that cannot be opened is told at the comment, until it is there; and it is read again", async () => {
  const editor = await editorWithCommand({ "text.tgz": "no archive" }, REFRESHING);
  await editor.open("a.yaml", checking(ALL_RUNNING, "/dev/stdin"));
  for (const [from, next, reason] of [
    ["/dev/stdin", "text.tgz", "neither a file nor a folder"],
    ["text.tgz", "later/", "is not a .tar.gz archive"],
    ["later/", "", "no such file or folder"],
  ]) {
    const [{ range, message }] = await editor.diagnostics("a.yaml", some);
    expect([editor.textIn("a.yaml", range), message]).toEqual([from, expect.stringContaining(reason)]);
    expect(await editor.verdicts("a.yaml")).toEqual([]);
    if (next) await editor.replace("a.yaml", from, next);
  }
  const file = path.join(editor.folder, "later/deep/pods.json");
  fs.mkdirSync(path.dirname(file), { recursive: true });
  for (const [phase, verdict] of [
    ["Running", "✓ pass"],
    ["Pending", "✗ fail"],
  ]) {
    const refreshed = once(editor, "workspace/inlayHint/refresh");
    fs.writeFileSync(file, JSON.stringify(podList([phase])));
    await refreshed;
    await eventually(() => editor.verdicts("a.yaml").catch(() => [])).toContain(verdict);
  }
  await editor.diagnostics("a.yaml", none);
});

test("a file that cannot be run says so in the place of verdicts", async () => {
  const editor = await editorWithCommand(PODS);
  await editor.open("a.yaml", `${checking(ALL_RUNNING)}  b: [`);
  expect(await editor.verdicts("a.yaml")).toEqual([expect.stringMatching(/^✗ no verdicts: /)]);
  expect(codesOf(await editor.diagnostics("a.yaml"))).toContain("yaml");
});

const ARCHIVE_SIZE = 2_000_000;

/** Only Linux tells. */
const bytesRead = ({ pid }) =>
  fs.existsSync(`/proc/${pid}/io`) && Number(/rchar: (\d+)/.exec(fs.readFileSync(`/proc/${pid}/io`, "utf8"))[1]);

test("a rule that would run for hours holds nothing up, and an edit ends it with the archive still loaded", async () => {
  const pods = podList(Array(3000).fill("Running"));
  const editor = await editorWithCommand({
    "b/cluster-resources/pods/shop.json": pods,
    "b/large.log": randomBytes(ARCHIVE_SIZE),
    "l.yaml": `apiVersion: kwhen/v1
kind: RuleLibrary
spec:
  analyzers:
    - name: slow
      each: resources('Pod')
      outcomes:
        - pass:
            when: let own = .metadata.name; resources('Pod') | all(let other = .metadata.name; resources('Pod') | take(500) | all(own + other + .metadata.name != ''))
            message: fine
`,
  });
  create({ sync: true, gzip: true, file: path.join(editor.folder, "b.tgz"), cwd: editor.folder }, ["b"]);
  const quick = checking(ALL_RUNNING, "b.tgz");
  await editor.open("a.yaml", quick);
  expect(await editor.verdicts("a.yaml")).toContain("✓ pass");

  const readAtFirst = bytesRead(editor.child);
  await editor.replace("a.yaml", "not fine\n", "not fine\n    - slow: {}\n");
  const slow = editor.verdicts("a.yaml").catch((error) => error);
  expect(await editor.diagnostics("a.yaml")).toEqual([]);
  await eventually(async () => (await editor.askAt("hover", "a.yaml", "pha‸se")).contents.value).toContain('"Running"');
  await editor.replace("a.yaml", "    - slow: {}\n", "");
  expect(await slow).toMatchObject({ code: -32801 });
  expect(await editor.verdicts("a.yaml")).toContain("✓ pass");
  if (readAtFirst) expect(bytesRead(editor.child) - readAtFirst).toBeLessThan(ARCHIVE_SIZE);
});

test("templated specs get their values and their namespace from the settings", async () => {
  const files = { ...examples("first-check", "kots-release", "templated-specs") };
  const editor = await editorWithCommand(files, { settings: { from: "bundle" } });
  await editor.open("v1beta3.yaml.tmpl", files["v1beta3.yaml.tmpl"]);
  await editor.open("release/preflight.yaml", files["release/preflight.yaml"]);
  expect(await editor.verdicts("release/preflight.yaml")).toContainEqual(
    expect.stringMatching(/^✗ error: .*Namespace/),
  );
  const settings = { kwhen: { from: "bundle", values: ["values.yaml"], namespace: "shop" } };
  await editor.tell("workspace/didChangeConfiguration", { settings });
  for (const name of ["v1beta3.yaml.tmpl", "release/preflight.yaml"]) {
    const verdicts = await editor.verdicts(name);
    expect(verdicts).toContain("✓ pass");
    expect(verdicts.join()).not.toMatch(/error|no verdicts/);
  }
});
