// Each way to log in and to connect, against a real API server. No user here has a role, so a refusal says who asked.
import { spawn, spawnSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { DEFAULT_LIMITS } from "../../src/base/diagnostics/limits.js";
import { ApiClient } from "../../src/sources/cluster/client.js";
import { readConnection } from "../../src/sources/cluster/kubeconfig.js";
import { startProxy, stubProxyVariables } from "../sources/cluster/proxies.js";
import { kubeconfigFor } from "../sources/cluster/server.js";
import { CLI, ENVIRONMENT, folderWith, kwhen, startKwhen } from "../support/cli.js";
import { makeCertificate } from "../tools/clusterapi/serve/certificate.js";
import { create, waitUntil } from "./support/client.js";
import { findKubectl } from "./support/programs.js";
import { startServer } from "./support/server.js";

const V1 = "client.authentication.k8s.io/v1";
const [alice, bob, stranger] = ["alice", "bob", "stranger"].map((name) => makeCertificate(name));

let started, server, port;
beforeAll(async () => {
  ({ server } = started = await startServer({ clientAuthorities: alice.cert + bob.cert }));
  port = Number(new URL(server.url).port);
});
afterAll(() => started?.stop());
beforeEach(() => stubProxyVariables());
afterEach(() => void vi.unstubAllEnvs().restoreAllMocks());

/** Notes what it is given in `runs`, and prints the next of `answers`, or the last one again. */
const PLUGIN = `#!${process.execPath}
const fs = require("node:fs");
process.chdir(__dirname);
const info = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
console.error("Sign in, please");
const typed = Buffer.alloc(100);
const input = String(typed.subarray(0, fs.readSync(0, typed)));
const runs = [...JSON.parse(fs.readFileSync("runs")), { info, input }];
fs.writeFileSync("runs", JSON.stringify(runs));
const answers = JSON.parse(fs.readFileSync("answers"));
const status = answers[runs.length - 1] ?? answers.at(-1);
console.log(JSON.stringify({ kind: "ExecCredential", apiVersion: info.apiVersion, status }));`;

const plugin = (exec) => ({ exec: { apiVersion: V1, command: "bin/plugin", interactiveMode: "Never", ...exec } });

function setUp(user, { cluster, url = server.url, answers = [{ token: server.userToken }], files } = {}) {
  const config = kubeconfigFor(url, user, { "certificate-authority": "ca.crt", ...cluster });
  const folder = folderWith({
    config: { apiVersion: "v1", kind: "Config", ...config },
    "ca.crt": server.ca,
    "bin/plugin": PLUGIN,
    "bin/runs": "[]",
    "bin/answers": JSON.stringify(answers),
    ...files,
  });
  fs.chmodSync(path.join(folder, "bin/plugin"), 0o700);
  const kubeconfig = path.join(folder, "config");
  const client = new ApiClient(readConnection(kubeconfig, undefined, DEFAULT_LIMITS), 30, DEFAULT_LIMITS);
  const runs = () => JSON.parse(fs.readFileSync(path.join(folder, "bin/runs"), "utf8"));
  return { folder, kubeconfig, runs, who: () => whoIs(client) };
}

/** The user's name, or else the error. */
const whoIs = (client) =>
  client.get("/api/v1/nodes").catch(({ message }) => /User "(.+?)"/.exec(message)?.[1] ?? message);

const VERSION = ["eval", "file('cluster-info/cluster_version.json') | fromJson | .info.major", "--cluster"];
const versionWith = ({ kubeconfig }, options) => kwhen([...VERSION, "--kubeconfig", kubeconfig], options);

describe("a client certificate", () => {
  const inline = ({ cert, key }) => ({ "client-certificate-data": btoa(cert), "client-key-data": btoa(key) });

  test("in files or in the kubeconfig", async () => {
    const files = { crt: alice.cert, key: alice.key };
    expect(await setUp({ "client-certificate": "crt", "client-key": "key" }, { files }).who()).toBe("alice");
    expect(await setUp(inline(bob)).who()).toBe("bob");
  });

  test("that cannot be used", async () => {
    expect(await setUp(inline(stranger)).who()).toMatch("401 Unauthorized");
    expect(await setUp(inline({ ...alice, key: bob.key })).who()).toMatch("not a pair");
  });
});

test("impersonation sends all four settings", async () => {
  const rules = [
    { apiGroups: [""], resources: ["users", "groups"], verbs: ["impersonate"] },
    {
      apiGroups: ["authentication.k8s.io"],
      resources: ["uids", "userextras/a.io/b"],
      resourceNames: ["1"],
      verbs: ["impersonate"],
    },
  ];
  const [metadata, rbac] = [{ name: "impersonator" }, "/apis/rbac.authorization.k8s.io/v1"];
  await create(server, `${rbac}/clusterroles`, { metadata, rules });
  const subjects = [{ kind: "User", name: "unprivileged" }];
  await create(server, `${rbac}/clusterrolebindings`, {
    metadata,
    subjects,
    roleRef: { kind: "ClusterRole", ...metadata },
  });
  const as = (rest) => setUp({ token: server.userToken, as: "zoë", ...rest }).who();
  await waitUntil("the role counts", async () => (await as()) === "zoë", 20);
  expect(await as({ "as-uid": "1", "as-user-extra": { "a.io/b": ["1"] } })).toBe("zoë");
  expect(await as({ "as-uid": "2" })).toBe("unprivileged");
  expect(await as({ "as-user-extra": { "a.io/b": ["2"] } })).toBe("unprivileged");
  expect(await as({ "as-groups": ["system:masters"] })).toMatchObject({ kind: "NodeList" });
});

describe("a credential plugin", () => {
  const certified = ({ cert, key }, rest) => ({ clientCertificateData: cert, clientKeyData: key, ...rest });

  test.each([
    [V1, false, false],
    [V1, true, false],
    [`${V1}beta1`, true, true],
  ])(
    "of %s, with provideClusterInfo %s, is told what kubectl tells it",
    async (apiVersion, provideClusterInfo, hasAll) => {
      const cluster = hasAll && {
        "tls-server-name": "kubernetes",
        "proxy-url": (await startProxy("http", port)).url,
        "disable-compression": true,
        extensions: [{ name: "client.authentication.k8s.io/exec", extension: { audience: "a", n: 1 } }],
      };
      const { who, runs, kubeconfig, folder } = setUp(plugin({ apiVersion, provideClusterInfo }), { cluster });
      expect(await who()).toBe("unprivileged");
      const args = ["--kubeconfig", kubeconfig, "--cache-dir", folder, "get", "--raw", "/version"];
      expect(await once(spawn(findKubectl(), args, { env: {}, stdio: "ignore" }), "exit")).toEqual([0, null]);
      const [ours, theirs] = runs();
      expect(ours).toEqual(theirs);
      expect(ours.info.spec.cluster?.server).toBe(provideClusterInfo ? server.url : undefined);
    },
  );

  test("runs once for many requests, and again when its certificate has expired", async () => {
    const answers = [
      certified(alice, { expirationTimestamp: "2001-01-01T00:00:00Z" }),
      certified(bob, { expirationTimestamp: "2999-01-01T00:00:00Z" }),
    ];
    const { who, runs } = setUp(plugin(), { answers });
    expect(await Promise.all([who(), who(), who()])).toEqual(["alice", "alice", "alice"]);
    expect(await Promise.all([who(), who(), who()])).toEqual(["bob", "bob", "bob"]);
    expect([await who(), runs().length]).toEqual(["bob", 2]);
  });

  test("runs again after a 401, but not for ever", async () => {
    const renewed = setUp(plugin(), { answers: [{ token: "revoked" }, { token: server.userToken }] });
    expect(await Promise.all([renewed.who(), renewed.who()])).toEqual(["unprivileged", "unprivileged"]);
    const refused = setUp(plugin(), { answers: [{ token: "revoked" }] });
    expect(await refused.who()).toMatch("401 Unauthorized");
    expect([renewed.runs().length, refused.runs().length]).toEqual([2, 2]);
  });

  test("shows its prompt, and does not get a pipe's input", () => {
    const login = setUp(plugin({ interactiveMode: "IfAvailable" }));
    expect(versionWith(login, { input: "piped\n" })).toMatchObject({
      stdout: "1\n",
      stderr: expect.stringContaining("Sign in, please"),
    });
    expect(login.runs()).toMatchObject([{ input: "", info: { spec: { interactive: false } } }]);
    expect(versionWith(setUp(plugin({ interactiveMode: "Always" }))).stderr).toMatch(
      "needs standard input to be a terminal",
    );
  });

  test("that is missing shows its installHint, in `analyze` too", () => {
    const login = setUp(plugin({ command: "kwhen-no-such-plugin", installHint: "Get it\nfrom the shop" }));
    const hint = /"kwhen-no-such-plugin" is not installed[^]*Get it from the shop/;
    expect(versionWith(login).stderr).toMatch(hint);
    const spec = path.resolve("examples/live-cluster/spec.yaml");
    expect(kwhen(["analyze", spec, "--cluster", "--kubeconfig", login.kubeconfig]).stdout).toMatch(hint);
  });

  const hasScript = spawnSync("script", ["--version"]).status === 0;

  /** Types each text when its cue has been printed. */
  async function inTerminal(args, dialogue) {
    const command = [process.execPath, CLI, ...args].map((word) => JSON.stringify(word)).join(" ");
    const child = spawn("script", ["-qec", command, "/dev/null"], { env: ENVIRONMENT, timeout: 60_000 });
    let printed = "";
    child.stdout.on("data", (chunk) => {
      printed += chunk;
      if (printed.includes(dialogue[0]?.[0])) child.stdin.write(dialogue.shift()[1]);
    });
    return (await once(child, "exit"))[0];
  }

  test.runIf(hasScript).each([
    ["Always", true],
    ["IfAvailable", true],
    ["Never", false],
  ])("with interactiveMode %s reads a terminal: %s", async (interactiveMode, interactive) => {
    const { kubeconfig, runs } = setUp(plugin({ interactiveMode }));
    expect(await inTerminal([...VERSION, "--kubeconfig", kubeconfig], [["Sign in", "1234\n"]])).toBe(0);
    expect(runs()).toMatchObject([{ input: interactive ? "1234\n" : "", info: { spec: { interactive } } }]);
  });

  test.runIf(hasScript)("borrows the terminal from the REPL", async () => {
    const { kubeconfig, runs } = setUp(plugin({ interactiveMode: "Always" }));
    const dialogue = [
      ["> ", "serves('v1') | toJson | upper\r"],
      ["Sign in", "1234\r"],
      ["TRUE", "\x04"],
    ];
    expect(await inTerminal(["repl", "--cluster", "--kubeconfig", kubeconfig], dialogue)).toBe(0);
    expect([dialogue, runs()]).toMatchObject([[], [{ input: "1234\n" }]]);
  });
});

test("a Pod's service account, whose token is replaced", async () => {
  const accounts = "/api/v1/namespaces/default/serviceaccounts";
  await create(server, accounts, { metadata: { name: "checker" } });
  const { status } = await create(server, `${accounts}/checker/token`, { spec: {} });
  const folder = folderWith({ "ca.crt": server.ca, token: "expired" });
  vi.stubEnv("KUBECONFIG", path.join(folder, "none"));
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "127.0.0.1");
  vi.stubEnv("KUBERNETES_SERVICE_PORT", String(port));
  const open = () => new ApiClient(readConnection(undefined, undefined, DEFAULT_LIMITS, folder), 30, DEFAULT_LIMITS);
  const client = open();
  expect(await whoIs(client)).toMatch("401 Unauthorized");
  fs.writeFileSync(path.join(folder, "token"), status.token);
  expect(await whoIs(client)).toBe("system:serviceaccount:default:checker");
  fs.writeFileSync(path.join(folder, "ca.crt"), stranger.cert);
  expect(await whoIs(open())).toMatch(/cannot reach .*certificate/);
});

