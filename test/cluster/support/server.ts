import { spawn } from "node:child_process";
import { generateKeyPairSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { answers, waitUntil } from "./client.js";
import { findPrograms } from "./programs.js";

const LOOPBACK = "127.0.0.1";

async function freePorts(count) {
  const listeners = Array.from({ length: count }, () => net.createServer().listen(0, LOOPBACK));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => listener.address().port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

/** A child process that is stopped by its id, at the latest when this process ends. */
function launch(program, flags, folder) {
  const logFile = path.join(folder, `${path.basename(program)}.log`);
  const log = fs.openSync(logFile, "w");
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  // An empty environment, so that no proxy or ETCD_ setting of the developer applies.
  const child = spawn(program, args, { cwd: folder, env: {}, stdio: ["ignore", log, log] });
  fs.closeSync(log);
  // Its data is thrown away, so there is nothing to shut down gracefully for.
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  let hasEnded = false;
  const ended = once(child, "exit")
    .catch((error) => fs.appendFileSync(logFile, String(error)))
    .then(() => (hasEnded = true));
  return {
    assertRunning() {
      if (hasEnded) throw new Error(`${program} ended early:\n${fs.readFileSync(logFile, "utf8").slice(-3000)}`);
    },
    async stop() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
}

function writeCredentials(folder, url) {
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text, { mode: 0o600 });
  const [adminToken, userToken] = [randomBytes(16).toString("hex"), randomBytes(16).toString("hex")];
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  write("accounts.key", privateKey.export({ type: "pkcs1", format: "pem" }));
  write("tokens.csv", `${adminToken},admin,1,"system:masters"\n${userToken},unprivileged,2\n`);
  const users = Object.entries({ admin: adminToken, unprivileged: userToken });
  const kubeconfig = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: "test", cluster: { server: url, "certificate-authority": "certs/apiserver.crt" } }],
    users: users.map(([name, token]) => ({ name, user: { token } })),
    contexts: users.map(([name]) => ({ name, context: { cluster: "test", user: name, namespace: "default" } })),
    "current-context": "admin",
  };
  write("kubeconfig", JSON.stringify(kubeconfig));
  return { adminToken, userToken, kubeconfig: path.join(folder, "kubeconfig") };
}

function etcdFlags(clientUrl, peerUrl) {
  return {
    name: "test",
    "data-dir": "etcd",
    "unsafe-no-fsync": true,
    "listen-client-urls": clientUrl,
    "advertise-client-urls": clientUrl,
    "listen-peer-urls": peerUrl,
    "initial-advertise-peer-urls": peerUrl,
    "initial-cluster": `test=${peerUrl}`,
  };
}

function apiserverFlags(port, etcdUrl) {
  return {
    "etcd-servers": etcdUrl,
    "bind-address": LOOPBACK,
    "secure-port": port,
    "advertise-address": LOOPBACK,
    // The reconciler would publish the address as an endpoint, where loopback is not allowed.
    "endpoint-reconciler-type": "none",
    "cert-dir": "certs",
    "token-auth-file": "tokens.csv",
    "authorization-mode": "RBAC",
    "service-account-issuer": `https://${LOOPBACK}:${port}`,
    "service-account-key-file": "accounts.key",
    "service-account-signing-key-file": "accounts.key",
    "service-cluster-ip-range": "10.0.0.0/24",
    profiling: false,
    // With webhooks off, no test's input can make the server call out.
    "disable-admission-plugins": "ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
  };
}

/**
 * Starts an empty API server with an etcd of its own, on free loopback ports.
 *
 * `server` is plain data: `url`, `ca`, `adminToken`, `userToken` (the user `unprivileged`, who has no role), and the
 * path of a `kubeconfig` with the contexts `admin` (the current one) and `unprivileged`.
 * `flags` are added to those of the API server, and `clientAuthorities` is the PEM that it trusts for client certificates.
 * `halt` ends both processes and keeps the kubeconfig; `stop` also removes the files.
 */
export async function startServer({ programs = findPrograms(), flags = {}, clientAuthorities } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "kwhen-cluster-"));
  const [port, clientPort, peerPort] = await freePorts(3);
  const [url, etcdUrl] = [`https://${LOOPBACK}:${port}`, `http://${LOOPBACK}:${clientPort}`];
  const server = { url, ...writeCredentials(folder, url) };
  if (clientAuthorities) {
    fs.writeFileSync(path.join(folder, "clients.crt"), clientAuthorities);
    flags = { "client-ca-file": "clients.crt", ...flags };
  }
  const etcd = launch(programs.etcd, etcdFlags(etcdUrl, `http://${LOOPBACK}:${peerPort}`), folder);
  const apiserver = launch(programs.apiserver, { ...apiserverFlags(port, etcdUrl), ...flags }, folder);
  const halt = async () => {
    await apiserver.stop();
    await etcd.stop();
  };
  const stop = async () => {
    await halt();
    fs.rmSync(folder, { recursive: true, force: true });
  };

  const certificate = path.join(folder, "certs/apiserver.crt");
  try {
    await waitUntil("the API server is ready", async () => {
      etcd.assertRunning();
      apiserver.assertRunning();
      if (!fs.existsSync(certificate)) return false;
      server.ca = fs.readFileSync(certificate, "utf8");
      return (await answers(server, "/readyz")) && answers(server, "/api/v1/namespaces/default");
    });
  } catch (error) {
    await stop();
    throw error;
  }
  return { server, halt, stop };
}
