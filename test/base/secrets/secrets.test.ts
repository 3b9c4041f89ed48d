import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { redact } from "../../../src/base/secrets/redact.js";
import { compile } from "../../../src/eval/program.js";
import { SECRET_FORMS } from "../../../src/base/secrets/forms.js";
import { hideSecretsInText } from "../../../src/base/secrets/secrets-in-text.js";
import { failure } from "../../support/errors.js";

/** In these tables, `«»` marks what must be hidden, and nothing else may be. */
const withSecrets = (text) => text.replaceAll(/[«»]/g, "");
const withoutSecrets = (text) => text.replaceAll(/«[^»]*»/g, "***HIDDEN***");

describe.each(SECRET_FORMS)("$name", ({ find, hides, keeps }) => {
  test.each(hides)("is hidden in %j", (text) => {
    expect(find(withSecrets(text))).not.toEqual([]);
    expect(hideSecretsInText(withSecrets(text))).toBe(withoutSecrets(text));
  });

  test("is not found in what comes near", () => {
    expect(Math.min(hides.length, keeps.length)).toBeGreaterThan(0);
    expect(keeps.map((text) => hideSecretsInText(text))).toEqual(keeps);
  });

  // A search that starts again at each repeat would not end.
  test("is searched for in a long text that keeps starting one", () => {
    for (const example of hides) {
      const lead = example.slice(0, example.indexOf("«"));
      for (const text of [
        lead.repeat(100_000 / (lead.length + 1)),
        ...[..." a['\\"].map((one) => lead + one.repeat(100_000)),
      ]) {
        expect(find(text).every(([start, end]) => start <= end && end <= text.length)).toBe(true);
      }
    }
  });
});

test.each([
  "https://example.com/?token=«s3»&page=2",
  "run --password=«a,b;c» --verbose",
  "run --password='«two words»' --verbose",
  "export API_KEY=«two words»\nPORT=1",
  "[db]\r\npassword = «s3»\r\nport = 1",
  "db:\n  password: «two words»\n  port: 1",
  'db:\n  password: "«a \\" b»"\n',
  "db:\n  password: «|\n    one\n\n    two»\n  port: 1",
  "- name: DB_PASSWORD\n  value: «s3»\n- name: PORT\n  value: 1",
  '{"name": "DB_PASSWORD", "value": "«s3»"}',
  '{"config": "{\\"password\\":\\"«s3»\\"}"}',
  "Authorization: «Basic czM=»",
  "ghcr.io/external-secrets/external-secrets:v0.9.1",
  "system:token-reviewer:default",
  "secret not found",
  "useToken: true",
  "password: ''",
])("%j", (text) => expect(hideSecretsInText(withSecrets(text))).toBe(withoutSecrets(text)));

test.each(
  [
    { kind: "Secret", data: { a: "«x»", empty: "" }, stringData: { b: "«x»" }, type: "Opaque" },
    {
      kind: "ConfigMap",
      data: { "db.password": "«x»", "tls.key": "«x»", colour: "red" },
      binaryData: { store: "«x»" },
    },
    { kind: "ConfigMap", metadata: { labels: { owner: "helm" } }, data: { release: "«x»" } },
    { metadata: { annotations: { "kapp.k14s.io/original": "«x»", "example.com/api-token": "«x»", note: "x" } } },
    { bootstrapToken: "«x»", certKey: "«x»", kubeadmToken: "«x»", bootstrapTokenTTL: "24h", version: "1.29.3" },
    ["STRIPE_KEY", "PGPASS", "adminPass", "Authorization"].map((name) => ({ name, value: "«x»" })),
    ["TOKEN_FILE", "BYPASS", "KEYBOARD"].map((name) => ({ name, value: "x" })),
    { args: ["--token", "«x»", "--token-file", "/x", "--no-auth", "--port", "1"] },
    { args: ["mysql", "-uroot", "«-px»", "shop"], command: ["curl", "-u", "«a:two words»", "host"] },
    { command: ["mysql"], args: ["«-px»"] },
    { command: ["run"], args: ["--url=a://b:«x»@c", "--password=«two»", "--port", "1", "--requirepass", "«x»"] },
    { passwords: [["«x»"], { user: "«a»", value: "«x»" }], DB_PW: "«x»", adminPw: "«x»" },
    { tokens: ["«x»"], credentials: { cloud: "«x»" }, useToken: "true", automountServiceAccountToken: false },
    { secret: { secretName: "db" }, secretKeyRef: { name: "db", key: "password" }, imagePullSecrets: [{ name: "a" }] },
    { properties: { password: { type: "string" } }, topologyKey: "zone", nothing: null },
    JSON.parse('{"__proto__": {"password": "«x»"}}'),
  ].map((data) => JSON.stringify(data)),
)("%s", (json) => {
  expect(JSON.stringify(redact(JSON.parse(withSecrets(json))))).toBe(withoutSecrets(json));
});

test("a password that is a number is hidden", () => {
  expect(redact({ password: 1234, port: 1 })).toEqual({ password: "***HIDDEN***", port: 1 });
});

test("no password of a URL or an argument is left", () => {
  const passwords = fc.stringMatching(/^[A-Z!#$%&*+,:;=?^_~]{4,40}$/);
  const forms = fc.constantFrom("amqp://app:PW@host/a", "run --password=PW", "run --token PW", '{"secret":"PW"}');
  fc.assert(
    fc.property(passwords, forms, (password, form) => {
      expect(hideSecretsInText(form.replace("PW", () => `x${password}`))).toBe(form.replace("PW", "***HIDDEN***"));
    }),
  );
});

test.each([".token | upper", ".password > 1", ".password | upper | number", ".url | number", ".args[1] | version"])(
  "the error of %s hides it without --explain",
  (expression) => {
    const input = {
      token: 20202,
      password: "hunter2",
      url: `a://b:hunter2${"2".repeat(99)}@c`,
      args: ["--token", "hunter2"],
    };
    const { message } = failure(() => compile(expression).evaluate(input));
    expect(message).toContain("***HIDDEN***");
    expect(message).not.toMatch(/hunter2|20202/i);
  },
);

test.each(["", "Bearer ", "{SSHA}"])("a word of ten million characters after %j needs no stack", (lead) => {
  expect(hideSecretsInText(lead + "a".repeat(1e7)).length).toBe(lead ? lead.length + 12 : 1e7);
});
