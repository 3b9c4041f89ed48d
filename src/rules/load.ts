// The one way from files to documents and sites. It never throws: a command raises what it cannot go on from.
import { diagnostic, throwFirstError, type Diagnostic } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import {
  fileSpan,
  lineText,
  locate,
  startOf,
  toSources,
  wholeSpan,
  type Source,
  type Span,
} from "../base/diagnostics/source.js";
import { sameData } from "../base/values/identity.js";
import { lazy } from "../base/values/memo.js";
import type { YamlNode } from "../base/yaml/node.js";
import { expandLists, partialListError, refuseBlank } from "../base/yaml/objects.js";
import { readYaml } from "../base/yaml/read.js";
import { Schemas, type SchemaSources } from "../kubernetes/schemas.js";
import { RuleDocument } from "./document.js";
import { identify, mentionsKind } from "./identify.js";
import { isChartTemplate, maskTemplates } from "./masking.js";
import { Masks, NO_MASKS } from "./masks.js";
import { markSecrets, splitDocuments } from "./pieces.js";
import { fillPlaceholders, withUnfilled } from "./placeholders/fill.js";
import { Reader, type ReadSettings } from "./reader.js";
import type { Site, TemplateSite } from "./sites.js";
import type { RuleKind, Tool } from "./tool.js";
import { unwrap } from "./wrappers.js";

export interface LibraryOptions {
  /** Files with RuleLibraries, beside those among the inputs. Their other documents do not count. */
  readonly libraries?: readonly (string | Source)[] | undefined;
}

export interface InputSettings extends ReadSettings, LibraryOptions {
  /** What the rules will read. Its CRDs and objects count for their types, as do the CRDs among the files. */
  readonly source?: SchemaSources["source"];
}

export interface LoadSettings extends InputSettings {
  readonly tools: readonly Tool[];
  /** Take a file's own templates out, and read what is left. Otherwise they must have been rendered. */
  readonly masksTemplates?: boolean;
}

/** What some objects hold, wherever they are written. */
export interface Loaded {
  /** Every object of any kind, with a list's items in its place. */
  readonly objects: readonly YamlNode[];
  /** Those of them that a template of the file's writes a part of, or whose YAML had to be mended. */
  readonly uncertain: readonly YamlNode[];
  /** Those of the declared kinds, wrapped ones included. A templated file has them once for each branch. */
  readonly documents: readonly RuleDocument[];
  /** What keeps a document from being read at all: broken YAML, a part of a list, or a slip in a kind or a wrapper. */
  readonly problems: readonly Diagnostic[];
}

export interface RuleFile extends Loaded {
  readonly source: Source;
  /** It has no document at all, not even an empty list. */
  readonly isEmpty: boolean;
  /** It has a document that holds rules, or what was meant to be one. */
  readonly holdsRules: boolean;
  /** The templates over the whole file that kwhen itself would render. */
  readonly templates: readonly TemplateSite[];
  /** All the files of its run, itself too. */
  readonly loadedWith: () => readonly RuleFile[];
  /** Those templates, and the sites of all its documents. */
  sites(): Site[];
  /** All that is wrong with it. */
  diagnostics(): Diagnostic[];
  /** The sites at an offset in the file, innermost first. The place just past the end of one is still in it. */
  sitesAt(offset: number): Site[];
}

const TEMPLATE_FILE = /\.(?:tmpl|tpl|gotmpl)$/;

/** The parser may notice a mistake only on the next line. */
const linesUpTo = (span: Span): string[] =>
  [0, 1].map((back) => lineText(fileSpan(span).source, locate(span).line - back));

/** An error in a templated file may be no more than what is left when the templates are taken out. */
function mayComeOfMasking({ code, span }: Diagnostic, masks: Masks): boolean {
  return (
    code === "yaml" && !masks.isEmpty && (masks.shapesFile || linesUpTo(span!).some((line) => line.includes("{{")))
  );
}

class Loader implements Loaded {
  readonly objects: YamlNode[] = [];
  readonly uncertain: YamlNode[] = [];
  readonly documents: RuleDocument[] = [];
  readonly problems: Diagnostic[] = [];
  /** Something was meant to be a document of a declared kind, and is not. */
  hasSlip = false;
  isEmpty = true;
  private readonly settings: LoadSettings;

  constructor(settings: LoadSettings) {
    this.settings = settings;
  }

