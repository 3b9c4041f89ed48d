import { spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { Draft } from "../../../../src/tools/clusterapi/patch/json-patch.js";
import { servePatches } from "../../../../src/tools/clusterapi/serve/server.js";
import { add, AT, BASE, patch, patchSet, settings, specs, toSources, variable } from "../patch/support.js";
import { CLI, ENVIRONMENT, folderWith, kwhen } from "../../../support/cli.js";
import { makeCertificate } from "./certificate.js";

const HOOKS = "/hooks.runtime.cluster.x-k8s.io/v1alpha1";
const GENERATE = `${HOOKS}/generatepatches/extra?timeout=10s`;
const [FIRST, SECOND] = [makeCertificate("first"), makeCertificate("second")];
const SET = patchSet("extra", {
  variables: [variable("words")],
  patches: [
    patch([
      { op: "concat", path: `${AT}/words`, valueFrom: { variable: "words" } },
      add("size", { expression: "builtin.currentValue + 1" }),
    ]),
  ],
});
const FILES = { "set.yaml": SET, "tls.crt": FIRST.cert, "tls.key": FIRST.key };
const ARGS = ["serve", "set.yaml", "--tls-cert", "tls.crt", "--tls-key", "tls.key", "--port", "0"];

const object = { apiVersion: "example.com/v1", kind: "SiteTemplate", spec: { template: { spec: BASE } } };
const requestFor = (words) =>
  JSON.stringify({
    variables: settings({ words }),
    items: [{ uid: "1", holderReference: { kind: "Cluster", fieldPath: "spec.infrastructureRef" }, object }],
  });

async function start(options) {
  const folder = folderWith(FILES);
  const files = { tlsCert: path.join(folder, "tls.crt"), tlsKey: path.join(folder, "tls.key") };
  const lines = [];
  const server = await servePatches(toSources([SET]), {
    ...files,
    port: 0,
    log: (line) => lines.push(line),
    ...options,
  });
  onTestFinished(() => server.close());
  return { ...server, ...files, lines };
}

/** On a connection of its own, whose certificate is checked. */
function open(url, options) {
  const request = https.request(url, { method: "POST", agent: false, ca: [FIRST.cert, SECOND.cert], ...options });
  const answer = once(request, "response").then(async ([response]) => ({
    issuer: response.socket.getPeerCertificate().issuer?.CN,
    status: response.statusCode,
    body: await text(response),
  }));
  return { request, answer };
}

function call(url, body, options) {
  const { request, answer } = open(url, options);
  request.end(body);
  return answer;
}

test("the server gives what `kwhen patch` does in process", async () => {
  const { url, handlers } = await start();
  expect([url, handlers]).toEqual([expect.stringMatching(/^https:\/\/127\.0\.0\.1:/), ["extra", "extra-variables"]]);
  expect(JSON.parse((await call(`${url}${HOOKS}/discovery`, "{}")).body).handlers).toHaveLength(2);

  const { items } = JSON.parse((await call(url + GENERATE, requestFor(["b", "c"]))).body);
  const draft = new Draft(object);
  for (const operation of JSON.parse(atob(items[0].patch))) draft.apply(operation);
  const external = { generatePatchesExtension: "extra.config", discoverVariablesExtension: "extra-variables.config" };
  const inProcess = specs({
    patches: [{ name: "call", external }],
    variables: [],
    values: { words: ["b", "c"] },
    more: [SET],
  });
  expect(draft.root.spec.template.spec).toEqual({ ...BASE, words: ["a", "b", "c"], size: 2 });
  expect(draft.root.spec.template.spec).toEqual(inProcess.infrastructureCluster);
});

test("it goes on after bad requests, and logs no value", async () => {
  const { url, lines } = await start({ limits: { requestSize: 1000 } });
  const failed = await call(url + GENERATE, requestFor("hunter2"));
  expect([failed.status, JSON.parse(failed.body)]).toEqual([
    200,
    { status: "Failure", message: expect.stringMatching(/^input.yaml:\d+: .*must be a list, but is text/) },
  ]);
  expect(await call(url + GENERATE, "hunter2")).toMatchObject({
    status: 200,
    body: expect.stringContaining("malformed"),
  });
  expect(await call(`${url}${HOOKS}/hunter2`, "{}")).toMatchObject({
    status: 200,
    body: expect.stringContaining("no handler"),
  });
  for (const headers of [{}, { "Transfer-Encoding": "chunked" }]) {
    expect(await call(url + GENERATE, " ".repeat(10_000_000), { headers })).toMatchObject({
      status: 413,
      body: expect.stringContaining("requestSize"),
    });
  }
  expect((await call(url + GENERATE, "", { method: "GET" })).status).toBe(405);
  expect((await call(`${url}/other`)).status).toBe(404);
  expect((await call(`${url}/healthz`, "", { method: "GET" })).status).toBe(200);
  expect((await call(url + GENERATE, requestFor(["hunter2"]))).body).toContain("Success");
  expect(lines[0]).toMatch(/^generatepatches\/extra Failure \[type\] at input.yaml:\d+$/);
  expect(lines.join()).not.toContain("hunter2");
});

test("it picks up a renewed certificate once both files are there", async () => {
  const { url, tlsCert, tlsKey, lines } = await start();
  const issuer = async () => (await call(`${url}/healthz`)).issuer;
  fs.writeFileSync(tlsCert, SECOND.cert);
  expect([await issuer(), await issuer()]).toEqual(["first", "first"]);
  fs.writeFileSync(tlsKey, SECOND.key);
  expect([await issuer(), await issuer()]).toEqual(["second", "second"]);
  fs.writeFileSync(tlsCert, "");
  expect(await issuer()).toBe("second");
  expect(lines.map((line) => line.split(":")[0])).toEqual([
    "keeping the old certificate",
    "loaded a new certificate",
    "keeping the old certificate",
  ]);
});

test("it does not start without a certificate and its key, or a free port", async () => {
  const { url, tlsKey } = await start();
  const { privateKey } = generateKeyPairSync("ed25519");
  const otherKind = path.join(folderWith({ key: privateKey.export({ type: "pkcs8", format: "pem" }) }), "key");
  await expect(start({ tlsCert: tlsKey })).rejects.toMatchObject({ code: "tls" });
  await expect(start({ tlsKey: otherKind })).rejects.toMatchObject({ code: "tls" });
  await expect(start({ tlsCert: `${tlsKey}.missing` })).rejects.toMatchObject({ code: "file" });
  await expect(start({ port: Number(new URL(url).port) })).rejects.toMatchObject({ code: "listen" });
});

test("the command refuses a bad PatchSet", () => {
  const files = { ...FILES, "set.yaml": patchSet("extra", { patches: [patch([add("a", { expression: "nope" })])] }) };
  expect(kwhen(ARGS, { files })).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("`nope`") });
});

test("on SIGTERM the command answers the request under way, waits for no silent client, and exits with 0", async () => {
  const child = spawn(process.execPath, [CLI, ...ARGS, "-o", "json"], { cwd: folderWith(FILES), env: ENVIRONMENT });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit");
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  net.connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  const { request, answer } = open(url + GENERATE, { headers: { Expect: "100-continue" } });
  await once(request, "continue");

  child.kill("SIGTERM");
  expect(String(await once(child.stderr, "data"))).toContain("SIGTERM");
  request.end(requestFor(["b"]));
  expect((await answer).body).toContain("Success");
  expect(await exited).toEqual([0, null]);
});
