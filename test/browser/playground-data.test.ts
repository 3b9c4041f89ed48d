import { randomBytes } from "node:crypto";
import path from "node:path";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { folderWith } from "../support/cli.js";
import { archiveOf, bundleFiles, eventually, pod, showing, spec, usePlayground } from "./support/playground.js";

const open = usePlayground();

const CRASHING = {
  containerStatuses: [{ name: "a", restartCount: 40, state: { waiting: { reason: "CrashLoopBackOff" } } }],
};
const PODS = [pod("customer-pod", CRASHING), pod("calm")];
const POD_NAMES = spec(showing("resources('Pod') | map(.metadata.name) | join(' ')"));

async function drop(page, selector, { name, buffer }) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...buffer]],
  );
  await page.dispatchEvent(selector, "dragover", { dataTransfer });
  await page.locator(".drop-target").waitFor();
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

test("a dropped archive is named, checked and browsed, and reaches neither a link nor storage", async () => {
  const { page, button, evaluate, line, messages, texts } = await open();
  const withSecret = {
    ...PODS[1],
    spec: { containers: [{ env: [{ name: "DB_PASSWORD", value: "hunter2-hunter2" }] }] },
  };
  await drop(
    page,
    ".rules .cm-content",
    archiveOf(bundleFiles([PODS[0], withSecret], { "bundle/logs/app.log": "it broke\n" })),
  );
  await eventually(() => texts(".source")).toEqual(["support-bundle.tar.gz Your support bundle · Kubernetes v1.27.3"]);
  await eventually(messages).toContain("The shop needs Kubernetes 1.29");
  await button("Check cluster health").click();
  await eventually(messages).toContainEqual(expect.stringContaining("kubectl -n shop logs customer-pod"));
  await button(/Crash loops/).click();
  await eventually(() => texts(".origins")).toEqual([expect.stringContaining("cluster-resources/pods/shop.json")]);

  await page.getByRole("tab", { name: "Data" }).click();
  await button("Pod").click();
  await button("calm shop").click();
  await eventually(() => texts(".field")).toContain("value: ***HIDDEN***");
  await button("Pod").click();
  await button("customer-pod shop").click();
  await button("restartCount: 40").click();
  expect(await page.getByLabel("Path").innerText()).toBe(".status.containerStatuses[0].restartCount");
  await button("Evaluate").click();
  await eventually(() => texts(".printed")).toEqual(["40"]);

  await evaluate("let most = 50");
  expect(await evaluate(":explain .status.containerStatuses | all(.restartCount < most)")).toContain("→ true");
  await page.getByRole("tab", { name: "Files" }).click();
  await button("logs/app.log").click();
  expect(await page.getByRole("textbox", { name: "logs/app.log" }).innerText()).toContain("it broke");
  expect(await evaluate(await page.getByLabel("Path").innerText())).toBe("it broke");
  expect(await evaluate(".metadata")).toContain("no object is open");
  await line.pressSequentially("mos");
  await page.getByRole("option", { name: "most" }).waitFor();
  await line.press("Tab");
  await eventually(() => line.innerText()).toBe("most");

  await button("Share").click();
  await eventually(() => page.getByLabel("Link").inputValue()).toContain("#rules=");
  const [, packed] = (await page.getByLabel("Link").inputValue()).split("#rules=");
  const stored = await page.evaluate(async () =>
    JSON.stringify([localStorage, sessionStorage, await indexedDB.databases()]),
  );
  for (const kept of [inflateSync(Buffer.from(packed, "base64url")).toString(), stored]) {
    expect(kept).toContain("crashLoops");
    expect(kept).not.toMatch(/customer-pod|support-bundle\.tar|it broke/);
  }
  await page.reload();
  await page.getByText("There is no data yet").waitFor();
});

test("data may be pasted, or chosen as files or as a folder", async () => {
  const { page, button, choose, messages, openData, texts, write } = await open();
  await write(POD_NAMES);
  const manifest = (name) => `apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\n`;
  await choose("Open data", "Paste YAML");
  await page.getByLabel("Kubernetes objects").fill("a: [");
  await button("Use as data").click();
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await page.getByLabel("Kubernetes objects").fill(manifest("pasted"));
  await button("Use as data").click();
  await eventually(messages).toEqual(["pasted"]);

  await openData(
    ["a", "b"].map((name) => ({ name: `${name}.yaml`, mimeType: "text/yaml", buffer: Buffer.from(manifest(name)) })),
  );
  await eventually(messages).toEqual(["a b"]);
  await page.getByLabel("A folder").setInputFiles(path.join(folderWith(bundleFiles(PODS)), "bundle"));
  await eventually(messages).toEqual(["customer-pod calm"]);

  await choose("Examples", "CRD validation");
  await eventually(() => texts(".source strong")).toEqual(["Three Queues"]);
  await button("Undo").click();
  await eventually(messages).toEqual(["customer-pod calm"]);
  await choose("Examples", "CRD validation");
  await eventually(() => texts(".source strong")).toEqual(["Three Queues"]);
  await openData(archiveOf(bundleFiles(PODS)));
  await page.getByText("The objects in a bundle or an archive were not checked").waitFor();
});

