// KOTS renders a text twice, with other delimiters each time.
import type { Limits } from "../../../../base/diagnostics/limits.js";
import { fileSpan, spanText, type Source } from "../../../../base/diagnostics/source.js";
import { checkTemplate, walkTemplate, type TemplateTree } from "../../../../dialects/template/index.js";
import type { Name, Operand } from "../../../../dialects/template/syntax/tree.js";
import { maskTemplates } from "../../../../rules/masking.js";

export const PASSES = [
  ["{{repl", "}}"],
  ["repl{{", "}}"],
] as const;

export interface Pass {
  readonly source: Source;
  readonly delimiters: (typeof PASSES)[number];
}

/** What each pass reads, as far as that can be told without rendering. */
export function passesOver(source: Source): Pass[] {
  const later = maskTemplates(source, [/\{\{repl/]).map((masked) => ({ source: masked.source, delimiters: PASSES[1] }));
  return [{ source, delimiters: PASSES[0] }, ...later].filter((one) => one.source.text.includes(one.delimiters[0]));
}

const READS_ITEM = /^ConfigOption(?:Equals|NotEquals|Data|Filename)?$/;

/** The names of Config items that a template reads, but for those that it works out. */
export function itemsNamedIn(tree: TemplateTree): Name[] {
  const names: Name[] = [];
  const note = (operand: Operand | undefined): void => {
    if (operand?.kind !== "literal" || typeof operand.value !== "string") return;
    // The first pass may have written some of it.
    if (!spanText(fileSpan(operand.span)).includes("{{")) names.push({ name: operand.value, span: operand.span });
  };
  walkTemplate(tree, (node) => {
    if (node.kind !== "pipeline") return;
    for (const [at, { head, args }] of node.commands.entries()) {
      if (head.kind === "function" && READS_ITEM.test(head.name)) note(args[0] ?? node.commands[at - 1]?.head);
    }
  });
  return names;
}

export function itemsReadBy(text: Source, limits: Limits): Name[] {
  return passesOver(text).flatMap(({ source, delimiters }) => {
    return itemsNamedIn(checkTemplate(source, { delimiters, limits }).tree);
  });
}

/** A quick look for the name in a template's quotes. KOTS lets a template read an entry that is no item. */
export const mayReadItem = (templates: readonly Source[], name: string): boolean =>
  templates.some(({ text }) => [`"${name}"`, `"${name}\\"`, `\`${name}\``].some((quoted) => text.includes(quoted)));
