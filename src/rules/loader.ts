// From text to objects and documents, through lists, wrappers and what a file's own templates leave.
import { diagnostic, type Diagnostic } from "../base/diagnostics/error.js";
import { fileSpan, lineText, locate, startOf, type Source, type Span } from "../base/diagnostics/source.js";
import type { YamlNode } from "../base/yaml/node.js";
import { expandLists, partialListError } from "../base/yaml/objects.js";
import { readYaml } from "../base/yaml/read.js";
import { RuleDocument } from "./document.js";
import { identify, mentionsKind } from "./identify.js";
import { isChartTemplate, maskTemplates } from "./masking.js";
import { Masks } from "./masks.js";
import { splitDocuments } from "./pieces.js";
import { Reader, type ReadSettings } from "./reader.js";
import type { Tool } from "./tool.js";
import { unwrap } from "./wrappers.js";

export interface ToolSettings extends ReadSettings {
  readonly tools: readonly Tool[];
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

export class Loader implements Loaded {
  readonly objects: YamlNode[] = [];
  readonly uncertain: YamlNode[] = [];
  readonly documents: RuleDocument[] = [];
  readonly problems: Diagnostic[] = [];
  /** Something was meant to be a document of a declared kind, and is not. */
  hasSlip = false;
  isEmpty = true;
  private readonly settings: ToolSettings;

  constructor(settings: ToolSettings) {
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
    for (const problem of blamed?.length ? blamed : problems) this.problems.push(problem);
    for (const refusal of refusals) if (!mayComeOfMasking(refusal, masks)) this.problems.push(refusal);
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

/** Takes the file's own templates out, and reads what is left. */
export function loadMasked(source: Source, settings: ToolSettings): Loader {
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
