// The language service: plain functions with no I/O and no protocol, for the language server, the REPL and the playground.
export { completionsAt, fixedText, openFile, signatureAt } from "./all-tools.js";
export { colorsOf, TOKEN_KINDS, type ColoredToken, type TokenKind } from "./colors.js";
export { MOST_COMPLETIONS, type Completion } from "./complete.js";
export { diagnosticsOf, problemsOf, type Problem, type Replacement } from "./diagnostics.js";
export { hoverAt, type Hover } from "./hover.js";
export type { OpenFile } from "./open-file.js";
export { endOfLine, type Range } from "./range.js";
export { outlineOf, type OutlineEntry } from "./outline.js";
export { definitionsAt, referencesAt, renameableAt, renameAt, type Reference } from "./references.js";
export type { SignatureHelp } from "./signature.js";
export { verdictsOf, type VerdictHint } from "./verdicts.js";
export { isReadByOthers, mayMatter, sourceNamedIn, type Workspace } from "./workspace.js";
