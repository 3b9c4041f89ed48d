import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { CLI, ENVIRONMENT, folderWith, kwhen } from "../../../support/cli.js";
import { add, patch, patchSet } from "../patch/support.js";
import { ARGS, begin, call, ENDLESS, FILES, GENERATE, generateWithin, LIGHT, requestFor } from "./support.js";

const PADDING = " ".repeat(1_000_000);

async function serve({ args = [], files, env } = {}) {
  const options = { cwd: folderWith({ ...FILES, ...files }), env: { ...ENVIRONMENT, ...env } };
  const child = spawn(process.execPath, [CLI, ...ARGS, "-o", "json", ...args], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const exited = once(child, "exit");
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  const logged = async (word, count = 1) => {
    while (log.split(word).length <= count) await once(child.stderr, "data");
  };
  const answerTo = async (body, path = GENERATE) => (await call(url + path, body)).body;
  return { child, url, exited, logged, answerTo };
}

async function sendAll(url, bodies) {
  const all = await Promise.all(bodies.map(() => begin(url + GENERATE)));
  await Promise.all(all.map(({ request }, at) => once(request.end(bodies[at]), "finish")));
  return all;
}

test("it refuses a bad PatchSet", () => {
  const files = { ...FILES, "set.yaml": patchSet("extra", { patches: [patch([add("a", { expression: "nope" })])] }) };
  expect(kwhen(ARGS, { files })).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("`nope`") });
});

test("heavy requests hold up neither light ones nor /healthz, and stop when their callers hang up", async () => {
  const { child, url, exited, logged, answerTo } = await serve();
  // On a busy machine, a thread's first request can take long enough to count as heavy.
  await Promise.all((await sendAll(url, Array(8).fill(LIGHT))).map(({ answer }) => answer));
  const heavy = await sendAll(url, Array(6).fill(ENDLESS));
  const first = Promise.any(heavy.map(({ answer }) => answer)).catch(() => {});
  const others = Promise.all([call(`${url}/healthz`).then(({ body }) => body), answerTo(LIGHT)]);
  expect(await Promise.race([first, others])).toEqual(["ok\n", expect.stringContaining("Success")]);

  for (const { hangUp } of heavy) hangUp();
  await logged("generatepatches/extra Failure [hung-up]", heavy.length);
  expect(await answerTo(LIGHT + PADDING)).toContain("Success");
  child.kill("SIGTERM");
  expect(await exited).toEqual([0, null]);
});

test("it refuses a heavy request behind too many others", async () => {
  const { url, answerTo } = await serve();
  const heavy = await sendAll(url, Array(35).fill(ENDLESS + PADDING));
  expect(await Promise.race(heavy.map(({ answer }) => answer))).toMatchObject({ status: 503 });
  expect(await answerTo(LIGHT)).toContain("Success");
  for (const { hangUp } of heavy) hangUp();
});

const FAULTS = `const { parse } = JSON;
JSON.parse = (text, ...rest) => {
  if (String(text).includes("end the thread")) process.exit(9);
  while (String(text).includes("heed no flag"));
  while (String(text).includes("fill the heap")) (globalThis.kept ??= []).push(Array(1000).fill(0));
  return parse(text, ...rest);
};`;

test("a worker that dies, fills its heap or does not stop is replaced", async () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=48 --require ./faults.cjs" };
  const { answerTo } = await serve({ files: { "faults.cjs": FAULTS }, env });
  const twice = (body, path) => Promise.all([answerTo(body, path), answerTo(body, path)]);
  const both = (part) => Array(2).fill(expect.stringContaining(part));
  expect(await twice("end the thread")).toEqual(both("worker stopped"));
  expect(await twice(requestFor(["fill the heap"]) + PADDING)).toEqual(both("filled the heap"));
  expect(await twice("heed no flag", generateWithin("3s"))).toEqual(both("timeout"));
  expect(await twice(LIGHT)).toEqual(both("Success"));
  expect(await twice(LIGHT + PADDING)).toEqual(both("Success"));
});

test("--limit reaches the workers", async () => {
  const { answerTo } = await serve({ args: ["--limit", "steps=10000"] });
  expect(await answerTo(requestFor([], [1000]))).toContain("Success");
  expect(await answerTo(requestFor([], [10_000]))).toContain("`steps` limit is 10,000");
});

test("on SIGTERM it answers the request under way, waits for no silent client, and exits with 0", async () => {
  const { child, url, exited, logged } = await serve();
  net.connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  const { request, answer } = await begin(url + GENERATE);

  child.kill("SIGTERM");
  await logged("SIGTERM");
  request.end(LIGHT);
  expect((await answer).body).toContain("Success");
  expect(await exited).toEqual([0, null]);
});
