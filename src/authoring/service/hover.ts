import { fileSpan, spanText, type Span } from "../../base/diagnostics/source.js";
import { unlessUnreadable } from "../../base/diagnostics/unless-unreadable.js";
import { shorten } from "../../base/diagnostics/wording.js";
import { hideSecretsInText } from "../../base/secrets/secrets-in-text.js";
import { HIDDEN } from "../../base/secrets/secrets.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { DEFAULT_DIALECT } from "../../dialects/template/dialects.js";
import { isData, walkTemplate, type Name } from "../../dialects/template/syntax/tree.js";
import { compileTemplate } from "../../dialects/template/template.js";
import { isSlip, typeOfField } from "../../eval/slips.js";
import { typeText } from "../../eval/type-text.js";
import { elementOf, mapOfTypes, NO_KINDS, T } from "../../eval/types.js";
import type { Node } from "../../parser/ast.js";
import { print } from "../../parser/print.js";
import type { Described } from "../../rules/reader.js";
import type { ExpressionSite, TemplateSite } from "../../rules/sites.js";
import { listForms } from "../../tools/troubleshoot/shorthands/shorthand.js";
import { itemsNamedIn } from "../../tools/troubleshoot/templating/kots/passes.js";
import { templateTypes } from "../template-types.js";
import { partlyTemplated } from "./all-sites.js";
import { calledFunction } from "./called-function.js";
import { beforeStep, describeFunction } from "./complete-expression.js";
import { nodesOf } from "./complete-template.js";
import { configItems } from "./config-items.js";
import { findNode, Focus } from "./focus.js";
import { nodesIn, type OpenFile } from "./open-file.js";
import { holds, rangeOf, type Range } from "./range.js";
import { samplesFor, contextOf } from "./rule-context.js";

export interface Hover extends Range {
  /** One line of code: a part with its type, or how a function is called. */
  readonly heading: string;
  /** Markdown, which may come from a library or a CRD. */
  readonly doc?: string | undefined;
  /** What the source gives there, as plain text without secrets. */
  readonly values: readonly string[];
}

const MOST_VALUES = 3;

const labelled = (label: string | undefined, value: string): string => (label ? `${label}: ${value}` : value);

/** The character at the offset, and not the one before it. */
const isUnder = (span: Span, offset: number): boolean => holds(rangeOf(span), offset) && offset < fileSpan(span).end;

function spanFor(node: Node, offset: number): Span {
  if (node.type === "call" && isUnder(node.nameSpan, offset)) return node.nameSpan;
  return (node.type === "path" && node.steps.find(({ span }) => isUnder(span, offset))?.span) || node.span;
}

