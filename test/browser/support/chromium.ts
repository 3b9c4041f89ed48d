import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

const FOLDERS = (process.env.PATH ?? "").split(path.delimiter);

const onPath = (...names) =>
  names.flatMap((name) => FOLDERS.map((folder) => path.resolve(folder, name))).find((file) => fs.existsSync(file));

const installed = () => process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");

function installWithApt() {
  console.error("Installing chromium with apt-get");
  const options = {
    stdio: ["ignore", "ignore", "inherit"],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  };
  spawnSync("apt-get", ["update"], options);
  spawnSync("apt-get", ["install", "--yes", "--no-install-recommends", "chromium", "fonts-dejavu-core"], options);
}

/** The program's path. Root gets it from apt if it is missing. */
export function findChromium() {
  if (!installed() && process.getuid?.() === 0 && onPath("apt-get")) installWithApt();
  const program = installed();
  if (program) return program;
  throw new Error(
    "These tests need Chromium. Install it (`sudo apt-get install chromium`), or set CHROMIUM to the path of the program.",
  );
}

/** A headless browser that asks no server for anything by itself. The caller closes it. */
export function launchChromium() {
  const flags = "gpu quic background-networking component-update sync".split(" ").map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath: findChromium(), args: [...flags, "--no-first-run"] });
}

/**
 * A page in a context of its own, with Playwright's `options` for one. `problems` gathers its uncaught errors and what it
 * logs as errors, a policy's refusals among them. `requests` gathers each address that it asks for.
 */
export async function openPage(browser, options = {}) {
  const page = await browser.newPage(options);
  const [problems, requests] = [[], []];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.context().on("request", (request) => requests.push(request.url()));
  return { page, problems, requests };
}
