// From a kubeconfig's user to what a request needs to be let in.
import type { OutgoingHttpHeaders } from "node:http";
import { createSecureContext } from "node:tls";
import { attempt } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { dig, digList, digText, isMap, type DataMap } from "../../base/values/data.js";
import { identityFromProvider } from "./auth-provider.js";
import type { TlsSettings } from "./connect.js";
import { loginProblem, pemOf, textOfFile, type Connection, type Entry, type Identity } from "./kubeconfig.js";
import { runPlugin } from "./plugin.js";
import { isLoopback } from "./proxy.js";

/** As in kubectl. A Pod's token is replaced while it runs. */
const TOKEN_FILE_MILLISECONDS = 60_000;

export interface Credentials {
  readonly headers: OutgoingHttpHeaders;
  readonly tls: TlsSettings;
  /** What the `authorization` header holds, which no message may show. */
  readonly secret: string | undefined;
  readonly expiresAt: number;
}

/** A file comes first, and `token` stands in while it cannot be read. */
function tokenOf(user: Entry): Identity {
  const token = digText(user.settings, "token") || undefined;
  const inFile = attempt(() => textOfFile(user, "tokenFile")?.trim());
  if (inFile === undefined) return { token };
  const isUsable = typeof inFile === "string" && inFile !== "";
  if (!isUsable && !token) throw inFile || loginProblem("the token's file is empty");
  return { token: isUsable ? inFile : token, expiresAt: Date.now() + TOKEN_FILE_MILLISECONDS };
}

function basicLoginOf({ settings }: Entry): string | undefined {
  const username = digText(settings, "username");
  return username ? Buffer.from(`${username}:${digText(settings, "password") ?? ""}`).toString("base64") : undefined;
}

function impersonationHeaders(settings: DataMap): OutgoingHttpHeaders {
  const extra = dig(settings, "as-user-extra");
  const headers: [string, unknown[]][] = [
    ["user", [settings.as]],
    ["uid", [settings["as-uid"]]],
    ["group", digList(settings, "as-groups")],
  ];
  for (const key of isMap(extra) ? Object.keys(extra) : []) {
    const escaped = encodeURIComponent(key).replaceAll("(", "%28").replaceAll(")", "%29");
    headers.push([`extra-${escaped}`, digList(extra, key)]);
  }
  // Node writes each character of a header as one byte.
  const inBytes = (value: unknown): string => Buffer.from(String(value)).toString("latin1");
  return Object.fromEntries(
    headers.flatMap(([name, values]) => (values.some(Boolean) ? [[`impersonate-${name}`, values.map(inBytes)]] : [])),
  );
}

function tlsSettings(cluster: Entry, { cert, key }: Identity): TlsSettings {
  if (!cert !== !key)
    throw loginProblem(`there is a client ${cert ? "certificate" : "key"}, but no ${cert ? "key" : "certificate"}`);
  const ca = pemOf(cluster, "certificate-authority");
  const rejectUnauthorized = cluster.settings["insecure-skip-tls-verify"] !== true;
  try {
    return { secureContext: createSecureContext({ ca, cert, key }), rejectUnauthorized };
  } catch (error) {
    throw loginProblem(
      `the client certificate and its key are not a pair in PEM (${(error as NodeJS.ErrnoException).code})`,
    );
  }
}

/** Credentials never cross a network unencrypted. */
function isPrivate({ server, cluster }: Connection): boolean {
  return server.protocol === "https:" || (isLoopback(server) && !digText(cluster.settings, "proxy-url"));
}

/** Keeps a user's credentials until they expire or are refused. A failure is kept too, so that nobody is asked twice. */
export class Login {
  private readonly cluster: Entry;
  private readonly user: Entry;
  private readonly limits: Limits;
  private readonly onPlugin: (() => void) | undefined;
  private latest: Promise<Credentials> | undefined;

  /** `onPlugin` hears that a plugin is about to use the terminal. */
  constructor(connection: Connection, limits: Limits, onPlugin?: () => void) {
    this.cluster = connection.cluster;
    this.user = (isPrivate(connection) && connection.user) || { settings: {}, folder: "" };
    this.limits = limits;
    this.onPlugin = onPlugin;
  }

  /** Requests that find the same credentials stale share one renewal. */
  async credentials(refused?: Credentials): Promise<Credentials> {
    const known = this.latest;
    const credentials = await known;
    if (credentials && credentials !== refused && Date.now() <= credentials.expiresAt) return credentials;
    if (this.latest === known) this.latest = this.read();
    return this.latest!;
  }

  private async read(): Promise<Credentials> {
    const identity = await this.identify();
    const { token, basic, expiresAt = Infinity } = identity;
    const secret = token ?? basic;
    const authorization = secret && { authorization: `${token ? "Bearer" : "Basic"} ${secret}` };
    const headers = { ...impersonationHeaders(this.user.settings), ...authorization };
    return { headers, tls: tlsSettings(this.cluster, identity), secret, expiresAt };
  }

  /** As in kubectl, a plugin does not run for a user who has credentials without it. */
  private async identify(): Promise<Identity> {
    const { user } = this;
    const cert = pemOf(user, "client-certificate");
    const written = { ...tokenOf(user), basic: basicLoginOf(user), cert, key: cert && pemOf(user, "client-key") };
    if (written.token || written.basic) return written;
    const provider = user.settings["auth-provider"];
    if (provider) return { ...written, ...(await identityFromProvider(provider)) };
    if (cert || !user.settings.exec) return written;
    this.onPlugin?.();
    return runPlugin(user, this.cluster, this.limits);
  }
}
