// `kind: RuleLibrary`: functions for every expression of a run, and whatever else the tools let a library define.
import { isError } from "../base/diagnostics/error.js";
import { fileAndLine } from "../base/diagnostics/source.js";
import { didYouMean, suggest } from "../base/diagnostics/suggest.js";
import { quote } from "../base/diagnostics/wording.js";
import { lazy, perObject, remembered } from "../base/values/memo.js";
import type { YamlNode } from "../base/yaml/node.js";
import { BUILT_IN_FUNCTIONS } from "../eval/functions/index.js";
import { isValueType, typeNamed, VALUE_TYPES } from "../eval/named-types.js";
import { inlineCalls, NO_OWN_FUNCTIONS, type OwnFunction, type OwnFunctions } from "../eval/own-functions.js";
import type { LateType } from "../eval/types.js";
import { isName, parseLeniently } from "../parser/parse.js";
import {
  anyNode,
  listOf,
  namedList,
  optional,
  record,
  refined,
  refuseOthers,
  required,
  spelledText,
  text,
  type Field,
  type Fields,
} from "./fields.js";
import { contentKey, Reader, type ReadSettings, type SharedDocument } from "./reader.js";
import { ExpressionSite } from "./sites.js";
import { objectOf, type RuleKind, type Tool } from "./tool.js";

/** Of a function, a parameter, an analyzer or a setting. */
export const NAME: Field<string> = refined(required(text), (name, node, reader) => {
  const hint = "use letters, digits and `_`, and no keyword";
  if (name && !isName(name)) reader.report("spec", `${quote(name)} cannot be a name`, node.span, hint);
  return name;
});

const OTHER_TYPE_NAMES = new Map(
  Object.entries({
    string: "text",
    int: "number",
    integer: "number",
    quantity: "number",
    bool: "boolean",
    array: "list",
    object: "map",
  }),
);

/** A kind whose CRD is not at hand is taken on trust, unless it is a slip away from a known one. */
export const TYPE_NAME: Field<string | undefined> = refined(
  optional({ ...text, words: VALUE_TYPES }),
  (name, node, reader) => {
    if (name === undefined || isValueType(name)) return name;
    const near =
      OTHER_TYPE_NAMES.get(name.toLowerCase()) ??
      VALUE_TYPES.find((type) => type === name.toLowerCase()) ??
      reader.settings.kinds?.nearKind(name);
    if (!near && /^[A-Z]\w*(?:\.[\w-]+)*$/.test(name)) return name;
    const hint = near
      ? suggest(name, near)
      : (didYouMean(name, VALUE_TYPES) ?? `write a kind such as \`Pod\`, or one of: ${VALUE_TYPES.join(", ")}`);
    return reader.report("unknown-name", `there is no type called ${quote(name)}`, node.span, hint);
  },
);

export const lateType =
  (name = "any"): LateType =>
  (kinds) =>
    typeNamed(name, kinds);

const namesIn = (list: YamlNode): YamlNode[] => list.items().map((definition) => definition.get("name"));

/** The list under this key of `spec`. No two definitions in it, in any of a run's libraries, may share a name. */
export function definitions<Value>(key: string, what: string, item: Field<Value>): Field<Value[]> {
  const indexOf = perObject((libraries: readonly SharedDocument[]) => {
    const first = new Map<unknown, { readonly name: YamlNode; readonly position: number }>();
    for (const [position, { node }] of libraries.entries()) {
      for (const name of namesIn(node.get("spec", key))) remembered(first, name.value, () => ({ name, position }));
    }
    return { first, positions: new Map(libraries.map(({ node }, position) => [contentKey(node), position])) };
  });
  return refined(listOf(item), (values, list, reader) => {
    if (values.length === 0) return values;
    const { first, positions } = indexOf(reader.settings.shared?.() ?? []);
    const position = positions.get(contentKey(list.parent!.parent!)) ?? 0;
    const own = new Map<unknown, YamlNode>();
    for (const name of namesIn(list)) {
      const inRun = first.get(name.value);
      const earlier = inRun && inRun.position < position ? inRun.name : remembered(own, name.value, () => name);
      if (earlier === name || !name.value) continue;
      const message = `the ${what} \`${name.spelling}\` is also defined at ${fileAndLine(earlier.span)}`;
      reader.report("duplicate-name", message, name.span, "rename or remove one");
    }
    return values;
  });
}

const FUNCTION_FIELDS = record({
  name: NAME,
  doc: text,
  input: TYPE_NAME,
  params: namedList(record({ name: NAME, type: TYPE_NAME, doc: text }), "name", "parameter"),
  body: required(spelledText),
});

const DECLARED = refined(FUNCTION_FIELDS, ({ name, doc, input, params }, node, { settings }) => {
  const parsed = lazy(() => parseLeniently(node.get("body").asSource(), settings.limits));
  return { name, doc, inputType: input, parameters: [...params.values()], parsed, body: () => parsed().tree };
});

const functionsByRun = new WeakMap<NonNullable<ReadSettings["shared"]>, OwnFunctions>();

/** These are read apart from their documents, since checking one function takes all the others. */
export function functionsOf({ shared, limits }: ReadSettings): OwnFunctions {
  if (!shared) return NO_OWN_FUNCTIONS;
  return remembered(functionsByRun, shared, () => {
    const written = shared().flatMap(({ node }) => node.get("spec", "functions").items());
    const all = written.map((node): OwnFunction => DECLARED.read(node, new Reader({ limits })));
    return new Map(all.toReversed().map((one) => [one.name, one]));
  });
}

/** What keeps a function from being called at all is a problem of the library. A slip in it waits to be reached. */
const FUNCTION = refined(DECLARED, (declared, node, reader): OwnFunction => {
  const { name, inputType, parameters, parsed } = declared;
  const { settings } = reader;
  const [body, { kinds, limits }] = [node.get("body"), settings];
  if (BUILT_IN_FUNCTIONS.has(name)) {
    const message = `\`${name}\` takes the place of the built-in function, in every rule of the run`;
    reader.tolerate("replaces-built-in", message, node.get("name").span, "rename it", "warning");
  }
  if (!body.spelling || reader.masks.touches(body)) return declared;
  const ofCalls = reader.attempt(
    body.span,
    () => inlineCalls(parsed().tree, functionsOf(settings), limits).diagnostics,
  );
  for (const problem of [...parsed().diagnostics, ...(ofCalls ?? [])].filter(isError)) reader.add(problem);
  const variables = Object.fromEntries(parameters.map((parameter) => [parameter.name, lateType(parameter.type)]));
  const environment = { subject: lateType(inputType), variables, kinds, limits, isBody: true };
  reader.keep(new ExpressionSite(body, body.asSource(), { ...environment, ownFunctions: () => functionsOf(settings) }));
  return declared;
});

/** What a library defines, by the keys of its `spec`. */
export type Library = Readonly<Record<string, unknown>>;

/** The tools, and RuleLibrary with the parts that they declare. A part of another tool's is not read. */
export function withLibraries(tools: readonly Tool[]): Tool[] {
  const parts: Fields = Object.assign({ analyzers: anyNode }, ...tools.map(({ libraryParts }) => libraryParts));
  const spec = required(record({ ...parts, functions: definitions("functions", "function", FUNCTION) }));
  const fields = refined(objectOf({ spec }, refuseOthers), (values): Library => values.spec);
  const kind: RuleKind<Library> = { group: "kwhen", kind: "RuleLibrary", versions: ["v1"], isShared: true, fields };
  return [...tools, { kinds: [kind] }];
}
