import type { OutgoingHttpHeaders } from "node:http";
import type { RequestOptions } from "node:https";
import path from "node:path";
import { checkServerIdentity } from "node:tls";
import { urlToHttpOptions } from "node:url";
import type { Cluster, User } from "@kubernetes/client-node";
import { KwhenError } from "../../base/diagnostics/error.js";
import { dig, digList, digText, isMap } from "../../base/values/data.js";
import { readFileSource } from "../node/inputs.js";
import type { Entry, Connection } from "./kubeconfig.js";

export type Credentials = Omit<RequestOptions, "headers"> & { headers: OutgoingHttpHeaders };

function fileOf({ settings, folder }: Entry, key: string): string | undefined {
  const file = digText(settings, key);
  return file ? path.resolve(folder, file) : undefined;
}

/** In base64. The library would read the file itself, but only as UTF-8. */
function pemOf(entry: Entry, key: string): string | undefined {
  const file = fileOf(entry, key);
  return file ? Buffer.from(readFileSource(file).text).toString("base64") : digText(entry.settings, `${key}-data`);
}

function clusterOf({ cluster, server }: Connection): Cluster {
  const { settings } = cluster;
  return {
    name: "cluster",
    server: server.origin,
    caData: pemOf(cluster, "certificate-authority"),
    // The library wants this for plain HTTP too, which is what `kubectl proxy` serves.
    skipTLSVerify: dig(settings, "insecure-skip-tls-verify") === true || server.protocol === "http:",
    tlsServerName: digText(settings, "tls-server-name"),
    // As in kubectl, it is the proxy that looks the server's name up.
    proxyUrl: digText(settings, "proxy-url")?.replace(/^socks5:/, "socks5h:"),
  } as Cluster;
}

/** The library neither finds a plugin from the kubeconfig's folder nor tells it which version to answer in. */
function pluginOf({ settings, folder }: Entry): unknown {
  const plugin = dig(settings, "exec");
  if (!isMap(plugin)) return undefined;
  const command = digText(plugin, "command") ?? "";
  const info = { kind: "ExecCredential", apiVersion: plugin.apiVersion, spec: { interactive: false } };
  return {
    command: command.includes(path.sep) ? path.resolve(folder, command) : command,
    args: digList(plugin, "args"),
    env: [...digList(plugin, "env"), { name: "KUBERNETES_EXEC_INFO", value: JSON.stringify(info) }],
  };
}

function userOf(user: Entry): User {
  const { settings } = user;
  // The library ignores `tokenFile`.
  const tokenFile = fileOf(user, "tokenFile");
  return {
    name: "user",
    token: tokenFile ? readFileSource(tokenFile).text.trim() : digText(settings, "token"),
    certData: pemOf(user, "client-certificate"),
    keyData: pemOf(user, "client-key"),
    username: digText(settings, "username"),
    password: digText(settings, "password"),
    impersonateUser: digText(settings, "as"),
    authProvider: dig(settings, "auth-provider"),
    exec: pluginOf(user),
  } as User;
}

/** Credentials never cross a network unencrypted. */
function isPrivate({ server, cluster }: Connection): boolean {
  const isLoopback = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(server.hostname);
  return server.protocol === "https:" || (isLoopback && !digText(cluster.settings, "proxy-url"));
}

/** What the server's certificate must be for. */
function serverNameOf({ server, cluster }: Connection): string {
  return digText(cluster.settings, "tls-server-name") || urlToHttpOptions(server).hostname!;
}

/** What a request needs to be let in. This may run the kubeconfig's credential plugin. */
export async function credentialsFor(connection: Connection): Promise<Credentials> {
  const { KubeConfig } = await import("@kubernetes/client-node");
  const user = (isPrivate(connection) && connection.user) || { settings: {}, folder: "" };
  const groups = digList(user.settings, "as-groups").map(String);
  const credentials: Credentials = {
    headers: groups.length > 0 ? { "Impersonate-Group": groups } : {},
    // The library's SOCKS agent drops a host that is an address, and Node then takes the server for `localhost`.
    checkServerIdentity: (_, certificate) => checkServerIdentity(serverNameOf(connection), certificate),
  };
  try {
    const config = new KubeConfig();
    config.loadFromClusterAndUser(clusterOf(connection), userOf(user));
    await config.applyToHTTPSOptions(credentials);
    return credentials;
  } catch (error) {
    // A JSON parser quotes what it was given.
    const reason = error instanceof SyntaxError ? "what they came from is not JSON" : (error as Error).message.trim();
    throw new KwhenError("kubeconfig", `cannot get the credentials: ${reason || "their plugin failed"}`, {
      hint: "check that `kubectl version` works with this kubeconfig and context",
    });
  }
}
