import { shorten } from "../base/diagnostics/wording.js";
import type { Previewer } from "../base/secrets/preview.js";
import { pointsAtSecret } from "../base/secrets/secret-places.js";
import { HIDDEN } from "../base/secrets/secrets.js";
import { plain } from "../base/values/literal.js";
import { print } from "../parser/print.js";
import type { Frame } from "./frame.js";
import type { TracedPart } from "./trace.js";

/** A part of an expression with its value, both as short text, and the parts that it was made from. */
export interface ExplainedPart {
  /** Absent for the element at which a loop was decided. */
  readonly expression?: string;
  /** Absent if evaluating it failed. */
  readonly value?: string;
  readonly parts: readonly ExplainedPart[];
}

const WIDEST_EXPRESSION = 160;
/** Each secret is looked for in turn, so a huge log is not searched to its end. */
const SEARCHED_TEXT = 2 ** 20;

const valuesIn = ({ value, parts }: TracedPart<unknown>): unknown[] => [value, ...parts.flatMap(valuesIn)];

/** What an explanation needs to know of the nodes of one language's tree. */
export interface NodeTraits<Of> {
  textOf(node: Of): string;
  isCall(node: Of): boolean;
}

export function explainTrace<Of>(
  root: TracedPart<Of>,
  previewer: Previewer,
  { textOf, isCall }: NodeTraits<Of>,
): readonly ExplainedPart[] {
  for (const value of valuesIn(root)) previewer.learn(value);
  const explain = ({ node, value: operand, parts }: TracedPart<Of>): { part: ExplainedPart; isSecret: boolean } => {
    const inner = parts.map(explain);
    const value = plain(operand);
    // What is made from a secret, by decoding or cutting it, is a secret too.
    const isMadeFromSecret =
      (typeof value !== "boolean" && value != null && inner.some(({ isSecret }) => isSecret)) ||
      (!!node && isCall(node) && typeof value === "string" && previewer.findsSecretIn(value.slice(0, SEARCHED_TEXT)));
    if (isMadeFromSecret) previewer.learn(value, true);
    const part = {
      ...(node && { expression: shorten(textOf(node), WIDEST_EXPRESSION) }),
      ...(operand !== undefined && { value: isMadeFromSecret ? HIDDEN : previewer.show(value) }),
      parts: inner.map((child) => child.part),
    };
    const isSecret = isMadeFromSecret || previewer.isSecret(value);
    if (isSecret) previewer.learnUse(value);
    return { part, isSecret };
  };
  return root.parts.map((part) => explain(part).part);
}

export function explainParts(root: TracedPart, previewer: Previewer, frame: Frame): readonly ExplainedPart[] {
  // Shared lists outlast an evaluation, and many are made of the same objects.
  for (const value of valuesIn(root)) {
    if (Array.isArray(value) && frame.isShared(value)) previewer.learnLasting(value, frame.documents ?? value);
  }
  return explainTrace(root, previewer, {
    textOf: (node) => (pointsAtSecret(node.span) ? HIDDEN : print(node)),
    isCall: ({ type }) => type === "call",
  });
}
