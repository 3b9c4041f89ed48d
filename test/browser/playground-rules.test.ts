import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { eventually, showing, spec, usePlayground } from "./support/playground.js";

const open = usePlayground();

const FIRST_COUNTS = ["1 failed", "1 warning", "3 passed"];

test("it opens on results, the worst first, which can be filtered, explained and followed to their line", async () => {
  const { page, button, counts, texts } = await open();
  expect(await counts()).toEqual(FIRST_COUNTS);
  expect(await texts(".badge")).toEqual(["FAIL", "WARN", "PASS", "PASS", "PASS"]);
  await eventually(async () => (await texts(".details"))[0]).toMatch(
    /any\(\.restartCount > 10\) holds .*\.restartCount → 12/,
  );
  expect(await page.locator(".verdict.fail").getAttribute("data-verdict")).toBe("1 failed");

  await button("3 passed").click();
  expect(await texts(".badge")).toEqual(["PASS", "PASS", "PASS"]);
  await page.getByLabel("Filter results").fill("KUBERNETES version");
  await eventually(() => texts(".result-title")).toEqual(["Kubernetes version"]);
  await button(/Kubernetes version/).click();
  await eventually(() => texts(".step-head")).toEqual([
    expect.stringContaining("fail when < 1.29.0 does not hold"),
    expect.stringContaining("pass otherwise"),
  ]);
  await button("Go to checks.yaml:12").click();
  await eventually(() => page.evaluate(() => String(getSelection()).trim())).toBe("- fail:");
});

test("each example runs with its own tool", async () => {
  const { page, choose, counts, texts, download } = await open();
  const shows = async (title, expected) => {
    await choose("Examples", title);
    await eventually(counts).toEqual(expected);
  };
  await shows("A preflight", ["3 passed"]);
  await shows("Your own library", ["1 failed", "1 warning", "1 passed"]);
  await shows("CRD validation", ["2 failed", "3 passed"]);
  expect((await download("Report")).text).toContain("production needs 3 replicas");
  await page.getByRole("button", { name: /Queue payments/ }).click();
  await eventually(() => texts(".details")).toEqual([expect.stringContaining("self.replicas → 2")]);
  await page.getByRole("button", { name: "Go to example/mistakes.yaml:7" }).click();
  await eventually(() => page.evaluate(() => String(getSelection()))).toBe("replcas: 3");
  await page.getByRole("tab", { name: "Results" }).click();

  await shows("ClusterClass patches", ["2 passed"]);
  expect(await texts("del, ins")).toEqual(expect.arrayContaining(["+ oslo", "+ shop.oslo.example.com"]));

  await shows("Helm chart versions", ["3 passed"]);
  expect(await texts("[role=row] > :last-child")).toEqual(["Version", "3.1.0", "1.8.2", "2.10.4"]);

  await shows("Operator requirements", ["1 failed", "2 passed"]);
  expect((await texts(".details"))[0]).toContain("missing: watch on configmaps");
  await page.getByLabel("Install in namespace").fill("other");
  await eventually(() => texts(".summary")).toEqual([expect.stringContaining("in namespace other")]);

  await shows("Tests for rules", ["2 passed"]);
  expect(await texts(".summary")).toEqual(["The tests reach 4 of 4 outcomes."]);
  await shows("Cluster health", ["2 failed", "32 passed"]);
});

test("the editor colours, completes, explains, marks and fixes, and results follow", async () => {
  const { page, button, editor, messages, rules, settled, texts, write } = await open();
  await eventually(() => texts(".token-function")).toContain("any");
  await page.locator(".token-property", { hasText: "restartCount" }).hover();
  await eventually(() => texts(".tip")).toEqual([expect.stringMatching(/\.restartCount: number.*12/)]);

  const start = spec().replace("analyzers:\n", "analyzers:\n    - expression:\n");
  await write(
    `${start}        outcomes: [{pass: {message: "{{ .Value }}"}}]\n        value: resources('Node') | map(.metadata`,
  );
  await editor.pressSequentially(".names");
  await page.getByRole("option", { name: /^namespace/ }).click();
  await editor.pressSequentially(") | cuont");
  await eventually(() => texts(".cm-lintRange-error")).toEqual(["cuont"]);
  await button("1 problem").click();
  await button(/Change to count/).click();
  await eventually(messages).toEqual(["1"]);
  expect(await rules()).toContain("map(.metadata.namespace) | count");

  await editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("\n  : [");
  await settled("failed");
  expect(await texts("[role=alert], .stale-heading")).toEqual([
    expect.stringContaining("The rules cannot run"),
    "From an earlier run",
  ]);
  await write("# nothing");
  await page.getByText("There are no rules to run yet").waitFor();
});

