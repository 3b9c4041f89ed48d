import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { ApiClient } from "../../../src/sources/cluster/client.js";
import { readConnection } from "../../../src/sources/cluster/kubeconfig.js";
import { fakeCluster, refusal } from "./server.js";

async function streamed(answer, bounds, timeout = 30) {
  const { kubeconfig } = await fakeCluster({ answer });
  const client = new ApiClient(readConnection(kubeconfig, undefined, DEFAULT_LIMITS), timeout, DEFAULT_LIMITS);
  const chunks = [];
  const end = await client.stream("/log", (chunk) => chunks.push(chunk), bounds).catch(({ message }) => message);
  return [String(Buffer.concat(chunks)), end];
}

const endless = (_url, _request, response) => (response.write("abcdef"), "taken");
const withoutLength = (_url, { socket }) => (socket.write("HTTP/1.1 200 OK\r\n\r\nabcdef"), "taken");

test("a body is read up to its bound", async () => {
  expect(await streamed(() => ({ body: "abc" }), { bytes: 3 })).toEqual(["abc", "whole"]);
  expect(await streamed(endless, { bytes: 3 })).toEqual(["abc", "cut"]);
  expect(await streamed(() => ({ status: 204, body: "" }))).toEqual(["", "whole"]);
});

test("a refusal is no body", async () => {
  expect(await streamed(() => refusal(403))).toEqual(["", "the server answered 403 Forbidden: no"]);
});

test.each([endless, withoutLength])("a body that does not end is never whole: %#", async (answer) => {
  expect((await streamed(answer, { seconds: 0.2 }))[1]).toBe("the request took more than 0.2 s");
  expect((await streamed(answer, { signal: AbortSignal.timeout(200) }))[1]).toBe("the request was cancelled");
  expect((await streamed(answer, {}, 0.2))[1]).toMatch("timed out after 0.2 s");
});
