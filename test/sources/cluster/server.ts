import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { onTestFinished } from "vitest";
import { openCluster } from "../../../src/sources/cluster/open.js";
import { withDocuments } from "../../../src/eval/documents.js";
import { compile } from "../../../src/eval/program.js";
import { folderWith } from "../../support/cli.js";

/** Each kind as its plural, its name, whether it is namespaced, and its short names. */
const APIS = {
  v1: [
    ["pods", "Pod", true],
    ["events", "Event", true],
    ["secrets", "Secret", true],
    ["configmaps", "ConfigMap", true],
    ["nodes", "Node", false],
    ["namespaces", "Namespace", false],
  ],
  "apps/v1": [["deployments", "Deployment", true]],
  "apiextensions.k8s.io/v1": [["customresourcedefinitions", "CustomResourceDefinition", false]],
  "storage.k8s.io/v1": [["csidrivers", "CSIDriver", false]],
  "example.com/v2": [["gadgets", "Gadget", false]],
  "example.com/v1": [["widgetries", "Widget", true, "wd"]],
};

export const KURL = { "cluster.kurl.sh/v1beta1": [["installers", "Installer", true]] };

export function object(kind, fullName, rest = {}) {
  const [name, namespace] = fullName.split("/").reverse();
  return { kind, ...rest, metadata: { name, namespace, ...rest.metadata } };
}

export const refusal = (status, message = "no", headers = {}) => ({
  status,
  headers,
  body: { kind: "Status", message, reason: status === 404 ? "NotFound" : "" },
});

function groupsOf(apis) {
  const versions = Object.keys(apis).filter((version) => version.includes("/"));
  return [...new Set(versions.map((version) => version.split("/")[0]))].map((name) => {
    const own = versions.filter((version) => version.startsWith(`${name}/`)).map((groupVersion) => ({ groupVersion }));
    return { name, versions: own, preferredVersion: own[0] };
  });
}

function usualAnswer({ pathname, searchParams }, { apis, objects, pageSize }) {
  if (pathname === "/version") return { body: { gitVersion: "v1.31.2" } };
  if (pathname === "/apis") return { body: { groups: groupsOf(apis) } };
  const [, groupVersion, namespace, plural, name] =
    /^\/(?:api\/(?=v1)|apis\/)(v1|[^/]+\/[^/]+)(?:\/namespaces\/([^/]+)(?=\/))?(?:\/([^/]+))?(?:\/([^/]+))?$/.exec(
      pathname,
    ) ?? [];
  const resources = apis[groupVersion]?.map(([name, kind, namespaced, ...shortNames]) => ({
    name,
    kind,
    namespaced,
    shortNames,
  }));
  if (resources && !plural) return { body: { groupVersion, resources } };
  const kind = resources?.find((resource) => resource.name === plural)?.kind;
  const type = searchParams.get("fieldSelector")?.replace("type=", "");
  const all = objects
    .filter(
      (one) =>
        one.kind === kind && (!namespace || one.metadata.namespace === namespace) && (!type || one.type === type),
    )
    .map((one) => ({ ...one, kind: undefined }));
  const named = all.find((one) => one.metadata.name === name);
  if (!kind || name) return named ? { body: named } : refusal(404);
  const start = Number(searchParams.get("continue"));
  const end = searchParams.has("limit") ? start + pageSize : Infinity;
  return { body: { metadata: { continue: end < all.length ? String(end) : "" }, items: all.slice(start, end) } };
}

export function kubeconfigFor(server, user = { token: "let-me-in" }, cluster = {}) {
  return {
    clusters: [{ name: "c", cluster: { server, ...cluster } }],
    users: [{ name: "u", user }],
    contexts: [{ name: "test", context: { cluster: "c", user: "u" } }],
    "current-context": "test",
  };
}

/**
 * A small API server on loopback, for one test. `answer(url, request, response)` may give `{status, headers, body}` in
 * place of the usual answer, or `"taken"` if it deals with the response itself.
 */
export async function fakeCluster({ objects = [], apis = {}, pageSize = 500, answer = () => {} } = {}) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    requests.push(request);
    const url = new URL(request.url, "http://fake");
    const given =
      (await answer(url, request, response)) || usualAnswer(url, { apis: { ...APIS, ...apis }, objects, pageSize });
    if (given === "taken") return;
    const { status = 200, headers, body } = given;
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  const url = `http://127.0.0.1:${server.address().port}`;
  const folder = folderWith({ kubeconfig: kubeconfigFor(url) });
  const kubeconfig = path.join(folder, "kubeconfig");
  const open = (options = {}) => openCluster({ kubeconfig, ...options });
  return { url, folder, kubeconfig, requests, stop, open, paths: () => requests.map((request) => request.url) };
}

export function ask(documents, expression) {
  const program = compile(expression);
  return withDocuments(documents, () => program.evaluate(null, {}, documents));
}

export const spec = (analyzers, collectors = []) =>
  JSON.stringify(
    { apiVersion: "troubleshoot.sh/v1beta2", kind: "SupportBundle", spec: { collectors, analyzers } },
    null,
    1,
  );
