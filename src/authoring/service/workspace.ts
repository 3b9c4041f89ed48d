// The other files that the editor knows, and which of them count for the one that is open.
import type { Source } from "../../base/diagnostics/source.js";
import { remembered } from "../../base/values/memo.js";
import { mayHoldLibrary } from "../../rules/library-text.js";
import { loadFile } from "../../rules/load.js";
import type { TemplateInputs } from "../../tools/troubleshoot/templating/render.js";
import { lintSettings, type LintOptions } from "../lint/lint-file.js";
import type { LintedTool } from "../lint/related.js";
import type { Range } from "./range.js";

export interface Workspace
  extends Omit<LintOptions, "libraries" | "allowEmpty">, Pick<TemplateInputs, "values" | "namespace"> {
  /** Named by their paths. Keep the same object for one that has not changed, so that it is parsed once. */
  readonly files?: readonly Source[] | undefined;
}

/** Inside the service, which knows no tool but those that it is given. */
export interface WorkspaceWithTools extends Workspace {
  readonly tools: readonly LintedTool[];
}

/** A provider's group may have any name, but the kinds of its templates end alike. */
export const OF_CLUSTER_API = /cluster\.x-k8s\.io|\bkind"?: *["']?(?:PatchSet|\w+Template)\b/;

/** A quick look at whether a change to this text can change what is said of another file. */
export const isReadByOthers = (text: string): boolean =>
  /RuleLibrary|kots\.io|CustomResourceDefinition/.test(text) || OF_CLUSTER_API.test(text);

/** A quick look, so that an editor need not keep every YAML file of a repository. */
export const mayMatter = (text: string): boolean => /kwhen\/|troubleshoot\./.test(text) || isReadByOthers(text);

export const othersOf = ({ files = [] }: Workspace, { name }: Source): Source[] =>
  files.filter((file) => file.name !== name);

export const librariesOf = (workspace: Workspace, source: Source): Source[] =>
  othersOf(workspace, source).filter(mayHoldLibrary);

const objectsByFile = new WeakMap<Source, unknown[]>();

export function objectsIn(file: Source, workspace: Workspace): unknown[] {
  const load = (): unknown[] => loadFile(file, lintSettings([], workspace)).objects.map(({ value }) => value);
  return remembered(objectsByFile, file, load);
}

export const crdsIn = (workspace: Workspace, source: Source): unknown[] =>
  othersOf(workspace, source)
    .filter(({ text }) => text.includes("CustomResourceDefinition"))
    .flatMap((file) => objectsIn(file, workspace));

/** How many folders two paths share. */
function nearness(a: string, b: string): number {
  const [these, those] = [a, b].map((path) => path.split(/[\\/]/).slice(0, -1)) as [string[], string[]];
  const firstOther = these.findIndex((folder, index) => folder !== those[index]);
  return firstOther < 0 ? these.length : firstOther;
}

const KOTS_KINDS = ["Config", "ConfigValues", "License"].map((kind) => new RegExp(`\\bkind"?: *["']?${kind}\\b`));

/** What a KOTS template reads. A repository may hold many releases, so these are the nearest of each kind. */
export function companionsOf(workspace: Workspace, source: Source): Source[] {
  if (!source.text.includes("repl")) return [];
  const ofKots = othersOf(workspace, source).filter(({ text }) => text.includes("kots.io/"));
  const distance = ({ name }: Source): number => -nearness(name, source.name);
  const [config, ...others] = KOTS_KINDS.map((kind) =>
    [source, ...ofKots.toSorted((a, b) => distance(a) - distance(b))].find(({ text }) => kind.test(text)),
  );
  // Values that are farther off than the Config are for another one.
  const near = [config, ...others].flatMap((file) => (file && distance(file) <= distance(config ?? file) ? file : []));
  return [...new Set(near)].filter((file) => file !== source);
}

const SOURCE_COMMENT = /^\ufeff?(?:(?:---|[ \t]*(?:#.*)?)\r?\n)*?[ \t]*#[ \t]*kwhen-from:[ \t]*(\S(?:.*\S)?)/d;

/** The path in `# kwhen-from: PATH`, among the comments that a file starts with. */
export function sourceNamedIn(text: string): (Range & { readonly path: string }) | undefined {
  const [start, end] = SOURCE_COMMENT.exec(text.slice(0, 2 ** 14))?.indices![1] ?? [0, 0];
  return end > 0 ? { start, end, path: text.slice(start, end).replace(/^(["'])(.*)\1$/, "$2") } : undefined;
}
