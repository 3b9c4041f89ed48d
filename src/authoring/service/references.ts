// Definition, references and rename, over all the files of a workspace.
import { isError, KwhenError } from "../../base/diagnostics/error.js";
import { fixOf } from "../../base/diagnostics/fix.js";
import { fileAndLine, fileSpan, type Edit, type Source, type Span } from "../../base/diagnostics/source.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isName } from "../../parser/parse.js";
import { Draft } from "../lint/fix/draft.js";
import { isClassVariable, isLocal, occurrencesIn, type Occurrence } from "./occurrences.js";
import { openFile, type OpenFile } from "./open-file.js";
import { holds, rangeOf, type Range } from "./range.js";
import { othersOf } from "./workspace.js";

const occurrenceAt = (file: OpenFile, offset: number): Occurrence | undefined =>
  occurrencesIn(file).find(({ span }) => holds(rangeOf(span), offset));

/** The open file first, and then the others that may have one of the names. Base64 may hide any. */
function filesWith({ source, workspace }: OpenFile, ...names: string[]): Source[] {
  const mayHave = ({ text }: Source): boolean =>
    names.some((name) => text.includes(name)) || (text.includes("troubleshoot.") && /\bdata"?:/.test(text));
  return [source, ...othersOf(workspace, source).filter(mayHave)];
}

/** Each sees the others as they are given here, and not as the workspace has them. */
function openAll(sources: readonly Source[], { workspace }: OpenFile): OpenFile[] {
  const rest = workspace.files?.filter(({ name }) => !sources.some((source) => source.name === name)) ?? [];
  return sources.map((source) => openFile(source, { ...workspace, files: [...sources, ...rest] }));
}

function sameAs(found: Occurrence, file: OpenFile): Occurrence[] {
  const files = isLocal(found) ? [file] : openAll(filesWith(file, found.name), file);
  return files.flatMap(occurrencesIn).filter(({ symbol }) => symbol === found.symbol);
}

/** A place in some file. */
export interface Reference extends Span {
  readonly isDefinition: boolean;
}

export function referencesAt(file: OpenFile, offset: number): Reference[] {
  const found = occurrenceAt(file, offset);
  return (found ? sameAs(found, file) : []).map(({ span, isDefinition }) => ({ ...fileSpan(span), isDefinition }));
}

export const definitionsAt = (file: OpenFile, offset: number): Reference[] =>
  referencesAt(file, offset).filter(({ isDefinition }) => isDefinition);

/** Undefined unless a name that can be changed is there. */
export function renameableAt(file: OpenFile, offset: number): (Range & { readonly name: string }) | undefined {
  const found = occurrenceAt(file, offset);
  return found && definitionsAt(file, offset).length > 0 ? { ...rangeOf(found.span)!, name: found.name } : undefined;
}

/** Which occurrences mean the same, whatever they are called, and how many errors there are. */
function meaningOf(files: readonly OpenFile[]): { sameness: string; errors: number } {
  const symbols = files.flatMap(occurrencesIn).map(({ symbol }) => symbol);
  const firsts = new Map(symbols.map((symbol, index) => [symbol, index] as const).toReversed());
  const errors = files.flatMap(({ rules }) => rules.diagnostics()).filter(isError).length;
  return { sameness: symbols.map((symbol) => firsts.get(symbol)).join(), errors };
}

/** The edits, in any file. It throws a `KwhenError` rather than change what a rule means. */
export function renameAt(file: OpenFile, offset: number, name: string): Edit[] {
  const refuse = (message: string, hint?: string): never => {
    throw new KwhenError("usage", message, { hint });
  };
  const found = occurrenceAt(file, offset);
  const occurrences = found ? sameAs(found, file) : [];
  if (!found || !occurrences.some(({ isDefinition }) => isDefinition))
    return refuse("there is no name here that the workspace defines");
  if (!isName(name)) {
    const hint = "use letters, digits and `_`, and no keyword";
    // Cluster API takes a hyphen in a variable's name, which a rule can then write only as text.
    if (!isClassVariable(found) || !/^\w[\w-]*$/.test(name)) refuse(`${quote(name)} cannot be a name`, hint);
    const inCode = occurrences.find(({ isCode }) => isCode);
    if (inCode) refuse(`${quote(name)} cannot be written in the rule at ${fileAndLine(inCode.span)}`, hint);
  }
  const edits = occurrences.flatMap(({ span }) => {
    const fix = rangeOf(span) && fixOf("", [{ span, text: name }]);
    return (
      fix?.edits ??
      refuse(`it is also used at ${fileAndLine(span)}, where it cannot be changed`, "change it there by hand")
    );
  });
  const before = filesWith(file, found.name, name);
  const after = before.map(
    (source) => new Draft(source).edited(edits.filter(({ span }) => span.source.name === source.name)).source,
  );
  const [old, changed] = [before, after].map((sources) => meaningOf(openAll(sources, file)));
  if (changed!.sameness !== old!.sameness || changed!.errors > old!.errors)
    refuse(`\`${name}\` already means something else there`, "choose another name");
  return edits;
}
