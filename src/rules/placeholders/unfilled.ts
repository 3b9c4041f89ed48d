// A placeholder in a file that is not filled is mere text, and an error only where it matters.
import { diagnostic, isError, type Diagnostic } from "../../base/diagnostics/error.js";
import { fileSpan, lineText, locate, spanText, type Span } from "../../base/diagnostics/source.js";
import { listSome } from "../../base/diagnostics/wording.js";
import { dig } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { identityOf } from "../../kubernetes/object-name.js";
import { findPlaceholders } from "./syntax.js";

interface Reading {
  readonly objects: readonly YamlNode[];
  readonly problems: readonly Diagnostic[];
}

/** No tool fills the objects of these groups, nor the Secrets that are labelled as holding one. */
const SPARED_GROUPS = ["kwhen", "troubleshoot.sh", "troubleshoot.io", "troubleshoot.replicated.com"];
const FLUX_SWITCH = "kustomize.toolkit.fluxcd.io/substitute";
const MOST_NAMES = 40;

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
  if (!span || !isError(found) || isUnfilled(found) || !span.source.text.includes("${")) return found;
  return mayBeFilled(object) && !spanText(span).includes("\n") ? blaming(found, namesAt(span)) : found;
}

/** For a value that must not be a placeholder and nothing else. */
export function wholePlaceholderError(node: YamlNode, object: YamlNode): Diagnostic | undefined {
  const isWhole = typeof node.value === "string" && findPlaceholders(node.value)[0]?.text === node.value;
  const names = isWhole && mayBeFilled(object) ? namesAt(node.span) : [];
  return names.length > 0 ? unsetError(names, node.span) : undefined;
}

/** One error for a file that has placeholders in the names or the namespaces of its objects. */
function unfilledNames(objects: readonly YamlNode[]): Diagnostic[] {
  const places = objects
    .filter((object) => identityOf(object.value).kind && mayBeFilled(object))
    .flatMap((object) => ["name", "namespace"].map((key) => object.get("metadata", key)))
    .filter(({ spelling, span }) => spelling.includes("${") && namesAt(span).length > 0);
  const names = places.flatMap(({ span }) => namesAt(span));
  return places[0] ? [unsetError(names, places[0].span)] : [];
}

/** Inside brackets, a placeholder's own braces keep the file from being YAML. */
function unfilledInBrackets({ code, span }: Diagnostic): Diagnostic | undefined {
  const line = code === "yaml" && span ? lineText(fileSpan(span).source, locate(span).line) : "";
  const first = findPlaceholders(line).find(({ name }) => name);
  return first && /[[{]/.test(line.slice(0, first.start)) ? unsetError(namesIn(line), span!) : undefined;
}

/** A file's problems, given those of filling it. A placeholder that is left may be all that is wrong with its YAML. */
export function withUnfilled(ofFilling: readonly Diagnostic[], { objects, problems }: Reading): Diagnostic[] {
  const inBrackets = objects.every(mayBeFilled) ? problems.flatMap((problem) => unfilledInBrackets(problem) ?? []) : [];
  const others = inBrackets.length > 0 ? problems.filter(({ code }) => code !== "yaml") : problems;
  return [...(ofFilling.length > 0 ? ofFilling : [...unfilledNames(objects), ...inBrackets]), ...others];
}

export const isUnfilled = ({ code }: Diagnostic): boolean => code === "placeholder";
