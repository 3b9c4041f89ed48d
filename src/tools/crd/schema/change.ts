import { isMap, own, type DataMap } from "../../../base/values/data.js";
import { dataKey, sameData } from "../../../base/values/identity.js";
import { remembered } from "../../../base/values/memo.js";
import { fieldOf, type Schema } from "../../../dialects/openapi/schema.js";

/** The fields that tell the items of a list of type `map` apart. */
export function listKeyOf(item: unknown, schema: Schema): DataMap {
  const keys = schema["x-kubernetes-list-map-keys"] ?? [];
  return isMap(item)
    ? Object.fromEntries(keys.filter((key) => Object.hasOwn(item, key)).map((key) => [key, item[key]]))
    : {};
}

/** A value in an update, with the stored value that it replaces. */
export class Change {
  readonly old: unknown;
  private readonly value: unknown;
  private readonly schema: Schema;
  private readonly parts = new Map<string | number, Change | undefined>();
  private oldItems: Map<string, unknown> | undefined;
  private isSame: boolean | undefined;

  constructor(value: unknown, old: unknown, schema: Schema) {
    this.value = value;
    this.old = old;
    this.schema = schema;
  }

  /** The change to a field or an item, if it was there before. Items have a past only in a list of type `map`. */
  at(key: string | number): Change | undefined {
    return remembered(this.parts, key, () => (typeof key === "number" ? this.item(key) : this.field(key)));
  }

  /** The server lets a value that breaks today's schema stay, as long as an update does not touch it. */
  get isUntouched(): boolean {
    return (this.isSame ??= this.compare());
  }

  private field(key: string): Change | undefined {
    const schema = fieldOf(this.schema, key);
    if (!schema || !isMap(this.old) || !Object.hasOwn(this.old, key)) return undefined;
    return new Change(own(this.value as DataMap, key), this.old[key], schema);
  }

  private item(index: number): Change | undefined {
    const { schema, old } = this;
    if (schema["x-kubernetes-list-type"] !== "map" || !Array.isArray(old)) return undefined;
    const identify = (item: unknown): string => dataKey(listKeyOf(item, schema));
    this.oldItems ??= new Map(old.toReversed().map((item) => [identify(item), item]));
    const item = (this.value as unknown[])[index];
    const before = this.oldItems.get(identify(item));
    return before == null ? undefined : new Change(item, before, schema.items!);
  }

  private compare(): boolean {
    const { value, old } = this;
    if (isMap(value) && isMap(old)) {
      const keys = Object.keys(value);
      return keys.length === Object.keys(old).length && keys.every((key) => this.at(key)?.isUntouched);
    }
    if (this.schema["x-kubernetes-list-type"] === "map" && Array.isArray(value) && Array.isArray(old)) {
      return value.length === old.length && value.every((_, index) => this.at(index)?.isUntouched);
    }
    return sameData(value, old);
  }
}
