// A placeholder in a file that is not filled is mere text, and an error only where it matters.
import { diagnostic, isError, type Diagnostic } from "../../base/diagnostics/error.js";
import { fileSpan, lineText, locate, spanText, type Source, type Span } from "../../base/diagnostics/source.js";
import { listSome } from "../../base/diagnostics/wording.js";
import { dig } from "../../base/values/data.js";
import { perObject } from "../../base/values/memo.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { identityOf } from "../../kubernetes/object-name.js";
import { findPlaceholders } from "./syntax.js";

/** No tool fills the objects of these groups, nor the Secrets that are labelled as holding one. */
const SPARED_GROUPS = ["kwhen", "troubleshoot.sh", "troubleshoot.io", "troubleshoot.replicated.com"];
const FLUX_SWITCH = "kustomize.toolkit.fluxcd.io/substitute";
const MOST_NAMES = 40;

/** It is asked for each object and each error of a file, which may be large. */
const hasPlaceholders = perObject(({ text }: Source): boolean => text.includes("${"));

export function mayBeFilled({ value }: YamlNode): boolean {
  const { group } = identityOf(value);
  return (
    !SPARED_GROUPS.some((spared) => spared === group || dig(value, "metadata", "labels", `${spared}/kind`)) &&
    !["labels", "annotations"].some((field) => dig(value, "metadata", field, FLUX_SWITCH) === "disabled")
  );
}

export const namesIn = (text: string): string[] => findPlaceholders(text).flatMap(({ name }) => name || []);

/** Not those that a filled file wrote as `$${NAME}`. */
function namesAt(span: Span): string[] {
  const names = namesIn(spanText(span));
  const written = new Set(names.length > 0 ? namesIn(spanText(fileSpan(span))) : []);
  return names.filter((name) => written.has(name));
}

const fillHint = (name: string): string => `give it a value with \`--var ${name}=VALUE\``;

export function unsetError(names: readonly string[], span: Span): Diagnostic {
  const distinct = [...new Set(names)];
  const list = listSome(distinct, MOST_NAMES);
  const message =
    distinct.length > 1 ? `the placeholders ${list} have no value` : `the placeholder ${list} has no value`;
  const hint = `${fillHint(distinct[0]!)}, or write \`$\${${distinct[0]}}\` for text in a file that is filled`;
  return diagnostic("error", "placeholder", message, { span, hint });
}

/** An error about a value that holds one of these placeholders, which are the likely cause. */
export function blaming<Found extends Diagnostic>(found: Found, [name]: readonly string[]): Found {
  if (name === undefined) return found;
  const { severity, code, span } = found;
  const message = `${found.message} (the placeholder \${${name}} is not filled)`;
  return { ...found, ...diagnostic(severity, code, message, { span, hint: fillHint(name) }) };
}

/** For what a check finds in an object: an error at a value with a placeholder names that. */
export function namingPlaceholder<Found extends Diagnostic>(found: Found, object: YamlNode): Found {
  const { span } = found;
  if (!span || !isError(found) || isUnfilled(found) || !hasPlaceholders(span.source)) return found;
  return mayBeFilled(object) && !spanText(span).includes("\n") ? blaming(found, namesAt(span)) : found;
}

/** For a value that must not be a placeholder and nothing else. */
export function wholePlaceholderError(node: YamlNode, object: YamlNode): Diagnostic | undefined {
  const isWhole = typeof node.value === "string" && findPlaceholders(node.value)[0]?.text === node.value;
  const names = isWhole && mayBeFilled(object) ? namesAt(node.span) : [];
  return names.length > 0 ? unsetError(names, node.span) : undefined;
}

/** The names and the namespaces of objects that hold a placeholder. */
export function unfilledNames(objects: readonly YamlNode[]): Span[] {
  return objects
    .filter((object) => hasPlaceholders(object.source) && identityOf(object.value).kind && mayBeFilled(object))
    .flatMap((object) => ["name", "namespace"].map((key) => object.get("metadata", key)))
    .flatMap(({ spelling, span }) => (spelling.includes("${") && namesAt(span).length > 0 ? span : []));
}

/** Inside brackets, a placeholder's own braces keep the file from being YAML. This is the one on the line of such an error. */
export function unfilledInBrackets({ code, span }: Diagnostic): Span | undefined {
  if (code !== "yaml" || !span) return undefined;
  const [{ source, start }, { line, column }] = [fileSpan(span), locate(span)];
  const [text, lineStart] = [lineText(source, line), start + 1 - column];
  const first = findPlaceholders(text).find(({ name }) => name);
  if (!first || !/[[{]/.test(text.slice(0, first.start))) return undefined;
  return { source, start: lineStart + first.start, end: lineStart + first.end };
}

export const isUnfilled = ({ code }: Diagnostic): boolean => code === "placeholder";
