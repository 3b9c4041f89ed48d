// The changes of a fixed file, as `patch -p1` and `git apply` take them.
import type { FixedFile } from "../authoring/lint/fix/fix.js";
import { locate } from "../base/diagnostics/source.js";

const CONTEXT_LINES = 3;

interface Row {
  readonly sign: " " | "-" | "+";
  readonly line: string;
  /** How many lines of the old text, and of the new, come before it. */
  readonly old: number;
  readonly now: number;
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** For each new line, the index of the old one that it starts in. Comparing texts would pair up lines that only repeat. */
function oldIndexes({ text, origin }: FixedFile): number[] {
  let end = 0;
  return linesOf(text).map(({ length }) => {
    const start = (end += length) - length;
    return locate(origin(start, start)).line - 1;
  });
}

function rowsOf(before: readonly string[], after: readonly string[], indexes: readonly number[]): Row[] {
  const rows: Row[] = [];
  let [old, now] = [0, 0];
  const changeUpTo = (oldEnd: number, nowEnd: number): void => {
    while (old < oldEnd) rows.push({ sign: "-", line: before[old]!, old: old++, now });
    while (now < nowEnd) rows.push({ sign: "+", line: after[now]!, old, now: now++ });
  };
  for (const [index, from] of indexes.entries()) {
    if (from < old || before[from] !== after[index]) continue;
    changeUpTo(from, index);
    rows.push({ sign: " ", line: after[index]!, old: old++, now: now++ });
  }
  changeUpTo(before.length, after.length);
  return rows;
}

function hunksOf(rows: readonly Row[]): Row[][] {
  const ranges: [start: number, end: number][] = [];
  for (const [index, { sign }] of rows.entries()) {
    if (sign === " ") continue;
    const [start, end] = [Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1];
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = end;
    else ranges.push([start, end]);
  }
  return ranges.map((range) => rows.slice(...range));
}

function formatHunk(rows: readonly Row[]): string {
  const without = (other: string): number => rows.filter(({ sign }) => sign !== other).length;
  const lines = rows.map(
    ({ sign, line }) => sign + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`),
  );
  return `@@ -${rows[0]!.old + 1},${without("+")} +${rows[0]!.now + 1},${without("-")} @@\n${lines.join("")}`;
}

/** A tab ends a name that has spaces. */
function formatName(name: string): string {
  return /["\\\0-\x1f]/.test(name) ? JSON.stringify(name) : name.includes(" ") ? `${name}\t` : name;
}

/** `before` and `after` are the file's texts as they are to be shown, which may be as its bytes. */
export function unifiedDiff(file: FixedFile, name: string, before: string, after: string): string {
  const hunks = hunksOf(rowsOf(linesOf(before), linesOf(after), oldIndexes(file)));
  return `--- ${formatName(`a/${name}`)}\n+++ ${formatName(`b/${name}`)}\n${hunks.map(formatHunk).join("")}`;
}
