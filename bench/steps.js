// What a step costs. Each function runs in a loop on each of many hard inputs until the budget refuses it, and its worst
// case is printed. At 200 ns a step, the default limit is reached in 10 s.
// `node bench/steps.js patterns`, or `node bench/steps.js functions sort min`, runs a part. `templates` runs only if named.
import fs from "node:fs";
import { compile, compileTemplate, memoryDocuments } from "kwhen";
import { times } from "./measure.js";

const [group, ...only] = process.argv.slice(2);
const MANY = 2000;

let seed = 1;
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
const letters = (count, alphabet) => times(count, () => alphabet[random(alphabet.length)]).join("");
const mixed = (make) => times(MANY, () => make(random(1e6)));
const mapOf = (keyOf) => Object.fromEntries(times(MANY, (index) => [keyOf(index), "x"]));
const nested = (levels, wrap) => times(levels, () => 0).reduce(wrap, 1);
const longKey = (index) => "k".repeat(MANY) + index;

const TEXTS = {
  word: "a",
  same: "a".repeat(10 * MANY),
  almost: `${"a".repeat(60)}b${"a".repeat(60)}`,
  words: "ab cd ".repeat(MANY),
  breaks: "a\r\n".repeat(MANY),
  wide: "İß😀ΣΐA".repeat(MANY),
  control: '\x01"<\ud800'.repeat(MANY),
  digits: "9".repeat(10 * MANY),
  base64: "w6nDqcOp".repeat(MANY),
  quantity: `${"7".repeat(39)}.${"3".repeat(39)}1Ki`,
  smallQuantity: "0.1Ki",
  version: `1.2.3-rc.${"1.".repeat(90)}1`,
  range: times(200, (index) => `^1.2.3-rc.${random(999)}+b${index}`).join("||"),
  shortRange: "1",
  duration: "1.1h".repeat(24),
  time: "2025-01-01T00:00:00.5+01:00",
  address: "1:2:3:4:5:6:1.2.3.4/9",
  shortAddress: "::/0",
  // Text around a certificate is passed over.
  certificates: fs.readFileSync(`${import.meta.dirname}/../test/eval/certificates.ts`, "utf8"),
  image: `a${":a".repeat(500)}`,
  selector: "a,".repeat(MANY) + "a",
  bound: `a>${"9".repeat(10 * MANY)}`,
  json: JSON.stringify(times(MANY, () => ({}))),
  jsonKeys: JSON.stringify(mapOf((index) => `k${index}`)),
  jsonNumbers: `[${"9999999999999999999,".repeat(MANY)}1]`,
  yaml: `[${"{},".repeat(MANY)}-1]`,
  yamlNumbers: `[${"-1,".repeat(MANY)}a]`,
  yamlTwice: `a: [${"a,".repeat(MANY)}"\\'"]\na: 1`,
  yamlPlaces: `a: [${"a,".repeat(MANY)}"[object Object]"]\n"[object Object]": 1`,
  path: `$${"[0]".repeat(100)}`,
  shortPath: "$",
  glob: "*/*a*a*b",
  kind: "pods",
  api: "v1",
};

const pod = {
  metadata: {
    name: "a",
    labels: { a: TEXTS.digits },
    ownerReferences: [{ controller: true, apiVersion: "v1", kind: "Pod", name: "a" }],
  },
  spec: { containers: [{}] },
  status: { conditions: times(MANY, () => ({ type: "b" })) },
};

const OTHERS = {
  one: 1,
  thousand: 1000,
  fraction: 0.1,
  tiny: 5e-324,
  huge: 1e300,
  pod,
  map: mapOf((index) => `k${index}`),
  numberKeys: mapOf((index) => index * 7919),
  longKeys: Object.fromEntries(times(200, (index) => [longKey(index), 1])),
  deepMap: nested(400, (inner) => ({ a: inner })),
  deepList: nested(400, (inner) => [inner]),
  numbers: mixed((number) => number),
  fractions: mixed((number) => number / 7),
  names: mixed((number) => `name-${number}`),
  longTexts: times(200, () => "a".repeat(10 * MANY) + random(1e6)),
  quantities: mixed((number) => `${number}${"7".repeat(30)}.1Ki`),
  versions: mixed((number) => `1.2.3-rc.1.${number}`),
  builds: mixed((number) => `1.2.3-${"a1.".repeat(50)}${number}`),
  times: mixed((number) => new Date(number * 1e6).toISOString()),
  durations: mixed((number) => `1h${number}.5s`),
  lists: times(MANY, () => [1]),
  maps: times(MANY, (index) => ({ a: index })),
};

