import { KwhenError } from "../../base/diagnostics/error.js";
import { formatCollection } from "../../report/collection.js";
import { formatData } from "../../report/values.js";
import { readSources } from "../../sources/node/inputs.js";
import { collect } from "../../tools/troubleshoot/collect/collect.js";
import { rbacFor, type Rbac } from "../../tools/troubleshoot/rbac/rbac.js";
import { openLiveSource } from "../cluster.js";
import { EXIT, type ExitStatus } from "../exit.js";
import type { Action, ClusterFlags, OutputOptions, SpecInputOptions } from "../options.js";
import { printData } from "../output.js";
import { readSpecInputs } from "../spec-inputs.js";
import { paintFor, print, printDiagnostic, printNote } from "../terminal.js";

interface Options extends OutputOptions, ClusterFlags, SpecInputOptions {
  readonly to?: string;
  readonly printRbac?: boolean;
  readonly wholeObjects?: boolean;
}

/** Each format is one that `kubectl apply` takes. */
function printRoles({ roles, diagnostics }: Rbac, { output }: Options): ExitStatus {
  if (output === "text") print(roles.map((role) => formatData(role, "yaml").trimEnd()).join("\n---\n"));
  else printData({ apiVersion: "v1", kind: "List", items: roles }, output);
  diagnostics.forEach(printDiagnostic);
  if (diagnostics.some(({ severity }) => severity === "warning")) return EXIT.no;
  if (roles.length === 0) printNote("No role is needed: every account may read what these specs do.");
  return EXIT.ok;
}

export const run: Action<Options> = async (specs, options) => {
  const [sources, inputs] = [await readSources(specs, options.limits), await readSpecInputs(options)];
  const { to, wholeObjects } = options;
  if (options.printRbac) return printRoles(await rbacFor(sources, inputs), options);
  if (to === undefined) {
    throw new KwhenError("usage", "there is no archive to write", {
      hint: "add `--to bundle.tar.gz`, or --print-rbac",
    });
  }
  const result = await collect(sources, await openLiveSource(options), { ...inputs, to, wholeObjects });
  if (options.output === "text") print(formatCollection(result, paintFor(process.stdout)));
  else printData(result, options.output);
  return result.missing.length === 0 ? EXIT.ok : EXIT.no;
};
