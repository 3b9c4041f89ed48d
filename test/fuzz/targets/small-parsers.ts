// The small parsers of text. Each has texts that it takes, and says whether it took what was made of them.
import assert from "node:assert/strict";
import fc from "fast-check";
import { attempt, KwhenError } from "../../../src/base/diagnostics/error.js";
import { hideSecretsInText } from "../../../src/base/secrets/secrets-in-text.js";
import { formatAddress, parseAddress } from "../../../src/base/values/address.js";
import { Budget } from "../../../src/base/values/budget.js";
import { parseCertificates } from "../../../src/base/values/certificate.js";
import { parseDuration } from "../../../src/base/values/duration.js";
import { writeJson } from "../../../src/base/values/json.js";
import { parseTime } from "../../../src/base/values/time.js";
import { readHelmValues } from "../../../src/cli/helm-values.js";
import { findFormat } from "../../../src/dialects/openapi/formats/index.js";
import { compileTemplate, HELM_DIALECT } from "../../../src/dialects/template/index.js";
import { compile } from "../../../src/eval/program.js";
import { globsOverlap, nameMatcher } from "../../../src/sources/glob.js";
import { Draft } from "../../../src/tools/clusterapi/patch/json-patch.js";
import { lookUp } from "../../../src/tools/clusterapi/patch/variable-path.js";
import { resolveFieldPath } from "../../../src/tools/crd/schema/resolve-path.js";
import { validate } from "../../../src/tools/crd/validate.js";
import { readKubectlPath } from "../../../src/tools/troubleshoot/kubectl-path.js";
import { valueAtPath } from "../../../src/tools/troubleshoot/value-path.js";
import { joined, words } from "../../base/values/arbitraries.js";
import { AUTHORITY, LEAF, NAMELESS } from "../../eval/certificates.js";
import { numbered, withSpec } from "../../tools/crd/cases/build.js";
import { source } from "../../tools/crd/support.js";
import { maybe, phrase, some, version } from "../grammars.js";
import { mutated } from "../mutate.js";
import { limits } from "../target.js";

const digits = words("0 1 7 08 30 255 256 1.5 .5 1. 9223372036854775807 9223372036854775808");
const quantity = phrase`${maybe(words("- +"))}${digits}${maybe(words("m Ki Ei k E n e3 e-400 E999999999 %"))}`;
const number = fc.oneof(quantity, words("0x1F 0o17 0b11 1_000 0x1p-2 0x1p99999 1e400 Inf NaN true"));
const duration = phrase`${maybe(words("-"))}${some(phrase`${digits}${words("ns µs ms s m min h d w")}`, "")}`;
const date = phrase`${words("2025 2024 1969 0001 9998 9999")}-${words("01 02 12")}-${words("01 28 29 31")}`;
const time = phrase`${date}${maybe(phrase`T${words("00 23 24")}:59:${words("00 60 59.999999999")}${words("Z +05:30 -23:59")}`)}`;
const address = fc.oneof(
  phrase`${words("10.0.0 255.255.255 010.1.1")}.${digits}`,
  phrase`${joined(words("0 1 ffff fe80"), ":", 4)}::${joined(words("0 a 1.2.3.4"), ":", 3)}`,
);
const network = phrase`${address}${maybe(phrase`/${words("0 8 32 64 128")}`)}`;
const host = fc.oneof(words("example.com a-b.c:80 localhost é.com %41"), phrase`[${address}${maybe(words("%25en0"))}]`);
const url = phrase`${maybe(phrase`${words("https:// //")}${maybe(words("u:p@ u%40@"))}${host}`)}${words("/ /a%2Fb /a/../b")}${maybe(words("?a=1&b;c ?%zz #x"))}`;
const base64 = fc.string({ unit: "binary" }).map((text) => Buffer.from(text).toString("base64"));
const name = words("a b 0 - __proto__ constructor");
const pattern = some(
  phrase`${words("a b . \\d \\s \\b [a-c] [^\\W] (a|b) (?P<n>a) (?i) ^ $ \\pL \\Q.\\E")}${maybe(words("* + ? {2} {1,30} *? |"))}`,
  "",
);
const printf = some(
  phrase`%${maybe(words("- + # 0 [1] [2]"))}${maybe(words("5 * 999999"))}${maybe(words(".2 . .* .400"))}${words("v s q d x X o b c U e f g t T %")}`,
  " ",
);
const layout = some(words("2006 06 01 Jan January _2 002 Mon 15 3 04 05 .000 ,999 PM MST Z07:00 -0700"), " ");

const DATA = { a: [{ a: 1, b: "x" }, [null], 2], b: { a: { b: [] } } };
const SCHEMA = { properties: { a: { additionalProperties: { properties: { b: {} } } } } };

