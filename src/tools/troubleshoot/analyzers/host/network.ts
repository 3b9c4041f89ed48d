// Interfaces, subnets and network namespaces.
import {
  isMapped,
  mask,
  parseAddress,
  parseNetwork,
  type Address,
  type Network,
} from "../../../../base/values/address.js";
import { T } from "../../../../eval/types.js";
import { defineAnalyzer } from "../../declaration.js";
import { F, needed } from "../../fields.js";
import { goRecord } from "../../go-data.js";
import { readsOnly } from "../../in-troubleshoot.js";
import { VERDICTS } from "../../outcome.js";
import { comparison, INTEGER, truthOf } from "../../shorthands/families.js";
import { hostAnalyzer } from "./host-analyzer.js";

export const ipv4Interfaces = hostAnalyzer({
  kind: "ipv4Interfaces",
  doc: "Counts the network interfaces that have an IPv4 address.",
  example: `outcomes:
  - fail: {when: count == 0, message: An IPv4 interface is required}
  - pass: {message: There is an IPv4 interface}`,
  title: "IPv4 Interfaces",
  file: "system/ipv4Interfaces.json",
  rules: {
    names: {
      count: T.documented(T.count, "How many there are."),
      interfaces: T.documented(T.list(T.map()), "Each with `Name` and `MTU`."),
    },
    subject: "count",
    shorthand: comparison({ subjects: ["count"], operand: INTEGER }),
  },
  inTroubleshoot: readsOnly("count == 0", "count OP WORD"),
  facts: (saved) => ({ names: { count: saved.list().length, interfaces: saved.value ?? [] } }),
});

/** An IPv4-mapped address counts as IPv4. Otherwise an address is never in a subnet of the other family. */
function containsAddress(subnet: Network, address: Address): boolean {
  const unmapped = (one: Address): Address => (isMapped(one) ? { bits: 32, value: one.value & 0xffff_ffffn } : one);
  const hostBits = BigInt(subnet.bits - subnet.prefixLength);
  const network = unmapped({ bits: subnet.bits, value: mask(subnet, subnet.prefixLength) });
  const host = unmapped(address);
  return network.bits === host.bits && network.value >> hostBits === host.value >> hostBits;
}

export const subnetContainsIP = defineAnalyzer({
  kind: "subnetContainsIP",
  scope: "host",
  doc: "Whether an address is in a subnet. It reads nothing from the bundle.",
  example: `cidr: 10.96.0.0/12
ip: 10.0.0.5
outcomes:
  - fail: {when: "true", message: The address is inside the service range}
  - pass: {when: "false", message: The address is free to use}`,
  fields: {
    cidr: F.formatted("subnet", "IPv4 or IPv6.", "10.0.0.0/8", (text) => parseNetwork(text, "strict")),
    ip: F.formatted("address", "IPv4 or IPv6.", "10.0.0.5", (text) => parseAddress(text, "strict")),
  },
  title: "Subnet Contains IP",
  rules: {
    names: { contained: T.documented(T.boolean, "Whether the address is in the subnet.") },
    shorthand: truthOf("contained"),
  },
  inTroubleshoot: readsOnly("true", "true", "false"),
  subjects: ({ cidr, ip }) => ({
    facts: { names: { contained: containsAddress(needed(cidr, "cidr"), needed(ip, "ip")) } },
  }),
});

/** Each with its key in the file, its name in templates, and how `.ErrorMessage` leads up to it. */
const NAMESPACE_ERRORS = [
  ["from_cidr_creation", "FromCIDRCreation", "Failed to create 'from' namespace"],
  ["to_cidr_creation", "ToCIDRCreation", "Failed to create 'to' namespace"],
  ["udp_client", "UDPClient", "UDP connection failed with"],
  ["udp_server", "UDPServer", "UDP server failed with"],
  ["tcp_client", "TCPClient", "TCP connection failed with"],
  ["tcp_server", "TCPServer", "TCP server failed with"],
] as const;

export const networkNamespaceConnectivity = hostAnalyzer({
  kind: "networkNamespaceConnectivity",
  doc: "Whether traffic got through between two network namespaces: the first pass outcome if so, and else the first fail outcome. `when` is ignored.",
  example: `outcomes:
  - pass: {message: "{{ .FromCIDR }} reaches {{ .ToCIDR }}"}
  - fail: {message: "{{ .ErrorMessage }}"}`,
  title: "Network Namespace Connectivity",
  file: "system/{networkNamespaceConnectivity}.json",
  rules: {
    names: { success: T.documented(T.boolean, "Whether traffic got through.") },
    implied: { pass: "success", warn: "false", fail: "not success" },
    ignoresWhen: VERDICTS,
    template: T.map({
      FromCIDR: T.text,
      ToCIDR: T.text,
      Success: T.boolean,
      ErrorMessage: T.text,
      Errors: T.map(Object.fromEntries(NAMESPACE_ERRORS.map(([, name]) => [name, T.text]))),
      Output: T.map({ Logs: T.list(T.text) }),
    }),
  },
  inTroubleshoot: {},
  subjectsIn({ json }) {
    const saved = json();
    const errors = NAMESPACE_ERRORS.map(([key, name, lead]) => ({ name, lead, text: saved.text("errors", key) }));
    const ErrorMessage = errors.map(({ lead, text }) => text && `${lead}: ${text}\n`).join("");
    const data = goRecord("NetworkNamespaceConnectivityInfo", {
      FromCIDR: saved.text("from_cidr"),
      ToCIDR: saved.text("to_cidr"),
      Errors: goRecord("errors", Object.fromEntries(errors.map(({ name, text }) => [name, text]))),
      Output: goRecord("output", { Logs: saved.texts("output", "logs") }),
      Success: saved.boolean("success"),
      ErrorMessage,
    });
    return { facts: { names: { success: saved.boolean("success") } }, data: () => data };
  },
});
