// The kinds of option, and those that several commands take.
import { InvalidArgumentError, Option } from "commander";

/** Any other option that takes a value is refused the second time. */
export class RepeatableOption extends Option {}

export function repeatable(
  flags: string,
  description: string,
  parse = (written: string): string[] => [written],
): Option {
  const add = (written: string, earlier: string[] = []): string[] => [...earlier, ...parse(written)];
  return new RepeatableOption(flags, `${description}; may be repeated`).argParser(add);
}

export const required = (flags: string, description: string): Option =>
  new Option(flags, description).makeOptionMandatory();

export function parsed(flags: string, description: string, parse: (written: string) => unknown): Option {
  return new Option(flags, description).argParser(parse);
}

const STATUSES = ["warn", "unchecked", "unmatched"];

function parseStatuses(written: string): string[] {
  const statuses = written.split(",");
  if (statuses.every((status) => STATUSES.includes(status))) return statuses;
  throw new InvalidArgumentError(`Allowed choices are ${STATUSES.join(", ")}.`);
}

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number, such as 0.");
  return Number(text);
}

export function parseJobs(text: string): number {
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 to 9999.");
}

export function parsePercent(written: string): number {
  const percent = /^\d+(?:\.\d+)?%?$/.test(written) ? parseFloat(written) : NaN;
  if (percent <= 100) return percent;
  throw new InvalidArgumentError("Give a number from 0 to 100.");
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

export const CLUSTER_OPTIONS = [
  new Option("--cluster", "read a live cluster, which is never written to"),
  new Option("--kubeconfig <file>", "for --cluster; without it, KUBECONFIG or ~/.kube/config"),
  new Option("--context <name>", "for --cluster; without it, the current context"),
  new Option("--request-timeout <duration>", "for --cluster: how long the server may stay silent (default: 30s)"),
];

export const SOURCE_OPTIONS = [
  repeatable("--from <source>", "a support bundle (folder or .tar.gz), or a file or folder of manifests"),
  ...CLUSTER_OPTIONS,
];

export const LIBRARY_OPTION = repeatable("--library <path>", "a file or folder with RuleLibraries");

export const EXCLUDE_OPTION = repeatable("--exclude <glob>", "leave out what it matches in a folder");

export const SPEC_INPUT_OPTIONS = [
  LIBRARY_OPTION,
  repeatable("--var <name=yaml>", "give a name a value, for conditions and for {{kurl ...}}"),
  repeatable("--values <file>", "values for v1beta3 and Embedded Cluster templates"),
  repeatable("--set <key=value>", "one such value, as Helm takes it"),
  new Option("-n, --namespace <name>", "what `Namespace` gives in KOTS templates"),
];

/** Which analyzers run, and which results fail the run. */
export const CHOICE_OPTIONS = [
  Object.assign(repeatable("--fail-on <statuses>", "exit with 3 on these too", parseStatuses), {
    argChoices: STATUSES,
  }),
  new Option("--allow-warnings", "exit with 0 on warnings, though not on a check without its data"),
  repeatable("--only <name>", "run only the analyzers with this title or of this kind"),
  repeatable("--skip <name>", "leave out the analyzers with this title or of this kind"),
];

export const VARIABLE_OPTION = repeatable("--var <name=yaml>", "give a name a value");

export const OLD_FILES_OPTION = repeatable("--baseline <path>", "show what changes from these earlier files").conflicts(
  "explain",
);

export const PLACEHOLDER_OPTION = repeatable("--var <name=text>", "fill the placeholder ${name} in the files");

export const LIMIT_OPTION = repeatable("--limit <name=value>", "raise or lower a limit, such as steps=1e9");
