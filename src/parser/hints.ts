import type { Details } from "../base/diagnostics/error.js";
import type { Source } from "../base/diagnostics/source.js";
import { respell, type Hint } from "../base/diagnostics/suggest.js";
import { Literal } from "../base/values/literal.js";
import { habitAt } from "./habits.js";

/** What to do about a character that starts no token. */
export function hintForStray(source: Source, start: number): Details {
  return habitAt(source, start) ?? { hint: hintForCharacter(source.text[start]!) };
}

function hintForCharacter(character: string): string {
  if (character === "&") return "write `and`, or `&&`";
  if (character === "?") return "write `if a then b else c` to choose, or `??` for a default";
  if (character === "`") return "text goes in straight quotes: ' or \"";
  if ("^~".includes(character)) return "a range follows the version that it tests, as in `kubernetes ^1.23`";
  return "put text in quotes, and an unusual key in brackets, as in `.labels['a/b']`";
}

/** What to do about a token that the grammar does not allow after the previous one. An empty one is the end. */
export function hintForToken(token: string, previous: string, expression: string): Hint {
  const lower = token.toLowerCase();
  if (!token && !previous) return "write an expression, such as `.spec.replicas > 1`";
  if (expression.includes("{{")) return "`{{ }}` is a Go template, not part of an expression";
  if (token === "if" || token === "let") return `put parentheses around the \`${token}\``;
  if (/^(?:AND|OR|NOT|IN)$/i.test(token) && token !== lower) return respell(token, lower, `write \`${lower}\``);
  if (previous === "." && /^\w/.test(token)) return "a field touches its dot, as in `.name`; an index is `[0]`";
  if (!token) return "the expression is not complete: look for a missing value, bracket or parenthesis";
  if (/^[)\]},]$/.test(token)) return "look for a missing value, or a bracket that has no partner";
  return "look for a missing operator, comma or pipe; text goes in quotes";
}

export function hintForNumeral(spelling: string): string {
  const [, amount, prefix = ""] = /^([\d.]+)([kmgtpe])i?b?$/i.exec(spelling) ?? [];
  if (amount && new Literal(amount).number !== undefined) {
    const decimal = prefix.toUpperCase().replace("K", "k");
    return `write \`${amount}${prefix.toUpperCase()}i\` for powers of 1024, or \`${amount}${decimal}\` for powers of 1000`;
  }
  return "write it like `1.5`, `500m`, `8Gi`, `80%`, `30s`, `7d` or `v1.29`, or put it in quotes if it is text";
}