function inExpression(file: OpenFile, site: ExpressionSite, offset: number): Hover | undefined {
  const context = contextOf(file, site);
  const { isShorthand } = site.environment;
  // The `.` of `.spec` is a node too, and a shorthand's nodes may all have the span of the whole.
  const isShown = (node: Node): boolean =>
    isShorthand
      ? node.type === "name" && spanText(node.span) === node.name
      : node.type !== "missing" &&
        (node.type !== "current" || !/^\.[\w[]/.test(site.source.text.slice(node.span.start)));
  const way =
    findNode(site.tree, (node) => isShown(node) && isUnder(node.span, offset)) ?? (isShorthand && [site.tree]);
  const node = way && way[0];
  if (!node || !isUnder(node.span, offset)) return undefined;
  const span = isShorthand ? node.span : spanFor(node, offset);
  const index = node.type === "path" ? node.steps.findIndex((step) => step.span === span) : -1;
  const { node: part, isProjected } =
    node.type === "path" && index >= 0 ? beforeStep(node, index + 1) : { node, isProjected: false };
  const focus = new Focus(context, way, part);
  const { type } = focus;
  const isName = node.type === "call" && span === node.nameSpan;
  const called = isName ? calledFunction(node.name, way, site.environment) : undefined;
  const doc = called?.builtIn ? describeFunction(called.builtIn) : called?.doc;
  const meaning = isShorthand && part === site.tree ? "Troubleshoot's shorthand, as the language has it." : undefined;
  const inLoop = focus.loops > 0 ? "for each element, " : "";
  const observed = context.documents ? focus.observe(MOST_VALUES) : [];
  return {
    ...rangeOf(span)!,
    heading: `${called ? `${called.usage} →` : `${shorten(print(part), 100)}:`} ${typeText(type)}`,
    doc: meaning ?? doc ?? (isProjected ? elementOf(type) : type).doc,
    values: observed.flatMap(({ sample, shown }) => (shown ? labelled(sample.label, inLoop + shown) : [])),
  };
}

/** Of the path up to a name, where that starts at the data. */
function renderedValues(file: OpenFile, site: TemplateSite, last: Name): string[] {
  let path: readonly Name[] = [];
  walkTemplate(site.tree, (node, surroundings) => {
    if (node.kind === "field" && node.names.includes(last) && isData(node.base, surroundings))
      path = node.names.slice(0, node.names.indexOf(last) + 1);
  });
  if (path.length === 0) return [];
  const action = `{{ .${path.map(({ name }) => name).join(".")} }}`;
  const template = compileTemplate(action, { ...site.environment, delimiters: undefined });
  return samplesFor(file, site)
    .slice(0, MOST_VALUES)
    .flatMap(({ data, label, previewer }) => {
      const output = data && unlessUnreadable(() => template.renderSource(data(), { previewerOf: previewer }));
      if (!output) return [];
      return labelled(
        label,
        output.holdsSecret!(0, output.text.length) ? HIDDEN : shorten(hideSecretsInText(output.text)),
      );
    });
}

function inTemplate(file: OpenFile, site: TemplateSite, offset: number): Hover | undefined {
  const [name, holder] = [...templateTypes(site).holders].find(([{ span }]) => isUnder(span, offset)) ?? [];
  if (name && holder) {
    const found = typeOfField(holder, name.name);
    const type = isSlip(found) ? T.any : found;
    const values = renderedValues(file, site, name);
    return { ...rangeOf(name.span)!, heading: `.${name.name}: ${typeText(type)}`, doc: type.doc, values };
  }
  const read = itemsNamedIn(site.tree).find(({ span }) => isUnder(span, offset));
  const item = read && configItems(file).find(({ label }) => label === read.name);
  if (item) return { ...rangeOf(read.span)!, heading: `${item.label}: ${item.detail}`, doc: item.doc, values: [] };
  const call = nodesOf(site).find((node) => node.kind === "function" && isUnder(node.span, offset));
  const declared = call?.kind === "function" && (site.environment.dialect ?? DEFAULT_DIALECT).functions.get(call.name);
  return declared ? { ...rangeOf(call.span)!, heading: declared.usage, doc: declared.doc, values: [] } : undefined;
}

/** As that of `valueFrom.variable`, up to the step at the offset. */
function inPath(node: YamlNode, names: NonNullable<Described["names"]>, offset: number): Hover | undefined {
  const source = node.asSource();
  let type = mapOfTypes(names, NO_KINDS);
  for (const { 0: step, index: start } of source.text.matchAll(/[^.[\]]+|\[\d+\]/g)) {
    const found = step.startsWith("[") ? elementOf(type) : typeOfField(type, step);
    if (isSlip(found)) return undefined;
    type = found;
    const span = { source, start, end: start + step.length };
    if (!isUnder(span, offset)) continue;
    const heading = `${source.text.slice(0, span.end)}: ${typeText(type)}`;
    return { ...rangeOf(span)!, heading, doc: type.doc, values: [] };
  }
  return undefined;
}

function onField(file: OpenFile, offset: number): Hover | undefined {
  for (const document of file.rules.documents.filter(({ kind }) => !kind.holdsNoRules)) {
    for (const node of nodesIn(document.node)) {
      const field = typeof node.key === "string" && file.fieldsOf(node.parent!)[node.key];
      if (field && field.names && isUnder(node.span, offset)) return inPath(node, field.names, offset);
      if (!field || !(field.doc || field.label !== "any") || !isUnder(node.keySpan, offset)) continue;
      const forms = node.key === "when" ? file.checkAround(node)?.rules?.shorthand?.forms : undefined;
      const doc = [field.doc ?? [], forms ? `The shorthand here is ${listForms(forms)}.` : []].flat().join("\n\n");
      return { ...rangeOf(node.keySpan)!, heading: `${node.key}: ${field.label}`, doc: doc || undefined, values: [] };
    }
  }
  return undefined;
}

export function hoverAt(file: OpenFile, offset: number): Hover | undefined {
  for (const site of file.rules.sitesAt(offset)) {
    const found = site.kind === "template" ? inTemplate(file, site, offset) : inExpression(file, site, offset);
    if (found) return found;
  }
  for (const { file: reading, site } of partlyTemplated(file)) {
    const found = inExpression(reading, site, offset);
    if (found && spanText({ ...found, source: reading.source }) === spanText({ ...found, source: file.source }))
      return found;
  }
  return onField(file, offset);
}
