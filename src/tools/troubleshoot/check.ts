// One item of a spec's list of analyzers: which analyzer it is, its settings and its outcomes.
import type { Diagnostic } from "../../base/diagnostics/error.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { digText, isMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { parseGoBoolean } from "../../dialects/go/numbers.js";
import { anyNode, listOf, record, refined, type Field } from "../../rules/fields.js";
import type { Described, Reader } from "../../rules/reader.js";
import type { Site } from "../../rules/sites.js";
import { withSites } from "./condition.js";
import type { CheckSettings } from "./context.js";
import type { AnalyzerDeclaration } from "./declaration.js";
import { COMMON_FIELDS, tolerateSetting } from "./fields.js";
import { analyzersOf } from "./library-analyzers.js";
import { tolerateNeighbours } from "./stray-fields.js";
import { withoutPasswordsOf } from "./templating/passwords.js";
import { findUnrendered } from "./templating/unrendered.js";

export type ListScope = "cluster" | "host";

export interface Check extends CheckSettings {
  readonly analyzer: AnalyzerDeclaration;
  readonly isStrict: boolean;
  /** Those that are written in it. */
  readonly sites: readonly Site[];
  /** The settings that could not be read, or that a template of the file's writes. They have their empty values. */
  readonly unknown: readonly string[];
}

export interface SpecItem {
  readonly node: YamlNode;
  /** Which analyzers its list is for. */
  readonly scope: ListScope;
  /** Those that it was read with, and whose definitions it may use. */
  readonly libraries: readonly YamlNode[];
  readonly isExcluded: boolean;
  /** The option of the run that excludes it, if it is not the spec that does. */
  readonly leftOutBy?: "only" | "skip" | undefined;
  /** Undefined if the analyzer is unknown, or has no map of settings. */
  readonly check: Check | undefined;
  /** It cannot run if one of these is an error. */
  readonly problems: readonly Diagnostic[];
  /** What is written in it, and is never read. */
  readonly ignored: readonly Diagnostic[];
}

/** What an item goes by, even one that cannot run. `node` is what is under its key. */
export function identify({ node: item, check }: SpecItem): { node: YamlNode; kind: string; title: string } {
  const node = check?.node ?? item.fields().find((field) => field.key !== "docString") ?? item;
  const kind = typeof node.key === "string" ? node.key : "";
  const title = withoutPasswordsOf(item, check?.title ?? digText(node.value, "checkName") ?? kind);
  return { node, kind: check ? kind : withoutPasswordsOf(item, kind), title };
}

const HOST_LISTS = "a HostPreflight's `analyzers`, or a SupportBundle's `hostAnalyzers`";

/** Of several analyzers in one item, Troubleshoot runs the first that it knows of. */
function findAnalyzer(
  item: YamlNode,
  scope: ListScope,
  analyzers: readonly AnalyzerDeclaration[],
  reader: Reader,
): AnalyzerDeclaration | undefined {
  if (!isMap(item.value)) return reader.wrongType(item, "a map with the analyzer's name as its key");
  const keys = Object.keys(item.value).filter((key) => key !== "docString");
  const usable = analyzers.filter((analyzer) => analyzer.scope === scope || analyzer.scope === "any");
  const found = usable.find(({ kind }) => keys.includes(kind));
  const described = ({ kind, doc }: AnalyzerDeclaration): [string, Described] => [kind, { label: "analyzer", doc }];
  reader.settings.onFields?.(item, Object.fromEntries((found ? [found] : usable).map(described)));
  if (found) return found;

  const [key = ""] = keys;
  const span = keys.length > 0 ? item.get(key).keySpan : item.span;
  if (analyzers.some(({ kind }) => kind === key)) {
    const [is, place] =
      scope === "host" ? ["an in-cluster", "a Preflight's or SupportBundle's `analyzers`"] : ["a host", HOST_LISTS];
    const message = `\`${key}\` is ${is} analyzer, so it does not run in this list`;
    return reader.report("unknown-analyzer", message, span, `move it to ${place}`);
  }
  const kinds = usable.map(({ kind }) => kind);
  const hint =
    didYouMean(key, kinds) ?? "the built-in ones are listed in docs/analyzers; for a library's, name its file too";
  return reader.report("unknown-analyzer", `there is no analyzer called ${quote(key)}`, span, hint);
}

