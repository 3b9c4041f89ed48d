import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage } from "./support/chromium.js";
import { serveFolder } from "./support/server.js";

// The other tests expect no problems and no requests, which means something only if both are seen.
test("a page's errors, refusals and requests are gathered", async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-page-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(path.join(folder, "index.html"), '<script>1</script><script src="a.js"></script>');
  fs.writeFileSync(path.join(folder, "a.js"), 'throw new Error("thrown")');
  const headers = { "content-security-policy": "script-src 'self'" };
  const server = await serveFolder(folder, { base: "/under/", headers });
  onTestFinished(server.close);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());

  const { page, problems, requests } = await openPage(browser);
  await page.goto(server.url);
  await expect.poll(() => problems).toEqual([expect.stringContaining("Content Security Policy"), "Error: thrown"]);
  expect(requests).toEqual([server.url, `${server.url}a.js`]);
});
