// Reads one item of a spec into a check: its analyzer, its settings and its outcomes.
import { KwhenError } from "../../base/diagnostics/error.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { isMap } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import { parseGoBoolean } from "../../dialects/go/numbers.js";
import type { AnalyzerDeclaration, Rules } from "./declaration.js";
import { COMMON_FIELDS, readFields, wrongType, type Fields, type SettingsOf } from "./fields.js";
import { refuseKotsTemplate } from "./kots.js";
import { readOutcomes, type Outcome } from "./outcome.js";
import type { SpecItem } from "./spec.js";

export interface Check {
  readonly item: SpecItem;
  readonly analyzer: AnalyzerDeclaration;
  /** What is under the analyzer's key. */
  readonly node: YamlNode;
  readonly settings: SettingsOf<Fields>;
  readonly title: string;
  readonly isStrict: boolean;
  /** Undefined if it ignores its outcomes. */
  readonly rules: Rules | undefined;
  readonly outcomes: readonly Outcome[];
}

const HOST_LISTS = "a HostPreflight's `analyzers`, or a SupportBundle's `hostAnalyzers`";

/** Of several analyzers in one item, Troubleshoot runs the first that it knows of. */
export function findAnalyzer(
  { node, scope }: SpecItem,
  analyzers: readonly AnalyzerDeclaration[],
): AnalyzerDeclaration {
  if (!isMap(node.value)) throw wrongType(node, "a map with the analyzer's name as its key");
  const keys = Object.keys(node.value).filter((key) => key !== "docString");
  const usable = analyzers.filter((analyzer) => analyzer.scope === scope || analyzer.scope === "any");
  const found = usable.find(({ kind }) => keys.includes(kind));
  if (found) return found;

  const [key = ""] = keys;
  const span = keys.length > 0 ? node.get(key).keySpan : node.span;
  if (analyzers.some(({ kind }) => kind === key)) {
    const [is, place] =
      scope === "host" ? ["an in-cluster", "a Preflight's or SupportBundle's `analyzers`"] : ["a host", HOST_LISTS];
    throw new KwhenError("unknown-analyzer", `\`${key}\` is ${is} analyzer, so it does not run in this list`, {
      span,
      hint: `move it to ${place}`,
    });
  }
  const hint =
    didYouMean(
      key,
      usable.map(({ kind }) => kind),
    ) ?? "the docs list the analyzers, in docs/analyzers";
  throw new KwhenError("unknown-analyzer", `there is no analyzer called ${quote(key)}`, { span, hint });
}

/** A boolean, or one as text. Undefined for anything else. */
function readSwitch({ value, spelling }: YamlNode): boolean | undefined {
  return typeof value === "boolean" ? value : spelling === "" ? false : parseGoBoolean(spelling);
}

export function isExcluded(item: SpecItem, { kind }: { readonly kind: string }): boolean {
  const node = item.node.get(kind, "exclude");
  refuseKotsTemplate(node);
  const excluded = readSwitch(node);
  // For a host analyzer, Troubleshoot takes any other text for false.
  if (excluded === undefined && item.scope !== "host") throw wrongType(node, "true or false");
  return excluded ?? false;
}

export function readCheck(item: SpecItem, analyzer: AnalyzerDeclaration): Check {
  const node = item.node.get(analyzer.kind);
  const settings = readFields({ ...analyzer.fields, ...COMMON_FIELDS }, node) as Check["settings"];
  const rules = typeof analyzer.rules === "function" ? analyzer.rules(settings) : analyzer.rules;
  const written = rules ? readOutcomes(settings.outcomes) : [];
  const outcomes =
    written.length > 0 ? written : (rules?.defaultOutcomes ?? []).map((outcome) => ({ ...outcome, when: "" }));
  const title = settings.checkName || (typeof analyzer.title === "string" ? analyzer.title : analyzer.title(settings));
  return { item, analyzer, node, settings, title, isStrict: readSwitch(settings.strict) === true, rules, outcomes };
}
