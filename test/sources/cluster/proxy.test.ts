import https from "node:https";
import net from "node:net";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openCluster } from "../../../src/sources/cluster/open.js";
import { proxyFor } from "../../../src/sources/cluster/proxy.js";
import { folderWith } from "../../support/cli.js";
import { makeCertificate } from "../../tools/clusterapi/serve/certificate.js";
import { listening, startProxy, stubProxyVariables } from "./proxies.js";
import { ask, fakeCluster, kubeconfigFor } from "./server.js";

afterEach(() => vi.unstubAllEnvs());

const VERSION = "file('cluster-info/cluster_version.json')";

const versionFrom = async (config, options) =>
  ask(await openCluster({ kubeconfig: path.join(folderWith({ config }), "config"), ...options }), VERSION).catch(
    ({ message }) => message,
  );

describe.each(["http", "https", "socks5"])("behind a %s proxy", (scheme) => {
  test.each([
    ["127.0.0.1", "127.0.0.1", undefined, true],
    ["127.0.0.1", "localhost", undefined, false],
    ["localhost", "localhost", undefined, true],
    ["localhost", "127.0.0.1", undefined, false],
    ["127.0.0.1", "api.test", "api.test", true],
    ["127.0.0.1", "127.0.0.1", "api.test", false],
  ])("the server %s has a certificate for %s, and tls-server-name is %s", async (host, name, wanted, isTrusted) => {
    const certificate = makeCertificate("test", net.isIP(name) ? undefined : name);
    const tokens = [];
    const port = await listening(
      https.createServer(certificate, ({ headers }, response) => {
        tokens.push(headers.authorization);
        response.end('{"gitVersion": "v1.31.2"}');
      }),
    );
    const proxy = await startProxy(scheme, port);
    const config = kubeconfigFor(`https://${host}:${port}`, undefined, {
      "certificate-authority-data": btoa(certificate.cert + proxy.cert),
      "proxy-url": proxy.url,
      "tls-server-name": wanted,
    });
    const answer = await versionFrom(config);
    expect(answer).toMatch(isTrusted ? /v1\.31\.2/ : /does not match certificate's altnames/);
    expect({ tokens, tunnels: proxy.asked.length }).toEqual({
      tokens: isTrusted ? ["Bearer let-me-in"] : [],
      tunnels: 1,
    });
  });

  test("a proxy that stays silent times out, and is let go", async () => {
    const closings = [];
    const silent = net.createServer((socket) =>
      closings.push(new Promise((done) => socket.resume().on("close", done))),
    );
    const config = kubeconfigFor("https://api.invalid", undefined, {
      "proxy-url": `${scheme}://127.0.0.1:${await listening(silent)}`,
    });
    expect(await versionFrom(config, { requestTimeout: 0.3 })).toMatch(/through the proxy .*: timed out after 0.3 s/);
    await Promise.all(closings);
  });
});

test("plain HTTP is asked of the proxy by its URL, and without the token", async () => {
  const { url, requests } = await fakeCluster();
  stubProxyVariables({ HTTP_PROXY: url.replace("//", "//a:b@") });
  expect(await versionFrom(kubeconfigFor("http://api.invalid:8080"))).toContain("v1.31.2");
  expect(requests).toMatchObject([
    { url: "http://api.invalid:8080/version", headers: { "proxy-authorization": "Basic YTpi" } },
  ]);
  expect(requests[0].headers.authorization).toBeUndefined();
});

function chosenProxy(server, variables, settings = {}) {
  stubProxyVariables(variables);
  return proxyFor({ server: new URL(server), cluster: { settings } })?.href;
}

test.each([
  ["", "api.example.com", false],
  ["*", "api.example.com", true],
  ["a, EXAMPLE.com ,b", "api.example.com", true],
  ["example.com", "example.com", true],
  ["example.com", "badexample.com", false],
  [".example.com", "api.example.com", true],
  [".example.com", "example.com", false],
  ["*.example.com", "api.example.com", true],
  ["*.example.com", "example.com", false],
  ["*example.com", "api.example.com", false],
  ["example.com:443", "api.example.com", true],
  ["example.com:443", "api.example.com:6443", false],
  ["example.com/8", "example.com", false],
  ["bücher.example", "xn--bcher-kva.example", true],
  ["10.0.0.1", "10.0.0.1:6443", true],
  ["10.0.0.1:443", "10.0.0.1:6443", false],
  ["10.0.0.0/8", "10.96.0.1", true],
  ["10.0.0.0/16", "10.96.0.1", false],
  ["10.0.0.0/33", "10.0.0.0", false],
  [".0.1", "10.0.0.1", false],
  ["fd00:0::1", "[fd00::1]", true],
  ["[fd00::1]:6443", "[fd00::1]:6443", true],
  ["fd00::/8", "[fd00::1]", true],
  ["", "localhost", true],
  ["", "127.8.8.8", true],
  ["", "[::1]", true],
])("with NO_PROXY=%j, %s is reached directly: %s", (NO_PROXY, host, isDirect) => {
  expect(chosenProxy(`https://${host}`, { HTTPS_PROXY: "p:1", NO_PROXY })).toBe(isDirect ? undefined : "http://p:1/");
});

test("which setting names the proxy", () => {
  const server = "https://api.invalid";
  expect(chosenProxy(server, { HTTP_PROXY: "a" })).toBeUndefined();
  expect(chosenProxy(server, { https_proxy: "a" })).toBe("http://a/");
  expect(chosenProxy(server, { https_proxy: "a", HTTPS_PROXY: "socks5://b" })).toBe("socks5://b");
  expect(chosenProxy(server, { HTTPS_PROXY: "a", no_proxy: "*" })).toBeUndefined();
  expect(chosenProxy(server, { HTTPS_PROXY: "a", NO_PROXY: "*" }, { "proxy-url": "http://c" })).toBe("http://c/");
  expect(() => chosenProxy(server, { HTTPS_PROXY: "ftp://a:hunter2@b" })).toThrow(
    /^HTTPS_PROXY is not the URL of an http, https or socks5 proxy$/,
  );
});
