// What may stand at the mark in an expression. The REPL asks here too.
import { spanText } from "../../base/diagnostics/source.js";
import { unlessUnreadable } from "../../base/diagnostics/unless-unreadable.js";
import { isMap } from "../../base/values/data.js";
import { isMark } from "../../base/values/removed.js";
import { matchArguments, usage, type LanguageFunction } from "../../eval/define.js";
import { functionTable } from "../../eval/functions/index.js";
import { parameterNamed } from "../../eval/named-types.js";
import { ownUsage } from "../../eval/own-functions.js";
import { environmentOf } from "../../eval/program.js";
import { typeText } from "../../eval/type-text.js";
import { alternativesOf, elementOf, narrowed, type Type, type ValueKind } from "../../eval/types.js";
import { openBrackets, tokensOf } from "./brackets.js";
import { Stray } from "../../lexer/tokenize.js";
import type { Node, NodeOf, PathStep } from "../../parser/ast.js";
import { isName, parseLeniently } from "../../parser/parse.js";
import { printField } from "../../parser/print.js";
import { writeText } from "../../parser/text.js";
import { around, isMarked, MARK, valuesNamed, type Candidate, type Candidates } from "./candidates.js";
import { findNode, Focus, type RuleContext } from "./focus.js";
import { kindNames, labelsOf, metadataOf, objectsOf } from "./real-names.js";

const isMarkedStep = (step: PathStep): boolean => step.type === "field" && isMarked(step.name);

function holdsMark(node: Node): boolean {
  if (node.type === "path") return node.steps.some(isMarkedStep);
  return node.type === "constant"
    ? isMarked(node.value)
    : (node.type === "name" || node.type === "call") && isMarked(node.name);
}

/** What gives the values that a step of a path is taken from. After `[*]`, it gives a list of them. */
export function beforeStep(path: NodeOf<"path">, index: number): { node: Node; isProjected: boolean } {
  const steps = path.steps.slice(0, index);
  const node = steps.length > 0 ? { ...path, steps } : path.target;
  return { node, isProjected: steps.some(({ type }) => type === "each") };
}

/** Those of the type, and the keys that its values have. */
function fieldsOf(focus: Focus, isProjected = false): Candidate[] {
  const { type } = focus;
  const held = isProjected ? elementOf(type) : type;
  const { fields = {} } = narrowed(held, "map") ?? {};
  // A Secret's own keys are no secret, but those of a map that was read out of one of its values are.
  const values = focus
    .observe()
    .flatMap(({ values: all, previewer }) =>
      all.flat(isProjected ? 1 : 0).filter((one) => held.origins || !previewer.isSecret(one)),
    );
  const keys = values.flatMap((value) => (isMap(value) ? (unlessUnreadable(() => Object.keys(value)) ?? []) : []));
  return [...Object.entries(fields).map(([name, field]) => typed(name, "field", field)), ...keys.map(untypedField)];
}

const untypedField = (label: string): Candidate => ({ label, kind: "field" });

export const typed = (label: string, kind: Candidate["kind"], type: Type): Candidate => ({
  label,
  kind,
  detail: typeText(type),
  doc: type.doc,
});

export function describeFunction({ doc, examples = [] }: LanguageFunction): string {
  const lines = examples.map(([source, value]) => `${source}  # ${JSON.stringify(value)}`);
  return lines.length > 0 ? `${doc}\n\n\`\`\`\n${lines.join("\n")}\n\`\`\`` : doc;
}

