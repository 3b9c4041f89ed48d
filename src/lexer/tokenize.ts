import { createToken, Lexer, type IToken, type TokenType } from "chevrotain";
import { stopAtFirst, type OnError } from "../base/diagnostics/collect.js";
import { KwhenError, type Details } from "../base/diagnostics/error.js";
import { lookalikeError } from "../base/diagnostics/lookalikes.js";
import type { Source } from "../base/diagnostics/source.js";
import { lazy } from "../base/values/memo.js";
import { matchAt } from "../base/values/text.js";

export function symbol(text: string, ...categories: TokenType[]): TokenType {
  return createToken({ name: text, label: text, pattern: text, categories });
}

/** A character that starts no other token. A quote that is never closed takes the rest of the text with it. */
export const Stray = createToken({ name: "Stray", pattern: /['"][^]*|[^]/ });

/** The hint for a character that starts no token, and the span that it is about if that is a longer one. */
type HintFor = (source: Source, start: number) => Details;

export function strayError(source: Source, { startOffset: start }: IToken, hintFor: HintFor): KwhenError {
  const character = String.fromCodePoint(source.text.codePointAt(start)!);
  const span = { source, start, end: start + character.length };
  if (`'"`.includes(character)) {
    return new KwhenError("syntax", "this text has no closing quote", { span, hint: `end it with ${character}` });
  }
  const message = `\`${character}\` has no meaning here`;
  return lookalikeError(source, start) ?? new KwhenError("syntax", message, { span, ...hintFor(source, start) });
}

/** The token's text if it starts at `at`. A function may look at the tokens before it. */
export type Find = (text: string, at: number, before: IToken[]) => string | undefined;

/** A token that is found by a function. */
export const contextual = (name: string, find: Find): TokenType => createToken({ name, pattern: find as never });

function finderOf({ PATTERN: pattern, LONGER_ALT: longer }: TokenType): Find {
  if (typeof pattern === "function") return pattern as unknown as Find;
  if (pattern instanceof RegExp) {
    const sticky = new RegExp(pattern, `${pattern.flags}y`);
    return (text, at) => matchAt(sticky, text, at)?.[0];
  }
  const word = pattern as string;
  const findLonger = longer && finderOf(longer as TokenType);
  return (text, at, before) =>
    text.startsWith(word, at) && (findLonger?.(text, at, before) ?? word) === word ? word : undefined;
}

/**
 * Makes a function from source to tokens, which reports the first `Stray`. The first type that matches wins. Chevrotain's
 * own lexer does the same, but first fills tables for a tenth of a short run's time.
 */
export function tokenizer(types: TokenType[], hintFor: HintFor): (source: Source, onError?: OnError) => IToken[] {
  const finders = lazy(() =>
    [...types, Stray].filter(({ PATTERN }) => PATTERN !== Lexer.NA).map((type) => ({ type, find: finderOf(type) })),
  );
  return (source, onError = stopAtFirst) => {
    const tokens: IToken[] = [];
    for (let at = 0; at < source.text.length;) {
      for (const { type, find } of finders()) {
        const image = find(source.text, at, tokens);
        if (!image) continue;
        if (type.GROUP !== Lexer.SKIPPED) {
          tokens.push({ image, startOffset: at, tokenTypeIdx: type.tokenTypeIdx!, tokenType: type });
        }
        at += image.length;
        break;
      }
    }
    const stray = tokens.find(({ tokenType }) => tokenType === Stray);
    if (stray) onError(strayError(source, stray, hintFor));
    return tokens;
  };
}
