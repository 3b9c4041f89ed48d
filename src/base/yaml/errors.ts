import { YAMLException } from "js-yaml";
import { KwhenError, pointAt } from "../diagnostics/error.js";
import { replacing } from "../diagnostics/fix.js";
import { limitError, overflowAsLimit, type Limits } from "../diagnostics/limits.js";
import { startOf, type Source } from "../diagnostics/source.js";
import type { Hint } from "../diagnostics/suggest.js";
import { skip } from "../values/text.js";
import { PASTED_FOR_SYNTAX, TAB_AS_INDENTATION, type Spelling } from "./spellings.js";

function hintFor(line: string, reason: string, text: string): string {
  if (/:\s+"(?:[^"\\]|\\.)*"\s*[^\s,}\]#]/.test(line)) {
    return "a double quote inside double quotes ends the text: put single quotes around the whole value";
  }
  if (reason.includes("escape") && /: +"[^"\\]*\\\(/.test(line)) {
    return `keep the double quotes, and put single ones around them: '"\\(.name) is down"'`;
  }
  if (reason.includes("escape")) return "a backslash inside double quotes starts an escape: use single quotes";
  if (/^\s*```/.test(text)) return "take away the lines of backticks around the YAML";
  if (/^[ \t]*\/[/*]/m.test(text)) return "JSON has no comments, and YAML's start with `#`";
  if (line.includes("{{")) return "this looks like a template: render it first, or put quotes around the value";
  if (/:\s+[>|!*&@%]\S* +\S|:\s+[^\s"'{[].*: /.test(line)) return "put quotes around the value";
  if (/^\s*[{[]/.test(text)) return "look for a missing bracket, quote or comma, or a file that was cut off";
  return "check the indentation and the quotes, on this line and the one before it";
}

/** A field on one line whose value is a comparison without quotes, or has double quotes inside double quotes. */
const MISQUOTED =
  /^( *(?:- +)*[\w.-]+: +)(?:(>=? *[\w.][\w .<>=!|&%+-]*?)|"([^'"\\#]*(?:"[^'"\\#]*"[^'"\\#]*)+)")(?: +#.*)?\s*$/;

function withQuotes(hint: string, source: Source, start: number, line: string): Hint {
  const [, key, bare, quoted] = MISQUOTED.exec(line) ?? [];
  if (!key) return hint;
  const span = { source, start: start + key.length, end: start + key.length + (bare ?? `"${quoted}"`).length };
  return replacing(hint, span, bare ? `"${bare}"` : `'${quoted}'`);
}

const lineStart = (text: string, at: number): number => (at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0);

/** The error for a character that cannot be seen for what it is, on the lines from one offset to another. */
function findUnseen(
  { pattern, error }: Spelling,
  source: Source,
  parsed: string,
  from: number,
  to: number,
): KwhenError | undefined {
  const start = lineStart(parsed, from);
  const found = parsed.slice(start, skip(/.*\n?/y, parsed, to)).search(new RegExp(pattern, "m"));
  return found < 0 ? undefined : error(source, start + found);
}

/** The library quotes an alias or a tag, which is what a password that starts with `*` or `!` is taken for. */
const QUOTED_TEXT = /(?<=alias|handle|for) ".*"|(?<=malformed|characters): .*| !<.*>/s;

/** The library's exception for `parsed`, as an error that says where and what to do. It never quotes the text. */
export function yamlError(error: unknown, source: Source, limits: Limits, parsed: string): unknown {
  const { text } = source;
  const start = startOf(source);
  if (!(error instanceof YAMLException)) return pointAt(overflowAsLimit(error, limits), start);
  if (text.includes("\0")) {
    const hint = "save it as UTF-8, or as UTF-16 with a byte order mark";
    return new KwhenError("yaml", `${source.name} is not text: it holds zero bytes`, { hint });
  }
  const at = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
  const span = { source, start: at, end: at };
  if (error.reason.includes("maxDepth"))
    return limitError(limits, "documentDepth", "the YAML is nested too deep", span);
  if (error.reason.includes("MergeKeys"))
    return limitError(limits, "aliasNodes", "the YAML merges too many keys", span);
  // The library may notice only on the next line that is not blank. JSON may have tabs.
  const lineBefore = parsed.slice(0, lineStart(parsed, at)).trimEnd().length;
  const unseen =
    findUnseen(PASTED_FOR_SYNTAX, source, parsed, lineBefore, at) ??
    (/^\s*[{[]/.test(text) ? undefined : findUnseen(TAB_AS_INDENTATION, source, parsed, at, at));
  if (unseen) return unseen;
  const from = Math.max(lineStart(text, at), at - 500);
  const line = text.slice(from, at + 500).split("\n", 1)[0]!;
  const hint = hintFor(line, error.reason, text);
  const isWholeLine = line.length < 500;
  return new KwhenError("yaml", `not valid YAML or JSON: ${error.reason.replace(QUOTED_TEXT, "")}`, {
    span,
    hint: isWholeLine ? withQuotes(hint, source, from, line) : hint,
  });
}
