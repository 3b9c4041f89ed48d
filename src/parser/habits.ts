// What people write out of habit from jq and from kubectl's JSONPath, with the language's spelling of it.
import type { Details } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import { asGuess, respell, type Hint } from "../base/diagnostics/suggest.js";
import { matchAt } from "../base/values/text.js";
import type { NodeOf } from "./ast.js";

/** A sticky pattern for what was written, the advice and, where that is known or can be guessed, what replaces the match. */
type Habit = readonly [pattern: RegExp, advice: string, replacement?: string, isGuess?: boolean];

/** The first that matches wins. */
const HABITS: readonly Habit[] = [
  [/(\.?)\[\]/y, "write `[*]` for every element", "$1[*]"],
  [/\/\//y, "write `??` for a default; a comment starts with `#`", "??", true],
  [/\{(\$?\.[\w.*[\]-]*)\}(?!\s*\{)/y, "a path needs no braces: write `$1`", "$1"],
  [/\{\s*\$?\.|range\s+\$?\./y, "a path needs no braces; go through a list with `[*]` or `map(...)`"],
  [/(?<=\[)\?/y, "write `| filter(.name == 'a')`, or put the whole path in `jsonpath($...)`"],
  [/@(?=\.)/y, "the element is `.`, so `@.name` is `.name`"],
  [/@base64d\b/y, "write `base64Decode`", "base64Decode"],
  [/(?<=\w)\\\./y, "put a key with dots in brackets, as in `.labels['a.b/c']`"],
  [/\.("[^"\\]*")/y, "put an unusual key in brackets: write `.[$1]`", ".[$1]"],
  [/(?<=[\w\]])\?(?=\s*(?:$|[.|)]))/y, "leave out the `?`: a path through something missing gives null", ""],
  [/\.\./y, "to search at any depth, write `jsonpath($..name)`"],
  [/(?<=\[-?\d{0,9}):/y, "write a slice as a JSONPath, as in `jsonpath($.items[1:3])`"],
  [/\|\s*not\b/y, "`not` goes before what it negates, as in `not (.a | exists)`"],
  [/as\s+\$/y, "name a value with `let name = value; ...`"],
  [/\$[A-Za-z_]\w*/y, "a name has no `$`, and a field of the input is `$.name`"],
  [/=>(?=\s*v?\d)/y, "write `>=`", ">="],
  [/=>/y, "write `>=`; in a call, the element is `.` and needs no name", ">=", true],
  [/=</y, "write `<=`", "<="],
  [/elif\b/y, "write `else if`", "else if"],
  [/end\b/y, "an `if` ends with its `else`, and has no `end`"],
];

/** For a syntax error at `start`: the habit that starts there, or that reaches there from the token before. */
export function habitAt(source: Source, start: number, previous = start): Details | undefined {
  for (const [pattern, advice, replacement, isGuess] of HABITS) {
    for (const at of [previous, start]) {
      const [written, part = ""] = matchAt(pattern, source.text, at) ?? [];
      if (!written || at + written.length <= start) continue;
      const filled = (text: string): string => text.replace("$1", () => part);
      const hint = replacement === undefined ? advice : respell(written, filled(replacement), filled(advice));
      return { span: { source, start: at, end: at + written.length }, hint: isGuess ? asGuess(hint) : hint };
    }
  }
  return undefined;
}

/** Those of jq's functions that only have another name here. */
const RENAMED: ReadonlyMap<string, string> = new Map([
  ["select", "filter"],
  ["sort_by", "sort"],
  ["test", "matches"],
  ["tostring", "text"],
  ["tonumber", "number"],
  ["ascii_downcase", "lower"],
  ["ascii_upcase", "upper"],
  ["to_entries", "entries"],
]);

const REWRITTEN: ReadonlyMap<string, string> = new Map([
  ["select", "write `filter` in place of `map(select(...))`, as in `.items | filter(.ready)`"],
  ["has", "write `.name | exists`, or `'name' in .`"],
  ["add", "write `sum` for numbers, `join` for texts, or `flatten` for lists"],
  ["min_by", "write `sort(...) | first`"],
  ["max_by", "write `sort(...) | last`"],
  ["group_by", "write `groupBy(...) | values`"],
]);

/** For a call of a function that does not exist. */
export function hintForJqFunction({ name, input }: NodeOf<"call">): Hint | undefined {
  const meant = RENAMED.get(name);
  // With nothing on its left, `select` is given one element, where `filter` takes the list.
  const isRenamed = meant && (input || !REWRITTEN.has(name));
  return isRenamed ? respell(name, meant, `jq's \`${name}\` is \`${meant}\` here`) : REWRITTEN.get(name);
}
