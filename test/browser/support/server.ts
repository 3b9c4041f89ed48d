import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** Serves a folder on 127.0.0.1, under the path `base`, as any static host would. The `url` ends with a slash. */
export async function serveFolder(folder, { base = "/", headers = {} } = {}) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = path.join(folder, pathname.slice(base.length), pathname.endsWith("/") ? "index.html" : "");
    if (!pathname.startsWith(base) || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
      // Chromium asks every host for an icon, and logs an error if it is refused.
      return response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end();
    }
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream", ...headers });
    return fs.createReadStream(file).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    return once(server.close(), "close");
  };
  return { url: `http://127.0.0.1:${server.address().port}${base}`, close };
}
