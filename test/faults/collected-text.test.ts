// Text from a cluster, a rule or a file's name stays text in every format of every command.
import { describe, expect, test } from "vitest";
import { parseDocuments } from "../../src/base/yaml/parse.js";
import { refusal } from "../sources/cluster/server.js";
import { COMMANDS, run } from "./commands.js";

const HOSTILE = "MARK\x1b[2J\x9b\x07\r\nFORGED\n::error::x\n  ::add-mask::y ##[error]z </a><b>&]]>| [l](u) @all \u202e";
// YAML takes this control character only as an escape.
const inQuotes = (text) => JSON.stringify(text).replace("\x9b", "\\u009b");
const QUOTED = inQuotes(HOSTILE);
const FOLDER = HOSTILE.replace("/", "");

/** For each command, its formats besides the usual three, its flags, and what to replace in its files. */
const PLANS = {
  "eval .items": { edits: [["name: north", `name: ${QUOTED}`]], isData: true },
  "analyze @preflight": {
    formats: ["preflight", "analysis", "junit", "markdown", "html"],
    flags: ["--explain"],
    edits: [
      [/checkName: .*/g, `checkName: ${QUOTED}`],
      [/message: [\w ]+$/gm, `message: ${QUOTED}\n              uri: ${QUOTED}`],
      [/"image": ".*"/g, `"image": ${QUOTED}`],
    ],
  },
  lint: { formats: ["sarif", "github"], edits: [[/checkName: .*/, `${QUOTED}: 1`]] },
  test: {
    formats: ["junit"],
    edits: [
      [/name: a healthy.*/, `name: ${QUOTED}`],
      [/checkName: .*/g, `checkName: ${QUOTED}`],
      [/message: [\w ]+$/gm, `message: ${QUOTED}`],
    ],
  },
  "validate @crd": {
    formats: ["sarif", "github", "junit"],
    edits: [
      ["replcas", QUOTED],
      ["name: payments", `name: ${QUOTED}`],
      [/message: .*/g, `message: ${inQuotes(HOSTILE.replaceAll(/[\r\n]/g, ""))}`],
    ],
  },
  patch: { flags: ["--explain", "--diff"], edits: [["- name: internal-name", `- name: ${QUOTED}`]] },
  chart: { flags: ["--explain"], edits: [["chartName: mesh", `chartName: ${QUOTED}`]] },
  requirements: {
    edits: [
      ["name: ledger-operator.v1.2.0", `name: ${QUOTED}`],
      ["name: ledgers.example.com,", `name: ${QUOTED},`],
    ],
  },
  collect: { answer: ({ pathname }) => pathname.endsWith("/pods") && refusal(403, HOSTILE) },
  serve: { edits: [["name: volumes\nspec", `name: ${QUOTED}\nspec`]], isRefused: true },
};

const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;

function expectPlainText(text) {
  expect(text).not.toMatch(CONTROLS);
  expect(text).not.toMatch(/\u202e|^FORGED|^\s*::[a-z]|##\[error/m);
}

function expectLines(text, pattern) {
  expect(
    text
      .trimEnd()
      .split("\n")
      .filter((line) => !pattern.test(line)),
  ).toEqual([]);
}

const CHECKS = {
  yaml(text) {
    expectPlainText(text);
    expect(parseDocuments({ name: "output", text }).documents).toHaveLength(1);
  },
  github: (text) => expectLines(text, /^::(?:error|warning|notice) file=[^:]*::/),
  junit(text) {
    expectPlainText(text);
    expect(text).not.toMatch(
      /<(?!\?xml|\/?(?:testsuites?|testcase|failure|error|skipped|system-out)\b)|&(?!#\d+;)|\]\]>/,
    );
  },
  markdown(text) {
    expectPlainText(text);
    expectLines(text, /^(?:\*\*.*\*\*|\|(?:(?:\\.|[^\\|])*\|){3})?$/);
    expect(text).not.toMatch(/<(?!br>)|(?<!\\)\[|@all/);
  },
  html(text) {
    expectPlainText(text);
    expect(text).not.toContain("</a><b>");
  },
  text: expectPlainText,
};

function expectJson(text) {
  expectPlainText(text);
  JSON.parse(text);
}

describe.each(Object.entries(PLANS))(
  "%s",
  (start, { formats = [], flags = [], edits = [], answer, isData, isRefused }) => {
    const command = COMMANDS.find(({ args }) => args.startsWith(start));

    test.each(isRefused ? ["text"] : ["text", "json", "yaml", ...formats])("-o %s", async (format) => {
      const entries = Object.entries(await command.files(answer)).map(([name, text]) => [
        name,
        edits.reduce((edited, [from, to]) => edited.replace(from, () => to), text),
      ]);
      const options = { folder: FOLDER, more: [...flags, "-o", format] };
      const { status, stdout, stderr } = await run(command, Object.fromEntries(entries), options);
      expect(isRefused ? [2] : [0, 3, 4], stderr).toContain(status);
      expect(isRefused ? stderr : stdout).toMatch(/MARK/);
      expect(stdout).not.toMatch(CONTROLS);
      expectPlainText(stderr);
      if (!isRefused) (CHECKS[isData && format === "text" ? "yaml" : format] ?? expectJson)(stdout);
    });
  },
);