  addText(source: Source, masks: Masks, isWrapped = false): void {
    const { tools, limits } = this.settings;
    const textKeys = new Set(tools.flatMap((tool) => tool.textKeys ?? []));
    const { documents, problems, refusals, gaps } = readYaml(source, limits, { textKeys });
    const [first] = problems;
    this.isEmpty &&= documents.length === 0;
    if (first && mayComeOfMasking(first, masks)) return this.addPieces(source, first, masks, isWrapped);
    const blamed = first && tools.flatMap(({ templating }) => templating?.blame?.(first, source) ?? []);
    this.problems.push(...(blamed?.length ? blamed : problems));
    this.problems.push(...refusals.filter((refusal) => !mayComeOfMasking(refusal, masks)));
    // What was left out to read the rest may be what a list lacks.
    const values = first || masks.shapesFile ? [] : documents.map(({ value }) => value);
    const partial = partialListError(values, source.name);
    if (partial)
      this.problems.push(diagnostic("error", "spec", partial.message, { span: startOf(source), hint: partial.hint }));
    const guessed = gaps.map(({ start, end, kind }) => ({ ...fileSpan({ source, start, end }), kind, block: 0 }));
    this.addObjects(documents, guessed.length > 0 ? new Masks(guessed, masks) : masks, isWrapped);
  }

  /** What a chart defines beside a spec need not be YAML, so the documents that may hold rules are tried one by one. */
  private addPieces(source: Source, { message, span }: Diagnostic, masks: Masks, isWrapped: boolean): void {
    const pieces = splitDocuments(source);
    if (pieces.length > 1) {
      for (const piece of pieces) if (mentionsKind(piece, this.settings.tools)) this.addText(piece, masks, isWrapped);
    } else {
      const hint = "render it, and lint the output";
      this.problems.push(
        diagnostic("warning", "not-linted", `without its templates this is ${message}`, { span, hint }),
      );
    }
  }

  addObjects(nodes: readonly YamlNode[], masks: Masks, isWrapped = false): void {
    const { settings } = this;
    const { tools } = settings;
    for (const object of expandLists(nodes)) {
      if (!isWrapped) this.objects.push(object);
      if (!isWrapped && masks.touches(object)) this.uncertain.push(object);
      const reader = new Reader(settings, masks);
      const kind = identify(object, tools, reader);
      if (kind) this.documents.push(new RuleDocument(kind, object, settings, masks));
      const wrapped = (isWrapped ? [] : tools).flatMap((tool) =>
        tool.wrapping ? unwrap(object, tool.wrapping, (text) => mentionsKind(text, [tool]), reader) : [],
      );
      this.problems.push(...reader.problems);
      this.hasSlip ||= reader.problems.length > 0;
      for (const text of wrapped) {
        const before = this.problems.length;
        this.addText(text, masks, true);
        this.hasSlip ||= this.problems.length > before;
      }
    }
  }
}

