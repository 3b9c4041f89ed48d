// Go templates for `eval --template` and the REPL. Both load this file only when they meet one.
import type { Limits } from "../base/diagnostics/limits.js";
import type { Source, Span } from "../base/diagnostics/source.js";
import type { DataMap } from "../base/values/data.js";
import {
  compileTemplate,
  DEFAULT_DIALECT,
  extendDialect,
  isData,
  templateFunction,
  walkTemplate,
} from "../dialects/template/index.js";

export interface PreparedTemplate {
  readonly readsInput: boolean;
  render(input: unknown): string;
}

/**
 * Each variable is `$name` in the template. Go has no way to pass one in, so actions put before the text declare them.
 */
export function prepareTemplate(source: Source, variables: DataMap, limits?: Limits): PreparedTemplate {
  const names = Object.keys(variables).filter((name) => source.text.includes(`$${name}`));
  const getters = names.map((name) =>
    templateFunction(`variable_${name}`, [], "", () => DEFAULT_DIALECT.enter(variables[name])),
  );
  const declarations = names.map((name) => `{{$${name} := variable_${name}}}`).join("");
  const unshifted = (offset: number): number => Math.max(0, offset - declarations.length);
  const origin = (start: number, end: number): Span => ({ source, start: unshifted(start), end: unshifted(end) });
  const template = compileTemplate(
    { name: source.name, text: declarations + source.text, origin },
    { dialect: extendDialect(DEFAULT_DIALECT, getters), limits },
  );

  let readsInput = false;
  walkTemplate(template.tree, (node, place) => {
    readsInput ||= isData(node, place);
  });
  return { readsInput, render: (input) => template.render(input) };
}
