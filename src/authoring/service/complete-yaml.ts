// What may stand at the mark in a key or a plain value: the declared fields, and the names in the source.
import { unlessUnreadable } from "../../base/diagnostics/unless-unreadable.js";
import { digText } from "../../base/values/data.js";
import type { YamlNode } from "../../base/yaml/node.js";
import type { Described } from "../../rules/reader.js";
import type { KindRead } from "../../tools/troubleshoot/declaration.js";
import { around, isMarked, MARK, valuesNamed, type Candidate, type Candidates } from "./candidates.js";
import { ancestorsOf, nodesIn, type OpenFile } from "./open-file.js";
import { kindNames, labelsOf, metadataOf, objectsOf } from "./real-names.js";

function findIn({ rules }: OpenFile, test: (node: YamlNode) => boolean): YamlNode | undefined {
  for (const { node, kind } of rules.documents) {
    if (!kind.holdsNoRules) for (const inner of nodesIn(node)) if (test(inner)) return inner;
  }
  return undefined;
}

/** The objects that the analyzer around a setting reads, whatever that setting says. */
function objectsAround(file: OpenFile, node: YamlNode): unknown[] {
  const check = file.checkAround(node);
  const kinds = unlessUnreadable(() => check?.analyzer.kinds?.(check.settings)) ?? [];
  const anywhere = ({ kind, namespace }: KindRead): KindRead => ({
    kind,
    namespace: isMarked(namespace) ? undefined : namespace,
  });
  return objectsOf(file.workspace.documents, kinds.map(anywhere));
}

const isLabelMap = (node: YamlNode | undefined): boolean => /^matchLabels?$/.test(String(node?.key));

/** What is nested goes on in the next line. */
function nestingOf({ label }: Described): Candidate["opens"] {
  if (/^list\b/.test(label)) return "list";
  return /^(?:map|object|analyzer|collector)\b/.test(label) ? "map" : undefined;
}

/** For a file with the mark and a colon. */
export function completeKey(file: OpenFile, hasColon: boolean): Candidates | undefined {
  const entry = findIn(file, ({ key }) => isMarked(key));
  const map = entry?.parent;
  if (!map) return undefined;
  const labels = isLabelMap(map) ? labelsOf(objectsAround(file, map)) : [];
  const fields = { ...Object.fromEntries(labels.map(([key]) => [key, { label: "label" }])), ...file.fieldsOf(map) };
  const list = Object.entries<Described>(fields)
    .filter(([name]) => map.get(name).value === undefined)
    .map(([name, field]): Candidate => ({
      label: name,
      kind: field.label === "analyzer" ? "analyzer" : "field",
      text: hasColon ? name : nestingOf(field) ? `${name}:` : `${name}: `,
      opens: hasColon ? undefined : nestingOf(field),
      detail: field.label === "any" ? undefined : field.label,
      doc: field.doc,
    }));
  return list.length > 0 ? around(String(entry.key), /.*$/, /^.*/, list) : undefined;
}

/** A file that is nobody's yet gets an answer only once it starts to name one of our groups. */
function identities(file: OpenFile): string[] | undefined {
  const kinds = file.workspace.tools.flatMap((tool) => tool.kinds.filter(({ holdsNoRules }) => !holdsNoRules));
  for (const { value } of file.rules.objects) {
    const [apiVersion = "", kind] = [digText(value, "apiVersion"), digText(value, "kind")];
    if (isMarked(kind)) return kinds.filter(({ group }) => apiVersion.startsWith(`${group}/`)).map((one) => one.kind);
    if (!isMarked(apiVersion)) continue;
    const typed = apiVersion.split(MARK)[0]!;
    const fitting = kinds.filter((one) =>
      kind ? one.kind === kind : typed !== "" && `${one.group}/`.startsWith(typed.split("/")[0]!),
    );
    return fitting.flatMap(({ group, versions = [] }) => versions.map((version) => `${group}/${version}`));
  }
  return undefined;
}

/** What `valueFrom.variable` may name inside the variables of its document. */
function variablePaths(setting: YamlNode): string[] {
  const variables = ancestorsOf(setting).at(-1)!.get("spec", "variables").items();
  const [name, ...fields] = setting.spelling.split(MARK)[0]!.split(".").slice(0, -1);
  const schema = variables.find((one) => one.get("name").value === name)?.get("schema", "openAPIV3Schema");
  const inner = schema?.get(...fields.flatMap((field) => ["properties", field]), "properties").fields() ?? [];
  return inner.map(({ key }) => [name, ...fields, key].join("."));
}

/** Most collectors are about Pods. */
function namedForCollector(file: OpenFile, setting: YamlNode): string[] {
  const { documents } = file.workspace;
  const pods = (namespace?: string): unknown[] => objectsOf(documents, [{ kind: "Pod", namespace }]);
  if (/^namespaces?$/.test(String(setting.key)))
    return [...metadataOf(objectsOf(documents, [{ kind: "Namespace" }]), "name"), ...metadataOf(pods(), "namespace")];
  if (setting.key !== "selector") return [];
  return labelsOf(pods(setting.parent!.get("namespace").spelling || undefined)).map((label) => label.join("="));
}

function namedInSource(file: OpenFile, setting: YamlNode): string[] {
  const key = String(setting.key);
  const { parent: owner } = setting;
  if (owner?.parent && file.fieldsOf(owner.parent)[owner.key]?.label === "collector")
    return namedForCollector(file, setting);
  if (!file.checkAround(setting) || key === "checkName") return [];
  if (key === "collectorName") {
    const others = [...nodesIn(ancestorsOf(setting).at(-1)!)].filter(
      (node) => node.key === key && !file.checkAround(node),
    );
    return others.map(({ spelling }) => spelling);
  }
  if (key === "kind") return kindNames(file.workspace.documents, setting.spelling.split(MARK)[0]!);
  if (/^namespaces?$/.test(key)) return metadataOf(objectsAround(file, setting), "namespace");
  if (/^name$|Name$/.test(key)) return metadataOf(objectsAround(file, setting), "name");
  const labels = isLabelMap(setting.parent) ? labelsOf(objectsAround(file, setting)) : [];
  return labels.flatMap(([label, value]) => (label === key ? value : []));
}

/** For a file with the mark in a value that is no rule. */
export function completeValue(file: OpenFile): Candidates {
  const offer = (words: readonly string[]): Candidates =>
    around(file.source.text, /[\w./=-]*$/, /^[\w./=-]*/, valuesNamed(words));
  const identity = identities(file);
  const node = identity ? undefined : findIn(file, ({ value }) => isMarked(value));
  const setting = typeof node?.key === "number" ? node.parent : node;
  if (!setting?.parent) return offer(identity ?? []);
  const { label, words = [] } = file.fieldsOf(setting.parent)[setting.key] ?? {};
  const paths = setting.key === "variable" ? variablePaths(setting) : [];
  return offer([...paths, ...(label === "boolean" ? ["true", "false"] : words), ...namedInSource(file, setting)]);
}
