import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { folderWith, kwhen } from "../support/cli.js";
import { launchChromium, openPage } from "./support/chromium.js";
import { serveFolder } from "./support/server.js";

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

const spec = (analyzers, more) => ({
  apiVersion: "troubleshoot.sh/v1beta2",
  kind: "Analyzer",
  spec: { analyzers, ...more },
});
const pods = (names, data) => ({
  kind: "List",
  items: names.map((name) => ({ kind: "Pod", metadata: { name }, data })),
});
const check = (checkName, outcome, settings = { value: "1" }) => ({
  expression: { checkName, ...settings, outcomes: [outcome] },
});

/** The command's report, opened from the disk as its reader would. */
async function report(rules, objects, { source = "pods.json", ...options } = {}) {
  const files = { "spec.json": JSON.stringify(rules, null, 1), [source]: objects };
  const { status, stdout: html, stderr } = kwhen(["analyze", "spec.json", "--from", source, "-o", "html"], { files });
  expect([0, 3, 4], stderr).toContain(status);
  const opened = await openPage(browser, options);
  onTestFinished(() => opened.page.close());
  await opened.page.goto(pathToFileURL(path.join(folderWith({ "report.html": html }), "report.html")).href);
  return { ...opened, html, status };
}

const EVERY_STATUS = spec(
  [
    check("Fine", { pass: { message: "It is fine" } }),
    { distribution: { exclude: true } },
    check("Silent", { fail: { when: "false", message: "Never" } }),
    {
      deploymentStatus: {
        name: "web",
        namespace: "shop",
        exclude: false,
        checkNam: "x",
        outcomes: [{ pass: { message: "Up" } }],
      },
    },
    { event: { checkName: "Events", reason: "Failed", outcomes: [{ pass: { when: "false", message: "None" } }] } },
    { nodeMetrics: { checkName: "Metrics", outcomes: [{ pass: { message: "Fine" } }] } },
    check("Broken", { fail: { when: "lenght > 1", message: "Long" } }),
    check("Old", { warn: { message: "It is old" } }),
    check("Few", { fail: { when: ". + 1 < 3", message: "Too few" } }, { value: "resources('Pod') | count()" }),
    {
      clusterContainerStatuses: {
        checkName: "Containers",
        namespaces: ["none"],
        outcomes: [{ pass: { message: "Fine" } }],
      },
    },
    { longhorn: {} },
  ],
  { uri: "https://example.com/spec.yaml" },
);

test("without scripts it shows the worst first, what was not checked, the notes, and why", async () => {
  const { page, status } = await report(EVERY_STATUS, pods(["a"]), { javaScriptEnabled: false });
  expect(status).toBe(3);
  expect(await page.title()).toBe("pods.json · kwhen analyze");
  const headings = (await page.locator("h2").allInnerTexts()).map((text) => text.replace(/ \d+$/, ""));
  expect(headings).toEqual(["Failed", "Errors", "Warnings", "Not checked", "No outcome", "Passed", "Skipped", "Notes"]);
  expect(await page.locator("nav + p").innerText()).toMatch(
    /^Not every check was made: \d errors?, \d unchecked, 1 excluded/,
  );
  expect(await page.locator("#error").innerText()).toMatch(
    /Broken[^]*nothing called `lenght`[^]*\^{6}[^]*text goes in quotes/,
  );
  expect(await page.locator("#notes").innerText()).toContain("Troubleshoot would fetch another spec");

  const few = page.locator("article", { hasText: "Too few" });
  expect(await few.innerText()).not.toContain("count");
  await few.getByText("Why").click();
  expect(await few.innerText()).toMatch(/from pods\.json[^]*count → 1[^]*fail when \. \+ 1 < 3 → holds\s+\. \+ 1 → 2/);
});

test("it is dark on a dark screen, and light with its explanations in print", async () => {
  const { page } = await report(EVERY_STATUS, pods(["a"]));
  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await brightness()).toBeLessThan(50);
  await page.emulateMedia({ media: "print" });
  expect(await brightness()).toBe(255);
  expect(await page.locator("#fail").innerText()).toContain("count → 1");
});