/** Each makes a parser of some calls, which take the text as `.text`. It takes what any of them takes. */
const inTurn =
  (prepare) =>
  (...calls) => {
    const prepared = calls.map(prepare);
    return (text, other) =>
      prepared
        .map((run) => attempt(() => run({ text, other })))
        .some((result) => result && !(result instanceof KwhenError));
  };

const expressions = inTurn((call) => {
  const program = compile(call, { limits });
  return (input) => writeJson(program.evaluate(input));
});

const actions = inTurn((call) => {
  const template = compileTemplate(`{{ ${call} }}`, { dialect: HELM_DIALECT, limits });
  return (input) => (assert.ok(template.render(input).isWellFormed()), true);
});

/** A rule whose text is refused fails, and a rule that does not compile leaves no object. */
const celCalls = inTurn((call) => (input) => {
  const text = { type: "string", maxLength: 100_000 };
  const schema = {
    type: "object",
    properties: { text, other: text },
    "x-kubernetes-validations": [{ rule: `size([${call}]) == 1` }],
  };
  const [{ crd, creates }] = numbered("fuzz", [withSpec("", schema, [input])]);
  const { valid, objects } = validate([source("crd", crd), source("resource", creates[0])], { limits });
  assert.equal(objects.length, 1, `${call} does not compile`);
  return valid;
});

const formatsNamed = (names) =>
  inTurn(
    (format) =>
      ({ text }) =>
        findFormat(format, true)(text),
  )(...names.split(" "));

/** What is printed of a value is read as the same value. */
const printedAndRead =
  (parse, print = String) =>
  (text) => {
    const value = parse(text);
    if (value !== undefined) assert.equal(print(parse(print(value))), print(value));
    return value !== undefined;
  };

/** In hours and minutes, the longest durations have more characters than one that is read may have. */
const parseCommonDuration = (text) => (String(parseDuration(text)).length <= 100 ? parseDuration(text) : undefined);

/** A zone can move a time into a year that RFC 3339 cannot write. */
const parseCommonTime = (text) => (/^\d/.test(parseTime(text)?.toString() ?? "") ? parseTime(text) : undefined);

function certificateWith([pem, place, byte]) {
  const bytes = Buffer.from(pem.split("-----")[2], "base64");
  // What is read stands before the key and the signature.
  bytes[place % Math.min(bytes.length, 500)] = byte;
  return pem.replace(/(?<=-\n)[^-]+/, `${bytes.toString("base64")}\n`);
}

const VALUES = {
  quantities: [quantity, expressions(".text | number | bytes", ".text < .other", "(.text | number) / .other | round")],
  durations: [duration, printedAndRead(parseCommonDuration), expressions("(.text | duration) / (.other | duration)")],
  times: [time, printedAndRead(parseCommonTime), expressions("(.text | time) - (.other | time)")],
  versions: [version, expressions(".text | version | text", "(.text | version) < .other")],
  addresses: [
    network,
    printedAndRead((text) => parseAddress(text, "strict"), formatAddress),
    expressions(".text | inCidr($.other)"),
  ],
  certificates: [
    fc.tuple(fc.constantFrom(AUTHORITY, LEAF, NAMELESS), fc.noBias(fc.nat()), fc.nat(255)).map(certificateWith),
    (text) => writeJson(parseCertificates(text)),
  ],
  images: [
    phrase`${maybe(phrase`${host}/`)}${some(words("a a_b a--b"), "/")}${maybe(words(":1.2"))}${maybe(words(`@sha256:${"a".repeat(64)}`))}`,
    expressions(".text | image"),
  ],
  base64: [base64, expressions(".text | base64Decode")],
  json: [fc.json({ maxDepth: 2 }), expressions(".text | fromJson | toJson")],
  patterns: [pattern, expressions(".other | regex($.text)", "'aab 12 c' | captures($.text)")],
  globs: [
    some(words("a b * ? [a-c] [^a] \\* é"), ""),
    (text, other) =>
      !nameMatcher(text)("ab") || !nameMatcher(other)("ab") || (assert.ok(globsOverlap([text], [other])), true),
  ],
  patches: [
    joined(phrase`/${fc.oneof(name, words("~0 ~1 a a"))}`, "", 3),
    (path, from) => {
      const before = writeJson(DATA);
      const draft = new Draft(DATA);
      const results = ["add", "copy", "test", "move", "replace", "remove"].map((op) =>
        attempt(() => draft.apply({ op, path, from, value: DATA })),
      );
      writeJson(draft.root);
      assert.equal(writeJson(DATA), before);
      assert.deepEqual(Object.keys(Object.prototype), []);
      return results.includes(undefined);
    },
  ],
  assignments: [
    some(
      phrase`${some(phrase`${name}${maybe(words("[0] [2][1] [65536]"))}`, ".")}=${words("1 null a\\,b {a,1} {}")}`,
      ",",
    ),
    (text, other) => readHelmValues([], [text, other], limits),
  ],
  paths: [
    some(phrase`${name}${maybe(words("[0] .[1] ['b']"))}`, "."),
    (text) => [valueAtPath(DATA, text), resolveFieldPath(`.${text}`, SCHEMA), lookUp(DATA, text)],
  ],
  kubectlPaths: [
    phrase`{${maybe(words("$"))}${some(words(`.a .b ..a .* [*] [0] [-1:] [0,1] [::2] ['a'] [?(@.a==1)] [?(@.b!="x")] [?(@.a)]`), "")}}`,
    (text) => writeJson(readKubectlPath({ name: "path", text }, limits)(DATA, new Budget(limits)) ?? null),
  ],
  secrets: [
    some(
      fc.oneof(
        url,
        words(`password=hunter22 "token":"a\\"b" Bearer eyJhbGciOi.eyJzdWIi.c2ln --secret -----BEGIN PRIVATE KEY-----`),
      ),
      " ",
    ),
    (text, other) => hideSecretsInText(text, [other]) !== text,
  ],
};

