// From a file to what the rules look at.
import { attempt, KwhenError, type Diagnostic } from "../../base/diagnostics/error.js";
import { joinSegments } from "../../base/diagnostics/rewrite.js";
import { fileSpan, lineText, locate, startOf, type Source, type Span } from "../../base/diagnostics/source.js";
import { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import { compileTemplate, HELM_DIALECT } from "../../dialects/template/index.js";
import { T } from "../../eval/types.js";
import { maskTemplates, type Masked } from "../../rules/masking.js";
import { Masks } from "../../rules/masks.js";
import { readList } from "../../tools/troubleshoot/fields.js";
import { INSTALLER_SHAPE } from "../../tools/troubleshoot/installer.js";
import { KOTS_TEMPLATE } from "../../tools/troubleshoot/kots.js";
import { ANALYZER_LISTS, findSpecs } from "../../tools/troubleshoot/spec.js";
import { findHelmAction } from "../../tools/troubleshoot/templating/helm.js";
import {
  compileKurl,
  isKurlTemplate,
  KURL_VARIABLES,
  spareKurlSpecs,
} from "../../tools/troubleshoot/templating/kurl.js";
import { Reading, type ReadingSettings } from "./model.js";
import { readAnalyzer } from "./read-analyzer.js";
import { readClusterApi } from "./read-cluster-api.js";

/** Tells a file that lint is for, even when it is not YAML. */
const OWN_KIND =
  /apiVersion["']?: *["']?troubleshoot\.|kind["']?: *["']?(?:(?:Host)?Preflight|SupportBundle|ClusterClass|PatchSet|HelmChartProxy)\b/;
const HELM_DATA = /[\s({$]\.(?:Values|Release|Chart|Capabilities)\.|\{\{-? *(?:include|define) "/;
const TEMPLATE_FILE = /\.(?:tmpl|tpl|gotmpl)$/;

/** UTF-16 has a zero beside each letter. */
export const looksLintable = ({ text }: Source): boolean => OWN_KIND.test(text.replaceAll("\0", ""));

/** The parser may notice a mistake only on the next line. */
const linesBefore = (span: Span): string[] =>
  [0, 1].map((back) => lineText(fileSpan(span).source, locate(span).line - back));

function readSpec(node: YamlNode, reading: Reading): void {
  const analyzers = Object.entries(ANALYZER_LISTS[node.get("kind").spelling]!).flatMap(([key, scope]) => {
    const list = node.get("spec", key);
    const items = reading.attempt(list, () => readList(list)) ?? [];
    // An empty item may be one that a template fills.
    const written = reading.masks.shapesFile ? items.filter(({ value }) => value !== null) : items;
    return written.flatMap((item) => readAnalyzer({ node: item, scope }, reading) ?? []);
  });
  reading.specs.push({ node, analyzers, reading });
}

/** An error in a templated file may be no more than what is left when the templates are taken out. */
function blameTemplates(error: KwhenError, masks: Masks): Diagnostic {
  if (error.code !== "yaml" || masks.isEmpty || !error.span) return error;
  if (!masks.shapesFile && !linesBefore(error.span).some((line) => line.includes("{{"))) return error;
  return {
    code: "not-linted",
    severity: "warning",
    span: error.span,
    message: `without its templates this is ${error.message}`,
    hint: "render it, and lint the output",
  };
}

/** If the file is not YAML, its documents are tried one by one, so that one mistake does not hide the others. */
function readDocuments(source: Source, reading: Reading, maySplit = true): YamlNode[] {
  const documents = attempt(() => YamlNode.read(source, reading.settings.limits, new Set(["with_items"])));
  if (!(documents instanceof KwhenError)) return documents;
  const { text } = source;
  const starts = [0, ...Array.from(text.matchAll(/^---(?=\s)/gm), ({ index }) => index)];
  if (maySplit && documents.code === "yaml" && starts.length > 1) {
    return starts.flatMap((start, index) => {
      const end = starts[index + 1] ?? text.length;
      const piece = joinSegments(source, [{ text: text.slice(start, end), start, end, isCopy: true }]);
      return readDocuments(piece, reading, false);
    });
  }
  documents.span ??= startOf(source);
  // What a chart defines beside a spec need not be YAML.
  if (maySplit || reading.masks.isEmpty || looksLintable(source)) {
    reading.diagnostics.push(blameTemplates(documents, reading.masks));
  }
  return [];
}

function readMasked({ source, masks }: Masked, settings: ReadingSettings): Reading {
  const reading = new Reading(settings, masks);
  for (const document of expandLists(readDocuments(source, reading))) {
    const specs = attempt(() => findSpecs([document], settings.limits));
    if (specs instanceof KwhenError) {
      if (specs.code === "yaml") reading.diagnostics.push(blameTemplates(specs, masks));
      else reading.report(specs);
      reading.documentCount++;
      continue;
    }
    reading.documentCount += specs.length;
    for (const spec of specs) readSpec(spec, reading);
    readClusterApi(document, reading);
  }
  return reading;
}

/** The templates that kwhen itself renders over a whole file can be checked as templates too. */
function readOwnTemplates(source: Source, spared: Source, settings: ReadingSettings): Reading {
  const { limits, variables } = settings;
  const reading = new Reading(settings, new Masks([]));
  const start = { span: startOf(source) };
  if (isKurlTemplate(spared)) {
    const names = Object.keys({ ...KURL_VARIABLES, ...variables }).map((name) => [name, T.any]);
    const shape = T.map({ Installer: INSTALLER_SHAPE, ...Object.fromEntries(names), InstallerIfAny: INSTALLER_SHAPE });
    const template = reading.attempt(start, () => compileKurl(spared, limits));
    if (template) reading.templates.push({ template, shape });
  } else if (findHelmAction(source) && !KOTS_TEMPLATE.test(source.text)) {
    reading.attempt(start, () => compileTemplate(source, { dialect: HELM_DIALECT, limits }));
  }
  return reading;
}

/** A templated file is read once for each branch of its blocks. */
export function readFile(source: Source, settings: ReadingSettings): Reading[] {
  const spared = source.text.includes("kurlSpec") ? spareKurlSpecs(source) : source;
  const read = (masksPlainActions: boolean): Reading[] =>
    maskTemplates(spared, masksPlainActions).map((masked) => readMasked(masked, settings));
  const isChart = source.text.includes("{{") && HELM_DATA.test(source.text);
  const isTemplate = isChart || TEMPLATE_FILE.test(source.name) || findHelmAction(source) !== undefined;
  let readings = read(isTemplate);
  // An action that stands where YAML has no place for text can only be the file's own.
  const stopsAtAction = ({ code, span }: Diagnostic): boolean =>
    (code === "yaml" || code === "not-linted") && linesBefore(span!).some((line) => line.trimStart().startsWith("{{"));
  if (!isTemplate && readings[0]!.diagnostics.some(stopsAtAction)) readings = read(true);
  const isLinted = looksLintable(source) || readings.some(({ documentCount }) => documentCount > 0);
  return isLinted ? [...readings, readOwnTemplates(source, spared, settings)] : readings;
}
