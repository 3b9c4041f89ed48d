import { BlockList } from "node:net";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt, KwhenError } from "../../src/base/diagnostics/error.js";
import { formatAddress } from "../../src/base/values/address.js";
import { compile } from "../../src/eval/program.js";
import { AUTHORITY, LEAF, NAMELESS } from "./certificates.js";
import { cases, evaluate, expectOutcome, fails } from "./support.js";

describe("inCidr", () => {
  cases([
    [
      "map(inCidr('10.0.0.9/24'))",
      ["10.0.0.0", "10.0.0.0/24", "10.0.0.0/23", "::ffff:10.0.0.1"],
      [true, true, false, true],
    ],
    ["[inCidr('0.0.0.0/0'), inCidr('::/0')]", "::1", [false, true]],
    ["[inCidr('::/0'), inCidr('::ffff:10.0.0.0/104')]", "10.0.0.1", [false, true]],
    ["inCidr('10.0.0.0')", "10.0.0.0", fails("type", "a range such as", "'10.0.0.0'")],
    ["inCidr('10.0.0.0/8')", "010.0.0.1", fails("type", "IP address")],
    ["inCidr('10.0.0.0/8')", "***HIDDEN***", fails("removed-value")],
  ]);

  test.each([
    [32, "ipv4"],
    [128, "ipv6"],
  ])("agrees with Node on addresses of %i bits, and on both ends of a range", (bits, family) => {
    const program = compile("let cidr = .cidr; .inner | map(inCidr(cidr))");
    const text = (value) => formatAddress({ bits, value });
    // The first bit keeps it clear of the mapped addresses.
    const values = fc.bigInt(1n << BigInt(bits - 1), (1n << BigInt(bits)) - 1n);
    const property = fc.property(
      values,
      fc.nat(bits),
      fc.nat(bits - 1),
      fc.nat(bits - 1),
      (base, length, bit, hostBits) => {
        const subnet = new BlockList();
        subnet.addSubnet(text(base), length, family);
        const has = (value) => subnet.check(text(value), family);
        const [address, host] = [base ^ (1n << BigInt(bit)), (1n << BigInt(hostBits)) - 1n];
        const inner = [text(address), `${text(address)}/${bits - hostBits}`];
        const want = [has(address), has(address & ~host) && has(address | host)];
        expect(program.evaluate({ cidr: `${text(base)}/${length}`, inner })).toEqual(want);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("certificates", () => {
  const KEY = "-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----\n";
  const notBefore = "2026-12-31T20:13:12Z";
  const chain = [
    {
      subject: "café.example",
      issuer: "Shop CA",
      notBefore,
      notAfter: "2027-12-31T20:13:12Z",
      dnsNames: ["shop.example", "*.shop.example"],
      isCA: false,
    },
    { subject: "Shop CA", issuer: "Shop CA", notBefore, notAfter: "2126-12-07T20:13:12Z", dnsNames: [], isCA: true },
  ];

  test.each([
    ["PEM", LEAF + AUTHORITY],
    ["base64", btoa(LEAF + AUTHORITY)],
    ["text with a key, comments and CRLF", `${KEY}${LEAF}# the root\n${AUTHORITY}`.replaceAll("\n", "\r\n")],
  ])("reads a chain in %s", (_, text) => expect(evaluate("certificates()", text)).toEqual(chain));

  test("a missing common name is null", () => {
    expect(evaluate("certificates() | map([.subject, .issuer])", NAMELESS)).toEqual([[null, null]]);
  });

  test.each([
    ["no text", "", fails("type", "no certificate")],
    ["only a key", KEY, fails("type", "no certificate")],
    ["a chain without its end", LEAF + AUTHORITY.slice(0, -40), fails("type", "damaged")],
    ["a chain without its start", LEAF.slice(40) + AUTHORITY, fails("type", "damaged")],
    ["a lost line", LEAF.replace(/\n.{64}(?=\n.{1,64}\n-)/, ""), fails("type", "damaged")],
    ["a hidden value", "***HIDDEN***", fails("removed-value")],
  ])("refuses %s", (_, text, want) => expectOutcome(() => compile("certificates()").evaluate(text), want));

  test("its fields are checked", () => {
    expectOutcome(() => compile("certificates() | map(.notafter)"), fails("unknown-name", "notAfter"));
  });

  test("a changed byte gives a certificate or an error of kwhen's", () => {
    const program = compile("certificates() | count");
    const bytes = Buffer.from(LEAF.replaceAll(/-.*-/g, ""), "base64");
    const property = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) => {
      const encoded = Buffer.from(bytes.with(at, byte)).toString("base64");
      const result = attempt(() =>
        program.evaluate(`-----BEGIN CERTIFICATE-----\n${encoded}\n-----END CERTIFICATE-----`),
      );
      expect(result instanceof KwhenError ? result.code : result).toBeOneOf(["type", 1]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
