import { attempt } from "../../../base/diagnostics/error.js";
import { joinSpans, spanText, type Span } from "../../../base/diagnostics/source.js";
import { isMap } from "../../../base/values/data.js";
import { parseRange, type VersionRange } from "../../../base/values/range.js";
import type { YamlNode } from "../../../base/yaml/node.js";
import { parseYaml } from "../../../base/yaml/parse.js";
import { readBy } from "../../../rules/fields.js";
import type { Reader } from "../../../rules/reader.js";

export interface VersionMapEntry {
  /** The Kubernetes versions that it is for. */
  readonly range: VersionRange;
  readonly rangeText: string;
  /** The chart's. */
  readonly version: string;
  readonly span: Span;
}

export interface VersionMap {
  /** In the order that they are tried. */
  readonly entries: readonly VersionMapEntry[];
  readonly node: YamlNode;
}

const FORMS = "write `v1.30: 2.1.0` in a map, or `- 2.1.0: v1.30+` in a list";

/** A key or a value as it was written, where `1.30` is not 1.3. Undefined for anything but text or a number. */
function spelled(span: Span, reader: Reader): string | undefined {
  const text = spanText(span);
  if (/^[*&!]/.test(text)) return undefined;
  const value = attempt(() => parseYaml({ name: span.source.name, text }, reader.settings.limits));
  return typeof value === "number" ? text : typeof value === "string" ? value.trim() : undefined;
}

function readEntries(map: YamlNode, keysAreRanges: boolean, reader: Reader): VersionMapEntry[] {
  return map.writtenEntries().flatMap(({ key, value }) => {
    const span = joinSpans(key, value ?? key);
    const keyText = spelled(key, reader);
    const aliased = map.get(keyText ?? "").value;
    const valueText = value && (spelled(value, reader) ?? (typeof aliased === "string" ? aliased : undefined));
    if (!keyText || !valueText) {
      return reader.report("type", "an entry needs a Kubernetes range and a chart version", span, FORMS) ?? [];
    }
    const [rangeText, version] = keysAreRanges ? [keyText, valueText] : [valueText, keyText];
    const range = reader.attempt(keysAreRanges ? key : value!, () => parseRange(rangeText));
    return range ? { range, rangeText, version, span } : [];
  });
}

/** The two forms point in opposite directions. */
function readVersionMap(node: YamlNode, reader: Reader): VersionMapEntry[] {
  if (isMap(node.value)) return readEntries(node, true, reader);
  if (!Array.isArray(node.value)) reader.wrongType(node, "a map or a list", FORMS);
  return node.items().flatMap((item) => {
    if (item.writtenEntries().length === 1) return readEntries(item, false, reader);
    return reader.report("type", "an item of `versionMap` must be a map with one key", item.span, FORMS) ?? [];
  });
}

export const VERSION_MAP = readBy((node, reader): VersionMap => ({
  entries: readVersionMap(node, reader),
  node,
}));
