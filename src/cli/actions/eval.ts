import { KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { withDocuments } from "../../eval/documents.js";
import { Program } from "../../eval/program.js";
import { declarationsOf } from "../../eval/types.js";
import { Schemas } from "../../kubernetes/schemas.js";
import { parse } from "../../parser/parse.js";
import { formatExplanation } from "../../report/explanation.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { readInput } from "../input.js";
import { readFunctions } from "../libraries.js";
import { sourceFlag, type LibraryFlag, type OutputOptions, type SourceOptions, type VariableFlag } from "../options.js";
import { printValue } from "../output.js";
import { openSource } from "../source.js";
import { paintFor, print, printNote } from "../terminal.js";
import { readVariables } from "../values.js";

interface Options extends OutputOptions, SourceOptions, LibraryFlag, VariableFlag {
  readonly explain?: boolean;
  readonly template?: boolean;
  readonly exitStatus?: boolean;
}

async function inputFor(file: string | undefined, isNeeded: boolean, limits: Limits): Promise<unknown> {
  if (file !== undefined) return readInput(file, limits);
  if (!isNeeded) return null;
  if (!process.stdin.isTTY) return readInput("-", limits);
  throw new KwhenError("usage", "this reads its input, but there is none", {
    hint: "name a file after it, or pipe one in",
  });
}

async function evaluate(expression: string, file: string | undefined, options: Options): Promise<unknown> {
  const { limits } = options;
  const variables = readVariables(options);
  const tree = parse({ name: "(expression)", text: expression }, limits);
  const functions = await readFunctions(options);
  const declared = { variables: declarationsOf(variables), ownFunctions: () => functions, limits };
  // A mistake that needs no data to be seen is reported before standard input is waited for.
  const input = await inputFor(file, new Program(tree, declared).readsInput, limits);
  const documents = await openSource(options);
  const kinds = Schemas.around(input, documents);
  const program = await withDocuments(
    documents,
    () => new Program(tree, { ...declared, subject: kinds.ofData(input), kinds }),
  );
  if (!options.explain) return withDocuments(documents, () => program.evaluate(input, variables, documents));

  const { value, error, parts, origins } = await withDocuments(documents, () =>
    program.explain(input, variables, documents),
  );
  // Standard output stays valid JSON or YAML.
  const [stream, show] = options.output === "text" ? [process.stdout, print] : [process.stderr, printNote];
  const from = [...(file !== undefined && program.readsInput ? [file] : []), ...origins];
  show(formatExplanation({ origins: from, parts }, paintFor(stream)).join("\n"));
  if (error) throw error;
  return value;
}

async function render(text: string, file: string | undefined, options: Options): Promise<string> {
  const misfit = options.explain ? "--explain" : options.library ? "--library" : sourceFlag(options);
  if (misfit) {
    throw new KwhenError("usage", `\`--template\` does not go with \`${misfit}\``, {
      hint: "a template sees only its input: pipe the result of another `kwhen eval -o json` into it",
    });
  }
  const { prepareTemplate } = await import("../../repl/template.js");
  const template = prepareTemplate({ name: "(template)", text }, readVariables(options), options.limits);
  return template.render(await inputFor(file, template.readsInput, options.limits));
}

/** What a template writes for false and for null. */
const NO_IN_TEMPLATES = ["false", "", "<no value>"];

export async function run([text = "", file]: string[], options: Options): Promise<ExitStatus> {
  const value = await (options.template ? render : evaluate)(text, file, options);
  printValue(value, options);
  const isNo = options.template ? NO_IN_TEMPLATES.includes(String(value).trim()) : value === false || value === null;
  return options.exitStatus && isNo ? EXIT.no : EXIT.ok;
}
