// Analyzers whose collector writes one word.
import { T } from "../../../../eval/types.js";
import { bareWord } from "../../shorthands/families.js";
import { hostAnalyzer } from "./host-analyzer.js";

interface Status {
  readonly title: string;
  readonly judges: string;
  /** The first is the good one. */
  readonly words: readonly string[];
  readonly file?: string;
  /** Despite its name, the file holds the bare word and no JSON. */
  readonly isBare?: boolean;
}

const CONNECT = ["connected", "connection-refused", "connection-timeout", "error"];
const LISTEN = [...CONNECT, "address-in-use", "invalid-address"];

const STATUSES: Readonly<Record<string, Status>> = {
  tcpPortStatus: { title: "TCP Port Status", judges: "a TCP port is free and can be reached", words: LISTEN },
  udpPortStatus: {
    title: "UDP Port Status",
    judges: "a UDP port is free",
    words: ["connected", "address-in-use", "error"],
  },
  tcpLoadBalancer: { title: "TCP Load Balancer", judges: "a load balancer forwards TCP to this host", words: LISTEN },
  httpLoadBalancer: {
    title: "HTTP Load Balancer",
    judges: "a load balancer forwards HTTP to this host",
    words: [...CONNECT, "address-in-use", "bind-permission-denied"],
  },
  tcpConnect: {
    title: "TCP Connection Attempt",
    judges: "the host can connect to an address",
    words: CONNECT,
    file: "connect/{connect}.json",
  },
  subnetAvailable: {
    title: "Subnet Available",
    judges: "a subnet of some size is free",
    words: ["a-subnet-is-available", "no-subnet-available"],
    file: "subnetAvailable/{result}.json",
  },
  certificate: {
    title: "Certificate Key Pair",
    judges: "a certificate and a key fit each other",
    words: ["valid", "missing", "switched", "encrypted", "mismatch", "invalid"].map((state) => `key-pair-${state}`),
    isBare: true,
  },
};

export const statusAnalyzers = Object.entries(STATUSES).map(([kind, { title, judges, words, file, isBare }]) =>
  hostAnalyzer({
    kind,
    doc: `Judges whether ${judges}. The shorthand is one word, which is compared as text.`,
    example: `outcomes:
  - pass: {when: ${words[0]}, message: All is well}
  - fail: {message: Something is wrong}`,
    title,
    file: file ?? `${kind}/{${kind}}.json`,
    rules: {
      names: { status: T.documented(T.word(words), "What the collector found.") },
      subject: "status",
      shorthand: bareWord("status"),
      // An address is invalid by the fault of the collector's settings, and not of the host.
      lint: { typical: ["status != 'invalid-address'"] },
    },
    inTroubleshoot: {},
    subjectsIn: ({ json, bare }) => ({
      facts: () => ({ names: { status: (isBare ? bare() : json().get("status")).required().text() } }),
    }),
  }),
);
