import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CLI, kwhen, ROOT } from "../support/cli.js";

let child, port;

beforeAll(async () => {
  child = spawn(process.execPath, [CLI, "playground", "--port", "0"]);
  [, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(child.stdout, "data"));
}, 120_000);

afterAll(() => void child.kill());

async function ask(target, options) {
  const [response] = await once(http.request({ host: "127.0.0.1", port, path: target, ...options }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("it serves each built file of the page, with its policy", async () => {
  const built = path.join(ROOT, "dist/playground");
  for (const name of fs.readdirSync(built)) {
    expect(await ask(`/${name}`)).toMatchObject({ status: 200, body: fs.readFileSync(path.join(built, name), "utf8") });
  }
  expect(await ask("/?a=b", { method: "HEAD", headers: { host: `localhost:${port}` } })).toMatchObject({
    status: 200,
    body: "",
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": expect.stringMatching(/^default-src 'none';.* frame-ancestors 'none'$/),
      "x-content-type-options": "nosniff",
    },
  });
});

test.each(["/../kwhen.js", "/%2e%2e/kwhen.js", "/..\\kwhen.js", "//page.js", "/cli/main.js", "/absent.js", "/page"])(
  "%s is no file of the page",
  async (target) => expect((await ask(target)).status).toBe(404),
);

test("other methods and other hosts are refused", async () => {
  expect(await ask("/", { method: "POST" })).toMatchObject({ status: 405, headers: { allow: "GET, HEAD" } });
  for (const host of ["example.com", `127.0.0.1.example.com:${port}`, "notlocalhost"]) {
    expect((await ask("/", { headers: { host } })).status).toBe(403);
  }
});

test("a port in use is told", () => {
  expect(kwhen(["playground", "--port", port])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(`cannot listen on 127.0.0.1:${port}: the port is in use`),
  });
});

test("what the page bundles is in the list of licences", () => {
  const licenses = fs.readFileSync(path.join(ROOT, "dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["preact", "@codemirror/view"]) expect(licenses).toMatch(new RegExp(`^${name} \\d`, "m"));
});
