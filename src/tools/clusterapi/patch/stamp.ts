// The labels and annotations that Cluster API writes into a template before it patches it. They are left out of
// results.
import { dig, isMap, own, setOwn, type DataMap } from "../../../base/values/data.js";
import type { Metadata } from "../fields.js";

const FIELDS = ["labels", "annotations"] as const;

function mapAt(value: unknown, ...keys: string[]): DataMap {
  const found = dig(value, ...keys);
  return isMap(found) ? found : {};
}

/** Later ones win. */
export function overlay(...layers: readonly unknown[]): Metadata {
  const merged = (field: string): Metadata["labels"] =>
    Object.fromEntries(layers.flatMap((layer) => Object.entries(mapAt(layer, field)))) as Metadata["labels"];
  return { labels: merged("labels"), annotations: merged("annotations") };
}

/** `holder` with the stamp laid over its `metadata`. */
export function stampMetadata(holder: DataMap, stamp: Metadata): DataMap {
  return { ...holder, metadata: { ...mapAt(holder, "metadata"), ...overlay(holder.metadata, stamp) } };
}

/** Stamps `spec.template.metadata`, which then exists even in a template without a `spec`. */
export function stampSpec(template: DataMap, stamp: Metadata): DataMap {
  return {
    ...template,
    spec: { ...mapAt(template, "spec"), template: stampMetadata(mapAt(template, "spec", "template"), stamp) },
  };
}

/** Undoes `stampSpec`, but for what a patch has changed since. */
export function unstampSpec(spec: unknown, originalSpec: unknown, stamp: Metadata): unknown {
  if (!isMap(spec) || !isMap(dig(spec, "template", "metadata"))) return spec;
  const original = dig(originalSpec, "template", "metadata");
  const metadata = { ...mapAt(spec, "template", "metadata") };
  for (const field of FIELDS.filter((name) => isMap(metadata[name]))) {
    const entries = { ...mapAt(metadata, field) };
    for (const [key, value] of Object.entries(stamp[field])) {
      if (own(entries, key) !== value) continue;
      const written = dig(original, field, key);
      if (written === undefined) delete entries[key];
      else setOwn(entries, key, written);
    }
    if (Object.keys(entries).length > 0 || isMap(dig(original, field))) metadata[field] = entries;
    else delete metadata[field];
  }
  const { metadata: _, ...template } = mapAt(spec, "template");
  return {
    ...spec,
    template: Object.keys(metadata).length > 0 || isMap(original) ? { metadata, ...template } : template,
  };
}
