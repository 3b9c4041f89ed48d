// Finds the value that follows a credential's name in a text.
import { matchAt } from "../values/text.js";
import { namesCredential } from "./secrets.js";

export type Stretch = [start: number, end: number];
export type Finder = (text: string) => Stretch[];

/** The first group of `lead` is a name. A name inside a value is passed over, so that no text is searched twice. */
function afterName(lead: RegExp, valueOf: (text: string, match: RegExpExecArray) => Stretch | undefined): Finder {
  return (text) => {
    const found: Stretch[] = [];
    for (const match of text.matchAll(lead)) {
      const value = match.index >= (found.at(-1)?.[1] ?? 0) && namesCredential(match[1]!) && valueOf(text, match);
      if (value) found.push(value);
    }
    return found;
  };
}

const CONTENT = /<!\[CDATA\[[^]*?(?:\]\]>|$)|[^<\s][^<]*(?=<\/)/y;

export const findElements: Finder = afterName(/<([\w:.-]{1,100})(?:\s[^<>]{0,200})?(?<!\/)>\s*/g, (text, tag) => {
  const content = matchAt(CONTENT, text, tag.index + tag[0].length);
  return content ? [content.index, content.index + content[0].trimEnd().length] : undefined;
});

const QUOTE = String.raw`\\?["']`;
/** What joins a name to its value. A colon with no quote before it and no space after it is a tag's or a port's. */
const JOINTS = [
  // The two fields of an environment variable, or the two attributes or elements of a property in XML.
  String.raw`(?:${QUOTE})?,?\s{0,80}(?:${QUOTE}|(?<=[\s,]))value(?:${QUOTE})?(?:: ?|=)`,
  String.raw`</name>\s{0,80}<value>`,
  // A comparison, where only a text in quotes is a value.
  ` [=!]= (?=${QUOTE})`,
  String.raw`(?! == )(?:${QUOTE})?[ \t]{0,40}(?:=>?|:(?=\s))[ \t]{0,40}`,
  `${QUOTE}:`,
  // After a flag.
  " ",
];
const ASSIGNMENT = new RegExp(String.raw`(?<![\w.-])([\w.-]{1,100})(${JOINTS.join("|")})`, "g");
const IN_QUOTES = /(")(?:[^"\\\n]|\\.){1,65536}|(')[^'\n]+|(\\")[^"\n]+(?=\\")/y;
const IN_BRACKETS = /\[(?:"(?:[^"\\\n]|\\.){0,65536}"?|'[^'\n]*'?|\\.|[^\]]){0,65536}\]?/y;
/** The maps of a list have names of their own. */
const NO_PLAIN_LIST = /\[\s{0,80}[\]{]/y;
const REST_OF_LINE = /[^\r\n]+/y;
const WORD = /[^\s"']+/y;
const PARAMETER = /[^\s"',;&]+/y;
const UP_TO_TAG = /[^<]+/y;
/** A line that is no key, no comment and no mere punctuation. */
const NEXT_LINE = /(\r?\n[ \t]*)(?!(?:- )?[^\s:]{1,200}:(?:\s|$)|---|[\s#{}\]])[^\r\n]+/y;

/** The end of a YAML block: the lines after `at` that are indented more than its key, or are items right below it. */
function endOfBlock(text: string, at: number, indent: number): number {
  const line = new RegExp(String.raw`\r?\n(?:[ \t]{${indent}}(?:[ \t]|- )[^\r\n]*|(?=\r?\n))`, "y");
  while (matchAt(line, text, at)) at = line.lastIndex;
  return at;
}

function valueBelow(text: string, at: number, joint: string, indent: number): Stretch | undefined {
  const [line, margin = ""] = matchAt(NEXT_LINE, text, at) ?? [];
  // `A=` sets nothing, unless an indented line goes on from it.
  if (!line || (!joint.includes(":") && margin.endsWith("\n"))) return undefined;
  return [at + margin.length, endOfBlock(text, at + line.length, indent)];
}

function assignedValue(text: string, assignment: RegExpExecArray): Stretch | undefined {
  const { 0: whole, 1: name = "", 2: joint = "", index } = assignment;
  const start = index + whole.length;
  if (joint === " " && (!name.startsWith("-") || text.startsWith("--", start))) return undefined;
  const quoted = matchAt(IN_QUOTES, text, start);
  if (quoted) return [start + (quoted[1] ?? quoted[2] ?? quoted[3])!.length, start + quoted[0].length];
  if (matchAt(NO_PLAIN_LIST, text, start)) return undefined;
  const before = text.slice(Math.max(0, index - 80), index);
  const indent = /(?:^|\n)([ \t]*(?:- |export )?)$/.exec(before)?.[1];
  const isSetting = joint.includes("\n") || (indent !== undefined && !name.startsWith("-"));
  const inLine = isSetting ? REST_OF_LINE : /[?&;,]$/.test(before) ? PARAMETER : WORD;
  const value = matchAt(joint.startsWith("<") ? UP_TO_TAG : inLine, text, start)?.[0];
  const column = indent?.length ?? before.length - before.lastIndexOf("\n") - 1;
  if (!value) return valueBelow(text, start, joint, column);
  if (/^(?:true|false|null|""|''|\{)[\s,}]*$/.test(value)) return undefined;
  const end = start + Math.max(value.length, matchAt(IN_BRACKETS, text, start)?.[0].length ?? 0);
  return [start, /^[|>][+-]?$/.test(value) ? endOfBlock(text, end, indent?.length ?? 0) : end];
}

export const findAssignments: Finder = afterName(ASSIGNMENT, assignedValue);

/** The rest of `lead` is a lookahead, whose group is the value. */
const valueAhead = (_: string, { index, 0: lead, 2: value = "" }: RegExpExecArray): Stretch => [
  index + lead.length,
  index + lead.length + value.length,
];

/** `${DB_PASSWORD:-x}`, and the two arguments of `define("DB_PASSWORD", "x")`. */
export const findDefaults: Finder = afterName(
  /(?:\$\{|\(["'])([\w.-]{1,100})(?::[-=]|:(?![-=])|["'], ?["'])(?=([^\s"'$?}][^\n"'}]{0,256})["'}])/g,
  valueAhead,
);

/** A line of just a name and a value. A plain word starts many a sentence, so the name must be a compound, but for a few. */
export const findDirectives: Finder = afterName(
  /^[ \t]{0,40}(?:ENV )?(?!\w*(?:proxy|gi|grpc)_pass\b)([A-Za-z]{1,40}[_.-][\w.-]{1,60}|password|[a-z]{4}pw)[ \t]{1,40}(?!(?:on|off|yes|no|true|false)\b)(?=([^\s=:{|>][^\s;]*);?[ \t]*$)/gm,
  (text, match) => (text.includes("\n") ? valueAhead(text, match) : undefined),
);
