// The fields of `spec.patches`. What a rule in them may name depends on the variables, and on the loops around it.
import { didYouMean, suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { own } from "../../../base/values/data.js";
import { perObject } from "../../../base/values/memo.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { CLUSTER_CLASS_DIALECT } from "../../../dialects/template/dialects.js";
import { elementOf, mapOfTypes, T, type KindTypes, type LateType, type Type } from "../../../eval/types.js";
import { identityOf } from "../../../kubernetes/object-name.js";
import { typeOfSchema } from "../../../kubernetes/schema-types.js";
import {
  anyNode,
  declaredBy,
  listOf,
  mapOf,
  namedList,
  optional,
  record,
  refined,
  required,
  text,
  unread,
  type Field,
  type Fields,
  type ValuesOf,
} from "../../../rules/fields.js";
import type { Reader } from "../../../rules/reader.js";
import type { TemplateSite } from "../../../rules/sites.js";
import { requiredText } from "../fields.js";
import { expressionOver, objectOfKind, templateOver } from "../rules.js";
import { BUILTIN_PATHS, BUILTIN_TYPE } from "./builtin-names.js";
import type { Block, Definition, External, HandlerReference, Operation, Patch, ValueSource } from "./model.js";
import { parsePointer, type Pointer } from "./pointer.js";
import { PATCH_SELECTOR } from "./selector.js";
import { variableOf } from "./variable-path.js";
import { VARIABLES, type Variables } from "./variables.js";

const OPS = ["add", "replace", "remove", "concat"] as const;

/** The fields of `external` that name the GeneratePatches and the ValidateTopology handler. */
export type HandlerFields = readonly [generate: string, validate: string];

/** The names that a rule may use at some place. */
interface Scope {
  /** The template that is patched. */
  readonly subject: LateType;
  readonly names: Readonly<Record<string, Type | LateType>>;
  /** In a loop, the fields of an element are keys of a template's data too. */
  readonly isInLoop: boolean;
}

// These go through all the names, which the scopes outside loops share.
const dataOf = perObject((names: Scope["names"]) => perObject((kinds: KindTypes) => mapOfTypes(names, kinds)));
const pathsOf = perObject((names: Scope["names"]) => [
  ...Object.keys(names).filter((name) => name !== "builtin"),
  ...BUILTIN_PATHS,
]);

const templateIn = ({ names, isInLoop }: Scope): Field<TemplateSite | undefined> =>
  templateOver((kinds) => ({ ...dataOf(names)(kinds), open: isInLoop }), CLUSTER_CLASS_DIALECT);

function variableIn({ names }: Scope): Field<ValueSource | undefined> {
  return refined({ ...requiredText, words: pathsOf(names), names }, (path, node, reader) => {
    const name = variableOf(path);
    if (name === "builtin" && !BUILTIN_PATHS.includes(path)) {
      const hint = didYouMean(path, BUILTIN_PATHS) ?? "use a template or an expression to read it";
      return reader.report("unknown-name", `\`variable\` cannot name the builtin ${quote(path)}`, node.span, hint);
    }
    if (Object.hasOwn(names, name)) return { kind: "variable", path, node };
    const hint = didYouMean(name, Object.keys(names)) ?? "declare it in `spec.variables`";
    return path ? reader.report("unknown-name", `there is no variable ${quote(name)}`, node.span, hint) : undefined;
  });
}

function itemsIn(scope: Scope): Field<ValueSource | undefined> {
  return declaredBy(({ spelling }) => {
    if (spelling.includes("{{")) return templateIn(scope);
    // A variable's name may hold what a name in an expression cannot, such as a hyphen.
    const name = variableOf(spelling);
    const isPath = /^[\w.[\]-]+$/.test(spelling) && name.includes("-") && Object.hasOwn(scope.names, name);
    return isPath ? variableIn(scope) : expressionOver(scope.subject, scope.names);
  });
}

/** A map that may have a condition and a loop, beside the fields that `declare` gives for the scope inside it. */
function block<Own extends Fields>(outer: Scope, declare: (scope: Scope) => Own): Field<ValuesOf<Own> & Block> {
  return declaredBy((node, reader) => {
    const items = node.get("with_items");
    // A key with nothing under it must not pass for no condition.
    for (const field of [node.get("when"), items]) if (field.value === null) reader.requires(field);
    const source = itemsIn(outer).read(items, reader);
    const item: LateType = () => (source?.kind === "expression" ? elementOf(source.type) : T.any);
    const scope =
      items.value == null ? outer : { ...outer, names: { ...outer.names, item, index: T.count }, isInLoop: true };
    const fields = {
      ...declare(scope),
      ...unread("with_items"),
      when: expressionOver(scope.subject, scope.names, true),
    };
    return refined(record(fields), (values) => {
      const withItems = source && { source, span: items.span, keySpan: items.keySpan };
      return { ...values, span: node.span, withItems } as ValuesOf<Own> & Block;
    });
  });
}

/** Whether a map has just one of these fields. */
function hasOneOf(node: YamlNode, names: readonly string[], reader: Reader): boolean {
  const [first, second] = names.map((name) => node.get(name)).filter(({ value }) => value != null);
  const list = names.map((name) => `\`${name}\``).join(", ");
  if (!first) reader.report("missing-field", `this needs one of ${list}`, node.keySpan);
  if (second) reader.report("conflicting-fields", `this can have only one of ${list}`, second.keySpan, "remove one");
  return first !== undefined && !second;
}

function valueFrom(scope: Scope): Field<ValueSource | undefined> {
  const fields = {
    variable: optional(variableIn(scope)),
    template: templateIn(scope),
    expression: expressionOver(scope.subject, scope.names),
  };
  return refined(record(fields), ({ variable, template, expression }, node, reader) =>
    hasOneOf(node, Object.keys(fields), reader) ? (variable ?? template ?? expression) : undefined,
  );
}

function checkPath(text: string, node: YamlNode, op: Operation["op"], reader: Reader): Pointer {
  if (!text.startsWith("/spec")) {
    const hint = "most paths start with `/spec/template/spec`";
    if (text) reader.report("bad-path", "a patch can change only what is under `/spec`", node.span, hint);
    return [];
  }
  const path = parsePointer(text);
  const mayPrepend = op === "add" || op === "concat";
  const index = path.find((segment) => /^[+-]?\d+$/.test(segment) && !(mayPrepend && Number(segment) === 0));
  if (index !== undefined) {
    const hint = mayPrepend
      ? "use `0` to prepend or `-` to append, or set the whole list or map"
      : "replace the whole list or map";
    const message = `the path of \`${op}\` cannot hold the number ${index}, even as a map's key`;
    reader.report("bad-path", message, node.span, hint);
  }
  return path;
}

const OP = refined({ ...requiredText, words: OPS }, (written, node, reader) => {
  const op = OPS.find((known) => known === written);
  if (op || !written) return op;
  const message = `a patch cannot use the operation ${quote(written)}`;
  return reader.report("unknown-value", message, node.span, suggestChoice(written, OPS));
});

function operation(outer: Scope): Field<Operation | undefined> {
  const fields = block(outer, (scope) => ({
    op: OP,
    path: requiredText,
    value: anyNode,
    valueFrom: optional(valueFrom(scope)),
  }));
  return refined(fields, ({ op, when, withItems, ...written }, node, reader) => {
    if (!op) return undefined;
    const path = checkPath(written.path, node.get("path"), op, reader);
    const hasValue = op !== "remove" && hasOneOf(node, ["value", "valueFrom"], reader);
    const literal =
      written.value.value == null ? undefined : ({ kind: "literal", value: written.value.value } as const);
    const value = hasValue ? (literal ?? written.valueFrom) : undefined;
    return { span: node.get("path").span, opSpan: node.get("op").span, op, path, value, when, withItems };
  });
}

function definition(inPatch: Scope): Field<Definition> {
  return declaredBy((node) => {
    const outer = { ...inPatch, subject: objectOfKind(identityOf(node.get("selector").value)) };
    const fields = block(outer, (scope) => ({
      selector: PATCH_SELECTOR,
      jsonPatches: required(listOf(operation(scope))),
    }));
    return refined(fields, (values) => ({ ...values, operations: values.jsonPatches.flatMap((one) => one ?? []) }));
  });
}

const HANDLER = refined(text, (name, { span }) => (name ? { name, span } : undefined));

function external([generateField, validateField]: HandlerFields): Field<External> {
  const handlers: Record<string, typeof HANDLER> = {
    [generateField]: HANDLER,
    [validateField]: HANDLER,
    discoverVariablesExtension: HANDLER,
  };
  return refined(record({ ...handlers, settings: mapOf(text) }), (values, node, reader) => {
    const [generate, validate, discover] = Object.keys(handlers).map(
      (name) => own(values, name) as HandlerReference | undefined,
    );
    if (!generate && !validate) {
      reader.report("missing-field", `\`external\` needs \`${generateField}\` or \`${validateField}\``, node.keySpan);
    }
    for (const name of ["enabledIf", "when", "with_items"]) {
      const { value, keySpan } = node.parent!.get(name);
      if (value == null) continue;
      const message = `\`${name}\` has no effect on an external patch: its handler is called once, whatever it says`;
      const severity = name === "enabledIf" ? "warning" : "error";
      reader.report("ignored-field", message, keySpan, "move it to the patches of the PatchSet", severity);
    }
    return { generate, validate, discover };
  });
}

/** Without `handlerFields`, a patch cannot be external. */
function patchList(variables: Variables, handlerFields?: HandlerFields): Field<Patch[]> {
  const types = [...variables].map(([name, { schema }]) => [
    name,
    schema.faults.length > 0
      ? T.any
      : typeOfSchema(schema.root, { kind: "variable", path: name, realValues: () => [] }),
  ]);
  const top = {
    subject: objectOfKind({ group: "", kind: "template" }),
    names: { ...Object.fromEntries(types), builtin: BUILTIN_TYPE },
    isInLoop: false,
  };
  const fields = block(top, (scope) => ({
    name: requiredText,
    ...unread("description"),
    enabledIf: templateIn(top),
    definitions: listOf(definition(scope)),
    ...((handlerFields && { external: optional(external(handlerFields)) }) as {
      external: Field<External | undefined>;
    }),
  }));
  const patch = refined(fields, (values, node, reader): Patch => {
    const [{ name, definitions }, { span }] = [values, node.get("name")];
    if (name === "inline")
      reader.report("bad-name", 'a patch cannot be called "inline": that name is taken', span, "rename it");
    if (values.external && definitions.length > 0) {
      const message = "a patch cannot have both `definitions` and `external`";
      reader.report("conflicting-fields", message, span, "make it two patches");
    } else if (name && !values.external && definitions.length === 0) {
      reader.report("missing-field", `the patch ${quote(name)} has no \`definitions\``, span);
    }
    return { ...values, span };
  });
  return refined(namedList(patch, "name", "patch"), (patches) => [...patches.values()]);
}

/** The `variables` and `patches` of a `spec`. The first are read at once, as they give the rules their names. */
export function patchFields(
  spec: YamlNode,
  reader: Reader,
  handlerFields?: HandlerFields,
): { variables: Field<Variables>; patches: Field<Patch[]> } {
  const variables = VARIABLES.read(spec.get("variables"), reader);
  return { variables: refined(anyNode, () => variables), patches: patchList(variables, handlerFields) };
}
