// Drives the built playground, which a plain static server has under a path.
import fs from "node:fs";
import path from "node:path";
import { create } from "tar";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { folderWith, ROOT } from "../../support/cli.js";
import { launchChromium, openPage } from "./chromium.js";
import { serveFolder } from "./server.js";

export const BUILT = path.join(ROOT, "dist/playground");
const PATIENCE = 90_000;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

export const spec = (...analyzers) =>
  `apiVersion: troubleshoot.sh/v1beta2\nkind: Analyzer\nspec:\n  analyzers:\n${analyzers.map((one) => `    - ${JSON.stringify(one)}\n`).join("")}`;

/** An analyzer that passes, with the value as its message. */
export const showing = (value, checkName = "Value") => ({
  expression: { checkName, value, outcomes: [{ pass: { message: "{{ .Value }}" } }] },
});

export const pod = (name, status = {}) => ({ metadata: { name, namespace: "shop" }, status });

/** The files of a bundle with these Pods. */
export const bundleFiles = (pods, more = {}) => ({
  "bundle/cluster-info/cluster_version.json": JSON.stringify({ info: { gitVersion: "v1.27.3" }, string: "v1.27.3" }),
  "bundle/cluster-resources/pods/shop.json": JSON.stringify({ kind: "PodList", apiVersion: "v1", items: pods }),
  ...more,
});

/** As Playwright takes a file. */
export function archiveOf(files, name = "support-bundle.tar.gz") {
  const cwd = folderWith(files);
  const file = path.join(cwd, "archive");
  create({ sync: true, gzip: true, cwd, file }, ["bundle"]);
  return { name, mimeType: "application/gzip", buffer: fs.readFileSync(file) };
}

function controlsOf(page) {
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const editor = page.getByRole("textbox", { name: /^Rules in/ });
  const line = page.getByRole("textbox", { name: "Expression" });
  const settled = (state = "done") => page.locator(`.run-status[data-state=${state}]`).waitFor({ state: "attached" });
  const texts = async (selector) =>
    (await page.locator(selector).allInnerTexts()).map((text) => text.replaceAll(/\s+/g, " ").trim());
  async function choose(menu, item) {
    await button(menu).click();
    await page
      .getByRole("group", { name: menu })
      .getByRole("button", { name: new RegExp(`^${item}`) })
      .click();
  }
  return {
    button,
    editor,
    line,
    settled,
    texts,
    choose,
    counts: () => texts(".count"),
    messages: () => texts(".fresh .message"),
    rules: async () => (await editor.locator(".cm-line").allTextContents()).join("\n"),
    openData: (files) => page.getByLabel("A bundle or manifests").setInputFiles(files),
    async write(text) {
      await editor.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    async evaluate(text) {
      await line.focus();
      await page.keyboard.insertText(text);
      await page.keyboard.press("Enter");
      await eventually(async () => (await texts(".log .entered")).at(-1)).toBe(text);
      await page.locator(".log .spinner").waitFor({ state: "detached" });
      return (await texts(".log > :last-child .printed")).join("\n");
    },
    async download(item) {
      const [file] = await Promise.all([page.waitForEvent("download"), choose("Download", item)]);
      return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), "utf8") };
    },
  };
}

/**
 * Gives the function that opens the page for a test, and waits for its first results. Each test also shows that the page
 * logs no error but those that it takes from `problems`, and asks no other address for anything.
 */
export function usePlayground() {
  let browser, server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serveFolder(BUILT, { base: "/tools/kwhen/" })]);
  });
  afterAll(() => Promise.all([browser.close(), server.close()]));
  return async ({ url = server.url, ...options } = {}) => {
    const { page, problems, requests } = await openPage(browser, {
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    page.setDefaultTimeout(PATIENCE);
    const home = url.split("#")[0];
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
      expect(requests.filter((asked) => !asked.startsWith(home) && !/^(?:blob|data):/.test(asked))).toEqual([]);
    });
    await page.goto(url);
    const controls = controlsOf(page);
    await page.locator(".run-status:not([data-state=running])").waitFor({ state: "attached" });
    return { page, problems, requests, home, ...controls };
  };
}
