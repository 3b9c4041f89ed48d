// Passwords as real objects hold them, outside any Secret.
import { expect, test } from "vitest";
import { redact } from "../../../src/base/secrets/redact.js";

const PW = "zebraQuilt9";
const LONG = PW.repeat(3);
const env = (name, value = PW) => ({ env: [{ name, value }] });
const file = (text) => ({ kind: "ConfigMap", data: { conf: text } });
const command = (line) => ({ command: line.split(" ") });
const MANIFEST = `apiVersion: v1\nkind: Secret\nstringData:\n  dsn: ${PW}\n`;
const KEY = `-----BEGIN PRIVATE KEY-----\n${PW}\n-----END PRIVATE KEY-----`;

test.each([
  ...["ADMINPASS", "SMTPPASS", "DB_PASS2", "DB_PASS_PROD", "RABBITMQ_ERLANG_COOKIE", "HASH_SALT"].map((name) =>
    env(name),
  ),
  ...["bindpw", "storepass", "erlangCookie", "sharedKey", "authKey", "psk", "passcode", "creds"].map((name) => ({
    [name]: PW,
  })),
  { settings: [{ key: "db.password", value: PW }] },
  { params: [{ name: "token", default: PW }] },
  { patch: [{ op: "add", path: "/spec/password", value: PW }] },
  { password: { type: "plain", value: PW } },
  { secrets: [{ name: "db", value: PW }] },
  { secret: { name: "db", data: { dsn: PW } } },
  { template: { stringData: { dsn: PW } } },
  { manifests: [MANIFEST] },
  file(MANIFEST),
  file(JSON.stringify({ kind: "Secret", data: { dsn: PW } })),
  file(`vrrp {\n  auth_pass ${PW}\n}`),
  file(`[OUTPUT]\n    HTTP_Passwd  ${PW}\n`),
  file(`address broker\npassword ${PW}\n`),
  file(`define('DB_PASSWORD', '${PW}');`),
  file(`db:5432:shop:app:${PW}`),
  file(`admin:$apr1$salt$${LONG}`),
  file(`"app" "SCRAM-SHA-256$4096:${LONG}"`),
  file(`exec app -x "\${DB_PASSWORD:-${PW}}"`),
  env("MAIL", `smtp://ops@example.com:${PW}@mail.example.com`),
  env("PROXY", `ops:${PW}@proxy.example.com:3128`),
  env("DB", `jdbc:oracle:thin:app/${PW}@db:1521/shop`),
  env("JSON", `{"url":"amqp:\\/\\/app:${PW}@queue"}`),
  env("MAPS", `https://maps.example.com/a?key=${LONG}`),
  env("HOOK", `https://discord.com/api/webhooks/1/${LONG}`),
  env("X", `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${LONG}`),
  ...["sk_live_", "sk-proj-", "AIza", "hvs.", "npm_", "dckr_pat_"].map((prefix) => env("X", prefix + LONG)),
  command(`sshpass -p ${PW} ssh host`),
  command(`docker login -u ci -p ${PW} example.com`),
  command(`mongosh -u app -p ${PW}`),
  command(`ldapsearch -x -w ${PW}`),
  command(`sqlcmd -U sa -P ${PW}`),
  command(`etcdctl --user root:${PW} get a`),
  command(`openssl pkcs12 -passin pass:${PW}`),
  { args: ["-c", `echo 'root:${PW}' | chpasswd`] },
  { args: ["-c", `echo ${PW} | helm registry login --password-stdin example.com`] },
  { metadata: { annotations: { "example.com/backend": `ops:${PW}@db.example.com:5432/shop` } } },
])("%j", (object) => expect(JSON.stringify(redact(object))).not.toContain(PW));

test.each([KEY, MANIFEST, `user: app\npassword: ${PW}\n`, btoa(KEY)])("base64 does not hide %j", (text) => {
  expect(redact({ data: btoa(text) })).toEqual({ data: "***HIDDEN***" });
});

test.each([
  { existingSecret: "db", imagePullSecrets: ["registry"], secretBackend: "vault", tokenLength: 32 },
  { imagePullSecret: { name: "registry", data: {} } },
  { tolerations: [{ key: "example.com/secret", value: "true1", effect: "NoSchedule" }] },
  { imageID: "docker-pullable://nginx@sha256:0f1e", image: "nginx:1.27@sha256:1234", owner: "user:ops@example.com" },
  { mac: "02:42:ac:11:00:02", ip: "fd00:5432:ab:cd:1", message: "token expired" },
  { caBundle: btoa(`-----BEGIN CERTIFICATE-----\n${"MIIC".repeat(16)}\n-----END CERTIFICATE-----`) },
  ...["SSL_PASS_THROUGH", "COMPASS", "COOKIE_DOMAIN"].map((name) => env(name)),
  file("server_tokens off;\nlisten 80;\n"),
  file("roleRef:\n  kind: SecretStore\ndata:\n  a: b\n"),
])("%j stays", (object) => expect(redact(object)).toEqual(object));
