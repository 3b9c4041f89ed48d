// Serves the playground's built files, and nothing else, to this machine alone.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { KwhenError } from "../base/diagnostics/error.js";

const ADDRESS = "127.0.0.1";
/** Any other name is another site's, whose DNS leads here. The port may differ, as through a tunnel. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Gives a file of the page by its name. */
type ReadFile = (name: string) => Buffer | undefined;

export interface PlaygroundServer {
  readonly url: string;
  close(): void;
}

/** The page holds its policy for any server. Only a header can also forbid putting it in a frame. */
function policyOf(page: Buffer): string {
  const [, policy] = /"Content-Security-Policy"\s+content="([^"]+)"/.exec(page.toString())!;
  return `${policy}; frame-ancestors 'none'`;
}

function respond({ method, url, headers }: http.IncomingMessage, response: http.ServerResponse, read: ReadFile): void {
  const send = (status: number, body: string | Buffer, type = "text/plain; charset=utf-8"): void => {
    response.writeHead(status, { "Content-Type": type, "Content-Length": body.length }).end(body);
  };
  if (!OWN_HOST.test(headers.host ?? "")) return send(403, `Open the playground at ${ADDRESS} or localhost.\n`);
  if (method !== "GET" && method !== "HEAD") {
    response.setHeader("Allow", "GET, HEAD");
    return send(405, "The playground only serves files.\n");
  }
  const name = url!.split("?", 1)[0]!.slice(1) || "index.html";
  const type = CONTENT_TYPES[path.extname(name)];
  const file = type && read(name);
  return file ? send(200, file, type) : send(404, "There is no such file.\n");
}

/** Port 0 is any free one. */
export async function servePlayground(read: ReadFile, port: number): Promise<PlaygroundServer> {
  const policy = policyOf(read("index.html")!);
  const server = http.createServer((request, response) => {
    response.setHeader("Content-Security-Policy", policy);
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cache-Control", "no-cache");
    respond(request, response, read);
  });
  try {
    await once(server.listen(port, ADDRESS), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === "EADDRINUSE" ? "the port is in use" : message;
    throw new KwhenError("listen", `cannot listen on ${ADDRESS}:${port}: ${reason}`, {
      hint: "choose another with `--port`, where 0 is any free one",
    });
  }
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
