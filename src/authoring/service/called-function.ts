import { usage, type LanguageFunction } from "../../eval/define.js";
import { ownUsage } from "../../eval/own-functions.js";
import { environmentOf, type CompileOptions } from "../../eval/program.js";
import type { Node } from "../../parser/ast.js";

export interface CalledFunction {
  readonly usage: string;
  readonly doc?: string | undefined;
  readonly builtIn?: LanguageFunction;
}

/** The first that a `let` among `around` defines, or else a library's, or else a built-in one. */
export function calledFunction(
  name: string,
  around: readonly Node[],
  options: CompileOptions,
): CalledFunction | undefined {
  const { functions, ownFunctions } = environmentOf(options);
  const defined = around.find((node) => node.type === "define" && node.name === name);
  if (defined?.type === "define") return { usage: ownUsage(defined) };
  const [own, builtIn] = [ownFunctions.get(name), functions.get(name)];
  return own ? { usage: ownUsage(own), doc: own.doc } : builtIn && { usage: usage(builtIn), doc: builtIn.doc, builtIn };
}
