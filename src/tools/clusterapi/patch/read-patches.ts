import type { Source } from "../../../base/diagnostics/source.js";
import { didYouMean, suggestChoice } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { CLUSTER_CLASS_DIALECT } from "../../../dialects/template/index.js";
import { T, type Type } from "../../../eval/types.js";
import type { Reader } from "../reader.js";
import {
  readExpression,
  readTemplate,
  ruleSource,
  unquotedTemplate,
  type ExpressionRule,
  type TemplateRule,
} from "../rules.js";
import { BUILTIN_PATHS, BUILTIN_TYPE } from "./builtin-names.js";
import type { Block, Definition, ExtensionUse, External, Operation, Patch, ValueSource } from "./model.js";
import { parsePointer, type Pointer } from "./pointer.js";
import { readPatchSelector } from "./selector.js";
import { variableOf } from "./variable-path.js";
import { typeOfSchema, type Variables } from "./variables.js";

const OPS = ["add", "replace", "remove", "concat"] as const;
const SOURCES = ["variable", "template", "expression"] as const;
const BLOCK_FIELDS = ["when", "with_items"];

/** The fields of `external` that name the GeneratePatches and the ValidateTopology handler. */
export type HandlerFields = readonly [generate: string, validate: string];

/** The names that a rule may use at some place. */
interface Scope {
  readonly names: Readonly<Record<string, Type>>;
  readonly isInLoop: boolean;
}

function checkPath(node: YamlNode, op: Operation["op"], reader: Reader): Pointer {
  const text = reader.requiredText(node);
  if (!text.startsWith("/spec")) {
    if (text) {
      reader.report(
        "bad-path",
        "a patch can change only what is under `/spec`",
        node.span,
        "most paths start with `/spec/template/spec`",
      );
    }
    return [];
  }
  const path = parsePointer(text);
  const mayPrepend = op === "add" || op === "concat";
  const index = path.find((segment) => /^[+-]?\d+$/.test(segment) && !(mayPrepend && Number(segment) === 0));
  if (index !== undefined) {
    const hint = mayPrepend
      ? "use `0` to prepend or `-` to append, or set the whole list or map"
      : "replace the whole list or map";
    reader.report(
      "bad-path",
      `the path of \`${op}\` cannot hold the number ${index}, even as a map's key`,
      node.span,
      hint,
    );
  }
  return path;
}

/** Reads `spec.patches`, and notes what relies on an extension. */
export class PatchReader {
  readonly extensionUses: ExtensionUse[] = [];
  private readonly reader: Reader;
  private readonly topScope: Scope;

  constructor(variables: Variables, reader: Reader) {
    const types = [...variables].map(([name, { schema }]) => [
      name,
      schema.faults.length > 0 ? T.any : typeOfSchema(schema.root),
    ]);
    this.reader = reader;
    this.topScope = { names: { ...Object.fromEntries(types), builtin: BUILTIN_TYPE }, isInLoop: false };
  }

  /** Without `handlerFields`, a patch cannot be external. */
  patches(node: YamlNode, handlerFields?: HandlerFields): Patch[] {
    const { reader } = this;
    return [...reader.named(node, "name", "patch")].map(([name, item]) => {
      reader.closedMap(item, [
        "name",
        "description",
        "enabledIf",
        "definitions",
        ...BLOCK_FIELDS,
        ...(handlerFields ? ["external"] : []),
      ]);
      const { span } = item.get("name");
      if (name === "inline") {
        reader.report("bad-name", 'a patch cannot be called "inline": that name is taken', span, "rename it");
      }
      const external = handlerFields && this.external(item, handlerFields);
      const definitions = reader.list(item.get("definitions"));
      if (external && definitions.length > 0) {
        reader.report(
          "conflicting-fields",
          "a patch cannot have both `definitions` and `external`",
          span,
          "make it two patches",
        );
      } else if (!external && definitions.length === 0) {
        reader.report("missing-field", `the patch ${quote(name)} has no \`definitions\``, span);
      }
      const enabledIf = this.template(ruleSource(item.get("enabledIf"), reader), this.topScope);
      const [block, scope] = this.block(item, this.topScope);
      return {
        ...block,
        span,
        name,
        enabledIf,
        external,
        definitions: definitions.map((definition) => this.definition(definition, scope)),
      };
    });
  }

  private external(patch: YamlNode, [generateField, validateField]: HandlerFields): External | undefined {
    const { reader } = this;
    const node = patch.get("external");
    if (node.value == null) return undefined;
    const fields = [generateField, validateField, "discoverVariablesExtension"];
    reader.textMap(reader.closedMap(node, [...fields, "settings"]).get("settings"));
    const [generate, validate, discover] = fields.map((field) => {
      const name = reader.text(node.get(field));
      return name ? { name, span: node.get(field).span } : undefined;
    });
    if (!generate && !validate) {
      reader.report("missing-field", `\`external\` needs \`${generateField}\` or \`${validateField}\``, node.keySpan);
    }
    for (const name of ["enabledIf", ...BLOCK_FIELDS]) {
      const field = patch.get(name);
      if (field.value == null) continue;
      const message = `\`${field.key}\` has no effect on an external patch: its handler is called once, whatever it says`;
      reader.report(
        "ignored-field",
        message,
        field.keySpan,
        "move it to the patches of the PatchSet",
        field.key === "enabledIf" ? "warning" : "error",
      );
    }
    return { generate, validate, discover };
  }

