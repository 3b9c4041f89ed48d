import { guarded } from "../base/diagnostics/error.js";
import { asRemoved, madeOf } from "../base/values/removed.js";
import type { NodeOf } from "../parser/ast.js";
import type { NodeCompiler, Scope } from "./code.js";
import type { Run } from "./frame.js";
import { toText } from "./functions/text.js";

/** Writing a time or an exact number takes about as long as this many steps. */
const WRITING_STEPS = 10;

/** Each value is written as `text` writes it, and null as `null`. */
export function compileInterpolation(compiler: NodeCompiler, node: NodeOf<"interpolation">, scope: Scope): Run {
  const values = node.values.map((value) => compiler.value(value, scope).run);
  const writers = node.values.map(({ span }) =>
    guarded(span, (value: unknown) => (value === null ? "null" : toText(value))),
  );
  return (current, frame) => {
    frame.charge(values.length * WRITING_STEPS);
    const found = values.map((run) => run(current, frame));
    const pieces = [
      node.texts[0]!,
      ...found.flatMap((value, index) => [writers[index]!(value), node.texts[index + 1]!]),
    ];
    frame.buildText(pieces.reduce((length, piece) => length + piece.length, 0));
    return madeOf(pieces.join(""), found.map((value) => asRemoved(value, frame)).find(Boolean));
  };
}
