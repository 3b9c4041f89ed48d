import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../../src/base/diagnostics/limits.js";
import { Draft } from "../../../../src/tools/clusterapi/patch/json-patch.js";
import { Backlog } from "../../../../src/tools/clusterapi/serve/backlog.js";
import { folderWith } from "../../../support/cli.js";
import { BASE, specs } from "../patch/support.js";
import {
  begin,
  call,
  ENDLESS,
  GENERATE,
  generateWithin,
  HOOKS,
  LIGHT,
  OBJECT,
  requestFor,
  SECOND,
  SET,
  start,
} from "./support.js";

test("the server gives what `kwhen patch` does in process", async () => {
  const { url, handlers } = await start();
  expect([url, handlers]).toEqual([expect.stringMatching(/^https:\/\/127\.0\.0\.1:/), ["extra", "extra-variables"]]);
  expect(JSON.parse((await call(`${url}${HOOKS}/discovery`, "{}")).body).handlers).toHaveLength(2);

  const { items } = JSON.parse((await call(url + GENERATE, requestFor(["b", "c"]))).body);
  const draft = new Draft(OBJECT);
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

test("it gives up at the caller's timeout, on the work or on a body that does not come", async () => {
  const { url, lines } = await start();
  const timedOut = { status: 200, body: expect.stringMatching(/"Failure".*timeout/) };
  expect(await call(url + generateWithin("200ms"), ENDLESS)).toMatchObject(timedOut);
  const { answer, hangUp } = await begin(url + generateWithin("200ms"));
  expect(await answer).toMatchObject(timedOut);
  hangUp();
  expect(lines).toEqual(Array(2).fill("generatepatches/extra Failure [timeout]"));
  for (const timeout of ["", "0s", "-1s", "soon", "1000h"]) {
    expect((await call(url + generateWithin(timeout), LIGHT)).body).toContain("Success");
  }
});

test("a request may be as large as `requestSize`, and no larger", async () => {
  const { url } = await start();
  const { requestSize } = DEFAULT_LIMITS;
  expect((await call(url + GENERATE, LIGHT.padEnd(requestSize))).body).toContain("Success");
  for (const size of [requestSize + 1, 2 ** 50]) {
    const { answer, hangUp } = await begin(url + GENERATE, { "Content-Length": size });
    expect((await answer).status).toBe(413);
    hangUp();
  }
});

test("large bodies wait only while there is room, and leave some for small ones", async () => {
  const { url, lines } = await start({ limits: { requestSize: 2_000_000 } });
  const large = LIGHT.padEnd(2_000_000);
  const waiting = await Promise.all([1, 2, 3].map(() => begin(url + GENERATE, { "Content-Length": large.length })));
  for (const headers of [{}, { "Transfer-Encoding": "chunked" }]) {
    expect(await call(url + GENERATE, large, { headers })).toMatchObject({
      status: 503,
      body: expect.stringMatching(/"Failure".*too many requests/),
    });
  }
  expect((await call(url + GENERATE, LIGHT)).body).toContain("Success");
  for (const { hangUp } of waiting) hangUp();
  await expect.poll(() => lines.filter((line) => line.includes("hung-up")), { timeout: 20_000 }).toHaveLength(3);
  expect((await call(url + GENERATE, large)).body).toContain("Success");
});

test("small bodies are bounded in count and in bytes", () => {
  const backlog = new Backlog(DEFAULT_LIMITS);
  const places = Array.from({ length: 600 }, () => backlog.reserve()).filter(Boolean);
  expect(places).toHaveLength(512);
  expect(places.filter((place) => place.growTo(1_000_000))).toHaveLength(92);
  places[0].release();
  expect(backlog.reserve().growTo(1_000_000)).toBe(true);
});
