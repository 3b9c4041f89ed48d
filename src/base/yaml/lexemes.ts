// The `yaml` package's lexer, which takes any text and never fails.
import { CST, Lexer } from "yaml";
import { reserve, VALUE_BYTES } from "../diagnostics/heap.js";

export interface Lexeme {
  readonly text: string;
  readonly start: number;
  /** `marker` is a signal to the parser, which is not in the file. */
  readonly type: CST.TokenType | "marker" | null;
}

function* lexStrictly(source: string, start: number): Generator<Lexeme> {
  const { tokenType, DOCUMENT, FLOW_END, SCALAR } = CST;
  let isScalar = false;
  for (const text of new Lexer().lex(source.slice(start))) {
    reserve(VALUE_BYTES);
    const isMarker: boolean = !isScalar && (text === SCALAR || text === DOCUMENT || text === FLOW_END);
    yield { text, start, type: isScalar ? "scalar" : isMarker ? "marker" : tokenType(text) };
    isScalar = isMarker && text === SCALAR;
    if (!isMarker) start += text.length;
  }
}

function hasOpenQuote({ text, type }: Lexeme): boolean {
  if (type === "single-quoted-scalar") return !text.slice(1).replaceAll("''", "").endsWith("'");
  return type === "double-quoted-scalar" && !text.slice(1).replace(/\\[^]/g, "").endsWith('"');
}

const bracketStep = ({ type }: Lexeme): number =>
  type === "flow-map-start" || type === "flow-seq-start"
    ? 1
    : type === "flow-map-end" || type === "flow-seq-end"
      ? -1
      : 0;

/**
 * Go takes lines inside quotes and brackets however they are indented, and the package does not. A new lexer knows of
 * no indentation, so one takes over there. Returns the offset of the outermost quote or bracket that is never closed.
 */
export function lex(source: string, take?: (lexeme: Lexeme) => void): number | undefined {
  let lexemes = lexStrictly(source, 0);
  let [opened, depth] = [0, 0];
  for (let next; !(next = lexemes.next()).done;) {
    const lexeme = next.value;
    const step = hasOpenQuote(lexeme) ? 1 : bracketStep(lexeme);
    if (step > 0 && depth === 0 && lexeme.start > opened) {
      opened = lexeme.start;
      lexemes = lexStrictly(source, opened);
      // Its marker for the start of a document.
      lexemes.next();
    } else {
      depth = Math.max(0, depth + step);
      take?.(lexeme);
    }
  }
  return depth > 0 ? opened : undefined;
}

export interface Comment {
  /** From its `#` to the end of the line. */
  readonly text: string;
  readonly start: number;
}

/** A Secret's block may hold a spec, and that a kURL spec. */
const BLOCKS_IN_BLOCKS = 2;

/** The comments of a text that need not be valid YAML, and of the YAML that its blocks may hold. */
export function findComments(source: string, levels: number = BLOCKS_IN_BLOCKS): Comment[] {
  const comments: Comment[] = [];
  for (const lexeme of lexStrictly(source, 0)) {
    const { text, start, type } = lexeme;
    if (type === "comment") comments.push({ text, start });
    if (levels === 0 || !text.includes("#") || !(type === "scalar" || hasOpenQuote(lexeme))) continue;
    const skipped = type === "scalar" ? 0 : 1;
    for (const inner of findComments(text.slice(skipped), levels - 1)) {
      comments.push({ text: inner.text, start: start + skipped + inner.start });
    }
  }
  return comments;
}