  private definition(node: YamlNode, outer: Scope): Definition {
    const { reader } = this;
    reader.closedMap(node, ["selector", "jsonPatches", ...BLOCK_FIELDS]);
    const selector = readPatchSelector(node.get("selector"), reader);
    const [block, scope] = this.block(node, outer);
    reader.required(node.get("jsonPatches"));
    return {
      ...block,
      selector,
      operations: reader.list(node.get("jsonPatches")).flatMap((item) => this.operation(item, scope) ?? []),
    };
  }

  private operation(node: YamlNode, outer: Scope): Operation | undefined {
    const { reader } = this;
    reader.closedMap(node, ["op", "path", "value", "valueFrom", ...BLOCK_FIELDS]);
    const written = reader.requiredText(node.get("op"));
    const op = OPS.find((known) => known === written);
    if (written && !op) {
      reader.report(
        "unknown-value",
        `a patch cannot use the operation ${quote(written)}`,
        node.get("op").span,
        suggestChoice(written, OPS),
      );
    }
    if (!op) return undefined;
    if (op === "concat") this.extensionUses.push({ feature: "`op: concat`", span: node.get("op").span });
    const path = checkPath(node.get("path"), op, reader);
    const [block, scope] = this.block(node, outer);
    return {
      ...block,
      span: node.get("path").span,
      op,
      path,
      value: op === "remove" ? undefined : this.value(node, scope),
    };
  }

  /** The one of these fields that a map has. */
  private oneOf(node: YamlNode, fields: readonly string[]): YamlNode | undefined {
    const [first, second] = fields.map((field) => node.get(field)).filter(({ value }) => value != null);
    const list = fields.map((field) => `\`${field}\``).join(", ");
    if (!first) return this.reader.report("missing-field", `this needs one of ${list}`, node.keySpan);
    return second
      ? this.reader.report("conflicting-fields", `this can have only one of ${list}`, second.keySpan, "remove one")
      : first;
  }

  private value(operation: YamlNode, scope: Scope): ValueSource | undefined {
    const field = this.oneOf(operation, ["value", "valueFrom"]);
    if (field?.key !== "valueFrom") return field && { kind: "literal", value: field.value };
    const source = this.oneOf(this.reader.closedMap(field, SOURCES), SOURCES);
    if (!source) return undefined;
    if (source.key === "expression") {
      this.extensionUses.push({ feature: "`valueFrom.expression`", span: source.keySpan });
      return this.expression(source, scope);
    }
    if (source.spelling.includes("builtin.currentValue")) {
      this.extensionUses.push({ feature: "`builtin.currentValue`", span: source.span });
    }
    return source.key === "template"
      ? this.template(ruleSource(source, this.reader), scope)
      : this.variable(source, scope);
  }

  private variable(node: YamlNode, { names }: Scope): ValueSource | undefined {
    const { reader } = this;
    const path = reader.requiredText(node);
    const name = variableOf(path);
    if (name === "builtin" && !BUILTIN_PATHS.includes(path)) {
      const hint = didYouMean(path, BUILTIN_PATHS) ?? "use a template or an expression to read it";
      return reader.report("unknown-name", `\`variable\` cannot name the builtin ${quote(path)}`, node.span, hint);
    }
    if (Object.hasOwn(names, name)) return { kind: "variable", path };
    const hint = didYouMean(name, Object.keys(names)) ?? "declare it in `spec.variables`";
    return path ? reader.report("unknown-name", `there is no variable ${quote(name)}`, node.span, hint) : undefined;
  }

  private template(source: Source | undefined, { names, isInLoop }: Scope): TemplateRule | undefined {
    return readTemplate(
      source,
      CLUSTER_CLASS_DIALECT,
      { names: Object.keys(names), hasOtherNames: isInLoop, types: names },
      this.reader,
    );
  }

  private expression(node: YamlNode, { names }: Scope, condition = false): ExpressionRule | undefined {
    return readExpression(node, { variables: names, condition }, this.reader);
  }

  private items(node: YamlNode, scope: Scope): ValueSource | undefined {
    const source = unquotedTemplate(node) ?? node.asSource();
    const { text } = source;
    if (text.includes("{{")) return this.template(source, scope);
    // A variable's name may hold what a name in an expression cannot, such as a hyphen.
    const isPath =
      /^[\w.[\]-]+$/.test(text) && variableOf(text).includes("-") && Object.hasOwn(scope.names, variableOf(text));
    return isPath ? this.variable(node, scope) : this.expression(node, scope);
  }

  /** Also gives the scope inside the block. */
  private block(node: YamlNode, outer: Scope): [Block, Scope] {
    for (const field of BLOCK_FIELDS.map((name) => node.get(name))) {
      // An empty condition must not pass for none.
      if (field.value !== undefined && this.reader.required(field)) {
        this.extensionUses.push({ feature: `\`${field.key}\``, span: field.keySpan });
      }
    }
    const items = node.get("with_items");
    const source = items.value == null ? undefined : this.items(items, outer);
    const scope =
      items.value == null ? outer : { names: { ...outer.names, item: T.any, index: T.count }, isInLoop: true };
    const when = this.expression(node.get("when"), scope, true);
    return [{ span: node.span, when, withItems: source && { source, span: items.span } }, scope];
  }
}
