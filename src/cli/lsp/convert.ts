// The service's answers in the protocol's words.
import * as lsp from "vscode-languageserver";
import * as service from "../../authoring/service/index.js";
import { printable, printableLine } from "../../report/terminal.js";
import { codeBlock, harmless } from "./markdown.js";
import type { Positions } from "./positions.js";
import { withHint } from "./questions.js";

const { CompletionItemKind, DiagnosticSeverity, SymbolKind } = lsp;

const markdown = (value: string): lsp.MarkupContent => ({ kind: "markdown", value });
const docOf = (doc: string | undefined): { documentation?: lsp.MarkupContent } =>
  doc ? { documentation: markdown(harmless(doc)) } : {};

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function toDiagnostic(problem: service.Problem, at: Positions): lsp.Diagnostic {
  const { severity, code } = problem;
  const message = printable(withHint(problem));
  return { range: at.range(problem), severity: SEVERITIES[severity], code, source: "kwhen", message };
}

export const toEdit = (edits: readonly service.Replacement[], at: Positions): lsp.WorkspaceEdit => ({
  changes: { [at.uri]: edits.map((edit) => at.edit(edit)) },
});

export function toQuickFix(problem: service.Problem, at: Positions): lsp.CodeAction[] {
  if (!problem.fix) return [];
  const { title, isClear, edits } = problem.fix;
  const diagnostics = [toDiagnostic(problem, at)];
  return [
    { title: printableLine(title), kind: "quickfix", diagnostics, isPreferred: isClear, edit: toEdit(edits, at) },
  ];
}

/** The lines from the first that differs to the last, so that an editor keeps its marks on the others. */
export function changedLines(before: string, after: string): service.Replacement[] {
  if (before === after) return [];
  const [old, changed] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  let [start, end, first] = [0, before.length, 0];
  while (old[first] === changed[first]) start += old[first++]!.length;
  while (Math.min(old.length, changed.length) > first && old.at(-1) === changed.at(-1)) {
    end -= old.pop()!.length;
    changed.pop();
  }
  return [{ start, end, text: changed.slice(first).join("") }];
}

const COMPLETION_KINDS = {
  field: CompletionItemKind.Field,
  function: CompletionItemKind.Function,
  name: CompletionItemKind.Variable,
  value: CompletionItemKind.Value,
  keyword: CompletionItemKind.Keyword,
  analyzer: CompletionItemKind.Class,
};

/** It closes a call, or starts the line under a key. An editor indents that as far as the key's own line. */
function snippetOf({ text, opens, start, end }: service.Completion, at: Positions): string | undefined {
  if (/^\w+\($/.test(text)) return `${text}$0)`;
  if (!opens || at.text.slice(end, service.endOfLine(at.text, end)).trim() !== "") return undefined;
  const [, dashes] = /^ *((?:- +)*)$/.exec(at.text.slice(at.text.lastIndexOf("\n", start - 1) + 1, start)) ?? [];
  if (dashes === undefined) return undefined;
  return `${text.replaceAll(/[\\$]/g, "\\$&")}\n${" ".repeat(dashes.length + 2)}${opens === "list" ? "- " : ""}$0`;
}

export function toCompletions(
  all: readonly service.Completion[],
  at: Positions,
  takesSnippets: boolean,
): lsp.CompletionItem[] {
  return all.map((completion, index) => {
    const { label, kind, detail, doc, text, start, end } = completion;
    // An editor matches all that is replaced, and that may start with a dot, a bracket or a quote.
    const lead = /^\W*/.exec(at.text.slice(start, end))![0];
    const snippet = takesSnippets ? snippetOf(completion, at) : undefined;
    return {
      label: printableLine(label),
      kind: COMPLETION_KINDS[kind],
      ...(detail && { detail: printableLine(detail) }),
      ...docOf(doc),
      sortText: String(index).padStart(3, "0"),
      filterText: label.startsWith(lead) ? label : lead + label,
      textEdit: at.edit({ start, end, text: snippet ?? text }),
      ...(snippet && { insertTextFormat: lsp.InsertTextFormat.Snippet }),
    };
  });
}

export function toHover(hover: service.Hover, at: Positions): lsp.Hover {
  const { heading, doc, values } = hover;
  const shown = values.length > 0 ? ["In the source:", codeBlock(values.join("\n"))] : [];
  const parts = [codeBlock(heading), ...shown, ...(doc ? [harmless(doc)] : [])];
  return { range: at.range(hover), contents: markdown(parts.join("\n\n")) };
}

export function toSignatureHelp({ label, doc, parameters, active }: service.SignatureHelp): lsp.SignatureHelp {
  const labels = parameters.map(({ start, end }): lsp.ParameterInformation => ({ label: [start, end] }));
  return { signatures: [{ label, ...docOf(doc), parameters: labels }], activeSignature: 0, activeParameter: active };
}

/** Editors give all hints one colour. */
const SIGNS: Readonly<Record<string, string>> = { pass: "✓", warn: "!", fail: "✗", error: "✗" };

export function toInlayHint({ offset, status, label, tooltip }: service.VerdictHint, at: Positions): lsp.InlayHint {
  return {
    position: at.position(offset),
    label: `${SIGNS[status] ?? "?"} ${printableLine(label)}`,
    paddingLeft: true,
    ...(tooltip && { tooltip: markdown(codeBlock(tooltip)) }),
  };
}

const SYMBOL_KINDS = {
  document: SymbolKind.Module,
  check: SymbolKind.Class,
  outcome: SymbolKind.EnumMember,
  function: SymbolKind.Function,
  variable: SymbolKind.Variable,
};

export function toSymbol(entry: service.OutlineEntry, at: Positions): lsp.DocumentSymbol {
  return {
    name: printableLine(entry.name),
    detail: printableLine(entry.detail),
    kind: SYMBOL_KINDS[entry.kind],
    range: at.range(entry),
    selectionRange: at.range(entry.selection),
    children: entry.children.map((child) => toSymbol(child, at)),
  };
}

export function toSemanticTokens(tokens: readonly service.ColoredToken[], at: Positions): lsp.SemanticTokens {
  const builder = new lsp.SemanticTokensBuilder();
  for (const { start, end, kind } of tokens) {
    const { line, character } = at.position(start);
    builder.push(line, character, end - start, service.TOKEN_KINDS.indexOf(kind), 0);
  }
  return { data: builder.build().data };
}
