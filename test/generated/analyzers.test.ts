import fs from "node:fs";
import { expect, test } from "vitest";
import { ANALYZERS } from "../../src/tools/troubleshoot/analyzers/index.js";
import { decode, record } from "../../src/rules/fields.js";
import { parseYaml } from "../../src/base/yaml/parse.js";
import { toType } from "../../src/eval/types.js";
import { Schemas } from "../../src/kubernetes/schemas.js";
import { COMMON_FIELDS } from "../../src/tools/troubleshoot/fields.js";
import { firstMatch } from "../../src/tools/troubleshoot/selection.js";
import { usage } from "../../src/eval/define.js";

const NOTE = "<!-- Generated from the declarations in src/tools/troubleshoot/analyzers by `npm run generate`. -->";
const SCOPES = {
  cluster: ["In a cluster", "It goes under `analyzers` in a Preflight, SupportBundle or Analyzer."],
  host: [
    "On a host",
    "It goes under `analyzers` in a HostPreflight, or under `hostAnalyzers` in a SupportBundle or Analyzer.",
  ],
  any: ["In any spec", "It goes in any list of analyzers."],
};

/** Where the settings decide how outcomes are read: a heading and settings for each way. */
const PATTERNS = { "with `regex`": "regex: x", "with `regexGroups`": "regexGroups: '(?P<Name>x)'" };
const COMPARED = { "with `value`": "value: '1'", "without `value`": "outcomes: [{pass: {when: '> 1'}}]" };
const MODES = {
  textAnalyze: PATTERNS,
  clusterResource: { "on the value": "", "with `expectedValue`": "expectedValue: 1", ...PATTERNS },
  jsonCompare: COMPARED,
  yamlCompare: COMPARED,
};