test("tls-server-name", async () => {
  const named = (name) => setUp({ token: server.userToken }, { cluster: { "tls-server-name": name } }).who();
  expect(await named("kubernetes.default.svc")).toBe("unprivileged");
  expect(await named("10.0.0.1")).toBe("unprivileged");
  expect(await named("other.invalid")).toMatch("does not match certificate's altnames");
  expect(await named("10.0.0.2")).toMatch("does not match certificate's altnames");
});

describe.each(["http", "https", "socks5"])("a %s proxy", (scheme) => {
  const user = { "client-certificate-data": btoa(alice.cert), "client-key-data": btoa(alice.key) };
  const through = (proxy, { url, ca = server.ca, ...cluster } = {}) =>
    setUp(user, { url, cluster, files: { "ca.crt": ca + proxy.cert } }).who();

  test("in proxy-url, with a password", async () => {
    const proxy = await startProxy(scheme, port, "me:p@ss");
    const as = (login) => through(proxy, { "proxy-url": proxy.url.replace("//", `//${login}@`) });
    expect([await as("me:p%40ss"), proxy.asked]).toEqual(["alice", [`127.0.0.1:${port}`]]);
    const refused = await as("me:hunter2");
    expect(refused).toMatch(/through the proxy .*Authentication/);
    expect(refused).not.toContain("hunter2");
  });

  test("does not weaken the check of the certificate", async () => {
    const proxy = await startProxy(scheme, port);
    const own = { "proxy-url": proxy.url };
    expect(await through(proxy, { ...own, ca: stranger.cert })).toMatch("self-signed certificate");
    for (const url of ["https://api.invalid", "https://127.0.0.2"]) {
      expect(await through(proxy, { ...own, url })).toMatch("does not match certificate's altnames");
      expect(await through(proxy, { ...own, url, "tls-server-name": "kubernetes" })).toBe("alice");
    }
    expect(proxy.asked).toContain("api.invalid:443");
  });

  test("in HTTPS_PROXY, unless NO_PROXY names the server", async () => {
    // Go sends no loopback address through such a proxy, so the server gets a name, which no resolver is asked for.
    const { lookup } = dns;
    vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest));
    const proxy = await startProxy(scheme, port);
    const named = { url: `https://api.invalid:${port}`, "tls-server-name": "kubernetes" };
    stubProxyVariables({ HTTPS_PROXY: proxy.url, NO_PROXY: ".invalid" });
    expect([await through(proxy, named), proxy.asked]).toEqual(["alice", []]);
    stubProxyVariables({ HTTPS_PROXY: proxy.url, NO_PROXY: "other.invalid" });
    expect([await through(proxy, named), proxy.asked]).toEqual(["alice", [`api.invalid:${port}`]]);
  });
});

test("an https proxy needs a certificate that the cluster's authority or the system trusts", async () => {
  const proxy = await startProxy("https", port);
  const { who, folder, kubeconfig } = setUp(
    { token: server.userToken },
    { cluster: { "proxy-url": proxy.url }, files: { "proxy.crt": proxy.cert } },
  );
  expect([await who(), proxy.asked]).toEqual([expect.stringMatching(/through the proxy .*certificate/), []]);
  const env = { ...ENVIRONMENT, NODE_EXTRA_CA_CERTS: path.join(folder, "proxy.crt") };
  const child = spawn(process.execPath, [CLI, ...VERSION, "--kubeconfig", kubeconfig], { env, stdio: "ignore" });
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("the built command holds the packages for SOCKS and for an auth-provider", async () => {
  const proxy = await startProxy("socks5", port);
  const user = { "auth-provider": { name: "gcp", config: { "access-token": server.userToken } } };
  const { folder, kubeconfig } = setUp(user, { cluster: { "proxy-url": proxy.url } });
  const { stdout } = await startKwhen([...VERSION, "--kubeconfig", kubeconfig], folder).ended;
  expect([stdout, proxy.asked]).toEqual(["1\n", [`127.0.0.1:${port}`]]);
});
