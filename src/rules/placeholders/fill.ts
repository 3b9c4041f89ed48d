// Fills a file's placeholders before it is read as YAML. Much shell text looks the same, so each file is judged alone.
import { diagnostic, type Diagnostic } from "../../base/diagnostics/error.js";
import { limitError, type Limits } from "../../base/diagnostics/limits.js";
import { withReplacements, type Replacement } from "../../base/diagnostics/rewrite.js";
import { fileSpan, lastAtOrBelow, spanText, startOf, type Source, type Span } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { mayShow } from "../../base/secrets/secret-places.js";
import { lex } from "../../base/yaml/lexemes.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import { readYaml } from "../../base/yaml/read.js";
import { expand, findPlaceholders, type Placeholder, type PlaceholderValues } from "./syntax.js";
import { mayBeFilled, namesIn, unfilledInBrackets, unfilledNames, unsetError } from "./unfilled.js";

export interface Filled {
  /** Its positions lead back to the file. It is the file itself, unless that is marked. */
  readonly source: Source;
  /** About the placeholders of a marked file that stay as they were written. */
  readonly problems: readonly Diagnostic[];
}

interface Reading {
  readonly objects: readonly YamlNode[];
  readonly problems: readonly Diagnostic[];
}

/** For each placeholder that `replace` has a text for. */
function replacing(all: readonly Placeholder[], replace: (one: Placeholder) => string | undefined): Replacement[] {
  return all.flatMap((placeholder) => {
    const text = replace(placeholder);
    return text === undefined ? [] : { start: placeholder.start, end: placeholder.end, text };
  });
}

/** Those outside comments and outside the objects that are never filled, each with whether it is a whole value. */
function fillable(source: Source, all: readonly Placeholder[], limits: Limits): (Placeholder & { isWhole: boolean })[] {
  // `{name: ${NAME}}` is no YAML until a plain word has taken the placeholder's place.
  const words = replacing(all, ({ text }) => (text.endsWith("}") ? "x".repeat(text.length) : undefined));
  const { text } = withReplacements(source, words);
  const commentEnds = new Map([[-1, -1]]);
  const valueEnds = new Map<number, number>();
  lex(text, ({ type, start, text: written }) => {
    const quotes = type === "single-quoted-scalar" || type === "double-quoted-scalar" ? 1 : 0;
    if (type === "comment") commentEnds.set(start, start + written.length);
    else if (type === "scalar" || quotes) valueEnds.set(start + quotes, start + written.length - quotes);
  });
  const commentStarts = [...commentEnds.keys()];
  const isInComment = (at: number): boolean => at < commentEnds.get(commentStarts[lastAtOrBelow(commentStarts, at)]!)!;

  const objects = expandLists(readYaml({ name: source.name, text }, limits).documents);
  const objectStarts = objects.every(mayBeFilled) ? [] : objects.map(({ span }) => span.start);
  const isSpared = (at: number): boolean =>
    objectStarts.length > 0 && !mayBeFilled(objects[lastAtOrBelow(objectStarts, at)]!);
  return all
    .filter(({ start }) => !isInComment(start) && !isSpared(start))
    .map((placeholder) => ({ ...placeholder, isWhole: valueEnds.get(placeholder.start) === placeholder.end }));
}

function unknownFormError(written: string, writtenName: string, span: Span): Diagnostic {
  // In a secret it may be a piece of a password, or hold one as its default.
  const [form, name] = mayShow(span, span) ? [quote(written), writtenName || "NAME"] : ["this", "NAME"];
  const hint = `write \`\${${name}}\` and give it a value with \`--var\`, or start it with \`$\${${name}\` to keep it as text`;
  return diagnostic("error", "placeholder", `${form} is no form of placeholder that can be filled`, {
    span,
    hint,
  });
}

/** A file is marked by a placeholder that is given a value, or by a value that is wholly `${NAME:=default}`. */
export function fillPlaceholders(source: Source, values: PlaceholderValues, limits: Limits): Filled {
  const all = source.text.includes("${") ? findPlaceholders(source.text) : [];
  const isGiven = ({ text }: Placeholder): boolean =>
    [...text.matchAll(/\$\{(?:#|\s*)(\w+)/g)].some(([, name]) => Object.hasOwn(values, name!));
  const assignsDefault = ({ text }: Placeholder): boolean => /^\$\{\w+:=.+\}$/.test(text);
  const placeholders = all.some((one) => isGiven(one) || assignsDefault(one)) ? fillable(source, all, limits) : [];
  if (!placeholders.some((one) => isGiven(one) || (one.isWhole && assignsDefault(one))))
    return { source, problems: [] };

  const problems: Diagnostic[] = [];
  const unset: { name: string; span: Span }[] = [];
  const replacements = replacing(placeholders, (placeholder) => {
    const expansion = expand(placeholder, values);
    const span = { source, start: placeholder.start, end: placeholder.end };
    if (typeof expansion === "string") return expansion;
    if ("unset" in expansion) unset.push({ name: expansion.unset, span });
    else problems.push(unknownFormError(expansion.unknownForm, placeholder.name, span));
    return undefined;
  });
  if (
    replacements.reduce((size, { text, start, end }) => size + text.length - (end - start), source.text.length) >
    limits.documentSize
  ) {
    return { source, problems: [limitError(limits, "documentSize", "the filled file is too large", startOf(source))] };
  }
  const names = unset.map(({ name }) => name);
  return {
    source: withReplacements(source, replacements),
    problems: unset[0] ? [unsetError(names, unset[0].span), ...problems] : problems,
  };
}

/** A value for one name makes the file need them all, so all are named at once. */
function errorAt(span: Span, values: PlaceholderValues, limits: Limits): Diagnostic {
  const { source } = fileSpan(span);
  const expansions = fillable(source, findPlaceholders(source.text), limits).map((one) => expand(one, values));
  const unset = expansions.flatMap((one) => (typeof one === "object" && "unset" in one ? one.unset : []));
  return unsetError([...namesIn(spanText(span)), ...unset], span);
}

/** The problems of a file, once it is read. A placeholder that is left may be all that is wrong with its YAML. */
export function withUnfilled(
  filled: Filled,
  { objects, problems }: Reading,
  values: PlaceholderValues,
  limits: Limits,
): Diagnostic[] {
  const suspects = problems.flatMap((problem) => unfilledInBrackets(problem) ?? []);
  const inBrackets = suspects.length > 0 && objects.every(mayBeFilled) ? suspects : [];
  const others = inBrackets.length > 0 ? problems.filter(({ code }) => code !== "yaml") : problems;
  if (filled.problems.length > 0) return [...filled.problems, ...others];
  const [first] = [...unfilledNames(objects), ...inBrackets];
  return first ? [errorAt(first, values, limits), ...others] : [...others];
}
