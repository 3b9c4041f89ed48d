// Reads a RuleTest. It is strict, because a slip in a test would make it pass for nothing.
import path from "node:path";
import { KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { suggestChoice } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isMap, type DataMap } from "../../base/values/data.js";
import { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import { compile, type Program } from "../../eval/program.js";
import { readList, readMap, readText, wrongType } from "../../tools/troubleshoot/fields.js";

/** A path in a test file, from the current folder. */
export interface Reference {
  readonly path: string;
  readonly node: YamlNode;
}

export interface Assertion {
  readonly node: YamlNode;
  readonly program: Program;
}

export interface RuleTest {
  readonly node: YamlNode;
  readonly name: string;
  readonly rules: readonly Reference[];
  readonly from: Reference | undefined;
  readonly objects: readonly YamlNode[];
  readonly files: DataMap;
  readonly vars: DataMap;
  readonly values: DataMap | undefined;
  readonly collectedAt: string | undefined;
  readonly expect: readonly YamlNode[];
  readonly assert: readonly Assertion[];
}

export function checkKeys(node: YamlNode, known: readonly string[], what: string): void {
  if (!isMap(node.value)) throw wrongType(node, "a map");
  const unknown = node.fields().find(({ key }) => !known.includes(String(key)));
  if (!unknown) return;
  const key = String(unknown.key);
  throw new KwhenError("unknown-field", `${what} has no field ${quote(key)}`, {
    span: unknown.keySpan,
    hint: suggestChoice(key, known),
  });
}

function readReference(node: YamlNode): Reference {
  const written = readText(node);
  if (!written) throw node.error("type", "a path is missing here", "write it from the folder of this file");
  return { path: path.isAbsolute(written) ? written : path.join(path.dirname(node.source.name), written), node };
}

const TEST_KEYS = ["name", "from", "objects", "files", "vars", "values", "collectedAt", "expect", "assert"];

function readTest(node: YamlNode, rules: readonly Reference[], limits: Limits): RuleTest {
  checkKeys(node, TEST_KEYS, "a test");
  const name = readText(node.get("name"));
  if (!name) throw node.error("spec", "this test has no `name`", "add one that says what it shows");
  const expect = readList(node.get("expect"));
  const assert = readList(node.get("assert")).map((item) => {
    readText(item);
    return { node: item, program: compile(item.asSource(), { condition: true, limits }) };
  });
  const empty =
    expect.length + assert.length === 0 ? node : expect.find((item) => isMap(item.value) && item.fields().length === 0);
  if (empty) {
    throw empty.error(
      "nothing-to-check",
      `the test ${quote(name)} expects nothing`,
      "say what must come of it, under `expect` or `assert`",
    );
  }
  return {
    node,
    name,
    rules,
    from: node.get("from").value == null ? undefined : readReference(node.get("from")),
    objects: expandLists(readList(node.get("objects"))),
    files: readMap(node.get("files")) ?? {},
    vars: readMap(node.get("vars")) ?? {},
    values: readMap(node.get("values")),
    collectedAt: readText(node.get("collectedAt")) || undefined,
    expect,
    assert,
  };
}

function readDocument(document: YamlNode, limits: Limits): RuleTest[] {
  for (const [key, wanted] of Object.entries({ apiVersion: "kwhen/v1", kind: "RuleTest" })) {
    const node = document.get(key);
    if (node.value !== wanted) {
      throw node.error("spec", "this is not a file of rule tests", `start it with \`${key}: ${wanted}\``);
    }
  }
  checkKeys(document, ["apiVersion", "kind", "metadata", "rules", "tests"], "a RuleTest");
  // The first of two equal keys is dropped, and with it whatever it expected.
  const [duplicate] = document.duplicateKeys();
  if (duplicate) {
    throw new KwhenError("yaml", `the key ${quote(String(duplicate.key))} is here twice`, {
      span: duplicate.keySpan,
      hint: "join the two",
    });
  }
  const [rules, tests] = ["rules", "tests"].map((key) => {
    const items = readList(document.get(key));
    if (items.length === 0) {
      throw document
        .get(key)
        .error("nothing-to-check", `this RuleTest has no \`${key}\``, `list at least one under \`${key}\``);
    }
    return items;
  }) as [YamlNode[], YamlNode[]];
  const references = rules.map(readReference);
  return tests.map((test) => readTest(test, references, limits));
}

export function readTests(source: Source, limits: Limits): RuleTest[] {
  const documents = expandLists(YamlNode.read(source, limits));
  if (documents.length > 0) return documents.flatMap((document) => readDocument(document, limits));
  throw new KwhenError("nothing-to-check", `${source.name} is empty`, { hint: "write a RuleTest in it, or remove it" });
}
