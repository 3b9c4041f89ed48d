// Finds secrets inside a longer text, such as a command line, a URL or a file of settings.
import { HIDDEN, namesCredential } from "./secrets.js";

/** Each matches a secret, after a first group that leads up to it and stays. */
const SECRET_FORMS = [
  // The password of a URL, which a port and a path are not.
  /(:\/\/[^\s:/@]{0,256}:)(?!\d{1,5}\/|\d{1,5}[,"])(?:[^\s/]{1,1024}|[^\s@]{1,256})(?=@)/g,
  // A token in the place of a URL's user.
  /(:\/\/)[\w-]{20,256}(?=@)/g,
  // The password of a MySQL address.
  /(\w:)[^\s:]{1,256}(?=@(?:tcp|unix)\()/g,
  /(\bBearer )[\w.~+/=-]{16,}/g,
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)[^]*?(?=-----END|$)/g,
];

const QUOTE = String.raw`\\?["']`;
/** What joins a name to its value. A colon with no quote before it and no space after it is a tag's or a port's. */
const JOINTS = [
  // The two fields of an environment variable.
  String.raw`(?:${QUOTE})?,?\s{0,80}(?:${QUOTE}|(?<=[\s,]))value(?:${QUOTE})?: ?`,
  String.raw`(?:${QUOTE})?[ \t]{0,40}(?:=>?|:(?=[ \t]))[ \t]{0,40}`,
  `${QUOTE}:`,
  // After a flag.
  " ",
];
const ASSIGNMENT = new RegExp(String.raw`(?<![\w.-])([\w.-]{1,100})(${JOINTS.join("|")})`, "g");
const IN_QUOTES = /(")(?:[^"\\\n]|\\.){1,65536}|(')[^'\n]+|(\\")[^"\n]+(?=\\")/y;
const REST_OF_LINE = /[^\r\n]+/y;
const WORD = /[^\s"']+/y;
const PARAMETER = /[^\s"',;&]+/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The end of a YAML block: the lines after `at` that are indented more than its key. */
function endOfBlock(text: string, at: number, indent: number): number {
  const line = new RegExp(String.raw`\r?\n(?:[ \t]{${indent + 1}}[^\r\n]*|(?=\r?\n))`, "y");
  while (matchAt(line, text, at)) at = line.lastIndex;
  return at;
}

/** Where the value of an assignment starts and ends, if it has one. */
function valueOf(text: string, assignment: RegExpExecArray): [start: number, end: number] | undefined {
  const { 0: whole, 1: name = "", 2: joint = "", index } = assignment;
  const start = index + whole.length;
  if (joint === " " && (!name.startsWith("-") || text[start] === "-")) return undefined;
  const quoted = matchAt(IN_QUOTES, text, start);
  if (quoted) return [start + (quoted[1] ?? quoted[2] ?? quoted[3])!.length, start + quoted[0].length];
  const before = text.slice(Math.max(0, index - 80), index);
  const indent = /(?:^|\n)([ \t]*(?:- |export )?)$/.exec(before)?.[1];
  const isSetting = joint.includes("\n") || (indent !== undefined && !name.startsWith("-"));
  const value = matchAt(isSetting ? REST_OF_LINE : /[?&;,]$/.test(before) ? PARAMETER : WORD, text, start)?.[0];
  if (!value || /^(?:true|false|null|""|''|\{)[\s,}]*$/.test(value)) return undefined;
  const end = start + value.length;
  return [start, /^[|>][+-]?$/.test(value) ? endOfBlock(text, end, indent?.length ?? 0) : end];
}

function hideAssignedValues(text: string): string {
  let result = "";
  let copied = 0;
  for (const assignment of text.matchAll(ASSIGNMENT)) {
    const value = assignment.index >= copied && namesCredential(assignment[1]!) && valueOf(text, assignment);
    if (!value) continue;
    result += text.slice(copied, value[0]) + HIDDEN;
    copied = value[1];
  }
  return result + text.slice(copied);
}

/**
 * Hides what is secret inside a longer text: the password of a URL, a private key, and the value in `--password=...` or
 * `token: ...`.
 */
export function hideSecretsInText(text: string): string {
  if (!/[:= ]/.test(text)) return text;
  return hideAssignedValues(SECRET_FORMS.reduce((hidden, form) => hidden.replaceAll(form, `$1${HIDDEN}`), text));
}
