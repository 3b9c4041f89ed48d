// One address of RFC 5322, as Go's net/mail takes it.
import { parseAddress } from "../../../base/values/address.js";
import { Budget } from "../../../base/values/budget.js";
import { compilePattern } from "../../../base/values/pattern.js";

const SPACE = "[ \\t]*";
const ATOM = String.raw`[^\x00-\x20\x7f()<>\[\]:;@\\,".]+`;
const DOT_ATOM = String.raw`${ATOM}(?:\.${ATOM})*`;
const QUOTED_CHARACTER = String.raw`(?:[^\x00-\x08\x0a-\x1f\x7f"\\]|\\[^\x00-\x08\x0a-\x1f\x7f])`;
const ADDRESS = String.raw`${SPACE}(?:${DOT_ATOM}|"${QUOTED_CHARACTER}+")@${SPACE}(?:${DOT_ATOM}|\[[\da-fA-F:.]+\])`;
const COMMENTS = String.raw`${SPACE}(?:\((?:[^()\\]|\\.|\([^()]*\))*\)${SPACE})*`;
const WORD = String.raw`(?:${ATOM}|\.|"${QUOTED_CHARACTER}*")`;
const PHRASE = `${SPACE}(?:${WORD}${COMMENTS})+`;
const MAILBOX = `(?:${ADDRESS}|(?:${PHRASE})?${SPACE}<${ADDRESS}>)${COMMENTS}`;
const GROUP_OF_ONE = `${PHRASE}${SPACE}:${MAILBOX};${COMMENTS}`;

export function isEmail(text: string): boolean {
  const literal = /@\[([\da-f:.]+)\]/i.exec(text)?.[1];
  if (literal && !parseAddress(literal, "strict")) return false;
  // A backtracking engine would need exponential time for this grammar.
  return compilePattern(`^(?:${MAILBOX}|${GROUP_OF_ONE})$`).test(text, new Budget());
}
