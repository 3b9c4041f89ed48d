// A self-signed certificate for 127.0.0.1, or for a name. Node can sign, but cannot lay out X.509, so the DER is written here.
import { generateKeyPairSync, sign } from "node:crypto";

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(0x06, Buffer.from(hex, "hex"));
const inDays = (days) =>
  der(0x18, new Date(Date.now() + days * 86_400_000).toISOString().replaceAll(/[-:T]|\.\d+/g, ""));

const ECDSA_WITH_SHA256 = sequence(oid("2a8648ce3d040302"));
const COMMON_NAME = oid("550403");
const SUBJECT_ALT_NAME = oid("551d11");

export function makeCertificate(commonName, dnsName) {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const name = sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, commonName))));
  const [version, serial] = [der(0xa0, der(0x02, [2])), der(0x02, [1])];
  const altName = dnsName ? der(0x82, dnsName) : der(0x87, [127, 0, 0, 1]);
  const extensions = der(0xa3, sequence(sequence(SUBJECT_ALT_NAME, der(0x04, sequence(altName)))));
  const spki = publicKey.export({ type: "spki", format: "der" });
  const signed = sequence(
    version,
    serial,
    ECDSA_WITH_SHA256,
    name,
    sequence(inDays(-1), inDays(1)),
    name,
    spki,
    extensions,
  );
  const certificate = sequence(signed, ECDSA_WITH_SHA256, der(0x03, [0], sign("sha256", signed, privateKey)));
  return {
    cert: `-----BEGIN CERTIFICATE-----\n${certificate.toString("base64").replaceAll(/.{1,64}/g, "$&\n")}-----END CERTIFICATE-----\n`,
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
  };
}
