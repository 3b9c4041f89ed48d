// Embedded Cluster renders its host specs whole, with Go's own functions and a struct of its own.
import { KwhenError } from "../../../base/diagnostics/error.js";
import type { Limits } from "../../../base/diagnostics/limits.js";
import type { Source, Span } from "../../../base/diagnostics/source.js";
import { suggestChoice } from "../../../base/diagnostics/suggest.js";
import { isContainer, isMap, own, type DataMap } from "../../../base/values/data.js";
import { DEFAULT_DIALECT, goInt, type Dialect } from "../../../dialects/template/index.js";
import { Int } from "../../../dialects/template/values/types.js";
import { T, type Type } from "../../../eval/types.js";
import { isChartTemplate } from "../../../rules/masking.js";
import { TemplateSite } from "../../../rules/sites.js";
import { goRecord } from "../go-data.js";
import { PLAIN_ACTION } from "./helm.js";
import { isKurlTemplate } from "./kurl.js";
import { renderWithValues } from "./secret-segments.js";

const all = (names: string, zero: unknown): DataMap =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, zero]));

/** Each field with the value that it has when nobody sets it. */
const PREFLIGHT_FIELDS: DataMap = {
  ...all("IsAirgap IsJoin IsUI IsV3 DisableFilesystemPerformanceCheck RequiresCgroupV2", false),
  ...all("AdminConsolePort LocalArtifactMirrorPort", 0),
  ...all(
    `DataDir K0sDataDir OpenEBSDataDir ReplicatedAppURL ProxyRegistryURL SystemArchitecture HTTPProxy HTTPSProxy
    ProvidedNoProxy NoProxy FromCIDR ToCIDR NodeIP ControllerAirgapStorageSpace WorkerAirgapStorageSpace`,
    "",
  ),
  ...all("GlobalCIDR PodCIDR ServiceCIDR", { CIDR: "", Size: 0 }),
  TCPConnectionsRequired: [],
};
const SUPPORT_BUNDLE_FIELDS: DataMap = { ...PREFLIGHT_FIELDS, LogsDir: "" };

export const EMBEDDED_CLUSTER_FIELDS: readonly string[] = Object.keys(SUPPORT_BUNDLE_FIELDS);

const GO_FUNCTIONS = "and or not eq ne lt le gt ge len index slice print printf println html js urlquery call";
const HOST_PREFLIGHT = /^kind: *["']?HostPreflight\b/m;
const HOST_LISTS = /^ +host(?:Collectors|Analyzers):/m;
const ACTIONS = new RegExp(`${PLAIN_ACTION.source}[^{}]*`, "g");
/** The messages of `networkNamespaceConnectivity` have these too. */
const ANALYZERS_OWN = ["FromCIDR", "ToCIDR"];
/** No analyzer renders what stands there. */
const OUTSIDE_OUTCOMES = /(?:\n|\bexclude: *["']?)$/;

/** The first action that shows a host spec to be Embedded Cluster's, where others may be the analyzers' own. */
export function findEmbeddedClusterAction(source: Source): Span | undefined {
  const { text } = source;
  const isHostSpec = text.includes("{{") && (HOST_PREFLIGHT.test(text) || HOST_LISTS.test(text));
  if (!isHostSpec || text.includes("troubleshoot.sh/v1beta3") || isChartTemplate(text) || isKurlTemplate(source)) {
    return undefined;
  }
  // A group of an analyzer's pattern may have a field's name.
  const fields = EMBEDDED_CLUSTER_FIELDS.filter((name) => !text.includes(`<${name}>`) && !ANALYZERS_OWN.includes(name));
  for (const { index, 0: action } of text.matchAll(ACTIONS)) {
    const readsField = action.match(/(?<![\w)])\.\w+/g)?.some((name) => fields.includes(name.slice(1)));
    if (readsField || OUTSIDE_OUTCOMES.test(text.slice(Math.max(0, index - 20), index))) {
      return { source, start: index, end: index + 2 };
    }
  }
  return undefined;
}

const fieldsFor = ({ text }: Source): DataMap => (HOST_PREFLIGHT.test(text) ? PREFLIGHT_FIELDS : SUPPORT_BUNDLE_FIELDS);

function typeOf(zero: unknown): Type {
  if (!isMap(zero)) return T.any;
  return T.map(Object.fromEntries(Object.entries(zero).map(([name, inner]) => [name, typeOf(inner)])));
}

export function embeddedClusterSite(source: Source, limits: Limits): TemplateSite {
  const functions = new Map(GO_FUNCTIONS.split(" ").map((name) => [name, DEFAULT_DIALECT.functions.get(name)!]));
  const dialect: Dialect = { ...DEFAULT_DIALECT, name: "Embedded Cluster's templates", functions };
  return new TemplateSite(undefined, source, { dialect, data: typeOf(fieldsFor(source)), limits });
}

function structOf(name: string, zeros: DataMap, given: DataMap, prefix = ""): unknown {
  const fields = Object.entries(zeros).map(([key, zero]) => [key, typed(prefix + key, zero, own(given, key) ?? zero)]);
  return goRecord(name, Object.fromEntries(fields));
}

/** A given value as its field has it. To a template, the text "false" would be true. */
function typed(path: string, zero: unknown, given: unknown): unknown {
  const value = given instanceof Int ? Number(given.value) : given;
  const refuse = (wanted: string, example: string): never => {
    throw new KwhenError("usage", `\`${path}\` must be ${wanted}`, {
      hint: `write it like \`--set ${path}${example}\``,
    });
  };
  if (typeof zero === "boolean") return typeof value === "boolean" ? value : refuse("true or false", "=true");
  if (typeof zero === "number")
    return Number.isInteger(value) ? goInt(value as number) : refuse("a whole number", "=16");
  if (typeof zero === "string") return isContainer(value) ? refuse("text", "=TEXT") : String(value);
  if (!isMap(zero)) {
    return Array.isArray(value) ? value.map((item) => typed(`${path}[0]`, "", item)) : refuse("a list", "={a,b}");
  }
  if (!isMap(value)) return refuse("a map", ".CIDR=10.0.0.0/16");
  const other = Object.keys(value).find((key) => !Object.hasOwn(zero, key));
  if (other === undefined) return structOf(path, zero, value, `${path}.`);
  throw new KwhenError("usage", `\`${path}\` has no field \`${other}\``, {
    hint: suggestChoice(other, Object.keys(zero)),
  });
}

/** Any other source is given back as it is. */
export function renderEmbeddedCluster(source: Source, values: DataMap | undefined, limits: Limits): Source {
  const span = findEmbeddedClusterAction(source);
  if (!span) return source;
  if (!values) {
    const hint = "give them with `--values FILE`, or like `--set DataDir=/var/lib/embedded-cluster,IsJoin=false`";
    throw new KwhenError("usage", "this is a template of Embedded Cluster's, and needs values", { span, hint });
  }
  const dataOf = (given: DataMap): unknown => structOf("Embedded Cluster's data", fieldsFor(source), given);
  return renderWithValues(embeddedClusterSite(source, limits), values, dataOf);
}