const DATA = { ...TEXTS, ...OTHERS, loop: times(100, (index) => index) };
const INPUTS = Object.keys({ ...TEXTS, ...OTHERS });

const documents = memoryDocuments({
  objects: [{ apiVersion: "v1", kind: "Pod", ...pod }],
  files: {
    ...Object.fromEntries(times(MANY, (index) => [`logs/${"a".repeat(40)}${index}`, ""])),
    "logs/aab": "",
    a: "",
    "cluster-resources/resources.json": JSON.stringify([
      { groupVersion: "v1", resources: times(100, (index) => ({ name: `kind${index}` })) },
    ]),
  },
});

/** `d` is the data, in a way that keeps anything from being hoisted out of the loops. */
const inLoops = (body) =>
  `.loop | all(let a = .; $.loop | all(let b = a + .; $.loop | all(let d = if . + b < 0 then . else $; [${body}] | exists)))`;

const rule = (body, limits, data) => {
  const program = compile(inLoops(body), { limits });
  return () => program.evaluate(data, {}, documents);
};

const template = (body, limits, data) => {
  const compiled = compileTemplate(`{{ range 1000000 }}{{ $_ := ${body} }}{{ end }}`, { limits });
  return () => compiled.render(data);
};

/** Only what it names, as an error's message is searched for the secrets in all of the data. */
const dataFor = (body) => Object.fromEntries(["loop", ...body.match(/\w+/g)].map((name) => [name, DATA[name]]));

/** Zero for what ends in another way, as a call with the wrong kind of value does. */
function nanosecondsAStep(make, body, steps, data = dataFor(body)) {
  let start;
  try {
    const run = make(body, { steps }, data);
    start = process.cpuUsage();
    run();
  } catch (error) {
    if (!error.message.includes("`steps` limit") || !start) return 0;
    const { user, system } = process.cpuUsage(start);
    return ((user + system) * 1000) / steps;
  }
  return 0;
}

function print(name, nanoseconds, worst) {
  console.log(`${name.padEnd(28)}${nanoseconds.toFixed(0).padStart(8)} ns  ${worst}`);
}

/** In nanoseconds. A quicker run may have been refused before its first call was done. */
const SHORTEST_RUN = 2e6;

function tryOut(make, body) {
  for (let steps = 50_000; ; steps *= 8) {
    const time = nanosecondsAStep(make, body, steps);
    if (time === 0 || time * steps > SHORTEST_RUN || steps > 1e6) return { body, steps, time };
  }
}

const worstFirst = (runs) => runs.filter(({ time }) => time > 0).sort((a, b) => b.time - a.time);

/** Short runs find the worst few, and longer ones give their figures. */
function printWorst(name, make, bodies) {
  const suspects = worstFirst(bodies.map((body) => tryOut(make, body))).slice(0, 3);
  const again = ({ body, steps }) => ({ body, time: nanosecondsAStep(make, body, 6 * steps) });
  const [worst] = worstFirst(suspects.map(again));
  if (worst) print(name, worst.time, worst.body);
}

const chosen = (names) => names.filter((name) => only.length === 0 || only.includes(name));
const namesIn = (page, pattern) => [
  ...new Set(fs.readFileSync(`${import.meta.dirname}/../docs/${page}`, "utf8").match(pattern)),
];

const ON_INPUT = ["", "(.)", "(X)", "(d.word)", "(d.almost)", "('', '')", "(d.word, d.word)", "(1000)"];
const CALLS = [...ON_INPUT.map((args) => `X | F${args}`), "d.pod | F(X)", "d.version | F(X)"];
const LOOKUPS = ["F()", "F(X)", "F(d.kind, X)", "F(d.api, X)"];
/** They have a part of their own. */
const PATTERN_FUNCTIONS = /^(?:matches|captures|regex.*|mustRegex.*)$/;

const withEach = (call, prefix) => [...new Set(INPUTS.map((input) => call.replaceAll("X", prefix + input)))];

