import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { onTestFinished, vi } from "vitest";
import { makeCertificate } from "../../tools/clusterapi/serve/certificate.js";

export async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** Sets these, and empties the others. */
export function stubProxyVariables(variables = {}) {
  for (const name of ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()])) {
    vi.stubEnv(name, variables[name] ?? "");
  }
}

function tunnel(client, port) {
  const server = net.connect(port, "127.0.0.1");
  client.pipe(server).pipe(client);
  for (const socket of [client, server]) socket.on("error", () => [client, server].forEach((one) => one.destroy()));
}

async function serveSocks(client, { port, login, asked }) {
  const exchange = async (answer) => (client.write(Buffer.from(answer)), (await once(client, "data"))[0]);
  await once(client, "data");
  let request = await exchange([5, login ? 2 : 0]);
  if (login) {
    const end = 2 + request[1];
    if (`${request.subarray(2, end)}:${request.subarray(end + 1)}` !== login) return client.end(Buffer.from([1, 1]));
    request = await exchange([1, 0]);
  }
  const host = request[3] === 1 ? request.subarray(4, 8).join(".") : request.subarray(5, -2);
  asked.push(`${host}:${request.readUInt16BE(request.length - 2)}`);
  client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
  tunnel(client, port);
}

function serveConnect({ url, headers }, client, { port, login, asked }) {
  if (login && headers["proxy-authorization"] !== `Basic ${btoa(login)}`) return client.end("HTTP/1.1 407 No\r\n\r\n");
  asked.push(url);
  client.write("HTTP/1.1 200 OK\r\n\r\n");
  tunnel(client, port);
}

/**
 * A proxy that leads to a loopback port, whatever it is asked for. It notes that in `asked`.
 * `login` is the `name:password` that it wants, and `cert` is an https proxy's certificate.
 */
export async function startProxy(scheme, port, login) {
  const certificate = makeCertificate("proxy");
  const settings = { port, login, asked: [] };
  const server =
    scheme === "socks5"
      ? net.createServer((client) => serveSocks(client, settings))
      : (scheme === "https" ? https.createServer(certificate) : http.createServer()).on("connect", (request, client) =>
          serveConnect(request, client, settings),
        );
  return { url: `${scheme}://127.0.0.1:${await listening(server)}`, asked: settings.asked, cert: certificate.cert };
}
