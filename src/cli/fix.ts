// What `lint --fix` and `--diff` do with the new texts: write them to their files, or print them.
import path from "node:path";
import { lintAndFix, type FixedFile } from "../authoring/lint/fix/fix.js";
import { lint, type LintResult } from "../authoring/lint/lint.js";
import type { LintOptions } from "../authoring/lint/lint-file.js";
import { attempt, KwhenError } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import { groupBy } from "../base/values/group-by.js";
import { withDocuments } from "../eval/documents.js";
import { escapeWorkflowCommands, printable } from "../report/terminal.js";
import { unifiedDiff } from "../report/unified-diff.js";
import { pipedBytes } from "../sources/node/inputs.js";
import { encodeLike, isUtf16, readAgain, realFile, rewriteFile } from "../sources/node/rewrite-file.js";
import { printBytes, printDiagnostic } from "./terminal.js";

export interface FixFlags {
  readonly fix?: boolean;
  readonly diff?: boolean;
}

export interface FixRun {
  readonly changed: readonly FixedFile[];
  readonly remaining: LintResult;
  /** A file could not be written. */
  readonly hasFailed?: boolean;
}

/** Standard output is for a diff, or for the text from standard input, so the report goes to standard error. */
export const takesOutput = (files: readonly string[], { fix, diff }: FixFlags): boolean =>
  !!diff || (!!fix && files.includes("-"));

export function checkFixUsage(files: readonly string[], flags: FixFlags & { readonly output: string }): void {
  if (!takesOutput(files, flags)) return;
  const printed = flags.diff ? "`--diff` prints the changes" : "`--fix` prints the fixed text of standard input";
  if (flags.output !== "text") {
    const hint = `leave it out; \`kwhen lint -o ${flags.output}\` alone reports the problems`;
    throw new KwhenError("usage", `${printed}, so it cannot have \`-o ${flags.output}\``, { hint });
  }
  if (!flags.diff && files.length > 1) {
    throw new KwhenError("usage", `${printed}, so it takes no other file`, { hint: "name libraries with `--library`" });
  }
}

/** From the current folder, or from the root for a file outside it. Neither `patch` nor git follows a link. */
function nameInDiff({ name }: Source): string {
  const file = realFile(name);
  const relative = path.relative(".", file);
  const parts = (relative.split(path.sep)[0] === ".." ? file : relative).split(path.sep);
  return parts.filter(Boolean).join("/");
}

/** Of the file's very bytes, each as one character. UTF-16 has no lines of bytes, so its diff is of its text. */
function diffOf(file: FixedFile, original: Buffer): string {
  const { source, text } = file;
  const asBytes = (bytes: Buffer): string => bytes.toString("latin1");
  const [before, after] = isUtf16(original)
    ? [Buffer.from(source.text), Buffer.from(text)]
    : [original, encodeLike(original, text)];
  return unifiedDiff(file, asBytes(Buffer.from(nameInDiff(source))), asBytes(before), asBytes(after));
}

function printDiff(diff: string): void {
  const bytes = Buffer.from(escapeWorkflowCommands(diff), "latin1");
  printBytes(process.stdout.isTTY ? Buffer.from(printable(bytes.toString())) : bytes);
}

/** Those that were written. One that cannot be does not stop the others. */
function writeFiles(changed: readonly FixedFile[]): FixedFile[] {
  return changed.filter(({ source, text }) => {
    const error = attempt(() => rewriteFile(source, text));
    if (error) printDiagnostic(error);
    return !error;
  });
}

export async function fixFiles(given: readonly Source[], options: LintOptions, { diff }: FixFlags): Promise<FixRun> {
  // A file and a link to it are one.
  const sources = [...groupBy(given, ({ name }) => realFile(name)).values()].map(([first]) => first!);
  const result = await withDocuments(options.documents, () => lintAndFix(sources, options));
  const { changed } = result;
  if (diff) {
    printDiff(changed.map((file) => diffOf(file, pipedBytes.get(file.source) ?? readAgain(file.source))).join(""));
    return result;
  }
  const piped = sources[0] && pipedBytes.get(sources[0]);
  if (piped) {
    printBytes(encodeLike(piped, changed[0]?.text ?? sources[0]!.text));
    return result;
  }
  const written = writeFiles(changed);
  if (written.length === changed.length) return result;
  const texts = new Map(written.map(({ source, text }) => [source, text]));
  const onDisk = sources.map((source) => ({ ...source, text: texts.get(source) ?? source.text }));
  const remaining = await withDocuments(options.documents, () => lint(onDisk, options));
  return { changed: written, remaining, hasFailed: true };
}