const code = (text) => `\`${text}\``;
const cell = (text) => text.replaceAll("|", "\\|");
const table = (head, rows) =>
  rows.length > 0 && [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
const bullets = (items) => items.map((item) => `- ${item}`).join("\n");
const pageName = ({ kind, scope }) => `${scope === "host" ? "host-" : ""}${kind}.md`;

function settingsOf({ fields }, text) {
  return decode(record({ ...fields, ...COMMON_FIELDS }), parseYaml({ name: "settings", text: `{${text}}` })).value;
}

/** Settings in which each text stands for itself, as `<namespace>`. */
function placeholders(analyzer) {
  const texts = Object.entries({ ...analyzer.fields, ...COMMON_FIELDS }).filter(([, { label }]) => label === "text");
  return { ...settingsOf(analyzer, ""), ...Object.fromEntries(texts.map(([name]) => [name, `<${name}>`])) };
}

function reading(analyzer) {
  const settings = placeholders(analyzer);
  const files = analyzer.reads?.(settings) ?? [];
  const [unnamed] = analyzer.reads?.({ ...settings, collectorName: "" }) ?? [];
  const kinds = new Set(analyzer.kinds?.(settings).map(({ kind }) => code(kind)));
  const items = [
    ...(kinds.size > 0 ? [`Kubernetes objects: ${[...kinds].join(", ")}`] : []),
    ...files.map(
      (file, index) =>
        code(file) + (index === 0 && unnamed !== file ? `, or ${code(unnamed)} without \`collectorName\`` : ""),
    ),
  ];
  const hasNodes = files.some((file) => file.endsWith("node_list.json"));
  return items.length > 0
    ? [
        "## Reads",
        bullets(items),
        hasNodes && "Without the first file, each node of the list is judged on its own file.",
        analyzer.collector &&
          `The ${code(analyzer.collector)} collector saves the ${files.length > 1 ? "files" : "file"}.`,
        analyzer.product && `Nothing is needed where the source shows that ${analyzer.product.name} is not installed.`,
      ]
    : [];
}

function fieldRows(fields = {}, prefix = "") {
  return Object.entries(fields).flatMap(([name, field]) => [
    [code(prefix + name), field.label, field.doc],
    ...fieldRows(field.fields, `${prefix}${name}.`),
  ]);
}

const typeOf = (spec) => toType(spec, new Schemas());

function describeType({ kind, element, words, optional, origins }) {
  if (origins?.[0].path === "") return origins[0].kind;
  const base = words
    ? `one of ${words.map(code).join(", ")}`
    : element && kind === "list"
      ? `list of ${element.kind}`
      : kind;
  return optional ? `${base}, or null` : base;
}

/** Small structs are spelled out, and large ones stop at their own name. */
function templateFields({ fields = {} }, prefix = "") {
  return Object.entries(fields).flatMap(([name, type]) => {
    const count = Object.keys(type.fields ?? {}).length;
    return count > 0 && count <= 7 ? templateFields(type, `${prefix}.${name}`) : code(`${prefix}.${name}`);
  });
}

function messages({ template, keepsBrokenTemplates }) {
  if (!template) return "A message is not a template.";
  const fields = templateFields(typeOf(template)).join(", ") || "the whole document";
  return `A message is a Go template over ${fields}.${keepsBrokenTemplates ? " One that fails is shown as it was written." : ""}`;
}

function outcomes(rules, heading) {
  const { shorthand, functions = [], implied, ignoresWhen = [], anyOf, defaultOutcomes } = rules;
  const names = Object.fromEntries(Object.entries(rules.names ?? {}).map(([name, type]) => [name, typeOf(type)]));
  const subject = typeof rules.subject === "function" ? typeOf(rules.subject) : rules.subject;
  const picking = [
    (rules.select ?? firstMatch).doc,
    anyOf && `A condition is tested on each ${anyOf}, and holds if it holds for any.`,
    defaultOutcomes && "Without outcomes it has one of its own for each verdict.",
    messages(rules),
  ];
  const meaning = ([verdict, text]) => [
    verdict,
    text === "false" ? "never" : code(text),
    ignoresWhen.includes(verdict) ? "is ignored" : "takes its place",
  ];
  const dot =
    typeof subject === "string"
      ? [describeType(names[subject]), `The same as ${code(subject)}.`]
      : [
          subject ? describeType(subject) : "map",
          subject?.doc ?? (subject?.kind === "any" ? "The value." : "The names below."),
        ];
  const readsWhen = ignoresWhen.length < 3;
  return [
    `## ${["Outcomes", heading].filter(Boolean).join(" ")}`,
    picking.filter(Boolean).join(" "),
    table(["Verdict", "Holds when", "Its `when`"], Object.entries(implied ?? {}).map(meaning)),
    shorthand && `[Shorthand](README.md#shorthand):\n\n${bullets(shorthand.forms.map(code))}`,
    table(
      ["Name", "Type", "Meaning"],
      [
        ...(readsWhen ? [["`.`", ...dot]] : []),
        ...Object.entries(names).map(([name, type]) => [code(name), describeType(type), type.doc]),
      ],
    ),
    table(
      ["Function", "Gives"],
      functions.map((one) => [code(usage(one)), one.doc]),
    ),
  ];
}

function page(analyzer) {
  const { kind, scope, doc, fields, rules, example } = analyzer;
  const title = typeof analyzer.title === "string" ? analyzer.title : analyzer.title(placeholders(analyzer));
  const modes = Object.entries(MODES[kind] ?? { "": "name: x" }).map(([heading, text]) => [
    typeof rules === "function" ? rules(settingsOf(analyzer, text)) : rules,
    heading,
  ]);
  const body = example === "{}" ? " {}" : `\n${example.replaceAll(/^/gm, "    ")}`;
  const blocks = [
    `# ${kind}${scope === "host" ? " (host)" : ""}`,
    NOTE,
    doc,
    SCOPES[scope][1] + (doc.includes("titled") || !rules ? "" : ` Its default title is ${code(title)}.`),
    ["```yaml", `- ${kind}:${body}`, "```"].join("\n"),
    ...reading(analyzer),
    ...(fields
      ? [
          "## Fields",
          "Besides [the common ones](README.md#common-fields):",
          table(["Field", "Type", "Meaning"], fieldRows(fields)),
        ]
      : []),
    ...(rules
      ? modes.flatMap(([one, heading]) => outcomes(one, heading))
      : ["## Outcomes", "Its verdicts are built in: it ignores `outcomes`, and its results have titles of their own."]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function index() {
  const sections = Object.entries(SCOPES).flatMap(([scope, [heading]]) => {
    const members = ANALYZERS.filter((one) => one.scope === scope).sort((a, b) => (a.kind < b.kind ? -1 : 1));
    return [
      `## ${heading}`,
      table(
        ["Analyzer", "What it does"],
        members.map((one) => [`[${one.kind}](${pageName(one)})`, one.doc.split(/(?<=\.) (?=[A-Z`])/)[0]]),
      ),
    ];
  });
  const blocks = [
    "# Analyzers",
    NOTE,
    "[The guide](../analyze.md) says how specs are run, and [one page](../troubleshoot-differences.md) has where the answers differ from Troubleshoot's.",
    ...sections,
    "## Common fields",
    table(["Field", "Type", "Meaning"], fieldRows(COMMON_FIELDS)),
    "## Shorthand",
    "A shorthand is Troubleshoot's own spelling of `when`. In its forms, `OP` is one of `<` `<=` `>` `>=` `==` `!=`, and `n` is a whole number. `=` and `===` also mean `==`, and `!==` means `!=`. A `|` separates choices, and what is in square brackets may be left out. Any other `when` is [the language](../language.md), with the names and functions of the analyzer's page.",
  ];
  return `${blocks.join("\n\n")}\n`;
}

const PAGES = [["README.md", index], ...ANALYZERS.map((analyzer) => [pageName(analyzer), () => page(analyzer)])];

test.each(PAGES)("docs/analyzers/%s is what the declarations say", (name, text) =>
  expect(text()).toMatchFileSnapshot(`../../docs/analyzers/${name}`),
);

test("no page is left of an analyzer that is gone", () => {
  const names = PAGES.map(([name]) => name);
  expect(
    fs.readdirSync(new URL("../../docs/analyzers", import.meta.url)).filter((name) => !names.includes(name)),
  ).toEqual([]);
});
