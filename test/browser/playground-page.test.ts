import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { startKwhen } from "../support/cli.js";
import { archiveOf, BUILT, bundleFiles, eventually, pod, usePlayground } from "./support/playground.js";

const open = usePlayground();

test("the first load is at most 700 kB gzipped, and other tools load when used", async () => {
  const { page, choose, home, requests } = await open();
  await page.locator(".token-function").first().waitFor();
  const loaded = () =>
    [...new Set(requests)]
      .filter((url) => url.startsWith(home))
      .map((url) => fs.readFileSync(path.join(BUILT, url.slice(home.length) || "index.html")));
  const has = (text) => loaded().some((bytes) => bytes.includes(text));
  // The workers' files are among them.
  expect(has("There are no rules to run yet")).toBe(true);
  expect(loaded().reduce((sum, bytes) => sum + gzipSync(bytes).length, 0)).toBeLessThanOrEqual(700_000);
  const ofOtherTools = ["would leave Pending", "messageExpression compilation"];
  expect(ofOtherTools.map(has)).toEqual([false, false]);
  await choose("Examples", "Operator requirements");
  await eventually(() => ofOtherTools.every(has)).toBe(true);
});

test("its policy keeps the page and the workers from any request, with no help from the server", async () => {
  let reached = 0;
  const other = http.createServer((_, response) => response.end(String(++reached)));
  await once(other.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void other.close().closeAllConnections());
  const { page, problems, requests } = await open();
  await eventually(() => page.workers().length).toBe(2);
  const tryToReach = async (url) => {
    const tries = await Promise.allSettled([fetch(url, { mode: "no-cors" }), import(url)]);
    return tries.map(({ status }) => status);
  };
  // As text, since Vitest rewrites each import of a test.
  const script = `(${String(tryToReach).replace(/__vite\w+/, "import")})("http://127.0.0.1:${other.address().port}/")`;
  for (const place of [page, ...page.workers()]) expect(await place.evaluate(script)).toEqual(["rejected", "rejected"]);
  expect(reached).toBe(0);
  await page.close();
  // Chromium lists what the policy refused too.
  requests.length = 0;
  expect(problems.splice(0).join()).toContain("Content Security Policy");
});

test("nothing scrolls sideways at 390 pixels, and dark is dark", async () => {
  const { page, button, choose, evaluate, openData } = await open({
    viewport: { width: 390, height: 800 },
    colorScheme: "dark",
  });
  const fits = async (selector) => {
    await page.locator(selector).first().waitFor();
    const tooWide = await page.evaluate(() =>
      [
        ...document.querySelectorAll(
          "html, .pane-body, .cm-scroller, .scrolling, .log, .releases, dialog, :popover-open",
        ),
      ]
        .filter((one) => one.scrollWidth > one.clientWidth || one.getBoundingClientRect().right > innerWidth)
        .map((one) => one.className || one.tagName),
    );
    expect(tooWide, selector).toEqual([]);
  };
  await fits(".details");
  const background = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await background()).toBeLessThan(50);
  await page.emulateMedia({ colorScheme: "light" });
  expect(await background()).toBeGreaterThan(200);

  for (const [opener, opened] of [
    ["Download", ":popover-open"],
    ["Share", "dialog"],
  ]) {
    await button(opener).click();
    await fits(opened);
    await page.keyboard.press("Escape");
  }
  for (const [example, shown] of [
    ["ClusterClass patches", "ins"],
    ["Helm chart versions", ".releases"],
  ]) {
    await choose("Examples", example);
    await fits(shown);
  }
  const long = "x".repeat(240);
  await choose("Examples", "First checks");
  await fits(".verdict.fail");
  await openData(archiveOf(bundleFiles([pod(long)]), `${long}.tar.gz`));
  await fits(`.result-title:has-text("${long}")`);
  await page.getByRole("tab", { name: "Data" }).click();
  await button("Pod").click();
  await fits(`.choice:has-text("${long}")`);
  await page.locator(".choice").click();
  await fits(".field");
  await evaluate(".metadata");
  await fits(".printed");
});

test("it works by keyboard alone, and each control has a name", async () => {
  const { page, counts, texts } = await open();
  const { keyboard } = page;
  const focused = () =>
    page.evaluate(() => (document.activeElement.ariaLabel ?? document.activeElement.innerText).replaceAll(/\s+/g, " "));
  async function tabTo(name) {
    const passed = [];
    while (!name.test(await focused())) {
      if (passed.push(await focused()) > 40) throw new Error(`Tab does not reach ${name}, but only ${passed}`);
      // In the editor Tab indents, unless it comes after Escape.
      if (passed.at(-1).startsWith("Rules in")) await keyboard.press("Escape");
      await keyboard.press("Tab");
    }
  }
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  await tabTo(/^Examples/);
  await press("Enter", "ArrowDown", "ArrowDown", "Enter");
  await eventually(counts).toEqual(["3 passed"]);
  await tabTo(/^Share/);
  await press("Enter");
  await page.getByRole("dialog").waitFor();
  await press("Escape");
  await eventually(focused).toBe("Share");
  await tabTo(/^PASS Memory/);
  await press("Enter");
  await eventually(() => texts(".details")).toEqual([expect.stringContaining("min(memoryCapacity) → 8589934592")]);
  expect(await page.locator("body").ariaSnapshot()).not.toMatch(/- (?:button|tab|textbox|searchbox)(?! ")\b/);

  await page.getByRole("tab", { name: "Results" }).press("ArrowRight");
  for (const [shown, name] of [
    ["Deployment", /^Deployment/],
    ["web", /^web/],
    [undefined, /^apiVersion|^kind|^metadata/],
  ]) {
    await page
      .locator(shown ? ".choice" : ".field", { hasText: shown })
      .first()
      .waitFor();
    await tabTo(name);
    await press(shown ? "Enter" : "ArrowDown");
  }
  await eventually(() => texts("output")).toEqual([expect.stringMatching(/^\.\w+/)]);
  await tabTo(/^Expression$/);
  await keyboard.type(".spec.replicas + 1");
  await press("Enter", "ArrowUp");
  await eventually(() => texts(".printed, .prompt .cm-line")).toEqual(["3", ".spec.replicas + 1"]);
});

test("`kwhen playground` serves a page that works", async () => {
  const { child, ended } = startKwhen(["playground", "--port", "0", "-o", "json"]);
  const { url } = JSON.parse(await once(child.stdout, "data"));
  const { counts } = await open({ url });
  expect(await counts()).toContain("1 failed");
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});
