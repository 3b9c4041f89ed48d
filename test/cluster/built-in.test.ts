// Compares what `validate` says of built-in kinds with the real server: what it serves, and what it decodes.
import { expect, inject, test } from "vitest";
import { joinApiVersion } from "../../src/base/values/api-version.js";
import { builtInKinds } from "../../src/kubernetes/built-in-schemas.js";
import { servedVersions } from "../../src/kubernetes/built-in.js";
import { discoveredKinds } from "../../src/kubernetes/kinds.js";
import { guessPlural } from "../../src/kubernetes/known-kinds.js";
import { NEWEST_RELEASE } from "../../src/kubernetes/release.js";
import { validate } from "../../src/tools/crd/validate.js";
import { DECODED } from "../tools/crd/built-in-cases.js";
import { request } from "./support/client.js";
import { startServer } from "./support/server.js";

const pathOf = (apiVersion) => `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}`;

test.each(DECODED)("%j", async (object) => {
  const path = `${pathOf(object.apiVersion)}/namespaces/default/${guessPlural(object.kind)}`;
  const { status } = await request(inject("server"), "POST", `${path}?dryRun=All&fieldValidation=Strict`, {
    body: object,
  });
  const { valid } = validate([{ name: "a.json", text: JSON.stringify(object) }]);
  // 422 comes after decoding.
  expect(valid ? [201, 422] : [400]).toContain(status);
});

/** These are only ever sent to a subresource. */
const PARTS = ["Eviction", "Scale", "TokenRequest"];

async function compareApis(server, release) {
  const kinds = builtInKinds().filter(({ kind }) => !PARTS.includes(kind));
  const { groups } = (await request(server, "GET", "/apis")).body;
  const own = groups.filter(({ name }) => kinds.some(({ group }) => group === name));
  const apis = ["v1", ...own.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))];
  const lists = await Promise.all(apis.map(async (api) => (await request(server, "GET", pathOf(api))).body));
  const ours = kinds.flatMap((kind) => servedVersions(kind, release).map(({ version }) => ({ ...kind, version })));
  const names = (served) => served.map((one) => `${joinApiVersion(one)} ${one.kind}`).sort();
  expect(names(ours)).toEqual(names(discoveredKinds(lists)));
}

test("the APIs of the newest release", () => compareApis(inject("server"), NEWEST_RELEASE));

// Emulation never serves the beta version of flow control, so it cannot stand for 1.31.
test.each([32, 33])("the APIs of 1.%i", { timeout: 180_000 }, async (minor) => {
  const { server, stop } = await startServer({ flags: { "emulated-version": `1.${minor}` } });
  try {
    await compareApis(server, { minor });
  } finally {
    await stop();
  }
});
