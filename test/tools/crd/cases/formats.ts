import { withSpec } from "./build.js";

const UUID = "123e4567-e89b-42d3-a456-426614174000";
const words = (text) => text.split(" ");

const SAMPLES = {
  "date-time": [
    ...words(
      "2024-02-29T23:59:59Z 2023-02-29T00:00:00Z 2024-01-01t00:00:00z 2024-01-01T24:00:00Z 2024-01-01T00:00:60Z",
    ),
    ...words(
      "2024-01-01T00:00:00 2024-01-01T00:00:00.123456789012+02:00 2024-01-01T00:00:00x5Z 2024-01-01T00:00:00+99:99",
    ),
    ...words("2024-01-01T00:00:00Ztail 2024-01-01 2024-01-01T1:00:00Z 2024-01-01T00:00:00+0200"),
    "2024-01-01 00:00:00Z",
  ],
  date: words(
    "2024-02-29 2023-02-29 2024-13-01 0000-01-01 2024-1-1 2024-01-01T00:00:00Z 2024-00-10 20240101 2024-04-31",
  ),
  duration: [
    "",
    "3 weeks",
    "1 Hour",
    "5 x 2 d",
    ...words("0 30 1h30m -1.5s 7d PT5M 1y 1µs 1hrs 2wk 1mo 99999999999999999999d .5s"),
  ],
  ipv4: words(
    "1.2.3.4 01.002.3.4 256.1.1.1 1.2.3 1.2.3.4.5 ::ffff:1.2.3.4 ::1 1..2.3 1.2.3.4/8 0000001.1.1.1 +1.2.3.4",
  ),
  ipv6: [
    ...words(
      ":: ::1 1:: 1:2:3:4:5:6:7:8 1:2:3:4:5:6:7:: 1:2:3:4:5:6:7:8:: 1::2::3 ::ffff:1.2.3.4 ::ffff:01.2.3.4 fe80::1%eth0",
    ),
    ...words("[::1] 1.2.3.4 00001:: :1 1: 1:2:3:4:5:6:1.2.3.4 1:2:3:4:5:6:7:1.2.3.4 g:: ::: ABCD::ef"),
  ],
  cidr: words(
    "10.0.0.1/8 010.0.0.0/08 10.0.0.0/33 10.0.0.0 ::/0 fd00::/129 10.0.0.0/ 10.0.0.0/8/8 00001::/8 10.0.0.0/+8",
  ),
  mac: [
    ...words(
      "00:1a:2b:3c:4d:5e 00-1A-2B-3C-4D-5E 001a.2b3c.4d5e 00:1a:2b:3c:4d:5e:6f:70 00:1a-2b:3c:4d:5e 001a2b3c4d5e",
    ),
    ...words("0:1:2:3:4:5 00:1a:2b:3c:4d:5g 00:1a:2b:3c:4d:5e:6f"),
  ],
  hostname: [
    ...words(
      "a a-b a- ab-c example.com a.b example.com. bücher.example 1.2.3.4 a_b.com -a.com a-.com x--y.com €.com a.c0m",
    ),
    "",
    `${"a".repeat(63)}.com`,
    `${"a".repeat(64)}.com`,
    "a".repeat(64),
    `${"ü".repeat(32)}.com`,
    `${"abc.".repeat(63)}info`,
  ],
  uri: [
    ...words(
      "https://a.example/b?c#d /path path mailto:a@b * //host :x http://a:b http://a:80:90 http://[::1]:80 http://[::1",
    ),
    ...words(
      "http://a/%zz http://a/?%zz http://%41/ http://u:p@h http://u^@h http://h#f 1a://b http:// http://[abc] http://[1.2.3.4] http://ü.example x:%zz",
    ),
    "",
    "http://a b/",
    "http://a/b c",
    "http://a/\n",
    "http://[fe80::1%25en0]/",
  ],
  email: [
    ...words(
      "a@b root@localhost a.b+c@d.example a..b@c .a@b a@b. a@ @b a a@b@c <a@b> ü@ü.example a@[1.2.3.4] a@[x] a@b,c@d a@-",
    ),
    "",
    "Ops Team <a@b>",
    '"Ops, Team" <a@b>',
    '"a b"@c',
    '""@c',
    "a@b (Ops)",
    "a@b (open",
    " a@b ",
    "a b@c",
    "Ops <a@b",
    "team: a@b;",
    "team:;",
    "J. Doe <a@b>",
    "Ops (x) <a@b>",
  ],
  uuid: [UUID, UUID.toUpperCase(), UUID.replaceAll("-", ""), `{${UUID}}`, UUID.slice(1)],
  uuid3: [UUID, UUID.replace("-4", "-3")],
  uuid4: [UUID, UUID.replace("-a", "-7"), UUID.replace("-4", "-1")],
  uuid5: [UUID, UUID.replace("-4", "-5")],
  byte: ["", "aGk=\n", ...words("aGk= aGk aQ== a=== +/+/ -_-_ ==== aG=k")],
  hexcolor: words("#fff FFF #a1b2c3 #abcd ggg"),
  rgbcolor: ["rgb( 0 , 128,255 )", ...words("rgb(1,2,3) rgb(256,0,0) rgb(01,2,3) rgb(1,2) RGB(1,2,3) rgb(1%,2,3)")],
  bsonobjectid: words("507f1f77bcf86cd799439011 507F1F77BCF86CD799439011 507f1f77 z07f1f77bcf86cd799439011"),
  isbn: words("0306406152 978-0-306-40615-7 0306406153 12"),
  isbn10: ["0 8044 2957 X", ...words("080442957x 9780306406157")],
  isbn13: words("9780306406157 9780306406158 0306406152"),
  creditcard: [
    "4111 1111 1111 1111",
    ...words(
      "4111111111111112 378282246310005 30569309025904 4222222222222 6011111111111117 0000000000000000 x5555555555554444",
    ),
  ],
  ssn: ["123 45 6789", ...words("123-45-6789 123456789 123-456789")],
  "u-u-i-d": [UUID, "no"],
  password: [""],
  "k8s-short-name": ["Not_A_Name"],
  unheard: ["anything"],
};

export const FORMATS = Object.entries(SAMPLES).map(([format, samples]) =>
  withSpec(format, { type: "array", items: { type: "string", format } }, [samples]),
);
