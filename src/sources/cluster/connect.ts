// Opens a connection to the API server. A proxy only carries bytes: TLS runs on top of it, and is checked in one place.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { unescape } from "node:querystring";
import { addAbortSignal } from "node:stream";
import tls from "node:tls";
import { addressOf, type Address } from "./proxy.js";

export interface TlsSettings {
  /** Whom to trust, and the client's certificate. */
  readonly secureContext: tls.SecureContext;
  readonly rejectUnauthorized: boolean;
}

export interface Route {
  readonly server: URL;
  /** What the server's certificate must be for, if not its host. */
  readonly serverName: string | undefined;
  readonly proxy: URL | undefined;
}

export interface Channel {
  readonly socket: net.Socket;
  /** What each request's path starts with, and what its headers have besides. */
  readonly prefix?: string;
  readonly headers?: http.OutgoingHttpHeaders;
}

async function ready<Socket extends net.Socket>(socket: Socket, event: string, signal: AbortSignal): Promise<Socket> {
  addAbortSignal(signal, socket);
  // Whoever uses the socket hears its errors too. Between two users, one must not end the process.
  socket.on("error", () => {});
  await once(socket, event, { signal });
  return socket;
}

const dial = (url: URL, signal: AbortSignal): Promise<net.Socket> =>
  ready(net.connect({ ...addressOf(url), noDelay: true }), "connect", signal);

/** Node checks the certificate against `host`. An address may not be sent as a server's name. */
function secure(
  socket: net.Socket,
  host: string,
  settings: Partial<TlsSettings>,
  signal: AbortSignal,
): Promise<net.Socket> {
  const servername = net.isIP(host) ? "" : host;
  return ready(tls.connect({ ...settings, socket, host, servername }), "secureConnect", signal);
}

/** kubectl trusts the cluster's authority for an https proxy. Most proxies have one of the system's. */
async function dialProxy(proxy: URL, settings: TlsSettings, signal: AbortSignal): Promise<net.Socket> {
  const socket = await dial(proxy, signal);
  if (proxy.protocol !== "https:") return socket;
  const { host } = addressOf(proxy);
  return secure(socket, host, settings, signal).catch(async () =>
    secure(await dial(proxy, signal), host, { rejectUnauthorized: true }, signal),
  );
}

function proxyHeaders({ username, password }: URL): http.OutgoingHttpHeaders {
  const login = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString("base64");
  return username || password ? { "proxy-authorization": `Basic ${login}` } : {};
}

async function tunnelByHttp(socket: net.Socket, proxy: URL, server: URL, signal: AbortSignal): Promise<void> {
  const path = `${server.hostname}:${addressOf(server).port}`;
  const headers = { ...proxyHeaders(proxy), host: path, connection: "keep-alive" };
  const request = http.request({ method: "CONNECT", path, headers, createConnection: () => socket });
  request.on("error", () => {}).end();
  const [{ statusCode }] = await once(request, "connect", { signal });
  if (statusCode !== 200) throw new Error(`the proxy answered ${statusCode} ${http.STATUS_CODES[statusCode] ?? ""}`);
}

/** As in kubectl, it is the proxy that looks the server's name up. */
async function tunnelBySocks(socket: net.Socket, proxy: URL, destination: Address): Promise<void> {
  const { SocksClient } = await import("./socks.js");
  const login = { userId: unescape(proxy.username), password: unescape(proxy.password) };
  const options = { proxy: { ...addressOf(proxy), ...login, type: 5 as const }, destination };
  await SocksClient.createConnection({ ...options, command: "connect", existing_socket: socket });
}

/** The connection is for one request, and is closed when `signal` aborts. */
export async function connect(route: Route, settings: TlsSettings, signal: AbortSignal): Promise<Channel> {
  const { server, serverName, proxy } = route;
  const [address, isSecure] = [addressOf(server), server.protocol === "https:"];
  const socket = await (proxy ? dialProxy(proxy, settings, signal) : dial(server, signal));
  if (proxy?.protocol.startsWith("socks")) await tunnelBySocks(socket, proxy, address);
  else if (proxy && isSecure) await tunnelByHttp(socket, proxy, server, signal);
  else if (proxy) return { socket, prefix: server.origin, headers: proxyHeaders(proxy) };
  return { socket: isSecure ? await secure(socket, serverName || address.host, settings, signal) : socket };
}
