// The one way from files to documents and sites. It never throws: a command raises what it cannot go on from.
import { throwFirstError, type Diagnostic } from "../base/diagnostics/error.js";
import type { Limits } from "../base/diagnostics/limits.js";
import { fileSpan, toSources, wholeSpan, type Source } from "../base/diagnostics/source.js";
import { groupBy } from "../base/values/group-by.js";
import { lazy } from "../base/values/memo.js";
import type { YamlNode } from "../base/yaml/node.js";
import { refuseBlank } from "../base/yaml/objects.js";
import { Schemas, type SchemaSources } from "../kubernetes/schemas.js";
import type { RuleDocument } from "./document.js";
import { mentionsKind } from "./identify.js";
import { Loader, loadMasked, type Loaded, type ToolSettings } from "./loader.js";
import { NO_MASKS } from "./masks.js";
import { markSecrets } from "./pieces.js";
import { fillPlaceholders, withUnfilled } from "./placeholders/fill.js";
import { contentKey, type ReadSettings } from "./reader.js";
import type { Site, TemplateSite } from "./sites.js";
import type { RuleKind, Tool } from "./tool.js";

export interface LibraryOptions {
  /** Files with RuleLibraries, beside those among the inputs. Their other documents do not count. */
  readonly libraries?: readonly (string | Source)[] | undefined;
}

export interface InputSettings extends ReadSettings, LibraryOptions {
  /** What the rules will read. Its CRDs and objects count for their types, as do the CRDs among the files. */
  readonly source?: SchemaSources["source"];
}

export interface LoadSettings extends InputSettings, ToolSettings {
  /** Take a file's own templates out, and read what is left. Otherwise they must have been rendered. */
  readonly masksTemplates?: boolean;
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
  return Array.from(groupBy(all, ({ node }) => contentKey(node)).values(), ([first]) => first!);
}

/** The files of one run, whose rules know the CRDs and the libraries in any of them. */
export function loadFiles(sources: readonly Source[], given: LoadSettings): RuleFile[] {
  const inputs = (): unknown[] => files.flatMap(({ objects }) => objects.map(({ value }) => value));
  const kinds = given.kinds ?? new Schemas({ inputs, source: given.source });
  const settings: LoadSettings = { ...given, kinds, shared: lazy(() => sharedIn(files)) };
  const texts = lazy(() => new Set(sources.map(({ text }) => text)));
  const libraries = toSources(given.libraries ?? [], "(library)")
    .filter(({ text }) => !texts().has(text))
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
