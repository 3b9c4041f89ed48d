import { once } from "node:events";
import https from "node:https";
import path from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { servePatches } from "../../../../src/tools/clusterapi/serve/server.js";
import { folderWith } from "../../../support/cli.js";
import { add, AT, BASE, patch, patchSet, settings, toSources, variable } from "../patch/support.js";
import { makeCertificate } from "./certificate.js";

export const HOOKS = "/hooks.runtime.cluster.x-k8s.io/v1alpha1";
export const generateWithin = (timeout) => `${HOOKS}/generatepatches/extra?timeout=${timeout}`;
export const GENERATE = generateWithin("30s");
export const [FIRST, SECOND] = [makeCertificate("first"), makeCertificate("second")];
export const SET = patchSet("extra", {
  variables: [variable("words"), variable("rounds")],
  patches: [
    patch([
      { op: "concat", path: `${AT}/words`, valueFrom: { variable: "words" } },
      add("size", { expression: "builtin.currentValue + 1" }),
      add("spent", { template: "{{ range int .item }}{{ end }}1" }, { with_items: "rounds" }),
    ]),
  ],
});
export const FILES = { "set.yaml": SET, "tls.crt": FIRST.cert, "tls.key": FIRST.key };
export const ARGS = ["serve", "set.yaml", "--tls-cert", "tls.crt", "--tls-key", "tls.key", "--port", "0"];

export const OBJECT = { apiVersion: "example.com/v1", kind: "SiteTemplate", spec: { template: { spec: BASE } } };
export const requestFor = (words, rounds = []) =>
  JSON.stringify({
    variables: settings({ words, rounds }),
    items: [{ uid: "1", holderReference: { kind: "Cluster", fieldPath: "spec.infrastructureRef" }, object: OBJECT }],
  });

export const LIGHT = requestFor(["b"]);
/** Many minutes of work, though no one rendering is past a limit. */
export const ENDLESS = requestFor([], Array(10_000).fill(10_000_000));

/** The library's server. `lines` is its log. */
export async function start(options) {
  const folder = folderWith(FILES);
  const files = { tlsCert: path.join(folder, "tls.crt"), tlsKey: path.join(folder, "tls.key") };
  const lines = [];
  const log = (line) => lines.push(line);
  const server = await servePatches(toSources([SET]), { ...files, port: 0, log, ...options });
  onTestFinished(() => server.close());
  return { ...server, ...files, lines };
}

/** On a connection of its own, whose certificate is checked. */
export function open(url, options) {
  const request = https.request(url, { method: "POST", agent: false, ca: [FIRST.cert, SECOND.cert], ...options });
  const answer = once(request, "response").then(async ([response]) => ({
    issuer: response.socket.getPeerCertificate().issuer?.CN,
    status: response.statusCode,
    body: await text(response),
  }));
  const hangUp = () => {
    answer.catch(() => {});
    request.destroy();
  };
  return { request, answer, hangUp };
}

/** The server has seen its headers, and waits for its body. */
export async function begin(url, headers) {
  const opened = open(url, { headers: { Expect: "100-continue", ...headers } });
  await once(opened.request, "continue");
  return opened;
}

export function call(url, body, options) {
  const { request, answer } = open(url, options);
  request.end(body);
  return answer;
}
