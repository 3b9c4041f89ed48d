// Runs a kubeconfig's credential plugin. No message quotes its arguments, its environment or its answer.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { isatty } from "node:tty";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { quote } from "../../base/diagnostics/wording.js";
import { dig, digList, digText, isMap, type DataMap } from "../../base/values/data.js";
import { writeJson } from "../../base/values/json.js";
import { parseYaml } from "../../base/yaml/parse.js";
import { decodeSource } from "../decode.js";
import { readStream } from "../node/inputs.js";
import { loginProblem, pemOf, type Entry, type Identity } from "./kubeconfig.js";

const GROUP = "client.authentication.k8s.io";
const API_VERSIONS = [`${GROUP}/v1`, `${GROUP}/v1beta1`];
const MODES = ["Never", "IfAvailable", "Always"];
const CLUSTER_SETTINGS = ["server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url", "disable-compression"];

interface Plugin {
  /** For messages. */
  readonly name: string;
  readonly command: string;
  readonly apiVersion: string;
  readonly interactive: boolean;
  readonly settings: unknown;
}

function readPlugin({ settings: { exec: settings }, folder }: Entry): Plugin {
  const [command, apiVersion = ""] = [digText(settings, "command"), digText(settings, "apiVersion")];
  if (!command) throw loginProblem("the user's `exec` has no `command`");
  const name = `the plugin ${quote(command)}`;
  if (!API_VERSIONS.includes(apiVersion)) {
    throw loginProblem(`${name} has the apiVersion ${quote(apiVersion)}`, `use ${API_VERSIONS.join(" or ")}`);
  }
  const mode = digText(settings, "interactiveMode") || "IfAvailable";
  if (!MODES.includes(mode)) {
    throw loginProblem(`${name} has the interactiveMode ${quote(mode)}`, `use one of: ${MODES.join(", ")}`);
  }
  const interactive = mode !== "Never" && isatty(0);
  if (mode === "Always" && !interactive) {
    throw loginProblem(
      `${name} needs standard input to be a terminal`,
      "run kwhen in a terminal, with nothing piped into it",
    );
  }
  const found = path.basename(command) === command ? command : path.resolve(folder, command);
  return { name, command: found, apiVersion, interactive, settings };
}

function describeCluster(cluster: Entry): DataMap {
  const { settings } = cluster;
  const authority = pemOf(cluster, "certificate-authority");
  const extension = digList(settings, "extensions").find((one) => digText(one, "name") === `${GROUP}/exec`);
  return {
    ...Object.fromEntries(CLUSTER_SETTINGS.filter((key) => settings[key]).map((key) => [key, settings[key]])),
    ...(authority && { "certificate-authority-data": Buffer.from(authority).toString("base64") }),
    config: dig(extension, "extension") ?? null,
  };
}

function environmentOf({ settings, apiVersion, interactive }: Plugin, cluster: Entry): NodeJS.ProcessEnv {
  const own = digList(settings, "env").map((one) => [digText(one, "name"), String(dig(one, "value") ?? "")]);
  if (own.some(([name]) => !name)) throw loginProblem("a variable in the plugin's `env` has no `name`");
  const spec = {
    ...(dig(settings, "provideClusterInfo") === true && { cluster: describeCluster(cluster) }),
    interactive,
  };
  const info = writeJson({ kind: "ExecCredential", apiVersion, spec });
  return { ...process.env, ...Object.fromEntries(own), KUBERNETES_EXEC_INFO: info };
}

/** The REPL reads single keys, and would take those that are meant for the plugin. */
function lendTerminal(): (() => void) | undefined {
  const { stdin } = process;
  if (!stdin.isRaw) return undefined;
  const wasPaused = stdin.isPaused();
  stdin.setRawMode(false).pause();
  return () => {
    stdin.setRawMode(true);
    if (!wasPaused) stdin.resume();
  };
}

function startFailure({ name, settings }: Plugin, { code }: NodeJS.ErrnoException): KwhenError {
  if (code !== "ENOENT") return loginProblem(`${name} cannot be started (${code})`);
  // A hint is shown on one line.
  const hint = digText(settings, "installHint")?.trim().replaceAll(/\s+/g, " ");
  return loginProblem(`${name} is not installed`, hint || "install it, or correct `command` in the kubeconfig");
}

/** It has no time limit, because a person may be signing in. */
async function outputOf(plugin: Plugin, env: NodeJS.ProcessEnv, limits: Limits): Promise<Buffer> {
  const { name, command, interactive, settings } = plugin;
  const takeTerminalBack = interactive ? lendTerminal() : undefined;
  let failure: string;
  try {
    const args = digList(settings, "args").map(String);
    const child = spawn(command, args, { env, stdio: [interactive ? "inherit" : "ignore", "pipe", "inherit"] });
    const [output, [status, signal]] = await Promise.all([
      readStream(child.stdout, `the answer of ${name}`, limits),
      once(child, "exit"),
    ]).finally(() => child.kill());
    if (status === 0) return output;
    failure = signal ? `was ended by ${signal}` : `failed with exit status ${status}`;
  } catch (error) {
    if (!(error instanceof KwhenError)) throw startFailure(plugin, error as Error);
    failure = "printed too much";
  } finally {
    takeTerminalBack?.();
  }
  throw loginProblem(`${name} ${failure}`);
}

function identityIn(output: Buffer, { name, apiVersion }: Plugin, limits: Limits): Identity {
  const answer = attempt(() => parseYaml(decodeSource(name, output), limits));
  if (answer instanceof KwhenError || !isMap(answer) || (answer.kind ?? "ExecCredential") !== "ExecCredential") {
    throw loginProblem(`${name} did not print an ExecCredential`);
  }
  if (answer.apiVersion !== apiVersion) {
    throw loginProblem(
      `${name} did not answer in ${apiVersion}`,
      "update the plugin, or set `apiVersion` in the kubeconfig to the one that it prints",
    );
  }
  const [token, cert, key, expiry] = ["token", "clientCertificateData", "clientKeyData", "expirationTimestamp"].map(
    (field) => digText(answer, "status", field) || undefined,
  );
  if (!token && !cert && !key) throw loginProblem(`${name} gave neither a token nor a certificate`);
  const expiresAt = expiry ? Date.parse(expiry) : undefined;
  if (Number.isNaN(expiresAt)) throw loginProblem(`${name} gave an \`expirationTimestamp\` that is no time`);
  return { token, cert, key, expiresAt };
}

export async function runPlugin(user: Entry, cluster: Entry, limits: Limits): Promise<Identity> {
  const plugin = readPlugin(user);
  return identityIn(await outputOf(plugin, environmentOf(plugin, cluster), limits), plugin, limits);
}