/** A boolean, or one as text. Undefined for anything else. */
function readSwitch(node: YamlNode): boolean | undefined {
  return typeof node.value === "boolean" ? node.value : node.spelling === "" ? false : parseGoBoolean(node.spelling);
}

/** `node` is an analyzer or a collector. */
export function readExclude(node: YamlNode, scope: ListScope, reader: Reader): boolean {
  const exclude = node.get("exclude");
  const refusal = findUnrendered(exclude);
  if (refusal) return reader.add(refusal) ?? false;
  const isExcluded = readSwitch(exclude);
  // For a host analyzer, Troubleshoot takes any other text for false.
  if (isExcluded === undefined && scope !== "host") reader.wrongType(exclude, "true or false");
  return isExcluded ?? false;
}

/** A setting as it is declared, which also notes when its value is not known. */
function noting(field: Field, unknown: string[]): Field {
  const read = (node: YamlNode, reader: Reader): unknown => {
    const before = reader.problems.length;
    const value = field.read(node, reader);
    // Text is text whatever a template puts in it, but a pattern or an expression is not known.
    const isMasked = typeof value !== "string" && !Object.hasOwn(COMMON_FIELDS, node.key) && reader.masks.touches(node);
    if (isMasked || reader.problems.length > before) unknown.push(String(node.key));
    return value;
  };
  return { ...field, read };
}

function readCheck(node: YamlNode, analyzer: AnalyzerDeclaration, reader: Reader): Check {
  const unknown: string[] = [];
  const declared = Object.entries<Field>({ ...analyzer.fields, ...COMMON_FIELDS });
  const fields = Object.fromEntries(declared.map(([name, field]) => [name, noting(field, unknown)]));
  const settings = record(fields, analyzer.otherSettings ?? tolerateSetting).read(node, reader) as Check["settings"];

  const isGuess = unknown.some((name) => analyzer.rulesDependOn?.includes(name) ?? name !== "outcomes");
  const rules = typeof analyzer.rules !== "function" ? analyzer.rules : isGuess ? undefined : analyzer.rules(settings);
  const defaults = (rules?.defaultOutcomes ?? []).map((outcome) => ({ ...outcome, when: "" }));
  const inherited = settings.outcomes.length === 0 ? analyzer.definition?.outcomes : undefined;
  const outcomes =
    inherited ?? (rules ? withSites(settings.outcomes.length > 0 ? settings.outcomes : defaults, rules, reader) : []);
  const title = settings.checkName || (typeof analyzer.title === "string" ? analyzer.title : analyzer.title(settings));
  const [reads, isStrict] = [analyzer.reads?.(settings) ?? [], readSwitch(settings.strict) === true];
  return { analyzer, node, settings, unknown, title, reads, isStrict, rules, outcomes, sites: reader.sites };
}

/** Each item fails by itself, so that the others still run. */
export function analyzerList(scope: ListScope, builtIn: readonly AnalyzerDeclaration[]): Field<SpecItem[]> {
  return refined(listOf(anyNode), (items, _, specReader) => {
    const analyzers = [...builtIn, ...analyzersOf(specReader.settings)];
    const libraries = specReader.settings.shared?.().map(({ node }) => node) ?? [];
    // An empty item may be one that a template fills.
    const written = specReader.masks.shapesFile ? items.filter(({ value }) => value !== null) : items;
    return written.map((item): SpecItem => {
      const reader = specReader.part();
      const read = { node: item, scope, libraries, problems: reader.problems, ignored: reader.tolerated };
      // The file is rendered as text, so a template in any key or value may change what is checked.
      const refusal = findUnrendered(item);
      if (refusal) reader.add(refusal);
      const analyzer = findAnalyzer(item, scope, analyzers, reader);
      if (!analyzer) return { ...read, isExcluded: false, check: undefined };
      const node = item.get(analyzer.kind);
      const neighbours = item.fields().filter(({ key }) => key !== analyzer.kind && key !== "docString");
      tolerateNeighbours(neighbours, "analyzer", analyzer.kind, { ...analyzer.fields, ...COMMON_FIELDS }, reader);
      const isExcluded = readExclude(node, scope, reader);
      const check = reader.attempt(node.keySpan, () => readCheck(node, analyzer, reader));
      return { ...read, isExcluded, check: node.value === null || isMap(node.value) ? check : undefined };
    });
  });
}
