import { once } from "node:events";
import type { ServerResponse } from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { KwhenError, type Diagnostic } from "../../../base/diagnostics/error.js";
import { limitsOf, type LimitOptions } from "../../../base/diagnostics/limits.js";
import type { Source } from "../../../base/diagnostics/source.js";
import type { LibraryOptions } from "../../../rules/load.js";
import { PatchHooks } from "../patch/hooks.js";
import { Backlog } from "./backlog.js";
import { CertificateFiles } from "./certificate.js";
import { inThisThread, type Answerer } from "./reply.js";
import { LONGEST_TIMEOUT_MILLISECONDS, respond } from "./respond.js";

export interface ServeOptions extends LimitOptions, LibraryOptions {
  /** The paths of PEM files. They are looked at again for each new connection. */
  readonly tlsCert: string;
  readonly tlsKey: string;
  /** 9443 unless given; 0 is any free one. */
  readonly port?: number | undefined;
  /** 127.0.0.1 unless given. */
  readonly host?: string | undefined;
  /** Hears a line for each request. None holds the value of a variable. */
  readonly log?: ((line: string) => void) | undefined;
}

export interface PatchServer {
  readonly url: string;
  readonly handlers: readonly string[];
  /** Warnings about the PatchSets. */
  readonly diagnostics: readonly Diagnostic[];
  /** Takes no new connections, and resolves when the requests under way are answered. */
  close(): Promise<void>;
}

/** Within the 30 seconds that Kubernetes gives a Pod to stop. */
const DRAIN_MILLISECONDS = 25_000;

/** Gives the function that stops the server. Node's own `close` would also wait for clients that never ask anything. */
function drainer(server: https.Server): () => Promise<void> {
  const sockets = new Set<Duplex>();
  const underWay = new Set<ServerResponse>();
  let isDraining = false;
  const hangUp = (): void => sockets.forEach((socket) => socket.destroy());
  server.on("connection", (socket) => {
    sockets.add(socket.once("close", () => sockets.delete(socket)));
  });
  server.prependListener("request", (_, response) => {
    underWay.add(response);
    response.once("close", () => {
      underWay.delete(response);
      if (isDraining && underWay.size === 0) hangUp();
    });
  });
  return async () => {
    isDraining = true;
    const closed = new Promise((resolve) => server.close(resolve));
    const deadline = setTimeout(hangUp, underWay.size === 0 ? 0 : DRAIN_MILLISECONDS);
    await closed;
    clearTimeout(deadline);
  };
}

/** As `servePatches`, but the requests are worked out where `answerer` has them. It is closed with the server. */
export async function serveHooks(hooks: PatchHooks, answerer: Answerer, options: ServeOptions): Promise<PatchServer> {
  const { port = 9443, host = "127.0.0.1", log = () => {} } = options;
  const certificate = new CertificateFiles(options.tlsCert, options.tlsKey);
  const limits = limitsOf(options);
  const responder = { hooks, answerer, backlog: new Backlog(limits), limits, log };
  const timeouts = {
    requestTimeout: LONGEST_TIMEOUT_MILLISECONDS,
    headersTimeout: LONGEST_TIMEOUT_MILLISECONDS,
    handshakeTimeout: LONGEST_TIMEOUT_MILLISECONDS,
  };
  const server = https.createServer(
    { ...certificate.read(), ...timeouts },
    (request, response) => void respond(request, response, responder),
  );
  // Go's client keeps an idle connection for 90 seconds, and fails a POST on one that was just closed.
  server.keepAliveTimeout = 120_000;

  // This runs before the handshake, so the new connection already gets the new certificate.
  server.prependListener("connection", () => {
    const change = certificate.changes();
    if (change instanceof KwhenError) log(`keeping the old certificate: ${change.message}`);
    else if (change) {
      server.setSecureContext(change);
      log("loaded a new certificate");
    }
  });
  const drain = drainer(server);
  const close = (): Promise<void> => drain().then(() => answerer.close());

  try {
    // Node would take an empty host for every address.
    if (!host) throw new Error("the host is empty");
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new KwhenError("listen", `cannot listen on ${host}:${port}: ${(error as Error).message}`, {
      hint: "choose another `--port` or `--host`",
    });
  }
  server.on("error", ({ message }) => log(`cannot take a connection: ${message}`));
  const url = `https://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return { url, handlers: [...hooks.handlers.keys()], diagnostics: hooks.diagnostics, close };
}

/** Serves the PatchSets in the files as a Cluster API runtime extension, in this thread. A bad one throws before it listens. */
export async function servePatches(sources: readonly Source[], options: ServeOptions): Promise<PatchServer> {
  const hooks = new PatchHooks(sources, options);
  return serveHooks(hooks, inThisThread(hooks), options);
}
