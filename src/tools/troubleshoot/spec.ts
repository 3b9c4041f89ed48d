// Finds the analyzers in Troubleshoot specs.
import { attempt, KwhenError } from "../../base/diagnostics/error.js";
import type { Limits } from "../../base/diagnostics/limits.js";
import { fileSpan, lineText, locate, type Source } from "../../base/diagnostics/source.js";
import { suggestChoice } from "../../base/diagnostics/suggest.js";
import { quote } from "../../base/diagnostics/wording.js";
import { decodeBase64 } from "../../base/values/base64.js";
import { digText } from "../../base/values/data.js";
import { YamlNode } from "../../base/yaml/node.js";
import { expandLists } from "../../base/yaml/objects.js";
import { readList } from "./fields.js";
import { blameKots } from "./kots.js";
import { heldKurlAction } from "./templating/kurl.js";

/** One item of a spec's list of analyzers. */
export interface SpecItem {
  readonly node: YamlNode;
  /** Which analyzers its list is for. */
  readonly scope: "cluster" | "host";
  /** Whether kURL's pass over the whole file wrote part of this value. */
  readonly wasRendered?: (node: YamlNode) => boolean;
}

const API_VERSIONS = ["troubleshoot.sh/v1beta2", "troubleshoot.sh/v1beta3", "troubleshoot.replicated.com/v1beta1"];

/** For each kind of spec, its lists of analyzers in the order that they run. */
export const ANALYZER_LISTS: Readonly<Record<string, Readonly<Record<string, SpecItem["scope"]>>>> = {
  Preflight: { analyzers: "cluster" },
  HostPreflight: { analyzers: "host" },
  SupportBundle: { analyzers: "cluster", hostAnalyzers: "host" },
  Analyzer: { analyzers: "cluster", hostAnalyzers: "host" },
  Collector: {},
  HostCollector: {},
  RemoteCollector: {},
  Redactor: {},
};

const WRAPPED_KEYS = ["support-bundle-spec", "preflight.yaml", "preflight-spec", "redactor-spec"];

export function readDocuments(source: Source, limits: Limits): YamlNode[] {
  const documents = attempt(() => YamlNode.read(source, limits));
  if (!(documents instanceof KwhenError)) return documents;
  const line = documents.span ? lineText(fileSpan(documents.span).source, locate(documents.span).line) : "";
  if (line.includes("{{") && /\{\{-? *(?:if |with |range )?(?:\.Values|\.Release|include )/.test(source.text)) {
    documents.hint = "if this is a chart's template, pipe in what `helm template` makes of it";
  }
  throw blameKots(documents, source, limits);
}

function decodedSource(node: YamlNode): Source {
  const text = decodeBase64(node.spelling);
  if (text === undefined) throw node.error("spec", "this is not base64", "put plain text under `stringData`");
  return { name: node.source.name, text, origin: () => node.span };
}

/** The texts of the specs inside a Secret or a ConfigMap. */
function wrappedSources(wrapper: YamlNode, isSecret: boolean): Source[] {
  return WRAPPED_KEYS.flatMap((key) => {
    const [plain, encoded] = [wrapper.get(isSecret ? "stringData" : "data", key), wrapper.get("data", key)];
    if (typeof plain.value === "string") return plain.asSource();
    return typeof encoded.value === "string" ? decodedSource(encoded) : [];
  });
}

function checkKnown(node: YamlNode, known: readonly string[], what: string): void {
  if (known.includes(node.spelling)) return;
  throw node.error("spec", `Troubleshoot has no ${what} ${quote(node.spelling)}`, suggestChoice(node.spelling, known));
}

/** The Troubleshoot documents of a file, those inside Secrets and ConfigMaps included. Other APIs' are skipped. */
export function findSpecs(documents: readonly YamlNode[], limits: Limits, isWrapped = false): YamlNode[] {
  return expandLists(documents).flatMap((document) => {
    const [apiVersion = "", kind] = [digText(document.value, "apiVersion"), digText(document.value, "kind")];
    if (apiVersion === "v1" && (kind === "Secret" || kind === "ConfigMap") && !isWrapped) {
      const sources = wrappedSources(document, kind === "Secret");
      return sources.flatMap((source) => findSpecs(readDocuments(source, limits), limits, true));
    }
    // A slip in `apiVersion` must not make a spec's checks vanish.
    const holdsAnalyzers = Object.hasOwn(ANALYZER_LISTS, kind ?? "") && document.get("spec", "analyzers").value != null;
    if (!apiVersion.startsWith("troubleshoot.") && !holdsAnalyzers) return [];
    checkKnown(document.get("apiVersion"), API_VERSIONS, "API version");
    checkKnown(document.get("kind"), Object.keys(ANALYZER_LISTS), "kind");
    return document;
  });
}

export function itemsOf(spec: YamlNode): SpecItem[] {
  return Object.entries(ANALYZER_LISTS[spec.get("kind").spelling]!).flatMap(([key, scope]) =>
    readList(spec.get("spec", key)).map((node) => ({ node, scope, wasRendered: heldKurlAction })),
  );
}

/** The analyzers of rendered specs, in order. Finding none is an error: a run that checks nothing must not pass. */
export function loadSpecs(sources: readonly Source[], limits: Limits): SpecItem[] {
  const items = sources.flatMap((source) => findSpecs(readDocuments(source, limits), limits).flatMap(itemsOf));
  if (items.length > 0) return items;
  const names = sources.length === 1 ? sources[0]!.name : `the ${sources.length} files`;
  throw new KwhenError("nothing-to-check", `there is no analyzer in ${names}`, {
    hint: "name a Preflight, HostPreflight, SupportBundle or Analyzer spec that has `spec.analyzers`",
  });
}