test("edits survive a reload, an example and the removal of a file, and can be downloaded", async () => {
  const { page, button, choose, counts, download, messages, rules, write } = await open();
  const mine = spec(showing("'mine'"));
  await write(mine);
  await page.reload();
  await eventually(messages).toEqual(["mine"]);

  await choose("Examples", "A preflight");
  await eventually(counts).toEqual(["3 passed"]);
  await button("Undo").click();
  await eventually(messages).toEqual(["mine"]);

  await choose("Examples", "A preflight");
  await choose("Examples", "Your own library");
  await eventually(counts).toEqual(["1 failed", "1 warning", "1 passed"]);
  await page.reload();
  await choose("My rules", "First checks");
  await eventually(rules).toBe(mine);
  expect(await download("Rules")).toEqual({ name: "checks.yaml", text: mine });

  await button("Add a file").click();
  await write(spec(showing("'more'")));
  await eventually(messages).toEqual(["mine", "more"]);
  await button("Remove rules-2.yaml").click();
  await eventually(messages).toEqual(["mine"]);
  await button("Undo").click();
  await eventually(messages).toEqual(["mine", "more"]);
  expect(await download("Rules")).toEqual({ name: "rules.yaml", text: `${mine}---\n${spec(showing("'more'"))}` });
  expect(await download("Report")).toEqual({
    name: "report.html",
    text: expect.stringMatching(/^<!doctype html>[^]*more/i),
  });

  const buffer = Buffer.from(spec(showing("'disk'")).replaceAll("\n", "\r\n"));
  await page.getByLabel("Open rule files").setInputFiles({ name: "disk.yaml", mimeType: "text/yaml", buffer });
  await eventually(messages).toEqual(["disk"]);
});

test("a link carries the rules to another browser, where it can be undone, and a bad one changes nothing", async () => {
  const sender = await open();
  await sender.write(spec(showing("'sent é'")));
  await sender.button("Share").click();
  await eventually(() => sender.page.getByLabel("Link").inputValue()).toContain("#rules=");
  const link = await sender.page.getByLabel("Link").inputValue();

  const { page, button, home, messages, texts, write } = await open({ url: link });
  await eventually(messages).toEqual(["sent é"]);
  expect(page.url()).toBe(home);
  await write(spec(showing("'mine'")));
  await page.goto(link);
  await eventually(messages).toEqual(["sent é"]);
  await button("Undo").click();
  await eventually(messages).toEqual(["mine"]);

  const linkWith = (value) => `${home}#rules=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
  const file = { name: "a.yaml", text: "" };
  const tooLarge = { files: [{ ...file, text: " ".repeat(2 ** 24) }] };
  const shapes = [tooLarge, null, { files: [] }, { files: [file, file] }, { files: [{ name: 1, text: {} }] }];
  for (const bad of [link.slice(0, -20), `${home}#rules=%%`, ...shapes.map(linkWith)]) {
    await page.goto(bad);
    await eventually(() => texts(".notice")).toEqual([expect.stringContaining("Nothing was changed")]);
    await button("Close this notice").click();
    expect(await messages()).toEqual(["mine"]);
  }
});

test("where storage is refused, the page says so and still has the way back", async () => {
  const { page, choose, counts, messages, write } = await open();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await write(spec(showing("'mine'")));
  await page.getByText("This browser cannot keep the rules").waitFor();
  await choose("Examples", "First checks");
  await eventually(counts).toEqual(FIRST_COUNTS);
  await choose("My rules", "First checks");
  await eventually(messages).toEqual(["mine"]);
});
