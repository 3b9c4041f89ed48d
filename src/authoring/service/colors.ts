// What each word inside a rule is, for an editor to colour it.
import type { Span } from "../../base/diagnostics/source.js";
import type { TemplateNode } from "../../dialects/template/syntax/tree.js";
import { RESERVED_WORDS } from "../../lexer/tokens.js";
import { allSites } from "./all-sites.js";
import { tokensOf } from "./brackets.js";
import type { ExpressionSite, TemplateSite } from "../../rules/sites.js";
import { nodesOf, TEMPLATE_KEYWORDS } from "./complete-template.js";
import { findNode } from "./focus.js";
import { type OpenFile } from "./open-file.js";
import { rangeOf, type Range } from "./range.js";

/** By the names that the Language Server Protocol has for them. */
export const TOKEN_KINDS = ["keyword", "function", "variable", "property", "string", "number", "operator"] as const;

export type TokenKind = (typeof TOKEN_KINDS)[number];

export interface ColoredToken extends Range {
  readonly kind: TokenKind;
}

type Colored = readonly [Span, TokenKind];

const BY_TOKEN_TYPE: Readonly<Record<string, TokenKind>> = {
  Method: "function",
  Field: "property",
  Numeral: "number",
  Range: "number",
  Text: "string",
  TextStart: "string",
  TextMiddle: "string",
  TextEnd: "string",
  JsonPath: "string",
};

function inExpression({ source, tree, environment }: ExpressionSite): Colored[] {
  const tokens = tokensOf(source.text);
  return tokens.map(({ tokenType: { name }, image, startOffset: start }, index): Colored => {
    const span = { source, start, end: start + image.length };
    const isWord =
      environment.isShorthand &&
      findNode(
        tree,
        (node) =>
          node.type === "constant" && node.span.start <= start && span.end <= node.span.end && node.span !== tree.span,
      );
    if (isWord) return [span, "string"];
    if (name !== "Name") return [span, BY_TOKEN_TYPE[name] ?? (RESERVED_WORDS.includes(name) ? "keyword" : "operator")];
    return [span, tokens[index + 1]?.image === "(" || tokens[index - 1]?.image === "|" ? "function" : "variable"];
  });
}

function ofTemplateNode(node: TemplateNode): Colored[] {
  if (node.kind === "field") return node.names.map(({ span }) => [span, "property"]);
  if (node.kind === "pipeline") return node.variables.map(({ span }) => [span, "variable"]);
  if (node.kind === "literal") return [[node.span, typeof node.value === "string" ? "string" : "keyword"]];
  return node.kind === "function" || node.kind === "variable" || node.kind === "number" ? [[node.span, node.kind]] : [];
}

/** The tree has no place for delimiters and keywords. */
const ACTION_EDGE = new RegExp(
  String.raw`(?:repl)?\{\{(?:repl)?-?(?:\s*(?:${TEMPLATE_KEYWORDS.join("|")})\b){0,2}|-?\}\}`,
  "g",
);

function inTemplate(site: TemplateSite): Colored[] {
  const { source } = site;
  const edges = Array.from(source.text.matchAll(ACTION_EDGE), ({ 0: text, index: start }): Colored => [
    { source, start, end: start + text.length },
    "keyword",
  ]);
  return [...edges, ...nodesOf(site).flatMap(ofTemplateNode)];
}

/** In the order of the file. None overlaps another, or goes on past its line. */
export function colorsOf(file: OpenFile): ColoredToken[] {
  const { source } = file;
  const all = allSites(file).flatMap(({ site }) => (site.kind === "template" ? inTemplate(site) : inExpression(site)));
  const byLine = all.flatMap(([span, kind]) => {
    const { start, end } = rangeOf(span) ?? { start: 0, end: 0 };
    return Array.from(source.text.slice(start, end).matchAll(/\S.*/g), ({ 0: text, index }) => ({
      start: start + index,
      end: start + index + text.length,
      kind,
    }));
  });
  const apart: ColoredToken[] = [];
  for (const token of byLine.sort((a, b) => a.start - b.start)) {
    if (token.start >= (apart.at(-1)?.end ?? 0)) apart.push(token);
  }
  return apart;
}
