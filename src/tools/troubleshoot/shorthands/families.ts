// The shapes that nearly all of Troubleshoot's conditions have.
import { Literal } from "../../../base/values/literal.js";
import { FALSE_SPELLINGS, TRUE_SPELLINGS } from "../../../dialects/go/numbers.js";
import type { Node } from "../../../parser/ast.js";
import type { Rules } from "../outcome-rules.js";
import type { NodeMaker, Piece } from "./nodes.js";
import { shorthand, type Pieces, type Shorthand } from "./shorthand.js";

export const EQUALITY = "===?|!==?|=";
export const OPERATOR = `[<>]=?|${EQUALITY}`;

/**
 * A word holds no space, no quote and no bracket, and does not start as a path or a comparison does. `null` is the
 * language's.
 */
export const WORD = String.raw`(?!null$)[^\s'"()[\]{}<>=!|.$][^\s'"()[\]{}<>=!|]*`;

export const isNegation = ({ text }: Piece): boolean => text.startsWith("!") || text === "<>";

/** The right side of a comparison. */
export interface Operand {
  /** For the docs. */
  readonly label: string;
  readonly pattern: string;
  /** Words have no order. */
  readonly isWord?: boolean;
  lower(piece: Piece, make: NodeMaker): Node | undefined;
}

function measured(label: string, pattern: string, reading: "number" | "duration"): Operand {
  return {
    label,
    pattern,
    lower: (piece, make) => (new Literal(piece.text)[reading] === undefined ? undefined : make.numeral(piece)),
  };
}

export const INTEGER = measured("n", String.raw`[+-]?\d+`, "number");
export const NUMBER = measured("number", String.raw`[+-]?[\d.]+`, "number");
export const QUANTITY = measured("quantity", String.raw`[+-]?[\d.][\w.+-]*`, "number");
export const RATIO = measured("ratio", String.raw`[\d.]+%?`, "number");
export const DURATION = measured("duration", String.raw`[\d.][\w.µμ]*`, "duration");

/** To Troubleshoot, quotes are part of the text, and in the language they are not. Either reading matches. */
export function equalsText(actual: Node, operator: Piece, value: Piece, make: NodeMaker): Node {
  const unquoted = /^(["'])(.*)\1$/.exec(value.text)?.[2];
  const spellings = unquoted === undefined ? [value.text] : unquoted === "" ? [""] : [value.text, unquoted];
  const isOne = make.or(...spellings.map((spelling) => make.compare(actual, "==", make.text(value, spelling))));
  return isNegation(operator) ? make.and(make.exists(actual), make.not(isOne)) : isOne;
}

/** An unquoted word, as text. `normalize` gives the spelling that the facts use. */
export function word(normalize = (text: string): string => text): Operand {
  return {
    label: "word",
    pattern: WORD,
    isWord: true,
    lower: (piece, make) => make.text(piece, normalize(piece.text)),
  };
}

/** Troubleshoot pads a short version with zeros and reads `x` as 0, where the language would take a whole series. */
export function padVersion(text: string): string {
  const [, core = "", suffix = ""] = /^v?([\dxX*.]*)(.*)$/s.exec(text)!;
  const numbers = core.split(".").map((part) => part.replace(/^[xX*]$/, "0"));
  return [...numbers, "0", "0"].slice(0, Math.max(3, numbers.length)).join(".") + suffix;
}

export const PADDED_VERSION: Operand = {
  label: "version",
  pattern: String.raw`v?\d+(?:\.(?:\d+|[xX*]))*(?:[-+][\w.+-]+)?`,
  lower: (piece, make) => make.numeral(piece, padVersion(piece.text)),
};

const GO_BOOLEAN = [...TRUE_SPELLINGS, ...FALSE_SPELLINGS].join("|");

export const BOOLEAN: Operand = {
  label: "boolean",
  pattern: GO_BOOLEAN,
  isWord: true,
  lower: ({ text }, make) => make.constant(TRUE_SPELLINGS.includes(text)),
};

export interface ComparisonShape {
  /** The words that may be on the left. Each stands for the declared name of that spelling, unless `lower` is given. */
  readonly subjects?: readonly string[];
  /** The one of them that is meant when nothing is on the left. */
  readonly implicit?: string;
  readonly operand: Operand;
  readonly ignoresCase?: boolean;
  readonly words?: Shorthand["words"];
  /** Builds the test, where it is more than the comparison of a name. `subject` is spelled as in `subjects`. */
  lower?(subject: Piece, operator: Piece, operand: Node, make: NodeMaker): Node;
}

/** `[name] OP literal` */
export function comparison({
  subjects = [],
  implicit,
  operand,
  ignoresCase,
  words,
  lower,
}: ComparisonShape): Shorthand {
  const left = subjects.length > 0 ? (implicit ? `[${subjects.join("|")}] ` : `${subjects.join("|")} `) : "";
  const operators = operand.isWord ? EQUALITY : OPERATOR;
  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
  const form = shorthand(
    `${left}${operand.isWord ? "==|!=" : "OP"} ${operand.label}`,
    String.raw`(?:(?<subject>[\w/]+)\s*)?(?<operator>${operators})\s*(?<value>${operand.pattern})`,
    ({ subject, operator, value }, make) => {
      const name = subject ? subjects.find((known) => fold(known) === fold(subject.text)) : implicit;
      const right = operand.lower(value!, make);
      if (name === undefined || !right) return undefined;
      const named = { text: name, span: subject?.span ?? make.span };
      return lower ? lower(named, operator!, right, make) : make.compare(make.name(named), operator!, right);
    },
  );
  return { ...form, openings: subjects, words };
}

/** `left OP literal`, where the left is a pattern of the analyzer's own, or nothing. Its groups go to `lower`. */
export function compared(
  form: string,
  left: string,
  operand: Operand,
  lower: (pieces: Pieces, make: NodeMaker) => Node | undefined,
): Shorthand {
  const pattern = String.raw`${left}\s*(?<operator>${OPERATOR})\s*(?<value>${operand.pattern})`;
  return shorthand(`${form} OP ${operand.label}`.trim(), pattern, (pieces, make) => {
    const [actual, wanted] = [lower(pieces, make), operand.lower(pieces.value!, make)];
    return actual && wanted && make.compare(actual, pieces.operator!, wanted);
  });
}

/** One bare word, which says that the name has that value. */
export function bareWord(name: string, operand = word()): Shorthand {
  return shorthand(operand.label, `(?<value>${operand.pattern})`, ({ value }, make) => {
    const right = operand.lower(value!, make);
    return right && make.compare(make.name(name), "==", right);
  });
}

/** `true` or `false`, which is compared with a fact. */
export function truthOf(name: string): Shorthand {
  return shorthand("true|false", `(?<value>${GO_BOOLEAN})`, ({ value }, make) =>
    TRUE_SPELLINGS.includes(value!.text) ? make.name(name) : make.not(make.name(name)),
  );
}

/** Boolean outcomes: without `when`, pass means true and the others false, so a bare outcome is no fallback. */
export function booleanOutcomes(name: string): Pick<Rules, "shorthand" | "implied"> {
  return { shorthand: truthOf(name), implied: { pass: name, warn: `not ${name}`, fail: `not ${name}` } };
}
