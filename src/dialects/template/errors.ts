import { KwhenError } from "../../base/diagnostics/error.js";
import type { Span } from "../../base/diagnostics/source.js";
import { didYouMean, type Hint } from "../../base/diagnostics/suggest.js";
import { shorten, type Message } from "../../base/diagnostics/wording.js";
import type { Name } from "./syntax/tree.js";

/** What it costs to make an error and to go on after it. */
export const FAILURE_STEPS = 1000;

export function syntaxError(message: string, span: Span, hint?: Hint): KwhenError {
  return new KwhenError("syntax", message, { span, hint });
}

/** What Go reports while it renders. Without a span, the call that it passes through adds one. */
export function renderError(message: Message, hint?: Hint, span?: Span): KwhenError {
  return new KwhenError("template", message, { span, hint });
}

export function undeclaredVariable({ name, span }: Name, declared: readonly string[]): KwhenError {
  const hint = didYouMean(name, declared) ?? "declare it with `:=`; it lasts until the `end` of its block";
  return syntaxError(`the variable \`${shorten(name)}\` is not declared here`, span, hint);
}

/** An argument that `converter` would make acceptable. The call words the hint, as only it knows what was written. */
export class ConversionError extends KwhenError {
  readonly argument: number;
  readonly converter: string;

  constructor(message: string, argument: number, converter: string) {
    super("template", message);
    this.argument = argument;
    this.converter = converter;
  }
}
