import { KwhenError } from "../base/diagnostics/error.js";
import { didYouMean } from "../base/diagnostics/suggest.js";
import { usage } from "../eval/define.js";
import { BUILT_IN_FUNCTIONS, FUNCTION_GROUPS } from "../eval/functions/index.js";
import { ownUsage, type OwnFunctions } from "../eval/own-functions.js";

export const COMMANDS = [":help", ":explain", ":type", ":quit"];

const OVERVIEW = `Type an expression to see its value. Tab completes functions, fields and kinds.

  let NAME = EXPRESSION   name a value for the rest of the session
  let NAME(A, B) = ...    name a function
  {{ .a | upper }}        render a Go template, in which those names are $NAME
  :explain [EXPRESSION]   show the value of each part; alone, of the last expression
  :type [EXPRESSION]      show what is known of a value, with its fields; alone, of the file
  :help [FUNCTION]        show this, or what a function does
  :quit                   leave, as Ctrl-D does

A line that is not complete goes on in the next, and so does one that ends in \\.
`;

const LABEL_WIDTH = 12;

function listGroup([group, members]: [string, readonly { readonly name: string }[]]): string {
  const names = members.map(({ name }) => name);
  const lines = names.join(" ").match(/\S.{0,64}(?= |$)/g)!;
  return `  ${group.padEnd(LABEL_WIDTH)}${lines.join(`\n  ${" ".repeat(LABEL_WIDTH)}`)}`;
}

export function help(name: string, library: OwnFunctions): string {
  const groups = { ...FUNCTION_GROUPS, ...(library.size > 0 && { Libraries: [...library.values()] }) };
  if (!name) return [OVERVIEW, ...Object.entries(groups).map(listGroup)].join("\n");
  const own = library.get(name);
  if (own) return [ownUsage(own), ...(own.doc ? [`  ${own.doc.trim()}`] : [])].join("\n");
  const definition = BUILT_IN_FUNCTIONS.get(name);
  if (!definition) {
    throw new KwhenError("unknown-function", `there is no function called \`${name}\``, {
      hint: didYouMean(name, [...library.keys(), ...BUILT_IN_FUNCTIONS.keys()]) ?? "`:help` alone lists them",
    });
  }
  const examples = (definition.examples ?? []).map(([source, value]) => `  ${source} → ${JSON.stringify(value)}`);
  return [usage(definition), `  ${definition.doc}`, ...examples].join("\n");
}
