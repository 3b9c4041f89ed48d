import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import path from "node:path";
import { create, request } from "./client.js";

/** A Node of the server's, whose kubelet is a stand-in on loopback that serves only logs. `logOf` gets each URL. */
export async function addNodeWithLogs(server, name, logOf) {
  const read = (file) => fs.readFileSync(path.join(path.dirname(server.kubeconfig), "certs", file));
  const kubelet = https.createServer(
    { cert: read("apiserver.crt"), key: read("apiserver.key") },
    ({ url }, response) => {
      const log = logOf(new URL(url, "https://kubelet"));
      response.writeHead(log === undefined ? 400 : 200, { "content-type": "text/plain" }).end(log ?? "not found");
    },
  );
  await once(kubelet.listen(0, "127.0.0.1"), "listening");
  await create(server, "/api/v1/nodes", { metadata: { name } });
  const status = {
    addresses: [{ type: "InternalIP", address: "127.0.0.1" }],
    daemonEndpoints: { kubeletEndpoint: { Port: kubelet.address().port } },
  };
  await request(server, "PATCH", `/api/v1/nodes/${name}/status`, {
    body: { status },
    type: "application/merge-patch+json",
  });
  return () => kubelet.close().closeAllConnections();
}
