// Finds where a patch needs a value that a Cluster may leave unset, or that its target never has.
import { diagnostic, type Diagnostic } from "../../../base/diagnostics/error.js";
import { spanText, type Span } from "../../../base/diagnostics/source.js";
import { own } from "../../../base/values/data.js";
import { perObject } from "../../../base/values/memo.js";
import type { Schema } from "../../../dialects/openapi/schema.js";
import { isData, walkTemplate, type TemplateNode } from "../../../dialects/template/syntax/tree.js";
import { children, type Node } from "../../../parser/ast.js";
import type { TemplateSite } from "../../../rules/sites.js";
import type { TemplateReference } from "./cluster-class.js";
import type { ValueSource } from "./model.js";
import type { Planned } from "./planned.js";
import { WORKER_ROLES } from "./selector.js";
import type { Variables } from "./variables.js";

interface Reads {
  /** The values that it needs, by their paths from the variables. */
  readonly needed: readonly { readonly path: readonly string[]; readonly span: Span }[];
  /** The words in the tests that it makes. A test that names a variable or a field counts as its guard. */
  readonly tested: readonly string[];
}

const NO_READS: Reads = { needed: [], tested: [] };

/** These have an answer for a value that is not set. */
const TAKE_UNSET = `and or not eq ne default coalesce empty ternary all any hasKey dig kindIs kindOf typeIs typeOf
  quote squote cat list dict toJson toRawJson toPrettyJson int int64 float64 join toStrings`.split(/\s+/);

const OWN_BUILTINS: readonly string[] = ["controlPlane", ...WORKER_ROLES];

const wordsIn = (text: string): string[] => text.match(/\w+(?:-\w+)*/g) ?? [];

/** What a condition prints is itself a test. */
function readsOfTemplate({ tree }: TemplateSite, isCondition: boolean): Reads {
  const needed: Reads["needed"][number][] = [];
  const tested: string[] = [];
  const printed = new Set<TemplateNode>();
  walkTemplate(tree, (node, around) => {
    if (node.kind === "action" && !isCondition && node.pipeline.variables.length === 0) printed.add(node.pipeline);
    if (node.kind !== "pipeline") return;
    const operands = node.commands.flatMap(({ head, args }) => [head, ...args]);
    const functions = operands.flatMap((operand) => (operand.kind === "function" ? operand.name : []));
    const isTest = functions.length > 0 ? functions.some((name) => TAKE_UNSET.includes(name)) : !printed.has(node);
    for (const operand of operands) {
      if (isTest) tested.push(...wordsIn(spanText(operand.span)));
      else if (operand.kind === "field" && isData(operand.base, around)) {
        needed.push({ path: operand.names.map(({ name }) => name), span: operand.span });
      }
    }
  });
  return { needed, tested };
}

/** In an expression an unset variable is null, which is an answer. So only a `builtin` by itself counts as needed. */
function readsOfExpression(tree: Node): Reads {
  const isBuiltin = tree.type === "path" && tree.target.type === "name" && tree.target.name === "builtin";
  const [step] = isBuiltin ? tree.steps : [];
  if (step?.type === "field") return { needed: [{ path: ["builtin", step.name], span: tree.span }], tested: [] };
  const mayTest = ["if", "default", "logic", "compare"].includes(tree.type);
  return { needed: mayTest ? [] : children(tree).flatMap((child) => readsOfExpression(child).needed), tested: [] };
}

const readsOfCondition = perObject((site: TemplateSite) => readsOfTemplate(site, true));
const readsOfValue = perObject((source: ValueSource): Reads => {
  if (source.kind === "template") return readsOfTemplate(source, false);
  if (source.kind === "expression") return readsOfExpression(source.tree);
  if (source.kind === "literal") return NO_READS;
  return { needed: [{ path: source.path.split("[")[0]!.split("."), span: source.node.span }], tested: [] };
});

/** The starts of a path that a Cluster may leave unset. */
function optionalParts([name = "", ...fields]: readonly string[], variables: Variables): string[][] {
  const variable = variables.get(name);
  if (!variable) return [];
  let schema: Schema = variable.schema.root;
  const parts = variable.isRequired || schema.default !== undefined ? [] : [[name]];
  for (const [index, field] of fields.entries()) {
    const below = own(schema.properties ?? {}, field) as Schema | undefined;
    if (!below) break;
    if (!schema.required?.includes(field) && below.default === undefined)
      parts.push([name, ...fields.slice(0, index + 1)]);
    schema = below;
  }
  return parts;
}

function checkNeeded(
  { needed, tested }: Reads,
  guards: readonly string[],
  variables: Variables,
  { role, kind }: TemplateReference,
): Diagnostic[] {
  const words = new Set([...guards, ...tested]);
  return needed.flatMap(({ path, span }) => {
    const [name, part = ""] = path;
    if (name === "builtin" && OWN_BUILTINS.includes(part) && part !== role && !words.has(part)) {
      const message = `\`builtin.${part}\` is not set for the ${kind} that this patch selects as \`${role}\``;
      const hint = `read \`builtin.cluster\`${OWN_BUILTINS.includes(role) ? ` or \`builtin.${role}\`` : ""}, or select other templates`;
      return diagnostic("warning", "wrong-builtin", message, { span, hint });
    }
    const unset = optionalParts(path, variables)
      .find((steps) => !words.has(steps.at(-1)!))
      ?.join(".");
    if (!unset) return [];
    const message = `a Cluster may leave \`${unset}\` unset, and nothing here tests for that`;
    const hint = `make it required, give it a \`default\`, or add \`enabledIf: "{{ if .${unset} }}true{{ end }}"\``;
    return diagnostic("warning", "unguarded-variable", message, { span, hint });
  });
}

export function checkReads(
  { operation, patch, blocks, variables }: Planned,
  reference: TemplateReference,
): Diagnostic[] {
  const condition = patch.enabledIf ? readsOfCondition(patch.enabledIf) : NO_READS;
  const rules = blocks.flatMap(({ when, withItems }) => [
    when?.source.text ?? "",
    withItems ? spanText(withItems.span) : "",
  ]);
  const guards = [...condition.tested, ...rules.flatMap(wordsIn)];
  // In a loop, an element's field stands in for a variable of its name that is not set.
  const isShadowed = operation.value?.kind === "template" && blocks.some(({ withItems }) => withItems);
  return [
    ...checkNeeded(condition, [], variables, reference),
    ...checkNeeded(
      operation.value ? readsOfValue(operation.value) : NO_READS,
      guards,
      isShadowed ? new Map() : variables,
      reference,
    ),
  ];
}