function loadMasked(source: Source, settings: LoadSettings): Loader {
  const templatings = settings.tools.flatMap(({ templating }) => templating ?? []);
  const spared = templatings.reduce((text, { spare }) => spare?.(text) ?? text, source);
  const loadWith = (masksPlainActions: boolean): Loader => {
    const loader = new Loader(settings);
    const openings = [...templatings.flatMap(({ openings }) => openings ?? []), ...(masksPlainActions ? [/\{\{/] : [])];
    for (const masked of maskTemplates(spared, openings)) loader.addText(masked.source, masked.masks);
    return loader;
  };
  const isChart = isChartTemplate(source.text);
  if (isChart || TEMPLATE_FILE.test(source.name) || templatings.some((one) => one.ownsPlainActions?.(source))) {
    return loadWith(true);
  }
  // An action that stands where YAML has no place for text can only be the file's own.
  const stopsAtAction = ({ code, span }: Diagnostic): boolean =>
    (code === "yaml" || code === "not-linted") && linesUpTo(span!).some((line) => line.trimStart().startsWith("{{"));
  const loader = loadWith(false);
  return loader.problems.some(stopsAtAction) ? loadWith(true) : loader;
}

function load(given: Source, settings: LoadSettings, loadedWith: RuleFile["loadedWith"]): RuleFile {
  const { tools, masksTemplates } = settings;
  const source = markSecrets(given, tools);
  const filled = settings.placeholders && fillPlaceholders(source, settings.placeholders, settings.limits);
  const loader = masksTemplates ? loadMasked(filled?.source ?? source, settings) : new Loader(settings);
  if (!masksTemplates) loader.addText(filled?.source ?? source, NO_MASKS);
  const { objects, documents, hasSlip, isEmpty } = loader;
  const problems = filled ? withUnfilled(filled, loader, settings.placeholders, settings.limits) : loader.problems;
  const withRules = documents.filter(({ kind }) => !kind.holdsNoRules);
  const mayHoldRules =
    withRules.length > 0 || hasSlip || ((problems.length > 0 || !!masksTemplates) && mentionsKind(source, tools));
  const templates =
    masksTemplates && mayHoldRules
      ? tools.flatMap(({ templating }) => templating?.sitesOf(source, settings) ?? [])
      : [];
  const sites = (): Site[] => [...templates, ...withRules.flatMap((document) => document.sites)];
  const ownDiagnostics = [...problems, ...templates.flatMap((site) => site.diagnostics)];
  const places = lazy(() => sites().map((site) => ({ site, ...fileSpan(wholeSpan(site.source)) })));
  return {
    source,
    objects,
    uncertain: loader.uncertain,
    documents,
    problems,
    isEmpty,
    holdsRules: withRules.length > 0 || (mayHoldRules && ownDiagnostics.length > 0),
    templates,
    loadedWith,
    sites,
    diagnostics: () => [...ownDiagnostics, ...withRules.flatMap((document) => document.diagnostics)],
    sitesAt: (offset) =>
      places()
        .flatMap(({ site, start, end }) => (start <= offset && offset <= end ? site : []))
        .toReversed(),
  };
}

/** Of a file that is given for its libraries alone. */
function loadShared(source: Source, settings: LoadSettings): RuleFile {
  const tools = settings.tools.filter(({ kinds }) => kinds.some(({ isShared }) => isShared));
  const file: RuleFile = load(source, { ...settings, tools, placeholders: undefined }, () => [file]);
  return { ...file, objects: file.documents.map(({ node }) => node) };
}

function sharedIn(files: readonly RuleFile[]): RuleDocument[] {
  const all = files.flatMap(({ documents }) => documents.filter(({ kind }) => kind.isShared));
  return all.filter((one) => all.find(({ node }) => sameData(node.value, one.node.value)) === one);
}

/** The files of one run, whose rules know the CRDs and the libraries in any of them. */
export function loadFiles(sources: readonly Source[], given: LoadSettings): RuleFile[] {
  const inputs = (): unknown[] => files.flatMap(({ objects }) => objects.map(({ value }) => value));
  const kinds = given.kinds ?? new Schemas({ inputs, source: given.source });
  const settings: LoadSettings = { ...given, kinds, shared: lazy(() => sharedIn(files)) };
  const libraries = toSources(given.libraries ?? [], "(library)")
    .filter((library) => !sources.some(({ text }) => text === library.text))
    .map((source) => loadShared(source, settings))
    .filter(({ documents, problems }) => documents.length + problems.length > 0);
  const files: RuleFile[] = [...sources.map((source) => load(source, settings, () => files)), ...libraries];
  return files;
}

export const loadFile = (source: Source, settings: LoadSettings): RuleFile => loadFiles([source], settings)[0]!;

/** For objects that are written inside another file, as a rule test's are. */
export function loadObjects(nodes: readonly YamlNode[], settings: LoadSettings): Loaded {
  const loader = new Loader(settings);
  loader.addObjects(nodes, NO_MASKS);
  return loader;
}

/** Any rule may depend on a library, so its problems are raised with those of the files. */
export function refuseProblems(files: readonly RuleFile[]): void {
  for (const { problems } of [...files, ...sharedIn(files)]) throwFirstError(problems);
}

/** For a command, which cannot go on from a file with a problem: it raises the first. */
export function requireFiles(sources: readonly Source[], tools: readonly Tool[], settings: InputSettings): RuleFile[] {
  sources.forEach(refuseBlank);
  const files = loadFiles(sources, { ...settings, tools });
  refuseProblems(files);
  return files;
}

/** The objects of files that are only data to a command. It raises the first problem. */
export function requireObjects(sources: readonly Source[], limits: Limits): YamlNode[] {
  return requireFiles(sources, [], { limits }).flatMap(({ objects }) => objects);
}

export function documentsOf<Value>(loaded: readonly Loaded[], ...kinds: RuleKind<Value>[]): RuleDocument<Value>[] {
  const isWanted = (document: RuleDocument): document is RuleDocument<Value> => kinds.some((kind) => document.is(kind));
  return loaded.flatMap(({ documents }) => documents.filter(isWanted));
}
