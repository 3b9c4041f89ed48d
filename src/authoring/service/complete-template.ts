// What may stand at the mark in a Go template.
import { DEFAULT_DIALECT } from "../../dialects/template/dialects.js";
import { walkTemplate, type TemplateNode } from "../../dialects/template/syntax/tree.js";
import { narrowed } from "../../eval/types.js";
import { TemplateSite } from "../../rules/sites.js";
import { itemsNamedIn } from "../../tools/troubleshoot/templating/kots/passes.js";
import { templateTypes } from "../template-types.js";
import { around, isMarked, MARK, valuesNamed, type Candidate, type Candidates } from "./candidates.js";
import { typed, wordsOf } from "./complete-expression.js";
import { configItems } from "./config-items.js";
import type { OpenFile } from "./open-file.js";

export const TEMPLATE_KEYWORDS = [
  "if",
  "else",
  "end",
  "range",
  "with",
  "define",
  "template",
  "block",
  "break",
  "continue",
];

export function nodesOf({ tree }: TemplateSite): TemplateNode[] {
  const nodes: TemplateNode[] = [];
  walkTemplate(tree, (node) => nodes.push(node));
  return nodes;
}

const OWN_OPENINGS = ["{{repl", "repl{{", "{{kurl"];

/** The same site with its action closed, as the parser passes over one that is not. Undefined outside an action. */
export function inClosedAction(site: TemplateSite): TemplateSite | undefined {
  const { node, source, environment } = site;
  const [left = "", right = ""] = source.text.split(MARK);
  const opening = left.lastIndexOf("{{");
  if (opening <= left.lastIndexOf("}}")) return undefined;
  // An action of the whole file's may be unfinished inside a message, and the other way round.
  const written = OWN_OPENINGS.find((one) => left.startsWith(one, opening - one.indexOf("{{"))) ?? "{{";
  if (written !== (environment.delimiters?.[0] ?? "{{")) return undefined;
  if (/^(?:(?!\{\{).)*\}\}/.test(right)) return site;
  const action = left.slice(opening);
  const count = (sign: string): number => action.split(sign).length - 1;
  const closers = '"'.repeat(count('"') % 2) + ")".repeat(Math.max(0, count("(") - count(")")));
  return new TemplateSite(node, { name: source.name, text: `${left}${MARK}${closers} }}${right}` }, environment);
}

export function completeTemplate(file: OpenFile, written: TemplateSite): Candidates | undefined {
  const site = inClosedAction(written);
  if (!site) return undefined;
  const { text } = written.source;
  const word = (list: Candidate[]): Candidates => around(text, /\w*$/, /^\w*/, list);
  const { holders, compared } = templateTypes(site);
  const [, holder] = [...holders].find(([{ name }]) => isMarked(name)) ?? [];
  if (holder) {
    const fields = Object.entries(narrowed(holder, "map")?.fields ?? {}).filter(([name]) => /^\w+$/.test(name));
    return word(fields.map(([name, type]) => typed(name, "field", type)));
  }
  const nodes = nodesOf(site);
  const literal = nodes.find((node) => node.kind === "literal" && isMarked(node.value));
  if (literal?.kind === "literal") {
    const type = compared.get(literal);
    const namesItem = itemsNamedIn(site.tree).some(({ span }) => span === literal.span);
    const list = namesItem ? configItems(file) : valuesNamed(type ? wordsOf(type) : []);
    return around(text, /[^"`]*$/, /^[\w.-]*(?=["`])/, list);
  }
  const at = text.indexOf(MARK);
  if (/\$\w*$/.test(text.slice(Math.max(0, at - 100), at))) {
    const declared = nodes.flatMap((node) => (node.kind === "pipeline" && node.span.start < at ? node.variables : []));
    return word(declared.map(({ name }) => ({ label: name.slice(1), kind: "name" })));
  }
  const functions = [...(site.environment.dialect ?? DEFAULT_DIALECT).functions.values()];
  const isFirst = /\{\{(?:repl)?-?\s*\w*$/.test(text.slice(Math.max(0, at - 100), at));
  return word([
    ...(isFirst ? TEMPLATE_KEYWORDS : []).map((label): Candidate => ({ label, kind: "keyword" })),
    ...functions.map(({ name, usage, doc }): Candidate => ({ label: name, kind: "function", detail: usage, doc })),
  ]);
}
