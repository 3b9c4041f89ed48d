import type { Budget } from "../../../base/values/budget.js";
import { ELEMENT_STEPS, joinTexts, rewrite } from "../../../base/values/text.js";
import { fromBytes, toBytes, type Bytes } from "../../go/bytes.js";
import { onText, templateFunction, type TemplateFunction } from "./define.js";

const MARK = "...";
const NARROWEST = MARK.length + 1;
const NARROWEST_WITH_TWO_MARKS = 2 * MARK.length + 1;

const cutEnd = (bytes: Bytes, width: number): Bytes =>
  width < NARROWEST || bytes.length <= width ? bytes : bytes.slice(0, width - MARK.length) + MARK;

function cutBothEnds(bytes: Bytes, offset: number, width: number): Bytes {
  if (bytes.length <= width || (offset > 0 && width < NARROWEST_WITH_TWO_MARKS)) return bytes;
  const room = width - MARK.length;
  const start = Math.min(offset, bytes.length - room);
  return start <= NARROWEST ? cutEnd(bytes, width) : MARK + cutEnd(bytes.slice(start), room);
}

function wrap(text: string, wanted: number, separator: string, breaksWords: boolean, budget: Budget): string {
  budget.charge(text.length);
  const bytes = toBytes(text, budget);
  const width = Math.max(wanted, 1);
  const lines: Bytes[] = [];
  let start = 0;
  while (bytes.length - start > width) {
    if (bytes[start] === " ") {
      start++;
      continue;
    }
    budget.charge(ELEMENT_STEPS);
    const lastSpace = bytes.slice(start, start + width + 1).lastIndexOf(" ");
    const end = lastSpace >= 0 ? start + lastSpace : breaksWords ? start + width : bytes.indexOf(" ", start);
    if (end < 0) break;
    lines.push(bytes.slice(start, end));
    start = bytes[end] === " " ? end + 1 : end;
  }
  return joinTexts([...lines, bytes.slice(start)].map(fromBytes), separator || "\n", budget);
}

export const WRAPPING_FUNCTIONS: readonly TemplateFunction[] = [
  templateFunction(
    "abbrev",
    ["width:int", "text:string"],
    "Cuts to a width in bytes, ending in `...`.",
    (width, text, budget) => fromBytes(cutEnd(toBytes(text, budget), width)),
  ),
  templateFunction(
    "abbrevboth",
    ["offset:int", "width:int", "text:string"],
    "As `abbrev`, and cuts the front too if the offset is over 4.",
    (offset, width, text, budget) => fromBytes(cutBothEnds(toBytes(text, budget), offset, width)),
  ),
  onText("initials", "The first character of each word.", (text, budget) =>
    rewrite(text, /(?<=\P{White_Space})\P{White_Space}+|\p{White_Space}+/gu, budget, () => ""),
  ),
  templateFunction("wrap", ["width:int", "text:string"], "Breaks lines at spaces.", (width, text, budget) =>
    wrap(text, width, "\n", false, budget),
  ),
  templateFunction(
    "wrapWith",
    ["width:int", "separator:string", "text:string"],
    "As `wrap`, with another line break. Long words are broken too.",
    (width, separator, text, budget) => wrap(text, width, separator, true, budget),
  ),
];
