import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { openCluster } from "../../../src/sources/cluster/open.js";
import { folderWith } from "../../support/cli.js";
import { makeCertificate } from "../../tools/clusterapi/serve/certificate.js";
import { ask, kubeconfigFor } from "./server.js";

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** The proxies lead to the test's own server, whatever they are asked for. */
function tunnel(client, port) {
  const server = net.connect(port, "127.0.0.1");
  client.pipe(server).pipe(client);
  for (const socket of [client, server]) socket.on("error", () => [client, server].forEach((one) => one.destroy()));
}

const PROXIES = {
  socks5: (port) =>
    net.createServer(async (client) => {
      for (const answer of [
        [5, 0],
        [5, 0, 0, 1, 0, 0, 0, 0, 0, 0],
      ]) {
        await once(client, "data");
        client.write(Buffer.from(answer));
      }
      tunnel(client, port);
    }),
  http: (port) =>
    http.createServer().on("connect", (_, client) => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      tunnel(client, port);
    }),
};

describe.each(Object.keys(PROXIES))("behind a %s proxy", (scheme) => {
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
    let tunnels = 0;
    const proxyPort = await listening(PROXIES[scheme](port).on("connection", () => tunnels++));
    const config = kubeconfigFor(`https://${host}:${port}`, undefined, {
      "certificate-authority-data": btoa(certificate.cert),
      "proxy-url": `${scheme}://127.0.0.1:${proxyPort}`,
      "tls-server-name": wanted,
    });
    const cluster = await openCluster({ kubeconfig: path.join(folderWith({ config }), "config") });
    const answer = await ask(cluster, "file('cluster-info/cluster_version.json')").catch(({ message }) => message);
    expect(answer).toMatch(isTrusted ? /v1\.31\.2/ : /does not match certificate's altnames/);
    expect({ tokens, tunnels }).toEqual({ tokens: isTrusted ? ["Bearer let-me-in"] : [], tunnels: 1 });
  });
});
