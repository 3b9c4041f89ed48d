import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { openLiveSource } from "../../../src/cli/cluster.js";
import { credentialsFor } from "../../../src/sources/cluster/credentials.js";
import { readConnection } from "../../../src/sources/cluster/kubeconfig.js";
import { openCluster } from "../../../src/sources/cluster/open.js";
import { DEFAULT_LIMITS } from "../../../src/base/diagnostics/limits.js";
import { folderWith, kwhen } from "../../support/cli.js";
import { failure } from "../../support/errors.js";
import { ask, fakeCluster, kubeconfigFor, refusal } from "./server.js";

afterEach(() => vi.unstubAllEnvs());

const VERSION = "file('cluster-info/cluster_version.json')";
// Nothing connects to it: these tests only read the kubeconfig.
const SERVER = "https://api.invalid:6443";

function targetOf(files, { listed = "", ...options } = {}) {
  const folder = folderWith(files);
  const inFolder = (name) => name && path.join(folder, name);
  vi.stubEnv("HOME", folder);
  vi.stubEnv("KUBECONFIG", listed.split(" ").map(inFolder).join(path.delimiter));
  return readConnection(inFolder(options.kubeconfig), options.context, DEFAULT_LIMITS);
}

const files = {
  ".kube/config": kubeconfigFor("https://home.invalid"),
  first: { ...kubeconfigFor("first.invalid"), "current-context": "" },
  second: { ...kubeconfigFor("https://second.invalid"), contexts: [{ name: "other", context: { cluster: "c" } }] },
  empty: "",
};

test.each([
  [{}, "test home.invalid"],
  [{ listed: "missing empty first second" }, "test first.invalid"],
  [{ listed: "second first" }, "test second.invalid"],
  [{ listed: "first second", context: "other" }, "other first.invalid"],
  [{ listed: "first", kubeconfig: "second", context: "other" }, "other second.invalid"],
])("%j chooses %s", (options, want) => {
  const { context, server } = targetOf(files, options);
  expect(`${context} ${server.host}`).toBe(want);
});

test("a kubeconfig may have a BOM and CRLF", () => {
  const text = `\ufeff${JSON.stringify(kubeconfigFor(SERVER), null, 1).replaceAll("\n", "\r\n")}`;
  expect(targetOf({ ".kube/config": text }).server.origin).toBe(SERVER);
});

test.each([
  [{}, {}, /no kubeconfig at .*\.kube/],
  [files, { listed: "missing" }, /no kubeconfig at .*missing/],
  [files, { kubeconfig: "missing" }, /cannot read .*missing/],
  [files, { listed: "empty" }, /no current context/],
  [files, { context: "tset" }, /no context "tset".*did you mean `test`/],
  [files, { context: "" }, /no context ""/],
  [{ ".kube/config": { ...kubeconfigFor(SERVER), users: [] } }, {}, /no user "u"/],
  [{ ".kube/config": kubeconfigFor(undefined) }, {}, /no usable `server`/],
  [{ ".kube/config": kubeconfigFor("ftp://x.invalid") }, {}, /no usable `server`/],
  [{ ".kube/config": "[]" }, {}, /not a valid kubeconfig/],
  [{ ".kube/config": "users:\n- user: {token: hunter2}}" }, {}, /config:2: this is not a valid kubeconfig/],
])("nothing takes the place of a kubeconfig that cannot be used: %#", (given, options, want) => {
  const { message, hint, at } = failure(() => targetOf(given, options));
  expect(`${message} ${hint}`).toMatch(want);
  expect(at).toBeUndefined();
});

const PLUGIN = `#!${process.execPath}
const { apiVersion } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
console.log(JSON.stringify({ status: { token: [apiVersion, process.argv[2], process.env.WHO].join("-") } }));`;

async function clusterAs(user, answer) {
  const cluster = await fakeCluster({ answer });
  const folder = folderWith({
    config: kubeconfigFor(`${cluster.url}/prefix/`, user),
    token: "from-file\n",
    plugin: PLUGIN,
  });
  fs.chmodSync(path.join(folder, "plugin"), 0o700);
  return { ...cluster, folder, documents: await openCluster({ kubeconfig: path.join(folder, "config") }) };
}

const version = () => ({ body: { gitVersion: "v1.31.2" } });

test.each([
  [{ token: "t" }, { authorization: "Bearer t" }],
  [{ tokenFile: "token" }, { authorization: "Bearer from-file" }],
  [{ username: "a", password: "b" }, { authorization: "Basic YTpi" }],
  [
    { as: "auditor", "as-groups": ["a", "b"] },
    { "impersonate-user": "auditor", "impersonate-group": "a, b" },
  ],
  [
    { exec: { apiVersion: "v1", command: "./plugin", args: ["arg"], env: [{ name: "WHO", value: "me" }] } },
    { authorization: "Bearer v1-arg-me" },
  ],
])("the user %j", async (user, headers) => {
  const { documents, requests } = await clusterAs(user, version);
  await ask(documents, VERSION);
  expect(requests).toMatchObject([{ url: "/prefix/version", headers }]);
});

test("a token that has expired is read again", async () => {
  const { documents, folder } = await clusterAs({ tokenFile: "token" }, (_, { headers }) => {
    fs.writeFileSync(path.join(folder, "token"), "fresh");
    return headers.authorization === "Bearer fresh" ? version() : refusal(401);
  });
  expect(await ask(documents, VERSION)).toContain("v1.31.2");
});

test.each([
  [{ tokenFile: "missing" }, /cannot get the credentials: cannot read .*missing/],
  [{ exec: { command: process.execPath, args: ["-p", "'hunter2'"] } }, /credentials: what they came from is not JSON$/],
  [{ exec: { command: process.execPath, args: ["-e", "process.exit(1)"] } }, /their plugin failed/],
])("no request is sent for the user %j", async (user, message) => {
  const { documents, requests } = await clusterAs(user);
  await expect(ask(documents, VERSION)).rejects.toThrow(message);
  expect(requests).toEqual([]);
});

test("credentials do not cross a network unencrypted", async () => {
  const headersFor = async (server) =>
    (await credentialsFor(targetOf({ ".kube/config": kubeconfigFor(server) }))).headers;
  expect(await headersFor(SERVER)).toEqual({ Authorization: "Bearer let-me-in" });
  expect(await headersFor("http://api.invalid")).toEqual({});
});

test.each([
  [["eval", "1", "--context", "test"], "--context goes with --cluster"],
  [["eval", "1", "--from", "x", "--kubeconfig", "x"], "--kubeconfig goes with --cluster"],
  [["eval", "x", "--template", "--cluster"], "does not go with `--cluster`"],
  [["eval", "1", "--cluster", "--request-timeout", "soon"], "is not a timeout"],
  [["validate", "--module", ".", "--cluster"], "finds its own files"],
  [["repl", "--cluster"], "no current context"],
  [["collect", "-", "--to", "x.tgz"], "there is no cluster to read"],
])("kwhen %j is refused", (args, message) => {
  expect(kwhen(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test.each(["1", "200ms"])("--request-timeout %s", async (requestTimeout) => {
  const { kubeconfig } = await fakeCluster({ answer: () => "taken" });
  const documents = await openLiveSource({ cluster: true, kubeconfig, requestTimeout });
  await expect(ask(documents, VERSION)).rejects.toThrow(/timed out after (1|0\.2) s/);
});
