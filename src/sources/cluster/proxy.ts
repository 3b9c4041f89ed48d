// Chooses the proxy as kubectl does: the cluster's `proxy-url`, or else the environment's, by Go's rules.
import net from "node:net";
import { domainToASCII } from "node:url";
import { KwhenError } from "../../base/diagnostics/error.js";
import { digText } from "../../base/values/data.js";
import type { Connection } from "./kubeconfig.js";

const USUAL_PORTS: Readonly<Record<string, number>> = { "http:": 80, "https:": 443, "socks5:": 1080, "socks5h:": 1080 };

export interface Address {
  /** An IPv6 address has no brackets. */
  readonly host: string;
  readonly port: number;
}

export function addressOf({ hostname, port, protocol }: URL): Address {
  return { host: hostname.replace(/^\[(.*)\]$/, "$1"), port: port ? Number(port) : USUAL_PORTS[protocol]! };
}

const familyOf = (address: string): "ipv4" | "ipv6" => (net.isIPv4(address) ? "ipv4" : "ipv6");

/** `network` is an address, perhaps with the length of a prefix. */
function isInNetwork(host: string, network: string): boolean {
  const [, address = "", prefix] = /^([^/]*)(?:\/(\d+))?$/.exec(network) ?? [];
  const bits = net.isIPv4(address) ? 32 : 128;
  if (!net.isIP(host) || !net.isIP(address) || Number(prefix) > bits) return false;
  const networks = new net.BlockList();
  networks.addSubnet(address, Number(prefix ?? bits), familyOf(address));
  return networks.check(host, familyOf(host));
}

export function isLoopback(server: URL): boolean {
  const { host } = addressOf(server);
  return host === "localhost" || isInNetwork(host, "127.0.0.0/8") || isInNetwork(host, "::1");
}

/** Whether one entry of NO_PROXY names the server. No name is looked up, so a name never matches an address. */
function isExempt({ host, port }: Address, entry: string): boolean {
  if (entry === "*") return true;
  const [, name = entry, wantedPort] = /^\[(.+)\]:(\d*)$/.exec(entry) ?? /^([^:/]+):(\d*)$/.exec(entry) ?? [];
  if (wantedPort && wantedPort !== String(port)) return false;
  if (net.isIP(host)) return isInNetwork(host, name);
  const domain = /^[ -~]*$/.test(name) ? name : domainToASCII(name);
  return domain !== "" && (host === domain || host.endsWith(domain.replace(/^(?:\*?\.)?/, ".")));
}

const variable = (name: string): string => process.env[name] || process.env[name.toLowerCase()] || "";

function parseProxy(written: string, setting: string): URL {
  const proxy = URL.parse(written);
  if (proxy?.hostname && proxy.protocol in USUAL_PORTS) return proxy;
  // It is not quoted, because it may hold a password.
  throw new KwhenError("kubeconfig", `${setting} is not the URL of an http, https or socks5 proxy`, {
    hint: "write it like http://proxy.example.com:3128",
  });
}

export function proxyFor({ server, cluster }: Connection): URL | undefined {
  const own = digText(cluster.settings, "proxy-url");
  if (own) return parseProxy(own, "the cluster's `proxy-url`");
  const setting = server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const written = variable(setting);
  if (!written || isLoopback(server)) return undefined;
  const exemptions = variable("NO_PROXY").toLowerCase().split(",");
  if (exemptions.some((entry) => isExempt(addressOf(server), entry.trim()))) return undefined;
  return parseProxy(written.includes("://") ? written : `http://${written}`, setting);
}
