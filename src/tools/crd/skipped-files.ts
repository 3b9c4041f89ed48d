// Which files of a folder are no objects by themselves, and why.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import { DEFAULT_LIMITS, type Limits } from "../../base/diagnostics/limits.js";
import type { Source } from "../../base/diagnostics/source.js";
import { parseDocuments } from "../../base/yaml/parse.js";
import { identityOf } from "../../kubernetes/object-name.js";
import type { InputFile } from "../../sources/input-file.js";
import { filesOfKustomization, patchesOfTransformers } from "./kustomization.js";

export type FileSkipReason = "kustomize-patch" | "kustomize-input" | "helm-template" | "helm-values" | "go-template";

const KUSTOMIZATION = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;
const CHART = /(?:^|\/)Chart\.yaml$/;
const ACTION = /\{\{(?:[^{}]|\{(?!\{)|\}(?!\})){0,2000}\}\}/g;
/** `.Name` or `$name`, which other tools' `{{inputs.name}}` is not. */
const GO_DATA = /[\s({][.$][A-Za-z]/;

/** One spelling for each path: with `/`, and without `.` or a `..` that can be taken out. */
function normalize(path: string): string {
  const names: string[] = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === ".." && (names.at(-1) ?? "..") !== "..") names.pop();
    else if (name !== "." && (name !== "" || names.length === 0)) names.push(name);
  }
  return names.join("/");
}

const beside = (file: string, path: string): string => normalize(`${file}/../${path}`);

/** Undefined for a file that is not YAML. */
function documentsIn(source: Source, limits: Limits): readonly unknown[] | undefined {
  const parsed = attempt(() => parseDocuments(source, limits));
  return parsed instanceof KwhenError ? undefined : parsed.documents;
}

/** By path. A file that any kustomization takes as a resource is whole, whatever else it is used for. */
function findKustomizeFiles(files: ReadonlyMap<string, Source>, limits: Limits): Map<string, FileSkipReason> {
  const reasons = new Map<string, FileSkipReason>();
  const resources = new Set<string>();
  const patchFolders = new Set<string>();
  for (const [path, source] of files) {
    if (!KUSTOMIZATION.test(path)) continue;
    const [kustomization] = documentsIn(source, limits) ?? [];
    // Flux's kind of the same name is an object.
    if (!kustomization || !["", "kustomize.config.k8s.io"].includes(identityOf(kustomization).group)) continue;
    reasons.set(path, "kustomize-input");
    const named = filesOfKustomization(kustomization, source.text);
    for (const resource of named.resource) resources.add(beside(path, resource));
    patchFolders.add(beside(path, "patches"));
    for (const patch of named["kustomize-patch"]) reasons.set(beside(path, patch), "kustomize-patch");
    for (const input of named["kustomize-input"]) {
      reasons.set(beside(path, input), "kustomize-input");
      const file = files.get(beside(path, input));
      const patches = patchesOfTransformers((file && documentsIn(file, limits)) ?? []);
      for (const patch of patches) reasons.set(beside(path, patch), "kustomize-patch");
    }
  }
  // Generators leave patches there that nothing names yet.
  for (const path of files.keys()) {
    const folder = beside(path, ".");
    if (patchFolders.has(folder) && !resources.has(folder)) reasons.set(path, "kustomize-patch");
  }
  for (const resource of resources) reasons.delete(resource);
  return reasons;
}

function roleInChart(path: string, charts: ReadonlySet<string>): FileSkipReason | undefined {
  const names = path.split("/");
  for (const [depth, name] of names.entries()) {
    if (!charts.has([...names.slice(0, depth), "Chart.yaml"].join("/"))) continue;
    if (name === "templates") return "helm-template";
    if (name === "ci" || /^values\b.*\.ya?ml$/.test(name)) return "helm-values";
  }
  return undefined;
}

/** It is not YAML, and its actions are the only reason. */
function isGoTemplate(source: Source, limits: Limits): boolean {
  if (!source.text.match(ACTION)?.some((action) => GO_DATA.test(action)) || documentsIn(source, limits)) return false;
  const text = source.text.replaceAll(ACTION, "_").replaceAll(/^[ \t]*_[_ \t]*$/gm, "");
  return documentsIn({ name: source.name, text }, limits) !== undefined;
}

/** By their names, the files that another tool has yet to make objects of. Only one that is `inFolder` is ever skipped. */
export function findSkippedFiles(files: readonly InputFile[], limits = DEFAULT_LIMITS): Map<string, FileSkipReason> {
  const skipped = new Map<string, FileSkipReason>();
  if (!files.some(({ inFolder }) => inFolder)) return skipped;
  const byPath = new Map(files.map((file) => [normalize(file.name), file]));
  const ofKustomize = findKustomizeFiles(byPath, limits);
  const charts = new Set([...byPath.keys()].filter((path) => CHART.test(path)));
  for (const [path, file] of byPath) {
    if (!file.inFolder) continue;
    const reason = roleInChart(path, charts) ?? ofKustomize.get(path) ?? (isGoTemplate(file, limits) && "go-template");
    if (reason) skipped.set(file.name, reason);
  }
  return skipped;
}