test("a cut-off archive, a wrong file and a rule past a limit are told, and the page goes on", async () => {
  const { page, messages, openData, texts, write } = await open();
  await write(POD_NAMES);
  const archive = archiveOf(bundleFiles(PODS, { "bundle/noise.log": randomBytes(2 ** 22).toString("hex") }));
  await page.evaluate(() => {
    const note = () => (window.sawProgress ||= document.querySelector("progress")?.value > 0);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await openData(archive);
  await eventually(messages).toEqual(["customer-pod calm"]);
  expect(await page.evaluate(() => window.sawProgress)).toBe(true);

  const refused = async (name, buffer, words) => {
    await openData({ name, mimeType: "application/octet-stream", buffer });
    await eventually(() => texts(".data-bar [role=alert]")).toEqual([expect.stringMatching(words)]);
    await eventually(messages).toEqual(["customer-pod calm"]);
  };
  await refused("cut.tar.gz", archive.buffer.subarray(0, 5000), /^Could not open cut\.tar\.gz .*cut/);
  await refused("notes.txt", Buffer.from("Dear support"), /notes\.txt holds no Kubernetes object/i);

  await write(spec(showing(`${"(".repeat(500)}1${")".repeat(500)}`), showing("'fine'")));
  await eventually(messages).toEqual([expect.stringContaining("limit is 200"), "fine"]);
});

test("Stop ends a rule that runs on, while the editor works, and the data is still there", async () => {
  const { page, button, editor, evaluate, messages, openData, settled, texts, write } = await open();
  await openData(archiveOf(bundleFiles(Array.from({ length: 3000 }, (_, index) => pod(`pod-${index}`)))));
  await eventually(() => texts(".more")).toEqual(["Show more (2,996 left)"]);
  await write(spec(showing("'quick'")));
  await eventually(messages).toEqual(["quick"]);

  // Each of them runs up to the limit of steps, so that together they outlast the test.
  const slow = `let pods = resources('Pod'); pods | count(let a = .metadata.name; pods | any(let b = .metadata.name;
    pods | any((a + b + .metadata.name) | contains('none'))))`;
  await write(spec(...Array.from({ length: 150 }, (_, index) => showing(slow, `Slow ${index}`))));
  await page.locator(".run-status[data-busy=true]").waitFor({ state: "attached" });
  await editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("    - expression: {value: cuont(1), outcomes: [{pass: {}}]}");
  await eventually(() => texts(".token-function")).toContain("cuont");
  await settled("running");

  const workers = page.workers();
  await button("Stop").click();
  await settled("stopped");
  await eventually(() => workers.filter((worker) => page.workers().includes(worker)).length).toBe(workers.length - 1);
  expect(await texts(".callout strong, .stale .message")).toEqual(["Stopped", "quick"]);
  expect(await evaluate("resources('Pod') | count")).toBe("3000");
  await write(spec(showing("resources('Pod') | count")));
  await eventually(messages).toEqual(["3000"]);
});

test("hostile text in names, messages and files stays text", async () => {
  const { page, button, evaluate, openData, texts, write } = await open();
  const hostile = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>\u202e`;
  const shown = hostile.replace("\u202e", "\\u202e");
  const files = bundleFiles([{ metadata: { name: hostile, namespace: "shop", labels: { [hostile]: hostile } } }], {
    "bundle/<img src=x>.log": hostile,
  });
  await openData(archiveOf(files, "<img src=x>.tar.gz"));
  const outcomes = [
    {
      fail: { when: ".metadata.name != 'a'", message: "{{ .Resource.metadata.name }}", uri: "javascript:window.ran=1" },
    },
  ];
  await write(spec({ clusterResource: { checkName: hostile, kind: "Pod", namespace: "shop", outcomes } }));
  await eventually(() => texts(".result-title strong, .message")).toEqual([shown, shown]);
  const isOnlyText = async () => {
    expect(await page.locator("#page :is(img:not(h1 *, .cm-widgetBuffer), script, a)").count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  };
  await isOnlyText();

  await page.getByRole("tab", { name: "Data" }).click();
  await button("Pod").click();
  await button(`${shown} shop`).click();
  await button(`${shown}: ${shown}`).click();
  await button("Evaluate").click();
  await eventually(() => texts(".printed")).toEqual([shown]);
  expect(await evaluate(".metadata.name")).toBe(shown);
  await isOnlyText();
  await page.getByRole("tab", { name: "Files" }).click();
  await button("<img src=x>.log").click();
  expect(await page.getByRole("textbox", { name: "<img src=x>.log" }).innerText()).toContain("<script>");
  await isOnlyText();
});
