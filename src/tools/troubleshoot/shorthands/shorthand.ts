import { lookalikeError } from "../../../base/diagnostics/lookalikes.js";
import type { Source } from "../../../base/diagnostics/source.js";
import { lazy } from "../../../base/values/memo.js";
import type { Node } from "../../../parser/ast.js";
import { NodeMaker, type Piece } from "./nodes.js";

/** One of Troubleshoot's spellings for `when`. It lowers to the language's tree, with the spans of what was written. */
export interface Shorthand {
  /** For the docs: `count() OP n`. */
  readonly forms: readonly string[];
  /** For completion: what may stand before the operator. */
  readonly openings?: readonly string[] | undefined;
  /** For completion: the usual words after it, where the type of what they are compared with has none. */
  readonly words?: readonly string[] | undefined;
  /** `&&` and `||` are its own. Elsewhere they mean that the text is the full language. */
  readonly hasLogic?: boolean;
  /** Undefined unless the whole text is this shorthand. */
  lower(source: Source): Node | undefined;
}

/** For a hint. */
export const listForms = (forms: readonly string[]): string => forms.map((form) => `\`${form}\``).join(", ");

export type Pieces = Readonly<Record<string, Piece | undefined>>;

export function pieceOf(source: Source, start: number, end: number): Piece {
  return { text: source.text.slice(start, end), span: { source, start, end } };
}

/** The parts of a piece between separators, without the blanks around them. */
export function splitPiece({ text, span }: Piece, separator: string): Piece[] {
  let next = span.start;
  return text.split(separator).map((part) => {
    const start = next + part.length - part.trimStart().length;
    next += part.length + separator.length;
    return pieceOf(span.source, start, start + part.trim().length);
  });
}

/** Troubleshoot's conditions are short. The bound keeps the patterns below from doing much work on anything else. */
const LONGEST_SHORTHAND = 2000;

/** The named groups of a pattern that matches a whole piece. */
export function matcher(pattern: string, flags = ""): (piece: Piece) => Pieces | undefined {
  const expression = lazy(() => new RegExp(`^(?:${pattern})$`, `d${flags}`));
  return ({ text, span: { source, start: offset } }) => {
    const match = text.length <= LONGEST_SHORTHAND ? expression().exec(text) : null;
    const groups = Object.entries(match?.indices?.groups ?? {}).filter(([, range]) => range);
    const pieces = groups.map(([name, [start, end]]) => [name, pieceOf(source, offset + start, offset + end)]);
    return match ? Object.fromEntries(pieces) : undefined;
  };
}

export function trimmed(source: Source): Piece {
  const { text } = source;
  const start = text.length - text.trimStart().length;
  return pieceOf(source, start, start + text.trim().length);
}

/** A shorthand that one pattern describes. `lower` gets its named groups, and may still turn the text down. */
export function shorthand(
  form: string,
  pattern: string,
  lower: (pieces: Pieces, make: NodeMaker) => Node | undefined,
  flags?: string,
): Shorthand {
  const match = matcher(pattern, flags);
  return {
    forms: [form],
    lower(source) {
      const whole = trimmed(source);
      const pieces = match(whole);
      return pieces && lower(pieces, new NodeMaker(whole.span));
    },
  };
}

/** The first of several that fits. */
export function either(...options: Shorthand[]): Shorthand {
  return {
    forms: options.flatMap(({ forms }) => forms),
    openings: options.flatMap(({ openings = [] }) => openings),
    words: options.flatMap(({ words = [] }) => words),
    hasLogic: options.some(({ hasLogic }) => hasLogic),
    lower: (source) => options.reduce<Node | undefined>((tree, option) => tree ?? option.lower(source), undefined),
  };
}

/** A shorthand must not swallow the language. */
export function lowerShorthand(candidate: Shorthand | undefined, source: Source): Node | undefined {
  const isLanguage = /(?:^|[\s()])(?:and|or|not)(?:[\s(]|$)/.test(source.text);
  return isLanguage || (!candidate?.hasLogic && /&&|\|\|/.test(source.text)) ? undefined : candidate?.lower(source);
}

/** As `lowerShorthand`, for what a person typed. A lookalike outside quotes would make a word that never matches. */
export function lowerWritten(candidate: Shorthand | undefined, source: Source): Node | undefined {
  const tree = lowerShorthand(candidate, source);
  if (!tree) return undefined;
  for (const { 1: character, index } of source.text.matchAll(/'[^']*'|"[^"]*"|([^\0-\x7f])/g)) {
    const error = character && lookalikeError(source, index);
    if (error) throw error;
  }
  return tree;
}
