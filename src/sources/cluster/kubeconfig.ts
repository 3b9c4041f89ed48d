// Finds the server and the user as kubectl does, but never falls back to localhost.
import fs from "node:fs";
import { isIPv6 } from "node:net";
import os from "node:os";
import path from "node:path";
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { locate } from "../../base/diagnostics/source.js";
import { suggestChoice, type Hint } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { dig, digList, digText, isMap, type DataMap } from "../../base/values/data.js";
import { parseYaml } from "../../base/yaml/parse.js";
import { readFileSource } from "../node/inputs.js";

const SERVICE_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";

/** A cluster, a user or a context. Its paths start from the folder of the file that it is in. */
export interface Entry {
  readonly settings: DataMap;
  readonly folder: string;
}

export interface Connection {
  readonly context: string;
  readonly server: URL;
  readonly cluster: Entry;
  readonly user: Entry | undefined;
}

/** What proves who the user is. */
export interface Identity {
  readonly token?: string | undefined;
  /** A name and a password, in base64. */
  readonly basic?: string | undefined;
  readonly cert?: string | undefined;
  readonly key?: string | undefined;
  /** In milliseconds since 1970. */
  readonly expiresAt?: number | undefined;
}

interface ConfigFile {
  readonly file: string;
  readonly content: unknown;
}

const problem = (message: string, hint: Hint): KwhenError => new KwhenError("kubeconfig", message, { hint });

export const CHECK_WITH_KUBECTL = "check that `kubectl version` works with this kubeconfig and context";

export const loginProblem = (reason: string, hint: Hint = CHECK_WITH_KUBECTL): KwhenError =>
  problem(`cannot get the credentials: ${reason}`, hint);

export function textOfFile({ settings, folder }: Entry, key: string): string | undefined {
  const file = digText(settings, key);
  if (!file) return undefined;
  const source = attempt(() => readFileSource(path.resolve(folder, file)));
  if (!(source instanceof KwhenError)) return source.text;
  // The path is not quoted, because a key or a token is easily pasted in its place.
  throw loginProblem(
    `cannot read the file that \`${key}\` names`,
    `check that it is there; its path starts from ${folder}`,
  );
}

/** From the file that `key` names, or from the base64 beside it. */
export function pemOf(entry: Entry, key: string): string | undefined {
  const data = digText(entry.settings, `${key}-data`);
  const pem = data ? Buffer.from(data, "base64").toString() : textOfFile(entry, key);
  if (pem === undefined || pem.includes("-----BEGIN ")) return pem;
  throw loginProblem(data ? `\`${key}-data\` is not PEM in base64` : `the file that \`${key}\` names is not PEM`);
}

function usualFiles(): string[] {
  const listed = (process.env.KUBECONFIG ?? "").split(path.delimiter).filter(Boolean);
  return listed.length > 0 ? listed : [path.join(os.homedir(), ".kube", "config")];
}

function readConfig(file: string, limits: Limits): ConfigFile {
  const source = readFileSource(file, limits);
  const content = attempt(() => parseYaml(source, limits));
  if (content === null || (isMap(content) && !(content instanceof KwhenError))) return { file, content };
  // The parser's own error would show the line, which may hold a token.
  const line = content instanceof KwhenError && content.span ? `:${locate(content.span).line}` : "";
  throw problem(`${file}${line}: this is not a valid kubeconfig`, "check it with `kubectl config view`");
}

/** Of several files, the first that has the name wins. */
function findEntry(files: readonly ConfigFile[], type: "context" | "cluster" | "user", name: string): Entry {
  const entries = files.flatMap(({ file, content }) =>
    digList(content, `${type}s`).map((entry) => ({ name: digText(entry, "name") ?? "", entry, file })),
  );
  const found = entries.find((entry) => entry.name === name);
  if (!found) {
    const names = entries.map((entry) => entry.name);
    const hint = suggestChoice(name, names) ?? "name another kubeconfig with --kubeconfig";
    throw problem(`there is no ${type} ${quote(name)} in ${namesOf(files)}`, hint);
  }
  const settings = dig(found.entry, type);
  return { settings: isMap(settings) ? settings : {}, folder: path.dirname(path.resolve(found.file)) };
}

const namesOf = (files: readonly ConfigFile[]): string => files.map(({ file }) => file).join(" or ");

function serverOf({ settings }: Entry, context: string): URL {
  const written = digText(settings, "server") ?? "";
  const server = URL.parse(written.includes("://") ? written : `https://${written}`);
  if (server && ["http:", "https:"].includes(server.protocol)) return server;
  throw problem(
    `the cluster of context ${quote(context)} has no usable \`server\``,
    "write it like https://api.example.com:6443",
  );
}

/** Undefined outside a Pod. */
function connectionOfPod(folder: string): Connection | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  if (!host || !port) return undefined;
  if (!fs.existsSync(path.join(folder, "token"))) {
    throw problem(
      `there is no kubeconfig, and this Pod has no token in ${folder}`,
      "set `automountServiceAccountToken: true`, or name a kubeconfig with --kubeconfig",
    );
  }
  const context = "in-cluster";
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const cluster = { settings: { server, "certificate-authority": "ca.crt" }, folder };
  return { context, server: serverOf(cluster, context), cluster, user: { settings: { tokenFile: "token" }, folder } };
}

export function readConnection(
  kubeconfig: string | undefined,
  chosen: string | undefined,
  limits: Limits,
  serviceAccountFolder = SERVICE_ACCOUNT_FOLDER,
): Connection {
  const found = kubeconfig === undefined ? usualFiles().filter((file) => fs.existsSync(file)) : [kubeconfig];
  const files = found.map((file) => readConfig(file, limits));
  // An empty name, as an unset shell variable gives, must not mean whichever cluster is current.
  const context = chosen ?? files.map(({ content }) => digText(content, "current-context")).find(Boolean);
  // Whoever names a file, or has contexts to choose from, may mean another cluster than the Pod's.
  const hasChoice = kubeconfig !== undefined || files.some(({ content }) => digList(content, "contexts").length > 0);
  const ofPod = context === undefined && !hasChoice && connectionOfPod(serviceAccountFolder);
  if (ofPod) return ofPod;
  if (files.length === 0) {
    throw problem(`there is no kubeconfig at ${usualFiles().join(" or ")}`, "name one with --kubeconfig or KUBECONFIG");
  }
  if (context === undefined) {
    throw problem(
      `there is no current context in ${namesOf(files)}`,
      "choose one with --context, or name another file with --kubeconfig",
    );
  }
  const { settings } = findEntry(files, "context", context);
  const cluster = findEntry(files, "cluster", digText(settings, "cluster") ?? "");
  const user = digText(settings, "user");
  return {
    context,
    server: serverOf(cluster, context),
    cluster,
    user: user ? findEntry(files, "user", user) : undefined,
  };
}
