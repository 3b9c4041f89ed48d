// A spec's list of collectors, as the front end reads it.
import type { Diagnostic } from "../../../base/diagnostics/error.js";
import { rewriting, TITLES } from "../../../base/diagnostics/fix.js";
import { didYouMean } from "../../../base/diagnostics/suggest.js";
import { quote } from "../../../base/diagnostics/wording.js";
import { isMap } from "../../../base/values/data.js";
import { perObject } from "../../../base/values/memo.js";
import { fillEmpty } from "../../../base/yaml/edits.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { anyNode, keyHint, listOf, record, text, type Field, type Fields } from "../../../rules/fields.js";
import type { Described, Reader } from "../../../rules/reader.js";
import { readExclude } from "../check.js";
import { tolerateSetting } from "../fields.js";
import { tolerateNeighbours } from "../stray-fields.js";
import type { CollectorDeclaration, CollectorSettings } from "./declaration.js";
import { declaredLater, flagOrText } from "./decoded.js";
import { COLLECTORS, type CollectorGroup } from "./table.js";

export interface WrittenCollector {
  readonly kind: string;
  readonly group: CollectorGroup;
  /** What is under its key. */
  readonly node: YamlNode;
  readonly declaration: CollectorDeclaration;
  readonly settings: CollectorSettings;
  readonly isExcluded: boolean;
  /** It cannot run if one of these is an error. */
  readonly problems: readonly Diagnostic[];
}

/** They are read when they are first asked for, which a run on a bundle never does. */
export type CollectorList = () => readonly WrittenCollector[];

const PLACES: Readonly<Record<Exclude<CollectorGroup, "remote" | "v1beta3">, string>> = {
  cluster: "the `collectors` of a Preflight or of a v1beta2 SupportBundle",
  host: "a HostPreflight's `collectors`, or a SupportBundle's `hostCollectors`",
};

/** Troubleshoot runs the first two anyway, and does not know the third. */
const NEED_NO_SETTINGS = ["clusterInfo", "clusterResources", "kurlSpec"];

const settingsOf = perObject(({ fields }: CollectorDeclaration) =>
  record<Fields>({ collectorName: text, exclude: flagOrText, ...fields }, tolerateSetting),
);

function tolerateUnknown(entry: YamlNode, group: CollectorGroup, reader: Reader): void {
  const key = String(entry.key);
  const home = (["cluster", "host"] as const).find((other) => Object.hasOwn(COLLECTORS[other](), key));
  const [message, hint] = home
    ? [`the \`${key}\` collector does not run in this list`, `move it to ${PLACES[home]}`]
    : [
        `there is no collector called ${quote(key)}`,
        keyHint(entry, didYouMean(key, Object.keys(COLLECTORS[group]()))) ?? "they are listed in docs/collectors.md",
      ];
  reader.tolerate("unknown-collector", message, entry.keySpan, hint);
}

function described({ files }: CollectorDeclaration): Described {
  const doc = files
    ? "kwhen runs it on a live cluster, as Troubleshoot does."
    : "kwhen checks its settings, and does not run it.";
  return { label: "collector", doc };
}

function readItem(item: YamlNode, group: CollectorGroup, reader: Reader): WrittenCollector | undefined {
  if (item.value !== null && !isMap(item.value))
    return reader.wrongType(item, "a map with the collector's name as its key");
  const [table, entries] = [COLLECTORS[group](), item.fields()];
  const node = entries.find(({ key }) => Object.hasOwn(table, key));
  const offered = node ? [node.key] : Object.keys(table);
  reader.settings.onFields?.(item, Object.fromEntries(offered.map((kind) => [kind, described(table[kind]!)])));
  if (!node) return void (entries[0] && tolerateUnknown(entries[0], group, reader));

  const kind = String(node.key);
  const declaration = table[kind]!;
  const field = settingsOf(declaration);
  const neighbours = entries.filter((entry) => entry !== node);
  tolerateNeighbours(neighbours, "collector", kind, field.fields!, reader);
  const settings = field.read(node, reader) as CollectorSettings;
  if (node.value === null && !NEED_NO_SETTINGS.includes(kind)) {
    if (entries.length > 1 || reader.masks.touches(node)) return undefined;
    const message = `\`${kind}\` is skipped, because there is nothing under it`;
    const hint = rewriting(
      `write \`${kind}: {}\`, or give its settings`,
      TITLES.change(`${kind}: {}`),
      fillEmpty(node),
    );
    return void reader.tolerate("spec", message, node.keySpan, hint);
  }
  const isExcluded = readExclude(node, group === "cluster" ? "cluster" : "host", reader);
  return { kind, group, node, declaration, settings, isExcluded, problems: reader.problems };
}

/** Each item fails by itself. `groupInV1beta3` is for a list that takes other collectors in that version. */
export function collectorList(group: CollectorGroup, groupInV1beta3 = group): Field<CollectorList> {
  const item = declaredLater(() =>
    record(Object.fromEntries(Object.entries(COLLECTORS[group]()).map(([kind, one]) => [kind, settingsOf(one)]))),
  );
  return {
    label: "list of map",
    item,
    get fields() {
      return item.fields;
    },
    read(list, reader) {
      const isV1beta3 = list.parent?.parent?.get("apiVersion").spelling.endsWith("/v1beta3");
      const items = listOf(anyNode).read(list, reader);
      const read = (one: YamlNode): WrittenCollector[] | WrittenCollector =>
        readItem(one, isV1beta3 ? groupInV1beta3 : group, reader.part()) ?? [];
      return reader.later(() => items.flatMap(read));
    },
  };
}
