// The forms that a secret takes inside a longer text. No search may take more than linear time, so whatever can fail
// after a loop has a bound.
import { lazy } from "../values/memo.js";
import { findAssignments, findElements, type Finder } from "./named-values.js";

export interface SecretForm {
  readonly name: string;
  readonly find: Finder;
  /** In these, `«»` marks what is hidden. */
  readonly hides: readonly string[];
  /** Texts that come near, and stay as they are. */
  readonly keeps: readonly string[];
}

/** Each match of `secret` right after one of `lead`, whose flags hold for both. */
function after(lead: RegExp, secret: RegExp): Finder {
  const pattern = lazy(() => new RegExp(`(${lead.source})(?:${secret.source})`, `g${lead.flags}`));
  return (text) =>
    Array.from(text.matchAll(pattern()), ({ index, 0: whole, 1: led }) => [index + led!.length, index + whole.length]);
}

/** One word of a command line or of a file of settings, with its quotes. */
const ARGUMENT = /"[^"\n]+"?|'[^'\n]+'?|[^\s"']+/;

export const SECRET_FORMS: readonly SecretForm[] = [
  {
    name: "the value of a credential's name",
    find: findAssignments,
    hides: [
      "run --password «s3» --verbose",
      "Server=db;Password=«s3»;Port=1",
      "DB_PW=«two words»\nPORT=1",
      '[{"name":"DB_PASSWORD","value":"«s3»"},{"name":"PORT","value":"1"}]',
      '<add key="password" value="«s3»"/>',
      "<name>db.password</name>\n<value>«two words»</value>",
      '{"password":«["a]", "b"]»,"port":1}',
      "passwords:\n«- a\n- b»\nport: 1",
      "password:\n  «two\n  lines»\nport: 1",
      ".password == '«s3»'",
    ],
    keeps: [
      "--token --verbose",
      "tokenFile: /run/token",
      "UPW=1",
      '{"imagePullSecrets":[{"name":"a"}]}',
      "imagePullSecrets:\n- name: a",
      "secret:\n  secretName: db",
      "password:\nport: 1",
      "PASSWORD=\nPORT=1",
      ".password == null",
    ],
  },
  {
    name: "an XML element with a credential's name",
    find: findElements,
    hides: ['<db:password type="plain">\n  «two words»\n</db:password>', "<token>«<![CDATA[a<b]]>»</token>"],
    keeps: ["<passwordFile>/run/a</passwordFile>", "<secrets>\n  <id>a</id>\n</secrets>", "login <token> first"],
  },
  {
    name: "a header that grants access",
    find: after(
      /\b(?:authorization|cookie): {0,8}/i,
      /(?<='[\w-]{6,19}: *)[^'\s][^'\n]*|(?<="[\w-]{6,19}: *)(?:[^"\\\n]|\\.){1,65536}|[^\s"'][^\r\n]*/,
    ),
    hides: [
      "curl -H 'Authorization: «Basic czM=»' host",
      'curl -H "Proxy-Authorization:«Token a b»" host',
      '> Authorization: «Digest username="a", response="b"»\n> Accept: */*',
      "Cookie: «a=1; b=2»",
    ],
    keeps: ["--authorization-mode=RBAC", "rbac.authorization.k8s.io: v1", "authorization:\n  mode: Webhook"],
  },
  {
    name: "a bearer token",
    find: after(/\bBearer /, /[\w.~+/=-]{16,}/),
    hides: ["X: Bearer «abcdefghijklmnop» sent"],
    keeps: ["Bearer of news"],
  },
  {
    name: "a token with a well-known prefix",
    find: after(
      /\b(?:gh[opsur]_|github_pat_|gl(?:pat|dt|rt|ptt|oas|cbt|ft|imt|agent|soat)-|xox[a-z]-|xapp-|A[KS]IA(?=[A-Z\d]{16}\b))/,
      /[\w-]{16}[\w.-]*/,
    ),
    hides: [
      "ghp_«exampleexampleexampleexample»",
      "use glpat-«example-example-example» here",
      "xoxb-«0-0-example-example»",
      "AKIA«IOSFODNN7EXAMPLE»",
    ],
    keeps: ["ghp_short", "global-load-balancer-example", "ASIA_PACIFIC_SOUTHEAST_1"],
  },
  {
    name: "the password of a URL",
    find: after(/:\/\/[^\s:/@]{0,256}:(?!\d{1,5}[/,"])/, /(?:[^\s/]{1,1024}|[^\s@]{1,256})(?=@)/),
    hides: ["redis://:«s3»@cache:6379", "postgres://app:«a@b»@db/shop", "postgres://app:«a/b»@db/shop"],
    keeps: ["http://token-service:8080/users/@me"],
  },
  {
    name: "a token in the place of a URL's user",
    find: after(/:\/\//, /[\w-]{20,256}(?=@)/),
    hides: ["https://«abcdefghijklmnopqrstuvwxyz»@git.example.com/repo"],
    keeps: ["ssh://git@example.com/repo"],
  },
  {
    name: "the signature of a URL, and the path of a Slack webhook",
    find: after(
      /(?:[?&]|&amp;|\\u0026)(?:sig|(?:[\w-]{1,20}[_-])?signature)=|hooks\.slack\.com\/\w{1,20}\//i,
      /[^\s"'&<\\]+/,
    ),
    hides: [
      "https://example.com/a?sv=1&sig=«a%2Fb»&sp=r",
      "https://example.com/a?X-Amz-Signature=«abc»",
      "https://hooks.slack.com/services/«T0/B0/abc»",
    ],
    keeps: ["https://example.com/a?signal=1&SignatureVersion=2"],
  },
  {
    name: "the password of a MySQL address",
    find: after(/\w:/, /[^\s:]{1,256}(?=@(?:tcp|unix)\()/),
    hides: ["app:«s3»@tcp(db:3306)/shop"],
    keeps: ["app@tcp(db:3306)/shop"],
  },
  {
    name: "a private key",
    find: after(/-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----/, /[^]*?(?=-----END|$)/),
    hides: ["-----BEGIN RSA PRIVATE KEY-----«\nabc\n»-----END RSA PRIVATE KEY-----"],
    keeps: ["-----BEGIN PUBLIC KEY-----\nabc\n-----END PUBLIC KEY-----"],
  },
  {
    name: "a password in .netrc",
    find: after(/\b(?:machine|login|account)\s{1,40}\S{1,256}\s{1,40}password\s{1,40}/, ARGUMENT),
    hides: ["machine example.com login ci password «s3» account a", "machine example.com\n  password «s3»\n  login ci"],
    keeps: ["the login needs a password first"],
  },
  {
    name: "a password of Redis",
    find: after(/\b(?:requirepass|masterauth)[ \t]{1,40}|\bredis-cli\b[^\n|;&]{0,200}? -a /i, ARGUMENT),
    hides: ["port 6379\nrequirepass «s3»\nsave 60", 'masterauth «"two words"»', "redis-cli -h cache -a «s3» ping"],
    keeps: ['requirepass ""', "masteruser replica", "redis-cli ping; ls -a /data"],
  },
  {
    name: "the password of a MySQL command",
    find: after(/\b(?:mysql|mariadb)[\w-]{0,10}(?=\s)(?:[^\n|;&]|\\\n){0,300}?\s-p/, ARGUMENT),
    hides: ["mysql -uroot -p«s3» shop", "mysqldump -h db \\\n  -p«'two words'»"],
    keeps: ["mysql -P3306 -p shop", "mysql --port=3306; mkdir -pv /a"],
  },
  {
    name: "the password of curl's user",
    find: after(
      /\bcurl(?=\s)(?:[^\n|;&]|\\\n){0,300}?\s(?:-[a-zA-Z]{0,8}?[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:/,
      /(?<="[^\s:"']*:)[^"\n]+|(?<='[^\s:"']*:)[^'\n]+|[^\s"']+/,
    ),
    hides: ["curl -u admin:«s3» example.com", "curl -sSu 'admin:«two words»' example.com", "curl --user=:«s3»"],
    keeps: ["curl -u admin https://example.com", "docker run -u 1000:1000 curl"],
  },
  {
    name: "a password in SQL",
    find: after(
      /\b(?:password[ (]{1,8}|identified (?:with \w{1,64} )?(?:by|as) {1,8})["']/i,
      /(?<=')(?:[^'\\\n]|''|\\.){1,1024}|(?<=")[^"\n]+/,
    ),
    hides: ["CREATE USER a PASSWORD '«it''s»';", "alter user a identified with sha256_password by '«s3»';"],
    keeps: ["ALTER USER a PASSWORD EXPIRE;", "CREATE USER a IDENTIFIED BY '';"],
  },
];