/** After a pipe, those that take such an input, which need no parentheses if they take nothing else. */
function functionsFor({ environment }: RuleContext, way: readonly Node[], piped?: Type): Candidate[] {
  const { functions, ownFunctions } = environmentOf(environment);
  const given = piped && alternativesOf(piped)?.map(({ kind }) => kind);
  const fits = (kinds: readonly ValueKind[] | undefined): boolean =>
    !given || !kinds || kinds.some((kind) => given.includes(kind));
  const call = (label: string, hasArguments: boolean, detail: string, doc: string | undefined): Candidate => ({
    label,
    kind: "function",
    text: hasArguments || !piped ? `${label}(` : label,
    detail,
    doc,
  });
  const defined = way.flatMap((node, index) =>
    node.type === "define" && node.body === way[index - 1] ? { ...node, doc: undefined, inputType: undefined } : [],
  );
  const own = [...defined, ...ownFunctions.values()].filter(({ inputType }) =>
    fits(inputType ? parameterNamed(inputType).kinds : undefined),
  );
  const builtIn = [...functions.values()].filter(({ input }) => !piped || (input && fits(input.kinds)));
  return [
    ...own.map((one) => call(one.name, one.parameters.length > 0, ownUsage(one), one.doc)),
    ...builtIn.map((one) =>
      call(one.name, one.params?.some(([, { optional }]) => !optional) ?? false, usage(one), describeFunction(one)),
    ),
  ];
}

/** Innermost first. */
function namesAt(context: RuleContext, way: readonly Node[]): Candidate[] {
  const { span } = way[0]!;
  const bound = way.flatMap((node, index) => {
    if (node.type === "let" && node.body === way[index - 1]) return node.name;
    return node.type === "define" && node.value === way[index - 1] ? node.parameters.map(({ name }) => name) : [];
  });
  const current = new Focus(context, way, { type: "current", span });
  return [
    ...bound.map((name) => typed(name, "name", new Focus(context, way, { type: "name", name, span }).type)),
    ...[...environmentOf(context.environment).variables].map(([name, type]) => typed(name, "name", type)),
    ...(current.type.needsPath ? [] : fieldsOf(current)),
  ].filter(({ label }) => isName(label));
}

export function wordsOf(type: Type): readonly string[] {
  const text = narrowed(type, "text");
  return text?.words ?? text?.usualWords ?? [];
}

/** What the value at the mark is compared with: the words of its type, and what the data has there. */
function comparedWords(context: RuleContext, way: readonly Node[]): string[] {
  const at = way[1]?.type === "list" ? 2 : 1;
  const test = way[at];
  if (test?.type !== "compare" && test?.type !== "in") return [];
  const isContainer = test.type === "in" && way[at - 1] === test.left;
  const other = way[at - 1] === test.left ? test.right : test.left;
  const focus = new Focus(context, [other, ...way.slice(at)]);
  const { type } = focus;
  // What was computed may be made from a secret, which a trace shows only for a loop's last element.
  const isData =
    other.type === "path"
      ? type.origins
      : other.type === "name" && Object.hasOwn(context.environment.variables ?? {}, other.name);
  const real = (isData ? focus.observe() : []).flatMap(({ values, previewer }) =>
    values
      .flat(isContainer ? 1 : 0)
      .filter((value) => typeof value === "string")
      .filter((text) => !isMark(text) && previewer.show(text) === JSON.stringify(text)),
  );
  return [...wordsOf(isContainer ? elementOf(type) : type), ...real];
}

/** For an argument that names something in the source, which the parameter's name tells. */
function argumentWords(context: RuleContext, [node, call, ...outer]: readonly Node[], written: string): string[] {
  const definition = call?.type === "call" && functionTable(context.environment.functions).get(call.name);
  if (!definition) return [];
  const names = (definition.params ?? []).map(([name]) => name);
  const args = matchArguments(definition, call.args) ?? call.args;
  const given = (name: string): string | undefined => {
    const arg = args[names.indexOf(name)];
    return arg?.type === "constant" && arg !== node ? String(arg.value) : undefined;
  };
  const [parameter, kind, { documents }] = [names[args.indexOf(node!)], given("kind"), context];
  if (parameter === "kind") return kindNames(documents, written);
  if (parameter === "path" || parameter === "glob") {
    const folder = written.slice(0, written.lastIndexOf("/") + 1);
    return ["*", "*/*", "*/*/*"].flatMap((rest) => unlessUnreadable(() => documents?.glob(folder + rest)) ?? []);
  }
  if (parameter === "selector") {
    const input = new Focus(context, [call, ...outer], call.input ?? { type: "current", span: call.span });
    return labelsOf(input.observe().flatMap(({ values }) => values)).map((label) => label.join("="));
  }
  if (!kind || (parameter !== "name" && parameter !== "namespace")) return [];
  const objects = objectsOf(documents, [{ kind, namespace: given("namespace") }]);
  // With its namespace left out, the second argument is the name.
  const mayBeNamespace = names.includes("namespace") && given("namespace") === undefined;
  return [
    ...(mayBeNamespace ? metadataOf(objects, "namespace") : []),
    ...(parameter === "name" ? metadataOf(objects, "name") : []),
  ];
}