function functions() {
  const takingInput = namesIn("functions.md", /(?<=^`.* \| )\w+/gm);
  for (const name of chosen(namesIn("functions.md", /(?<=^### )\w+/gm))) {
    const bodies = (takingInput.includes(name) ? CALLS : LOOKUPS).flatMap((call) => withEach(call, "d."));
    if (!PATTERN_FUNCTIONS.test(name))
      printWorst(
        name,
        rule,
        bodies.map((body) => body.replace("F", name)),
      );
  }
}

const OPERATIONS = ["X == X", "X < X", "X + X", "X * X", "X / X", "X - X", "d.word in X", "X in X", "X[*]", '"\\(X)"'];

function operators() {
  for (const operation of OPERATIONS) printWorst(operation, rule, withEach(operation, "d."));
}

const PATHS = [
  ["$.*", "$..*", "$..a", "$[::-1]", "$[0,0,0,0]", "$.a.a.a.a.a.a", "$[?@.a]", "$[?@ == $[0]]", "$[?@ < $[0]]"],
  ["$[?length(@) > 1]", "$[?count(@.*) > 1]", "$[?match(@, 'a.')]", "$[?search(@, '(')]", "$[?@ == '***HIDDEN***']"],
].flat();

function paths() {
  for (const path of PATHS) {
    const bodies = Object.keys(OTHERS).map((input) => `d.${input} | jsonpath(${path})`);
    printWorst(path, rule, bodies);
  }
}

const WIDE = times(3000, (index) => String.fromCharCode(0x4e00 + 2 * index)).join("");

const PATTERNS = [
  ["words with groups", String.raw`^(\w+\s?)*(\d)?$`, TEXTS.words],
  ["a word", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaab", TEXTS.same],
  ["a word in any case", "(?i)kkkkkkkkkkkkkkk[bc]", "\u212a".repeat(10 * MANY)],
  ["a long word", `b${"a".repeat(2000)}`, TEXTS.same],
  ["optional letters", `a?a?a?a?a?${"[ab]".repeat(40)}c`, TEXTS.same],
  ["a loop on short text", "[ab]*[cd]", "a".repeat(120)],
  ["many words to look for", `${times(31, (index) => `a${"ab"[index % 2]}${index}.+`).join("|")}`, TEXTS.same],
  [
    "many alternatives",
    `(?:${times(300, () => letters(8, "abcdefgh")).join("|")})z`,
    `z${letters(10 * MANY, "abcdefgh")}`,
  ],
  ["a small table", String.raw`\b\d+\b`, TEXTS.words],
  ["wide characters", String.raw`\p{Greek}{9}`, TEXTS.wide],
  ["one pass", "^(?:(a)|(b))*$", TEXTS.same],
  ["ever new states", "a[ab]{30}[cd]", letters(10 * MANY, "ab")],
  ["large states", "a[ab]{200}[cd]", letters(MANY, "ab")],
  ["big classes", `[${WIDE}]x|\\pL[ab]{20}a[ab]{14}[cd]`, letters(MANY, "ab")],
  ["counted repeats", "(?:a?){100}a{100}$", "a".repeat(500)],
  ["many groups", `${"(a*)".repeat(100)}$`, "a".repeat(1000)],
  ["backtracking", "(a|aa)*(a|aa)*$", "a".repeat(1000) + "b"],
  ["a match at each place", String.raw`\b|a`, TEXTS.words],
  ["a short text", "a{2}", "aa"],
];

function patterns() {
  for (const [name, pattern, text] of PATTERNS) {
    const uses = [
      [rule, `d.text | matches('${pattern}')`],
      [rule, `d.text | regex('${pattern}')`],
      [template, "regexFindAll $.pattern $.text -1"],
    ];
    const data = { loop: DATA.loop, pattern, text };
    const found = uses.map(([make, body]) => nanosecondsAStep(make, body, 3_000_000, data));
    print(name, Math.max(...found), `matches, regex, regexFindAll: ${found.map(Math.round).join(", ")}`);
  }
  for (const pattern of ["a", "a{1000}", String.raw`\pL\pL\pL\pL`, String.raw`(?i)\pL\pL`, String.raw`^\pL{200}$`]) {
    const body = `'a' | matches('${pattern}' + text(. + b * 100))`;
    print(`compiling ${pattern}`, nanosecondsAStep(rule, body, 1_000_000), "");
  }
}

const TEMPLATE_CALLS = [
  "X",
  "X X",
  "$.word X",
  "X $.word",
  "$.thousand X",
  "$.word $.word X",
  "1 1000 X",
  "X $.version",
];

function templates() {
  for (const name of chosen(namesIn("templates.md", /(?<=^\| `)[a-z]\w*/gm))) {
    const calls = TEMPLATE_CALLS.flatMap((call) => withEach(call, "$."));
    const bodies = calls.map((call) => `${name} ${call}`);
    if (!PATTERN_FUNCTIONS.test(name)) printWorst(name, template, bodies);
  }
}

for (const part of [functions, operators, paths, patterns, templates]) {
  if (group ? group !== part.name : part === templates) continue;
  console.log(`\nNanoseconds a step: ${part.name}`);
  part();
}
