import fs from "node:fs";
import path from "node:path";
import { KwhenError } from "../../base/diagnostics/error.js";
import { withDocuments } from "../../eval/documents.js";
import { formatGithub, toSarif } from "../../report/annotations.js";
import { formatJunit } from "../../report/junit.js";
import { formatValidation, validationCases, validationFindings } from "../../report/validation.js";
import { listFiles, readFileSource, readSources } from "../../sources/node/inputs.js";
import { validateModule, type ModuleFiles } from "../../tools/crd/module.js";
import type { WriteOptions } from "../../tools/crd/resource.js";
import type { Validation } from "../../tools/crd/result.js";
import { validate, type ValidateOptions } from "../../tools/crd/validate.js";
import { EXIT, type ExitStatus } from "../exit.js";
import { sourceFlag, type OutputOptions, type SourceOptions, type VariableFlag } from "../options.js";
import { printData } from "../output.js";
import { openSource } from "../source.js";
import { paintFor, print, printVerbatim } from "../terminal.js";
import { readPlaceholders } from "../values.js";

interface Options
  extends
    OutputOptions<"sarif" | "github" | "junit">,
    SourceOptions,
    WriteOptions,
    VariableFlag,
    Pick<ValidateOptions, "kubernetesVersion" | "skipMissingCrds" | "allowEmpty"> {
  readonly old?: string[];
  readonly module?: string;
  readonly exclude?: string[];
}

/** A kustomization may have no ending. */
const MANIFEST_FILE = /\.(?:ya?ml|json)$|^Kustomization$/i;

function moduleIn(folder: string, { exclude, limits }: Options): ModuleFiles {
  const files = listFiles(folder, /./, exclude);
  if (files[0] === folder) {
    throw new KwhenError("usage", `${folder} is not a folder`, { hint: "give --module the module's root" });
  }
  return {
    list: () => files.map((file) => path.relative(folder, file)),
    read: (name) =>
      fs.existsSync(path.join(folder, name)) ? readFileSource(path.join(folder, name), limits) : undefined,
  };
}

async function check(files: string[], options: Options): Promise<Validation> {
  if (options.module === undefined && files.length === 0) {
    throw new KwhenError("usage", "there is nothing to validate", {
      hint: "name files or folders, `-` for standard input, or --module",
    });
  }
  if (options.module !== undefined && (files.length > 0 || sourceFlag(options))) {
    throw new KwhenError("usage", "--module finds its own files", {
      hint: "give it no other files, and no --from or --cluster",
    });
  }
  const old = options.old && (await readSources(options.old, options.limits));
  const placeholders = readPlaceholders(options.var);
  if (options.module !== undefined)
    return validateModule(moduleIn(options.module, options), { ...options, old, placeholders });
  const sources = await readSources(files, options.limits, MANIFEST_FILE, options.exclude);
  const documents = await openSource(options);
  return withDocuments(documents, () => validate(sources, { ...options, old, documents, placeholders }));
}

export async function run(files: string[], options: Options): Promise<ExitStatus> {
  const result = await check(files, options);
  const { output } = options;
  if (output === "text") print(formatValidation(result, paintFor(process.stdout)));
  else if (output === "github") printVerbatim(formatGithub(validationFindings(result)));
  else if (output === "junit") print(formatJunit("kwhen validate", validationCases(result)));
  else if (output === "sarif") printData(toSarif(validationFindings(result)), "json");
  else printData(result.toJSON(), output);
  return result.valid ? EXIT.ok : EXIT.no;
}