const KEYWORDS = ["true", "false", "null", "not", "if", "let"].map((label): Candidate => ({ label, kind: "keyword" }));

function atField(context: RuleContext, way: readonly Node[], path: NodeOf<"path">): Candidates {
  const index = path.steps.findIndex(isMarkedStep);
  const { node, isProjected } = beforeStep(path, index);
  const fields = fieldsOf(new Focus(context, way, node), isProjected);
  const written = spanText(path.steps[index]!.span);
  const [before, after] = [written.indexOf(MARK), written.length - written.indexOf(MARK) - MARK.length];
  const spelled = ({ label }: Candidate): string => {
    const step = written.includes("[") ? `[${writeText(label)}]` : printField(label);
    return written.startsWith(".") && step.startsWith("[") ? `.${step}` : step;
  };
  return { before, after, list: fields.map((field) => ({ ...field, text: spelled(field) })) };
}

/** `context.tree` is that of `text`, which has the mark. */
export function completeTree(context: RuleContext, text: string): Candidates | undefined {
  const way = findNode(context.tree, holdsMark);
  if (!way) return undefined;
  const node = way[0]!;
  if (node.type === "path") return atField(context, way, node);
  if (node.type === "constant") {
    const written = String(node.value).split(MARK)[0]!;
    const words = [...comparedWords(context, way), ...argumentWords(context, way, written)];
    const list = valuesNamed(words.filter((word) => !/['"\\]/.test(word)));
    const isQuoted = /^['"]/.test(spanText(node.span));
    return isQuoted ? around(text, /[^'"]*$/, /^[^'"]*(?=['"])/, list) : around(text, /[\w./+-]*$/, /^[\w./+-]*/, list);
  }
  const hasParentheses = node.type === "call" && text[node.nameSpan.end] === "(";
  const input = node.type === "call" && node.input && new Focus(context, way, node.input).type;
  const functions = functionsFor(context, way, input || undefined);
  const quoted = comparedWords(context, way).map((word): Candidate => ({ label: writeText(word), kind: "value" }));
  const others = node.type === "call" ? functions : [...quoted, ...namesAt(context, way), ...functions, ...KEYWORDS];
  return around(text, /\w*$/, /^\w*/, hasParentheses ? functions.map((one) => ({ ...one, text: one.label })) : others);
}

/** What closes the quote that is open at the mark, as the parser passes over such text. */
function closingQuote(text: string): string {
  const isOpen = tokensOf(text).some(({ tokenType, image }) => tokenType === Stray && /^['"]/.test(image));
  return (isOpen && /(['"])[^'"]*$/.exec(text.split(MARK)[0]!.slice(-300))?.[1]) || "";
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** `contextOf` is given the tree of `text`, which has the mark. */
export function completeExpression(text: string, contextOf: (tree: Node) => RuleContext): Candidates | undefined {
  const quote = closingQuote(text);
  const quoted = text.replace(MARK, MARK + quote);
  // In brackets that are not closed, the parser takes the last operand for unfinished, and of no known type.
  const closers = openBrackets(quoted)
    .map(({ bracket }) => CLOSERS[bracket])
    .toReversed()
    .join("");
  const closed = quoted + closers;
  const found = completeTree(contextOf(parseLeniently({ name: "", text: closed }).tree), closed);
  if (!found) return undefined;
  const close = (one: Candidate): Candidate => (one.kind === "value" ? { ...one, text: one.label + quote } : one);
  const written = text.length - text.indexOf(MARK) - MARK.length;
  return quote
    ? { ...found, after: 0, list: found.list.map(close) }
    : { ...found, after: Math.min(found.after, written) };
}