const FORMATS = {
  printf: [
    printf,
    actions(`printf .text 1.5 "é" -3`, "printf .text 7 (list .other nil) (dict)"),
    celCalls("self.text.format([dyn(1.5)])"),
  ],
  numbers: [
    number,
    actions("list (int .text) (float64 .text) (atoi .text) (toDecimal .text)", "round .text 2", "divf .text .other"),
    celCalls(
      "int(self.text)",
      "double(self.text)",
      "quantity(self.text).add(quantity(self.other)).asApproximateFloat()",
    ),
  ],
  durations: [
    duration,
    formatsNamed("duration"),
    actions("durationRound .text", "duration .text", `toDate "2006" "2025" | mustDateModify .text`),
    celCalls("string(duration(self.text))"),
  ],
  times: [
    time,
    formatsNamed("date datetime"),
    actions(`mustToDate "2006-01-02T15:04:05Z07:00" .text`),
    celCalls("timestamp(self.text).getDayOfYear()"),
  ],
  zones: [
    words("UTC Local Europe/Berlin +05:30 -00:00"),
    actions(`dateInZone "15 MST" 0 .text`),
    celCalls("timestamp(0).getHours(self.text)"),
  ],
  layouts: [layout, actions(`date .text 1750000000 | mustToDate .text`, "mustToDate .text (date .other 0)")],
  addresses: [
    network,
    formatsNamed("ipv4 ipv6 cidr"),
    celCalls("ip.isCanonical(self.text)", "cidr(self.text).masked().containsCIDR(self.other)"),
  ],
  urls: [
    url,
    formatsNamed("uri"),
    actions("urlParse .text | urlJoin", "list (clean .text) (dir .text) (ext .text)"),
    celCalls("url(self.text).getQuery()", "url(self.text).getEscapedPath()"),
  ],
  versions: [
    version,
    actions("(semver .text).Compare (semver .other)"),
    celCalls("semver(self.text, true).compareTo(semver(self.other))"),
  ],
  encodings: [base64, formatsNamed("byte"), actions("b64dec .text | quote", "b32dec (upper .text) | toJson")],
  documents: [fc.json({ maxDepth: 2 }), actions("mustFromJson .text | toYaml | fromYaml | toPrettyJson")],
  words: [
    some(words("HTTPServer a_b x-1 É ß 2nd"), " "),
    actions("list (snakecase .text) (camelcase .text) (title .text) (wrap 5 .text) (initials .text)"),
  ],
  replacements: [some(words("$1 ${n} $$ ${ $0x a"), ""), actions(`regexReplaceAll "(?P<n>a)" "banana" .text`)],
  names: [
    fc.oneof(
      host,
      phrase`${words(`a a.b "a\\"b"`)}@${host}`,
      phrase`Al (note) <a@${host}>`,
      fc.uuid(),
      words("00:11:22:33:44:55 0011.2233.4455 #fff rgb(0,1,255) 123-45-6789 0-306-40615-2 4111111111111111"),
    ),
    formatsNamed(
      "hostname email uuid uuid4 mac hexcolor rgbcolor ssn isbn creditcard bsonobjectid k8s-short-name k8s-long-name",
    ),
    celCalls("format.qualifiedName().validate(self.text)"),
  ],
};

const TOKENS = `. : / - + , = % \\ " ' [ ] { } ( ) * @ # 0 9 a e`;

const targetOf = (families) => ({
  inputs: fc.oneof(
    ...Object.entries(families).map(([family, [texts]]) =>
      fc.tuple(mutated(texts, TOKENS), mutated(texts, TOKENS), fc.constant(family)),
    ),
  ),
  isData: true,
  run: (text, other, family) =>
    families[family]
      .slice(1)
      .map((parse) => parse(text, other))
      .some(Boolean),
});

/** Those of the language, of the sources and of the tools. */
export const values = targetOf(VALUES);
/** Those of Go's library, Sprig, OpenAPI's formats and CEL's libraries. */
export const formats = targetOf(FORMATS);