test("hostile text is only text, and nothing scrolls sideways at 390 pixels", async () => {
  const hostile = `"'></title></style></pre><img src=x onerror=alert(1)><script>alert(1)</script>&lt;\x1b\u202e\u200f${"W".repeat(200)}`;
  const uris = [
    "https://example.com/?a=\"'><b>",
    "javascript:alert(1)",
    " https://example.com",
    "data:text/html,x",
    "//example.com",
    "https://example.com/\u202e",
  ];
  const rules = spec([
    check(hostile, { fail: { when: ".data != ''", message: "{{ .Value.data }}" } }, { each: "resources('Pod')" }),
    check("Bad", { fail: { when: hostile, message: "" } }),
    { distribution: { [hostile]: 1, exclude: false, outcome: hostile } },
    ...uris.map((uri) => check("Link", { warn: { message: "See", uri } })),
  ]);
  const options = { source: "<img src=x>\u202e.json", viewport: { width: 390, height: 800 } };
  const { page, problems, requests, html } = await report(rules, pods([hostile], hostile), options);
  await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));

  const shown = hostile.replace("\x1b\u202e\u200f", "\\u001b\\u202e\\u200f");
  expect(await page.locator("#fail :is(h3, .subject, .message)").allTextContents()).toEqual([
    shown,
    `Pod ${shown}`,
    shown,
  ]);
  expect(await page.locator("h1").textContent()).toBe("<img src=x>\\u202e.json");
  expect(html).not.toMatch(/[\x1b\u202e\u200f]/);
  expect(await page.locator("img, script, [onerror], article b:not(.explanation b)").count()).toBe(0);
  const links = await page.locator("article a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  expect(links).toEqual([uris[0]]);
  expect(await page.locator("#warn").innerText()).toContain(uris[1]);
  const tooWide = () =>
    [document.documentElement, ...document.querySelectorAll("article")].filter(
      (one) => one.scrollWidth > one.clientWidth,
    ).length;
  expect(await page.evaluate(tooWide)).toBe(0);
  expect([problems, requests.length]).toEqual([[], 1]);
});

test("its own policy refuses a script or a request that was put into it", async () => {
  const { html } = await report(EVERY_STATUS, pods(["a"]));
  const inserted = '<img src="a.png"><link rel="stylesheet" href="a.css"><script>document.title = "ran"</script>';
  const server = await serveFolder(
    folderWith({ "index.html": html.replace("<main>", inserted), "a.png": "", "a.css": "" }),
  );
  onTestFinished(server.close);
  const { page, problems } = await openPage(browser);
  await page.goto(server.url);
  await expect.poll(() => problems).toEqual(Array(3).fill(expect.stringContaining("Content Security Policy")));
  expect(await page.title()).not.toBe("ran");
});

test("secrets are hidden", async () => {
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "db" },
    data: { password: btoa("correct-horse") },
  };
  const when = ".data.password | base64Decode | length < 20";
  const { page, html } = await report(
    spec([check("Length", { fail: { when, message: "Short" } }, { each: "resources('Secret')" })]),
    secret,
  );
  expect(await page.locator(".explanation").textContent()).toMatch(/base64Decode → \*+HIDDEN/);
  expect(html).not.toMatch(new RegExp(`correct-horse|${secret.data.password}`));
});

test("thousands of results are folded, and all are there", async () => {
  const names = Array.from({ length: 5000 }, (_, index) => `pod-${index}`);
  const rules = spec([
    check(
      "Named",
      { fail: { when: ".data == 1", message: "It is bad" } },
      { each: "resources('Pod') | filter(.data > 0)" },
    ),
    check("Old", { warn: { message: "It is old" } }),
  ]);
  const { page, html } = await report(rules, pods(names, 1), { viewport: { width: 1000, height: 1000 } });
  expect(html.length / names.length).toBeLessThan(600);
  expect(await page.getByText("How these were found").count()).toBe(1);
  expect((await page.locator("#warn").boundingBox()).y).toBeLessThan(1000);
  await page.locator("summary", { hasText: "4,995 more" }).click();
  expect(await page.locator("#fail .subject").count()).toBe(5000);
  expect(await page.locator("#fail .subject").last().isVisible()).toBe(true);
});
