// The forms that a secret takes inside a longer text. No search may take more than linear time, so whatever can fail
// after a loop has a bound. `x{16}x*` is written for `x{16,}`, which would take stack for each character.
import { lazy } from "../values/memo.js";
import { findAssignments, findDefaults, findDirectives, findElements, type Finder } from "./named-values.js";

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

/** What follows `option` in a command of one of the `programs`. */
const afterOption = (programs: string, option: string, secret = ARGUMENT): Finder =>
  after(new RegExp(String.raw`\b(?:${programs})(?=\s)(?:[^\n|;&]|\\\n){0,300}?\s(?:${option})`), secret);

const anyOf =
  (...finders: Finder[]): Finder =>
  (text) =>
    finders.flatMap((find) => find(text));

const TOKEN_PREFIXES = String.raw`gh[opsur]_ github_pat_ gl(?:pat|dt|rt|ptt|oas|cbt|ft|imt|agent|soat)- xox[a-z]- xapp-
  A[KS]IA(?=[A-Z\d]{16}\b) AIza [sr]k_(?:live|test)_ sk-(?:proj|ant|svcacct)- hv[sb]\. npm_(?=[A-Za-z\d]{30}) pypi-AgE dckr_pat_
  do[opr]_v1_ glsa_ hf_(?=[A-Za-z]{30}) SG\. AGE-SECRET-KEY-`;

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
    name: "a line of a credential's name and its value",
    find: findDirectives,
    hides: ["{\n  auth_pass «s3»\n}", "port 1\nssl_password «s3»;", "password «s3»\n", "FROM a\nENV DB_PW «s3»"],
    keeps: ["password required", "a\nproxy_pass http://web;", "a\nserver_tokens off;", "a\ntoken expired"],
  },
  {
    name: "the default of a credential's name",
    find: findDefaults,
    hides: ["run ${DB_PASSWORD:-«s3»} -v", "${db.password:«s3»}", "define('DB_PASSWORD', '«two words»');"],
    keeps: ["${DB_PASSWORD:?unset}", "${TOKEN:-$OTHER}", "${PORT:-80}"],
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
    find: after(/\bBearer /, /[\w.~+/=-]{16}[\w.~+/=-]*/),
    hides: ["X: Bearer «abcdefghijklmnop» sent"],
    keeps: ["Bearer of news"],
  },
  {
    name: "a token with a well-known prefix",
    find: after(new RegExp(String.raw`\b(?:${TOKEN_PREFIXES.split(/\s+/).join("|")})`), /[\w-]{16}[\w.-]*/),
    hides: [
      "ghp_«exampleexampleexampleexample»",
      "use glpat-«example-example-example» here",
      "xoxb-«0-0-example-example»",
      "AKIA«IOSFODNN7EXAMPLE»",
    ],
    keeps: ["ghp_short", "global-load-balancer-example", "ASIA_PACIFIC_SOUTHEAST_1"],
  },
  {
    name: "a JSON Web Token",
    find: after(/(?<![\w-])eyJ[\w-]{8,1024}\./, /eyJ[\w-]{8}[\w.-]*/),
    hides: ["as eyJhbGciOiJIUzI1NiJ9.«eyJzdWIiOiIxIn0.abc» now"],
    keeps: ["eyJhbGciOiJIUzI1NiJ9"],
  },
  {
    name: "the hash of a password",
    find: after(
      /\$(?:2[abxy]|apr1|[156y]|argon2(?:id?|d))\$|\{S?SHA\d{0,3}\}|SCRAM-SHA-256\$/,
      /[\w./$=,:+-]{20}[\w./$=,:+-]*/,
    ),
    hides: ["admin:$2y$«05$exampleexampleexample»\n", "{SSHA}«exampleexampleexample=»"],
    keeps: ["echo $1$2", "rewrite /$1$is_args"],
  },
  {
    name: "the password of a URL",
    find: after(/:\\?\/\\?\/[^\s:/]{0,256}(?<!@sha\d{3}):(?!\d{1,5}[/,"])/, /(?:[^\s/]{1,1024}|[^\s@]{1,256})(?=@)/),
    hides: [
      "redis://:«s3»@cache:6379",
      "postgres://app:«a@b»@db/shop",
      "postgres://app:«a/b»@db/shop",
      "smtp://a@b.com:«s3»@mail",
    ],
    keeps: ["http://token-service:8080/users/@me", "docker://web@sha256:0f,ops@example.com"],
  },
  {
    name: "a token in the place of a URL's user",
    find: after(/:\/\//, /[\w-]{20,256}(?=@)/),
    hides: ["https://«abcdefghijklmnopqrstuvwxyz»@git.example.com/repo"],
    keeps: ["ssh://git@example.com/repo"],
  },
  {
    name: "the signature or the key of a URL, and the path of a webhook",
    find: after(
      /(?:[?&]|&amp;|\\u0026)(?:sig|(?:[\w-]{1,20}[_-])?signature|(?:key|code)(?==[\w%-]{20}))=|hooks\.slack\.com\/\w{1,20}\/|discord(?:app)?\.com\/api\/webhooks\/|\.office\.com\/webhook\w{0,2}\/|api\.telegram\.org\/bot/i,
      /[^\s"'&<\\]+/,
    ),
    hides: [
      "https://example.com/a?sv=1&sig=«a%2Fb»&sp=r",
      "https://example.com/a?X-Amz-Signature=«abc»",
      "https://hooks.slack.com/services/«T0/B0/abc»",
    ],
    keeps: ["https://example.com/a?signal=1&SignatureVersion=2&key=name"],
  },
  {
    name: "the password of an address that is no URL",
    find: anyOf(
      after(/\w:(?!\/\/)/, /[^\s:]{1,256}(?=@(?:(?:tcp|unix)\(|(?!sha\d)[\w.-]{1,253}:\d{2,5}\b))/),
      after(/jdbc:oracle:\w{1,8}:\w{1,128}\//, /[^\s@]{1,256}(?=@)/),
    ),
    hides: ["app:«s3»@tcp(db:3306)/shop", "ops:«s3»@proxy:3128", "jdbc:oracle:thin:app/«s3»@db"],
    keeps: ["app@tcp(db:3306)/shop", "web:1.2@sha256:1234", "user:ops@example.com", "ssh://git@example.com:22/a"],
  },
  {
    name: "a password in .pgpass",
    find: after(/^[\w.*-]{1,253}:(?:[56]\d{3}|\*):[\w*-]{1,63}:(?=[\w.-]{0,62}[g-z*])[\w.*-]{1,63}:/m, /\S+/),
    hides: ["db:5432:shop:app:«s3»", "a\n*:*:*:postgres:«s3»"],
    keeps: ["fd00:5432:ab:cd:1", "db:5432"],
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
    find: afterOption(String.raw`(?:mysql|mariadb)[\w-]{0,10}`, "-p"),
    hides: ["mysql -uroot -p«s3» shop", "mysqldump -h db \\\n  -p«'two words'»"],
    keeps: ["mysql -P3306 -p shop", "mysql --port=3306; mkdir -pv /a"],
  },
  {
    name: "the password of another command",
    find: anyOf(
      afterOption(
        "(?:docker|podman|buildah|skopeo|oras|registry|az|oc) login|mongo(?:sh|dump|restore|import|export)?",
        "-p[ =](?!-)",
      ),
      afterOption("ldap(?:search|add|modify|delete|whoami|passwd)", "-w "),
      afterOption("sqlcmd|mosquitto_[ps]ub", "-P "),
      after(/\bsshpass -p ?|-pass(?:in|out|word)? pass:/, ARGUMENT),
    ),
    hides: [
      "docker login -u ci -p «s3» example.com",
      "ldapsearch -x -w «s3»",
      "sqlcmd -U sa -P «'two words'»",
      "sshpass -p «s3» ssh -p 22 host",
    ],
    keeps: ["docker run -p 80:80 mongo", "mongosh -p --quiet", "sshpass -f file ssh -p 22 host"],
  },
  {
    name: "a password that is piped to a command",
    find: after(/\becho (?:-n )?/, /[^\s|$][^\n|]{0,256}?(?= ?\|[^\n|;&]{0,200}?(?:chpasswd|--password-stdin))/),
    hides: ["echo «'root:s3'» | chpasswd", "echo -n «s3»|docker login --password-stdin"],
    keeps: ["echo hello | cat", "echo $PW | docker login --password-stdin"],
  },
  {
    name: "the password of a command's user",
    find: afterOption(
      "curl|etcdctl",
      String.raw`(?:-[a-zA-Z]{0,8}?[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:`,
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
