// From the files that `validate` is given to their objects. One bad file of a folder does not hide the rest.
import { attempt, diagnostic, KwhenError, type Diagnostic } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { startOf, type Source } from "../../base/diagnostics/source.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { refuseBlank } from "../../base/yaml/objects.js";
import { parseJson } from "../../base/yaml/parse.js";
import { identityOf } from "../../kubernetes/object-name.js";
import { loadFile, requireObjects, type InputSettings } from "../../rules/load.js";
import { isUnfilled } from "../../rules/placeholders/unfilled.js";
import type { InputFile } from "../../sources/input-file.js";
import { findSkippedFiles } from "./skipped-files.js";
import type { SkipReason } from "./skipped.js";
import { checkableObjects } from "./unfilled.js";

/** A file, or a part of one, that gives no objects. */
export interface Unread {
  readonly file: string;
  readonly skipped?: SkipReason;
  readonly problems: readonly Diagnostic[];
}

export interface Inputs {
  readonly objects: readonly YamlNode[];
  readonly unread: readonly Unread[];
}

const NAMES_A_KIND = /\b(?:apiVersion|kind)["']?\s*:/;

const withoutObjects = (...unread: Unread[]): Inputs => ({ objects: [], unread });

function asFinding(error: KwhenError, source: Source, severity: Diagnostic["severity"]): Diagnostic {
  return diagnostic(severity, error.code, error.message, { span: error.span ?? startOf(source), hint: error.hint });
}

/** The resources that an operator offers its users, as JSON in an annotation. */
function readExamples(object: YamlNode, limits: Limits): Inputs {
  const { group, kind } = identityOf(object.value);
  const annotation = object.get("metadata", "annotations", "alm-examples");
  const isCsv = group === "operators.coreos.com" && kind === "ClusterServiceVersion";
  if (!isCsv || typeof annotation.value !== "string" || !annotation.value.trim()) return withoutObjects();
  const source = annotation.asSource();
  const objects = attempt(() => {
    if (Array.isArray(parseJson(source, limits))) return requireObjects([source], limits);
    throw annotation.error("type", "`alm-examples` must be a list", "put `[` and `]` around the examples");
  });
  if (!(objects instanceof KwhenError)) return { objects, unread: [] };
  return withoutObjects({ file: source.name, problems: [asFinding(objects, source, "error")] });
}

function readFile(source: InputFile, settings: InputSettings): Inputs {
  const file = source.name;
  const read = attempt(() => {
    if (!source.inFolder) refuseBlank(source);
    // An object of a kind that is a slip away from a CRD's is judged too, as the server would.
    const loaded = loadFile(source, { ...settings, tools: [] });
    return { ...loaded, objects: checkableObjects(loaded) };
  });
  if (read instanceof KwhenError) {
    if (!source.inFolder || read.code === "limit") throw read;
    // Other tools take YAML and JSON that kubectl does not.
    const isForeign = !NAMES_A_KIND.test(source.text);
    const problems = [asFinding(read, source, isForeign ? "warning" : "error")];
    return withoutObjects({ file, problems, ...(isForeign && { skipped: "no-object" }) });
  }
  const unfilled = read.problems.filter(isUnfilled);
  if (read.isEmpty && unfilled.length === 0) {
    // A file of nothing but comments would otherwise pass without a word.
    const warning = diagnostic("warning", "EmptyFile", "this file holds no document", { span: startOf(source) });
    return withoutObjects({ file, skipped: "no-object", problems: [warning] });
  }
  const examples = joined(read.objects.map((object) => readExamples(object, settings.limits)));
  return joined([
    { objects: read.objects, unread: unfilled.length > 0 ? [{ file, problems: unfilled }] : [] },
    examples,
  ]);
}

function joined(parts: readonly Inputs[]): Inputs {
  return { objects: parts.flatMap(({ objects }) => objects), unread: parts.flatMap(({ unread }) => unread) };
}

/** Kubebuilder keeps a CRD's conversion webhook in a patch. */
function crdsGivenWebhooks(patch: Source, limits: Limits): unknown[] {
  const objects = patch.text.includes("Webhook") ? loadFile(patch, { tools: [], limits }).objects : [];
  return objects
    .filter((object) => object.get("spec", "conversion", "strategy").value === "Webhook")
    .map((object) => object.get("metadata", "name").value);
}

export function readInputs(
  files: readonly InputFile[],
  settings: InputSettings,
): Inputs & { crdsWithWebhooks: Set<unknown> } {
  const reasons = findSkippedFiles(files, settings.limits);
  const patches = files.filter(({ name }) => reasons.get(name) === "kustomize-patch");
  const read = files.map((file) => {
    const skipped = reasons.get(file.name);
    return skipped ? withoutObjects({ file: file.name, skipped, problems: [] }) : readFile(file, settings);
  });
  return {
    ...joined(read),
    crdsWithWebhooks: new Set(patches.flatMap((patch) => crdsGivenWebhooks(patch, settings.limits))),
  };
}
