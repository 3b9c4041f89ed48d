import { isWithin } from "../../base/values/address.js";
import { parseCertificates } from "../../base/values/certificate.js";
import { defineFunction } from "../define.js";
import { P } from "../parameters.js";
import { T } from "../types.js";

export const networkFunctions = [
  defineFunction({
    name: "inCidr",
    doc: "Whether an IPv4 or IPv6 address, or all of a range, is in a range. An address is never in a range of the other family, and `::ffff:10.0.0.1` counts as IPv4.",
    input: P.addressOrCidr,
    params: [["cidr", P.cidr]],
    returns: T.boolean,
    examples: [
      ["'10.32.4.7' | inCidr('10.32.0.0/20')", true],
      ["'fd00::/8' | inCidr('fd00::/64')", false],
    ],
    run: (inner, outer) => isWithin(inner, outer),
  }),
  defineFunction({
    name: "certificates",
    doc: "The certificates in PEM text, or in base64 that holds it, each as `{subject, issuer, notBefore, notAfter, dnsNames, isCA}`. `subject` and `issuer` are common names, or null where there is none. Signatures are not checked. It is an error if there is no certificate, or a damaged one.",
    input: P.text,
    returns: T.list(
      T.map({
        subject: T.optional(T.text),
        issuer: T.optional(T.text),
        notBefore: T.time,
        notAfter: T.time,
        dnsNames: T.list(T.text),
        isCA: T.boolean,
      }),
    ),
    examples: [
      ["resource('Secret', 'shop', 'tls').data['tls.crt'] | certificates | all(.notAfter > now() + 30d)", true],
    ],
    run(text, budget) {
      budget.charge(text.length);
      return parseCertificates(text);
    },
  }),
];
