import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { openLiveSource } from "../../../src/cli/cluster.js";
import { Login } from "../../../src/sources/cluster/credentials.js";
import { readConnection } from "../../../src/sources/cluster/kubeconfig.js";
import { openCluster } from "../../../src/sources/cluster/open.js";
import { attempt } from "../../../src/base/diagnostics/error.js";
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
  return readConnection(inFolder(options.kubeconfig), options.context, DEFAULT_LIMITS, inFolder("account"));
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

test.each([
  [{}, {}, /^in-cluster \[::1\]:6443$/],
  [files, { listed: "missing empty" }, /^in-cluster/],
  [files, {}, /^test home/],
  [files, { listed: "first" }, /no current context/],
  [files, { kubeconfig: "empty" }, /no current context/],
  [{}, { context: "staging" }, /no kubeconfig at/],
])("a Pod's account is used only if nothing else is named: %#", (given, options, want) => {
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "::1");
  vi.stubEnv("KUBERNETES_SERVICE_PORT", "6443");
  const found = attempt(() => targetOf({ ...given, "account/token": "t" }, options));
  expect(found.message ?? `${found.context} ${found.server.host}`).toMatch(want);
});

test("a Pod without a token", () => {
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "127.0.0.1");
  vi.stubEnv("KUBERNETES_SERVICE_PORT", "6443");
  expect(failure(() => targetOf({})).hint).toContain("automountServiceAccountToken");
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

const V1 = "client.authentication.k8s.io/v1";
const PLUGIN = `#!${process.execPath}
const { apiVersion } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
console.log(JSON.stringify({ apiVersion, status: { token: [process.argv[2], process.env.WHO].join("-") } }));`;

const running = (script, exec) => ({ exec: { apiVersion: V1, command: "sh", args: ["-c", script], ...exec } });
const answering = (answer) => running(`echo '${JSON.stringify({ apiVersion: V1, ...answer })}'`);
const provider = (name, config) => ({ "auth-provider": { name, config } });
const jwt = (exp) => `hunter2.${Buffer.from(JSON.stringify({ exp })).toString("base64url")}.hunter2`;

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
    { exec: { apiVersion: V1, command: "./plugin", args: ["arg"], env: [{ name: "WHO", value: "me" }] } },
    { authorization: "Bearer arg-me" },
  ],
  [{ token: "t", tokenFile: "token" }, { authorization: "Bearer from-file" }],
  [{ token: "t", tokenFile: "missing" }, { authorization: "Bearer t" }],
  [{ token: "t", ...running("exit 1") }, { authorization: "Bearer t" }],
  [provider("oidc", { "id-token": "t" }), { authorization: "Bearer t" }],
  [provider("oidc", { "id-token": jwt(1e11) }), { authorization: `Bearer ${jwt(1e11)}` }],
  [provider("azure", { "access-token": "t" }), { authorization: "Bearer t" }],
  [
    provider("gcp", { "cmd-path": "echo", "cmd-args": `'{"a": "t"}'`, "token-key": "{.a}", "expiry-key": "{.b}" }),
    { authorization: "Bearer t" },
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
  [{ tokenFile: "hunter2" }, /cannot get the credentials: cannot read the file that `tokenFile` names/],
  [{ token: "hunter2\n" }, /Invalid character in header/],
  [{ "client-certificate-data": "hunter2" }, /`client-certificate-data` is not PEM in base64/],
  [{ "client-certificate": "token" }, /the file that `client-certificate` names is not PEM/],
  [running("echo hunter2"), /"sh" did not print an ExecCredential$/],
  [running("echo '{\"hunter2'"), /did not print an ExecCredential$/],
  [running("echo hunter2; exit 7"), /failed with exit status 7$/],
  [running("kill $$"), /was ended by SIGTERM$/],
  [running("", { command: "" }), /has no `command`/],
  [running("", { command: "./token" }), /cannot be started \(EACCES\)/],
  [running("", { apiVersion: `${V1}alpha1` }), /has the apiVersion ".*v1alpha1"/],
  [running("", { interactiveMode: "never" }), /has the interactiveMode "never"/],
  [running("", { env: [{ value: "hunter2" }] }), /has no `name`/],
  [running("\0hunter2"), /cannot be started/],
  [answering({ apiVersion: `${V1}beta1`, status: { token: "hunter2" } }), /did not answer in .*v1$/],
  [answering({ kind: "Secret", status: { token: "hunter2" } }), /did not print an ExecCredential/],
  [answering({}), /neither a token nor a certificate/],
  [answering({ status: { clientKeyData: "hunter2" } }), /a client key, but no certificate/],
  [answering({ status: { clientKeyData: "hunter2", clientCertificateData: "hunter2" } }), /not a pair in PEM/],
  [answering({ status: { token: "hunter2", expirationTimestamp: "soon" } }), /is no time/],
  [provider("gcp", { "cmd-path": "echo", "cmd-args": "hunter2" }), /auth-provider "gcp" gave no token/],
  [provider("oidc", { "id-token": jwt(1e9) }), /the `oidc` token expired at 2001-09-09T01:46:40Z$/],
  [provider("oidc", { "refresh-token": "hunter2" }), /has no `id-token`/],
  [provider("other", { token: "hunter2" }), /auth-provider "other" gave no token/],
])("no request is sent for the user %j", async (user, message) => {
  const { documents, requests } = await clusterAs(user);
  const error = await ask(documents, VERSION).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(`${error.message} ${error.hint}`).not.toContain("hunter2");
  expect(requests).toEqual([]);
});

test("a token that the server repeats is not shown", async () => {
  const { documents } = await clusterAs({ token: "hunter2" }, () => refusal(401, "who is hunter2?"));
  await expect(ask(documents, VERSION)).rejects.toThrow("who is ***HIDDEN***?");
});

test("a plugin that never stops printing is ended", async () => {
  const connection = targetOf({ ".kube/config": kubeconfigFor(SERVER, running("exec yes")) });
  const login = new Login(connection, { ...DEFAULT_LIMITS, documentSize: 1000 });
  await expect(login.credentials()).rejects.toThrow(/the plugin "sh" printed too much/);
});

test("a token's file is read again after a minute", async () => {
  const connection = targetOf({ ".kube/config": kubeconfigFor(SERVER, { tokenFile: "token" }), ".kube/token": "old" });
  const login = new Login(connection, DEFAULT_LIMITS);
  await login.credentials();
  fs.writeFileSync(path.join(connection.user.folder, "token"), "new");
  expect((await login.credentials()).secret).toBe("old");
  vi.setSystemTime(Date.now() + 61_000);
  onTestFinished(() => vi.useRealTimers());
  expect((await login.credentials()).secret).toBe("new");
});

test("credentials do not cross a network unencrypted", async () => {
  const headersFor = async (server) =>
    (await new Login(targetOf({ ".kube/config": kubeconfigFor(server) }), DEFAULT_LIMITS).credentials()).headers;
  expect(await headersFor(SERVER)).toEqual({ authorization: "Bearer let-me-in" });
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
