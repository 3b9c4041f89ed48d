// Reads a RuleTest. It is strict, because a slip in a test would make it pass for nothing.
import { KwhenError, throwFirstError } from "../../base/diagnostics/error.js";
import type { Source } from "../../base/diagnostics/source.js";
import { suggestChoice } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isContainer, isMap } from "../../base/values/data.js";
import { sameData } from "../../base/values/identity.js";
import { writeJson } from "../../base/values/json.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import {
  anyNode,
  listOf,
  mapOf,
  optional,
  record,
  refined,
  refuseOthers,
  required,
  spelledText,
  type Field,
  type ValueOf,
} from "../../rules/fields.js";
import { mayHoldLibrary } from "../../rules/library-text.js";
import { withLibraries } from "../../rules/library.js";
import { documentsOf, requireFiles, type RuleFile } from "../../rules/load.js";
import type { PlaceholderValues } from "../../rules/placeholders/syntax.js";
import { expression } from "../../rules/site-fields.js";
import { objectOf, type RuleKind, type Tool } from "../../rules/tool.js";
import { PATCHES } from "../../tools/clusterapi/patch/patch-set.js";
import type { Inputs } from "./inputs.js";

export interface RuleTest extends ValueOf<typeof TEST> {
  /** Paths, from the folder of the test's file. */
  readonly rules: readonly YamlNode[];
}

const PATH = refined(required(spelledText, "write a path, from the folder of this file"), (_, node) => node);
const DATA = refined(mapOf(anyNode), (_, { value }) => (isMap(value) ? value : {}));

const TEST_FIELDS = record({
  name: required(spelledText, "add one that says what the test shows"),
  from: optional(PATH),
  // A typed list stays whole, because an empty one says that there are none.
  objects: refined(listOf(anyNode), (nodes) =>
    nodes.flatMap((node) => (isMap(node.value) ? node : expandLists([node]))),
  ),
  old: refined(listOf(anyNode), expandLists),
  subresource: refined(spelledText, (name, { span }, reader) =>
    name === "status"
      ? name
      : name
        ? reader.report("spec", `kwhen knows no subresource ${quote(name)}`, span, suggestChoice(name, ["status"]))
        : undefined,
  ),
  files: DATA,
  vars: DATA,
  values: optional(DATA),
  namespace: optional(spelledText),
  collectedAt: refined(spelledText, (time) => time || undefined),
  expect: listOf(refined(DATA, (_, node) => node)),
  assert: refined(listOf(required(expression({ condition: true }))), (sites) => sites.flatMap((site) => site ?? [])),
});

const TEST = refined(TEST_FIELDS, (test, node, reader) => {
  const { name, expect } = test;
  const hasAssertion = node.get("assert").items().length > 0;
  const empty = expect.length === 0 && !hasAssertion ? node : expect.find(({ value }) => sameData(value ?? {}, {}));
  const hint = "say what must come of it, under `expect` or `assert`";
  if (empty) reader.report("nothing-to-check", `the test ${quote(name)} expects nothing`, empty.span, hint);
  const typed = node
    .get("vars")
    .fields()
    .map((one) => [one.key, isContainer(one.value) ? writeJson(one.value) : one.spelling]);
  return { ...test, node, placeholders: Object.fromEntries(typed) as PlaceholderValues };
});

function atLeastOne<Value>(item: Field<Value>): Field<Value[]> {
  return refined(listOf(item), (items, { key, span }, reader) => {
    const hint = `list at least one under \`${key}\``;
    if (items.length === 0) reader.report("nothing-to-check", `this RuleTest has no \`${key}\``, span, hint);
    return items;
  });
}

const RULE_TEST: RuleKind<RuleTest[]> = {
  group: "kwhen",
  kind: "RuleTest",
  versions: ["v1"],
  isJudgedWhole: true,
  fields: refined(
    objectOf({ rules: atLeastOne(PATH), tests: atLeastOne(TEST) }, refuseOthers),
    ({ rules, tests }, node, reader) => {
      // The first of two equal keys is dropped, and with it whatever it expected.
      for (const { key, keySpan } of node.duplicateKeys()) {
        reader.report("yaml", `the key ${quote(String(key))} is here twice`, keySpan, "join the two");
      }
      return tests.map((test) => ({ ...test, rules }));
    },
  ),
};

/** A test's objects may be classes. */
export const RULE_TESTS: Tool = { kinds: [RULE_TEST], textKeys: PATCHES.textKeys };

/** An assertion may call the functions of the libraries, also of those among the file's own `rules`. */
function loadTestFile(source: Source, inputs: Inputs): RuleFile[] {
  const { limits } = inputs;
  const files = requireFiles([source], [RULE_TESTS], { limits });
  const tests = documentsOf(files, RULE_TEST).flatMap(({ value }) => value);
  const paths = new Set(tests.flatMap(({ assert, rules }) => (assert.length > 0 ? rules : [])));
  if (paths.size === 0) return files;
  const own = [...paths].flatMap((path) => inputs.sources(path)).filter(mayHoldLibrary);
  const libraries = [...own, ...(inputs.libraries ?? [])];
  return requireFiles([source], withLibraries([RULE_TESTS]), { limits, libraries }).slice(0, 1);
}

export function readTests(source: Source, inputs: Inputs): RuleTest[] {
  const files = loadTestFile(source, inputs);
  const documents = documentsOf(files, RULE_TEST);
  const known = new Set(documents.map(({ node }) => node));
  const other = files[0]!.objects.find((object) => !known.has(object));
  const hint = "start it with `apiVersion: kwhen/v1` and `kind: RuleTest`";
  if (other) throw other.get("kind").error("spec", "this is not a file of rule tests", hint);
  if (documents.length === 0) {
    throw new KwhenError("nothing-to-check", `${source.name} is empty`, {
      hint: "write a RuleTest in it, or remove it",
    });
  }
  throwFirstError(documents.flatMap(({ diagnostics }) => diagnostics));
  return documents.flatMap(({ value }) => value);
}
