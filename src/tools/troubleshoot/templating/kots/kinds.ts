// The documents that KOTS's templates read: the vendor's Config, and a customer's ConfigValues and License.
import { quote } from "../../../../base/diagnostics/wording.js";
import { isContainer } from "../../../../base/values/data.js";
import type { YamlNode } from "../../../../base/yaml/node.js";
import {
  anyNode,
  flag,
  ignoreOthers,
  listOf,
  mapOf,
  record,
  refined,
  refuseSlips,
  spelledText,
  unread,
  type ValueOf,
} from "../../../../rules/fields.js";
import type { Reader } from "../../../../rules/reader.js";
import { objectOf, type RuleKind } from "../../../../rules/tool.js";
import { itemsReadBy } from "./passes.js";

/** Text, which may be a template, or a boolean. */
const ITEM_TEXT = refined(anyNode, (node, _, reader): YamlNode => {
  if (isContainer(node.value)) reader.wrongType(node, "text");
  return node;
});

const ITEM = record(
  { name: spelledText, type: spelledText, readonly: flag, value: ITEM_TEXT, default: ITEM_TEXT },
  ignoreOthers,
);

export type ConfigItem = ValueOf<typeof ITEM>;

/** By name. */
export type Config = ReadonlyMap<string, ConfigItem>;

function refuseCircles(config: Config, reader: Reader): void {
  const [open, done] = [new Set<string>(), new Set<string>()];
  const visit = (name: string): void => {
    const item = config.get(name);
    if (!item || done.has(name)) return;
    open.add(name);
    for (const read of [item.value, item.default].flatMap((node) =>
      itemsReadBy(node.asSource(), reader.settings.limits),
    )) {
      if (!open.has(read.name)) visit(read.name);
      else {
        const message = `the item ${quote(name)} reads ${quote(read.name)}, and so needs its own value`;
        reader.report("circle", message, read.span, "KOTS refuses such a Config: give one of them a value of its own");
      }
    }
    open.delete(name);
    done.add(name);
  };
  for (const name of config.keys()) visit(name);
}

const GROUPS = listOf(record({ items: listOf(ITEM) }, ignoreOthers));

const KOTS_KIND = { group: "kots.io", versions: ["v1beta1"] };

export const CONFIG: RuleKind<Config> = {
  ...KOTS_KIND,
  kind: "Config",
  hasCommonName: true,
  fields: refined(objectOf({ spec: record({ groups: GROUPS }, refuseSlips) }), ({ spec }, _, reader) => {
    const config = new Map(spec.groups.flatMap(({ items }) => items).map((item) => [item.name, item]));
    refuseCircles(config, reader);
    return config;
  }),
};

const ENTRY = record(
  {
    value: spelledText,
    valuePlaintext: spelledText,
    default: spelledText,
    filename: spelledText,
    ...unread("data", "dataPlaintext", "repeatableItem"),
  },
  refuseSlips,
);

export type ConfigValues = ReadonlyMap<string, ValueOf<typeof ENTRY>>;

export const CONFIG_VALUES: RuleKind<ConfigValues> = {
  ...KOTS_KIND,
  kind: "ConfigValues",
  holdsNoRules: true,
  holdsSecrets: true,
  fields: refined(
    objectOf({ spec: record({ values: mapOf(ENTRY) }, refuseSlips) }),
    ({ spec }) => new Map(Object.entries(spec.values)),
  ),
};

/** Its `spec`. */
export const LICENSE: RuleKind<YamlNode> = {
  ...KOTS_KIND,
  kind: "License",
  versions: ["v1beta1", "v1beta2"],
  hasCommonName: true,
  holdsNoRules: true,
  holdsSecrets: true,
  fields: refined(objectOf({ spec: record({}, ignoreOthers) }), (_, node) => node.get("spec")),
};
